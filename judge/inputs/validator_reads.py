"""Inputs that a derived format may leave out.

A testlib validator invents them through its own reads. With any validator, inputs that are known to
be legal are also stretched, which keeps conditions that chance would never meet.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from random import Random
from typing import TYPE_CHECKING

from judge.describe.validator.protocol import Oracle, Strategy, Trace
from judge.describe.validator.sampling import Sites, draw_legal
from judge.describe.validator.scaling import Scaling, find_scaling, large_input
from judge.describe.validator.source import Hints
from judge.errors import ProblemFailure
from judge.format.parse import parse_format
from judge.inputs.source import Case, DrawnInput, InJob, Listing, Stream
from judge.problems.derived import open_oracle
from judge.problems.problem import Problem
from judge.running.cache import Cache
from judge.running.job import Job

if TYPE_CHECKING:
    from judge.describe.examples.stretching import Stretcher

_STEPS_PER_BATCH, _ROUNDS = 40, 3
_STRETCHES = 3  # that are tried for one step
_LARGE_CASES = (
    ("counts of 1,000", 1000, Strategy.ANY),
    ("counts of 30,000", 30_000, Strategy.ANY),
    ("largest", None, Strategy.ANY),
    ("largest, highest values", None, Strategy.HIGH),
)


def has_reads(problem: Problem) -> bool:
    return problem.derived is not None and problem.derived.is_traced


def _period(problem: Problem) -> int:
    """The reads are slow, so they take few steps from a format that merely lacks a proof."""
    if problem.format is None:
        return 1
    return 2 if problem.derived and problem.derived.falls_short else 7


class ValidatorReads(Stream):
    def applies(self, problem: Problem) -> bool:
        return bool(problem.derived and problem.derived.examples)

    def takes(self, problem: Problem, k: int) -> bool:
        return k % _period(problem) == 0

    def draw(self, job: Job, k: int, easy: bool) -> DrawnInput | None:
        rng, invents = Random(f"{self.options.seed} stretched {k}"), has_reads(job.problem)
        if (stretcher := job.kept(_stretcher)) and not easy and (not invents or rng.random() < 0.5):
            texts = (stretcher.small(rng) for _ in range(_STRETCHES))
            if input := _first_legal(job, texts):
                return DrawnInput(input, k)
        if not invents:
            return None
        number, place = divmod(k // _period(job.problem), _STEPS_PER_BATCH)
        inputs = job.kept(Reader).batch(f"{self.options.seed} {number}")
        input = inputs[place % len(inputs)] if inputs else None
        return DrawnInput(input, k) if input is not None and job.seems_legal(input) else None


class LargeReads(Listing):
    def applies(self, problem: Problem) -> bool:
        return bool(problem.derived and problem.derived.examples and problem.derived.falls_short)

    def cases(self, problem: Problem, in_job: InJob) -> Iterator[Case]:
        for name, size, strategy in _LARGE_CASES:
            make = partial(_large, size=size, strategy=strategy, seed=self.options.seed)
            yield Case(self.stage, f"{name}, from the validator", make, is_largest=size is None)


class Reader:
    """A job's connection to the validator as it is built with the stand-in header."""

    def __init__(self, job: Job) -> None:
        problem = job.problem
        assert problem.describer is not None and problem.derived is not None
        if isinstance(oracle := open_oracle(problem, job.programs.runner), str):
            raise ProblemFailure(f"{problem.describer.source.path} does not compile: {oracle}")
        self.oracle: Oracle = oracle
        self.hints = Hints(problem.describer.source.text)
        traces = oracle.check(problem.derived.examples)
        self.examples: list[Trace] = [each for each in traces if each.is_legal]
        self._batches: Cache[str, list[bytes]] = Cache(2)

    def batch(self, seed: str) -> list[bytes]:
        if seed not in self._batches:
            drawn = draw_legal(self.oracle, Sites(self.hints), self.examples, Random(seed), _ROUNDS)
            # An example may be the only legal input of its kind, so each gets its turn too.
            texts = [each.text.encode("latin-1") for each in (*drawn, *self.examples)]
            self._batches[seed] = Random(seed).sample(texts, len(texts))
        return self._batches[seed]

    @cached_property
    def scaling(self) -> tuple[Sites, Scaling | None]:
        sites = Sites(self.hints)
        return sites, find_scaling(self.oracle, sites, self.examples)


def _stretcher(job: Job) -> "Stretcher | None":
    from judge.describe.examples.stretching import Stretcher

    derived = job.problem.derived
    if derived is None or derived.outline is None or not derived.falls_short:
        return None
    stretcher = Stretcher(parse_format(*derived.outline), derived.examples)
    return stretcher if stretcher.examples else None


def _first_legal(job: Job, texts: Iterable[str | None]) -> bytes | None:
    inputs = (text.encode("latin-1", "replace") for text in texts if text)
    return next(filter(job.seems_legal, inputs), None)


def _large(job: Job, size: int | None, strategy: Strategy, seed: int) -> bytes | None:
    if has_reads(job.problem) and (input := _large_by_reads(job, size, strategy, seed)):
        return input
    if (stretcher := job.kept(_stretcher)) is None:
        return None
    return _first_legal(job, stretcher.large(size, strategy is Strategy.HIGH, Random(seed)))


def _large_by_reads(job: Job, size: int | None, strategy: Strategy, seed: int) -> bytes | None:
    reader = job.kept(Reader)
    sites, scaling = reader.scaling
    if scaling is None or (size and not scaling.counts):
        return None
    if (text := large_input(reader.oracle, sites, scaling, size, strategy, seed % 2**62)) is None:
        return None
    input = text.encode("latin-1")
    return input if job.validators_rejection(input) is None else None
