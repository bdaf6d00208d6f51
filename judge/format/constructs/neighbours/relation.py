"""A condition over `A[i]`, `A[i+1]` and the like. It holds wherever all of them exist."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import repeat
from typing import Any

from msgspec import Struct

from judge.format.expressions import (
    OPERATORS,
    POSITION,
    Binary,
    Call,
    Counter,
    Data,
    Expr,
    Item,
    shifted,
)
from judge.format.functions import FUNCTIONS
from judge.format.validate import UNDEFINED


def offset_of(expr: Expr) -> int | None:
    """1 for `A[i+1]`, and None for whatever is no element counted by i."""
    if isinstance(expr, Item) and len(expr.subscripts) == 1:
        counter, offset = shifted(expr.subscripts[0])
        if isinstance(counter, Counter) and counter.key == POSITION:
            return int(offset)
    return None


class Relation(Struct, frozen=True, dict=True):
    """Its elements count from 1, while i goes by the subscripts as they were written."""

    condition: Expr
    firsts: tuple[tuple[str, int], ...] = ()  # the arrays whose first subscript is not 1

    @cached_property
    def elements(self) -> list[tuple[str, int]]:
        """Each array that it reads along, with the offset from i."""
        items = (part for part in self.condition.walk() if isinstance(part, Item))
        found = ((item.name, offset_of(item)) for item in items)
        return list(dict.fromkeys((name, offset) for name, offset in found if offset is not None))

    @property
    def reaches_both_ends(self) -> bool:
        """False for `A[i+1] < A[i+2]`, which says nothing of A[1]."""
        written = [offset + self._first(name) - 1 for name, offset in self.elements]
        is_aligned = len({self._first(name) for name, _ in self.elements}) == 1
        return is_aligned and min(written) <= 0 <= max(written)

    def positions(self, data: Data) -> range:
        """Each i that is a subscript of some of the arrays, and at which all elements exist."""
        own = [
            (self._first(name), self._first(name) + len(data[name])) for name, _ in self.elements
        ]
        named = [(1 - offset, 1 - offset + len(data[name])) for name, offset in self.elements]
        starts, stops = zip((min(own)[0], max(stop for _, stop in own)), *named, strict=True)
        return range(max(starts), min(stops))

    def _first(self, name: str) -> int:
        return dict(self.firsts).get(name, 1)

    def holds(self, data: Data) -> bool:
        return all(along(self.condition, data, self.positions(data)))

    def holds_at(self, view: Data, position: int) -> bool:
        """Whether the relation holds at a position, which is left in `view`."""
        view[POSITION] = position
        try:
            return bool(self.condition.value(view))
        except UNDEFINED:
            return False


def along(expr: Expr, data: Data, positions: range) -> Iterable[Any]:
    """An expression's value at each position.

    Whole columns go through `map`, which is many times quicker.
    """
    if not positions:
        return ()
    if POSITION not in expr.counters():
        return repeat(expr.value(data), len(positions))
    if isinstance(expr, Item) and (offset := offset_of(expr)) is not None:
        values: list[Any] = data[expr.name]
        return values[positions.start + offset - 1 : positions.stop + offset - 1]
    if isinstance(expr, Binary):
        return map(OPERATORS[expr.op], *(along(side, data, positions) for side in expr.children()))
    if type(expr) is Call and expr.function in FUNCTIONS:
        return map(FUNCTIONS[expr.function], *(along(arg, data, positions) for arg in expr.args))
    return _one_by_one(expr, dict(data), positions)


def _one_by_one(expr: Expr, view: Data, positions: range) -> Iterator[Any]:
    for view[POSITION] in positions:
        yield expr.value(view)
