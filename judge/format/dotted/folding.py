"""Folding the dots out of a layout: along each line first, and then from line to line."""

import re
from collections.abc import Sequence

from msgspec import Struct

from judge.format.dotted.lengths import span, spelt_out, total
from judge.format.dotted.outline import Field, Line, Outline, Repeat, Run
from judge.format.dotted.tex import plain_math
from judge.values import replace

_SCRIPT = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
_TOKEN = re.compile(
    rf"(?P<dots>[…⋮]|:(?= |$)|\.\.|^\.$)|(?P<name>[^\W\d_]+\d*'*)(?:_{_SCRIPT})?|`(?P<word>[^`]+)`"
    r"|(?P<other>-?\d+|[^\s{}])"
)
# A browser flattens A_1 and A_N to A1 and AN when they are copied.
_FLATTENED = re.compile(r"\b([A-Za-z]+)([01](?:,[01])?)\b")
_LONGEST_PERIOD = 6
_FEWEST_WITHOUT_DOTS = 3  # x_1 and x_2 are two values, and A_1 A_2 A_3 is an array


class Unfoldable(Exception):
    """The text is no layout. The message says where."""


class _Cell(Struct, frozen=True):
    """A value, or a run of values along a line. Folding takes away the subscript that varies."""

    name: str  # empty for dots
    subscripts: tuple[str, ...] = ()
    glued: bool = False  # to what is before it
    literal: bool = False
    length: str = ""
    first: str = "1"
    mates: tuple[str, ...] = ()  # the names that take turns with it in its run


_Row = tuple[_Cell, ...]  # empty for a line of dots


def has_dots(text: str) -> bool:
    return bool(re.search(r"[…⋮]|(?:^|;) ?: ?(?:;|$)", plain_math(text), re.MULTILINE))


def folded(text: str) -> Outline:
    """The layout with its dots folded into arrays and repetitions. Raises Unfoldable."""
    lines = [line for line in map(str.strip, plain_math(text).split("\n")) if line]
    if not any("_{" in line for line in lines) and has_dots(text):
        lines = _with_subscripts(lines)
    rows: list[_Row | Repeat] = [_along(_cells(line)) for line in lines]
    while () in rows:
        at = rows.index(())
        while rows[at + 1 : at + 2] == [()]:
            del rows[at]
        rows = _around_dots(rows, at)
    return tuple(_without_dots(rows))


def _with_subscripts(lines: list[str]) -> list[str]:
    stems = {stem for line in lines for stem, _ in _FLATTENED.findall(line)}
    names = "|".join(sorted(stems, key=len, reverse=True)) or "(?!)"
    return [re.sub(rf"(?<![^\s…])({names})([^\s…]+)", r"\1_{\2}", line) for line in lines]


def _cells(line: str) -> list[_Cell]:
    cells = []
    for found in _TOKEN.finditer(line):
        glued = found.start() > 0 and line[found.start() - 1] != " "
        if found["name"]:
            subscripts = _subscripts(found[3]) if found[3] else ()
            cells.append(_Cell(found["name"].replace("'", "p"), subscripts, glued))
        elif found["dots"]:
            cells.append(_Cell("", glued=glued))
        elif found[0] != ",":
            words = (found["word"] or found["other"]).split()
            cells += [_Cell(word, glued=glued, literal=True) for word in words]
    return cells


def _subscripts(script: str) -> tuple[str, ...]:
    parts = re.split(r",(?![^{]*\})", script.strip("()") if "," in script else script)
    return tuple(re.sub(r"^\{(.*)\}$", r"\1", part) for part in parts)


def _along(cells: list[_Cell]) -> _Row:
    if not any(cell.name for cell in cells):
        return ()
    row, at = [], 0
    while at < len(cells):
        if not cells[at].name:
            raise Unfoldable("cannot tell what the dots stand for; write it as A_1 ... A_N")
        runs = (_run(cells, at, period) for period in range(1, _LONGEST_PERIOD + 1))
        cell, at = next(filter(None, runs), (cells[at], at + 1))
        row.append(cell)
    return tuple(row)


def _run(cells: list[_Cell], start: int, period: int) -> tuple[_Cell, int] | None:
    """The run that starts here and repeats so many names, and where it ends."""
    group = cells[start : start + period]
    names = [cell.name for cell in group]
    if not all(cell.subscripts for cell in group) or len(set(names)) < period:
        return None
    last, at, dotted, count = start, start + period, False, 1
    while True:
        following = at
        while following < len(cells) and not cells[following].name:
            following += 1
        if [cell.name for cell in cells[following : following + period]] != names:
            break
        dotted |= following > at
        last, at, count = following, following + period, count + 1
    glued = all(cell.glued for cell in cells[start + 1 : at])
    if not dotted and (period > 1 or count < (2 if glued else _FEWEST_WITHOUT_DOTS)):
        return None
    head, end = _alike(cells[start].subscripts, cells[last].subscripts)
    axes = [k for k, pair in enumerate(zip(head, end, strict=False)) if len(set(pair)) == 2]
    if not axes or not (dotted or end[axes[-1]].isdigit()):
        return None
    axis = axes[-1]
    first, final = head[axis], end[axis]
    if final.isdigit() and not (first.isdigit() and int(first) < int(final)):
        first, final = final, first  # it counts down
    rest = head[:axis] + head[axis + 1 :]
    length = span(first, final) if dotted else str(count)
    return _Cell(names[0], rest, glued, False, length, first, tuple(names[1:])), at


