"""Building edge lists of a given shape that obey a graph's rules."""

import math
from random import Random

from judge.format.generating.style import Shape
from judge.format.generating.values import UNIFORM, below, draw_distinct
from judge.format.spec import Graph

Edge = tuple[int, int]
SHAPES: tuple[Shape, ...] = (*("random",) * 4, "tree", "tree", "path", "star", "dense", "parallel")


def most_edges(graph: Graph, vertices: int) -> float:
    pairs = vertices * (vertices - 1) // (1 if graph.reversals else 2) + vertices * graph.loops
    return math.inf if graph.repeats and pairs else pairs


def build_edges(
    rng: Random, graph: Graph, vertices: int, count: int, shape: Shape, tidy: bool
) -> list[Edge] | None:
    """Edges over vertices 0 to vertices - 1. A tidy path runs in order from first to last."""
    if count > most_edges(graph, vertices) or (graph.connected and count < vertices - 1):
        return None
    used = min(vertices, 2 * count + 1)  # no more can be touched, however many there are
    spanning = graph.connected or shape not in ("random", "dense")
    edges = _spine(rng, min(used - 1, count), shape) if spanning else []
    _add_edges(rng, graph, edges, used, count, shape)
    if not tidy:
        labels = draw_distinct(rng, UNIFORM, 0, vertices - 1, used)
        if graph.ordered and graph.acyclic:
            labels.sort()
        # Turning an edge round could make it a repeat of its opposite.
        flip = not graph.acyclic and (graph.repeats or not graph.reversals) and rng.random() < 0.5
        edges = [(v, u) if flip and rng.random() < 0.5 else (u, v) for u, v in edges]
        edges = [(labels[u], labels[v]) for u, v in edges]
        rng.shuffle(edges)
    if graph.ordered:
        edges = [(u, v) if (v - u) * graph.ordered >= 0 else (v, u) for u, v in edges]
    return edges


def _spine(rng: Random, count: int, shape: Shape) -> list[Edge]:
    if shape in ("path", "parallel"):
        return [(k, k + 1) for k in range(count)]
    if shape == "star":
        return [(0, k + 1) for k in range(count)]
    reach = rng.choice((2, 4, count + 1, count + 1))  # a short reach makes a deep tree
    return [(k - below(rng, min(k + 1, reach)), k + 1) for k in range(count)]


def _add_edges(
    rng: Random, graph: Graph, edges: list[Edge], vertices: int, count: int, shape: Shape
) -> None:
    missing = count - len(edges)
    if missing and shape == "parallel" and graph.repeats and edges:
        edges += rng.choices(edges[: rng.choice((1, 2, len(edges)))], k=missing)
        return
    if shape == "dense":
        vertices = min(vertices, math.isqrt(2 * count) + 2)
    taken = set(edges)
    if not graph.repeats and most_edges(graph, vertices) <= 3 * count:
        free = [
            (u, v)
            for u in range(vertices)
            for v in range(0 if graph.reversals else u, vertices)
            if (u != v or graph.loops) and (u, v) not in taken
        ]
        edges += rng.sample(free, missing)
        return
    while len(edges) < count:
        u, v = below(rng, vertices), below(rng, vertices)
        edge = (v, u) if v < u and not graph.reversals else (u, v)
        if (u != v or graph.loops) and (graph.repeats or edge not in taken):
            taken.add(edge)
            edges.append(edge)
