"""Making one input, to print it."""

from contextlib import closing

from judge.inputs.cases import generated_input
from judge.problems.problem import Problem
from judge.running.job import Job


def generate(
    problem: Problem, stage: str, seed: int, index: int, family: str | None, size: int | None
) -> bytes:
    with closing(Job(problem)) as job:
        return generated_input(job, stage, seed, index, family, size)
