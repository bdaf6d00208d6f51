"""Trying each counterexample on every solution, and what their agreement says of the reference."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from judge.jobs.confirm import judge_again
from judge.jobs.suspects import Entry, Suspect
from judge.model import Result, Verdict, digest
from judge.problems.problem import PASSES
from judge.results import Failure, Matrix
from judge.running.job import Job
from judge.search.hunt import Contender, Hunt

_KEPT_OUTPUT = 2000
_MAX_WITNESSES = 8
Rows = dict[Contender, list[tuple[Result, bytes]]]


def _try_all(job: Job, entry: Entry, suspects: Sequence[Suspect]) -> list[tuple[Result, bytes]]:
    """Each result, cut down to what a table shows, with a digest of its whole output."""
    found = []
    for suspect in suspects:
        result = judge_again(job, entry, suspect)
        output = result.run.stdout if result.run else b""
        wrong_output = result.verdict in (Verdict.WA, Verdict.PE)
        if result.run is not None:
            result = replace(
                result, run=replace(result.run, stdout=output[:_KEPT_OUTPUT], stderr=b"")
            )
        found.append((result, digest(b" ".join(output.split())) if wrong_output else b""))
    return found


def _as_suspect(failure: Failure) -> Suspect:
    return Suspect(failure.stage, failure.case, failure.input, failure.answer)


def _surely_legal(failure: Failure) -> Failure:
    """For a guessed input, its original."""
    if not (shrinking := failure.shrinking) or not shrinking.inferred:
        return failure
    input, answer, file = shrinking.original, shrinking.original_answer, shrinking.original_file
    return replace(failure, input=input, answer=answer, input_file=file, shrinking=None)


def _counterexamples(contenders: Sequence[Contender]) -> list[Failure]:
    failures = [c.failure for c in contenders if c.failure and c.failure.stage != "build"]
    by_input = {failure.input: failure for failure in reversed(failures)}
    return [by_input[input] for input in sorted(by_input, key=lambda input: (len(input), input))]


def _cross(hunt: Hunt, contenders: Sequence[Contender], failures: Sequence[Failure]) -> Rows:
    rows: Rows = {}
    suspects = [_as_suspect(failure) for failure in failures]
    for number, contender in enumerate(contenders, 1):
        while hunt.busy > hunt.executor.jobs:
            hunt.advance()
        hunt.progress("cross-check", f"{number} of {len(contenders)}")
        hunt.launch(_try_all, contender.entry, suspects, then=partial(rows.__setitem__, contender))
    while len(rows) < len(contenders):
        hunt.advance()
    return {contender: rows[contender] for contender in contenders}


def _runnable(hunt: Hunt) -> list[Contender]:
    return [
        c
        for c in hunt.contenders
        if not c.skipped and not (c.failure and c.failure.stage == "build")
    ]


def cross_check(hunt: Hunt) -> Matrix | None:
    if not (failures := _counterexamples(hunt.contenders)):
        return None
    rows = _cross(hunt, _runnable(hunt), failures)
    for contender, row in rows.items():
        for k, (result, _) in enumerate(row):
            if result.verdict is not Verdict.AC and contender.active:
                row[k] = _accuse(hunt, contender, failures[k]) or row[k]
    groups = defaultdict(list)
    for contender, row in rows.items():
        groups[tuple((result.verdict, output) for result, output in row)].append(contender)
    if any(failure.is_guessed for failure in failures):
        question_reference(hunt)
    else:
        _doubt_reference(hunt, failures, rows)
    return Matrix(
        tuple(failures),
        tuple(
            (tuple(c.solution.name for c in group), tuple(result for result, _ in rows[group[0]]))
            for group in sorted(groups.values(), key=len, reverse=True)
        ),
    )


def _accuse(hunt: Hunt, contender: Contender, failure: Failure) -> tuple[Result, bytes] | None:
    """A solution that got through the search fails on another's input. Its result if cleared."""
    cleared: list[Result] = []
    suspect = _as_suspect(_surely_legal(failure))
    suspect = replace(suspect, stage="saved", case="another solution's counterexample")
    hunt.pursue(contender, suspect, lambda found: cleared.append(found.result))
    hunt.settle()
    return (cleared[0], b"") if cleared and not failure.is_guessed else None


def question_reference(hunt: Hunt) -> None:
    trusted = [contender for contender in _runnable(hunt) if contender.solution.expected == PASSES]
    wrong = [c for c in trusted if c.failure and c.failure.result.verdict is Verdict.WA]
    if len(wrong) > 1 and hunt.problem.reference is not None:
        failures = [*map(_surely_legal, _counterexamples(wrong)[:_MAX_WITNESSES])]
        _doubt_reference(hunt, failures, _cross(hunt, trusted, failures))


def _doubt_reference(hunt: Hunt, failures: Sequence[Failure], rows: Rows) -> None:
    reference = hunt.problem.reference
    if reference is None or hunt.problem.interactor is not None:
        return
    for k, failure in enumerate(failures):
        sides = defaultdict(list)
        texts = {reference.text}  # copies of one program are one opinion
        for contender, row in rows.items():
            solution, (result, output) = contender.solution, row[k]
            independent = solution.expected == PASSES and solution.source.text not in texts
            texts.add(solution.source.text)
            if independent and result.verdict in (Verdict.AC, Verdict.WA):
                sides[output].append(solution.name)
        backers = sides.pop(b"", [])
        names = max(sides.values(), key=len, default=[])
        if len(names) > max(1, len(backers)) and failure.stage != "samples":
            listed = ", ".join(names[:4]) + (
                f" and {len(names) - 4} more" if len(names) > 4 else ""
            )
            where = failure.input_file.name if failure.input_file else failure.case
            hunt.warnings.append(
                f"{listed} agree with each other on {where}, against the reference: "
                f"the reference {reference.name} may be the wrong one"
            )
            return
