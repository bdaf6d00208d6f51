"""Deciding a suspect in fresh processes. Warm runs only search."""

from collections.abc import Sequence

from msgspec import Struct

from judge.errors import ProblemFailure
from judge.inputs.stages import Kind
from judge.model import ABOUT_OUTPUT, Result, Verdict, digest
from judge.notices import Notice
from judge.process.pool.job_process import send_interim
from judge.results import Failure
from judge.running.job import Job, Submission
from judge.running.subject import Subject
from judge.tasks.dispute import dispute, is_a_reference, may_be_disputed
from judge.tasks.suspects import Suspect
from judge.values import replace

_SECOND_CHANCES = 6  # for a program that failed once to fail again
_KEPT_OUTPUT = 2000  # bytes, of an output in the table of a cross-check


class Cleared(Struct, frozen=True):
    result: Result
    warm_was_wrong: bool = False
    is_disputed: bool = False  # the solution did fail, but the input proves nothing


def confirm(job: Job, submission: Submission, suspect: Suspect) -> Failure | Cleared:
    """Confirm or clear a suspect.

    A failure needs a fresh failing run, a fresh answer and no dispute.
    """
    is_open = may_be_disputed(job.problem, suspect.stage, suspect.generator is not None)
    # Only a warm validator may have seen it so far. A dispute asks a fresh one by itself.
    if suspect.stage.kind is Kind.SEARCHED and not is_open:
        rejection = job.validators_rejection(suspect.input)
        if rejection is not None and suspect.generator:
            message = f"{suspect.generator[0].path} made an illegal input: {rejection}"
            raise ProblemFailure(message, suspect.input)
        if rejection is not None:
            return Cleared(Result(Verdict.AC), is_disputed=True)
    if not is_open:
        return _decide(job, submission, suspect, is_final=True)
    is_reference = is_a_reference(job, submission)
    # A reference is cleared in any case, so there is no need to measure its TLE again.
    found = suspect.failure(suspect.result) if is_reference and suspect.result else None
    if isinstance(decided := found or _decide(job, submission, suspect), Cleared):
        return decided
    name, verdict = job.solution(submission).name, decided.result.verdict
    why = Notice("reference fails", name=name, verdict=verdict) if is_reference else None
    if (why := why or dispute(job, submission, decided)) is None:
        return decided
    job.notices.append(why)
    return Cleared(Result(Verdict.AC), is_disputed=True)


def _decide(
    job: Job, submission: Submission, suspect: Suspect, is_final: bool = False
) -> Failure | Cleared:
    """With `is_final` no dispute follows, so a TLE is sent ahead as soon as it is certain."""
    solution, seen = job.solution(submission), suspect.result
    if suspect.warm_answer:
        answer = job.reference.ask(suspect.input, insist=True).output
        if job.reference.found_illegal(suspect.input):
            return Cleared(Result(Verdict.AC))
        if answer != suspect.answer and suspect.answer is not None:
            job.reference.agrees_fresh(suspect.input, suspect.answer)
            seen = None
        suspect = replace(suspect, answer=answer)
    timed_out = seen is not None and seen.verdict is Verdict.TLE
    if seen is not None and not (timed_out and Verdict.TLE not in solution.expected):
        return suspect.failure(seen)
    subject = with_overtime(job, submission)
    if is_final and subject.setup.limits.overtime and Verdict.TLE not in solution.tolerated:
        subject = replace(subject, on_overtime=lambda seen: send_interim(suspect.failure(seen)))
    first = judge_again(subject, suspect)
    if first.verdict is not Verdict.AC and first.verdict not in solution.tolerated:
        return suspect.failure(first)
    if (
        timed_out
        or first.verdict is not Verdict.AC
        or _warm_is_blameless(job, submission, suspect, first)
    ):
        return Cleared(first)
    for _ in range(_SECOND_CHANCES):
        result = judge_again(job.subject(submission), suspect)
        if result.verdict not in (Verdict.AC, Verdict.TLE):
            return suspect.failure(result, nondeterministic=True)
    return Cleared(first, warm_was_wrong=True)


def try_all(
    job: Job, submission: Submission, suspects: Sequence[Suspect]
) -> list[tuple[Result, bytes]]:
    """Each result, cut down to what a table shows, with a digest of its output if that is wrong."""
    found = []
    for suspect in suspects:
        result = judge_again(job.subject(submission), suspect)
        output = result.run.stdout if result.run else b""
        if result.run is not None:
            run = replace(result.run, stdout=output[:_KEPT_OUTPUT], stderr=b"")
            result = replace(result, run=run)
        is_wrong = result.verdict in ABOUT_OUTPUT
        found.append((result, digest(b" ".join(output.split())) if is_wrong else b""))
    return found


def judge_again(subject: Subject, case: Suspect | Failure) -> Result:
    return subject.judge(case.input, case.answer, case.checker)


def with_overtime(job: Job, submission: Submission) -> Subject:
    """A TLE that nobody expects is worth measuring: it may be a near miss."""
    overtime = Verdict.TLE not in job.solution(submission).expected
    return job.subject(
        submission.with_setup(limits=replace(submission.setup.limits, overtime=overtime))
    )


def _warm_is_blameless(job: Job, submission: Submission, suspect: Suspect, fresh: Result) -> bool:
    """Whether the warm run was only slow, or the reference's warm answer was the wrong one."""
    subject = job.subject(submission.with_setup(patience=submission.setup.limits.seconds))
    if suspect.stage.kind is not Kind.SEARCHED or not subject.runs_warm():
        return True  # no warm run has seen it
    if (output := suspect.warm_output) is None:
        if fresh.run is not None and fresh.run.wall_seconds > submission.setup.patience:
            return True
        output = next(iter(subject.warm_outputs([suspect.input])), None)
    if output is None or suspect.answer is None:
        return output is not None
    return job.check(suspect.input, output, suspect.answer).verdict is Verdict.AC
