"""The values that every layer shares."""

import hashlib
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from msgspec import Struct

MEGABYTE = 1 << 20
MAX_TOLERANCE = 0.1
MAX_SOURCE_BYTES = 4 * MEGABYTE
LARGE_INPUT_BYTES = 20_000  # an input of this size can make a program slow
MAX_INPUT_BYTES = 256 * MEGABYTE


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    PE = "PE"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"


ABOUT_OUTPUT = (Verdict.WA, Verdict.PE)  # the program ran cleanly, and what it printed was refused
OVER_LIMIT = (Verdict.TLE, Verdict.MLE)


class Limits(Struct, frozen=True):
    """What one run may use. `seconds` is CPU time."""

    seconds: float
    memory_mb: float
    output_mb: float = 64
    overtime: bool = False  # it is stopped only at twice its time, to show by how much it misses

    @property
    def cutoff_seconds(self) -> float:
        return 2 * self.seconds if self.overtime else self.seconds


class Stop(StrEnum):
    """Why the judge ended a process that had not ended by itself."""

    CPU = "cpu"
    WALL = "wall"
    MEMORY = "memory"
    OUTPUT = "output"
    ASKED = "asked"


class Run(Struct, frozen=True):
    """Measurements of one fresh process and its descendants."""

    exit_code: int  # negative: ended by that signal
    stopped: Stop | None
    cpu_seconds: float
    wall_seconds: float
    memory_mb: float
    stdout: bytes
    stderr: bytes  # both ends of it, when it is long


@dataclass(frozen=True)
class SourceLine:
    """A place in one of the user's files, and the line that is there."""

    number: int
    text: str
    path: Path
    column: int = field(default=1, compare=False)  # in characters, from 1

    @property
    def place(self) -> str:
        return f"{self.path}:{self.number}:{self.column}"


class Result(Struct, frozen=True):
    """A verdict, with its reason in words and the run that it rests on."""

    verdict: Verdict
    reason: str = ""
    run: Run | None = None
    transcript: str = ""  # of an interactive run
    stack_overflow: bool = False  # that is the cause of this RE
    line: SourceLine | None = None  # where it crashed, if its runtime says so
    library_line: SourceLine | None = None  # the same, if that is in a header or module of theirs


def digest(input: bytes) -> bytes:
    """Tells inputs apart, in few enough bytes to keep millions."""
    return hashlib.blake2b(input, digest_size=8).digest()
