"""Small random changes to an input: for the guided search, the shrinker and the explanations."""

from collections.abc import Callable
from random import Random

from judge.format.edits.cut import cut
from judge.format.edits.lines import as_kind, kind_changes
from judge.format.edits.repair import made_legal
from judge.format.edits.views import (
    FlatValues,
    editable,
    families,
    flat_values,
    record_views,
    row_length,
    whole,
)
from judge.format.expressions import Data
from judge.format.spec import Format
from judge.format.variables import Var

# Draws a token worth trying in a variable: one number, the letters of a word, or nothing.
Dictionary = Callable[[Var, Random], list[int]]


def neighbour(format: Format, data: Data, rng: Random, dictionary: Dictionary) -> Data:
    """A legal input that is a few changes away, perhaps of another size."""
    for _ in range(rng.choice((1, 1, 2, 2, 3, 5))):
        roll = rng.random()
        if roll < 0.3:
            changed = _resized(format, data, rng)
        elif roll < 0.4:
            changed = _shifted(format, data, rng)
        else:
            changed = mutated(format, data, rng, dictionary if roll < 0.6 else None)
        data = made_legal(format, changed) or data
    return data


def mutated(format: Format, data: Data, rng: Random, dictionary: Dictionary | None = None) -> Data:
    """The input with one change that keeps every length. The result may be illegal."""
    variables = editable(format)
    targets = [var for var in variables if not var.is_dimension]
    if dictionary and targets and rng.random() < 0.95:
        return _with_tokens(
            flat_values(whole(format, data), [rng.choice(targets)]), rng, dictionary
        )
    roll = rng.random()
    if roll > 0.9 and (changes := list(kind_changes(format, data))):
        return as_kind(*rng.choice(changes))
    if roll < 0.12 or not variables:
        return _with_rows_swapped(format, data, rng)
    if roll < 0.27 and (groups := families(format)):
        return _changed_together(flat_values(whole(format, data), rng.choice(groups)), rng)
    var = rng.choices(variables, [1 + 2 * len(var.shape) for var in variables])[0]
    values = flat_values(whole(format, data), [var])
    return values.changed(_point_change(var, values.numbers, data, rng)) if values.numbers else data


def _with_tokens(values: FlatValues, rng: Random, dictionary: Dictionary) -> Data:
    """Write the dictionary's tokens in. A word may run backwards, or in any direction of a grid."""
    (var,), data, count = values.vars, values.site.record, len(values.numbers)
    width = row_length(var, data)
    onward = (1, width - 1, width, width + 1)
    strides = (1, 1, 1, -1) if width == 1 else (*onward, *(-stride for stride in onward))
    numbers = values.numbers[:]
    for _ in range(rng.choice((1, 1, 1, 2, 3, count)) if count else 0):
        token = dictionary(var, rng) or [_any_number(var, numbers, rng)]
        stride = rng.choice(strides)
        reach = abs(stride) * (len(token) - 1)
        start = rng.randrange(max(count - reach, 1)) + (reach if stride < 0 else 0)
        for k, number in enumerate(token):
            if 0 <= start + k * stride < count:
                numbers[start + k * stride] = number
    return values.with_numbers(numbers)


def _any_number(var: Var, present: list[int], rng: Random) -> int:
    """A number for the variable: mostly one that is there already, or next to it."""
    if rng.random() < 0.75:
        return rng.choice(present) + rng.choice((-1, 0, 0, 1))
    return rng.randint(*var.span)


def _point_change(var: Var, numbers: list[int], data: Data, rng: Random) -> dict[int, int]:
    """New numbers for one or two positions."""
    count, (low, high) = len(numbers), var.span
    at, other = rng.randrange(count), rng.randrange(count)
    if var.choices and rng.random() < 0.6:  # move a mark, mostly to a cell beside it
        at = rng.choice([k for k, number in enumerate(numbers) if number] or [at])
        if rng.random() < 0.7:
            other = (at + rng.choice((1, -1)) * rng.choice((1, row_length(var, data)))) % count
        return {at: numbers[other], other: numbers[at]}
    if count > 1 and rng.random() < (0.9 if var.permutation else 0.15):
        return {at: numbers[other], other: numbers[at]}
    now = numbers[at]
    if var.choices:
        return {at: rng.randint(0, min(high, max(0, *numbers) + 1))}
    if var.role == "index":
        return {at: rng.randint(low, max(low, data.get(var.into, max(numbers) + 1)))}
    near = (now - 1, now + 1, now - 1, now + 1, now - 2, now + 2, numbers[other])
    far = (now // 2, now * 2, -now, high, var.simplest() + rng.randint(0, 9))
    return {at: rng.choice(near + far)}


def _changed_together(values: FlatValues, rng: Random) -> Data:
    numbers, roll = values.numbers, rng.random()
    if not values.vars[0].is_quantity:
        return values.exchanged(*rng.choices(numbers or [0], k=2))
    if roll < 0.3:  # doubling makes room between values that are as close as they can be
        return values.with_numbers([2 * number for number in numbers])
    by = rng.choice((-1, -1, 1))
    return values.with_numbers([number + by * (rng.random() < 0.7) for number in numbers])


def _with_rows_swapped(format: Format, data: Data, rng: Random) -> Data:
    site = rng.choice(list(record_views(format, data)))
    tables = [step.names for step in site.scope.steps if step.shape]
    names = rng.choice(tables) if tables else []
    if not names or not site.record[names[0]]:
        return data
    record = dict(site.record)
    one, other = rng.choices(range(len(record[names[0]])), k=2)
    for name in names:
        record[name] = rows = record[name][:]
        rows[one], rows[other] = rows[other], rows[one]
    return site.replaced(record)


def _shifted(format: Format, data: Data, rng: Random) -> Data:
    """All values move together, which keeps the equalities and differences among them."""
    values = flat_values(
        whole(format, data), [var for var in format.variables() if var.is_quantity]
    )
    by = rng.choice((-1, 1, 1)) * int(1000 ** rng.random() ** 2)
    return values.with_numbers([number + by for number in values.numbers])


def _resized(format: Format, data: Data, rng: Random) -> Data:
    """One dimension loses a position, or gains one that repair fills with the last element."""
    sizes = [
        (site, var)
        for site in record_views(format, data)
        for var in site.scope.vars.values()
        if var.is_dimension and not var.shape and not var.decimals
    ]
    if not sizes:
        return data
    site, dimension = rng.choice(sizes)
    size = site.record[dimension.name]
    if size > max(0, dimension.least) and rng.random() < 1 / 3:
        gone = [rng.randrange(size)]
        return site.replaced(cut(site, dimension.name, gone, rng.choice(("drop", "back"))))
    record = site.record | {dimension.name: size + 1}
    own = [var for var in site.scope.vars.values() if var.is_quantity]
    if (lone := [var.name for var in own if not var.shape]) and rng.random() < 0.5:
        # A lone number grows too, as a sum would.
        lasts = [record[var.name][-1] for var in own if len(var.shape) == 1 and record[var.name]]
        record[rng.choice(lone)] += int(rng.choice([1, *lasts]))
    return site.replaced(record)
