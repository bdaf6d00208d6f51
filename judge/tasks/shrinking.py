"""Making a confirmed failure smaller: asking `shrink/`, and checking what it finds."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import takewhile

from judge.errors import ProblemFailure
from judge.format.generating.enumeration import size_is_value_count
from judge.format.text import is_readable
from judge.inputs.stages import Stage
from judge.model import ABOUT_OUTPUT, Verdict
from judge.programs.sources import Source
from judge.results import Failure, Shrinking
from judge.running.job import Job, Submission
from judge.running.subject import Observation
from judge.shrink import has_smaller, shrink
from judge.shrink.smallest_first import first_smaller
from judge.shrink.whole_tests import around_first_wrong
from judge.tasks.confirm import judge_again, with_overtime
from judge.tasks.sample_like import format_around
from judge.tasks.still_fails import StillFails
from judge.values import replace

# Inputs to try beyond plain descent. Where they can all be tried, that earns a proof.
_PROVING_EFFORT, _WARM_EFFORT, _FRESH_EFFORT = 6000, 2500, 200
_SECONDS = 40


def shrunk(
    job: Job,
    submission: Submission,
    failure: Failure,
    seed: int,
    generator: tuple[Source, int] | None,
    improved: Callable[[Failure], object] | None = None,
) -> Failure:
    """The same verdict on a smaller input, confirmed in a fresh process; or the failure itself.

    Now and then `improved` is told of the best so far, which is confirmed too.
    """
    cold = submission.with_setup(cold=True)

    def checkpoint(input: bytes, tried: int) -> None:
        is_guess = job.problem.format is None and not job.problem.validators
        shrinking = Shrinking(failure.input, tried, False, is_guess, None, failure.answer)
        with suppress(ProblemFailure):
            if improved and (smaller := _confirmed(job, submission, failure, input, shrinking)):
                improved(smaller)

    start = _with_fewer_tests(job, submission, failure)
    if improved and start is not failure:
        improved(start)
    for attempt in [submission, cold] if _shows_warm(job, submission, start) else [cold]:
        fails = StillFails(job, attempt, start, _SECONDS, checkpoint if improved else None)
        with job.reference.reaching(start.input if start.answer is not None else None):
            found = smallest_input(job, attempt, start, seed, generator, fails)
        if found is None:
            break
        input, shrinking = found
        steps = shrinking.steps + (start.shrinking.steps if start.shrinking else 0)
        shrinking = replace(
            shrinking, original=failure.input, original_answer=failure.answer, steps=steps
        )
        if input == start.input:
            return replace(start, shrinking=shrinking)
        if smaller := _confirmed(job, submission, failure, input, shrinking):
            return smaller
    return start


def _with_fewer_tests(job: Job, submission: Submission, failure: Failure) -> Failure:
    """The failure on its first wrong test case and as few before it as are needed, or itself.

    Their answers are known already, so the reference is asked only to confirm the result.
    """
    format, run = format_around(job, failure), failure.result.run
    if not (format and run and failure.answer and failure.result.verdict in ABOUT_OUTPUT):
        return failure
    subsets = around_first_wrong(format, failure.input, failure.answer, run.stdout)
    for steps, (input, answer) in enumerate(subsets, 1):
        shrinking = Shrinking(failure.input, steps, original_answer=failure.answer)
        with suppress(ProblemFailure):
            if (
                job.seems_legal(input)
                and job.subject(submission).judge(input, answer).verdict is failure.result.verdict
            ):
                return _confirmed(job, submission, failure, input, shrinking) or failure
    return failure


def _confirmed(
    job: Job, submission: Submission, failure: Failure, input: bytes, shrinking: Shrinking
) -> Failure | None:
    """The failure on this input, if fresh runs bear out what warm ones have shown."""
    if job.validators_rejection(input) is not None:
        return None
    answer = job.reference.ask(input, insist=failure.answer is not None).output
    if job.reference.found_illegal(input):
        return None
    smaller = replace(failure, input=input, answer=answer, input_file=None, shrinking=shrinking)
    result = judge_again(job.subject(submission), smaller)
    if result.verdict is not failure.result.verdict:
        return None
    smaller = replace(smaller, result=result)
    require_sound_answer(job, smaller)
    return smaller


def smallest_from_below(job: Job, submission: Submission, failure: Failure) -> Failure:
    """For a TLE or MLE: a confirmed failure of any verdict on fewer values, or else itself."""
    subject, format = job.subject(submission), format_around(job, failure)
    if format is None or not subject.runs_warm():
        return failure

    def fails(texts: Sequence[str]) -> list[bool]:
        """No program sees an input that a validator rejects."""
        inputs = [text.encode() for text in texts]
        legal = [input for input in inputs if job.validators_rejection(input) is None]
        observations = subject.run(legal) if legal else []
        answers = job.reference.answers(legal[: len(observations)], submission.setup.cold)
        results = dict(zip(legal, map(subject.compare, observations, legal, answers), strict=False))
        failed = {input for input, r in results.items() if not r or r.verdict is not Verdict.AC}
        failed = {input for input in failed if not job.reference.found_illegal(input)}
        tried = takewhile(lambda input: input in results or input not in legal, inputs)
        return [input in failed for input in tried]

    if (
        text := first_smaller(format, failure.input.decode(errors="replace"), fails, _SECONDS)
    ) is None:
        return failure
    input, case = text.encode(), f"an input smaller than {failure.case}"
    smaller = replace(failure, case=case, input=input, answer=job.reference.ask(input).output)
    has_lost_answer = smaller.answer is None and failure.answer is not None
    if job.reference.found_illegal(input) or (has_lost_answer and job.problem.bounds_answer):
        return failure
    result = judge_again(with_overtime(job, submission), smaller)
    # If it passes it is only slow, and will be no quicker on larger inputs.
    return failure if result.verdict is Verdict.AC else replace(smaller, result=result)


def require_sound_answer(job: Job, failure: Failure) -> None:
    """Raise if the checker rejects the expected answer too, so that no solution is blamed."""
    answer = failure.answer
    if failure.result.verdict not in ABOUT_OUTPUT or answer is None or job.problem.interactor:
        return
    own = job.check(failure.input, answer, answer, failure.checker)
    if own.verdict is not Verdict.AC and failure.stage is not Stage.SAMPLES:
        message = f"the reference's own answer is not accepted: {own.reason}"
        raise ProblemFailure(message, failure.input)


def _shows_warm(job: Job, submission: Submission, failure: Failure) -> bool:
    """Warm runs may steer the shrinking only if they see the failure too."""
    subject = job.subject(submission.with_setup(patience=submission.setup.limits.seconds))
    if not (outputs := subject.warm_outputs([failure.input])):
        return False
    if outputs[0] is None:
        return failure.result.verdict not in ABOUT_OUTPUT
    result = subject.compare(Observation(outputs[0]), failure.input, failure.answer)
    return result is not None and result.verdict is not Verdict.AC


def smallest_input(
    job: Job,
    submission: Submission,
    failure: Failure,
    seed: int,
    generator: tuple[Source, int] | None,
    fails: StillFails,
) -> tuple[bytes, Shrinking] | None:
    """The shrunk input. None if it is not text, or is a sample that the format cannot read."""
    answers_quickly = job.reference.runs_warm(submission.setup.cold) or job.problem.has_no_answers
    quick = failure.result.verdict in ABOUT_OUTPUT and answers_quickly and fails.is_about_answers
    effort = 0 if job.reference.is_costly else _WARM_EFFORT if quick else _FRESH_EFFORT
    text = failure.input.decode(errors="replace")
    minimal = guessed = False
    format = format_around(job, failure)
    if format is None or (job.problem.derived and not is_readable(format, text)):
        from judge.shrink.without_format import shrink_without_format
        from judge.tasks.shrink_aids import shrink_aids_for

        if text.encode() != failure.input:
            return None
        origin = shrink_aids_for(job, seed, generator)
        found, guessed = shrink_without_format(text, fails, origin, effort=effort, seconds=_SECONDS)
    else:
        if not is_readable(format, text):
            return None
        effort = _PROVING_EFFORT if quick and size_is_value_count(format) else effort
        found = shrink(format, text, fails, effort=effort, seconds=_SECONDS)
        # "No smaller input fails" is false if a smaller one fails in some other way.
        is_proven = found.minimal and job.problem.knowledge.is_complete and fails.is_about_answers
        minimal = is_proven and not has_smaller(format, found.text, fails.undecided)
    shrinking = Shrinking(
        failure.input, fails.tried, minimal, guessed, original_answer=failure.answer
    )
    return found.text.encode(), shrinking
