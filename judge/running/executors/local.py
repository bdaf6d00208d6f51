"""The executor for this machine: a pool of job processes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from judge.process.pool.pool import JobStarter, Pool
from judge.running.executors.base import Executor

if TYPE_CHECKING:
    from judge.problems.problem import Problem

T = TypeVar("T")

# A job imports these while the main process is still loading the problem.
JOB_IMPORTS = tuple(f"judge.tasks.{name}" for name in ("builds", "batch", "listed_case", "refine"))
_kept: list[JobStarter] = []


@contextmanager
def keeping_imports() -> Iterator[None]:
    """Meanwhile, only the first executor has to wait for its jobs' imports."""
    _kept.append(JobStarter(JOB_IMPORTS))
    try:
        yield
    finally:
        _kept.pop().close()


class LocalExecutor(Executor):
    def __init__(self, jobs: int, starter: JobStarter | None = None) -> None:
        self.jobs = jobs
        self._pool = Pool(jobs, JOB_IMPORTS, starter or next(reversed(_kept), None))

    def prepare(self, problem: Problem) -> None:
        self._pool.prepare(_make_job, problem)

    def submit(self, task: Callable[..., T], *args: object, alone: bool = False) -> Future[T]:
        return self._pool.submit(task, *args, alone=alone)

    def abandon(self, future: Future[Any]) -> None:
        self._pool.abandon(future)

    def close(self) -> None:
        self._pool.close()


def _make_job(problem: Problem) -> object:
    from judge.running.job import Job

    return Job(problem)
