"""Restoring exponents, subscripts and fractions from the sizes and places of glyphs."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import groupby

from judge.problems.loaders.containers.pdf.glyphs import Glyph, Rule
from judge.values import replace

# Distances are in ems: multiples of the size of the type.
_SPACE = 0.14
_NEAREST_SCRIPT, _FARTHEST_SCRIPT = 0.07, 0.62  # from the baseline
_DEEPEST, _MOST_BARS, _WIDEST_BAR = 4, 200, 200
# A crossed-out sign is drawn as two glyphs, in either order.
_NEGATED = re.compile("[\ue020\u0338⧸] ?([=∈])|([=∈]) ?[\ue020\u0338⧸]|(∈)/|/(∈)")


def with_formulas(glyphs: Sequence[Glyph], rules: Sequence[Rule]) -> list[Glyph]:
    """The glyphs that stand on a line. They hold their scripts, and a fraction is one of them."""
    standing = sorted(_with_scripts(glyphs), key=lambda each: each.y)
    bars = [r for r in rules if 1.5 * (r.bottom - r.top) < r.right - r.left < _WIDEST_BAR]
    for bar in sorted(bars, key=lambda each: each.right - each.left)[:_MOST_BARS]:
        _join_fraction(standing, bar)
    return standing


def spelt(glyphs: Sequence[Glyph], marks_code: bool = True) -> str:
    """The text of glyphs that stand side by side. Code is put between backquotes."""
    text = ""
    for before, glyph in zip([None, *glyphs], glyphs, strict=False):
        was_code, is_code = (bool(marks_code and g and g.font.is_fixed) for g in (before, glyph))
        text += "`" * (was_code and not is_code)
        if before and glyph.left - before.right > _SPACE * min(before.size, glyph.size):
            text += " "
        text += "`" * (is_code and not was_code) + glyph.text
        scripts = sorted(glyph.scripts, key=lambda each: each.y < glyph.y)
        for is_raised, script in groupby(scripts, key=lambda each: each.y < glyph.y):
            inside = spelt([*script], marks_code=False)
            text += "'" if inside == "′" else f"{'^' if is_raised else '_'}{{{inside}}}"
    text += "`" * bool(marks_code and glyphs and glyphs[-1].font.is_fixed)
    text = re.sub(r"(?<=\d), (?=0\d\d(?!\d))", ",", text)  # TeX sets 200,000 as it does a list
    return _NEGATED.sub(lambda found: "∉" if "∈" in found[0] else "≠", text)


def _with_scripts(glyphs: Sequence[Glyph]) -> list[Glyph]:
    standing = []
    last: dict[int, tuple[Glyph, float]] = {}  # on each baseline so far, with its own right edge
    smallest_base = 1.12
    for glyph in sorted(glyphs, key=lambda each: each.left):
        y, reach, right = round(glyph.y), int(glyph.size) + 1, glyph.right
        before = last.get(y, (None, 0))[0]
        if before and glyph.left - before.right < 0.45 * glyph.size and before.size == glyph.size:
            glyph.base = before.base
        if glyph.base is None:
            near = (last[at] for at in range(y - reach, y + reach + 1) if at in last)
            bases = [
                base
                for base, edge in near
                if base.size > smallest_base * glyph.size
                and -0.35 < (glyph.left - edge) / base.size < 0.3
                and _NEAREST_SCRIPT < abs(base.y - glyph.y) / base.size < _FARTHEST_SCRIPT
                and _depth(base) < _DEEPEST
            ]
            glyph.base = min(bases, key=lambda each: each.size, default=None)
        last[y] = glyph, right
        if glyph.base is None:
            standing.append(glyph)
        else:
            glyph.base.scripts.append(glyph)
        base = glyph.base
        while base:
            base.right, base = max(base.right, right), base.base
    return standing


def _depth(glyph: Glyph) -> int:
    return 1 + _depth(glyph.base) if glyph.base else 0


def _join_fraction(standing: list[Glyph], bar: Rule) -> None:
    """A bar is as wide as the wider of the two parts that are centred on it, unlike a border."""
    start = bisect_left(standing, bar.top - 20, key=lambda each: each.y)
    end = bisect_right(standing, bar.top + 25, key=lambda each: each.y)
    over = [g for g in standing[start:end] if bar.left - 1 < g.left and g.right < bar.right + 2]
    over.sort(key=lambda each: each.left)
    top = [each for each in over if 0 < bar.top - each.y < 0.75 * each.size]
    bottom = [each for each in over if 0.4 * each.size < each.y - bar.top < 1.2 * each.size]
    if not top or not bottom or top[0].font.is_fixed:
        return
    size = top[0].size
    margins = [(part[0].left - bar.left, bar.right - part[-1].right) for part in (top, bottom)]
    if any(abs(a - b) > 0.3 * size for a, b in margins) or min(margins)[0] > 0.3 * size:
        return
    parts = {*top, *bottom}
    text = f"\\frac{{{spelt(top)}}}{{{spelt(bottom)}}}"
    whole = replace(top[0], text=text, left=bar.left, right=bar.right, scripts=[])
    whole.y = bar.top + 0.33 * size
    rest = [each for each in standing[start:end] if each not in parts]
    standing[start:end] = sorted([*rest, whole], key=lambda each: each.y)
