"""Learning which variables make the reference slow, and how high each may go.

The caps are the fewest that keep out every slow input seen, and they are chosen afresh after
each new one. So a variable that is blamed by mistake is let go again: the real cause goes on making
inputs slow until it is held down, and then it explains the earlier ones too.
"""

import math
from bisect import bisect_left
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec import Struct

from judge.format.functions import flat
from judge.format.spec import Format
from judge.format.text import IllegalInput, read, values_by_variable

Sizes = Mapping[str, int]  # how large each variable gets in one input
VALUES = "the number of values"

_RECENT, _TIMED = 300, 200  # inputs that are remembered
_LARGE_BYTES = 100_000  # measuring a larger input is worth it only once something has been slow
_MOST_LOST = 0.9  # a cap that keeps out more of the quick inputs than this explains nothing
_ENOUGH_TO_GO_BY = 8
_LINES_NAMED, _SHORT_LINE = 3, 5


class _Timing(Struct, frozen=True):
    sizes: Sizes
    seconds: float
    answered: bool


class SizeCaps:
    def __init__(self, format: Format | None) -> None:
        self.highest: dict[str, int] = {}  # among the inputs that were answered
        self._format = format
        self._unmeasured: deque[bytes] = deque(maxlen=_RECENT)
        self._instant: deque[Sizes] = deque(maxlen=_RECENT)
        self._timed: deque[_Timing] = deque(maxlen=_TIMED)
        self._chosen: dict[float, Sizes] = {}

    @property
    def has_met_a_slow_input(self) -> bool:
        return bool(self._timed)

    def sizes(self, input: bytes) -> Sizes:
        count = {VALUES: len(input.replace(b",", b" ").split())}
        if self._format is not None:
            with suppress(IllegalInput):
                return {**count, **_sizes_by_variable(self._format, input)}
        return {**count, **_sizes_by_place(input)}

    def record_instant(self, input: bytes) -> None:
        """Record an input answered at once.

        It is measured later, as most searches meet no slow input.
        """
        if len(input) < _LARGE_BYTES or self._timed:
            self._unmeasured.append(input)
            if len(input) >= _LARGE_BYTES:
                self._catch_up()

    def record(self, input: bytes, seconds: float, answered: bool) -> None:
        """Record an input's time. One that was not answered takes longer than `seconds`."""
        self._timed.append(_Timing(self.sizes(input), seconds, answered))
        self._chosen.clear()
        if answered:
            self._raise_highest(self._timed[-1].sizes)

    def within(self, seconds: float) -> Sizes:
        """The caps under which an answer should take no longer than this."""
        if seconds not in self._chosen:
            slow = [each.sizes for each in self._timed if each.seconds >= seconds]
            quick = self._quick(seconds) if slow else []
            # A generator's inputs cannot be made again, so a hasty cap could keep all out.
            if slow and not self._format and max(len(quick), len(slow)) < _ENOUGH_TO_GO_BY:
                return {}
            names = {name for sizes in slow for name in sizes}
            names -= {VALUES} if self._format else set()  # a format has its own names for lengths
            self._chosen[seconds] = _choose(sorted(names), slow, quick)
        return self._chosen[seconds]

    def excludes(self, input: bytes, seconds: float, factor: int = 1) -> bool:
        size_caps = self.within(seconds)
        sizes = self.sizes(input) if size_caps else {}
        return any(sizes.get(name, 0) > factor * most for name, most in size_caps.items())

    def answered_larger(self, sizes: Sizes) -> bool:
        """Whether longer inputs, as large in every way, were answered: then size is no cause."""
        sizes = {**sizes, VALUES: sizes[VALUES] + 1}
        larger = (
            all(other.get(name, 0) >= size for name, size in sizes.items())
            for other in self._quick(math.inf)
        )
        return sum(larger) >= 3

    def reach(self, seconds: float) -> Sizes:
        """For each variable that is capped, its highest value in an answered input."""
        if held := self.within(seconds):
            self._catch_up()
        return {name: self.highest.get(name, 0) for name in held}

    def _quick(self, seconds: float) -> list[Sizes]:
        self._catch_up()
        timed = (each.sizes for each in self._timed if each.answered and each.seconds < seconds)
        return [*self._instant, *timed]

    def _catch_up(self) -> None:
        while self._unmeasured:
            self._instant.append(self.sizes(self._unmeasured.popleft()))
            self._raise_highest(self._instant[-1])

    def _raise_highest(self, sizes: Sizes) -> None:
        self.highest |= {name: max(n, self.highest.get(name, 0)) for name, n in sizes.items()}


