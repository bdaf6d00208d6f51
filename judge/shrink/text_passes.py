"""Passes that delete and lower the parts of a bare text. Only a validator keeps them legal."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from judge.shrink.candidates import Lines, Text
from judge.shrink.reducer import Edit, Pass, Reducer, chunks, sweeping

_NUMBER = re.compile(r"-?[1-9][0-9]{0,30}|0")
_COUNTS = 4  # how many earlier numbers are suspected of counting some lines or tokens
_HEADER = 6  # a line with more tokens holds data, and only its first may be a count
_REWIND = 6  # edits that are tried again after a success, since a number may go lower still


class _Number(NamedTuple):
    row: int
    column: int
    value: int


def _numbers(lines: Lines, rows: Iterable[int], counts_only: bool = False) -> Iterator[_Number]:
    for row in rows:
        line = lines[row][:1] if counts_only and len(lines[row]) > _HEADER else lines[row]
        yield from (_Number(row, k, int(t)) for k, t in enumerate(line) if _NUMBER.fullmatch(t))


def _lowered(lines: Lines, number: _Number | None, by: int) -> Lines:
    lines = lines[:]
    if number:
        lines[number.row] = line = lines[number.row][:]
        line[number.column] = str(number.value - by)
    return lines


def _runs(lengths: list[int]) -> Iterator[range]:
    """Stretches of lines of one length."""
    for _, group in groupby(range(len(lengths)), lengths.__getitem__):
        rows = list(group)
        yield range(rows[0], rows[-1] + 1)


def _above(row: int) -> Iterable[int]:
    """Where the counts for a line may be: just above it, or at the very top."""
    return dict.fromkeys(r for r in (*range(row - 1, row - _COUNTS, -1), 0, 1) if 0 <= r < row)


def _without_lines(level: int, text: Text) -> Iterator[Edit]:
    """Delete some lines, and lower a number that may count them."""
    lines = text.lines

    def deleted(start: int, length: int, count: _Number | None, by: int) -> Lines:
        fewer = _lowered(lines, count, by)
        return fewer[:start] + fewer[start + length :]

    for run in _runs([*map(len, lines)]):
        # A header may look like the lines that it counts, and so may a line after them.
        for count in _numbers(lines, [*_above(run.start), *run[:3]], counts_only=True):
            first = max(run.start, count.row + 1)
            if -1 <= run.stop - first - count.value <= _COUNTS:
                size = min(count.value, run.stop - first)
                for part in chunks(size, level, size):
                    yield partial(deleted, first + part.start, len(part), count, len(part))
    for part in chunks(len(lines), level, len(lines) - 1):
        yield partial(deleted, part.start, len(part), None, 0)
    # A test case of `level` lines, with the number of cases at the top.
    cases = next(_numbers(lines, [0] if lines else [], counts_only=True), None)
    if cases and level <= _HEADER and 1 < cases.value < len(lines):
        for start in range(len(lines) - level, 0, -1):
            yield partial(deleted, start, level, cases, 1)


def _without_items(level: int, text: Text, letters: bool = False) -> Iterator[Edit]:
    """Delete some tokens of a line, or letters of a lone word; or a matrix's columns of them."""
    lines = text.lines

    def items(line: list[str]) -> Sequence[str]:
        return line if not letters else line[0] if len(line) == 1 else ""

    def deleted(rows: range, part: range, count: _Number | None) -> Lines:
        fewer = _lowered(lines, count, len(part))
        for row in rows:
            kept = [*items(fewer[row])[: part.start], *items(fewer[row])[part.stop :]]
            fewer[row] = ["".join(kept)] if letters else kept
        return fewer

    for run in _runs([len(items(line)) for line in lines]):
        size = len(items(lines[run.start]))
        spans = [run, *(range(row, row + 1) for row in run[:_COUNTS]), run[1:]]
        for rows in dict.fromkeys(filter(None, spans)) if size > 1 else ():
            above = _numbers(lines, _above(rows.start), counts_only=True)
            counts = [count for count in above if count.value == size][:_COUNTS]
            for part in chunks(size, level, size - 1):
                yield from (partial(deleted, rows, part, count) for count in counts)
                if len(rows) == 1 and part.start and lines[rows.start][0] == str(size - 1):
                    yield partial(deleted, rows, part, _Number(rows.start, 0, size - 1))
                yield partial(deleted, rows, part, None)


def _at_every_level(edits: Callable[[int, Text], Iterator[Edit]], reducer: Reducer[Text]) -> None:
    """Delete halves, then quarters and so on. The first two repeat for as long as they help."""
    for level in range(1, len(reducer.current.text).bit_length() + 1):
        while reducer.sweep(partial(edits, level), rewind=_REWIND) and level <= 2:
            pass


def _nearer_zero(number: int) -> list[int]:
    size, sign = abs(number), -1 if number < 0 else 1
    sizes = (0, 1, size // 10, size // 2, size - size // 8, size - size // 128, size - 1)
    return [sign * lower for lower in dict.fromkeys(sizes) if 0 <= lower < size]


def _lower_equals(text: Text) -> Iterator[Edit]:
    def replaced(old: str, new: str) -> Lines:
        return [[new if token == old else token for token in line] for line in text.lines]

    for old in sorted({int(token) for token in text.text.split() if _NUMBER.fullmatch(token)}):
        yield from (partial(replaced, str(old), str(new)) for new in _nearer_zero(old))


def _lower_each(text: Text) -> Iterator[Edit]:
    for number in _numbers(text.lines, range(len(text.lines))):
        for new in _nearer_zero(number.value):
            yield partial(_lowered, text.lines, number, number.value - new)


TEXT_PASSES: list[Pass[Text]] = [
    Pass(partial(_at_every_level, _without_lines), 0.25),
    Pass(partial(_at_every_level, _without_items), 0.25),
    Pass(partial(_at_every_level, partial(_without_items, letters=True)), 0.25),
    sweeping(_lower_equals, 0.2, _REWIND),
    sweeping(_lower_each, 0.2, _REWIND),
]
