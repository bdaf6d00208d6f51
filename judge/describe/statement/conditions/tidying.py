"""Small edits that make constraints read as a person would have written them."""

import re
from collections.abc import Sequence

from judge.describe.constraints import BOUNDS, Comparison, Constraint, bounds, calls
from judge.values import replace

_FLAT_POWER = re.compile(r"(?:(?<=[<*] )|(?<=<= )|(?<=[-*]))10([3-9]|1[0-8]|10{2,6})(?![\w.^])")
# These are left as they are, but 230 may have been 2^30, and 2n may have been 2^n.
_MAYBE_POWER = re.compile(r"(?<![\w.^])(?:102|2[1-6]\d(?<!25[056])|2 ?\* ?[A-Za-z])(?![\w.^])")


def with_powers_restored(constraint: Constraint) -> Constraint:
    """For text that has lost every exponent in copying, where 10^5 has become 105."""
    text = _FLAT_POWER.sub(r"10^\1", constraint.text)
    is_sure = text == constraint.text and not _MAYBE_POWER.search(text)
    return constraint if is_sure else replace(constraint, text=text, is_assumed=True)


def with_bounds_joined(constraints: Sequence[Constraint]) -> list[Constraint]:
    """`1 <= N` and `N <= 9` are `1 <= N <= 9`. What other lines imply goes."""
    constraints = [line for line in constraints if not all(map(_is_tautology, line.comparisons))]
    kept = list(constraints)
    stated = [each for each in kept if not each.is_assumed]
    distinct = calls(stated, "distinct") | calls(stated, "increasing")
    loopless = [calls([each], graph) for each in kept for graph in ("simple", "tree", "dag")]
    for line in constraints:
        low, *more = line.comparisons
        if line.is_assumed and low.left.function == "increasing" and low.left.names <= distinct:
            kept.remove(line)
        if low.sign == "!=" and not more and {low.left.text, low.right.text} in loopless:
            kept.remove(line)
        if more or low.sign not in BOUNDS or low.left.names or line not in kept:
            continue
        others = [each for each in kept if each != line and each.is_assumed == line.is_assumed]
        highs = (each for each in others if each.text.startswith(f"{low.right.text} <"))
        if _follows(low, [*bounds(others)]):
            kept.remove(line)
        elif high := next((each for each in highs if each.comparisons[0].sign in BOUNDS), None):
            kept[kept.index(high)] = replace(high, text=f"{low.left.text} {low.sign} {high.text}")
            kept.remove(line)
    return kept


def _is_tautology(comparison: Comparison) -> bool:
    """As `len(s) == |s|` is, which "a string s of length |s|" gives."""
    left, sign, right = comparison
    is_one_length = any(left.measures(name) and right.measures(name) for name in left.names)
    return sign in ("==", "<=") and (left.text == right.text or is_one_length)


def _follows(low: Comparison, others: list[Comparison]) -> bool:
    """As `1 <= r` does from `2 <= l` and `l <= r`."""
    for bound in others:
        if bound.right.text == low.right.text and bound.sign in ("<", low.sign):
            ends = bound.left.text, low.left.text
            is_higher = all(map(str.isdecimal, ends)) and int(ends[0]) > int(ends[1])
            rest = [each for each in others if each.right.text != low.right.text]
            if ends[0] == ends[1] or is_higher or _follows(low._replace(right=bound.left), rest):
                return True
    return False
