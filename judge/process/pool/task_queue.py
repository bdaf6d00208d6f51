"""Tasks waiting for their turn: in order, and with nothing beside one that runs alone."""

import pickle
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


class TaskFuture(Future[T]):
    interim: object = None  # the latest that the running task has sent with `send_interim`


class Task(NamedTuple):
    number: int
    name: str
    request: bytes  # the function and its arguments, pickled
    alone: bool
    future: TaskFuture[Any]


class TaskQueue:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: deque[Task] = deque()
        self._running: dict[int, Task] = {}
        self._submitted = 0
        self.closed = False

    def put(self, function: Callable[..., T], args: tuple[object, ...], alone: bool) -> Future[T]:
        request = pickle.dumps((function, args), pickle.HIGHEST_PROTOCOL)
        name = getattr(function, "__name__", "task")
        future = TaskFuture[T]()
        with self._changed:
            if self.closed:
                raise RuntimeError("a task was submitted after the jobs were stopped")
            self._submitted += 1
            self._waiting.append(Task(self._submitted, name, request, alone, future))
            self._changed.notify()
        return future

    def serve(self, run: Callable[[Task], bytes]) -> None:
        """Run tasks until the queue is closed. `run` returns a pickled (succeeded, value)."""
        while task := self._take():
            try:
                succeeded, value = pickle.loads(run(task))
            except Exception as error:
                succeeded, value = False, error
            with self._changed:
                del self._running[task.number]
            if succeeded:
                task.future.set_result(value)
            else:
                task.future.set_exception(value)

    def close(self) -> None:
        """Cancel the tasks that have not started."""
        with self._changed:
            self.closed = True
            abandoned, self._waiting = self._waiting, deque()
            self._changed.notify_all()
        for task in abandoned:
            task.future.cancel()
            task.future.set_running_or_notify_cancel()  # wakes concurrent.futures.wait

    def _take(self) -> Task | None:
        with self._changed:
            while not self.closed:
                if not self._next_may_start():
                    self._changed.wait()
                    continue
                task = self._waiting.popleft()
                if self._waiting:
                    self._changed.notify()
                if task.future.set_running_or_notify_cancel():
                    self._running[task.number] = task
                    return task
        return None

    def _next_may_start(self) -> bool:
        if not self._waiting:
            return False
        others = self._running.values()
        return not others or not any(task.alone for task in (self._waiting[0], *others))
