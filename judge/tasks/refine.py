"""Turning a confirmed failure into one that is easy to read: shrink it, then explain it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from judge.errors import JudgeError
from judge.explain.explainers import EXPLAINERS, attach
from judge.inputs.stages import Kind, Stage
from judge.model import ABOUT_OUTPUT, Verdict
from judge.notices import Notice
from judge.problems.derived import derivation
from judge.process.pool.job_process import send_interim
from judge.programs.sources import Source
from judge.results import Failure
from judge.running.job import Job, Submission
from judge.tasks.confirm import judge_again
from judge.tasks.dispute import dispute
from judge.tasks.sample_like import like_the_samples, with_likeness
from judge.tasks.shrinking import require_sound_answer, shrunk, smallest_from_below
from judge.values import replace

T = TypeVar("T")

# Time and memory are too noisy to steer by, so those failures are not shrunk step by step.
_SHRINKABLE = (*ABOUT_OUTPUT, Verdict.RE, Verdict.OLE)
_QUICK_EXPLAINERS = ("compare",)
_WORTH_DESCRIBING = 2000  # bytes; a shorter input is shrunk as text before a format could be had


def refine(
    job: Job,
    submission: Submission,
    failure: Failure,
    shrinks: bool,
    seed: int,
    generator: tuple[Source, int] | None,
) -> Failure:
    """`generator` is the user's own that made the input, and its case number under the seed."""
    solution = job.solution(submission)
    # A sample is sure to meet the conditions that were left unread, and a smaller input is not.
    shrinks = shrinks and not (failure.stage is Stage.SAMPLES and job.problem.doubts.unread)
    if shrinks and not job.problem.knowledge.is_sound:
        with _sparing_the_counterexample(job, "improve"):
            failure = like_the_samples(job, submission, failure, seed)
    found, first_verdict = failure, failure.result.verdict
    if shrinks and job.problem.awaits_description and len(failure.input) > _WORTH_DESCRIBING:
        job.adopt(derivation(job.problem))
    is_random = failure.stage.kind is Kind.SEARCHED and failure.stage is not Stage.TINY
    if shrinks and is_random and first_verdict not in (*_SHRINKABLE, *solution.expected):
        with _sparing_the_counterexample(job, "shrink"):
            failure = smallest_from_below(job, submission, failure)
    if failure.result.verdict is not first_verdict:
        job.notices.append(Notice("fails otherwise too", name=solution.name, verdict=first_verdict))
    require_sound_answer(job, failure)
    is_by_reference = (
        failure.stage.is_generated and job.problem.reference and not job.problem.interactor
    )
    if is_by_reference and failure.answer is not None and first_verdict in ABOUT_OUTPUT:
        job.reference.require_steady(found.input, found.answer or b"", solution.source)

    def send_ahead(best: Failure) -> None:
        """From here on nothing withdraws the accusation, so the user need not wait for the rest."""
        if not (
            job.problem.derived and best.input != found.input and dispute(job, submission, best)
        ):
            told = len(job.notices)
            send_interim(explained(job, submission, best, _QUICK_EXPLAINERS))
            del job.notices[told:]  # the final failure has its own

    send_ahead(failure)
    if shrinks and _can_shrink(job, failure):
        with _sparing_the_counterexample(job, "shrink"):
            failure = shrunk(job, submission, failure, seed, generator, send_ahead)
    if job.problem.derived and failure.input != found.input and dispute(job, submission, failure):
        failure = found
    if not failure.nondeterministic and _varies(job, submission, failure):
        failure = replace(failure, nondeterministic=True)
    return explained(job, submission, failure)


def explained(
    job: Job, submission: Submission, failure: Failure, verbs: Iterable[str] = EXPLAINERS
) -> Failure:
    failure = replace(failure, is_sanitized=submission.setup.sanitize)
    with _sparing_the_counterexample(job, "explain"):
        failure = with_likeness(job, failure)
    for verb in verbs:
        with _sparing_the_counterexample(job, verb):
            failure = attach(failure, EXPLAINERS[verb](job, submission, failure))
    return failure


def result_or_note(job: Job, verb: str, task: Callable[..., T], *args: object) -> T | None:
    """The task's result, or None and a note."""
    with _sparing_the_counterexample(job, verb):
        return task(job, *args)
    return None


@contextmanager
def _sparing_the_counterexample(job: Job, verb: str) -> Iterator[None]:
    """Whatever goes wrong in making a failure easier to read, the failure itself stands."""
    try:
        yield
    except JudgeError as error:
        job.notices.append(Notice("could not", verb=verb, reason=str(error)))
    except Exception as error:
        job.notices.append(Notice("could not", verb=verb, reason=f"internal error: {error!r}"))


def _can_shrink(job: Job, failure: Failure) -> bool:
    problem = job.problem
    # With no reference, only the case's own answer showed that the output was wrong.
    is_told_by_file = problem.has_no_answers and failure.answer is not None
    has_answers = not (is_told_by_file and failure.result.verdict in ABOUT_OUTPUT)
    has_answers &= not problem.has_no_answers or bool(
        problem.format or problem.generators or problem.validators
    )
    is_steady = failure.result.verdict in _SHRINKABLE and not failure.nondeterministic
    return has_answers and is_steady and failure.shrinking is None


def _varies(job: Job, submission: Submission, failure: Failure) -> bool:
    result = failure.result
    if result.verdict not in (*ABOUT_OUTPUT, Verdict.RE) or result.run is None:
        return False
    again = judge_again(job.subject(submission), failure)
    if again.verdict is Verdict.TLE or again.run is None:
        return False
    changed = result.verdict in ABOUT_OUTPUT and again.run.stdout != result.run.stdout
    return again.verdict is not result.verdict or (changed and not job.problem.interactor)
