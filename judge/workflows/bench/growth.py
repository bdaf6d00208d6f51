"""How time grows with size: start-up cost plus either a power or an exponential."""

import math
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

Point = tuple[int, float]  # a size, and its CPU seconds
Kind = Literal["power", "exponential", "flat", "unknown"]

_STEEPEST_POWER = 6.0  # what climbs faster than n^6 is taken for exponential
_CLEARLY_A_POWER = 3.5
_POOR_MISFIT = 0.25
_FEWEST_POINTS = 4
_GRAIN = 0.002  # seconds of noise that even the shortest run has


class Curve(Struct, frozen=True):
    """start_up + work × (n / size)^rate, or start_up + work × e^(rate × (n − size))."""

    exponential: bool
    rate: float
    size: int
    work: float
    start_up: float

    def seconds(self, size: float) -> float:
        return self.start_up + self.work * _shape(self.exponential, self.rate, self.size, size)

    def size_at(self, seconds: float) -> float:
        steps = math.log(max(seconds - self.start_up, _GRAIN) / self.work) / self.rate
        return self.size + steps if self.exponential else self.size * math.exp(min(steps, 100))


class Fit(Struct, frozen=True):
    kind: Kind  # flat: no time stands out from start-up. unknown: too little was measured
    exponent: float | None = None  # of a power
    poor: bool = False
    limit_size: int | None = None  # where it passes the time limit
    extrapolated: bool = False  # no run was seen to pass the limit


def stands_out(seconds: float, start_up: float) -> bool:
    return seconds > 1.5 * start_up + 2 * _GRAIN


def fit_growth(
    points: Sequence[Point], start_up: float, limit: float, timed_out_at: int | None = None
) -> Fit:
    """`points` are the sizes that passed, ascending. `start_up` is the runtime's own cost."""
    if not points:
        return Fit("unknown", limit_size=timed_out_at)
    last_size, last_seconds = points[-1]
    quickest = min(seconds for _, seconds in points)
    telling = [point for point in points if stands_out(point[1], min(quickest, start_up))]
    leaps = timed_out_at is not None and (
        math.log(limit / max(last_seconds - start_up, _GRAIN))
        > _STEEPEST_POWER * math.log(timed_out_at / max(last_size, 1))
    )
    if len(points) < 3 or not stands_out(last_seconds, quickest):
        if timed_out_at is not None:
            return Fit("exponential" if leaps else "unknown", None, True, timed_out_at)
        return Fit("flat" if len(points) >= 3 else "unknown")
    curve = _best_curve(points, start_up)
    telling = [point for point in telling if stands_out(point[1], curve.start_up)]
    poor = len(telling) < _FEWEST_POINTS or _misfit(curve, telling) > _POOR_MISFIT
    if leaps and len(telling) < 3:
        return Fit("exponential", None, True, timed_out_at)
    crossing = max(math.ceil(curve.size_at(limit)), last_size + 1)
    return Fit(
        "exponential" if curve.exponential else "power",
        None if curve.exponential else curve.rate,
        poor,
        crossing if timed_out_at is None else min(crossing, timed_out_at),
        extrapolated=timed_out_at is None,
    )


def _best_curve(points: Sequence[Point], start_up: float) -> Curve:
    def best(exponential: bool, rates: Sequence[float]) -> Curve:
        curves = (_curve(points, start_up, exponential, rate) for rate in rates)
        return min(curves, key=lambda curve: _misfit(curve, points))

    power = best(False, [step / 50 for step in range(10, 351)])
    exponential = best(True, [1.02**step / points[-1][0] for step in range(270)])
    fits_better = 2 * _misfit(exponential, points) < _misfit(power, points)
    steep = power.rate > _STEEPEST_POWER or (power.rate > _CLEARLY_A_POWER and fits_better)
    return exponential if steep else power


def _shape(exponential: bool, rate: float, top: int, size: float) -> float:
    return math.exp(rate * (size - top)) if exponential else math.pow(size / top, rate)


def _curve(points: Sequence[Point], start_up: float, exponential: bool, rate: float) -> Curve:
    """Least squares on relative errors. Imports and static tables add to the runtime's start-up."""
    top = points[-1][0]
    rows = [(_shape(exponential, rate, top, n), t, (t + _GRAIN) ** -2) for n, t in points]
    total = sum(weight for _, _, weight in rows)
    mean_x = sum(x * weight for x, _, weight in rows) / total
    mean_t = sum(t * weight for _, t, weight in rows) / total
    variance = sum(weight * (x - mean_x) ** 2 for x, _, weight in rows)
    slope = sum(weight * (x - mean_x) * (t - mean_t) for x, t, weight in rows) / variance
    quickest = min(t for _, t in points)
    fixed = max(mean_t - slope * mean_x, 0.8 * min(start_up, quickest))
    work = sum(w * x * (t - fixed) for x, t, w in rows) / sum(w * x * x for x, _, w in rows)
    return Curve(exponential, rate, top, max(work, 1e-9), fixed)


def _misfit(curve: Curve, points: Sequence[Point]) -> float:
    """The typical relative error."""
    errors = [math.log((t + _GRAIN) / (curve.seconds(n) + _GRAIN)) for n, t in points]
    return math.sqrt(sum(error**2 for error in errors) / len(errors))
