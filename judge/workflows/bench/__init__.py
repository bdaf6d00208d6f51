"""Timing solutions against each other on a problem's largest inputs."""

from judge.workflows.bench.comparison import bench, standing
from judge.workflows.bench.results import Benchmark, BenchPlan, Standing, TimedSolution

__all__ = ["BenchPlan", "Benchmark", "Standing", "TimedSolution", "bench", "standing"]
