"""Making constraints fit: leaving out what a sample or the language refuses, and adding bounds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from judge.describe.statement.conditions.types import Constraint
from judge.describe.statement.layout.matching import Seen
from judge.format.errors import FormatError, Unbounded
from judge.format.generating.generate import check_satisfiable
from judge.format.parse import parse_format
from judge.format.reader import IllegalInput
from judge.format.text import read

_MOST_ROUNDS = 60
# Without a sample, these are the values that the fewest problems forbid.
_SAFE_LEAST, _SAFE_MOST = 1, 10


class Misfit(Exception):
    """No choice of constraints makes this layout take the samples."""


@dataclass(frozen=True)
class Fitted:
    constraints: list[Constraint]
    dropped: list[Constraint]


def fitted(format: str, stated: Sequence[Constraint], samples: Sequence[str], seen: Seen) -> Fitted:
    """Raises Misfit."""
    kept = list({line.text: line for line in stated}.values())
    dropped: list[Constraint] = []
    for _ in range(_MOST_ROUNDS):
        try:
            parsed = parse_format(format, "\n".join(line.text for line in kept))
            for sample in samples:
                read(parsed, sample)
            check_satisfiable(parsed)
            return Fitted(kept, dropped)
        except Unbounded as lack:
            bound = _assumed_bound(lack, seen, kept)
            if bound in kept or bound in dropped:
                raise Misfit(lack.message) from None
            kept.append(bound)
            continue
        except IllegalInput as illegal:
            place, reason = illegal.rule and illegal.rule.place, f"a sample has on {illegal}"
        except FormatError as error:
            place, reason = error.place, error.message
        if not place or place.part != "where":
            raise Misfit(reason)
        at = place.line - 1
        parts = _parts(kept[at])
        dropped += [] if parts else [kept[at]]
        kept[at : at + 1] = parts
    raise Misfit("too many of its constraints do not hold")


def _parts(constraint: Constraint) -> list[Constraint]:
    """A chain as single comparisons, since most of them may hold. Empty for anything else."""
    pieces = re.split(r" (<=|>=|==|!=|<|>) ", constraint.text)
    if re.search(r'"| or | and ', constraint.text):
        return []
    groups = [re.split(r", (?![^()]*\))", group) for group in pieces[::2]]
    parts = [
        replace(constraint, text=f"{one} {sign} {other}")
        for (left, right), sign in zip(pairwise(groups), pieces[1::2], strict=True)
        for one in left
        for other in right
    ]
    return parts if len(parts) > 1 else []


def _assumed_bound(lack: Unbounded, seen: Seen, kept: Sequence[Constraint]) -> Constraint:
    """As far as the samples go, since that much is known to be legal."""
    name = re.sub(r"^len\((.*)\)$|^\|(.*)\|$", r"\1\2", lack.name)
    words = seen.get(name, [])
    if name != lack.name:
        words = [str(len(word)) for word in words]
    words = [word for word in words if re.fullmatch(r"-?[0-9]{1,40}(\.[0-9]{1,18})?", word)]
    if not lack.upper:
        return Constraint(
            f"{min(words, key=Fraction, default=_SAFE_LEAST)} <= {lack.name}", "", True
        )
    lows = (re.match(rf"(\d{{1,18}}) <=? {re.escape(lack.name)}(?!\w)", line.text) for line in kept)
    above_lows = max([0, *(int(low[1]) for low in lows if low)]) + _SAFE_MOST - _SAFE_LEAST
    most = max(words, key=Fraction, default=max(above_lows, _SAFE_MOST))
    return Constraint(f"{lack.name} <= {most}", "", True)
