"""Trying each counterexample on every solution, and what their agreement says of the reference."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from judge.inputs.stages import Stage
from judge.model import Result, Verdict
from judge.notices import Notice
from judge.problems.answer_doubts import answer_doubt
from judge.problems.problem import PASSES
from judge.results import Failure, Matrix
from judge.search.judging import Judging
from judge.search.solution_state import SolutionState
from judge.tasks.confirm import try_all
from judge.tasks.suspects import Suspect
from judge.values import replace

_MAX_WITNESSES = 8
_BORROWED = "another solution's counterexample"
Rows = dict[
    SolutionState, list[tuple[Result, bytes]]
]  # each result with a digest of a wrong output


def _as_suspect(failure: Failure) -> Suspect:
    case = (failure.stage, failure.case, failure.input, failure.answer)
    return Suspect(*case, checker=failure.checker)


def _surely_legal(failure: Failure) -> Failure:
    """The failure, on its original input if shrinking may have made it illegal."""
    if not (shrinking := failure.shrinking) or not shrinking.inferred:
        return failure
    input, answer, file = shrinking.original, shrinking.original_answer, shrinking.original_file
    return replace(failure, input=input, answer=answer, input_file=file, shrinking=None)


def _counterexamples(states: Sequence[SolutionState]) -> list[Failure]:
    failures = [c.failure for c in states if c.failure and c.failure.stage is not Stage.BUILD]
    # What a self-check found has no answer, so a plain run of another solution would show nothing.
    failures = [failure for failure in failures if not failure.conflict]
    by_input = {failure.input: failure for failure in reversed(failures)}
    return [by_input[input] for input in sorted(by_input, key=lambda input: (len(input), input))]


def _cross(judging: Judging, states: Sequence[SolutionState], failures: Sequence[Failure]) -> Rows:
    rows: Rows = {}
    dispatcher = judging.dispatcher
    suspects = [_as_suspect(failure) for failure in failures]
    for number, state in enumerate(states, 1):
        while dispatcher.busy > dispatcher.executor.jobs:
            dispatcher.advance()
        judging.progress("cross-check", f"{number} of {len(states)}")
        dispatcher.launch(
            try_all, state.submission, suspects, then=partial(rows.__setitem__, state)
        )
    while len(rows) < len(states):
        dispatcher.advance()
    return {state: rows[state] for state in states}


def _runnable(judging: Judging) -> list[SolutionState]:
    return [
        c
        for c in judging.states
        if not c.skipped and not (c.failure and c.failure.stage is Stage.BUILD)
    ]


def cross_check(judging: Judging) -> Matrix | None:
    if not (failures := _counterexamples(judging.states)):
        return None
    rows = _cross(judging, _runnable(judging), failures)
    for state, row in rows.items():
        for k, (result, _) in enumerate(row):
            if result.verdict is not Verdict.AC and state.active:
                row[k] = _accuse(judging, state, failures[k]) or row[k]
        _take_smallest(judging, state, failures, row)
    groups = defaultdict(list)
    for state, row in rows.items():
        groups[tuple((result.verdict, output) for result, output in row)].append(state)
    if any(failure.is_guessed for failure in failures):
        check_reference_against_solutions(judging)
    else:
        _doubt_reference(judging, failures, rows)
    return Matrix(
        tuple(failures),
        tuple(
            (tuple(c.solution.name for c in group), tuple(result for result, _ in rows[group[0]]))
            for group in sorted(groups.values(), key=len, reverse=True)
        ),
    )


def _accuse(
    judging: Judging, state: SolutionState, failure: Failure
) -> tuple[Result, bytes] | None:
    """Confirm that a solution that passed the search fails on another's input.

    Its result if not.
    """
    suspect = _as_suspect(_surely_legal(failure))
    suspect = replace(suspect, stage=Stage.SAVED, case=_BORROWED)
    cleared = judging.triage.decide(state, suspect)
    return (cleared.result, b"") if cleared and not failure.is_guessed else None


def _take_smallest(
    judging: Judging,
    state: SolutionState,
    failures: Sequence[Failure],
    row: Sequence[tuple[Result, bytes]],
) -> None:
    """Another solution's counterexample may be easier to read than its own."""
    own = state.failure
    if own is None or state.solution.expected != PASSES:
        return
    for other, (result, _) in zip(failures, row, strict=True):
        is_smaller = len(other.input) < len(own.input) and not (
            other.is_guessed or other.is_doubtful
        )
        output = result.run.stdout if result.run else None
        is_sure = not answer_doubt(judging.problem, other.answer, result.verdict, output)
        if is_smaller and is_sure and result.verdict is not Verdict.AC:
            suspect = replace(
                _as_suspect(other), stage=Stage.SAVED, case=_BORROWED, file=other.input_file
            )
            state.failure = None
            try:
                judging.triage.decide(state, suspect, shrinks=False)
            finally:
                state.failure = state.failure or own
            return


def check_reference_against_solutions(judging: Judging) -> None:
    trusted = [state for state in _runnable(judging) if state.solution.expected == PASSES]
    wrong = [c for c in trusted if c.failure and c.failure.result.verdict is Verdict.WA]
    if len(wrong) > 1 and judging.problem.reference is not None:
        failures = [*map(_surely_legal, _counterexamples(wrong)[:_MAX_WITNESSES])]
        _doubt_reference(judging, failures, _cross(judging, trusted, failures))


def _doubt_reference(judging: Judging, failures: Sequence[Failure], rows: Rows) -> None:
    reference = judging.problem.reference
    if reference is None or judging.problem.interactor is not None:
        return
    for k, failure in enumerate(failures):
        sides = defaultdict(list)
        texts = {reference.text}  # copies of one program are one opinion
        for state, row in rows.items():
            solution, (result, output) = state.solution, row[k]
            independent = solution.expected == PASSES and solution.source.text not in texts
            texts.add(solution.source.text)
            if independent and result.verdict in (Verdict.AC, Verdict.WA):
                sides[output].append(solution.name)
        backers = sides.pop(b"", [])
        names = max(sides.values(), key=len, default=[])
        if len(names) > max(1, len(backers)) and failure.stage is not Stage.SAMPLES:
            where = failure.input_file.name if failure.input_file else failure.case
            doubt = Notice("reference in doubt", names=names, where=where, reference=reference.name)
            judging.warnings.append(doubt)
            return
