"""What runs on a Dask cluster's machines: each worker holds local jobs for one run of the judge."""

import asyncio
import hashlib
import pickle
import platform
from collections.abc import Iterable
from pathlib import Path
from typing import Any, cast

from distributed import Reschedule, SchedulerPlugin, WorkerPlugin, get_worker

import judge
from judge.errors import UsageError
from judge.process.pool.pool import JobLost
from judge.programs.languages import Language, missing_toolchain
from judge.running.executors.local import LocalExecutor

_CODE = {".py", ".toml", ".lark", ".c", ".h", ".java", ".cjs"}


def installation() -> str:
    """Names this copy of the judge. Two commits can share a version, so the code counts too."""
    package = Path(judge.__file__).parent
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(package).as_posix() for path in package.rglob("*")):
        if Path(name).suffix in _CODE and not name.startswith("bundled/"):
            digest.update((package / name).read_bytes().replace(b"\r\n", b"\n"))
    python = ".".join(platform.python_version_tuple()[:2])
    return f"judge {judge.__version__} (code {digest.hexdigest()[:8]}) on Python {python}"


def mismatch(who: str, theirs: str, ours: str) -> str:
    return f"{who} has {theirs}, but this is {ours}: install the same on every machine"


class Jobs(WorkerPlugin):
    """Dask sets this up on every worker, including those that join in mid-run."""

    def __init__(self, problem: bytes, languages: Iterable[Language]) -> None:
        self._problem = problem
        self._languages = tuple(languages)
        self._installation = installation()
        self.fault: str | None = None
        self.executor: LocalExecutor | None = None

    def setup(self, worker: Any) -> None:
        self.fault = self._find_fault(f"the worker {worker.address}")
        if self.fault is None:
            self.executor = LocalExecutor(worker.state.nthreads)
            self.executor.prepare(pickle.loads(self._problem))

    def teardown(self, worker: Any) -> None:
        executor, self.executor = self.executor, None
        if executor:
            executor.close()

    def _find_fault(self, who: str) -> str | None:
        if (here := installation()) != self._installation:
            return mismatch(who, here, self._installation)
        for language in self._languages:
            if missing := missing_toolchain(language):
                return f"{who} cannot run {language.name}: it {missing}"
        return None


class Lease(SchedulerPlugin):
    """Ends a run's jobs when its judge leaves, even one that was killed."""

    def __init__(self, client: str, run: str) -> None:
        self._client, self._run = client, run

    def remove_client(self, scheduler: Any, client: str) -> None:
        if client == self._client:
            self._ending = asyncio.ensure_future(self._end(scheduler))

    async def _end(self, scheduler: Any) -> None:
        try:
            if self._run in scheduler.worker_plugins:
                await scheduler.unregister_worker_plugin(None, self._run)
        finally:
            scheduler.remove_plugin(self._run)


def fault(run: str, dask_worker: Any) -> str | None:
    jobs: Jobs = dask_worker.plugins[run]
    return jobs.fault


def run_task(run: str, request: bytes) -> bytes:
    """The Dask task. It takes and returns pickles, so that Dask does not look inside them."""
    jobs = cast(Jobs | None, get_worker().plugins.get(run))
    if jobs and jobs.fault:
        return pickle.dumps((False, UsageError(jobs.fault)))
    if jobs is None or (executor := jobs.executor) is None:
        raise Reschedule
    task, args = pickle.loads(request)
    try:
        try:
            value = executor.submit(task, *args).result()
        except JobLost:  # on a machine that is going down, a job can die before its worker
            value = executor.submit(task, *args).result()
    except Exception as error:
        if jobs.executor is None:  # this worker is closing, so the task goes to another
            raise Reschedule from None
        return pickle.dumps((False, error))
    return pickle.dumps((True, value), pickle.HIGHEST_PROTOCOL)
