"""Filling one array, matrix or column so that its rules hold by construction."""

from collections.abc import Sequence
from random import Random
from typing import Any

from judge.inputs.expressions import POSITION, Data
from judge.inputs.functions import flat
from judge.inputs.spec import Var
from judge.inputs.style import Style
from judge.inputs.validate import UNDEFINED, limits, varies_by_element
from judge.inputs.values import (
    UNIFORM,
    Spread,
    any_spread,
    draw_distinct,
    draw_many,
    draw_one,
    fit_sum,
)


class NoRoom(Exception):
    """What was drawn so far leaves no legal value for this variable."""


def number_range(var: Var, data: Data) -> tuple[int, int]:
    if var.choices:
        return 0, len(var.choices) - 1
    low, high = limits(var.bounds, data, var.decimals)
    if isinstance(low, float) or isinstance(high, float):  # its only bound was an empty array
        low, high = max(low, var.span()[0]), min(high, var.span()[1])
    if low > high:
        raise NoRoom(var)
    return low, high


def element_ranges(var: Var, data: Data, positions: Sequence[int]) -> list[tuple[int, int]]:
    """The range of each of some elements, whose bounds may depend on their row."""
    names = {name for bound in var.bounds.lows + var.bounds.highs for name in bound.arrays}
    columns = [("@" + name, flat(data[name])) for name in names]
    view, ranges = dict(data), []
    for position in positions:
        view[POSITION] = position + 1
        for key, column in columns:
            view[key] = column[position]
        ranges.append(number_range(var, view))
    return ranges


def fill(rng: Random, style: Style, var: Var, data: Data, count: int) -> list[Any]:
    """The elements, row by row."""
    if not count:
        return []
    if var.choices and not var.distinct and not var.total.lows + var.total.highs:
        values = _choices(rng, style, var, count)
    else:
        values = _numbers(rng, style, var, data, count)
        if var.choices or var.decimals:
            values = [var.from_number(number) for number in values]
    if var.counts:
        _place_marks(rng, style, var, data, values)
    chance = rng.choice((1, -1, *(0,) * 14)) if style.spread is None else 0
    free = var.role == "value" and len(var.shape) == 1 and not var.counts
    direction = var.direction or (free and (style.direction or chance))
    if direction and (var.direction or not varies_by_element(var.bounds)):
        values.sort(reverse=direction < 0)
    return values


def _numbers(rng: Random, style: Style, var: Var, data: Data, count: int) -> list[int]:
    spread = style.spread or any_spread(rng)
    if var.role == "index" and not style.stretched and rng.random() < 0.8:
        spread = UNIFORM
    if not var.choices and varies_by_element(var.bounds):
        if var.role == "index" and style.stretched:
            spread = Spread("top", 3)  # long intervals, and parents that make a path
        ranges = element_ranges(var, data, range(count))
        return [draw_one(rng, spread, low, high) for low, high in ranges]
    low, high = number_range(var, data)
    if var.role == "index" and style.stretched:
        spread = Spread("near", max(2, (high - low) // 50))
    if var.distinct:
        if count > high - low + 1:
            raise NoRoom(var)
        numbers = draw_distinct(rng, spread, low, high, count)
        return sorted(numbers, reverse=style.direction < 0) if style.direction else numbers
    numbers = draw_many(rng, spread, low, high, count)
    least, most = limits(var.total, data, var.decimals)
    if not least <= sum(numbers) <= most and not var.choices:
        fit_sum(rng, numbers, low, high, min(max(sum(numbers), least), most))
    return numbers


def _choices(rng: Random, style: Style, var: Var, count: int) -> list[Any]:
    plain = [choice for choice in var.choices if choice not in var.counts] or [var.choices[0]]
    if len(plain) == 1:
        return plain * count
    if style.density is not None:
        if style.density == 1:
            return plain[-1:] * count
        weights = [1 - style.density, *[style.density / (len(plain) - 1)] * (len(plain) - 1)]
    else:
        if len(plain) > 3 and rng.random() < 0.75:  # few letters make repeats and palindromes
            few = rng.randint(2, 3)
            plain = rng.choice((plain[:few], plain[:few], plain[-few:], rng.sample(plain, few)))
        weights = [rng.random() + 0.05 for _ in plain]
    return rng.choices(plain, weights, k=count)


def _place_marks(rng: Random, style: Style, var: Var, data: Data, values: list[Any]) -> None:
    wanted = {mark: limits(bounds, data) for mark, bounds in var.counts.items()}
    spare = len(values) - sum(max(0, least) for least, _ in wanted.values())
    required: list[Any] = []
    optional: list[Any] = []
    for mark, (least, most) in wanted.items():
        least = max(0, least)
        room = min(most - least, spare)
        if room < 0:
            raise NoRoom(var)
        extra = room if style.stretched else rng.randint(0, rng.choice((room, min(room, 4))))
        spare -= extra
        required += [mark] * least
        optional += [mark] * extra
    spots = rng.sample(range(len(values)), len(required) + len(optional))
    if style.stretched and len(values) > len(spots) + 2:
        spots = [0, len(values) - 1, *(spot for spot in spots if 0 < spot < len(values) - 1)]
    for spot, mark in zip(spots, required + optional, strict=False):
        values[spot] = mark


def shaped(var: Var, values: list[Any], lengths: Sequence[int]) -> list[Any]:
    if len(lengths) == 1:
        return values
    height, width = lengths
    rows = [values[k * width : (k + 1) * width] for k in range(height)]
    if var.symmetric:
        for k, row in enumerate(rows):
            row[:k] = [rows[above][k] for above in range(k)]
    return rows


def pinned(var: Var, values: list[Any], data: Data) -> list[Any]:
    """The array with the cells that its rules fix set to their values."""
    if not var.pins and var.diagonal is None:
        return values
    values = [row[:] for row in values] if len(var.shape) == 2 else values[:]
    view = data | {var.name: values}
    try:
        for item, value in var.pins:
            *rows, last = item.offsets(view)
            wanted = value.value(view)
            if wanted in var.choices if var.choices else wanted * 10**var.decimals % 1 == 0:
                (values[rows[0]] if rows else values)[last] = wanted
        if var.diagonal is not None:
            for k, row in enumerate(values):
                row[k] = var.diagonal.value(view)
    except UNDEFINED:
        pass  # the rule itself then rejects the input
    return values
