"""Graphs built to be slow or extreme. A size is a number of vertices, with up to a hundred times
as many edges."""

from random import Random

MIN_SIZE = 4
MAX_SIZE = 1000

MAX_WEIGHT = 99_999
EDGES_PER_VERTEX = 100

Edge = tuple[int, int, int]


def as_input(size: int, edges: list[Edge]) -> str:
    """The route always runs from the first vertex to the last."""
    body = "".join([f"{u} {v} {weight}\n" for u, v, weight in edges])
    return f"{size}\n{len(edges)}\n{body}1 {size}\n"


def ever_cheaper_edges(size: int) -> str:
    """Half the edges each improve one vertex, and the other half leave it."""
    half = EDGES_PER_VERTEX * size // 2
    edges = [(1, 2, half - k) for k in range(half)]
    edges += [(2, 3 + k % (size - 2), MAX_WEIGHT) for k in range(half)]
    return as_input(size, edges)


def heavy_path(size: int) -> str:
    """A path through every vertex at the largest weight: the dearest route there can be."""
    return as_input(size, [(v, v + 1, MAX_WEIGHT) for v in range(1, size)])


def dense(size: int) -> str:
    """Each vertex has an edge to each of the next hundred, and every one improves a cost."""
    edges = [
        (u, v, (v - u) ** 2)
        for u in range(1, size)
        for v in range(u + 1, min(size, u + EDGES_PER_VERTEX) + 1)
    ]
    return as_input(size, edges)


def free_cycles(size: int) -> str:
    """Loops and cycles of weight 0, which trap a search that also moves on ties."""
    random = Random(size)
    edges = [(v, v + 1, 0) for v in range(1, size - 1)]
    edges.append((size - 1, size, 1))
    ends = random.choices(range(1, size), k=2 * (EDGES_PER_VERTEX * size - len(edges)))
    edges += [(u, v, 0) for u, v in zip(ends[::2], ends[1::2], strict=True)]
    return as_input(size, edges)


FAMILIES = [ever_cheaper_edges, heavy_path, dense, free_cycles]
