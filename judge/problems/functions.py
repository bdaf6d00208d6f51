"""Telling which of a problem's programs are functions, and what they take and give."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import reduce

from judge.checkers.compare import parse_comparison
from judge.checkers.kinds import Comparison, JsonComparison
from judge.errors import UsageError
from judge.problems.problem import Problem
from judge.programs.functions.finding import find_function, takes_functions, with_guessed_types
from judge.programs.functions.types import with_types_of
from judge.programs.sources import Source
from judge.signature import Signature
from judge.values import replace


def with_functions(problem: Problem, name: str | None = None) -> Problem:
    """Give each function its signature, so that it is built with a harness. `name` is --function.

    A second call changes nothing.
    """
    sources = [each.source for each in problem.solutions]
    sources += [problem.reference] if problem.reference else []
    found = _signatures(problem, sources, name)
    if not found and not _takes_arguments(problem):
        return problem
    for source in sources if _takes_arguments(problem) else ():
        _require_callable(problem, source, found.get(source))
    checker = problem.checker
    if type(checker) is Comparison and not problem.compare:
        checker = parse_comparison("json", problem.tolerance)
    first_k = isinstance(checker, JsonComparison) and checker.first_k
    shared = {
        source: replace(reduce(with_types_of, found.values(), own), first_k=first_k)
        for source, own in found.items()
    }
    guessed = {source: with_guessed_types(source, own) for source, own in shared.items()}
    final = {
        source: reduce(with_types_of, guessed.values(), own) for source, own in guessed.items()
    }

    def typed(source: Source) -> Source:
        return replace(source, function=final.get(source))

    return replace(
        problem,
        checker=checker,
        signature=next(iter(final.values()), None),
        solutions=tuple(replace(each, source=typed(each.source)) for each in problem.solutions),
        reference=problem.reference and typed(problem.reference),
    )


def parameter_names(sources: Sequence[Source], name: str | None) -> list[str]:
    """Those of the first function among the sources."""
    for source in sources:
        with suppress(UsageError):  # it is reported when the solutions are chosen
            if found := find_function(source, name):
                return [each.name for each in found.parameters]
    return []


def _require_callable(problem: Problem, source: Source, function: Signature | None) -> None:
    assert problem.format is not None
    if not takes_functions(source) and re.search(r"\b[sS]olution\b", source.text):
        raise UsageError(
            f"{source.path}: a function can be judged only in Python, C++, Java or JavaScript"
        )
    given = [each.name for each in problem.format.notation or ()]
    taken = [each.name for each in function.parameters] if function else given
    if taken != given and sorted(taken) == sorted(given):
        raise UsageError(
            f"{source.path} has {function}, but the input has its arguments in another order: "
            f"{', '.join(given)}"
        )


def _takes_arguments(problem: Problem) -> bool:
    return bool(problem.format and problem.format.notation)


def _signatures(
    problem: Problem, sources: Sequence[Source], name: str | None
) -> dict[Source, Signature]:
    """A file with several functions is asked again, once the others have shown which is meant."""
    is_expected = _takes_arguments(problem) or isinstance(problem.checker, JsonComparison)
    reads_text = problem.is_imported or problem.interactor or problem.format or problem.describer
    if reads_text and not (is_expected or name):
        _refuse_functions(problem)
        return {}
    found: dict[Source, Signature] = {}
    for is_last in (False, True):
        is_expected = is_expected or bool(found)
        for source in [each for each in sources if each not in found]:
            try:
                its = source.function or find_function(
                    source, name, is_expected=is_expected, like=[*found.values()]
                )
            except UsageError:
                if is_last:
                    raise
            else:
                found |= {source: its} if its else {}
    known = [
        spelling
        for each in found.values()
        for spelling in (each.name, each.owner, f"{each.owner}.{each.name}")
    ]
    if name and name not in known:
        raise UsageError(f"--function: there is no {name} in {_names(sources)}")
    return {source: found[source] for source in sources if source in found}


def _refuse_functions(problem: Problem) -> None:
    """A function that nothing calls would print nothing, or fail to link."""
    sources = [each.source for each in problem.solutions if each.named]
    for source in (each for each in sources if "olution" in each.text):
        its = find_function(source)
        if its and (its.owner == "Solution" or its.name == "solution"):
            names = ", ".join(each.name for each in its.parameters)
            raise UsageError(
                f"{source.path} holds the function {its}, but this problem's input is text for "
                f"stdin.\nA format for a function ends in a line such as `json: {names}`"
            )


def _names(sources: Sequence[Source]) -> str:
    return " or ".join(dict.fromkeys(each.name for each in sources))
