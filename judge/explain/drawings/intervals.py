"""Intervals on a line: two columns in order, such as `l <= r`."""

from itertools import pairwise

from judge.drawing import Intervals
from judge.explain.drawings.parts import Rows, dimension_of, names_of, shown, stem
from judge.format.variables import Var

_MOST_INTERVALS = 16
_MOST_TICKS = 20  # on a line that has one for every whole number
END_NAMES = {
    *(("l", "r"), ("left", "right"), ("lo", "hi"), ("start", "end"), ("begin", "end")),
    *(("s", "e"), ("s", "t"), ("s", "f"), ("from", "to"), ("x", "x")),
}


def intervals(rows: Rows) -> Intervals | None:
    ends = next((pair for pair in pairwise(rows.numbers) if _are_ends(rows, *pair)), None)
    if ends is None or not 2 <= len(rows) <= _MOST_INTERVALS:
        return None
    (low, high), others = ends, rows.others(*ends)
    pairs = list(zip(rows.columns[low], rows.columns[high], strict=True))
    ticks = sorted({end for pair in pairs for end in pair})
    caption = f"Each row from {low.name} to {high.name}"
    caption += f", then its {names_of(others)}." if others else "."
    if ticks[-1] - ticks[0] < _MOST_TICKS and not (low.decimals or high.decimals):
        ticks = list(range(ticks[0], ticks[-1] + 1))
    else:
        caption += " The ends are in order, but not to scale."
    spans = []
    for k, (left, right) in enumerate(pairs):
        label = f"{shown(low, left)}..{shown(high, right)}  {rows.label(k, others)}".strip()
        spans.append((ticks.index(left), ticks.index(right), label))
    finest = max(ends, key=lambda var: var.decimals)
    return Intervals([shown(finest, tick) for tick in ticks], spans, caption)


def _are_ends(rows: Rows, low: Var, high: Var) -> bool:
    names = (stem(low), stem(high))
    # `a < b <= N` may as well be an edge.
    is_plain = names in {("a", "b"), ("x", "y")} and not dimension_of(high)
    return rows.orders(low, high) and (is_plain or names in END_NAMES)
