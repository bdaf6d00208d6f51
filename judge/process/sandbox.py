"""A Sandbox runs one process tree at a time under limits. Only the Linux one also confines it."""

import os
import shutil
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from subprocess import DEVNULL
from typing import Any, Protocol

from msgspec import Struct

from judge.errors import JudgeError
from judge.model import Limits, Run
from judge.process.folders import remove_tree

# Options of Popen that keep Ctrl-C at the terminal for the judge alone.
DETACHED: dict[str, Any] = {
    "start_new_session": True,
    "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
}
# A helper learns of the judge's death when its socket or pipe closes. A forked copy of the judge
# would keep that open, so it closes all that are listed here.
lifelines: weakref.WeakSet[Any] = weakref.WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: [each.close() for each in list(lifelines)])


class LaunchError(JudgeError):
    """This machine could not start or watch a process. Never the program's fault."""


class Alarm(Struct, frozen=True):
    """A call to make once a run has used this much CPU time. Only the Linux backend makes it."""

    seconds: float
    ring: Callable[[], object]


class Launch(Struct, frozen=True):
    argv: tuple[str, ...]
    cwd: Path
    env: Mapping[str, str]
    limits: Limits
    wall_seconds: float | None = None  # time spent waiting for a free core is not counted
    poll_seconds: float = 0.01
    is_measured: bool = True  # if not, memory is only held to the limit, which is far cheaper
    writable: tuple[Path, ...] = ()  # besides cwd
    alarm: Alarm | None = None

    @property
    def wall_limit(self) -> float:
        return 2 * self.limits.seconds + 1 if self.wall_seconds is None else self.wall_seconds


class Sandbox(Protocol):
    scratch: Path  # a private folder, removed on close and after the judge dies

    def start(self, launch: Launch, fds: Sequence[int]) -> None:
        """`fds[i]` becomes descriptor i. The caller keeps and closes its own copies.

        A regular file as descriptor 1 is held to the output limit. One as descriptor 2 receives
        only both ends of a long text. Only the Linux backend takes more than three.
        """

    def wait(self, timeout: float | None = None) -> Run | None:
        """Wait for the run; None on timeout.

        Then no descendant is alive; stdout and stderr are empty.
        """

    def stop(self) -> None:
        """Kill the tree; `wait` then gives Stop.ASKED, unless it had ended already."""

    def close(self) -> None: ...


def start_helper(module: str, scratch: Path, *args: str, **options: Any) -> subprocess.Popen[bytes]:
    """Run `main` of a module in this folder, on a bare interpreter that has not loaded `judge`."""
    code = (
        f"import sys; sys.path.append(sys.argv[1]); from process.{module} import main; "
        "sys.path.pop(); main()"
    )
    flags = "-ISB" if sys.dont_write_bytecode else "-IS"
    argv = [sys.executable, flags, "-c", code, str(Path(__file__).parent.parent), *args]
    try:
        return subprocess.Popen(argv, stdout=DEVNULL, cwd=scratch.anchor, **DETACHED, **options)
    except OSError as error:
        remove_tree(str(scratch))
        raise LaunchError(f"cannot start a process: {error.strerror}") from None


def make_scratch() -> Path:
    try:
        return Path(tempfile.mkdtemp(prefix="judge-")).resolve()
    except OSError as error:
        raise LaunchError(
            f"cannot make a scratch folder: {error.strerror}; set TMPDIR to a folder with room"
        ) from None


def resolved_argv(launch: Launch) -> list[str]:
    program, *args = launch.argv
    if os.path.dirname(program):
        return [os.path.join(launch.cwd, program), *args]
    found = shutil.which(program, path=launch.env.get("PATH"))
    if found is None:
        raise LaunchError(f"cannot start {program}: it is not on PATH")
    return [os.path.abspath(found), *args]
