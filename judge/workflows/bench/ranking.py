"""Which solutions are really faster than which, from times taken in interleaved rounds."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import NormalDist, fmean, median, stdev

Rounds = Mapping[str, Sequence[float]]  # by solution, the CPU seconds of each round

MARGIN = 1.05  # a smaller ratio is no difference, however sure it is
CLOSE = 1.2  # more rounds are not spent on a pair that is surely within this ratio
FEWEST_ROUNDS = 3
_CONFIDENCE = 0.99
_TRIMMED = 0.2  # of the rounds at each end: a busy machine adds spikes
_LEAST_NOISE = 0.03  # a few rounds can agree by luck
_GRAIN = 0.002  # seconds added to every time, so that 1.0 ms and 1.3 ms count as the same


def log_ratio_interval(first: Sequence[float], second: Sequence[float]) -> tuple[float, float]:
    """Bounds on log(first / second): Tukey's interval for the trimmed mean of paired ratios.

    Pairing by round cancels whatever slowed the whole machine during that round.
    """
    logs = sorted(
        math.log((one + _GRAIN) / (other + _GRAIN))
        for one, other in zip(first, second, strict=False)
    )
    if len(logs) < FEWEST_ROUNDS:
        return -math.inf, math.inf
    cut = int(len(logs) * _TRIMMED) if len(logs) > 5 else 0
    kept = logs[cut : len(logs) - cut]
    winsorized = [kept[0]] * cut + kept + [kept[-1]] * cut
    error = max(stdev(winsorized), _LEAST_NOISE) * math.sqrt(len(logs)) / len(kept)
    reach = student_quantile(_CONFIDENCE, len(kept) - 1) * error
    return fmean(kept) - reach, fmean(kept) + reach


def student_quantile(probability: float, freedom: int) -> float:
    """Exact for two degrees of freedom, and within 1% above (a Cornish-Fisher series)."""
    if freedom == 2:
        return (2 * probability - 1) / math.sqrt(2 * probability * (1 - probability))
    z = NormalDist().inv_cdf(probability)
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def differ(first: Sequence[float], second: Sequence[float]) -> bool:
    low, high = log_ratio_interval(first, second)
    return low > math.log(MARGIN) or high < -math.log(MARGIN)


def is_settled(rounds: Rounds) -> bool:
    """Every pair is surely different or surely close, so more rounds would change little."""
    return all(_is_decided(*pair) for pair in combinations(rounds.values(), 2))


def _is_decided(first: Sequence[float], second: Sequence[float]) -> bool:
    low, high = log_ratio_interval(first, second)
    if differ(first, second):
        # The table shows medians, which a change of the machine's speed can turn around.
        return (low > 0) == (median(first) > median(second))
    return max(-low, high) < math.log(CLOSE)


def rank(rounds: Rounds) -> dict[str, int]:
    """1 is fastest. Ties share a rank and use up the next ones: 1, 1, 3."""

    def slowness(name: str) -> float:
        return sum(_log_ratio(rounds[name], other) for other in rounds.values())

    ranks: dict[str, int] = {}
    for tier in _tiers(sorted(rounds, key=slowness), rounds):
        ranks |= dict.fromkeys(tier, len(ranks) + 1)
    return ranks


def _log_ratio(first: Sequence[float], second: Sequence[float]) -> float:
    return fmean(log_ratio_interval(first, second))


def _tiers(names: list[str], rounds: Rounds) -> list[list[str]]:
    """Closeness is not transitive, so a chain of close solutions is cut at its widest gap."""
    if not any(differ(rounds[one], rounds[other]) for one, other in combinations(names, 2)):
        return [names]

    def gap(place: int) -> tuple[bool, float]:
        faster, slower = rounds[names[place - 1]], rounds[names[place]]
        return differ(slower, faster), _log_ratio(slower, faster)

    cut = max(range(1, len(names)), key=gap)
    return _tiers(names[:cut], rounds) + _tiers(names[cut:], rounds)
