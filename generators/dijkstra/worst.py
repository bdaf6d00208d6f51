"""Graphs built to be slow or extreme. A size is a number of vertices, with up to four times as
many edges. Vertices are counted from 0 here, and get shuffled names in the input."""

from itertools import combinations, islice
from math import isqrt
from random import Random

MIN_SIZE = 10
MAX_SIZE = 50_000

MAX_WEIGHT = 10**6
EDGES_PER_VERTEX = 4

Edge = tuple[int, int, int]


def as_input(vertices: int, edges: list[Edge], source: int, target: int) -> str:
    names = [str(vertex) for vertex in range(1, vertices + 1)]
    Random(vertices).shuffle(names)
    body = "".join([f"{names[u]} {names[v]} {weight}\n" for u, v, weight in edges])
    return f"{vertices} {len(edges)}\n{body}{names[source]} {names[target]}\n"


def heavy_path(size: int) -> str:
    """One path at the largest weight: the longest route, and a distance past 2^32."""
    return as_input(size, [(v, v + 1, MAX_WEIGHT) for v in range(size - 1)], 0, size - 1)


def star(size: int) -> str:
    """Every vertex hangs from one hub, so all of them wait in the queue at once."""
    random = Random(size)
    edges = [(0, leaf, random.randrange(1, MAX_WEIGHT)) for leaf in range(1, size - 1)]
    return as_input(size, [*edges, (0, size - 1, MAX_WEIGHT)], 1, size - 1)


def dense(size: int) -> str:
    """A complete graph on fewer vertices, in which every edge improves a distance."""
    vertices = isqrt(2 * EDGES_PER_VERTEX * size)
    edges = [(u, v, (v - u) ** 2) for u, v in combinations(range(vertices), 2)]
    return as_input(vertices, edges, 0, vertices - 1)


def narrow_grid(size: int) -> str:
    """A long grid with cheap rungs and random rails, which keeps SPFA correcting itself."""
    random = Random(size)
    width = min(10, isqrt(size))
    edges = [(v, v + 1, 1) for v in range(size - 1) if (v + 1) % width]
    edges += [(v, v + width, random.randint(1, MAX_WEIGHT)) for v in range(size - width)]
    random.shuffle(edges)
    return as_input(size, edges, 0, size - 1)


def improving_hub(size: int) -> str:
    """Each vertex of a path is a cheaper way into one hub, behind which lie most of the edges."""
    hub = size // 2
    edges = [(v, v + 1, 1) for v in range(hub - 1)]
    edges += [(v, hub, 2 * (hub - v)) for v in range(hub)]
    edges += [(hub, v, MAX_WEIGHT) for v in range(hub + 1, size)]
    spare = EDGES_PER_VERTEX * size - len(edges)
    edges += [(u, v, 1) for u, v in islice(combinations(range(hub + 1, size), 2), spare)]
    return as_input(size, edges, 0, size - 1)


FAMILIES = [heavy_path, star, dense, narrow_grid, improving_hub]
