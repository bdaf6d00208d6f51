"""Random edits. What they give may be illegal, and need not be simpler."""

from random import Random

from judge.format.edits.views import Strip
from judge.format.expressions import Data
from judge.format.variables import Var
from judge.shrink.structured.candidate import Structured
from judge.shrink.structured.edges import edge_lists
from judge.shrink.structured.lowering import changed, editable, exchanged, families, row_length
from judge.shrink.structured.slices import deleted, dimensions, is_square, modes, other_kinds


def mutated(rng: Random, input: Structured) -> Data:
    """With a few values changed, some rows exchanged or a record of another kind."""
    data, variables, roll = input.data, editable(input.format), rng.random()
    if roll > 0.9 and (changes_of_kind := list(other_kinds(input))):
        return rng.choice(changes_of_kind)() or data
    if roll < 0.12 or not variables:
        return _reordered(rng, input)
    if roll < 0.27 and (groups := families(input.format)):
        return _changed_together(rng, input.values(rng.choice(groups)))
    var = rng.choices(variables, [1 + 2 * len(var.shape) for var in variables])[0]
    values = input.values([var])
    if not values.numbers:
        return data
    return changed(values, _changes(rng, var, values.numbers, data))


def _changes(rng: Random, var: Var, numbers: list[int], data: Data) -> dict[int, int]:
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
        return {at: rng.randint(0, min(high, max(numbers) + 1))}
    if var.role == "index":
        return {at: rng.randint(low, data.get(var.into, max(numbers) + 1))}
    near = (now - 1, now + 1, now - 1, now + 1, now - 2, now + 2, numbers[other])
    far = (now // 2, now * 2, -now, high, var.simplest() + rng.randint(0, 9))
    return {at: rng.choice(near + far)}


def _changed_together(rng: Random, values: Strip) -> Data:
    numbers, roll = values.numbers, rng.random()
    if values.vars[0].role != "value" or values.vars[0].choices:
        return exchanged(values, *rng.choices(numbers or [0], k=2))
    if roll < 0.3:  # makes room between values that are as close as they can be
        return values.with_numbers([2 * number for number in numbers])
    by = rng.choice((-1, -1, 1))
    return values.with_numbers([number + by * (rng.random() < 0.7) for number in numbers])


def _reordered(rng: Random, input: Structured) -> Data:
    site = rng.choice(list(input.sites()))
    tables = [[var.name for var in step.vars] for step in site.scope.plain_steps() if step.shape]
    tables += [[block.name] for block in site.scope.blocks()]
    names = rng.choice(tables) if tables else []
    if not names or not site.record[names[0]]:
        return input.data
    record = dict(site.record)
    one, other = rng.choices(range(len(record[names[0]])), k=2)
    for name in names:
        record[name] = rows = record[name][:]
        rows[one], rows[other] = rows[other], rows[one]
    return site.replaced(record)


def shortened(rng: Random, input: Structured) -> Data | None:
    """Without one position of a dimension, or one edge. Another dimension may grow instead."""
    graphs = list(edge_lists(input))
    if graphs and rng.random() < 0.5:
        edges = rng.choice(graphs)
        row = rng.randrange(len(edges.tails))
        return rng.choice(edges.edits())(range(row, row + 1))
    if not (choices := list(dimensions(input))):
        return None
    site, var = rng.choice(choices)
    row, column = (rng.randrange(site.record[var.name]) for _ in range(2))
    columns = range(column, column + 1) if is_square(site, var) else ()
    partners = [name for name in var.partners if name in site.record]
    shorter = deleted(site, var, range(row, row + 1), rng.choice(modes(site, var)), columns)
    if partners and site.within is None and rng.random() < 0.25:
        partner = rng.choice(partners)
        return shorter | {partner: shorter[partner] + 1}
    return shorter
