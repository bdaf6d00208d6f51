"""A Kattis or Polygon package whose validator shows no layout is described by its statement.

The statement is read only when inputs are wanted. Nothing but the input's description is taken
from it, as the package knows its own limits, tests and checker.
"""

from pathlib import Path

from judge.describe.validator.result import Derived
from judge.errors import UsageError
from judge.format.spec import Format
from judge.notices import Notice
from judge.problems.description import checked_against_samples
from judge.problems.knowledge import Provenance
from judge.problems.parts import Parts, read_format
from judge.problems.problem import Problem
from judge.values import replace

# The first that exists is read.
_PLACES = (
    "*statement/problem.en.tex",
    "*statement/problem.tex",
    "*statement/problem.en.md",
    "statements/english/problem.tex",
    "statement-sections/english",
    "*statement/problem.*.tex",
    "statements/*/problem.tex",
)


def statement_in(package: Path) -> Path | None:
    return next((path for place in _PLACES for path in sorted(package.glob(place))), None)


def with_own_statement(problem: Problem) -> Problem:
    """For a problem that has no validator to get a description from."""
    path = problem.own_statement
    if path is None or problem.format or problem.describer or problem.generators:
        return problem
    try:
        format, provenance = _read(problem, path)
    except UsageError as error:  # its tests can still be run
        note = Notice("statement gives nothing", error=str(error))
        return replace(problem, own_statement=None, notes=(*problem.notes, note))
    notes = (*problem.notes, Notice("inputs from statement", name=path.name))
    stated = replace(problem, format=format, provenance=provenance, notes=notes)
    return checked_against_samples(stated)


def or_from_statement(problem: Problem, derived: Derived) -> Derived:
    """For a validator that was asked and has shown nothing. It still checks each input."""
    if problem.own_statement is None or derived.obstacle is None or problem.generators:
        return derived
    try:
        format, provenance = _read(problem, problem.own_statement)
    except UsageError:
        return derived
    return Derived(
        format.text,
        format.where,
        provenance.doubts.unread,
        acceptance=1,
        falls_short=True,
        statement=problem.own_statement.name,
    )


def _read(problem: Problem, path: Path) -> tuple[Format, Provenance]:
    from judge.problems.loaders.statements import load_statement

    said = load_statement(path, None, Parts())
    if problem.interactor or said.needs.interactive:
        raise UsageError(f"{path} describes a dialogue")
    if said.parts.format is None:
        raise UsageError(f"{path}: {said.needs.no_format}")
    with said.error_source.annotate("where"):
        return read_format(said.parts.format, said.parts.where or ""), said.provenance
