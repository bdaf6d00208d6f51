"""Which inputs break which programs: the wrong solutions, and small edits of the reference."""

import time
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from judge.errors import ProblemFailure
from judge.explain.causes.trials import passes
from judge.model import Result
from judge.programs.build import Program
from judge.running.edit_runners import EditRunner, SeparateBuilds, shared_runner
from judge.running.job import Job, Submission
from judge.running.subject import Observation, Subject
from judge.source_edits.combining import host_of
from judge.source_edits.context import Observations
from judge.source_edits.edit import Edit
from judge.source_edits.proposing import propose
from judge.source_edits.syntax import parse
from judge.values import replace

_MOST_EDITS, _MOST_BUILT_ALONE = 300, 20
_BYTES_PER_BUILD = 50_000  # of all versions together; a Java method holds little more
_LEAST_SECONDS, _SLOWDOWN = 0.02, 5  # an edited run is stopped at this many times the reference's
_SLOWEST_SECONDS = 0.05  # edits are not run on an input that takes the reference longer
_FIRST_CHUNK, _LARGEST_CHUNK = 16, 256

Pair = tuple[bytes, bytes]  # an input and its answer


class Enough(NamedTuple):
    """When to stop running one program."""

    failures: float
    bad_endings: int  # which may each have taken a whole time limit
    deadline: float  # by time.time()


def breaking_inputs(
    job: Job, submission: Submission, pairs: Sequence[Pair], enough: Enough
) -> list[int]:
    """The places of the inputs on which a solution seems to fail. It runs warm if it can."""
    subject = job.subject(submission)
    return _failures(subject, subject.run, [*enumerate(pairs)], enough) or []


def fresh_result(job: Job, submission: Submission, pair: Pair) -> Result:
    """The verdict and its reason, without the output."""
    result = job.subject(submission).judge(*pair)
    return replace(result, run=result.run and replace(result.run, stdout=b"", stderr=b""))


def planted_edits(job: Job, reference: Submission, answers: Sequence[bytes]) -> tuple[Edit, ...]:
    """The likeliest small mistakes in the reference: as many as one program can hold."""
    source = job.solution(reference).source
    parsed = parse(source.text, source.language.family, source.function)
    words = Counter(word.decode() for each in answers for word in each.split() if word.isalpha())
    edits, room = list[Edit](), _BYTES_PER_BUILD
    for edit in propose(parsed, Observations(words=[word for word, _ in words.most_common(4)])):
        # An added statement is a likely fix, but no likely mistake.
        if edit.start == edit.end or _changes_only_blanks(parsed.code, edit):
            continue
        if parsed.family == "python":
            edits += [edit] if _is_python(edit.apply(source.text)) else []
        elif host := host_of(parsed, edit):
            room -= 12 + host.end_byte - host.start_byte
            edits += [edit] if room > 0 else []
        if len(edits) == _MOST_EDITS or room <= 0:
            break
    return tuple(edits)


def runnable_edits(job: Job, reference: Submission, edits: tuple[Edit, ...]) -> list[Edit]:
    """Build the edits, and give those that compile."""
    compiled = set(_mutants(job, reference, edits).runner.edits)
    return [edit for edit in edits if edit in compiled]


def broken_edits(
    job: Job,
    reference: Submission,
    edits: tuple[Edit, ...],
    some: Sequence[Edit],
    pairs: Sequence[Pair],
    enough: Enough,
) -> dict[Edit, list[int]]:
    """For `some` of the edits, the places of the inputs that break each.

    An edit is left out if no input could be run, or if the time ran out before one broke it.
    """
    mutants, subject = _mutants(job, reference, edits), job.subject(reference)
    usable = [(k, pair) for k, pair in enumerate(pairs) if mutants.can_run(pair, enough.deadline)]
    found = {e: _failures(subject, partial(mutants.run, e), usable, enough) for e in some if usable}
    return {edit: places for edit, places in found.items() if places is not None}


