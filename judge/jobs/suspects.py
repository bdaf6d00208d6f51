"""What passes between the main process and its jobs about one solution."""

from dataclasses import dataclass
from pathlib import Path

from judge.checkers.kinds import Checker
from judge.model import Limits, Result
from judge.programs.sources import Source
from judge.results import Shrinking


@dataclass(frozen=True)
class Entry:
    """A solution, by its place among the problem's, and how to run it."""

    index: int
    limits: Limits
    sanitize: bool = False
    cold: bool = False
    patience: float = 0.5  # how long a warm case may take before it is tried in a fresh process


@dataclass(frozen=True)
class Suspect:
    """An input on which a solution seems to fail."""

    stage: str
    case: str
    input: bytes
    answer: bytes | None
    result: Result | None = None  # of a fresh run; None when only a warm one has been seen
    warm_output: bytes | None = None
    warm_answer: bool = False  # the answer too is yet to be confirmed
    checker: Checker | None = None
    origin: tuple[Source, int] | None = None  # the user's generator that made it, and its case
    nondeterministic: bool = False
    file: Path | None = None  # it is in this file already, and needs no saving
    shrinking: Shrinking | None = None  # it was shrunk in an earlier run


@dataclass(frozen=True)
class Usage:
    cpu_seconds: float
    memory_mb: float
    case: str
    printed: bool = False


def usage_of(result: Result, case: str) -> Usage | None:
    if (run := result.run) is None:
        return None
    return Usage(run.cpu_seconds, run.memory_mb, case, bool(run.stdout[:4096].strip()))
