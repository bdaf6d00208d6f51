"""Finding the ways in which every sample can be cut into lines, rows and repeated parts."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations, count
from statistics import StatisticsError, correlation
from typing import Any

Lines = list[list[str]]
# By name: a token, a list of them (a matrix row by row), or a repeat's (kind, record) pairs.
Record = dict[str, Any]

_COUNT = re.compile(r"0|[1-9][0-9]{0,7}")
_WORK = 150_000  # about how many lines may be read before giving up; long samples get more
_MAX_PARTS = 10
_MAX_SCALARS = 8  # on one line; more are an array
_MAX_KINDS = 8
_MAX_DEPTH = 2


@dataclass(frozen=True)
class Length:
    names: tuple[str, ...]
    factor: int = 1
    offset: int = 0

    def value(self, record: Record) -> int:
        """Raises ValueError when one of the names holds no number."""
        return self.factor * math.prod(int(record[name]) for name in self.names) + self.offset

    def __str__(self) -> str:
        factors = [str(self.factor)] if self.factor != 1 or not self.names else []
        return "*".join([*factors, *self.names]) + (f"{self.offset:+}" if self.offset else "")


@dataclass(frozen=True)
class Line:
    scalars: tuple[str, ...]
    array: tuple[str, Length] | None = None  # after the scalars
    opener: str = ""  # the word that tells a query's kind


@dataclass(frozen=True)
class Rows:
    count: Length
    names: tuple[str, ...]
    width: Length | None = None  # a matrix has this and one name


@dataclass(frozen=True)
class Repeat:
    name: str
    count: Length | None  # None: until the sentinel, or else until the input ends
    bodies: tuple[tuple["Item", ...], ...]
    openers: tuple[str, ...] = ()
    sentinel: tuple[str, ...] = ()


Item = Line | Rows | Repeat
Layout = tuple[Item, ...]


@dataclass(frozen=True)
class _Cursor:
    lines: Lines
    at: int = 0
    record: Record = field(default_factory=dict)

    @property
    def line(self) -> list[str]:
        return self.lines[self.at] if self.at < len(self.lines) else []

    @property
    def has_ended(self) -> bool:
        return self.at >= len(self.lines)


_Fits = Iterator[tuple[Layout, list[_Cursor]]]


class _GaveUp(Exception):
    pass


def find_layouts(samples: Sequence[Lines]) -> Iterator[tuple[Layout, list[Record]]]:
    """Layouts that account for every line of every sample, those of fewest parts first."""
    start = [_Cursor(lines) for lines in samples]
    for method in (_Finder.counted, _Finder.uncounted):
        finder = _Finder(work_left=_WORK + 20 * sum(map(len, samples)))
        fewest = None
        with suppress(_GaveUp):
            for parts in range(1, _MAX_PARTS + 1):
                for layout, cursors in method(finder, start, parts):
                    if _parts(layout) == parts and all(cursor.has_ended for cursor in cursors):
                        fewest = fewest or parts
                        yield layout, [cursor.record for cursor in cursors]
                # N rows may really be N-1 rows and a line, so one more part is worth a look.
                if fewest and parts > fewest:
                    break
        if fewest:
            return


def _parts(layout: Layout) -> int:
    """How complex it is. A list of queries counts as one part, however many kinds it has."""
    return sum(
        1 + _parts(item.bodies[0]) if isinstance(item, Repeat) and not item.openers else 1
        for item in layout
    )


def lengths(names: Sequence[str], records: Sequence[Record], *, rows: bool = False) -> list[Length]:
    """The lengths that these scalars could give. Of two that always agree, the first is kept."""
    counts = [n for n in names if all(_COUNT.fullmatch(record[n]) for record in records)]
    found = [Length((name,), 1, offset) for offset in (0, -1, 1) for name in counts]
    found += [Length(pair) for pair in combinations(counts, 2)]
    if not rows:  # 2N rows are better read as N records of two lines
        found += [Length((name,), 2) for name in counts]
    unique: dict[tuple[int, ...], Length] = {}
    for length in found:
        values = tuple(length.value(record) for record in records)
        if values and min(values) >= 0 and max(values) > 0:
            unique.setdefault(values, length)
    return list(unique.values())


class _Finder:
    """Tries layouts part by part, with a cursor in every sample."""

    def __init__(self, work_left: int) -> None:
        self.work_left = work_left
        self.numbers = count(1)

    def name(self) -> str:
        return f"x{next(self.numbers)}"

    def names(self, how_many: int) -> tuple[str, ...]:
        return tuple(self.name() for _ in range(how_many))

    def counted(self, cursors: list[_Cursor], parts: int) -> _Fits:
        return self._prefixes(cursors, (), 0, parts)

    def uncounted(self, cursors: list[_Cursor], parts: int) -> _Fits:
        """Test cases that go on until a sentinel or the end."""
        last = {tuple(cursor.lines[-1]) for cursor in cursors}
        sentinel = last.pop() if len(last) == 1 else ()
        for body, _ in self._prefixes(cursors, (), 1, parts - 1):
            plain = all(isinstance(item, Line) and not item.array for item in body)
            if plain and _first_line_tells_size(cursors):
                continue  # the first line holds a count, by some formula that was not recognised
            repeat = Repeat(self.name(), None, (body,), sentinel=sentinel)
            if (moved := self._fit(repeat, cursors)) is not None:
                yield (repeat,), moved

    def _spend(self, work: int) -> None:
        self.work_left -= work
        if self.work_left < 0:
            raise _GaveUp

    def _prefixes(
        self,
        cursors: list[_Cursor],
        scalars: tuple[str, ...],
        depth: int,
        parts: int,
        before: Layout = (),
    ) -> _Fits:
        """Every layout of up to `parts` parts that fits what comes next, with where it stops."""
        room = parts - _parts(before)
        if room <= 0 or all(cursor.has_ended for cursor in cursors):
            return
        self._spend(len(cursors) * (1 + len(scalars)) ** 2 // 2)
        for item in self._candidates(cursors, scalars, depth, room, before):
            if (moved := self._fit(item, cursors)) is not None:
                yield (*before, item), moved
                more = item.scalars if isinstance(item, Line) else ()
                yield from self._prefixes(moved, scalars + more, depth, parts, (*before, item))

    def _candidates(
        self,
        cursors: list[_Cursor],
        scalars: tuple[str, ...],
        depth: int,
        room: int,
        before: Layout,
    ) -> Iterator[Item]:
        records = [cursor.record for cursor in cursors]
        given = (item.count for item in before if not isinstance(item, Line))
        used = {name for length in given if length for name in length.names}
        counts = [
            rows
            for rows in lengths(sorted(scalars, key=used.__contains__), records, rows=True)
            if all(c.at + rows.value(c.record) <= len(c.lines) for c in cursors)
        ]
        widths = lengths(scalars, records)
        for rows in counts:
            yield from self._rows(cursors, rows, widths)
        yield from self._lines(cursors, scalars)
        for rows in counts if depth < _MAX_DEPTH else ():
            if not rows.offset:
                entered = [cursor for cursor in cursors if rows.value(cursor.record)]
                for body, _ in self._prefixes(entered, scalars, depth + 1, room - 1):
                    first = body[0]
                    if len(body) > 1 or (isinstance(first, Line) and first.scalars and first.array):
                        yield Repeat(self.name(), rows, (body,))

    def _rows(self, cursors: list[_Cursor], rows: Length, widths: list[Length]) -> Iterator[Item]:
        parts = [(c.record, c.lines[c.at : c.at + rows.value(c.record)]) for c in cursors]
        shapes = {(line[0] if line else "", len(line)) for _, part in parts for line in part}
        sizes = {size for _, size in shapes}
        if 0 in sizes:
            return
        if len(sizes) == 1 and max(sizes) <= _MAX_SCALARS:
            yield Rows(rows, self.names(max(sizes)))
        elif len(sizes) == 1:
            widths = [*widths, Length((), max(sizes))]
        for width in widths:
            if all(len(part[0]) == width.value(record) for record, part in parts if part):
                yield Rows(rows, self.names(1), width)
                break
        kinds = dict(sorted(shapes))
        if len(sizes) > 1 and len(kinds) == len(shapes) <= _MAX_KINDS:
            bodies = tuple((Line(self.names(n - 1), opener=word),) for word, n in kinds.items())
            yield Repeat(self.name(), rows, bodies, tuple(kinds))

    def _lines(self, cursors: list[_Cursor], scalars: tuple[str, ...]) -> Iterator[Item]:
        sizes = [len(cursor.line) for cursor in cursors]
        fixed = min(sizes) == max(sizes)
        for lead in range(1 if fixed else min(*sizes, 3) + 1):
            own = self.names(lead)
            records = [c.record | dict(zip(own, c.line, strict=False)) for c in cursors]
            for length in lengths(own + scalars, records):
                if [lead + length.value(record) for record in records] == sizes:
                    yield Line(own, (self.name(), length))
        if fixed and sizes[0] > _MAX_SCALARS:
            yield Line((), (self.name(), Length((), sizes[0])))
        elif fixed and sizes[0]:
            yield Line(self.names(sizes[0]))

    def _fit(self, item: Item, cursors: list[_Cursor]) -> list[_Cursor] | None:
        try:
            return [self._advance(item, cursor) for cursor in cursors]
        except ValueError:
            return None

    def _advance(self, item: Item, cursor: _Cursor) -> _Cursor:
        """Read one item. Raises ValueError when it does not fit."""
        self._spend(1)
        if isinstance(item, Repeat):
            return self._repeat(item, cursor)
        record = dict(cursor.record)
        if isinstance(item, Line):
            words = cursor.line[bool(item.opener) :]
            record.update(zip(item.scalars, words[: len(item.scalars)], strict=True))
            rest = words[len(item.scalars) :]
            _expect(len(rest) == (item.array[1].value(record) if item.array else 0))
            if item.array:
                record[item.array[0]] = rest
            return _Cursor(cursor.lines, cursor.at + 1, record)
        rows = item.count.value(record)
        width = item.width.value(record) if item.width else len(item.names)
        lines = cursor.lines[cursor.at : cursor.at + rows]
        self._spend(len(lines) // 4)
        _expect(len(lines) == rows and all(len(line) == width for line in lines))
        words = [word for line in lines for word in line]
        record.update((name, words[k :: len(item.names)]) for k, name in enumerate(item.names))
        return _Cursor(cursor.lines, cursor.at + rows, record)

    def _repeat(self, item: Repeat, cursor: _Cursor) -> _Cursor:
        lines, at = cursor.lines, cursor.at
        end = len(lines) - bool(item.sentinel)
        wanted = item.count.value(cursor.record) if item.count else None
        found: list[tuple[int, Record]] = []
        while at < end and len(found) != wanted:
            inner = _Cursor(lines, at, cursor.record)
            kind = item.openers.index("".join(inner.line[:1])) if item.openers else 0
            for part in item.bodies[kind]:
                inner = self._advance(part, inner)
            _expect(inner.at > at)
            found.append((kind, inner.record))
            at = inner.at
        _expect(wanted in (None, len(found)) and (not item.sentinel or at == end))
        return _Cursor(lines, at + bool(item.sentinel), cursor.record | {item.name: found})


def _expect(holds: bool) -> None:
    if not holds:
        raise ValueError


def _first_line_tells_size(cursors: list[_Cursor]) -> bool:
    sizes = [len(cursor.lines) for cursor in cursors]
    for column in zip(*(cursor.line for cursor in cursors), strict=False):
        with suppress(StatisticsError):
            if all(map(_COUNT.fullmatch, column)) and correlation([*map(int, column)], sizes) > 0.5:
                return True
    return False
