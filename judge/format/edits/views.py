"""Two ways to reach into an input: by record, and by variable across all records.

Nothing is changed in place, so candidates share the parts that they leave alone.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec import Struct

from judge.format.expressions import KIND, Data
from judge.format.functions import flat
from judge.format.generating.arrays import shaped
from judge.format.generating.values import clamped
from judge.format.spec import Block, Format, Scope
from judge.format.validate import limits
from judge.format.variables import Var


class RecordView(Struct, frozen=True):
    """One record, or the whole input, and where it lies."""

    scope: Scope
    record: Data
    outer: Data  # the values of the records around it
    within: "tuple[RecordView, str, int] | None" = None  # parent, block and position

    def replaced(self, record: Data) -> Data:
        """The whole input, with this record replaced."""
        if self.within is None:
            return record
        parent, block, position = self.within
        records = parent.record[block][:]
        records[position] = record
        return parent.replaced(parent.record | {block: records})

    def holding(self, record: Data) -> "RecordView":
        return RecordView(self.scope, record, self.outer, self.within)

    def children(self, block: Block) -> Iterator["RecordView"]:
        seen = self.outer | self.record
        for k, record in enumerate(self.record[block.name]):
            outer = seen | block.at(k + 1)
            yield RecordView(block.bodies[record[KIND]], record, outer, (self, block.name, k))


def record_views(format: Format, data: Data) -> Iterator[RecordView]:
    """The whole input, then each record that has an array or a block of its own."""
    return _sites(whole(format, data))


def _sites(site: RecordView) -> Iterator[RecordView]:
    yield site
    for block in site.scope.blocks():
        if any(b.blocks() or any(v.shape for v in b.vars.values()) for b in block.bodies):
            for child in site.children(block):
                yield from _sites(child)


def as_numbers(var: Var, value: Any) -> list[int]:
    values = flat(value) if var.shape else [value]
    if var.choices:
        return list(map({choice: k for k, choice in enumerate(var.choices)}.__getitem__, values))
    return list(map(var.to_number, values)) if var.decimals else values


def from_numbers(var: Var, numbers: list[int], like: Any) -> Any:
    """The numbers, held within the variable's span, as a value of the same shape as `like`."""
    low, high = var.span
    if numbers and (min(numbers) < low or max(numbers) > high):
        numbers = clamped(numbers, low, high)
    values = var.from_numbers(numbers)
    if not var.shape:
        return values[0]
    return shaped(var, values, (len(like), len(like[0]))) if like and var.shape[1:] else values


def size_of(var: Var, value: Any) -> int:
    if not var.shape:
        return 1
    return len(value) * len(value[0]) if value and var.shape[1:] else len(value)


class FlatValues(Struct, frozen=True):
    """Every value of some variables in a record and those inside it, as one list of numbers."""

    site: RecordView
    vars: Sequence[Var]
    numbers: list[int]

    def with_numbers(self, numbers: Sequence[int]) -> Data:
        """The record with these numbers instead."""
        return self._written(self.site.scope, self.site.record, iter(numbers))

    def changed(self, changes: dict[int, int]) -> Data:
        """The same, with new numbers at only some positions."""
        numbers = self.numbers[:]
        for position, number in changes.items():
            numbers[position] = number
        return self.with_numbers(numbers)

    def exchanged(self, one: int, other: int) -> Data:
        """The record with each of the two numbers in place of the other, everywhere."""
        exchange = {one: other, other: one}
        return self.with_numbers([exchange.get(number, number) for number in self.numbers])

    def _written(self, scope: Scope, record: Data, numbers: Iterator[int]) -> Data:
        record = dict(record)
        for var in self.vars:
            if scope.vars.get(var.name) is var:
                old = record[var.name]
                record[var.name] = from_numbers(var, list(islice(numbers, size_of(var, old))), old)
        for block in scope.blocks():
            record[block.name] = [
                self._written(block.bodies[inner[KIND]], inner, numbers)
                for inner in record[block.name]
            ]
        return record


def flat_values(site: RecordView, vars: Sequence[Var]) -> FlatValues:
    numbers: list[int] = []
    for scope, record in site.scope.records(site.record):
        for var in vars:
            if scope.vars.get(var.name) is var:
                numbers += as_numbers(var, record[var.name])
    return FlatValues(site, vars, numbers)


def whole(format: Format, data: Data) -> RecordView:
    return RecordView(format.top, data, {})


def editable(format: Format) -> list[Var]:
    """The variables whose values can change while the input keeps its shape."""
    return [var for var in format.variables() if var.role != "length"]


def families(format: Format) -> list[list[Var]]:
    """Groups of variables whose values may be compared with each other; then each array alone."""
    alike: dict[object, list[Var]] = {}
    for var in editable(format):
        alike.setdefault((var.choices, var.decimals, var.into), []).append(var)
    together = [family for family in alike.values() if len(family) > 1]
    repeated = (var for var in editable(format) if var.shape or var.name not in format.top.vars)
    return together + [[var] for var in repeated]


def row_length(var: Var, data: Data) -> int:
    """The distance in a grid's flat values between vertical neighbours.

    1 for any other variable.
    """
    rows = data.get(var.name) if len(var.shape) == 2 else None
    return len(rows[0]) if rows else 1


def pointers(scope: Scope, dimension: str) -> list[Var]:
    """The indexes into a dimension of this scope."""
    return [var for var, _ in scope.all_vars() if var.into == dimension]


def required_marks(var: Var, data: Data) -> list[Any]:
    return [mark for mark, bounds in var.counts.items() if limits(bounds, data)[0] > 0]
