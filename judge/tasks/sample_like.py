"""A failure under constraints that may allow illegal inputs: preferring one like the samples."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from time import monotonic

from judge.describe.likeness import Likeness, likeness_to
from judge.errors import ProblemFailure
from judge.explain.causes.trials import run_trials
from judge.format.edits.mutation import neighbour
from judge.format.edits.repair import made_legal
from judge.format.expressions import Data
from judge.format.generating.enumeration import tiny_inputs
from judge.format.generating.generate import Unsatisfied, generate
from judge.format.spec import Format
from judge.format.text import is_readable, read, write
from judge.inputs.from_recipes import hints_of
from judge.inputs.stages import Stage
from judge.model import Verdict
from judge.problems.case_files import small_samples
from judge.results import Failure
from judge.running.job import Job, Submission
from judge.tasks.confirm import judge_again
from judge.values import replace

_SECONDS, _ROUNDS, _ROUND = 3, 12, 40


def likeness_of(job: Job) -> Likeness | None:
    problem = job.problem
    if problem.knowledge.is_sound or problem.format is None:
        return None
    samples = [each.decode(errors="replace") for each in small_samples(problem)]
    return likeness_to(samples, problem.format, problem.doubts.unread, problem.doubts.assumed)


def format_around(job: Job, failure: Failure) -> Format | None:
    """What to shrink a failure within. One that is like the samples stays so."""
    likeness = job.kept(likeness_of)
    formats = likeness.formats if likeness else ()
    return next((each for each in formats if _has(each, failure)), job.problem.format)


def with_likeness(job: Job, failure: Failure) -> Failure:
    likeness = job.kept(likeness_of)
    is_like = bool(likeness and likeness.covers_doubts and _has(likeness.format, failure))
    return replace(failure, is_like_samples=is_like)


def like_the_samples(job: Job, submission: Submission, failure: Failure, seed: int) -> Failure:
    """A confirmed failure that keeps what the samples share, or else this one."""
    likeness = job.kept(likeness_of)
    if likeness is None or failure.stage is Stage.GIVEN:
        return failure
    for format in likeness.formats:
        if _has(format, failure):
            return failure
        if found := _failure_within(job, submission, format, failure, Random(f"{seed} like")):
            return found
    return failure


def _failure_within(
    job: Job, submission: Submission, format: Format, failure: Failure, rng: Random
) -> Failure | None:
    for input in _suspects(job, submission, format, failure, rng):
        with suppress(ProblemFailure):
            answer = job.reference.ask(input).output
            if job.reference.found_illegal(input):
                continue
            case = f"an input like the samples, after {failure.case}"
            found = Failure(failure.result, failure.stage, case, input, answer)
            result = judge_again(job.subject(submission), found)
            # A first TLE is believed only after a run that has the machine to itself.
            is_new_timeout = result.verdict is Verdict.TLE is not failure.result.verdict
            if result.verdict is not Verdict.AC and not is_new_timeout:
                return replace(found, result=result)
    return None


def _has(format: Format, failure: Failure) -> bool:
    return is_readable(format, failure.input.decode(errors="replace"))


def _suspects(
    job: Job, submission: Submission, format: Format, failure: Failure, rng: Random
) -> Iterator[bytes]:
    """The failing input as repaired, which may be large; then small ones that fail a warm run."""
    if (own := job.problem.format) and _has(own, failure):
        data = read(own, failure.input.decode(errors="replace"))
        with suppress(ValueError, KeyError):  # it has a value that is none of the choices there
            if repaired := made_legal(format, data):
                yield write(format, repaired).encode()
    deadline, seen = monotonic() + _SECONDS, set[bytes]()
    for some in _rounds(job, format, rng):
        inputs = sorted({write(format, data).encode() for data in some} - seen)
        seen.update(inputs)
        failing = (
            trial.input for trial in run_trials(job, submission, inputs, deadline) if trial.fails
        )
        yield from islice(failing, 1)
        if monotonic() > deadline:
            return


def _rounds(job: Job, format: Format, rng: Random) -> Iterator[list[Data]]:
    """Tiny inputs, changes to the samples and random inputs, for as long as those can be made."""
    texts = (each.decode(errors="replace") for each in small_samples(job.problem))
    samples = [read(format, text) for text in texts if is_readable(format, text)]
    tiny, hints, can_draw = tiny_inputs(format), job.kept(hints_of), True
    for _ in range(_ROUNDS):
        found = [data for _, data in islice(tiny, _ROUND) if data is not None]
        found += [neighbour(format, rng.choice(samples), rng, hints.token) for _ in range(_ROUND)]
        try:
            found += [generate(format, rng) for _ in range(_ROUND if can_draw else 0)]
        except Unsatisfied:
            can_draw = False
        yield found
