"""Timing solutions against each other on a problem's largest inputs."""

from judge.workflows.bench.comparison import bench, standing
from judge.workflows.bench.results import Benchmark, Entry, Plan, Standing

__all__ = ["Benchmark", "Entry", "Plan", "Standing", "bench", "standing"]
