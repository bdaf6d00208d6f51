"""Finding the ways in which every sample can be cut into lines, rows and repeated parts."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, count
from operator import mul
from statistics import StatisticsError, correlation

from judge.describe.cursor import Cursor, Lines, Mismatch, Record, opener, table_columns
from judge.describe.names import names_in
from judge.format.dotted.outline import Field, Line, Outline, Repeat, fields
from judge.values import replace

Lengths = dict[str, list[int]]  # for each formula, its value in each record
_Fits = Iterator[tuple[Outline, list[Cursor]]]

_COUNT = re.compile(r"0|[1-9][0-9]{0,7}")
_WORK = 150_000  # about how many lines may be read before giving up; long samples get more
_WORK_FOR_FEW = 15_000
_MOST_WORK = 400_000  # however long they are
_MOST_WORK_FOR_A_PART = 60_000  # its records would take too long to describe
_MAX_PARTS = 10
_MAX_SCALARS = 8  # on one line; more are an array
_MAX_KINDS = 8
_MAX_DEPTH = 2


class _GaveUp(Exception):
    pass


def find_layouts(
    samples: Sequence[Lines], are_few: bool = False
) -> Iterator[tuple[Outline, list[Record]]]:
    """Layouts that account for every line of every sample, those of fewest parts first.

    If the samples `are_few`, they agree in much by chance, so less is ruled out.
    """
    start = [Cursor(lines) for lines in samples]
    work = _WORK_FOR_FEW if are_few else min(_WORK + 20 * sum(map(len, samples)), _MOST_WORK)
    for method in (_Finder.cases, _Finder.counted, _Finder.uncounted)[not are_few :]:
        finder = _Finder(work, are_few)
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
        if fewest and not are_few:
            return


def _parts(layout: Outline) -> int:
    """How complex it is. A table counts as one part, and so does a list of queries."""
    bodies = (r.bodies[0] for r in layout if isinstance(r, Repeat) and not table_columns(r))
    return len(layout) + sum(_parts(body) for body in bodies if not opener(body))


def _scalars(item: Line | Repeat) -> tuple[str, ...]:
    return tuple(each.name for each, within in fields((item,)) if not (within or each.length))


def lengths(
    names: Sequence[str], records: Sequence[Record], *, rows: bool = False, are_few: bool = False
) -> Lengths:
    """The lengths that these scalars could give.

    Of two that always agree, the first is kept, unless the records `are_few`.
    """
    usable = (n for n in names if all(_COUNT.fullmatch(record[n]) for record in records))
    counts = {name: [int(record[name]) for record in records] for name in usable}
    found = dict(counts)
    for offset in (-1, 1):
        found |= {f"{name}{offset:+}": [n + offset for n in counts[name]] for name in counts}
    found |= {f"{a}*{b}": [*map(mul, counts[a], counts[b])] for a, b in combinations(counts, 2)}
    if not rows:  # 2N rows are better read as N records of two lines
        found |= {f"2*{name}": [2 * n for n in counts[name]] for name in counts}
    if are_few:
        found |= {f"{name}/2": [n // 2 for n in counts[name]] for name in counts if not rows}
    unique: dict[tuple[int, ...] | str, str] = {}
    for length, values in found.items():
        if values and min(values) >= 0 and max(values) > 0:
            unique.setdefault(length if are_few else tuple(values), length)
    return {length: found[length] for length in unique.values()}


class _Finder:
    """Tries layouts part by part, with a cursor in every sample."""

    def __init__(self, work_left: int, are_few: bool) -> None:
        self.work_left = work_left
        self.are_few = are_few
        self.lengths = partial(lengths, are_few=are_few)
        self.numbers = count(1)

    def name(self) -> str:
        return f"x{next(self.numbers)}"

    def scalars(self, how_many: int) -> tuple[Field, ...]:
        return tuple(Field(self.name()) for _ in range(how_many))

    def cases(self, cursors: list[Cursor], parts: int) -> _Fits:
        """A count and that many test cases. `counted` finds these too, but after far more work."""
        head = self.scalars(1)
        entered = self._fit(head, cursors) or []
        for body, _ in self._prefixes(entered, (), 1, parts - 2):
            repeat = Repeat(head[0].name, (body,))
            if len(body) > 1 and (moved := self._fit(repeat, entered)) is not None:
                yield (head, repeat), moved

    def counted(self, cursors: list[Cursor], parts: int) -> _Fits:
        return self._prefixes(cursors, (), 0, parts)

    def uncounted(self, cursors: list[Cursor], parts: int) -> _Fits:
        """Test cases that go on until a sentinel or the end."""
        last = {tuple(cursor.lines[-1]) for cursor in cursors}
        sentinel = " ".join(last.pop()) if len(last) == 1 else ""
        ending = Repeat("", (), until=sentinel or "EOF", is_literal=bool(sentinel), as_records=True)
        for body, _ in self._prefixes(cursors, (), 1, parts - 1):
            is_plain = not any(within or each.length for each, within in fields(body))
            if is_plain and _first_line_tells_size(cursors):
                continue  # the first line holds a count, by some formula that was not recognised
            repeat = replace(ending, count=self.name(), bodies=(body,))
            if (moved := self._fit(repeat, cursors)) is not None:
                yield (repeat,), moved

    def _spend(self, work: int) -> None:
        self.work_left -= work
        if self.work_left < 0:
            raise _GaveUp

    def _prefixes(
        self,
        cursors: list[Cursor],
        scalars: tuple[str, ...],
        depth: int,
        parts: int,
        before: Outline = (),
    ) -> _Fits:
        """Every layout of up to `parts` parts that fits what comes next, with where it stops."""
        room = parts - _parts(before)
        if room <= 0 or all(cursor.has_ended for cursor in cursors):
            return
        self._spend(len(cursors) * (1 + len(scalars)) ** 2 // 2)
        for item in self._candidates(cursors, scalars, depth, room, before):
            if (moved := self._fit(item, cursors)) is not None:
                yield (*before, item), moved
                known = scalars + _scalars(item)
                yield from self._prefixes(moved, known, depth, parts, (*before, item))

    def _candidates(
        self,
        cursors: list[Cursor],
        scalars: tuple[str, ...],
        depth: int,
        room: int,
        before: Outline,
    ) -> Iterator[Line | Repeat]:
        records = [cursor.record for cursor in cursors]
        used = {name for r in before if isinstance(r, Repeat) for name in names_in(r.count)}
        possible = self.lengths(sorted(scalars, key=used.__contains__), records, rows=True)
        counts = {
            rows: values
            for rows, values in possible.items()
            if all(c.at + n <= len(c.lines) for c, n in zip(cursors, values, strict=True))
        }
        widths = self.lengths(scalars, records)
        for rows, values in counts.items():
            blocks = [c.lines[c.at : c.at + n] for c, n in zip(cursors, values, strict=True)]
            yield from self._rows(rows, blocks, widths)
        yield from self._lines(cursors, scalars, self.are_few and depth > 0)
        for rows, values in counts.items() if depth < _MAX_DEPTH else ():
            if rows.endswith(("-1", "+1")):
                continue  # only a table is tried with a count that is one off
            entered = [cursor for cursor, n in zip(cursors, values, strict=True) if n]
            for body, _ in self._prefixes(entered, scalars, depth + 1, room - 1):
                # A single line of only scalars, or of only an array, was tried as a table.
                first = body[0]
                if len(body) > 1 or (
                    isinstance(first, tuple) and 0 < len(_scalars(first)) < len(first)
                ):
                    yield Repeat(rows, (body,))

    def _rows(self, rows: str, blocks: list[Lines], widths: Lengths) -> Iterator[Repeat]:
        """A table, a matrix or queries. `blocks` are the next `rows` lines of each sample."""
        shapes = {(line[0] if line else "", len(line)) for block in blocks for line in block}
        sizes = {size for _, size in shapes}
        if 0 in sizes:
            return
        if len(sizes) == 1 and max(sizes) <= _MAX_SCALARS:
            yield Repeat(rows, ((self.scalars(max(sizes)),),))
        elif len(sizes) == 1:
            widths = widths | {str(max(sizes)): [max(sizes)] * len(blocks)}
        for width, values in widths.items():
            if all(len(block[0]) == n for block, n in zip(blocks, values, strict=True) if block):
                yield Repeat(rows, (((Field(self.name(), width),),),))
                if not self.are_few:
                    break
        kinds = dict(sorted(shapes)) if len(shapes) <= _MAX_KINDS else {}
        if len(sizes) > 1 and len(kinds) == len(shapes):
            yield Repeat(rows, tuple(((word, *self.scalars(n - 1)),) for word, n in kinds.items()))

    def _lines(
        self, cursors: list[Cursor], scalars: tuple[str, ...], may_vary: bool
    ) -> Iterator[Line]:
        """`may_vary` if the lines of later repetitions are all that could show a length to vary."""
        sizes = [len(cursor.line) for cursor in cursors]
        fixed = min(sizes) == max(sizes)
        for lead in range(1 if fixed and not may_vary else min(*sizes, 3) + 1):
            names = _scalars(own := self.scalars(lead))
            records = [c.record | dict(zip(names, c.line, strict=False)) for c in cursors]
            for length, values in self.lengths(names + scalars, records).items():
                if [lead + n for n in values] == sizes:
                    yield (*own, Field(self.name(), length))
        if fixed and sizes[0] > _MAX_SCALARS:
            yield (Field(self.name(), str(sizes[0])),)
        elif fixed and sizes[0]:
            yield self.scalars(sizes[0])

    def _fit(self, item: Line | Repeat, cursors: list[Cursor]) -> list[Cursor] | None:
        """New cursors after the item. None if some sample does not have it."""
        moved, work_before = [], self.work_left
        for old in cursors:
            moved.append(cursor := Cursor(old.lines, old.at, dict(old.record)))
            try:
                cursor.read(item)
            except Mismatch:
                return None
            finally:
                self._spend(cursor.steps)
            if work_before - self.work_left > _MOST_WORK_FOR_A_PART:
                raise _GaveUp
        return moved


def _first_line_tells_size(cursors: list[Cursor]) -> bool:
    sizes = [len(cursor.lines) for cursor in cursors]
    for column in zip(*(cursor.line for cursor in cursors), strict=False):
        with suppress(StatisticsError):
            if all(map(_COUNT.fullmatch, column)) and correlation([*map(int, column)], sizes) > 0.5:
                return True
    return False
