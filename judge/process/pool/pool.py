"""A pool of job processes: they share nothing with us, and take pickled tasks over pipes.

multiprocessing would fork beside threads, or import the user's main script again.
"""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import IO, Any, TypeVar, cast

from judge.errors import JudgeError
from judge.process.pool import job_process
from judge.process.pool.forker import Forked, Forker
from judge.process.pool.job_process import GOODBYE, INTERIM, receive, send, start_interpreter
from judge.process.pool.task_queue import Task, TaskQueue

T = TypeVar("T")

_GOODBYE_SECONDS = 2


class JobLost(JudgeError):
    """A job process ended, or could not start. Never a solution's fault."""

    exit_code = 3


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class JobStarter:
    """Pools that follow each other can share one, and then their jobs start at once."""

    def __init__(self, imports: Sequence[str] = ()) -> None:
        self._imports = imports
        self._forker: Forker | None = None

    def start(self) -> Forked | subprocess.Popen[bytes]:
        if sys.platform != "linux" or os.environ.get("JUDGE_BACKEND") == "portable":
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            return start_interpreter(job_process.__name__, self._imports, **pipes)
        if self._forker is not None:
            with contextlib.suppress(ConnectionError):  # something has killed it
                return self._forker.fork()
        self.close()
        self._forker = Forker(self._imports)
        return self._forker.fork()

    def close(self) -> None:
        forker, self._forker = self._forker, None
        if forker is not None:
            forker.close()


class Pool:
    """Runs `task(context, *args)` in submission order, each in whichever job is free."""

    def __init__(
        self, jobs: int, imports: Sequence[str] = (), shared: JobStarter | None = None
    ) -> None:
        """The jobs start now, and import the modules named while the caller carries on."""
        starter = shared or JobStarter(imports)
        self._own_starter = None if shared else starter
        self._queue = TaskQueue()
        self._threads: list[threading.Thread] = []
        self._jobs: list[_Job] = []
        try:
            for _ in range(jobs):
                self._jobs.append(_Job(starter))
        except BaseException:
            self.close()
            raise

    def prepare(self, make_context: Callable[..., object], *args: object) -> None:
        """Each job calls `make_context(*args)` once, and the result's `close` if it ends idle."""
        if self._threads:
            raise RuntimeError("a pool is prepared only once")
        setup = pickle.dumps((make_context, args), pickle.HIGHEST_PROTOCOL)
        for job in self._jobs:
            thread = threading.Thread(target=job.serve, args=(self._queue, setup), daemon=True)
            thread.start()
            self._threads.append(thread)

    def submit(self, task: Callable[..., T], *args: object, alone: bool = False) -> Future[T]:
        """With `alone`, no other task runs meanwhile."""
        if not self._threads:
            raise RuntimeError("a task was submitted before the pool was prepared")
        return self._queue.put(task, args, alone)

    def abandon(self, future: Future[Any]) -> None:
        """Cancel a task, or kill the job that runs it. A new job takes its place."""
        if not future.cancel():
            for job in self._jobs:
                job.abandon(future)

    def close(self) -> None:
        """Cancel the tasks that wait and kill the jobs that are busy."""
        self._queue.close()
        for job in self._jobs:
            job.stop()
        if self._own_starter and not self._threads:  # nothing has run, so await no import
            self._own_starter.close()
        for thread in self._threads:
            thread.join()
        for job in self._jobs:
            job.process.release()
        if self._own_starter:
            self._own_starter.close()


class _Job:
    """One place in the pool. A process that dies is replaced when the next task comes."""

    def __init__(self, starter: JobStarter) -> None:
        self.process = _JobProcess(starter)
        self._starter = starter
        self._setup = b""
        self._lock = threading.Lock()
        self._idle = self._lost = self._stopped = False
        self._running: Future[Any] | None = None

    def serve(self, queue: TaskQueue, setup: bytes) -> None:
        self._setup = setup
        self.process.tell(setup)
        queue.serve(self._run)
        self.process.dismiss()

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            if not self._idle:
                self.process.kill()

    def abandon(self, future: Future[Any]) -> None:
        with self._lock:
            if self._running is future:
                self._running = None
                self.process.kill()

    def _run(self, task: Task) -> bytes:
        with self._lock:
            if self._stopped:
                raise JobLost("the jobs were stopped")
            self._idle, self._running = False, task.future
            if self._lost:
                self.process.release()
                self.process = _JobProcess(self._starter)
        if self._lost:
            self.process.tell(self._setup)
        self._lost = True
        reply = self.process.ask(task)
        with self._lock:  # it may have been abandoned just as it replied
            self._idle, self._lost, self._running = True, self._running is None, None
        return reply


class _JobProcess:
    def __init__(self, starter: JobStarter) -> None:
        self._pipes = contextlib.ExitStack()
        try:
            self._process = starter.start()
        except OSError as error:
            raise JobLost(f"cannot start a job: {error.strerror}; try fewer --jobs") from None
        self._requests = self._pipes.enter_context(cast(IO[bytes], self._process.stdin))
        self._replies = self._pipes.enter_context(cast(IO[bytes], self._process.stdout))

    def tell(self, message: bytes) -> None:
        with contextlib.suppress(OSError):  # the next `ask` reports a job that has ended
            send(self._requests, message)

    def ask(self, task: Task) -> bytes:
        self.tell(task.request)
        try:
            while (reply := receive(self._replies)).startswith(INTERIM):
                task.future.interim = pickle.loads(reply[1:])
            return reply
        except (EOFError, OSError):
            raise JobLost(_explain_end(self._wait())) from None

    def dismiss(self) -> None:
        self.tell(GOODBYE)
        self._wait()

    def kill(self) -> None:
        self._process.kill()

    def release(self) -> None:
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._pipes.close()

    def _wait(self) -> int:
        with contextlib.suppress(subprocess.TimeoutExpired):
            return self._process.wait(_GOODBYE_SECONDS)
        self._process.kill()
        return self._process.wait()


def _explain_end(code: int) -> str:
    how = f"was killed by signal {-code}" if code < 0 else f"ended with exit code {code}"
    return (
        f"a job process {how}. Either the machine ran out of memory (try fewer --jobs), "
        "or one of the problem's Python files ended the process"
    )
