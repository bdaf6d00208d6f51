"""Keeping a variable to the numbers that some rules let through, such as primes or multiples."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from msgspec import Struct

from judge.format.bounds import Measure, always_read
from judge.format.expressions import POSITION, Data, Each, Expr, Name, shifted
from judge.format.generating.arrays import (
    choose_spread,
    element_ranges,
    number_range,
)
from judge.format.generating.values import Spread, any_spread, draw_many, draw_one
from judge.format.spec import Scope
from judge.format.validate import UNDEFINED, element_views
from judge.format.variables import Builder, Draw, Var

_ROUNDS = 2000  # in which several sieves may look for a number that all let through
_POOL = 3000  # different numbers in an array, where each is costly to find


class Sieve:
    costly = False

    def seek(self, number: int, direction: int, data: Data) -> int | None:
        """The first number let through, from this one upward (1) or downward (-1)."""
        raise NotImplementedError

    def widened(self, spread: Spread, data: Data) -> Spread:
        """The spread to draw with instead: a window of nine numbers has one multiple of 100."""
        return spread

    def reads(self) -> tuple[Expr, ...]:
        return ()


class Siftable(Measure, frozen=True):
    """A number such as `sum(A)`, which its array's builder can keep to a sieve."""

    def sift(self, scope: Scope, sieve: Sieve) -> bool:
        raise NotImplementedError


def whole_value(expr: Expr, data: Data) -> int | None:
    try:
        value = expr.value(data)
    except UNDEFINED:
        return None
    return int(value) if value % 1 == 0 else None


def sift(scope: Scope, subject: Expr, sieve: Sieve) -> bool:
    """Apply the sieve, if the subject is a whole number that comes after all that it reads.

    The subject may have a constant added, as in `N + 1`.
    """
    subject, offset = shifted(subject)
    if not isinstance(offset, int) or not isinstance(subject, Name | Each | Siftable):
        return False
    sieve, name = _Shifted(sieve, offset) if offset else sieve, subject.names()[0]
    read = (other for part in sieve.reads() for other in part.names())
    if name not in scope.vars or any(scope.order_of(n) >= scope[name].order for n in read):
        return False
    var = scope[name]
    if isinstance(subject, Siftable):
        return not var.decimals and not _varies(sieve) and subject.sift(scope, sieve)
    if var.choices or var.decimals or (_varies(sieve) and not var.shape):
        return False
    if sieve not in (sieves := var.plan.builder(_Sifted).sieves):
        sieves.append(sieve)
    # With `len(S) == N`, what is asked of the length must hold when N is drawn.
    bounds = var.plan.bounds
    for equal in (low.expr for low in bounds.lows if low in bounds.highs and not var.shape):
        if (
            not any(part.names() or part.counters() for part in sieve.reads())
            and not equal.arrays()
        ):
            for home in scope.outwards() if always_read(scope) else [scope]:
                sift(home, equal, sieve)
    return True


def nearest(var: Var, data: Data, number: int, low: int, high: int) -> int:
    """The closest number in this range that the variable's sieves let through, if any is."""
    sifted = (builder for builder in var.plan.builders if isinstance(builder, _Sifted))
    sieves = [sieve for each in sifted for sieve in each.sieves if not _varies(sieve)]
    return _nearest(sieves, number, low, high, data)


def seek_all(
    sieves: Sequence[Sieve], number: int, direction: int, end: Any, data: Data
) -> int | None:
    """The first number up to `end` that every sieve lets through."""
    for _ in range(_ROUNDS):
        start = number
        for sieve in sieves:
            found = sieve.seek(number, direction, data)
            if found is None or (found - end) * direction > 0:
                return None
            number = found
        if number == start or len(sieves) == 1:
            break
    return number


def _nearest(sieves: Sequence[Sieve], number: int, low: int, high: int, data: Data) -> int:
    """The nearest allowed number, toward zero if possible: shrinking must not raise a value."""
    number = min(max(number, low), high)
    for direction in (1, -1) if number <= 0 else (-1, 1):
        found = seek_all(sieves, number, direction, high if direction > 0 else low, data)
        if found is not None:
            return found
    return number


