"""Choosing the size, and the families, that a budget allows."""

import math
import time
from collections.abc import Callable, Mapping

from judge.workflows.bench.session import Session, Survey, survey

_WANTED_ROUNDS = 8
_TIMED_FAMILIES = 2  # about how many end up in the rounds
_NEARLY_SLOWEST = 0.8
_STEP = 4  # the furthest that a guess may reach beyond the size that it was made at
_ROUND_NUMBERS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8)


def round_down(size: float) -> int:
    unit = 10 ** math.floor(math.log10(size))
    return int(max(number * unit for number in _ROUND_NUMBERS if number * unit <= size))


def choose_size(session: Session, deadline: float) -> int:
    """The largest size at which a survey and several rounds should end before the deadline."""
    smallest, largest = session.workload.smallest, session.workload.largest
    if smallest == largest:
        return largest
    fixed = _fixed_costs(session)
    size = max(largest // _STEP**2, smallest)
    while size < largest:
        probe = survey(session, size, "sizing")
        if not session.alive or not probe.lengths:
            return largest
        cost = _cost_model(session, probe, fixed)
        left = deadline - time.monotonic()
        fitting = largest
        while fitting > size and cost(fitting) > left:
            fitting = max(round_down(fitting - 1), size)
        # Small runs are mostly start-up and noise, so a long reach is checked on the way.
        step = min(max(largest // _STEP, 2 * size), largest)
        if fitting == largest or size * _STEP > largest - _STEP or cost(step) > 2 * left:
            return fitting
        size = step
    return largest


def _fixed_costs(session: Session) -> dict[str, float]:
    """What a run costs however small its input is. This also warms the file cache."""
    size, costs = session.workload.smallest, {}
    family = next((name for name in session.workload.families if session.prepare(name, size)), None)
    for solution in session.alive if family else ():
        started = time.monotonic()
        session.measure(solution, str(family), size)
        costs[solution.name] = time.monotonic() - started
    return costs


def _cost_model(
    session: Session, probe: Survey, fixed: Mapping[str, float]
) -> Callable[[int], float]:
    """Seconds for the whole comparison at a size, if work grows as the input's length does."""
    longest = max(probe.lengths, key=probe.lengths.__getitem__)
    half = max(probe.size // 2, session.workload.smallest)
    shorter = session.prepare(longest, half) if half < probe.size else None
    exponent = 2.0
    if shorter and shorter.length:
        growth = math.log(probe.lengths[longest] / shorter.length) / math.log(probe.size / half)
        exponent = max(growth, 1)

    def cost(size: int) -> float:
        scale = math.pow(size / probe.size, exponent)
        total = probe.preparing * scale
        for solution in session.alive:
            start = fixed.get(solution.name, 0)
            walls = (probe.walls[solution.name, family] for family in probe.lengths)
            runs = sorted(min(wall, start) + max(wall - start, 0) * scale for wall in walls)
            total += sum(runs) + _WANTED_ROUNDS * sum(runs[-_TIMED_FAMILIES:])
        return total

    return cost


def families_to_repeat(session: Session, first: Survey, seconds: float) -> list[str]:
    """All, if there is time; else a few that hold each solution's slowest, or nearly that.

    They are the same for every solution, so that noise in one run cannot favour any.
    """
    names, families = [each.name for each in session.alive], list(first.lengths)
    one_round = sum(first.walls[name, family] for name in names for family in families)
    if one_round * _WANTED_ROUNDS * 3 <= seconds:
        return families
    shares = {}
    for name in names:
        slowest = max(first.samples[name, family].seconds for family in families) or 1
        shares[name] = {each: first.samples[name, each].seconds / slowest for each in families}
    chosen: list[str] = []
    while shares:
        best = max(
            families,
            key=lambda family: sum(
                share[family] for share in shares.values() if share[family] >= _NEARLY_SLOWEST
            ),
        )
        chosen.append(best)
        shares = {
            name: share
            for name, share in shares.items()
            if share[best] < _NEARLY_SLOWEST and any(share.values())
        }
    return [family for family in families if family in chosen]
