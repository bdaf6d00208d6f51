"""Benchmarks to save and to show."""

from judge.inputs.families import Workload
from judge.tasks.timing import Runtime
from judge.values import replace
from judge.workflows.bench.growth import fit_growth
from judge.workflows.bench.results import Benchmark, Growth, TimedSolution, Timing
from tests.report.reports import outcome, report

WORKLOAD = Workload(("snake", "comb"), 5, 1000, "{n}×{n}", True)


def timed(name, seconds, rank=1, ratio=1.0):
    slowest = Timing("snake", (seconds * 0.98, seconds, seconds * 1.02))
    points = tuple((n, 0.01 + seconds * (n / 500) ** 2) for n in (5, 60, 125, 250, 350, 500, 700))
    growth = Growth("snake", points, fit_growth(points, 0.01, 2))
    timings = (slowest, Timing("comb", (seconds / 2,)))
    return TimedSolution(outcome(name, cpu_seconds=seconds), timings, slowest, rank, ratio, growth)


def benchmark(*entries, **fields):
    problem = report(*(entry.outcome for entry in entries)).problem
    runtimes = (Runtime("Python", "3.12.1", 0.01),)
    return replace(Benchmark(problem, 7, 9.5, WORKLOAD, 500, entries, runtimes, 2, 3), **fields)
