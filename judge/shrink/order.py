"""Which of two inputs is simpler."""

from itertools import count
from operator import mul

from judge.format.edits.views import size_of, strip, whole
from judge.format.expressions import KIND, Data
from judge.format.spec import Format, Scope
from judge.format.value_counts import literal_count


def value_count(scope: Scope, record: Data) -> int:
    """How many values and literal words are printed. Each letter of a string is a value."""
    total = literal_count(scope)
    for name, var in scope.vars.items():
        total += 0 if var.hidden else size_of(var, record[name])
    for block in scope.blocks():
        total += sum(value_count(block.bodies[inner[KIND]], inner) for inner in record[block.name])
    return total


def weight(format: Format, data: Data) -> tuple[int, ...]:
    """What decides between inputs with as many values: dimensions, magnitudes, then positions."""
    sums = dict.fromkeys(("length", "range", "value", "index"), 0)
    negatives = disorder = 0
    for var in format.variables():
        numbers = strip(whole(format, data), [var]).numbers
        magnitude = sum(map(abs, numbers))
        sums[var.role] += magnitude - len(numbers) * abs(var.simplest())
        negatives += magnitude - sum(numbers)
        # Marks read best near the start, and numbers in ascending order.
        disorder += sum(map(mul, count(), numbers)) * (1 if var.choices else -1)
    return sums["length"] + sums["range"], sums["value"], sums["index"], negatives, disorder
