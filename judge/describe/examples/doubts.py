"""Signs that the samples follow a rule which no constraint states. Any of them ends the guess."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, permutations
from math import isqrt
from typing import Any

from judge.describe.examples.layouts import Record
from judge.describe.examples.series import Series

_EVIDENCE = 8  # this many samples do not agree by chance


def doubts(
    own: Sequence[Series], records: Sequence[Record], stated: Sequence[str]
) -> Iterator[str]:
    for series in own:
        explained = any(
            fact in stated
            for fact in (f"{f}({series.name})" for f in ("permutation", "sorted", "nonincreasing"))
        )
        if _all_prime(series):
            yield "primes"
        if len(series.shape) == 2 and _has_border(series, records):
            yield "a border"
        if explained or len(series.shape) == 2:
            continue
        strings = [w for words in series.values for w in words] if series.kind == "word" else []
        sequences: Sequence[Sequence[Any]] = strings or (series.values if series.shape else [])
        if is_nested(sequences):
            yield "brackets"
        long = [some for some in sequences if len(set(some)) > 1]
        if len(long) >= _EVIDENCE and all(some == some[::-1] for some in long):
            yield "palindromes"
        if _is_parent_list(series) and not any(f"{series.name} <= i" in fact for fact in stated):
            yield "parents"
    for one, other in permutations(own, 2):
        related = any(
            one.name in (words := f.split()) and other.name in words
            for f in stated
            if " == " in f and " or " not in f
        )
        if not related and _determines(one, other):
            yield "a formula"
        in_graph = any(f.startswith(("tree", "connected")) and one.name in f for f in stated)
        if not in_graph and f"permutation({one.name})" not in stated and _contains(one, other):
            yield "references"


def is_nested(sequences: Sequence[Sequence[Any]]) -> bool:
    """Whether one symbol never outruns another, as `)` and `(` or `pop` and `push`."""
    symbols = {symbol for some in sequences for symbol in some}
    for opener, closer in permutations(symbols, 2) if len(symbols) <= 8 else ():
        using = [some for some in sequences if closer in some]
        depths = (accumulate((s == opener) - (s == closer) for s in some) for some in using)
        if len(using) >= 2 * _EVIDENCE and all(min(depth) >= 0 for depth in depths):
            return True
    return False


def _all_prime(series: Series) -> bool:
    if series.kind != "integer" or len(series.seen) < _EVIDENCE or series.seen[0] < 2:
        return False
    return all(all(n % d for d in range(2, min(isqrt(n), 100) + 1)) for n in series.seen)


def _has_border(series: Series, records: Sequence[Record]) -> bool:
    rim: set[Any] = set()
    for cells, width in zip(series.values, map(series.shape[1].value, records), strict=True):
        if cells:
            rim.update(cells[:width], cells[-width:], cells[::width], cells[width - 1 :: width])
    return len(rim) == 1 < len(series.seen)


def _is_parent_list(series: Series) -> bool:
    """Each value names another position, and following them always ends."""
    if series.kind != "integer" or len(series.shape) != 1 or series.seen[0] < -1:
        return False
    long = [values for values in series.values if len(set(values)) > 2]
    if len(long) < 2 * _EVIDENCE or any(max(values) > len(values) + 1 for values in long):
        return False
    return any(all(_ends(values, first) for values in long) for first in (0, 1, 2))


def _ends(parents: list[int], first: int) -> bool:
    reached_from: dict[int, int] = {}
    for start in range(len(parents)):
        at = start
        while 0 <= at < len(parents) and at not in reached_from:
            reached_from[at] = start
            at = parents[at] - first
        if reached_from.get(at) == start:
            return False
    return True


def _determines(one: Series, other: Series) -> bool:
    """Whether a scalar always goes with the same other scalar, or the same length of a string."""
    if one.shape or other.shape or not one.is_number or len(other.seen) < 3:
        return False
    results = [*map(len, other.scalars)] if other.kind == "word" else other.scalars
    pairs = set(zip(one.scalars, results, strict=True))
    repeats = len(results) - len(one.seen)
    return len(set(results)) > 2 and len(pairs) == len(one.seen) and repeats >= _EVIDENCE


def _contains(one: Series, other: Series) -> bool:
    """Whether `other` only takes values that `one` holds in that sample, and not by chance."""
    if not one.shape or one.is_number != other.is_number:
        return False
    pools = [set(values) for values in one.values]
    if not all(map(set.issuperset, pools, other.values)):
        return False
    by_chance = sum(map(set.issuperset, pools[1:], other.values))
    return len(pools) - by_chance > _EVIDENCE