def _choose(names: Sequence[str], slow: Sequence[Sizes], quick: Sequence[Sizes]) -> Sizes:
    columns = {name: sorted(sizes.get(name, 0) for sizes in quick) for name in names}

    def lost(name: str, least: int) -> int:
        return len(quick) - bisect_left(columns[name], least)

    def left_over(limits: Sizes) -> list[Sizes]:
        return [s for s in slow if all(s.get(name, 0) < least for name, least in limits.items())]

    def worth(limit: tuple[str, int]) -> tuple[float, int]:
        name, least = limit
        kept_out = sum(sizes.get(name, 0) >= least for sizes in waiting)
        return kept_out / (lost(name, least) + 1), least

    limits: dict[str, int] = {}  # each variable's least value that is too slow
    while waiting := left_over(limits):
        possible = sorted(
            {(n, sizes[n]) for sizes in waiting for n in names if sizes.get(n, 0) > 1}
        )
        possible = [limit for limit in possible if lost(*limit) <= _MOST_LOST * len(quick)]
        if not possible:
            break
        limits.update([max(possible, key=worth)])
    for name in list(limits):
        others = {other: least for other, least in limits.items() if other != name}
        limits = others if len(left_over(others)) == len(left_over(limits)) else limits
    # Where time depends on more than size, one variable is a likelier cause than several.
    explained = [sizes for sizes in slow if sizes not in left_over(limits)]
    for name in names if len(limits) > 1 else ():
        least = min(sizes.get(name, 0) for sizes in explained)
        bearable = min(4 * sum(lost(*limit) for limit in limits.items()), _MOST_LOST * len(quick))
        if least > 1 and lost(name, least) <= bearable and len(limits) > 1:
            limits = {name: least}
    return {name: _between(columns[name], least) for name, least in limits.items()}


def _between(quick: Sequence[int], slow: int) -> int:
    """Halfway by ratio from the highest quick value to the slow one, as in a bisection."""
    below = max(quick[: bisect_left(quick, slow)], default=0)
    return min(math.isqrt(max(below, 1) * slow), slow - 1)


def _sizes_by_variable(format: Format, input: bytes) -> Sizes:
    sizes: dict[str, int] = {}
    for var, value in values_by_variable(format.top, read(format, input.decode(errors="replace"))):
        is_text = bool(var.choices) and isinstance(var.choices[0], str)
        # A column of indexes is only as large as the dimension that it points into.
        if not is_text and not (var.shape and var.role == "index"):
            size = math.ceil(max(map(abs, flat(value)), default=0) if var.shape else abs(value))
            sizes[var.name] = max(size, sizes.get(var.name, 0))
    return sizes


def _sizes_by_place(input: bytes) -> Sizes:
    """With no format, a variable is known only by where it stands."""
    sizes: dict[str, int] = {}
    for number, line in enumerate(input.split(b"\n", 1000)[:1000], 1):
        words = line.split()
        for k, word in enumerate(words, 1):
            place = f"line {number}" if number <= _LINES_NAMED else "a later line"
            place = f"value {k} of {place}" if len(words) <= _SHORT_LINE else f"a value of {place}"
            digits = word.removeprefix(b"-").partition(b".")[0]
            is_number = digits.isdigit() and len(digits) < 20
            name, size = (place, int(digits)) if is_number else ("the length of a word", len(word))
            sizes[name] = max(size, sizes.get(name, 0))
    return sizes
