"""An input as text."""

import sys
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import Any

from judge.format.expressions import KIND, Data
from judge.format.reader import IllegalInput as IllegalInput
from judge.format.reader import Reader
from judge.format.spec import Block, Format, Scope, Step
from judge.format.variables import Var


def allow_long_integers() -> None:
    """Python refuses to convert integers of over 4,300 digits, and contests use longer ones."""
    sys.set_int_max_str_digits(0)


def read(format: Format, text: str) -> Data:
    """The values of a legal input. Raises IllegalInput for any other."""
    allow_long_integers()
    reader = Reader(text.rstrip().split("\n") if text.strip() else [])
    data = reader.record(format.top, {})
    if reader.at < len(reader.lines):
        raise IllegalInput(reader.at + 1, "the input should have ended before this line")
    return data


def write(format: Format, data: Data) -> str:
    allow_long_integers()  # the format may have been parsed in another process
    lines: list[str] = []
    _add_lines(format.top, data, lines)
    lines.append("")
    return "\n".join(lines)


def values_by_variable(scope: Scope, data: Data) -> Iterator[tuple[Var, Any]]:
    """Each variable with its value or array, once for every record that holds it."""
    for inner, record in scope.records(data):
        for var in inner.vars.values():
            yield var, record[var.name]


def _add_lines(scope: Scope, data: Data, lines: list[str]) -> None:
    for item in scope.layout:
        if isinstance(item, tuple):
            lines.append(" ".join([word for part in item if (word := _field(part, data))]))
            continue
        if isinstance(item, Block):
            for record in data[item.name]:
                _add_lines(item.bodies[record[KIND]], record, lines)
        elif len(item.shape) == 2:
            var = item.vars[0]
            lines += [_row(var, row) for row in data[var.name]]
        else:
            columns = [map(_printer(var), data[var.name]) for var in item.vars]
            lines += map(" ".join, zip(*columns, strict=True))
        if item.ending and item.ending.sentinel:
            lines.append(" ".join(item.ending.sentinel))


def _field(part: Step | str, data: Data) -> str:
    if isinstance(part, str):
        return part
    var = part.vars[0]
    if var.shape:
        return _row(var, data[var.name])
    return decimal_text(data[var.name], var.decimals) if var.decimals else str(data[var.name])


def _row(var: Var, values: list[Any]) -> str:
    return "".join(values) if var.letters else " ".join(map(_printer(var), values))


def _printer(var: Var) -> Callable[[Any], str]:
    if var.choices:
        return var.spellings.__getitem__
    return partial(decimal_text, digits=var.decimals) if var.decimals else str


def decimal_text(value: Fraction, digits: int) -> str:
    whole, part = divmod(abs(value.numerator) * 10**digits // value.denominator, 10**digits)
    return f"{'-' if value.numerator < 0 else ''}{whole}.{part:0{digits}}"
