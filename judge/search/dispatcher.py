"""The main process's connection to the jobs and to the user."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from functools import partial
from itertools import chain
from typing import Any, TypeVar

from judge.notices import Notice
from judge.problems.problem import Problem
from judge.results import Listener, Note
from judge.running.executors.base import Executor
from judge.running.job import with_notices

T = TypeVar("T")


class Dispatcher:
    """Hands out tasks, and calls back with their results, one at a time and in this thread."""

    def __init__(self, problem: Problem, executor: Executor, listen: Listener) -> None:
        self.executor, self.listen = executor, listen
        self.problem = problem  # if it gets a description, each task takes that to its job
        self._pending: dict[Future[Any], Callable[[Any], object]] = {}
        self._watchers: dict[Future[Any], Callable[[Any], object]] = {}
        self.notes: list[Notice] = []

    @property
    def busy(self) -> int:
        return len(self._pending)

    def launch(
        self,
        task: Callable[..., T],
        *args: object,
        then: Callable[[T], object] = lambda result: None,
        meanwhile: Callable[[Any], object] | None = None,
        alone: bool = False,
    ) -> Future[Any]:
        """`meanwhile` gets the task's latest interim result over and over, until it is done."""
        wrapper = partial(with_notices, derived=self.problem.derived)
        future = self.executor.submit(wrapper, task, *args, alone=alone)
        self._pending[future] = then
        if meanwhile:
            self._watchers[future] = meanwhile
        return future

    def abandon(self, future: Future[Any]) -> None:
        """Drop a task, with its callbacks, and free its job."""
        self._watchers.pop(future, None)
        if self._pending.pop(future, None):
            self.executor.abandon(future)

    def call(self, task: Callable[..., T], *args: object, alone: bool = False) -> T:
        """Launch a task and wait for it."""
        results: list[T] = []
        self.launch(task, *args, then=results.append, alone=alone)
        while not results:
            self.advance()
        return results[0]

    def results_by(
        self, deadline: float, task: Callable[..., T], calls: Iterable[tuple[object, ...]]
    ) -> dict[int, T]:
        """The result of each call, by its place. Those that miss the deadline are abandoned."""
        results: dict[int, T] = {}
        futures = [
            self.launch(task, *args, then=partial(results.__setitem__, k))
            for k, args in enumerate(calls)
        ]
        while len(results) < len(futures) and time.monotonic() < deadline:
            self.advance()
        for future in futures:
            self.abandon(future)
        return results

    def in_order(self, task: Callable[..., T], calls: Iterable[tuple[object, ...]]) -> Iterator[T]:
        """The results of one task for each tuple of arguments, with every job kept busy."""
        waiting: deque[list[T]] = deque()
        for args in chain(calls, [None]):
            if args is not None:
                waiting.append([])
                self.launch(task, *args, then=waiting[-1].append)
            while len(waiting) > (0 if args is None else self.executor.jobs):
                while not waiting[0]:
                    self.advance()
                yield waiting.popleft()[0]

    def advance(self) -> None:
        """Wait a moment, and hand on whatever has finished."""
        self.executor.wait(self._pending)
        for future, meanwhile in list(self._watchers.items()):
            if not future.done() and (interim := getattr(future, "interim", None)) is not None:
                meanwhile(interim)
        for future in [future for future in self._pending if future.done()]:
            then = self._pending.pop(future)
            self._watchers.pop(future, None)
            result, notices = future.result()
            self.note(*notices)
            then(result)

    def note(self, *notices: Notice) -> None:
        """Emit a notice once, though several jobs may report it."""
        for notice in notices:
            if notice not in self.notes:
                self.notes.append(notice)
                self.listen(Note(notice))
