"""Choosing the backend that runs processes on this machine."""

import os
import sys
from functools import cache
from typing import Literal

from judge.errors import UsageError
from judge.process.slot import Slot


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
