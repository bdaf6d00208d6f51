"""What every backend offers: a slot that runs one process tree at a time under limits."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, Protocol

from judge.errors import JudgeError, UsageError
from judge.model import Limits, Run


class LaunchError(JudgeError):
    """This machine could not start or watch a process. Never the program's fault."""


@dataclass(frozen=True)
class Launch:
    argv: tuple[str, ...]
    cwd: Path
    env: Mapping[str, str]
    limits: Limits
    wall_seconds: float | None = None  # time spent waiting for a free core is not counted
    poll_seconds: float = 0.01
    writable: tuple[Path, ...] = ()  # besides cwd

    @property
    def wall_limit(self) -> float:
        return 2 * self.limits.seconds + 1 if self.wall_seconds is None else self.wall_seconds


class Slot(Protocol):
    scratch: Path  # a private folder, removed on close and after the judge dies

    def start(self, launch: Launch, fds: Sequence[int]) -> None:
        """`fds[i]` becomes descriptor i. The caller keeps and closes its own copies.

        A regular file as descriptor 1 is held to the output limit. One as descriptor 2 receives
        only both ends of a long text. Only the Linux backend takes more than three.
        """

    def wait(self, timeout: float | None = None) -> Run | None:
        """None on timeout. Otherwise no descendant is alive; stdout and stderr are empty."""

    def stop(self) -> None:
        """Kill the tree; `wait` then gives Stop.ASKED, unless it had ended already."""

    def close(self) -> None: ...


def open_slot() -> Slot:
    if backend_name() == "linux":
        from judge.process.linux import LinuxSlot

        return LinuxSlot()
    from judge.process.portable import PortableSlot

    return PortableSlot()


def backend_name() -> Literal["linux", "portable"]:
    chosen = os.environ.get("JUDGE_BACKEND", "")
    if chosen not in ("", "linux", "portable"):
        raise UsageError(f"JUDGE_BACKEND is {chosen!r}; it must be linux or portable")
    if chosen != "portable" and _linux_backend_can_run():
        return "linux"
    if chosen == "linux":
        raise UsageError("JUDGE_BACKEND is linux, but that backend cannot run on this system")
    return "portable"


@cache
def _linux_backend_can_run() -> bool:
    if sys.platform != "linux" or not os.path.exists("/proc/self/stat"):
        return False
    from importlib.util import find_spec

    try:
        os.close(os.memfd_create("probe"))
        return all(find_spec(module) for module in ("_ctypes", "resource"))
    except (AttributeError, ImportError, OSError, ValueError):
        return False
