"""Turning a confirmed failure into one that is easy to read, inside a job: shrink, then draw."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from judge.checkers.compare import first_difference
from judge.checkers.hooks import call_hook, load_hook
from judge.checkers.kinds import Comparison
from judge.drawing import Picture
from judge.errors import JudgeError, ProblemFailure
from judge.format.generating.enumeration import size_is_value_count
from judge.format.text import IllegalInput, read
from judge.jobs.confirm import judge_again
from judge.jobs.hangs import smaller_failure
from judge.jobs.still_fails import ABOUT_OUTPUT, StillFails
from judge.jobs.suspects import Entry, Suspect
from judge.model import Result, Verdict
from judge.results import Failure, Shrinking
from judge.running.job import Job
from judge.shrink import Shrunk, shrink

# Time and memory are too noisy to steer by, so those failures are not shrunk step by step.
_SHRINKABLE = (*ABOUT_OUTPUT, Verdict.RE, Verdict.OLE)
# Inputs to try beyond plain descent. Where they can all be tried, that earns a proof.
_PROVING_EFFORT, _WARM_EFFORT, _FRESH_EFFORT = 6000, 2500, 200
_SECONDS = 40


def explain(
    job: Job, entry: Entry, suspect: Suspect, seed: int, shrinks: bool
) -> tuple[Failure, tuple[str, ...]]:
    found = suspect
    if shrinks and _may_be_a_hang(job, entry, suspect):
        with _sparing_the_counterexample(job, "shrink"):
            suspect = smaller_failure(job, entry, suspect)
    assert suspect.result is not None and found.result is not None
    shrinking, verdict = suspect.shrinking, suspect.result.verdict
    shrinks = shrinks and shrinking is None
    if verdict is not found.result.verdict:
        name = job.problem.solutions[entry.index].name
        job.note(f"{name} also gets {found.result.verdict}, on a larger input")
    if suspect is not found:
        suspect = replace(suspect, case=f"an input smaller than {found.case}")
    compared = verdict in ABOUT_OUTPUT and not job.problem.interactor
    if compared:
        _require_sound_answer(job, suspect)  # on the input that the main process holds
    if shrinks and verdict in _SHRINKABLE and not suspect.nondeterministic and _can_ask(job):
        with _sparing_the_counterexample(job, "shrink"):
            suspect, shrinking = _shrink(job, entry, suspect, seed)
    result = suspect.result
    assert result is not None
    unsteady = suspect.nondeterministic or _varies(job, entry, suspect, result)
    output, difference = result.run.stdout if result.run else b"", None
    if compared and suspect.answer is not None:
        checker = suspect.checker or job.problem.checker
        comparison = checker if isinstance(checker, Comparison) else Comparison()
        difference = first_difference(comparison, output, suspect.answer)
    pictures: tuple[Picture, ...] = ()
    with _sparing_the_counterexample(job, "draw"):
        pictures = _draw(job, suspect, output)
    failure = Failure(
        result,
        suspect.stage,
        suspect.case,
        suspect.input,
        suspect.answer,
        difference,
        shrinking,
        pictures,
        unsteady,
        found.file if suspect.input == found.input else None,
    )
    return failure, job.take_notes()


@contextmanager
def _sparing_the_counterexample(job: Job, verb: str) -> Iterator[None]:
    """Whatever goes wrong in making a failure easier to read, the failure itself stands."""
    try:
        yield
    except Exception as error:
        reason = str(error) if isinstance(error, JudgeError) else f"internal error: {error!r}"
        job.note(f"could not {verb} it: {reason}")


def _may_be_a_hang(job: Job, entry: Entry, suspect: Suspect) -> bool:
    assert suspect.result is not None
    declared = job.problem.solutions[entry.index].expected
    return suspect.stage == "small" and suspect.result.verdict not in (*_SHRINKABLE, *declared)


def _can_ask(job: Job) -> bool:
    return job.problem.reference is not None or job.problem.interactor is not None


def _varies(job: Job, entry: Entry, suspect: Suspect, result: Result) -> bool:
    if result.verdict not in (*ABOUT_OUTPUT, Verdict.RE) or result.run is None:
        return False
    again = judge_again(job, entry, suspect)
    if again.verdict is Verdict.TLE or again.run is None:
        return False
    changed = result.verdict in ABOUT_OUTPUT and again.run.stdout != result.run.stdout
    return again.verdict is not result.verdict or (changed and not job.problem.interactor)


def _require_sound_answer(job: Job, suspect: Suspect) -> None:
    """No solution is blamed by a checker that would reject the expected answer too."""
    if suspect.answer is None or job.problem.interactor:
        return
    own = job.check(suspect.input, suspect.answer, suspect.answer, suspect.checker)
    if own.verdict is not Verdict.AC and suspect.stage != "samples":
        message = f"the reference's own answer is not accepted: {own.reason}"
        raise ProblemFailure(message, suspect.input)


def _shrink(
    job: Job, entry: Entry, suspect: Suspect, seed: int
) -> tuple[Suspect, Shrinking | None]:
    assert suspect.result is not None
    warm = _shows_warm(job, entry, suspect)
    for attempt in [entry, replace(entry, cold=True)] if warm else [replace(entry, cold=True)]:
        found = _search_smaller(job, attempt, suspect, seed)
        if found is None:
            break
        shrunk, inferred = found
        shrinking = Shrinking(
            suspect.input, shrunk.steps, shrunk.minimal, inferred, original_answer=suspect.answer
        )
        if (input := shrunk.text.encode()) == suspect.input:
            return suspect, shrinking
        smaller = replace(
            suspect, input=input, answer=job.answer(input, insist=suspect.answer is not None)
        )
        result = judge_again(job, entry, smaller)
        if result.verdict is suspect.result.verdict:
            if result.verdict in ABOUT_OUTPUT:
                _require_sound_answer(job, smaller)
            return replace(smaller, result=result), shrinking
    return suspect, None


def _shows_warm(job: Job, entry: Entry, suspect: Suspect) -> bool:
    """Warm runs may steer the shrinking only if they see the failure too."""
    source = job.problem.solutions[entry.index].source
    if entry.cold or not job.runs_warm(source, entry.sanitize):
        return False
    outputs = job.warm_outputs(source, entry.limits, [suspect.input], entry.limits.seconds)
    if not outputs or outputs[0] is None:
        assert suspect.result is not None
        return bool(outputs) and suspect.result.verdict not in ABOUT_OUTPUT
    if suspect.answer is None:
        return False
    return job.check(suspect.input, outputs[0], suspect.answer).verdict is not Verdict.AC


def _search_smaller(
    job: Job, entry: Entry, suspect: Suspect, seed: int
) -> tuple[Shrunk, bool] | None:
    assert suspect.result is not None
    quick = not entry.cold and suspect.result.verdict in ABOUT_OUTPUT
    quick = quick and job.reference.runs_warm(entry.cold)
    effort = _WARM_EFFORT if quick else _FRESH_EFFORT
    effort = 0 if job.reference.is_costly else effort
    fails = StillFails(job, entry, suspect, _SECONDS)
    if (format := job.problem.format) is None:
        from judge.inputs.own_generators import origin_of
        from judge.shrink.without_format import shrink_without_format

        text, origin = suspect.input.decode(errors="replace"), origin_of(job, seed, suspect.origin)
        if text.encode() != suspect.input:
            return None  # it is not text
        shrunk, inferred = shrink_without_format(
            text, fails, origin, effort=effort, seconds=_SECONDS
        )
        return replace(shrunk, steps=fails.tried, minimal=False), inferred
    text = suspect.input.decode("utf-8", "replace")
    try:
        read(format, text)
    except IllegalInput:
        return None  # a sample that the format does not describe
    if quick and size_is_value_count(format):
        effort = _PROVING_EFFORT
    shrunk = shrink(format, text, fails, effort=effort, seconds=_SECONDS)
    # "No smaller input fails" is false if a smaller one fails in some other way.
    minimal = shrunk.minimal and fails.smallest_doubt >= len(shrunk.text.split())
    return replace(shrunk, steps=fails.tried, minimal=minimal), False


def _draw(job: Job, suspect: Suspect, output: bytes) -> tuple[Picture, ...]:
    source = job.problem.drawing
    if source is None or suspect.answer is None:
        return ()
    texts = [data.decode("utf-8", "replace") for data in (suspect.input, suspect.answer, output)]
    draw = getattr(load_hook(source), "draw", None)
    pictures = call_hook(source, draw, *texts) if callable(draw) else None
    if isinstance(pictures, list | tuple) and all(isinstance(p, Picture) for p in pictures):
        return tuple(pictures)
    job.note(
        f"{source.path} must define draw(input, expected, output), returning a list of pictures"
    )
    return ()
