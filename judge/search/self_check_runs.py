"""Running the self-checks of each solution on some inputs."""

import math
import time
from collections.abc import Iterator, Sequence

from judge.model import Verdict
from judge.problems.problem import PASSES
from judge.search.judging import Judging
from judge.search.solution_state import SolutionState
from judge.self_checks.check import Check
from judge.self_checks.registry import checks_for
from judge.tasks.no_reference import Inputs
from judge.tasks.self_checks import decide, first_conflict, prepare

_PATIENT_INPUTS, _PATIENCE = 3, 5  # the first so many inputs get so many times as long
_MOST_CLEARED = 3  # suspects of one check, after which its twin is not believed


def run_checks(
    judging: Judging, inputs: Sequence[Inputs], lacks_answers: bool, seconds: float
) -> None:
    for state in judging.unbroken():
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
    least = _PATIENT_INPUTS * (1 + isinstance(inputs[-1], range))
    cleared = dict.fromkeys((each.name for each in checks if each.name in state.checked), 0)

    def calls() -> Iterator[tuple[object, ...]]:
        for k, each in enumerate(inputs):
            live = [c for c in checks if cleared.get(c.name, _MOST_CLEARED) < _MOST_CLEARED]
            allowed = seconds if k >= least else _PATIENCE * seconds
            left = began + allowed - time.monotonic() if judging.budget.is_clocked else math.inf
            if (left < 0 and k) or not (live and state.active):
                return
            judging.progress(" and ".join(check.name for check in live), state.solution.name)
            yield state.submission, live, judging.search.plan, each, left

    for counts, found in dispatcher.in_order(first_conflict, calls()):
        state.checked.update(counts)
        if found:
            judging.progress("shrinking", state.solution.name)
            how = (options.seed, judging.triage.shrinks)
            if failure := dispatcher.call(decide, state.submission, *found, *how):
                judging.triage.report(state, failure)
                return
            cleared[found[0].name] += 1
