"""The executor for this machine: a pool of job processes."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, TypeVar

from judge.process.pool.pool import Pool
from judge.running.executors.base import Executor

if TYPE_CHECKING:
    from judge.problems.problem import Problem

T = TypeVar("T")

# A job imports these while the main process is still loading the problem.
_JOB_IMPORTS = ("judge.jobs.batch", "judge.jobs.listed_case", "judge.jobs.refine")


class LocalExecutor(Executor):
    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self._pool = Pool(jobs, _JOB_IMPORTS)

    def prepare(self, problem: Problem) -> None:
        self._pool.prepare(_make_job, problem)

    def submit(self, task: Callable[..., T], *args: object, alone: bool = False) -> Future[T]:
        return self._pool.submit(task, *args, alone=alone)

    def close(self) -> None:
        self._pool.close()


def _make_job(problem: Problem) -> object:
    from judge.running.job import Job

    return Job(problem)
