"""The constraints that hold in every sample.

One that holds by chance only makes shrinking stop a little early. One that is missed lets it
reach an illegal input. So everything that holds is kept.
"""

import math
import operator
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, pairwise, permutations
from typing import Any

from judge.describe.cursor import Record, value_of
from judge.describe.examples.series import Series
from judge.describe.names import names_in
from judge.format.constructs.graphs.edges import GRAPH_PROPERTIES
from judge.format.constructs.registry import holds
from judge.format.text import literal
from judge.values import replace

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
}
_MAX_KINDS = 4
_MAX_MARKS = 8


def domain(series: Series, widen: bool) -> Iterator[str]:
    """Its type and its range. `widen` lets numbers and lengths go down to 0 or 1."""
    name, seen = series.name, series.seen
    if series.kind == "choice":
        yield f"{name} in {{{', '.join(map(literal, seen))}}}"
    elif not series.is_number:
        letters = Counter(char for values in series.values for char in "".join(values))
        order = sorted(letters)
        if len(series.shape) == 2:  # a grid's background is its simplest cell
            order.sort(key=lambda char: -letters[char])
        order.sort(key=lambda char: char in "-–—−~…")  # between two letters, these make a range
        yield f"{name} in {literal(''.join(order))}"
        if series.kind == "word":
            sizes = [len(word) for word in seen]
            yield f"{1 if widen else min(sizes)} <= len({name}) <= {max(sizes)}"
    else:
        if series.kind == "decimal":
            fewest, most = series.digits
            yield f"decimals({name}) {'==' if fewest == most else '<='} {most}"
        low, high = (min(seen[0], 1), max(seen[-1], -1)) if widen else (seen[0], seen[-1])
        yield f"{series.literal(low)} <= {name} <= {series.literal(high)}"
        if series.kind == "integer" and len(seen) > 1 and not widen:
            yield from _gaps(series)


def _gaps(series: Series) -> Iterator[str]:
    name, seen = series.name, series.seen
    step = math.gcd(*(value - seen[0] for value in seen))
    if series.has_few_values and len(seen) <= (seen[-1] - seen[0]) * 0.75:
        yield f"{name} in {{{', '.join(map(str, seen))}}}"
    elif step > 1:
        yield f"{name} % {step} == {seen[0] % step}"
    elif seen[0] < 0 < seen[-1] and 0 not in seen:
        yield f"{name} != 0"


def _compared(left: Series, right: Series) -> str | None:
    """The strongest comparison that holds between each value and its counterpart."""

    def always(test: Callable[[Any, Any], bool]) -> bool:
        return all(
            all(map(test, ours, theirs if right.shape else theirs * len(ours)))
            for ours, theirs in zip(left.values, right.values, strict=True)
        )

    return next((sign for sign, test in _COMPARISONS.items() if always(test)), None)


def relations(series: Series, earlier: Sequence[Series], sizes: set[str]) -> Iterator[str]:
    """Comparisons with the variables before it. `sizes` are those that are used as lengths."""
    for other in earlier:
        left, right = (other, series) if other.shape and not series.shape else (series, other)
        numbers = left.is_number and right.is_number
        alike = numbers or (left.kind == right.kind and left.kind != "letters")
        if not alike or right.shape not in ((), left.shape) or not (left.seen and right.seen):
            continue
        if left.seen[-1] < right.seen[0] or left.seen[0] > right.seen[-1]:
            continue  # the ranges say it already
        if left.kind == "word" and left.table != right.table:
            continue
        sign = _compared(left, right)
        if sign == "<=" and left.seen[-1] == right.seen[0]:
            continue
        if sign == "!=" and right.name in sizes and (left.shape or left.name not in sizes):
            continue  # a value that never equals a length does so by chance
        if sign:
            yield f"{left.name} {sign if numbers or sign in ('==', '!=') else '!='} {right.name}"


def string_lengths(series: Series, earlier: Sequence[Series]) -> Iterator[str]:
    def measured(some: Series) -> Series:
        if some.kind != "word":
            return some
        sizes = [[*map(len, words)] for words in some.values]
        return replace(some, name=f"len({some.name})", kind="integer", values=sizes)

    visible = [s for s in earlier if s.kind == "word" or series.kind == "word"]
    visible = [s for s in visible if not s.shape or s.table == series.table]
    facts = relations(measured(series), [*map(measured, visible)], set())
    return (fact for fact in facts if " != " not in fact)


