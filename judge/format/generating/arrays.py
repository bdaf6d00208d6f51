"""Filling one array, matrix or column so that its rules hold by construction."""

from collections.abc import Sequence
from random import Random
from typing import Any

from judge.format.expressions import POSITION, Data
from judge.format.functions import flat
from judge.format.generating.style import Style
from judge.format.generating.values import (
    UNIFORM,
    Spread,
    any_spread,
    draw_distinct,
    draw_many,
    draw_one,
    fit_sum,
)
from judge.format.spec import Rule, Var
from judge.format.validate import UNDEFINED, limits


class NoRoom(Exception):
    """What was drawn so far leaves no legal value for this variable."""

    def rules(self) -> list[Rule]:
        sides = [side for var in self.args for side in (var.bounds, *var.counts.values())]
        return list({r: None for side in sides for b in side.lows + side.highs for r in b.rules})


class Rejected(Exception):
    """A rule turned down everything that was tried."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule


def number_range(var: Var, data: Data) -> tuple[int, int]:
    low, high = var.span()
    if var.moving_bounds is not None:
        least, most = limits(var.moving_bounds, data, var.decimals)
        low, high = least if least > low else low, most if most < high else high
        if low > high:
            raise NoRoom(var)
    return low, high


def element_ranges(var: Var, data: Data, positions: Sequence[int]) -> list[tuple[int, int]]:
    """The range of each of some elements, whose bounds may depend on their row."""
    if not var.varies_by_element:
        return [number_range(var, data)] * len(positions) if positions else []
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
    direction = var.direction
    if not direction and var.role == "value" and len(var.shape) == 1 and not var.counts:
        chance = rng.random() if style.spread is None else 1
        direction = style.direction or (1 if chance < 0.06 else -1 if chance < 0.12 else 0)
    if direction and (var.direction or not var.varies_by_element):
        values.sort(reverse=direction < 0)
    return values


def _numbers(rng: Random, style: Style, var: Var, data: Data, count: int) -> list[int]:
    spread = style.spread or any_spread(rng)
    far = var.role == "index" and style.stretched and spread.mode != "min"
    if var.role == "index" and not style.stretched and rng.random() < 0.8:
        spread = UNIFORM
    if var.varies_by_element and not var.choices:
        if far:  # long intervals, and parents that make a path
            spread = Spread("top", 1 if spread.mode == "max" else 3)
        ranges = element_ranges(var, data, range(count))
        return [draw_one(rng, spread, low, high) for low, high in ranges]
    low, high = number_range(var, data)
    if far:
        spread = Spread("near", max(2, (high - low) // 50))
    if var.distinct:
        if count > high - low + 1:
            raise NoRoom(var)
        numbers = draw_distinct(rng, spread, low, high, count)
        return sorted(numbers, reverse=style.direction < 0) if style.direction else numbers
    numbers = draw_many(rng, spread, low, high, count)
    if var.total.lows or var.total.highs:
        least, most = limits(var.total, data, var.decimals)
        # A choice's number is its rank, which tells the sum only if the choices have no gaps.
        base = var.choices[0] if var.choices else 0
        if not var.choices or var.choices == tuple(range(base, base + len(var.choices))):
            total = min(max(sum(numbers) + base * count, least), most) - base * count
            fit_sum(rng, numbers, low, high, total)
    return numbers


def _choices(rng: Random, style: Style, var: Var, count: int) -> list[Any]:
    plain = [choice for choice in var.choices if choice not in var.counts] or [var.choices[0]]
    if len(plain) == 1:
        return plain * count
    if style.density is not None:
        if style.density in (0, 1):
            return [plain[-1 if style.density else 0]] * count
        weights = [1 - style.density, *[style.density / (len(plain) - 1)] * (len(plain) - 1)]
        return rng.choices(plain, weights, k=count)
    if len(plain) > 3 and style.spread is UNIFORM:
        return rng.choices(plain, k=count)
    if len(plain) > 3 and rng.random() < 0.75:  # few letters make repeats and palindromes
        few = rng.randint(2, 3)
        plain = rng.choice((plain[:few], plain[:few], plain[-few:], rng.sample(plain, few)))
    random = rng.random
    if len(plain) == 2:
        (first, second), weight = plain, random() + 0.05
        share = weight / (weight + random() + 0.05)
        return [first if random() < share else second for _ in range(count)]
    return rng.choices(plain, [random() + 0.05 for _ in plain], k=count)


def _place_marks(rng: Random, style: Style, var: Var, data: Data, values: list[Any]) -> None:
    if not var.choices:  # numbers were drawn from a range that holds the marks too
        low, high = var.span()
        nearby = map(var.from_number, range(low, min(high, low + len(var.counts)) + 1))
        other = next((value for value in nearby if value not in var.counts), values[0])
        values[:] = [other if value in var.counts else value for value in values]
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
    values = list(map(list, values)) if len(var.shape) == 2 else values[:]
    view = data | {var.name: values}
    try:
        for item, value in var.pins:
            offsets = item.offsets(view)
            wanted = value.value(view)
            if wanted in var.choices if var.choices else wanted * 10**var.decimals % 1 == 0:
                (values[offsets[0]] if len(offsets) > 1 else values)[offsets[-1]] = wanted
        if var.diagonal is not None:
            for k, row in enumerate(values):
                row[k] = var.diagonal.value(view)
    except UNDEFINED:
        pass  # the rule itself then rejects the input
    return values
