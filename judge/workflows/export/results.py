"""What an export is asked, and what it returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from judge.errors import UsageError
from judge.model import Result, SourceLine
from judge.notices import Notice
from judge.problems.knowledge import Doubts
from judge.problems.problem import Problem, Solution

DEFAULT_COUNT = 20
LAYOUTS = ("plain", "kattis")
DOUBTS_FILE = "UNCHECKED.txt"


@dataclass(frozen=True)
class Order:
    """What to write, and where."""

    folder: Path
    count: int = DEFAULT_COUNT  # the most tests, samples included
    layout: str = "plain"
    right: frozenset[str] = frozenset()  # the names of the solutions that are meant to pass

    def __post_init__(self) -> None:
        if self.layout not in LAYOUTS:
            raise UsageError(f"a test set is written as {' or '.join(LAYOUTS)}, not {self.layout}")
        if self.count < 1:
            raise UsageError(f"count must be at least 1, not {self.count}")


class Purpose(StrEnum):
    """Why a test was chosen."""

    SAMPLE = "sample"
    SOLUTIONS = "solutions"  # it is among the fewest that break the wrong solutions
    SMALLEST = "smallest"
    LARGE = "large"
    SLOWEST = "slowest"
    EDITS = "edits"  # it breaks an edit of the reference that no test chosen before it does
    BOUNDARY = "boundary"
    VARIETY = "variety"


@dataclass(frozen=True)
class ExportedTest:
    name: str  # its number, as in its files' names
    input: bytes
    answer: bytes
    purpose: Purpose
    detail: str = ""  # the name of a sample, or of a large input


@dataclass(frozen=True)
class JudgedSolution:
    solution: Solution
    is_right: bool  # it is meant to pass
    failures: Mapping[str, Result]  # by the name of the test, in the tests' order

    @property
    def is_as_meant(self) -> bool:
        return self.is_right != bool(self.failures)


@dataclass(frozen=True)
class PlantedEdit:
    line: SourceLine  # of the reference
    edited: str  # that line with the edit
    broken_by: str | None  # the first test that does
    is_breakable: bool  # some input that was tried breaks it, though perhaps no test


@dataclass(frozen=True)
class TestSet:
    problem: Problem
    seed: int
    tests: tuple[ExportedTest, ...]
    solutions: tuple[JudgedSolution, ...]  # without the reference
    edits: tuple[PlantedEdit, ...]  # the likeliest mistakes first
    tried: int  # distinct inputs that the tests were chosen from
    doubts: Doubts  # what the inputs are not known to keep
    warnings: tuple[Notice, ...]

    @property
    def exit_code(self) -> int:
        return int(not all(each.is_as_meant for each in self.solutions))
