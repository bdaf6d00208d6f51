"""Keeping a variable to the numbers that some rules let through, such as primes or multiples."""

import heapq
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from judge.format.expressions import POSITION, Data, Each, Expr, Name
from judge.format.generating.arrays import (
    choose_spread,
    element_ranges,
    element_views,
    number_range,
)
from judge.format.generating.values import Spread, any_spread, draw_many, draw_one
from judge.format.spec import Scope
from judge.format.variables import Builder, Draw, Var

_ROUNDS = 2000  # in which several sieves may look for a number that all let through
_POOL = 3000  # different numbers in an array, where each is costly to find


class Sieve:
    costly = False

    def seek(self, number: int, direction: int, data: Data) -> int | None:
        """The first number let through, from this one upward (1) or downward (-1)."""
        raise NotImplementedError

    def gap(self, data: Data) -> int:
        """About how far apart the small numbers are that it lets through."""
        return 1

    def reads(self) -> tuple[Expr, ...]:
        return ()


def sift(scope: Scope, subject: Expr, sieve: Sieve) -> Var | None:
    """Apply the sieve, if the subject is a whole number that comes after all that it reads."""
    if not isinstance(subject, Name | Each) or subject.name not in scope.vars:
        return None
    var = scope[subject.name]
    earlier = all(scope.order_of(n) < var.order for part in sieve.reads() for n in part.names())
    if var.choices or var.decimals or not earlier or (_varies(sieve) and not var.shape):
        return None
    if sieve not in (sieves := var.plan.builder(_Sifted).sieves):
        sieves.append(sieve)
    return var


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
            return [self._nearest(number, *ends, view) for number, ends, view in rows]
        low, high = number_range(var, data)
        moved = {number: self._nearest(number, low, high, data) for number in set(numbers)}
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
        """A window of nine numbers would hold at most one multiple of 100."""
        return replace(spread, window=spread.window * max(s.gap(data) for s in self.sieves))

    def _seek(self, number: int, direction: int, end: int, data: Data) -> int | None:
        for _ in range(_ROUNDS):
            start = number
            for sieve in self.sieves:
                found = sieve.seek(number, direction, data)
                if found is None or (found - end) * direction > 0:
                    return None
                number = found
            if number == start or len(self.sieves) == 1:
                break
        return number

    def _nearest(self, number: int, low: int, high: int, data: Data) -> int:
        """Toward zero if possible, so that shrinking never raises a value."""
        number = min(max(number, low), high)
        for direction in (1, -1) if number < 0 else (-1, 1):
            found = self._seek(number, direction, high if direction > 0 else low, data)
            if found is not None:
                return found
        return number

    def _all(self, start: int, direction: int, end: int, data: Data) -> Iterator[int]:
        while (found := self._seek(start, direction, end, data)) is not None:
            yield found
            start = found + direction

    def _part(self, numbers: list[int], low: int, high: int, data: Data) -> None:
        """Push equal numbers apart: upward, then back from the top where that ran out of room."""
        order = sorted(range(len(numbers)), key=numbers.__getitem__)
        for direction, end, line in ((1, high, order), (-1, low, order[::-1])):
            for before, k in pairwise(line):
                if (numbers[k] - numbers[before]) * direction <= 0:
                    found = self._seek(numbers[before] + direction, direction, end, data)
                    numbers[k] = numbers[before] if found is None else found
