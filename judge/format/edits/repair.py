"""Repairing what an edit broke, where the format says how. The rules still have the last word."""

from random import Random
from typing import Any

from judge.format.edits.views import as_numbers, from_numbers
from judge.format.expressions import KIND, Data
from judge.format.generating.arrays import NoRoom, element_ranges, number_range, pinned
from judge.format.generating.values import fit_sum
from judge.format.spec import Block, Format, Scope, Var
from judge.format.validate import is_legal, length_of, limits


def made_legal(format: Format, data: Data) -> Data | None:
    if is_legal(format, data):
        return data
    try:
        mended = _mended(format.top, data, {})
    except NoRoom:
        return None
    return mended if mended != data and is_legal(format, mended) else None


def _mended(scope: Scope, record: Data, outer: Data) -> Data:
    data = outer | record
    for step in scope.steps:
        if isinstance(step, Block):
            records = _resized(data[step.name], length_of(step.count, data))
            data[step.name] = [
                _mended(step.bodies[inner[KIND]], inner, data | step.at(number))
                for number, inner in enumerate(records, 1)
            ]
            continue
        for var in step.vars:
            data[var.name] = _array(var, data) if var.shape else _scalar(var, data)
    return {name: data[name] for name in record}


def _resized(items: list[Any], length: int) -> list[Any]:
    """Cut short, or stretched a little by repeating the last item."""
    if not 0 <= length <= 2 * len(items):
        raise NoRoom
    return items[:length] + items[-1:] * (length - len(items))


def _scalar(var: Var, data: Data) -> Any:
    if var.choices:
        if data[var.name] not in var.choices:
            raise NoRoom(var)
        return data[var.name]
    low, high = number_range(var, data)
    return var.from_number(min(max(var.to_number(data[var.name]), low), high))


def _array(var: Var, data: Data) -> list[Any]:
    height, *width = (length_of(length, data) for length in var.shape)
    values = _resized(data[var.name], height)
    if width:
        values = [_resized(row, width[0]) for row in values]
    if values and not var.choices:
        values = from_numbers(var, _in_range(var, as_numbers(var, values), data), values)
    if var.direction and not width:
        values.sort(reverse=var.direction < 0)
    return pinned(var, values, data)


def _in_range(var: Var, numbers: list[int], data: Data) -> list[int]:
    if var.permutation:
        ranks = [0] * len(numbers)
        for rank, k in enumerate(sorted(range(len(numbers)), key=numbers.__getitem__), var.base):
            ranks[k] = rank
        return ranks
    if var.varies_by_element:
        ranges = element_ranges(var, data, range(len(numbers)))
        return [min(max(n, low), high) for n, (low, high) in zip(numbers, ranges, strict=True)]
    low, high = number_range(var, data)
    numbers = [low if n < low else high if n > high else n for n in numbers]
    least, most = limits(var.total, data, var.decimals)
    if not least <= sum(numbers) <= most:
        fit_sum(Random(0), numbers, low, high, min(max(sum(numbers), least), most))
    return numbers
