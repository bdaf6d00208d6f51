"""Every legal input, by increasing size.

An input's size is its number of values, plus how far each value from a wide range lies from the
simplest one, plus its optional marks. Without that, one value up to 10^9 would never be passed.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product, repeat
from typing import Any

from judge.format.expressions import KIND, Data
from judge.format.generating.arrays import NoRoom, element_ranges, number_range, shaped
from judge.format.spec import Block, Format, Scope, Step, Var
from judge.format.validate import broken_rule, length_of, limits
from judge.format.value_counts import demand, literal_count, record_demand

__all__ = ["literal_count", "size_is_value_count", "tiny_inputs"]

_FREE_RANGE = 3  # a value with no more choices than this adds nothing to the size
_LONGEST = 2000  # values; an input that needs more is not tiny
_HEARTBEAT = 40  # dead ends between signs of life

# What was made, the size that is left, and the values that may still be added. None is a dead end.
Partial = tuple[Any, int, float] | None


def size_is_value_count(format: Format) -> bool:
    return all(map(_is_weightless, format.variables()))


def tiny_inputs(format: Format, most_values: float = math.inf) -> Iterator[tuple[int, Data | None]]:
    """(size, input), ending only when no other input of up to `most_values` values exists.

    An input of None only shows that work goes on, and the caller decides when to give up. At any
    point, every input smaller than the latest size has been given.
    """
    search, size, dead_ends = _Search(format), 0, 0
    while True:
        search.shortfall = None
        for found in search.steps(format.top, 0, {}, size, most_values):
            if found is not None and found[1] == 0:
                yield size, found[0]
            elif (dead_ends := dead_ends + 1) % _HEARTBEAT == 0:
                yield size, None
        if search.shortfall is None:
            return
        size += search.shortfall
        yield size, None
        if search.rest(format.top, 0, {})[0] > _LONGEST:
            yield from repeat((size, None))


def _is_free(var: Var) -> bool:
    low, high = var.span()
    return var.role in ("length", "index") or high - low < _FREE_RANGE


def _is_weightless(var: Var) -> bool:
    return _is_free(var) and not var.counts


def _by_simplicity(low: int, high: int, first: int = 0) -> Iterator[tuple[int, int]]:
    """(rank, number) from rank `first` on, in the order 0, 1, -1, 2, -2."""
    centre = min(max(0, low), high)
    both = min(high - centre, centre - low)
    for rank in range(first, high - low + 1):
        if rank <= 2 * both:
            yield rank, centre + ((rank + 1) // 2 if rank % 2 else -(rank // 2))
        else:
            yield rank, centre + (rank - both if high - centre > both else both - rank)


def _sequences(
    length: int,
    options: Callable[[list[Any], int, float], Iterator[Partial]],
    size: int,
    room: float,
) -> Iterator[Partial]:
    """Every list whose each item is an option after those before it. It needs no recursion."""
    if not length:
        yield [], size, room
        return
    made: list[Any] = []
    stack = [options(made, size, room)]
    while stack:
        for found in stack[-1]:
            if found is None:
                yield None
            elif len(stack) == length:
                yield [*made, found[0]], found[1], found[2]
            else:
                made.append(found[0])
                stack.append(options(made, found[1], found[2]))
                break
        else:
            stack.pop()
            del made[-1:]
            yield None


class _Search:
    """Finds the inputs of one size at a time."""

    def __init__(self, format: Format) -> None:
        self.top = format.top
        self.free = {var for var in format.variables() if _is_free(var)}
        arrays = {var.name for var in format.variables() if var.shape}
        sizing = (var.name for var in format.variables() if var.is_dimension)
        self.sizing = tuple(dict.fromkeys(name for name in sizing if name not in arrays))
        self.demands: dict[Any, tuple[int, bool]] = {}
        self.shortfall: int | None = None  # the least extra size that reaches something left out

    def _fits(self, values: int, size: int, room: float) -> bool:
        if size < values <= room:
            self.shortfall = min(self.shortfall or values - size, values - size)
        return 0 <= values <= size and values <= room

    def _known(self, data: Data) -> dict[str, tuple[Any, Any]]:
        return {name: (data[name], data[name]) for name in self.sizing if name in data}

    def rest(self, scope: Scope, at: int, data: Data, rising: str = "") -> tuple[int, bool]:
        """The values that the steps from `at` on need, and whether that fixes the input's size.

        With `rising`, the need holds for every higher value of that variable too.
        """
        key = (scope, at, rising, *[data.get(name) for name in self.sizing])
        if key not in self.demands:
            known = self._known(data)
            if rising:
                known[rising] = data[rising], scope[rising].most
            values, exact = demand(scope, at, known)
            later = (
                var for step in scope.steps[at:] if isinstance(step, Step) for var in step.vars
            )
            if len(self.demands) > 10_000:
                self.demands.clear()
            exact = exact and scope is self.top and all(map(_is_weightless, later))
            self.demands[key] = values, exact
        return self.demands[key]

    def steps(self, scope: Scope, at: int, data: Data, size: int, room: float) -> Iterator[Partial]:
        if at == len(scope.steps):
            yield {name: data[name] for name in scope.keys}, size, room
            return
        needed, exact = self.rest(scope, at, data)
        if self._fits(needed, size, room) and not (exact and needed < size):
            step = scope.steps[at]
            kept, exact = self.rest(scope, at + 1, data)  # for the steps after this one
            if isinstance(step, Block):
                options = self._block(step, data, size - kept, room - kept)
            elif step.shape:
                options = self._table(step, data, size - kept, room - kept, exact)
            else:
                options = self._scalar(scope, at, data, size - kept, room - kept)
            for found in options:
                if found is None or broken_rule(step.rules, found[0]):
                    yield None
                else:
                    yield from self.steps(scope, at + 1, found[0], found[1] + kept, found[2] + kept)
        yield None

    def _scalar(
        self, scope: Scope, at: int, data: Data, size: int, room: float
    ) -> Iterator[Partial]:
        step = scope.steps[at]
        assert isinstance(step, Step)
        var = step.vars[0]
        try:
            low, high = number_range(var, data)
        except NoRoom:
            return
        size, room, free = size - (not var.hidden), room - (not var.hidden), var in self.free
        kept, last = self.rest(scope, at + 1, data)
        rises = var.name in self.sizing and low >= 0 and not var.choices
        # The last value with a weight must use up the size, so the lower ones need no visit.
        for rank, number in _by_simplicity(low, high, size if last and not free else 0):
            made, weight = data | {var.name: var.from_number(number)}, 0 if free else rank
            more = max(0, self.rest(scope, at + 1, made, var.name)[0] - kept) if rises else 0
            if more > room or not self._fits(more + weight, size, math.inf):
                return
            yield made, size - weight, room

    def _block(self, block: Block, data: Data, size: int, room: float) -> Iterator[Partial]:
        wanted = length_of(block.count, data)
        each = record_demand(block, self._known(data))

        def records(made: list[Data], size: int, room: float) -> Iterator[Partial]:
            inner, kept = data | block.at(len(made) + 1), each * (wanted - len(made) - 1)
            for kind, body in enumerate(block.bodies):
                taken = kept + literal_count(body)
                if self._fits(taken, size, room):
                    for found in self.steps(body, 0, inner, size - taken, room - taken):
                        yield found and (found[0] | {KIND: kind}, found[1] + kept, found[2] + kept)

        if wanted >= 0 and self._fits(wanted * each, size, room):
            for found in _sequences(wanted, records, size, room):
                yield found and (data | {block.name: found[0]}, found[1], found[2])

    def _table(
        self, step: Step, data: Data, size: int, room: float, last: bool
    ) -> Iterator[Partial]:
        lengths = [length_of(length, data) for length in step.shape]
        values = math.prod(lengths) * len(step.vars)
        if min(lengths) >= 0 and self._fits(values, size, room):
            yield from self._columns(step.vars, lengths, data, size - values, room - values, last)

    def _columns(
        self,
        left: Sequence[Var],
        lengths: list[int],
        data: Data,
        size: int,
        room: float,
        last: bool,
    ) -> Iterator[Partial]:
        var, later = left[0], left[1:]
        try:
            arrays = self._arrays(
                var, data, lengths, size, last and all(map(_is_weightless, later))
            )
        except NoRoom:
            yield None
            return
        for found in arrays:
            if found is None:
                yield None
                continue
            made = data | {var.name: shaped(var, found[0], lengths)}
            if later:
                yield from self._columns(later, lengths, made, found[1], room, last)
            else:
                yield made, found[1], room

    def _arrays(
        self, var: Var, data: Data, lengths: list[int], size: int, last: bool
    ) -> Iterator[Partial]:
        cells = math.prod(lengths)
        plain = [choice for choice in var.choices if choice not in var.counts]
        if var.counts and 0 < len(plain) <= _FREE_RANGE and not var.symmetric:
            marks = [(mark, *limits(bounds, data)) for mark, bounds in var.counts.items()]
            return self._marks(marks, plain, [None] * cells, size)
        ranges = element_ranges(var, data, range(cells))
        for cell in range(cells) if var.symmetric or var.diagonal else ():
            row, column = divmod(cell, lengths[1])
            if row == column and var.diagonal:
                ranges[cell] = (var.to_number(var.diagonal.value(data)),) * 2
            elif row > column and var.symmetric:
                ranges[cell] = (ranges[cell][0],) * 2  # a stand-in, until the mirror image is set
        independent = var in self.free and not var.distinct and not var.direction
        if independent and all(high - low < _LONGEST for low, high in ranges):
            options = [[var.from_number(n) for _, n in _by_simplicity(*r)] for r in ranges]
            return ((list(values), size, 0) for values in product(*options))
        return self._elements(var, ranges, size, last)

    def _elements(
        self, var: Var, ranges: list[tuple[int, int]], size: int, last: bool
    ) -> Iterator[Partial]:
        free = var in self.free

        def elements(made: list[Any], size: int, room: float) -> Iterator[Partial]:
            first = size if last and not free and len(made) == len(ranges) - 1 else 0
            for rank, number in _by_simplicity(*ranges[len(made)], first):
                if not free and not self._fits(rank, size, math.inf):
                    return
                value = var.from_number(number)
                if (var.distinct and value in made) or _out_of_order(var, made, value):
                    yield None
                else:
                    yield value, size - (0 if free else rank), room

        return _sequences(len(ranges), elements, size, 0)

    def _marks(
        self, marks: list[tuple[Any, Any, Any]], plain: list[Any], cells: list[Any], size: int
    ) -> Iterator[Partial]:
        empty = [k for k, cell in enumerate(cells) if cell is None]
        if not marks:
            for background in map(iter, product(plain, repeat=len(empty))):
                yield [next(background) if cell is None else cell for cell in cells], size, 0
            return
        mark, least, most = marks[0]
        least = max(0, least)
        for extra in range(min(most, len(empty)) - least + 1):
            if not self._fits(extra, size, math.inf):
                break
            for spots in combinations(empty, least + extra):
                placed = [mark if k in spots else cell for k, cell in enumerate(cells)]
                yield from self._marks(marks[1:], plain, placed, size - extra)
        yield None


def _out_of_order(var: Var, made: list[Any], value: Any) -> bool:
    if not made or not var.direction:
        return False
    return bool(value < made[-1] if var.direction > 0 else value > made[-1])
