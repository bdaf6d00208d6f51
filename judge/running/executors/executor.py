"""Where tasks run: in job processes on this machine, or on a cluster's machines.

Little is imported here, so that the jobs can start while the rest of the judge loads.
"""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from importlib.util import find_spec
from typing import TYPE_CHECKING, Protocol, Self, TypeVar

from judge.errors import UsageError
from judge.process.pool.pool import Pool, usable_cores

if TYPE_CHECKING:
    from judge.problems.problem import Problem

T = TypeVar("T")

_JOB_IMPORTS = ("judge.jobs.batch", "judge.jobs.single_case", "judge.jobs.explain")


class Executor(Protocol):
    jobs: int

    def prepare(self, problem: Problem) -> None:
        """Send the problem to every job, present or future. Called once, before any `submit`."""

    def submit(self, task: Callable[..., T], *args: object, alone: bool = False) -> Future[T]:
        """Run `task(job, *args)` in a job process, in submission order.

        The task is a module-level function; arguments, result and exceptions are pickled.
        With `alone`, nothing else runs on that machine's jobs meanwhile.
        """

    def close(self) -> None:
        """Return at once, killing whatever still runs."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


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


def open_executor(jobs: int | None = None, cluster: str | None = None) -> Executor:
    """Start the jobs without waiting for them. The default is one for each usable core."""
    if jobs is not None and jobs < 1:
        raise UsageError(f"--jobs must be at least 1, not {jobs}")
    if cluster is None:
        return LocalExecutor(jobs or usable_cores())
    if not (find_spec("dask") and find_spec("distributed")):
        raise UsageError(
            "--cluster needs Dask: install judge with its `cluster` extra, "
            "or run `pip install 'dask[distributed]'` in judge's environment"
        )
    from judge.running.executors.cluster import ClusterExecutor

    return ClusterExecutor(cluster, jobs)


def _make_job(problem: Problem) -> object:
    from judge.running.job import Job

    return Job(problem)
