"""Shrinking text that has no format. The predicate alone says what is legal."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from judge.shrink.oracle import Fails, Oracle, Shrunk
from judge.shrink.slices import chunks

Lines = list[list[str]]
Edit = Callable[[], Lines]
_NUMBER = re.compile(r"-?[1-9][0-9]{0,30}|0")
_COUNTS = 4  # how many earlier numbers are suspected of counting some lines or tokens
_HEADER = 6  # a line with more tokens holds data, not counts


def shrink_text(text: str, fails: Fails, *, effort: int, seconds: float) -> Shrunk:
    """Delete lines, tokens and letters, lowering any number that counts them; lower numbers."""
    search = _Search(text, Oracle(fails, effort, seconds))
    while not search.oracle.given_up:
        before = search.steps
        for edits in (_without_lines, _without_tokens, _without_letters):
            search.oracle.begin_pass(0.25)
            for level in range(1, len(search.text).bit_length() + 1):
                while search.sweep(partial(edits, level)) and level <= 2:
                    pass
        for lowered in (_lower_equals, _lower_each):
            search.oracle.begin_pass(0.2)
            search.sweep(lowered)
        if search.steps == before:
            break
    return Shrunk(search.text, search.steps, minimal=False)


class _Search:
    def __init__(self, text: str, oracle: Oracle) -> None:
        self.text, self.oracle, self.steps = text, oracle, 0
        self.lines = [line.split() for line in text.splitlines()]
        oracle.renew(len(text) // 2)

    def sweep(self, edits: Callable[[Lines], Iterable[Edit]]) -> bool:
        before, skipped = self.steps, 0
        while (position := self._attempt(islice(edits(self.lines), skipped, None))) is not None:
            # A few places back, since a number that was lowered may go lower still.
            skipped = max(0, skipped + position - _HEADER)
        return self.steps > before

    def _attempt(self, edits: Iterable[Edit]) -> int | None:
        waiting, size, width = enumerate(edits), len(self.text) // 2, 1
        while not self.oracle.pass_is_over and (batch := list(islice(waiting, width))):
            made = [(position, edit()) for position, edit in batch]
            texts = ["".join(" ".join(line) + "\n" for line in lines) for _, lines in made]
            self.oracle.spend(len(batch) * (size // 4 + 50))
            simpler = [k for k, t in enumerate(texts) if (len(t), t) < (len(self.text), self.text)]
            answers = self.oracle.ask([texts[k] for k in simpler], size)
            for k in (k for k, fails in zip(simpler, answers, strict=True) if fails):
                self.text, self.lines, self.steps = texts[k], made[k][1], self.steps + 1
                self.oracle.reached(len(self.text) // 2)
                return made[k][0]
            width = min(2 * width, self.oracle.batch_size(size))
        return None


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


def _runs(lines: Lines) -> Iterator[range]:
    """Stretches of lines that have as many tokens each."""
    start = 0
    for row in range(1, len(lines) + 1):
        if row == len(lines) or len(lines[row]) != len(lines[start]):
            yield range(start, row)
            start = row


def _above(row: int) -> Iterable[int]:
    """Where the counts for a line may be: just above it, or at the very top."""
    return dict.fromkeys(r for r in (*range(row - 1, row - _COUNTS, -1), 0, 1) if 0 <= r < row)


def _without_lines(level: int, lines: Lines) -> Iterator[Edit]:
    def deleted(part: range, counts: list[tuple[int, int, int]], by: int) -> Lines:
        fewer = _with_tokens(lines, [(row, column, n - by) for row, column, n in counts])
        return fewer[: part.start] + fewer[part.stop :]

    for run in _runs(lines):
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

    row = 0
    while row < len(lines):
        size, stop = length(lines[row]), row + 1
        while stop < len(lines) and length(lines[stop]) == size:
            stop += 1
        spans = [range(row, stop), *(range(r, r + 1) for r in range(row, stop)[:_COUNTS])]
        for rows in dict.fromkeys([*spans, range(row + 1, stop)]) if size > 1 else ():
            counts = [c for c in _counts(lines, _above(rows.start)) if c[2] == size][:_COUNTS]
            for part in chunks(size, level, size - 1) if rows else ():
                yield from (partial(deleted, rows, part, [count]) for count in counts)
                if len(rows) == 1 and part.start and lines[rows.start][0] == str(size - 1):
                    yield partial(deleted, rows, part, [(rows.start, 0, size - 1)])
                yield partial(deleted, rows, part, [])
        row = stop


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


def _lower_equals(lines: Lines) -> Iterator[Edit]:
    def replaced(old: str, new: str) -> Lines:
        return [[new if token == old else token for token in line] for line in lines]

    for number in sorted({number for _, _, number in _places(lines)}):
        yield from (partial(replaced, str(number), str(lower)) for lower in _lower(number))


def _lower_each(lines: Lines) -> Iterator[Edit]:
    for row, column, number in _places(lines):
        yield from (partial(_with_tokens, lines, [(row, column, n)]) for n in _lower(number))
