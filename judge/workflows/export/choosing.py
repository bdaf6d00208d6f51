"""Choosing few inputs that cover much. Nothing here runs a program."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Set
from itertools import combinations
from math import comb, fsum
from typing import TypeVar

T = TypeVar("T")
G = TypeVar("G", bound=Hashable)

_MOST_COMBINATIONS = 200_000
# Covering a goal once more is worth this share of the last time. A real mistake is only like an
# edit, so a second input that breaks the edit may be the first that breaks the mistake.
_DECAY = 0.3


def fewest(covers: Mapping[T, Set[G]]) -> list[T]:
    """The fewest items that cover what all do: exactly where that is quick, or else greedily.

    Of items that cover the same, the first is taken.
    """
    first = {frozenset(goals): item for item, goals in reversed([*covers.items()]) if goals}
    sets = [each for each in reversed(first) if not any(each < other for other in first)]
    goals, greedy = frozenset[G]().union(*sets), list[frozenset[G]]()
    while left := goals.difference(*greedy):
        greedy.append(max(sets, key=lambda each: len(each & left)))
    for size in range(2, len(greedy)):
        for some in combinations(sets, size) if comb(len(sets), size) < _MOST_COMBINATIONS else ():
            if not goals.difference(*some):
                return [first[each] for each in some]
    return [first[each] for each in greedy]


def by_gain(
    covers: Mapping[T, Set[G]], weights: Mapping[G, float], taken: Iterable[T]
) -> Iterator[tuple[T, Set[G]]]:
    """The other items, each time the one that adds most, with the goals that it covers first."""
    left = dict(covers)
    times = Counter(goal for item in taken for goal in left.pop(item, ()))
    while left:
        worth = {goal: weight * _DECAY ** times[goal] for goal, weight in weights.items()}
        # fsum does not depend on the order of a set, which differs from run to run.
        best = max(left, key=lambda item: fsum(map(worth.__getitem__, left[item])))
        goals = left.pop(best)
        yield best, {goal for goal in goals if not times[goal]}
        times.update(goals)
