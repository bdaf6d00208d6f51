"""Every legal input, by increasing size.

An input's size is its number of values, plus how far each value from a wide range lies from the
simplest one, plus its optional marks. Without that, one value up to 10^9 would never be passed.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, count, product
from typing import Any

from judge.inputs.arrays import NoRoom, element_ranges, number_range, shaped
from judge.inputs.expressions import KIND, RECORD_NUMBER, Data
from judge.inputs.spec import Block, Format, Scope, Step, Var
from judge.inputs.validate import broken_rule, length_of, limits

_FREE_RANGE = 3  # a value with no more choices than this adds nothing to the size
_LONGEST = 150  # elements; the search recurses on each, and could never finish more anyway
_HEARTBEAT = 40

# What was made, the size that is left, and the values that may still be added. None is a dead end.
Partial = tuple[Any, int, float] | None


def size_is_value_count(format: Format) -> bool:
    return all(_is_free(var) and not var.counts for var in format.variables())


def _is_free(var: Var) -> bool:
    low, high = var.span()
    return var.role in ("length", "index") or high - low < _FREE_RANGE


def tiny_inputs(format: Format, most_values: float = math.inf) -> Iterator[tuple[int, Data | None]]:
    """(size, input), until there are no more. An input of None only shows that work goes on."""
    dead_ends = 0
    for size in count():
        level = _Level(format.top)
        for found in level.steps(format.top, 0, {}, size, most_values):
            if found is not None and found[1] == 0:
                yield size, found[0]
            elif (dead_ends := dead_ends + 1) % _HEARTBEAT == 0:
                yield size, None
        if not level.cut_short:
            return
        yield size, None


def _by_simplicity(low: int, high: int, first: int = 0) -> Iterator[tuple[int, int]]:
    """(rank, number) from rank `first` on, in the order 0, 1, -1, 2, -2."""
    centre = min(max(0, low), high)
    both = min(high - centre, centre - low)
    for rank in range(first, high - low + 1):
        if rank <= 2 * both:
            yield rank, centre + ((rank + 1) // 2 if rank % 2 else -(rank // 2))
        else:
            yield rank, centre + (rank - both if high - centre > both else both - rank)


class _Level:
    """The search for the inputs of one size."""

    def __init__(self, top: Scope) -> None:
        self.last = top.steps[-1] if top.steps else None
        self.cut_short = False  # something was left out that a larger size will reach

    def _fits(self, values: int, size: int, room: float) -> bool:
        if values > size and values <= room:
            self.cut_short = True
        return 0 <= values <= min(size, room)

    def steps(self, scope: Scope, at: int, data: Data, size: int, room: float) -> Iterator[Partial]:
        if at == len(scope.steps):
            names = (*scope.vars, *(block.name for block in scope.blocks()))
            yield {name: data[name] for name in names}, size, room
            return
        step = scope.steps[at]
        for found in self._step(step, data, size, room):
            if found is None or broken_rule(step.rules, found[0]):
                yield None
            else:
                yield from self.steps(scope, at + 1, *found)

    def _step(self, step: Step | Block, data: Data, size: int, room: float) -> Iterator[Partial]:
        try:
            if isinstance(step, Block):
                records = length_of(step.count, data)
                if self._fits(records, size, room):
                    yield from self._records(step, [], records, data, size, room)
            elif not step.shape:
                yield from self._scalar(step, data, size, room)
            else:
                lengths = [length_of(length, data) for length in step.shape]
                values = math.prod(lengths) * len(step.vars) if min(lengths) >= 0 else -1
                if self._fits(values, size, room):
                    yield from self._columns(step.vars, lengths, data, size - values, room - values)
        except NoRoom:
            pass
        yield None

    def _scalar(self, step: Step, data: Data, size: int, room: float) -> Iterator[Partial]:
        var = step.vars[0]
        printed = int(not var.hidden)
        if not self._fits(printed, size, room):
            return
        size, room, free = size - printed, room - printed, _is_free(var)
        low, high = number_range(var, data)
        # The last value must use up the size exactly, so the lower ones need no visit.
        first = size if step is self.last and not free else 0
        for rank, number in _by_simplicity(low, high, first):
            if (
                var.role == "length"
                and not var.choices
                and not self._fits(rank - 1 if rank else 0, size, room)
            ):
                return
            if not free and not self._fits(rank, size, math.inf):
                return
            yield data | {var.name: var.from_number(number)}, size - (0 if free else rank), room

    def _records(
        self, block: Block, made: list[Data], wanted: int, data: Data, size: int, room: float
    ) -> Iterator[Partial]:
        if len(made) == wanted:
            yield data | {block.name: made}, size, room
            return
        if wanted > _LONGEST // 5:
            self.cut_short = True
            return
        inner = data | {RECORD_NUMBER: len(made) + 1}
        for kind, body in enumerate(block.bodies):
            words = literal_count(body)
            if not self._fits(words, size, room):
                continue
            for found in self.steps(body, 0, inner, size - words, room - words):
                if found is None:
                    yield None
                else:
                    longer = [*made, found[0] | {KIND: kind}]
                    yield from self._records(block, longer, wanted, data, *found[1:])

    def _columns(
        self, columns: Sequence[Var], lengths: list[int], data: Data, size: int, room: float
    ) -> Iterator[Partial]:
        if not columns:
            yield data, size, room
            return
        var, cells = columns[0], math.prod(lengths)
        if cells > _LONGEST:
            self.cut_short = True
            return
        try:
            for values, left in self._arrays(var, data, cells, size):
                rows = shaped(var, values, lengths)
                if var.symmetric and [cell for row in rows for cell in row] != values:
                    yield None  # it has been made already, from its own upper half
                else:
                    yield from self._columns(
                        columns[1:], lengths, data | {var.name: rows}, left, room
                    )
        except NoRoom:
            yield None

    def _arrays(
        self, var: Var, data: Data, cells: int, size: int
    ) -> Iterator[tuple[list[Any], int]]:
        plain = [choice for choice in var.choices if choice not in var.counts]
        if var.counts and 0 < len(plain) <= _FREE_RANGE:
            marks = [(mark, *limits(bounds, data)) for mark, bounds in var.counts.items()]
            yield from self._marks(marks, plain, [None] * cells, size)
            return
        ranges = element_ranges(var, data, range(cells))
        if (
            _is_free(var)
            and not var.distinct
            and not var.direction
            and len(var.choices) <= _FREE_RANGE
        ):
            options = [[var.from_number(n) for _, n in _by_simplicity(*r)] for r in ranges]
            yield from ((list(values), size) for values in product(*options))
        else:
            yield from self._elements(var, ranges, [], size)

    def _elements(
        self, var: Var, ranges: list[tuple[int, int]], made: list[Any], size: int
    ) -> Iterator[tuple[list[Any], int]]:
        if len(made) == len(ranges):
            yield made, size
            return
        free = _is_free(var)
        for rank, number in _by_simplicity(*ranges[len(made)]):
            if not free and not self._fits(rank, size, math.inf):
                return
            value = var.from_number(number)
            if var.distinct and value in made:
                continue
            if (
                made
                and var.direction
                and (value < made[-1] if var.direction > 0 else value > made[-1])
            ):
                continue
            yield from self._elements(var, ranges, [*made, value], size - (0 if free else rank))

    def _marks(
        self, marks: list[tuple[Any, Any, Any]], plain: list[Any], cells: list[Any], size: int
    ) -> Iterator[tuple[list[Any], int]]:
        empty = [k for k, cell in enumerate(cells) if cell is None]
        if not marks:
            for background in map(iter, product(plain, repeat=len(empty))):
                yield [next(background) if cell is None else cell for cell in cells], size
            return
        mark, least, most = marks[0]
        least = max(0, least)
        for extra in range(min(most, len(empty)) - least + 1):
            if not self._fits(extra, size, math.inf):
                return
            for spots in combinations(empty, least + extra):
                placed = [mark if k in spots else cell for k, cell in enumerate(cells)]
                yield from self._marks(marks[1:], plain, placed, size - extra)


def literal_count(scope: Scope) -> int:
    lines = (line for line in scope.layout if isinstance(line, tuple))
    return sum(isinstance(part, str) for line in lines for part in line)
