"""An input as text."""

import sys
from collections.abc import Iterator
from typing import Any

from judge.format.expressions import KIND, Data
from judge.format.json_lines.reading import JsonReader
from judge.format.json_lines.writing import write_json
from judge.format.lines.printing import array_lines, line_text, table_rows
from judge.format.lines.printing import decimal_text as decimal_text
from judge.format.reader import IllegalInput as IllegalInput
from judge.format.reader import Reader
from judge.format.spec import Block, Format, Scope, Step
from judge.format.variables import Var

_FEW_RECORDS = 1000  # only a very long block holds the same record many times


def allow_long_integers() -> None:
    """Python refuses to convert integers of over 4,300 digits, and contests use longer ones."""
    sys.set_int_max_str_digits(0)


def read(format: Format, text: str) -> Data:
    """The values of a legal input. Raises IllegalInput for any other."""
    allow_long_integers()
    reader = JsonReader(text, format.notation) if format.notation else Reader(text)
    data = reader.record(format.top, {})
    if reader.at < reader.end:
        raise IllegalInput(reader.at + 1, "the input should have ended before this line")
    return data


def is_readable(format: Format, text: str) -> bool:
    try:
        read(format, text)
    except IllegalInput:
        return False
    return True


def write(format: Format, data: Data) -> str:
    allow_long_integers()  # the format may have been parsed in another process
    if format.notation:
        return write_json(format.notation, format.top, data)
    lines: list[str] = []
    _add_lines(format.top, data, data, lines)
    lines.append("")
    return "\n".join(lines)


def values_by_variable(scope: Scope, data: Data) -> Iterator[tuple[Var, Any]]:
    """Each variable with its value or array, once for every record that holds it."""
    for inner, record in scope.records(data):
        for var in inner.vars.values():
            yield var, record[var.name]


def _add_lines(scope: Scope, data: Data, outer: Data, lines: list[str]) -> None:
    for item, names in scope.plain_layout:
        if isinstance(item, tuple):
            plain = " ".join([str(data[name]) for name in names])
            lines.append(plain or line_text(item, data))
            continue
        if isinstance(item, Block):
            _add_records(item, data[item.name], outer | data, lines)
        else:
            lines += _rows(item, data, outer)
        if item.ending and item.ending.sentinel:
            lines.append(" ".join(item.ending.sentinel))


def _add_records(block: Block, records: list[Data], around: Data, lines: list[str]) -> None:
    has_repeats = len(records) > _FEW_RECORDS and len({*map(id, records)}) < len(records)
    written: dict[int, slice] = {}
    for number, record in enumerate(records):
        if number and block.blank_lines:
            lines.append("")
        if not has_repeats:
            _add_lines(block.bodies[record[KIND]], record, around, lines)
        elif id(record) in written:
            lines += lines[written[id(record)]]
        else:
            start = len(lines)
            _add_lines(block.bodies[record[KIND]], record, around, lines)
            written[id(record)] = slice(start, len(lines))


def _rows(step: Step, data: Data, outer: Data) -> list[str]:
    if len(step.shape) == 2:
        rows = array_lines(step, data[step.vars[0].name])
    else:
        rows = list(table_rows(step, data))
    if step.blank_lines and rows:
        height = int(step.layer.value(outer | data)) if step.layer else 1
        rows[height::height] = ["\n" + row for row in rows[height::height]]
    return rows


def literal(value: Any) -> str:
    """A word or a whole number, as `format` and `where` spell it."""
    if not isinstance(value, str):
        return str(value)
    return f"'{value}'" if '"' in value else f'"{value}"'
