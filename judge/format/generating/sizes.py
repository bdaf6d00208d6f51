"""How large an input is, and how large a format lets one be.

Both are counted in the same unit, cells: the elements of arrays, and the values of repeated lines
that have no array. So an input can be shown to be of the largest size by comparing two numbers.
"""

import math
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct

from judge.format.edits.views import size_of
from judge.format.expressions import KIND, Data
from judge.format.generating.arrays import EmptyRange, number_range
from judge.format.generating.style import End
from judge.format.spec import Block, Format, Scope, Step
from judge.format.validate import broken_rule, length_of

_NUDGES = 20  # steps down from a bound, for a rule such as `N % 2 == 1`


class SizeEstimate(NamedTuple):
    """The size that an input would have, worked out from the format."""

    cells: int = 0
    bytes: int = 0  # if every value is as long as it can be
    records: int = 0


class Size(Struct, frozen=True):
    """The measured size of an input."""

    cells: int
    dimensions: Mapping[str, int]  # the highest value of each


def estimate_size(format: Format, ends: Mapping[str, End]) -> SizeEstimate:
    """Estimate the size with each dimension as high as it can be, or at its low end, or halfway."""
    return _room(format.top, {}, ends)


def measure(format: Format, data: Data) -> Size:
    dimensions: dict[str, int] = {}
    return Size(_cells(format.top, data, dimensions), dimensions)


def _room(scope: Scope, outer: Data, ends: Mapping[str, End]) -> SizeEstimate:
    data, cells, size, records = dict(outer), 0, scope.scalar_bytes, 0
    for step in scope.steps:
        if isinstance(step, Block):
            count = max(length_of(step.count, data), 0)
            inner = step.plan.start(data) | step.at(1)
            for budget in step.budgets if count else ():
                with suppress(KeyError):
                    inner[budget.key] = budget.limit.value(data) // count
            each = [_room(body, inner, ends) for body in step.bodies]
            cells += count * (_flat_cells(step) or max(room.cells for room in each))
            size += count * max(room.bytes for room in each)
            records += count * (1 + max(room.records for room in each))
        elif step.shape:
            rows = math.prod(max(length_of(length, data), 0) for length in step.shape)
            cells, size = cells + rows * len(step.vars), size + rows * step.row_bytes
        else:
            data[step.vars[0].name] = _scalar(step, data, ends.get(step.vars[0].name))
    return SizeEstimate(cells, size, records)


def _scalar(step: Step, data: Data, end: End | None) -> object:
    """Arrays are never made here, so a bound or a rule that reads one is passed over."""
    var = step.vars[0]
    if var.choices:
        return min(var.choices) if end == "low" else max(var.choices)
    low, high = var.span
    with suppress(KeyError, EmptyRange):
        low, high = number_range(var, data)
    wanted = low if end == "low" else (low + high + 1) // 2 if end == "half" else high
    with suppress(KeyError, EmptyRange):
        for number in range(wanted, max(low, wanted - _NUDGES) - 1, -1):
            value = var.from_number(var.repaired(data, [number])[0] if var.is_dimension else number)
            if not broken_rule(step.rules, data | {var.name: value}):
                return value
    return var.from_number(wanted)


def _flat_cells(block: Block) -> int:
    """What each of its records counts for, if none has an array or a block. Otherwise 0."""
    if any(step.shape for body in block.bodies for step in body.steps):
        return 0
    return max(body.scalar_count for body in block.bodies)


def _cells(scope: Scope, record: Data, dimensions: dict[str, int]) -> int:
    cells = 0
    for name, var in scope.vars.items():
        if var.shape:
            cells += size_of(var, record[name])
        elif var.is_dimension and record[name] >= dimensions.get(name, 0):
            dimensions[name] = record[name]
    for block in scope.blocks():
        records = record[block.name]
        if flat := _flat_cells(block):
            cells += flat * len(records)
            continue
        each = [_cells(block.bodies[inner[KIND]], inner, dimensions) for inner in records]
        # Lines of several kinds count alike, as no input has only the longest kind.
        cells += sum(each) if len(block.bodies) == 1 else len(each) * max(each, default=0)
    return cells
