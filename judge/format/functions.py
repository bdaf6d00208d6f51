"""What each function of the constraint language means."""

import math
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any


def flat(values: list[Any]) -> list[Any]:
    """The elements of an array or a matrix, row by row."""
    if values and isinstance(values[0], list):
        return list(chain.from_iterable(values))
    return values


def reach(tails: Iterable[int], heads: Iterable[int], start: int) -> list[int]:
    """The vertices that directed edges lead to from `start`, nearest first."""
    onward = defaultdict(list)
    for tail, head in zip(tails, heads, strict=True):
        onward[tail].append(head)
    order, seen = [start], {start}
    for vertex in order:
        for head in onward[vertex]:
            if head not in seen:
                seen.add(head)
                order.append(head)
    return order


def _connected(us: list[int], vs: list[int], first: int, last: int) -> bool:
    return len(reach(us + vs, vs + us, first)) >= last - first + 1


def _tree(us: list[int], vs: list[int], first: int, last: int) -> bool:
    return len(us) == last - first and _connected(us, vs, first, last)


def _simple(us: list[int], vs: list[int], first: int, last: int) -> bool:
    pairs = {(u, v) if u < v else (v, u) for u, v in zip(us, vs, strict=True) if u != v}
    return len(pairs) == len(us)


def _acyclic(us: list[int], vs: list[int], first: int, last: int) -> bool:
    from graphlib import CycleError, TopologicalSorter

    sorter: TopologicalSorter[int] = TopologicalSorter()
    for u, v in zip(us, vs, strict=True):
        sorter.add(v, u)
    try:
        sorter.prepare()
    except CycleError:
        return False
    return True


def _distinct(*columns: list[Any]) -> bool:
    rows = flat(columns[0]) if len(columns) == 1 else list(zip(*columns, strict=True))
    return len(set(rows)) == len(rows)


def _ordered(holds: Callable[[Any, Any], bool]) -> Callable[[Sequence[Any]], bool]:
    return lambda values: all(map(holds, values, values[1:]))


# How each ordering is built: (direction, whether equal neighbours are ruled out).
ORDERINGS = {
    "sorted": (1, False),
    "increasing": (1, True),
    "nonincreasing": (-1, False),
    "decreasing": (-1, True),
}
GRAPH_FUNCTIONS = ("connected", "tree", "simple", "dag")

FUNCTIONS: dict[str, Any] = {
    "abs": abs,
    "gcd": lambda *numbers: math.gcd(*map(int, numbers)),
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "not": operator.not_,
    "tuple": lambda *values: values,
    "word": "".join,
    "least": lambda values: min(flat(values), default=math.inf),
    "most": lambda values: max(flat(values), default=-math.inf),
    "sum": lambda values: sum(flat(values)),
    "count": lambda values, wanted: flat(values).count(wanted),
    "letters": lambda word, alphabet: set(word) <= set(alphabet),
    "distinct": _distinct,
    "sorted": _ordered(operator.le),
    "increasing": _ordered(operator.lt),
    "nonincreasing": _ordered(operator.ge),
    "decreasing": _ordered(operator.gt),
    "symmetric": lambda rows: rows == [list(column) for column in zip(*rows, strict=True)],
    "diagonal": lambda rows, wanted: all(row[k] == wanted for k, row in enumerate(rows)),
    "connected": _connected,
    "tree": _tree,
    "simple": _simple,
    "dag": _acyclic,
    "reachable": lambda us, vs, start, goal: goal in reach(us, vs, start),
}