def _alike(one: tuple[str, ...], other: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    """A_{11} and A_{1N} have two subscripts each, though they have no comma."""
    if len(one) != 1 or len(other) != 1:
        return one, other
    pairs = [re.fullmatch(r"([0-9A-Za-z])([0-9A-Za-z])", each[0]) for each in (one, other)]
    if pairs[0] and pairs[1] and pairs[0][1] == pairs[1][1] and pairs[0][2] in "012":
        return pairs[0].groups(), pairs[1].groups()
    return one, other


def _names(rows: Sequence[_Row | Repeat]) -> list[list[str]] | None:
    """What lines must share to be repetitions of each other."""
    if not all(isinstance(row, tuple) and any(c.subscripts for c in row) for row in rows):
        return None
    return [list(dict.fromkeys(c.name for c in row)) for row in rows if isinstance(row, tuple)]


def _around_dots(rows: list[_Row | Repeat], at: int) -> list[_Row | Repeat]:
    for period in range(1, min(at, _LONGEST_PERIOD) + 1):
        names = _names(rows[at - period : at])
        if names is None or names != _names(rows[at + 1 : at + 1 + period]):
            continue
        start, last = at - period, at + 1
        while start >= period and _names(rows[start - period : start]) == names:
            start -= period
        while _names(rows[last + period : last + 2 * period]) == names:
            last += period
        ends = (_only_rows(rows[k : k + period]) for k in (start, last))
        return [*rows[:start], _repeated(*ends), *rows[last + period :]]
    raise Unfoldable("cannot tell what the vertical dots stand for: give the first and last line")


def _only_rows(rows: Sequence[_Row | Repeat]) -> list[_Row]:
    return [row for row in rows if isinstance(row, tuple)]


def _without_dots(rows: list[_Row | Repeat]) -> list[Line | Repeat]:
    """Lines that are all spelt out, such as those of a 3×3 grid, are a repetition too."""
    outline: list[Line | Repeat] = []
    at = 0
    while at < len(rows):
        row, names, end = rows[at], _names(rows[at : at + 1]), at + 1
        while names and _names(rows[end : end + 1]) == names:
            end += 1
        alike = _only_rows(rows[at:end])
        if len(alike) >= _FEWEST_WITHOUT_DOTS or (alike[1:] and any(c.length for c in alike[0])):
            outline.append(replace(_repeated(alike[:1], alike[-1:]), count=str(len(alike))))
            at = end
        else:
            outline.append(row if isinstance(row, Repeat) else _line(row))
            at += 1
    return outline


def _repeated(firsts: list[_Row], lasts: list[_Row]) -> Repeat:
    # In a triangle, one of the two ends is a single value and the other a run.
    pairs = [
        [_paired(a, b) for a, b in zip(first, last, strict=False)]
        for first, last in zip(firsts, lasts, strict=True)
    ]
    varying = (
        (one, other)
        for a, b in pairs[0]
        for one, other in zip(a.subscripts, b.subscripts, strict=False)
        if one != other
    )
    first, last = next(varying, ("", ""))
    if not first:
        raise Unfoldable("the first and the last line of a repetition have the same subscripts")
    count = span(first, last)
    body = tuple(_line(tuple(_of_any_row(a, b, count) for a, b in row)) for row in pairs)
    numbered = any(re.search(r"\brow\b", getattr(p, "length", "")) for line in body for p in line)
    return Repeat(_length(count), (body,), first, "row" * numbered)


def _paired(first: _Cell, last: _Cell) -> tuple[_Cell, _Cell]:
    def as_run(cell: _Cell, like: _Cell) -> _Cell:
        return replace(like, subscripts=cell.subscripts[: len(like.subscripts)], length="1")

    if first.length and not last.length:
        return first, as_run(last, first)
    return (as_run(first, last), last) if last.length and not first.length else (first, last)


def _of_any_row(first: _Cell, last: _Cell, count: str) -> _Cell:
    fixed = tuple(a for a, b in zip(first.subscripts, last.subscripts, strict=False) if a == b)
    length = first.length
    if length != last.length:
        general = [re.sub(rf"_{_SCRIPT}", "", cell.length) for cell in (first, last)]
        if general[0] == general[1]:  # K_1 and K_N
            length = general[0]
        elif span(first.length, last.length) == count:
            length = total(first.length, "row", less="1")
        elif span(last.length, first.length) == count:
            length = total(first.length, "1", less="row")
        else:
            raise Unfoldable(f"cannot tell how the lines of {first.name} change in length")
    return replace(first, subscripts=fixed, length=length)


def _line(row: _Row) -> Line:
    return tuple(map(_part, row))


def _part(cell: _Cell) -> Field | Run | str:
    if cell.literal:
        return cell.name
    length = "" if cell.length == f"|{cell.name}|" else _length(cell.length)
    suffix = _suffix(cell.subscripts)
    if cell.mates:
        return Run(length, tuple(Field(name + suffix) for name in (cell.name, *cell.mates)))
    glued = cell.glued and bool(length)
    return Field(cell.name + suffix, length, glued, cell.first, cell.name if suffix else "")


def _length(text: str) -> str:
    """A length, spelt with the names that its fields have: M_1 is M1."""
    return spelt_out(re.sub(rf"_{_SCRIPT}", lambda found: _suffix(_subscripts(found[1])), text))


def _suffix(subscripts: Sequence[str]) -> str:
    """x_1 is named x1. The i of x_i is no part of a name."""
    return "".join(re.sub(r"\W|_", "", each) for each in subscripts if each not in ("i", "j"))
