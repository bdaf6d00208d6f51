"""The time budget of a reference that may be a brute force, and which inputs it skips."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto

from msgspec import Struct

from judge.format.errors import FormatError
from judge.format.generating.generate import check_satisfiable
from judge.format.parse import parse_format
from judge.format.spec import Format
from judge.model import Result, Run, Verdict, digest
from judge.running.size_caps import VALUES, SizeCaps, Sizes

_EASY_SECONDS = 0.05
_SHORT_SHARE, _LONG_SHARE = 1 / 8, 1.5  # of the time limit in the reference's language
_BEYOND_SHORT = 3  # a long wait is worth it up to this many times the caps of a short one
_NOISE = 2  # start-up may take this many times its quickest
_FAIR_SECONDS = 0.2  # a shorter wait proves no fault
_FEW_VALUES = 12
_TRIVIAL_SIZE, _TINY_SIZE = 3, 8


class Effort(Enum):
    """How much an answer is worth waiting for."""

    EASY = auto()  # a cheaper input would do as well
    SHORT = auto()  # it is one of many
    LONG = auto()  # it is one of few


class StartUp(Struct, frozen=True):
    """What the reference spends on any input, however small."""

    seconds: float = 0
    is_costly: bool = False  # it is long, and a warm worker does not save it

    @property
    def costly_seconds(self) -> float:
        return self.seconds if self.is_costly else 0


class ReferenceBudget:
    def __init__(self, format: Format | None, time_limit: float, chosen: float | None) -> None:
        self.start_up: float | None = None  # the quickest run so far
        self._format = format
        self._short = chosen or time_limit * _SHORT_SHARE
        self._long = chosen or time_limit * _LONG_SHARE
        self._size_caps = SizeCaps(format)
        self._gave_up_after: dict[bytes, float] = {}
        self._reached: Sizes | None = None
        self._held_formats: dict[str, Format | None] = {}

    def seconds(self, effort: Effort) -> float:
        """The limit for one run."""
        if self.start_up is None:
            return self._long
        return self._wait(effort) + _NOISE * self.start_up

    def wait_at_most(self, seconds: float) -> None:
        """Shorten the long wait, though never below the short one."""
        self._long = max(min(self._long, seconds), self._short)

    @contextmanager
    def reaching(self, answered: bytes) -> Iterator[None]:
        """Meanwhile the caps, which are guesses, keep out nothing that is within this input."""
        self._reached = (
            self._size_caps.sizes(answered) if self._size_caps.has_met_a_slow_input else None
        )
        try:
            yield
        finally:
            self._reached = None

    def rules_out(self, input: bytes, effort: Effort) -> bool:
        if not self._size_caps.has_met_a_slow_input:
            return False
        if self._gave_up_after and self._gave_up_after.get(digest(input), 0) >= self._wait(effort):
            return True
        if self._reached is not None:
            sizes = self._size_caps.sizes(input)
            if all(size <= self._reached.get(name, 0) for name, size in sizes.items()):
                return False
        if effort is Effort.LONG and self._size_caps.excludes(input, self._short, _BEYOND_SHORT):
            return True
        return self._size_caps.excludes(input, self._aim(effort))

    def held_format(self, effort: Effort) -> Format | None:
        """The format with the slow variables capped. None if that leaves no legal input."""
        if self._format is None:
            return None
        known = {var.name for var in self._format.variables()}
        size_caps = self._size_caps.within(self._aim(effort)).items()
        bounds = (f"-{most} <= {name} <= {most}" for name, most in size_caps if name in known)
        where = "\n".join([self._format.where, *bounds])
        if where not in self._held_formats:
            self._held_formats[where] = None
            with suppress(FormatError):
                check_satisfiable(held := parse_format(self._format.text, where))
                self._held_formats[where] = held
        return self._held_formats[where]

    def reach(self) -> Sizes:
        """How high the variables that make the reference slow have been in an answered input."""
        return self._size_caps.reach(self._aim(Effort.EASY))

    def record_answer(self, input: bytes, run: Run | None = None) -> None:
        """Record an answered input. With no run, a warm worker answered at once."""
        if run is not None:
            took = max(run.cpu_seconds, run.wall_seconds)
            self.start_up = min(took, math.inf if self.start_up is None else self.start_up)
            if (extra := run.cpu_seconds - _NOISE * self.start_up) >= self._aim(Effort.EASY):
                self._size_caps.record(input, extra, answered=True)
                return
        self._size_caps.record_instant(input)

    def excuses(self, input: bytes, result: Result, effort: Effort) -> bool:
        """Whether the input's size explains a failed run. If so, the caps are lowered."""
        timed_out = result.verdict is Verdict.TLE
        if not (timed_out or result.verdict is Verdict.MLE or result.stack_overflow):
            return False
        sizes = self._size_caps.sizes(input)
        if sizes[VALUES] <= _FEW_VALUES and self._is_too_small_to_blame(sizes, result, effort):
            return False
        waited = self._wait(effort) if timed_out else math.inf
        # Learn nothing from a trivial input: a cap that low would keep out every other one.
        if sizes[VALUES] > _FEW_VALUES or self._largest(sizes) > _TRIVIAL_SIZE:
            self._gave_up_after[digest(input)] = waited
            self._size_caps.record(input, waited, answered=False)
        # Halve the next wait, so that all the waits in vain take at most twice the first.
        if timed_out and effort is Effort.LONG:
            self._long = max(self._long / 2, self._short)
        return True

    def _is_too_small_to_blame(self, sizes: Sizes, result: Result, effort: Effort) -> bool:
        """Small numbers alone prove little: 2^30 steps or bytes come from a 30."""
        largest = self._largest(sizes)
        if result.stack_overflow:
            return largest <= _TINY_SIZE or self._size_caps.answered_larger(sizes)
        timed_out = result.verdict is Verdict.TLE
        if timed_out and self._wait(effort) < _FAIR_SECONDS:
            return False
        if largest <= _TRIVIAL_SIZE and (not timed_out or self.start_up is None):
            return True
        return largest <= _TINY_SIZE and self._size_caps.answered_larger(sizes)

    def _largest(self, sizes: Sizes) -> int:
        """Counted from the least that the format allows."""
        variables = self._format.variables() if self._format else ()
        floors = {var.name: int(max(var.least - 1, 0)) for var in variables}
        return max(
            (n - floors.get(name, 0) for name, n in sizes.items() if name != VALUES), default=0
        )

    def _wait(self, effort: Effort) -> float:
        return self._long if effort is Effort.LONG else self._short

    def _aim(self, effort: Effort) -> float:
        return min(_EASY_SECONDS, self._short) if effort is Effort.EASY else self._wait(effort)