def by_kind(columns: Sequence[Series], scalars: Sequence[Series], widen: bool) -> Iterator[str]:
    """Rows of one width may still be queries of several kinds, each with rules of its own."""
    first, *others = columns
    if not 1 < len(first.seen) <= _MAX_KINDS or first.kind not in ("integer", "choice"):
        return
    others = [column for column in others if column.kind == "integer"]

    def facts(chosen: Sequence[Series]) -> Iterator[str]:
        for k, column in enumerate(chosen):
            if not widen:
                yield f"{column.name} >= {column.seen[0]}"
            yield f"{column.name} <= {column.seen[-1]}"
            yield from relations(column, [*scalars, *chosen[:k]], {s.name for s in scalars})

    general = set(facts(others))
    for kind in first.seen:
        chosen = [replace(column, values=_of_kind(column, first, kind)) for column in others]
        for fact in facts(chosen):
            if fact not in general:
                yield f"{first.name} != {first.literal(kind)} or {fact}"


def _of_kind(column: Series, kinds: Series, kind: Any) -> list[list[Any]]:
    return [
        [value for value, its in zip(values, row, strict=True) if its == kind]
        for values, row in zip(column.values, kinds.values, strict=True)
    ]


def arithmetic(own: Sequence[Series], scalars: Sequence[Series]) -> Iterator[str]:
    """Limits such as K <= N*M and points that differ, among single whole numbers."""
    new = {series.name for series in own}
    scalars = [series for series in scalars if len(series.seen) > 1][-8:]
    for a, b in combinations(scalars, 2):
        for sign, combine in (("*", operator.mul), ("+", operator.add)):
            made = list(map(combine, a.scalars, b.scalars))
            for c in scalars:
                if c is a or c is b or not new & {a.name, b.name, c.name}:
                    continue
                found = _compared(replace(c, values=[[value] for value in made]), c)
                # Not < or >: a limit that no sample reaches is more likely chance.
                if found in ("==", "<=", ">="):
                    yield f"{a.name} {sign} {b.name} {found} {c.name}"
    for (a, b), (c, d) in combinations(pairwise(scalars), 2):
        points = zip(a.scalars, b.scalars, c.scalars, d.scalars, strict=True)
        if d.name in new and b is not c and all(point[:2] != point[2:] for point in points):
            yield f"({a.name}, {b.name}) != ({c.name}, {d.name})"


def sequence(series: Series, scalars: Sequence[Series]) -> Iterator[str]:
    """What holds of an array, a column or a matrix as a whole."""
    name, samples = series.name, series.values
    if max(map(len, samples)) < 2:
        return
    base, linear = series.seen[0], len(series.shape) == 1
    numbers = linear and series.kind == "integer"
    gapless = (sorted(values) == [*range(base, base + len(values))] for values in samples)
    if numbers and base in (0, 1) and all(gapless):
        yield f"permutation({name})"
    elif all(holds("distinct", values) for values in samples):
        yield f"distinct({name})"
    if linear and series.kind != "choice":
        orders = ("increasing", "decreasing", "sorted", "nonincreasing")
        yield from [f"{o}({name})" for o in orders if all(holds(o, v) for v in samples)][:1]
    if numbers and series.seen[-1] <= max(map(len, samples)) + 1:
        for offset, shift in (("", 0), (" + 1", 1), (" - 1", -1)):
            places = [[*range(1 + shift, len(values) + 1 + shift)] for values in samples]
            if (sign := _compared(series, replace(series, values=places))) in ("==", "<=", "!="):
                yield f"{name} {sign} i{offset}"
    if series.kind == "integer":
        yield from totals(f"sum({name})", [sum(values) for values in samples], scalars)


def totals(term: str, amounts: list[int], scalars: Sequence[Series]) -> Iterator[str]:
    series = Series(term, "integer", (), [[amount] for amount in amounts])
    if len(series.seen) == 1:
        yield f"{term} == {amounts[0]}"
        return
    for scalar in scalars:
        sign = _compared(series, scalar)
        if sign not in (None, "!=") and len(scalar.seen) > 1:
            yield f"{term} {sign} {scalar.name}"


