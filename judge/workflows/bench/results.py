"""What a benchmark is asked, and what it returns."""

from dataclasses import dataclass
from statistics import median, quantiles

from msgspec import Struct

from judge.inputs.families import Workload
from judge.model import Verdict
from judge.notices import Notice
from judge.problems.problem import Problem
from judge.results import Coverage, Outcome, Report
from judge.tasks.timing import Runtime
from judge.workflows.bench.growth import Fit, Point


class BenchPlan(Struct, frozen=True):
    full: bool = False
    size: int | None = None  # None: the largest that fits the budget
    families: tuple[str, ...] = ()  # none named: all
    scale: bool = False


@dataclass(frozen=True)
class Timing:
    """One solution on one family."""

    family: str
    seconds: tuple[float, ...]  # CPU time in each round; for a family left out of them, its one run

    @property
    def median(self) -> float:
        return median(self.seconds)

    @property
    def quartiles(self) -> tuple[float, float]:
        if len(self.seconds) < 2:
            return self.median, self.median
        low, _, high = quantiles(self.seconds, method="inclusive")
        return low, high

    @property
    def spread(self) -> float:
        low, high = self.quartiles
        return (high - low) / 2


class Growth(Struct, frozen=True):
    family: str
    points: tuple[Point, ...]
    fit: Fit
    stopped_by: Verdict | None = None  # what ended the climb
    stopped_at: int | None = None


class Change(Struct, frozen=True):
    """Against a saved record."""

    before: float
    ratio: float  # now / before
    clear: bool  # beyond the noise


class TimedSolution(Struct, frozen=True):
    outcome: Outcome
    timings: tuple[Timing, ...] = ()
    slowest: Timing | None = None  # what the rank rests on
    rank: int | None = None
    ratio: float | None = None  # to the fastest solution
    growth: Growth | None = None
    change: Change | None = None
    failed_on: str = ""  # the family

    @property
    def name(self) -> str:
        return self.outcome.solution.name

    @property
    def share_of_limit(self) -> float:
        return self.outcome.cpu_seconds / self.outcome.limits.seconds


class Benchmark(Struct, frozen=True):
    problem: Problem
    seed: int
    seconds: float
    workload: Workload
    size: int
    entries: tuple[TimedSolution, ...]  # fastest first, then those with no rank
    runtimes: tuple[Runtime, ...]
    cases: int  # distinct inputs judged
    rounds: int
    warnings: tuple[Notice, ...] = ()
    interrupted: bool = False
    baseline: str = ""

    @property
    def ranked(self) -> tuple[TimedSolution, ...]:
        return tuple(entry for entry in self.entries if entry.rank is not None)

    def is_tied(self, entry: TimedSolution) -> bool:
        return sum(other.rank == entry.rank for other in self.ranked) > 1

    def runtime(self, entry: TimedSolution) -> Runtime | None:
        language = entry.outcome.solution.source.language.name
        return next((each for each in self.runtimes if each.language == language), None)

    @property
    def report(self) -> Report:
        """The verdicts alone. A benchmark is no search, so a known-bad solution may get through."""
        return Report(
            self.problem,
            self.seed,
            self.seconds,
            tuple(entry.outcome for entry in self.entries),
            Coverage({self.workload.stage: self.cases}),
            complete=False,
            warnings=self.warnings,
            interrupted=self.interrupted,
        )


class Standing(Struct, frozen=True):
    """Where one solution ranks among the others."""

    name: str
    benchmark: Benchmark | None  # None: there was nothing to compare it with, or on
