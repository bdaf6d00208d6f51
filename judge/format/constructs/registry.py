"""The list of all constructs."""

from typing import Any

from judge.format.constructs.arrays import counts, distinct, ordering, sums
from judge.format.constructs.base import Construct
from judge.format.constructs.graphs import edges, routes
from judge.format.constructs.grids import matrices
from judge.format.lines import blanks
from judge.format.syntax.resolve import Spelling

CONSTRUCTS: list[type[Construct]] = [
    blanks.SingleSpaced,
    blanks.Trimmed,
    counts.Count,
    distinct.Distinct,
    distinct.Permutation,
    edges.GraphProperty,
    matrices.Diagonal,
    matrices.Symmetric,
    ordering.Ordering,
    routes.Reachable,
    sums.Sum,
]


def spellings() -> dict[str, Spelling]:
    return {
        usage.partition("(")[0]: Spelling(usage, construct.form, construct.resolve)
        for construct in CONSTRUCTS
        for usage in construct.usages
    }


def holds(name: str, *values: Any) -> bool:
    """Check plain values, as in `holds("sorted", [1, 2])`."""
    named = (each for each in CONSTRUCTS for usage in each.usages if usage.startswith(f"{name}("))
    return bool(next(named)(name, ()).evaluate(*values))
