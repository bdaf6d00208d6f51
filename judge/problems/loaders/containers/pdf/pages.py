"""The lines of a PDF in reading order, without running headers and footers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from judge.problems.loaders.containers.pdf.formulas import spelt, with_formulas
from judge.problems.loaders.containers.pdf.glyphs import Glyph, Page, Rule
from judge.values import replace

_MARGIN, _MOST_RUNNING = 0.13, 4  # of the page's height; lines at either end
_PAGE_NUMBER = re.compile(r"(?i)(?:page )?\d{1,3}(?: ?(?:/|of) ?\d{1,3})?")
_DATE = re.compile(r"\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{1,4}")
_PROSE_GLYPHS, _PROSE_ROWS = 25, 3

Row = list[Glyph]


@dataclass(frozen=True, eq=False)
class Column:
    left: float
    right: float
    rules: Sequence[Rule]


@dataclass(frozen=True, eq=False)
class Line:
    glyphs: Row
    column: Column

    @cached_property
    def text(self) -> str:
        return spelt(self.glyphs, marks_code=False)

    @cached_property
    def size(self) -> float:
        return Counter(each.size for each in self.glyphs).most_common(1)[0][0]

    @cached_property
    def y(self) -> float:
        return sorted(each.y for each in self.glyphs)[len(self.glyphs) // 2]

    @cached_property
    def has_bullet(self) -> bool:
        """A browser draws it as a shape, and not as a glyph."""
        left, size = self.glyphs[0].left, self.size
        return any(
            left - 2 * size < rule.left < rule.right < left
            and self.y - size < rule.top < rule.bottom - size / 6 < self.y
            for rule in self.column.rules
        )

    @property
    def is_code(self) -> bool:
        return all(each.font.is_fixed for each in self.glyphs)


def lines_of(pages: Sequence[Page]) -> tuple[list[Line], str]:
    """The lines, and the address that a browser has put in the footer."""
    rows = [_rows(with_formulas(page.glyphs, page.rules)) for page in pages]
    ends = [[*_at_ends(page, own)] for page, own in zip(pages, rows, strict=True)]
    repeats = Counter(_pattern(row) for own in ends for row in own)
    lines, asides, address = list[Line](), list[Line](), ""
    for page, own, outer in zip(pages, rows, ends, strict=True):
        running = [
            row for row in outer if _is_running(row, own, repeats[_pattern(row)], len(pages))
        ]
        found = re.search(r"https?://[^\s…]+", " ".join(spelt(row, False) for row in running))
        address = address or (found[0] if found else "")
        body = [row for row in own if not any(row is each for each in running)]
        for is_aside, column in _columns(page, body):
            (asides if is_aside else lines).extend(column)
    return [*asides, *lines], address


def cells(row: Row) -> list[Row]:
    """The parts of a row that wide gaps set apart."""
    parts: list[Row] = []
    for before, glyph in zip([None, *row], row, strict=False):
        if before is None or glyph.left - before.right > 1.5 * glyph.size:
            parts.append([])
        parts[-1].append(glyph)
    return parts


def _rows(glyphs: Sequence[Glyph]) -> list[Row]:
    rows: list[Row] = []
    for glyph in sorted(glyphs, key=lambda each: each.y):
        if not rows or glyph.y - rows[-1][0].y > 0.4 * max(glyph.size, rows[-1][0].size):
            rows.append([])
        rows[-1].append(glyph)
    return [sorted(row, key=lambda each: each.left) for row in rows]


def _at_ends(page: Page, rows: list[Row]) -> Iterator[Row]:
    for at, row in enumerate(rows):
        is_outer = min(at, len(rows) - 1 - at) < _MOST_RUNNING
        is_in_margin = not _MARGIN < row[0].y / page.height < 1 - _MARGIN
        if is_outer and is_in_margin and not all(each.font.is_fixed for each in row):
            yield row


def _pattern(row: Row) -> tuple[int, str]:
    return round(row[0].y), re.sub(r"\d+", "0", "".join(each.text for each in row))


def _is_running(row: Row, rows: list[Row], repeats: int, pages: int) -> bool:
    parts = [spelt(each, marks_code=False) for each in cells(row)]
    if row is rows[-1] and any(map(_PAGE_NUMBER.fullmatch, parts)):
        return True
    if row is rows[0] and (_DATE.match(parts[0]) or re.match("https?://", parts[-1])):
        return True
    # The heading of a sample may open several pages too, but not nearly all of them.
    return repeats > 1 and repeats >= 0.8 * pages and not re.search(r"(?i)(?:in|out)put", parts[0])


def _columns(page: Page, rows: list[Row]) -> Iterator[tuple[bool, list[Line]]]:
    """Each column, and whether it is only a sidebar."""
    if not rows:
        return
    left, right = min(row[0].left for row in rows), max(row[-1].right for row in rows)
    whole = Column(left, max(right, page.width - left), page.rules)
    first, gutter = _gutter(rows, whole)
    yield False, [Line(row, whole) for row in rows[:first]]
    if gutter:
        glyphs = [glyph for row in rows[first:] for glyph in row]
        sides = [g for g in glyphs if g.left < gutter], [g for g in glyphs if g.left >= gutter]
        column = replace(whole, right=max(each.right for each in sides[0]))
        yield False, [Line(row, column) for row in _rows(sides[0])]
        column = replace(whole, left=min(each.left for each in sides[1]))
        yield gutter > left + 0.6 * (whole.right - left), [Line(r, column) for r in _rows(sides[1])]


def _gutter(rows: list[Row], whole: Column) -> tuple[int, float]:
    """The first row of two columns, and an x between them. Prose fills one, unlike a table's."""
    width = whole.right - whole.left
    parts = [cells(row) for row in rows]
    for share in (50, 49, 51, 48, 52, *range(66, 84)):
        x = whole.left + width * share / 100
        crossing = (
            at
            for at, row in enumerate(rows)
            if any(g.left - 0.45 * g.size < x < g.right + 0.45 * g.size for g in row)
        )
        first = max(crossing, default=-1) + 1
        if first > len(rows) // 4:
            continue
        below = [cell for row in parts[first:] for cell in row]
        filling = [
            cell
            for cell in below
            if len(cell) > _PROSE_GLYPHS
            and not cell[0].font.is_fixed
            and (cell[-1].right > x - width / 10)
        ]
        glyphs = [glyph for row in rows[first:] for glyph in row]
        has_sides = any(g.left < x for g in glyphs) and any(g.left >= x for g in glyphs)
        if has_sides and len(filling) >= _PROSE_ROWS:
            return first, x
    return len(rows), 0
