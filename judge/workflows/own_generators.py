"""Inputs from the user's own generators, and shrinking them when there is no format."""

import time
from collections.abc import Sequence
from contextlib import suppress
from hashlib import blake2b

from judge.checkers.protocols import TOOL_LIMITS
from judge.checkers.tools import build_helper
from judge.errors import ProblemFailure
from judge.inputs.shrink import Fails, Shrunk, shrink, shrink_text
from judge.model import Verdict
from judge.programs.sources import Source
from judge.programs.verdicts import run_verdict
from judge.workflows.job import Job
from judge.workflows.strategies import BATCH, examples, is_strategy, shrink_example

_SEEDS_COMPARED = 12  # a generator with only two outputs is wrongly suspected once in 2,000 runs
_SAMPLES = 60  # inputs that the structure is inferred from; each costs a process
_SAMPLE_BYTES = 1 << 18  # inference reads about this much, besides the failing input


def own_input(job: Job, generator: Source, seed: int, k: int) -> bytes:
    """Case k of a generator. ProblemFailure if it fails or its input is illegal."""
    input = _generated(job, generator, seed, k)
    if (objection := job.objection(input)) is None:
        return input
    # Strict validators refuse the blank that many generators leave at the end of a line.
    trimmed = _trimmed(input)
    if trimmed != input and job.objection(trimmed) is None:
        return trimmed
    how = "" if is_strategy(generator) else f" with seed {_own_seed(seed, k)}"
    raise ProblemFailure(f"{generator.path} made an illegal input{how}: {objection}", input)


def seed_warnings(job: Job, seed: int) -> list[str]:
    warnings = []
    for generator in job.problem.generators:
        if is_strategy(generator):
            continue
        first = _generated(job, generator, seed, 0)
        if _generated(job, generator, seed, 0) != first:
            warnings.append(
                f"{generator.name} ignores its seed: the same seed gave two different inputs, "
                "so this run cannot be repeated. Seed it from its first argument"
            )
        elif all(_generated(job, generator, seed, k) == first for k in range(1, _SEEDS_COMPARED)):
            warnings.append(
                f"{generator.name} ignores its seed: {_SEEDS_COMPARED} seeds gave the same input. "
                "Seed it from its first argument"
            )
    return warnings


