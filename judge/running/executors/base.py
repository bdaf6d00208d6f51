"""What every executor offers."""

from __future__ import annotations

from collections.abc import Callable, Collection
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeVar

if TYPE_CHECKING:
    from judge.problems.problem import Problem

T = TypeVar("T")


class Executor(Protocol):
    jobs: int

    def prepare(self, problem: Problem) -> None:
        """Send the problem to every job, present or future. Called once, before any `submit`."""

    def submit(self, task: Callable[..., T], *args: object, alone: bool = False) -> Future[T]:
        """Run `task(job, *args)` in a job process, in submission order.

        The task is a module-level function; arguments, result and exceptions are pickled.
        With `alone`, nothing else runs on that machine's jobs meanwhile.
        """

    def wait(self, futures: Collection[Future[Any]]) -> None:
        """Return when one of them is done, or else after a moment."""
        wait(futures, timeout=0.1, return_when=FIRST_COMPLETED)

    def abandon(self, future: Future[Any]) -> None:
        """Nobody wants this task's result any more. If it is running, it may be stopped."""
        future.cancel()

    def close(self) -> None:
        """Return at once, killing whatever still runs."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
