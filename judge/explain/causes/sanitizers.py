"""Running a failure again with sanitizers, which name the line of a crash or of an overflow."""

from judge.errors import JudgeError
from judge.model import Limits, Result, Verdict
from judge.results import Failure
from judge.running.job import Job, Submission
from judge.running.subject import limits_for
from judge.values import replace

_SECONDS_FOR_A_HANG = 2  # a program that is only slow would use all the time that it is given


def sanitized_crash(job: Job, submission: Submission, failure: Failure) -> Result | None:
    limits = rerun_limits(
        limits_for(job.problem, job.solution(submission).source, True), failure.result
    )
    subject = job.subject(submission.with_setup(sanitize=True, limits=limits))
    try:
        return if_it_explains(subject.judge(failure.input, None), failure.result)
    except JudgeError:  # a toolchain may lack the sanitizers, which nobody has asked for
        return None


def rerun_limits(limits: Limits, plain: Result) -> Limits:
    return replace(limits, seconds=_SECONDS_FOR_A_HANG) if plain.verdict is Verdict.TLE else limits


def if_it_explains(sanitized: Result, plain: Result) -> Result | None:
    """Sanitizers take more stack, so an overflow counts only if the plain run crashed too."""
    is_own_doing = sanitized.stack_overflow and plain.verdict not in (Verdict.RE, Verdict.MLE)
    return replace(sanitized, run=None) if sanitized.line and not is_own_doing else None
