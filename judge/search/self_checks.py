"""When the self-checks run, and on which inputs."""

import math
import time
from collections.abc import Iterable, Iterator, Sequence

from judge.inputs.source import Case, listings
from judge.inputs.stages import Kind, Stage
from judge.model import Verdict
from judge.problems.problem import PASSES
from judge.search.judging import Judging
from judge.search.listed import first_rounds
from judge.search.solution_state import SolutionState
from judge.self_checks.check import Check
from judge.self_checks.registry import checks_for
from judge.tasks.no_reference import Inputs
from judge.tasks.self_checks import decide, first_conflict, prepare
from judge.values import replace

SMALL_CASES, _BATCH = 200, 25
_SMALL_SECONDS, _LARGE_SECONDS = 1.5, 2.0  # for each solution
_PATIENCE = 5  # times as long, for the first inputs
_MOST_CLEARED = 3  # suspects of one check, after which its twin is not believed
# The names of the large inputs to try first, by their ends. Overflow needs the highest values.
_TELLING = ("largest, highest values", "large, highest values", "2,000 values", "largest, random")
_FIRST_INPUTS, _MOST_LARGE = 3, 12


def check_stored(judging: Judging) -> None:
    """The cases that a self-check may have saved, and those that the user named."""
    cases = (c for c in _stored(judging) if c.stage is Stage.SAVED or c.file.given)
    judging.triage.settle()
    check_given(judging, [c for c in cases if c.answer is None and not c.file.may_be_illegal])


def check_given(judging: Judging, cases: Sequence[Case]) -> None:
    _run(judging, cases, lacks_answers=True)


def check_small(judging: Judging) -> None:
    """The start of the search, and the samples. Where there are answers, only luck is left."""
    stop, lacks_answers = (
        min(SMALL_CASES, judging.search.sequence.furthest),
        judging.problem.has_no_answers,
    )
    batches = [range(start, min(start + _BATCH, stop)) for start in range(0, stop, _BATCH)]
    samples = [case for case in _stored(judging) if case.stage is Stage.SAMPLES][:_FIRST_INPUTS]
    _run(judging, [*samples, *batches], lacks_answers, _SMALL_SECONDS)


def _stored(judging: Judging) -> Iterator[Case]:
    return (case for _, cases in first_rounds(judging, Kind.STORED) for case in cases)


def check_large(judging: Judging) -> None:
    problem, options = judging.problem, judging.options
    if not (options.runs(Stage.LARGE) and judging.active()):
        return
    sources = listings(Stage.LARGE, problem, options)[:1]
    cases = [case for each in sources for case in each.cases(problem, judging.dispatcher.call)]
    missed = {name for stage, name in judging.tally.unanswered if stage.kind is Kind.BUILT}
    if judging.tally.is_cut_short:  # the rest may take long to make
        cases = [case for case in cases if case.name in judging.tally.listed]
    is_beyond = problem.has_no_answers or bool(missed)
    if missed:
        cases = [case for case in cases if case.name in missed] or cases

    def rank(case: Case) -> tuple[int, bool, bool]:
        telling = (k for k, end in enumerate(_TELLING) if case.name.endswith(end))
        return next(telling, len(_TELLING)), "highest" not in case.name, not case.is_largest

    cases = sorted(cases, key=rank)[: _MOST_LARGE if is_beyond else _FIRST_INPUTS]
    _run(judging, (replace(c, name=c.shown_name()) for c in cases), is_beyond, _LARGE_SECONDS)


def _run(
    judging: Judging, inputs: Iterable[Inputs], lacks_answers: bool, seconds: float = math.inf
) -> None:
    inputs = list(inputs)
    for state in judging.active() if inputs else ():
        checks = _checks(judging, state, lacks_answers)
        # Those that need no build go first, so that what they find is shown at once.
        is_small = isinstance(inputs[-1], range)
        quick = [each for each in checks if is_small and not each.needs_build]
        for group in filter(None, (quick, [each for each in checks if each not in quick])):
            if state.active:
                _prepare(judging, state, group)
                _sweep(judging, state, group, inputs, seconds)


def _checks(judging: Judging, state: SolutionState, lacks_answers: bool) -> list[Check]:
    expected = state.solution.expected
    is_wrong = judging.problem.has_no_answers and bool(expected & {Verdict.WA, Verdict.RE})
    if expected != PASSES and not is_wrong:
        return []
    checks = checks_for(judging.problem, state.solution.source)
    checks = [each for each in checks if lacks_answers or each.finds_luck]
    return [each for each in checks if each.compares_outputs or not judging.options.sanitize]


def _prepare(judging: Judging, state: SolutionState, checks: Sequence[Check]) -> None:
    new = [each for each in checks if each.name not in (*state.checked, *state.unchecked)]
    calls = ((state.submission, each) for each in new)
    results = judging.dispatcher.in_order(prepare, calls)
    for check in new:
        judging.progress(check.name, state.solution.name)
        if obstacle := next(results):
            state.unchecked[check.name] = obstacle
        else:
            state.checked[check.name] = 0


def _sweep(
    judging: Judging,
    state: SolutionState,
    checks: Sequence[Check],
    inputs: Sequence[Inputs],
    seconds: float,
) -> None:
    dispatcher, options, began = judging.dispatcher, judging.options, time.monotonic()
    if seconds < math.inf:
        seconds = min(seconds, judging.budget.check_seconds)
    least = _FIRST_INPUTS * (1 + isinstance(inputs[-1], range))
    cleared = dict.fromkeys((each.name for each in checks if each.name in state.checked), 0)

    def calls() -> Iterator[tuple[object, ...]]:
        for k, each in enumerate(inputs):
            live = [c for c in checks if cleared.get(c.name, _MOST_CLEARED) < _MOST_CLEARED]
            allowed = seconds if k >= least else _PATIENCE * seconds
            is_late = judging.budget.is_clocked and time.monotonic() > began + allowed
            if (is_late and k) or not (live and state.active):
                return
            judging.progress(" and ".join(check.name for check in live), state.solution.name)
            yield state.submission, live, judging.search.plan, each

    for counts, found in dispatcher.in_order(first_conflict, calls()):
        state.checked.update(counts)
        if found:
            judging.progress("shrinking", state.solution.name)
            how = (options.seed, judging.triage.shrinks)
            if failure := dispatcher.call(decide, state.submission, *found, *how):
                judging.triage.report(state, failure)
                return
            cleared[found[0].name] += 1