def shrink_without_format(
    job: Job,
    input: bytes,
    fails: Fails,
    *,
    seed: int,
    origin: tuple[Source, int] | None,
    effort: int,
    seconds: float,
) -> tuple[Shrunk, bool]:
    """A smaller failing input, and whether it rests on a guess at the input's structure.

    `origin` is the generator that made the input, and its case number.
    """
    search = _Search(job, input.decode(errors="replace"), fails, seconds)
    if search.best.encode() != input:
        return Shrunk(search.best, 0, False), False  # it is not text
    validated = bool(job.problem.validators)
    inferred = False
    if origin and is_strategy(origin[0]):
        search.most_steps = max(effort, 500)
        shrink_example(origin[0], _own_seed(seed, origin[1] // BATCH), search.fails_alone)
    else:
        samples = _more_inputs(job, seed, origin, _SAMPLES, seconds / 3)
        _take_smallest_failing(search, samples)
        inferred = _shrink_by_inference(search, samples, effort, validated)
        if validated and search.seconds_left:
            seconds = search.seconds_left
            search.adopt(shrink_text(search.best, search.fails, effort=effort, seconds=seconds))
    return Shrunk(search.best, search.steps, False), inferred


def _own_seed(seed: int, k: int) -> int:
    """It fits a 32-bit int. Neighbouring seeds would start some generators alike."""
    digest = blake2b(f"{seed} {k}".encode(), digest_size=8).digest()
    return int.from_bytes(digest) % (2**31 - 1) + 1


def _generated(job: Job, generator: Source, seed: int, k: int) -> bytes:
    if is_strategy(generator):
        batch = examples(generator, _own_seed(seed, k // BATCH))
        return _tidied(batch[k % BATCH % len(batch)].encode(errors="replace"))
    argument = str(_own_seed(seed, k))
    run = job.runner.run(build_helper(generator), b"", TOOL_LIMITS, args=(argument,))
    result = run_verdict(run, TOOL_LIMITS, generator)
    if result.verdict is not Verdict.AC:
        raise ProblemFailure(f"{generator.path} failed with seed {argument}: {result.reason}")
    return _tidied(run.stdout)


def _tidied(input: bytes) -> bytes:
    input = input.replace(b"\r\n", b"\n")
    return input if input.endswith(b"\n") or not input else input + b"\n"


def _trimmed(input: bytes) -> bytes:
    return b"\n".join(line.rstrip() for line in input.rstrip().split(b"\n")) + b"\n"


def _size(text: str) -> tuple[int, int, list[tuple[int, str]], str]:
    """Fewer tokens, then fewer characters, then lower values."""
    words = text.split()
    return len(words), len(text), sorted(((len(word), word) for word in words), reverse=True), text


class _Search:
    """Asks `fails` about legal inputs only, and keeps the smallest that fails."""

    def __init__(self, job: Job, text: str, fails: Fails, seconds: float) -> None:
        self.best = text
        self.steps = 0
        self.most_steps: int | None = None
        self._job = job
        self._fails = fails
        self._deadline = time.monotonic() + seconds
        self._known = {_key(text): True}

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._deadline - time.monotonic())

    def fails(self, texts: Sequence[str]) -> list[bool]:
        """As in `Fails`, the answers may stop early."""
        legal = []
        for text in dict.fromkeys(texts):
            if _key(text) in self._known:
                continue
            if not self.seconds_left:
                break
            if self._is_legal(text):
                legal.append(text)
            else:
                self._known[_key(text)] = False
        for text, failed in zip(legal, self._fails(legal) if legal else (), strict=False):
            self.steps += 1
            self._known[_key(text)] = failed
            if failed:
                self.best = min(self.best, text, key=_size)
        answers = [self._known.get(_key(text)) for text in texts]
        return [bool(answer) for answer in answers[: [*answers, None].index(None)]]

    def fails_alone(self, example: str) -> bool | None:
        """None once the time or the effort is spent."""
        if self.most_steps is not None and self.steps >= self.most_steps:
            return None
        text = _tidied(example.encode(errors="replace")).decode()
        return next(iter(self.fails([text])), None)

    def adopt(self, shrunk: Shrunk) -> None:
        """Between inputs of one length, a shrinker knows better which is simpler."""
        if _size(shrunk.text)[:2] <= _size(self.best)[:2]:
            self.best = shrunk.text

    def _is_legal(self, text: str) -> bool:
        try:
            return self._job.objection(text.encode()) is None
        except ProblemFailure:
            return False  # validators are seldom written for inputs this broken


def _key(text: str) -> bytes:
    return blake2b(text.encode(), digest_size=16).digest()


def _more_inputs(
    job: Job, seed: int, origin: tuple[Source, int] | None, count: int, seconds: float
) -> list[str]:
    """Inputs that the search has not reached yet, from each generator in turn."""
    generators = job.problem.generators
    deadline = time.monotonic() + seconds
    start = origin[1] + 1 if origin else 0
    found = set()
    for k in range(count if generators else 0):
        if time.monotonic() > deadline:
            break
        # The counterexample in hand matters more than a generator that fails on another seed.
        with suppress(ProblemFailure, UnicodeDecodeError):
            input = _generated(job, generators[k % len(generators)], seed, start + k)
            found.add((_trimmed(input) if job.problem.validators else input).decode())
    return sorted(found, key=_size)


def _take_smallest_failing(search: _Search, samples: list[str]) -> None:
    before = search.best
    size = _size(before)
    waiting = [text for text in samples if _size(text) < size]
    while waiting and search.best == before and (answers := search.fails(waiting[:16])):
        del waiting[: len(answers)]


def _shrink_by_inference(search: _Search, samples: list[str], effort: int, validated: bool) -> bool:
    from judge.inputs.infer import infer_format

    start, room, chosen = search.best, _SAMPLE_BYTES, []
    for text in samples:
        if (room := room - len(text)) >= 0:
            chosen.append(text)
    format = infer_format([start, *chosen], validated=validated) if search.seconds_left else None
    if format is None:
        return False
    seconds = search.seconds_left * (0.7 if validated else 1)
    # A validator costs a process for each candidate, which warm runs do not.
    effort = min(effort, 1000) if validated else effort
    search.adopt(shrink(format, start, search.fails, effort=effort, seconds=seconds))
    return search.best != start
