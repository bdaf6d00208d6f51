"""The comparisons that keep one cell of a table within some distance of another.

`A[i] < A[i+1]`, `|A[i] - A[i+1]| <= K` and `L <= R` are of this kind. They can be solved exactly,
by passing each cell's range back to the cells before it.
"""

from collections import Counter
from typing import Any

from msgspec import Struct

from judge.format.expressions import Binary, Call, Const, Expr, combine
from judge.format.linear import terms

# The terms of a sum that is at least 0, or above 0 if it is strict.
Inequality = tuple[Counter[Expr], bool]


def inequalities(condition: Expr) -> list[Inequality]:
    """What a comparison of numbers implies. For any other condition, nothing."""
    if not isinstance(condition, Binary) or condition.op == "!=":
        return []
    if any(isinstance(part, Const) and isinstance(part.constant, str) for part in condition.walk()):
        return []
    sides, found = (condition.left, condition.right), []
    for small, large in (sides, sides[::-1]) if condition.op == "==" else (sides,):
        smalls = [small]
        if isinstance(small, Call) and small.function == "abs":
            smalls = [small.args[0], combine("-", Const(0), small.args[0])]
        found += [(terms(Binary("-", large, each)), condition.op == "<") for each in smalls]
    return found


class Link(Struct, frozen=True):
    """A limit on a column's cells: each is at least, or at most, an earlier cell plus a gap."""

    back: int  # how many cells earlier, counting row by row
    is_lower: bool
    gaps: list[Any]  # by row; None where it does not apply
