"""Choosing the executor that the flags ask for."""

from importlib.util import find_spec

from judge.errors import UsageError
from judge.process.pool.pool import usable_cores
from judge.running.executors.base import Executor
from judge.running.executors.local import LocalExecutor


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
