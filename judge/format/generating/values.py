"""Drawing numbers: the spreads that make ties, overflows and edge values likely."""

from random import Random
from typing import Literal

from msgspec import Struct

# near: a narrow window at the simplest value. top: one at the highest. log: any number of digits.
# ends: only the extremes. few: a handful of values, repeated. min, max: that one value.
Mode = Literal["near", "top", "uniform", "log", "ends", "few", "min", "max"]

_MODES: tuple[Mode, ...] = (
    *("near",) * 11,
    *("uniform",) * 3,
    *("log",) * 2,
    "top",
    "top",
    "ends",
    "few",
)
_WINDOWS = (2, 3, 3, 4, 5, 6, 9, 9, 12, 30, 100)
_EXACT_FLOATS = 1 << 40  # below this, scaling a float is as fair as randrange, and much quicker


class Spread(Struct, frozen=True):
    mode: Mode
    window: int = 9


UNIFORM, ENDS = Spread("uniform"), Spread("ends")
_SPREADS = tuple(Spread(mode, window) for mode in _MODES for window in _WINDOWS)


def any_spread(rng: Random) -> Spread:
    return _SPREADS[int(rng.random() * len(_SPREADS))]


def below(rng: Random, count: int) -> int:
    return int(rng.random() * count) if count < _EXACT_FLOATS else rng.randrange(count)


def nearest_zero(low: int, high: int) -> int:
    """The simplest number of a range."""
    return min(max(0, low), high)


def _window(spread: Spread, low: int, high: int, width: int) -> tuple[int, int]:
    if spread.mode in ("top", "max"):
        return max(low, high - width + 1), high
    if spread.mode == "min":
        return low, min(high, low + width - 1)
    if spread.mode == "near":
        start = max(low, min(-(width // 2), high - width + 1))
        return start, min(high, start + width - 1)
    return low, high


def draw_one(rng: Random, spread: Spread, low: int, high: int) -> int:
    if spread.mode == "ends":
        return _ends(low, high)[int(rng.random() * 7)]
    if spread.mode == "log":
        centre = nearest_zero(low, high)
        reach = 1 << below(rng, max(high - centre, centre - low).bit_length() + 1)
        low, high = max(low, centre - reach), min(high, centre + reach)
    else:
        low, high = _window(spread, low, high, _width(spread))
    return low + below(rng, high - low + 1)


def _ends(low: int, high: int) -> tuple[int, ...]:
    return low, high, low, high, nearest_zero(low, high), min(low + 1, high), max(high - 1, low)


def _width(spread: Spread) -> int:
    return 1 if spread.mode in ("min", "max") else spread.window


def draw_many(rng: Random, spread: Spread, low: int, high: int, count: int) -> list[int]:
    if spread.mode == "few":
        return rng.choices([draw_one(rng, UNIFORM, low, high) for _ in range(3)], k=count)
    if spread.mode == "ends":
        return rng.choices(_ends(low, high), k=count)
    start, end = _window(spread, low, high, _width(spread))
    if spread.mode == "log" or end - start >= _EXACT_FLOATS:
        return [draw_one(rng, spread, low, high) for _ in range(count)]
    return rng.choices(range(start, end + 1), k=count)


def draw_distinct(rng: Random, spread: Spread, low: int, high: int, count: int) -> list[int]:
    """There must be at least `count` numbers from low to high."""
    start, end = _window(spread, low, high, count + _width(spread) - 1)
    if end - start < _EXACT_FLOATS:
        return rng.sample(range(start, end + 1), count)
    found: dict[int, None] = {}
    while len(found) < count:
        found[rng.randint(start, end)] = None
    return list(found)


def clamped(numbers: list[int], low: int, high: int) -> list[int]:
    return [low if n < low else high if n > high else n for n in numbers]