def marks(series: Series, scalars: Sequence[Series]) -> Iterator[str]:
    """How often a particular value comes, such as exactly one S."""
    few = len(series.seen) <= _MAX_MARKS
    if series.kind in ("decimal", "word") or len(series.seen) < 2:
        return
    for mark in series.seen if few else series.seen[:2]:
        term = f"count({series.name}, {series.literal(mark)})"
        counts = [values.count(mark) for values in series.values]
        exact = [fact for fact in totals(term, counts, scalars) if " == " in fact]
        yield from exact
        if not exact and min(counts):
            yield f"{term} >= {min(min(counts), 2)}"
        if not exact and few and 4 * max(counts) < max(map(len, series.values)):
            yield f"{term} <= {max(counts)}"


def matrix(series: Series, scalars: Sequence[Series], records: Sequence[Record]) -> Iterator[str]:
    name, (height, width) = series.name, series.shape
    grids = [
        [values[k : k + size] for k in range(0, len(values), size or 1)]
        for values, size in zip(series.values, [value_of(width, r) for r in records], strict=True)
    ]
    if not all(grids):
        return
    if height == width:
        if all(holds("symmetric", grid) for grid in grids):
            yield f"symmetric({name})"
        if len(diagonal := {row[k] for grid in grids for k, row in enumerate(grid)}) == 1:
            yield f"diagonal({name}) == {series.literal(diagonal.pop())}"
    ends = (("1", 0), (height, -1)), (("1", 0), (width, -1))
    cells = {f"[{r}][{c}]": {grid[y][x] for grid in grids} for r, y in ends[0] for c, x in ends[1]}
    for pair in pairwise(scalars):
        for row, column in permutations(pair):
            if row.name not in names_in(height) | names_in(width):
                cells[f"[{row.name}][{column.name}]"] = _cells_at(grids, row, column)
    for place, found in cells.items():
        if len(found) == 1 < len(series.seen):
            yield f"{name}{place} == {series.literal(found.pop())}"


def _cells_at(grids: list[list[list[Any]]], rows: Series, columns: Series) -> set[Any]:
    top, left = (int(series.seen[0] > 0) for series in (rows, columns))
    found = set()
    for grid, row, column in zip(grids, rows.scalars, columns.scalars, strict=True):
        if not (0 <= row - top < len(grid) and 0 <= column - left < len(grid[0])):
            return set()
        found.add(grid[row - top][column - left])
    return found


def distinct_rows(columns: Sequence[Series]) -> Iterator[str]:
    for size in sorted({2, len(columns)}):
        chosen = columns[:size]
        parts = zip(*(column.values for column in chosen), strict=True)
        if all(holds("distinct", *part) for part in parts):
            yield f"distinct({', '.join(column.name for column in chosen)})"
            return


def vertices(u: Series, v: Series, scalars: Sequence[Series]) -> tuple[int, Series] | None:
    """If two columns could be the ends of edges: the first vertex, and how many there are."""
    if u.kind != "integer" or v.kind != "integer" or min(u.seen[0], v.seen[0]) not in (0, 1):
        return None
    base = min(u.seen[0], v.seen[0])
    needed = [max(a + b, default=0) + 1 - base for a, b in zip(u.values, v.values, strict=True)]
    fits = [s for s in scalars if all(map(operator.le, needed, s.scalars))]
    return (base, min(fits, key=lambda s: sum(s.scalars))) if fits else None


def graph(u: Series, v: Series, base: int, size: Series, ends: Sequence[Series]) -> Iterator[str]:
    """`ends` are scalars that may name vertices."""
    lasts = [count - 1 + base for count in size.scalars]
    edges = list(zip(u.values, v.values, strict=True))

    def always(function: str, firsts: Sequence[int], seconds: Sequence[int]) -> bool:
        cases = zip(edges, firsts, seconds, strict=True)
        return all(holds(function, *pair, first, second) for pair, first, second in cases)

    firsts, pair = [base] * len(lasts), f"{u.name}, {v.name}"
    found = [f for f in GRAPH_PROPERTIES if always(f, firsts, lasts)]
    if "tree" in found:
        found = ["tree"]
    yield from (f"{function}({pair})" for function in found)
    inside = [s for s in ends if s is not size and all(map(operator.le, s.scalars, lasts))]
    routes = [(a.name, a.scalars, b.name, b.scalars) for a, b in pairwise(inside)]
    routes.append((str(base), firsts, size.name if base else f"{size.name} - 1", lasts))
    for start, starts, goal, goals in routes:
        if always("reachable", starts, goals):
            yield f"reachable({pair}, {start}, {goal})"