class _Mutants:
    """The edits of the reference, ready to run."""

    def __init__(self, job: Job, reference: Submission, edits: Sequence[Edit]) -> None:
        self._subject = job.subject(reference)
        shared = shared_runner(job, reference, edits)
        self.runner: EditRunner = shared or SeparateBuilds(
            job, reference, _that_build(job, reference, edits[:_MOST_BUILT_ALONE])
        )
        job.cleanup.callback(self.runner.close)
        self._slowest = _SLOWEST_SECONDS if shared else 1
        self._seconds: dict[bytes, float | None] = {}  # with no edit; None if that failed

    def can_run(self, pair: Pair, deadline: float) -> bool:
        """Whether the program, with no edit switched on, is right on it and quick."""
        input = pair[0]
        if input not in self._seconds and time.time() < deadline:
            seconds = self._timed(pair)
            if seconds is None or seconds > _LEAST_SECONDS / _SLOWDOWN:  # it may have been held up
                seconds = self._timed(pair)
            self._seconds[input] = seconds if seconds and seconds < self._slowest else None
        return self._seconds.get(input) is not None

    def run(self, edit: Edit, inputs: Sequence[bytes]) -> list[Observation]:
        slowest = max(self._seconds[input] or 0 for input in inputs)
        return self.runner.run(edit, inputs, _LEAST_SECONDS + _SLOWDOWN * slowest)

    def _timed(self, pair: Pair) -> float | None:
        began = time.perf_counter()
        (seen,) = self.runner.run(None, [pair[0]], 2 * self._slowest)
        seconds = time.perf_counter() - began
        return seconds if passes(self._subject, seen, *pair) else None


def _mutants(job: Job, reference: Submission, edits: tuple[Edit, ...]) -> _Mutants:
    kept = job.kept(_mutants_by_edits)
    if edits not in kept:
        kept[edits] = _Mutants(job, reference, edits)
    return kept[edits]


def _mutants_by_edits(job: Job) -> dict[tuple[Edit, ...], _Mutants]:
    return {}


def _that_build(job: Job, reference: Submission, edits: Sequence[Edit]) -> list[Edit]:
    text = job.solution(reference).source.text
    sources = (job.solution(replace(reference, edited=each.apply(text))).source for each in edits)
    built = (job.programs.build(source) for source in sources)
    return [e for e, program in zip(edits, built, strict=True) if isinstance(program, Program)]


def _changes_only_blanks(code: bytes, edit: Edit) -> bool:
    """As in a format string. Such an edit seldom matters, unless it is of the indentation."""
    own = code[edit.start : edit.end]
    return bool(own.strip()) and own.replace(b" ", b"") == edit.text.encode().replace(b" ", b"")


def _is_python(text: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(text, "edit", "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return False
    return True


def _failures(
    subject: Subject,
    run: Callable[[Sequence[bytes]], list[Observation]],
    cases: Sequence[tuple[int, Pair]],
    enough: Enough,
) -> list[int] | None:
    """None if the time ran out with none found."""
    failed, done, bad_endings = list[int](), 0, 0
    while done < len(cases) and len(failed) < enough.failures and bad_endings < enough.bad_endings:
        if time.time() > enough.deadline:
            return failed or None
        chunk = cases[done : done + min(max(done, _FIRST_CHUNK), _LARGEST_CHUNK)]
        observations = run([input for _, (input, _) in chunk])
        for (place, pair), seen in zip(chunk, observations, strict=False):
            if len(failed) < enough.failures and not _is_accepted(subject, seen, pair):
                failed.append(place)
        done, bad_endings = done + len(observations), bad_endings + (seen.output is None)
    return failed


def _is_accepted(subject: Subject, seen: Observation, pair: Pair) -> bool:
    try:
        return seen.output == pair[1] or passes(subject, seen, *pair)
    except ProblemFailure:  # a checker may choke on what an edit prints
        return False
