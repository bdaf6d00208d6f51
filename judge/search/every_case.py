"""Judging one solution on every stored case, whatever it fails on the way."""

from itertools import tee

from judge.checkers.compare import MODES, compare
from judge.errors import ProblemFailure
from judge.inputs.source import Case
from judge.inputs.stages import Kind
from judge.model import Result, Verdict
from judge.results import Failure, Row
from judge.search.judging import Judging
from judge.search.listed import enter_case, first_rounds
from judge.search.long_output import keep_output
from judge.search.solution_state import SolutionState
from judge.tasks.confirm import Cleared, confirm
from judge.tasks.listed_case import Judged, judge_listed
from judge.tasks.suspects import Suspect, usage_of
from judge.values import replace

_EXPLAINED = 3  # failures
_KEPT_BYTES = 1 << 16  # of each text in a row


def run_every_case(judging: Judging, state: SolutionState) -> None:
    dispatcher = judging.dispatcher
    cases, sent = tee(case for _, some in first_rounds(judging, Kind.STORED) for case in some)
    sequence = judging.tally.begin_sequence()
    results = dispatcher.in_order(judge_listed, ((case, [state.submission]) for case in sent))
    for case, judged in zip(cases, results, strict=True):
        if isinstance(judged, ProblemFailure):
            if state.failure:
                return
            raise judged
        judging.progress(case.stage, case.name)
        enter_case(judging, sequence, case, judged)
        sequence.reached[state] = len(sequence.marks)
        dispatcher.note(*judged.notices)
        if row := _row(judging, state, case, judged):
            judging.rows.append(row)
            dispatcher.listen(row)


def _row(judging: Judging, state: SolutionState, case: Case, judged: Judged) -> Row | None:
    failure = None
    match judged.findings:
        case [Suspect() as suspect]:
            decided = _decide(judging, state, suspect)
            result, failure = decided.result, decided if isinstance(decided, Failure) else None
        case [usage] if usage and usage.result:
            result = usage.result
        case _:
            return None
    state.record(usage_of(result, case.name))
    name = f"{state.solution.name}-{len(judging.rows) + 1}"
    kept = (
        failure.kept
        if failure and failure is state.failure
        else keep_output(judging.options.store, name, result)
    )
    if failure and sum(row.failure is not None for row in judging.rows) >= _EXPLAINED:
        failure = None
    elif failure and failure is not state.failure:
        from judge.tasks.refine import explained

        failure = judging.dispatcher.call(explained, state.submission, failure)
        failure = replace(
            judging.triage.with_doubts(failure), kept=kept, input_file=case.file.input
        )
    is_free = judged.is_compared and _differs_freely(judging, case, result)
    is_compared = judged.is_compared and not (is_free and judging.problem.compares_nothing)
    return Row(case.name, _abridged(result), is_compared, kept, failure, is_free)


def _differs_freely(judging: Judging, case: Case, result: Result) -> bool:
    if result.verdict is not Verdict.AC or not judging.problem.is_compared_in_part:
        return False
    output = result.run.stdout if result.run else b""
    return compare(MODES["tokens"], output, case.answer or b"").verdict is not Verdict.AC


def _decide(judging: Judging, state: SolutionState, suspect: Suspect) -> Failure | Cleared:
    """The first failure is the solution's verdict, and is saved."""
    if state.failure is None:
        found = judging.triage.decide(state, suspect) or state.failure
        assert found is not None
        return found
    alone = suspect.result is not None and suspect.result.verdict is Verdict.TLE
    return judging.dispatcher.call(confirm, state.submission, suspect, alone=alone)


def _abridged(result: Result) -> Result:
    if (run := result.run) is None:
        return result
    return replace(
        result, run=replace(run, stdout=run.stdout[:_KEPT_BYTES], stderr=run.stderr[-_KEPT_BYTES:])
    )