class _Shifted(Sieve, Struct, frozen=True, dict=True):
    """Lets a number through if another sieve does once the offset is added."""

    sieve: Sieve
    offset: int

    def seek(self, number: int, direction: int, data: Data) -> int | None:
        found = self.sieve.seek(number + self.offset, direction, data)
        return None if found is None else found - self.offset

    def widened(self, spread: Spread, data: Data) -> Spread:
        return self.sieve.widened(spread, data)

    def reads(self) -> tuple[Expr, ...]:
        return self.sieve.reads()


def _varies(sieve: Sieve) -> bool:
    return any(part.arrays() or POSITION in part.counters() for part in sieve.reads())


class _Sifted(Builder):
    """Numbers are drawn as usual, then moved to the nearest that every sieve lets through."""

    survives_sorting = True

    def __init__(self) -> None:
        self.sieves: list[Sieve] = []

    def draw_scalar(self, draw: Draw, redraws: int) -> int | None:
        if draw.var.is_dimension or draw.var.role == "index":
            return None
        spread = (None if redraws else draw.style.scalars) or any_spread(draw.rng)
        wider = self._widened(spread, draw.data)
        return draw_one(draw.rng, wider, *number_range(draw.var, draw.data))

    def draw(self, draw: Draw) -> list[int] | None:
        var, rng, count = draw.var, draw.rng, draw.count
        if self._varies(var) or sum(each.has("draw") for each in var.plan.builders) > 1:
            return None
        spread = self._widened(choose_spread(draw), draw.data)
        few = _POOL if count > _POOL and any(each.costly for each in self.sieves) else count
        numbers = draw_many(rng, spread, *number_range(var, draw.data), few)
        return numbers if few == count else rng.choices(numbers, k=count)

    def adjust(self, draw: Draw, values: list[Any]) -> None:
        values[:] = self.repair(draw.var, draw.data, values)

    def repair(self, var: Var, data: Data, numbers: list[int]) -> list[int]:
        if var.shape and self._varies(var):
            positions = range(len(numbers))
            arrays = {n for sieve in self.sieves for part in sieve.reads() for n in part.arrays()}
            views = element_views(arrays, data, positions)
            rows = zip(numbers, element_ranges(var, data, positions), views, strict=True)
            return [_nearest(self.sieves, n, *ends, view) for n, ends, view in rows]
        low, high = number_range(var, data)
        moved = {number: _nearest(self.sieves, number, low, high, data) for number in set(numbers)}
        numbers = [moved[number] for number in numbers]
        if var.distinct:
            self._part(numbers, low, high, data)
        return numbers

    def candidates(self, var: Var, data: Data, low: int, high: int) -> Iterator[int] | None:
        if any(map(_varies, self.sieves)):
            return None
        centre = min(max(0, low), high)
        upward, downward = self._all(centre, 1, high, data), self._all(centre - 1, -1, low, data)
        return heapq.merge(upward, downward, key=abs)

    def _varies(self, var: Var) -> bool:
        return var.varies_by_element or any(map(_varies, self.sieves))

    def _widened(self, spread: Spread, data: Data) -> Spread:
        spreads = (sieve.widened(spread, data) for sieve in self.sieves)
        return max(spreads, key=lambda each: (each.mode != spread.mode, each.window))

    def _all(self, start: int, direction: int, end: int, data: Data) -> Iterator[int]:
        while (found := seek_all(self.sieves, start, direction, end, data)) is not None:
            yield found
            start = found + direction

    def _part(self, numbers: list[int], low: int, high: int, data: Data) -> None:
        """Push equal numbers apart: upward, then back from the top where that ran out of room."""
        order = sorted(range(len(numbers)), key=numbers.__getitem__)
        for direction, end, line in ((1, high, order), (-1, low, order[::-1])):
            for before, k in pairwise(line):
                if (numbers[k] - numbers[before]) * direction <= 0:
                    found = seek_all(self.sieves, numbers[before] + direction, direction, end, data)
                    numbers[k] = numbers[before] if found is None else found
