"""The numbers that can be read off an input, named as constraints would name them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from judge.format.expressions import Data
from judge.format.functions import flat
from judge.format.spec import Format, Scope
from judge.format.variables import Var

Kind = Literal["size", "value", "extreme", "sum", "count", "repeats", "descents", "product"]


class Measure(NamedTuple):
    name: str  # such as N, sum(A) or count(S, '#')
    kind: Kind
    of: str  # the variable


# The measures of one line, row or test case, or of the whole input.
Row = dict[Measure, Any]
# By the variables that the rows hold. The whole input is the one row under "".
View = dict[str, list[Row]]
_MOST_LETTERS = 4


def view_of(format: Format, data: Data) -> View:
    view: View = {}
    for scope, record in format.top.records(data):
        own = (m for var in scope.vars.values() for m in _measures(var, record[var.name]))
        view.setdefault(_group(scope), []).append(row := dict(own))
        values = [m for m in row if m.kind == "value"]
        for one, other in pairwise(values[:4]):
            row[Measure(f"{one.name} + {other.name}", "sum", one.of)] = row[one] + row[other]
            row[Measure(f"{one.name} * {other.name}", "product", one.of)] = row[one] * row[other]
        for step in scope.plain_steps():
            columns = [var for var in step.vars if not var.is_text and len(var.shape) == 1]
            if len(columns) > 1:
                keys = [Measure(var.name, "value", var.name) for var in columns]
                cells = zip(*(record[var.name] for var in columns), strict=True)
                rows = view.setdefault(" ".join(step.names), [])
                rows += (dict(zip(keys, each, strict=True)) for each in cells)
    return view


def _group(scope: Scope) -> str:
    names = (name for name, var in scope.vars.items() if not var.hidden)
    return " ".join([*scope.literals, *names]) if scope.parent else ""


def _measures(var: Var, value: Any) -> Iterator[tuple[Measure, Any]]:
    name = var.name
    if not var.shape:
        if not (var.hidden or var.is_text or var.labels):
            yield Measure(name, "size" if var.is_dimension else "value", name), value
        return
    values = flat(value)
    if var.is_word:
        yield Measure(f"len({name})", "size", name), len(values)
    if var.choices and len(var.choices) <= _MOST_LETTERS:
        for letter in var.choices:
            yield Measure(f"count({name}, {letter!r})", "count", name), values.count(letter)
    elif values and not (var.is_text or var.labels):
        yield Measure(f"min({name})", "extreme", name), min(values)
        yield Measure(f"max({name})", "extreme", name), max(values)
        if var.role == "value":
            yield Measure(f"sum({name})", "sum", name), sum(values)
    if len(var.shape) == 1:
        yield Measure(name, "repeats", name), len(values) - len(set(values))
        yield Measure(name, "descents", name), sum(a > b for a, b in pairwise(values))
