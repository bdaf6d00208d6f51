"""Trying the self-checks on inputs, and turning what they find into a failure."""

import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from judge.errors import ProblemFailure
from judge.inputs.plan import SearchPlan
from judge.inputs.stages import Stage
from judge.model import Verdict
from judge.notices import Notice
from judge.problems.case_files import is_sample, small_samples
from judge.results import Conflict, Failure
from judge.running.job import Job, Submission
from judge.self_checks.check import Check, Runs
from judge.self_checks.registry import checks_for
from judge.tasks.dispute import dispute, is_a_reference
from judge.tasks.no_reference import Inputs, cases_of
from judge.tasks.refine import explained
from judge.tasks.shrinking import smallest_input
from judge.tasks.still_fails import StillFails
from judge.tasks.suspects import Suspect
from judge.values import replace

_BATCH_SECONDS = 1  # of runs that end badly
_SHRINKING_SECONDS = 6
_CONFIRMATIONS = 3  # a program that varies by itself would have to repeat itself by chance


def prepare(job: Job, submission: Submission, check: Check) -> Notice | None:
    """Why the check cannot be made on this solution, if it cannot."""
    runs = Runs(job, submission)
    if is_a_reference(job, submission):
        return Notice("is trusted")
    if obstacle := check.obstacle(runs):
        return obstacle
    # The solution is right on the samples, so a conflict there is the check's own mistake.
    # That is not known of a case with no answer, such as a finding that is being replayed.
    answered = tuple(c for c in job.problem.samples if c.has_answer and not c.given)
    is_tested = check.compares_outputs and not check.finds_luck
    samples = small_samples(replace(job.problem, samples=answered)) if is_tested else ()
    return Notice("fails a sample") if any(check.conflict(runs, each) for each in samples) else None


def first_conflict(
    job: Job,
    submission: Submission,
    checks: Sequence[Check],
    plan: SearchPlan,
    inputs: Inputs,
    seconds: float,
) -> tuple[Counter[str], tuple[Check, Suspect] | None]:
    """How many inputs each check was made on; and the first that one of them suspects."""
    counts, spent, deadline = Counter[str](), 0.0, time.monotonic() + seconds
    for case in cases_of(job, plan, inputs):
        is_small = isinstance(inputs, range)
        runs = Runs(job, submission if is_small else submission.with_setup(cold=True))
        for check in checks:
            if (input := check.reshaped(job.problem, case.input)) is None:
                continue
            compared = runs.conclusive
            if check.conflict(runs, input):
                is_same = input == case.input
                return counts, (check, case if is_same else replace(case, input=input, file=None))
            counts[check.name] += runs.conclusive > compared
        spent += runs.seconds_in_vain  # as when garbage sends a twin into an endless loop
        if spent > _BATCH_SECONDS or time.monotonic() > deadline:
            break
    return counts, None


def decide(
    job: Job, submission: Submission, check: Check, suspect: Suspect, seed: int, shrinks: bool
) -> Failure | None:
    """The suspect confirmed in fresh processes, shrunk and explained. None if it is cleared."""
    if (failure := _confirmed(job, submission, check, suspect)) is None:
        return None
    # A sample is sure to meet the conditions that were left unread, and a smaller input is not.
    if shrinks and not (suspect.stage is Stage.SAMPLES and job.problem.doubts.unread):
        fails = _StillConflicts(job, submission, failure, check)
        found = smallest_input(job, submission, failure, seed, suspect.generator, fails)
        if found and found[0] == failure.input:
            failure = replace(failure, shrinking=found[1])
        elif found:
            smaller = replace(suspect, input=found[0], shrinking=found[1], file=None)
            failure = _confirmed(job, submission, check, smaller) or failure
    assert failure.conflict is not None
    runs = Runs(job, submission).fresh()
    conflict = check.with_culprit(runs, failure.input, failure.conflict)
    failure = explained(
        job, submission, replace(failure, result=conflict.result, conflict=conflict)
    )
    return replace(failure, is_sanitized=not check.compares_outputs)


def as_cause(job: Job, submission: Submission, failure: Failure) -> Conflict | None:
    """The first conflict that accounts for a failure which was found in another way."""
    runs, input, answer = Runs(job, submission).fresh(), failure.input, failure.answer or b""
    for check in checks_for(job.problem, runs.source):
        if not check.may_explain(failure) or check.obstacle(runs):
            continue
        conflict = _steady_conflict(job, submission, check, input)
        if conflict and (check.finds_luck or not runs.differ(input, conflict.sides[0][1], answer)):
            return check.with_culprit(runs, input, conflict)
    return None


def _steady_conflict(
    job: Job, submission: Submission, check: Check, input: bytes
) -> Conflict | None:
    found: list[Conflict] = []
    for _ in range(_CONFIRMATIONS):
        conflict = check.conflict(Runs(job, submission.with_setup(cold=True)), input)
        if conflict is None or (found and conflict.sides != found[0].sides):
            return None
        found.append(conflict)
    return found[0]


def _confirmed(job: Job, submission: Submission, check: Check, suspect: Suspect) -> Failure | None:
    input = suspect.input
    if job.validators_rejection(input) is not None:
        return None
    if (conflict := _steady_conflict(job, submission, check, input)) is None:
        return None
    failure = replace(suspect.failure(conflict.result), answer=None, conflict=conflict)
    may_be_illegal = job.problem.describer and not is_sample(job.problem, input)
    if may_be_illegal and dispute(job, submission, failure):
        return None
    answer = None
    with suppress(ProblemFailure):
        answer = job.reference.ask_briefly(input) if job.problem.reference else None
    if job.reference.found_illegal(input):
        return None
    if answer is None or check.finds_luck or suspect.stage is Stage.SAVED:
        return failure
    return None if job.subject(submission).judge(input, answer).verdict is Verdict.AC else failure


class _StillConflicts(StillFails):
    is_about_answers = False

    def __init__(self, job: Job, submission: Submission, failure: Failure, check: Check) -> None:
        super().__init__(job, submission, failure, _SHRINKING_SECONDS)
        self._check = check

    def _some(self, inputs: list[bytes]) -> list[bool]:
        conflict = self._check.conflict(Runs(self._job, self._submission), inputs[0])
        is_alike = conflict is not None and conflict.result.verdict is self._wanted
        return [is_alike and self._passes_validators(inputs[0])]
