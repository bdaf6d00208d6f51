"""Passes that delete and lower the parts of a bare text. Only a validator keeps them legal."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby, islice

from judge.shrink.candidates import Lines, Text
from judge.shrink.reducer import Edit, Pass, Reducer, chunks, sweeping

_NUMBER = re.compile(r"-?[1-9][0-9]{0,30}|0")
_COUNTS = 4  # how many earlier numbers are suspected of counting some lines or tokens
_HEADER = 6  # a line with more tokens holds data, not counts
_REWIND = 6  # edits are tried again after a success, since a lowered number may go lower still


def _counts(lines: Lines, rows: Iterable[int]) -> Iterator[tuple[int, int, int]]:
    """The row, column and value of each number in these rows that could be a count."""
    for row in rows:
        for column, token in enumerate(lines[row][: _HEADER if len(lines[row]) <= _HEADER else 1]):
            if _NUMBER.fullmatch(token):
                yield row, column, int(token)


def _with_tokens(lines: Lines, changes: Iterable[tuple[int, int, object]]) -> Lines:
    lines = lines[:]
    for row, column, token in changes:
        lines[row] = [*lines[row][:column], str(token), *lines[row][column + 1 :]]
    return lines


def _runs(lines: Lines, length: Callable[[list[str]], int]) -> Iterator[range]:
    """Stretches of lines of one length."""
    for _, group in groupby(range(len(lines)), lambda row: length(lines[row])):
        rows = list(group)
        yield range(rows[0], rows[-1] + 1)


def _above(row: int) -> Iterable[int]:
    """Where the counts for a line may be: just above it, or at the very top."""
    return dict.fromkeys(r for r in (*range(row - 1, row - _COUNTS, -1), 0, 1) if 0 <= r < row)


def _without_lines(level: int, lines: Lines) -> Iterator[Edit]:
    """Delete some lines, lowering a number that may count them."""

    def deleted(part: range, counts: list[tuple[int, int, int]], by: int) -> Lines:
        fewer = _with_tokens(lines, [(row, column, n - by) for row, column, n in counts])
        return fewer[: part.start] + fewer[part.stop :]

    for run in _runs(lines, len):
        # A header may look like the lines that it counts, and so may a line after them.
        for row, column, count in _counts(lines, [*_above(run.start), *run[:3]]):
            first = max(run.start, row + 1)
            if -1 <= run.stop - first - count <= _COUNTS:
                size = min(count, run.stop - first)
                for part in chunks(size, level, size):
                    gone = range(first + part.start, first + part.stop)
                    yield partial(deleted, gone, [(row, column, count)], len(part))
    for part in chunks(len(lines), level, len(lines) - 1):
        yield partial(deleted, part, [], 0)
    # A test case of a few lines, with the count at the top.
    for cases in islice(_counts(lines, range(len(lines))[:1]), 1) if level <= _HEADER else ():
        for start in range(len(lines) - level, 0, -1) if 1 < cases[2] < len(lines) else ():
            yield partial(deleted, range(start, start + level), [cases], 1)


def _without_items(
    level: int, lines: Lines, length: Callable[[list[str]], int], cut: Callable[..., list[str]]
) -> Iterator[Edit]:
    """Delete part of a line, or the same part of the like lines that follow, as in a matrix."""

    def deleted(rows: range, part: range, counts: list[tuple[int, int, int]]) -> Lines:
        fewer = _with_tokens(lines, [(row, column, n - len(part)) for row, column, n in counts])
        fewer[rows.start : rows.stop] = [cut(fewer[row], part) for row in rows]
        return fewer

    for run in _runs(lines, length):
        size = length(lines[run.start])
        spans = [run, *(range(row, row + 1) for row in run[:_COUNTS]), run[1:]]
        for rows in dict.fromkeys(spans) if size > 1 else ():
            counts = [c for c in _counts(lines, _above(rows.start)) if c[2] == size][:_COUNTS]
            for part in chunks(size, level, size - 1) if rows else ():
                yield from (partial(deleted, rows, part, [count]) for count in counts)
                if len(rows) == 1 and part.start and lines[rows.start][0] == str(size - 1):
                    yield partial(deleted, rows, part, [(rows.start, 0, size - 1)])
                yield partial(deleted, rows, part, [])


def _without_tokens(level: int, lines: Lines) -> Iterator[Edit]:
    return _without_items(level, lines, len, lambda line, p: line[: p.start] + line[p.stop :])


def _without_letters(level: int, lines: Lines) -> Iterator[Edit]:
    def letters(line: list[str]) -> int:
        return len(line[0]) if len(line) == 1 else 0

    return _without_items(
        level, lines, letters, lambda line, p: [line[0][: p.start] + line[0][p.stop :]]
    )


def _lower(number: int) -> list[int]:
    size, sign = abs(number), -1 if number < 0 else 1
    sizes = (0, 1, size // 10, size // 2, size - size // 8, size - size // 128, size - 1)
    return [sign * lower for lower in dict.fromkeys(sizes) if 0 <= lower < size]


def _places(lines: Lines) -> Iterator[tuple[int, int, int]]:
    for row, line in enumerate(lines):
        yield from (
            (row, k, int(token)) for k, token in enumerate(line) if _NUMBER.fullmatch(token)
        )


def _lower_equals(text: Text) -> Iterator[Edit]:
    def replaced(old: str, new: str) -> Lines:
        return [[new if token == old else token for token in line] for line in text.lines]

    for number in sorted({number for _, _, number in _places(text.lines)}):
        yield from (partial(replaced, str(number), str(lower)) for lower in _lower(number))


def _lower_each(text: Text) -> Iterator[Edit]:
    lines = text.lines
    for row, column, number in _places(lines):
        yield from (partial(_with_tokens, lines, [(row, column, n)]) for n in _lower(number))


def _at_every_level(edits: Callable[[int, Lines], Iterator[Edit]], reducer: Reducer[Text]) -> None:
    """Delete halves, then quarters and so on. The first two repeat for as long as they help."""

    def at(level: int, text: Text) -> Iterator[Edit]:
        return edits(level, text.lines)

    for level in range(1, len(reducer.current.text).bit_length() + 1):
        while reducer.sweep(partial(at, level), rewind=_REWIND) and level <= 2:
            pass


TEXT_PASSES: list[Pass[Text]] = [
    Pass(partial(_at_every_level, _without_lines), 0.25),
    Pass(partial(_at_every_level, _without_tokens), 0.25),
    Pass(partial(_at_every_level, _without_letters), 0.25),
    sweeping(_lower_equals, 0.2, _REWIND),
    sweeping(_lower_each, 0.2, _REWIND),
]
