"""Finding the causes of the failures, once they have been shown."""

from collections.abc import Callable
from functools import partial
from typing import Any

from judge.inputs.stages import Stage
from judge.model import ABOUT_OUTPUT, OVER_LIMIT, Verdict
from judge.results import Causes, Explained, Settled
from judge.search.judging import Judging
from judge.search.solution_state import SolutionState
from judge.tasks.refine import result_or_note
from judge.tasks.self_checks import as_cause
from judge.values import replace


def find_causes(judging: Judging, searches: bool) -> None:
    """Look for the causes; no verdict changes.

    Only a command that `searches` makes inputs unasked.
    """
    failed = [each for each in judging.states if _wants_causes(judging, each)]
    if not failed:
        return
    dispatcher, why = judging.dispatcher, judging.options.why
    dispatcher.listen(Settled(tuple(map(judging.outcome, judging.states))))
    found: dict[SolutionState, dict[str, Any]] = {each: {} for each in failed}
    asked = {each: _ask(judging, each, searches or why, found[each]) for each in failed}
    for state in failed:
        while len(found[state]) < asked[state]:
            judging.progress("explaining", state.solution.name)
            dispatcher.advance()
        facts, nearby = found[state].get("facts") or (None, [])
        sanitized, conflict = found[state].get("sanitized"), found[state].get("conflict")
        if sanitized and conflict and sanitized.line == conflict.result.line:
            conflict = None
        busiest = found[state].get("busiest")
        _add(judging, state, Causes(sanitized, facts, conflict=conflict, busiest=busiest))
        if why and state.failure:
            from judge.search.causes.why import with_likely_lines

            _add(judging, state, with_likely_lines(judging, state, state.failure, nearby))


def _wants_causes(judging: Judging, state: SolutionState) -> bool:
    """Among several, a known-bad solution says in its header what is wrong with it."""
    failure = state.failure
    if failure is None or failure.stage is Stage.BUILD:
        return False
    is_declared = failure.result.verdict in state.solution.expected
    return not is_declared or judging.options.why or len(judging.states) == 1


def _ask(judging: Judging, state: SolutionState, makes_inputs: bool, found: dict[str, Any]) -> int:
    """Launch the tasks, and return their number. Their results go into `found`."""
    from judge.explain.causes.facts import facts_near
    from judge.explain.causes.sanitizers import sanitized_crash

    failure, problem, tasks = state.failure, judging.problem, dict[str, Callable[..., Any]]()
    assert failure is not None
    if failure.conflict:  # it has named its cause
        return 0
    if failure.result.verdict in ABOUT_OUTPUT:
        tasks["conflict"] = as_cause
    if state.solution.source.language.sanitize and not (
        failure.is_sanitized or failure.result.line
    ):
        tasks["sanitized"] = sanitized_crash
    if makes_inputs and failure.result.verdict is Verdict.TLE:
        from judge.explain.causes.busiest_line import busiest_line

        tasks["busiest"] = busiest_line
    is_steady = failure.result.verdict not in OVER_LIMIT and not failure.nondeterministic
    if makes_inputs and is_steady and problem.format and not failure.is_sanitized:
        tasks["facts"] = partial(facts_near, seed=judging.options.seed)
    for name, task in tasks.items():
        then = partial(found.__setitem__, name)
        judging.dispatcher.launch(
            result_or_note, "explain", task, state.submission, failure, then=then
        )
    return len(tasks)


def _add(judging: Judging, state: SolutionState, causes: Causes) -> None:
    assert state.failure is not None
    state.failure = replace(state.failure, causes=causes)
    judging.dispatcher.listen(Explained(judging.outcome(state)))
