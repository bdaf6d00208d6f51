"""What one generated input should be like. Whatever is left open is drawn afresh."""

from collections.abc import Mapping
from functools import lru_cache
from random import Random
from typing import Literal

from msgspec import Struct, field

from judge.format.generating.values import Spread, any_spread

LARGE_SIZE = 2000
Shape = Literal["random", "path", "star", "tree", "dense", "parallel"]
# Where a dimension is held. spine: as many edges as a tree has. dense: as few vertices as the most
# edges need. square: as long as the other sides that it is multiplied with. half: midway.
End = Literal["low", "half", "high", "spine", "dense", "square"]


class Style(Struct, frozen=True):
    size: int  # about how many values it may hold
    ends: Mapping[str, End] = field(default_factory=dict)  # dimensions held at an end
    spread: Spread | None = None  # of the values in arrays and records
    scalars: Spread | None = None  # of the values that stand alone
    density: float | None = None  # the share of cells that are not the simplest choice
    shape: Shape | None = None
    direction: int = 0  # sort values upward (1) or downward (-1)
    stretched: bool = False  # indexes and marks far apart, counts at their caps
    kind: int | None = None  # nearly all records are of this alternative
    is_at_limit: bool = False  # it may take as many bytes as any input may

    @property
    def is_large(self) -> bool:
        return self.size >= LARGE_SIZE


def small_style(rng: Random) -> Style:
    """Nine in ten hold under about 60 values, and none over about 1,000."""
    usual = rng.random() < 0.93
    size = 6 + int(rng.random() * 53) if usual else int(60 * 14 ** rng.random() ** 2)
    # Faults often need values that are comparable, so half the time all share one spread.
    spread = any_spread(rng) if rng.random() < 0.5 else None
    return _plain_style(size, spread)


@lru_cache(maxsize=10_000)
def _plain_style(size: int, spread: Spread | None) -> Style:
    return Style(size, spread=spread, scalars=spread)
