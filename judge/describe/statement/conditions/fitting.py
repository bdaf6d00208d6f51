"""Making constraints fit: leaving out what a sample or the language refuses, and adding bounds."""

from collections.abc import Sequence

from msgspec import Struct

from judge.describe.constraints import Constraint
from judge.describe.statement.conditions.assuming import (
    missing_bounds,
    unsaid_gaps,
    unsaid_minimums,
)
from judge.describe.statement.layout.matching import Seen
from judge.format.errors import FormatError, Unbounded
from judge.format.generating.generate import check_satisfiable
from judge.format.parse import parse_format
from judge.format.reader import IllegalInput
from judge.format.text import read
from judge.values import replace

_MOST_ROUNDS = 60


class Misfit(Exception):
    """No choice of constraints makes this layout take the samples."""


class Fitted(Struct, frozen=True):
    constraints: list[Constraint]
    dropped: list[Constraint]


def fitted(
    format: str,
    stated: Sequence[Constraint],
    suggested: Sequence[Constraint],
    samples: Sequence[str],
    seen: Seen,
    sizes: Sequence[str],
) -> Fitted:
    """`suggested` are bounds to assume where one is lacking, the best last. Raises Misfit."""
    # Of two that read the same, one that is stated is kept.
    kept = list(
        ({c.text: c for c in stated} | {c.text: c for c in stated if not c.is_assumed}).values()
    )
    dropped: list[Constraint] = []
    tried: list[Constraint] = []  # a chain that was split is in neither of the other two
    for _ in range(_MOST_ROUNDS):
        try:
            parsed = parse_format(format, "\n".join(line.text for line in kept))
            for sample in samples:
                read(parsed, sample)
            unsaid = [*unsaid_minimums(parsed, seen, kept), *unsaid_gaps(seen, kept)]
            if more := [line for line in unsaid if line not in dropped]:
                kept += more
                continue
            check_satisfiable(parsed)
            return Fitted(kept, dropped)
        except Unbounded as lack:
            bounds = missing_bounds(lack, seen, kept, suggested, sizes)
            bound = next((line for line in bounds if line not in kept + dropped + tried), None)
            if bound is None:
                raise Misfit(lack.message) from None
            kept.append(bound)
            tried.append(bound)
            continue
        except IllegalInput as illegal:
            place, reason = illegal.rule and illegal.rule.place, f"a sample has on {illegal}"
        except FormatError as error:
            place, reason = error.place, error.message
        if not place or place.part != "where":
            raise Misfit(reason)
        at = place.line - 1
        # A chain is tried again as single comparisons, since most of them may hold.
        parts = [replace(kept[at], text=str(each)) for each in kept[at].comparisons]
        dropped += [] if len(parts) > 1 else [kept[at]]
        kept[at : at + 1] = parts if len(parts) > 1 else []
    raise Misfit("too many of its constraints do not hold")
