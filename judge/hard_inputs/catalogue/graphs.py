"""Trees, graphs against shortest paths and flows, and the orders in which edges can be listed.

Vertices count from 0. A hard route runs from the first to the last.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, pairwise, product
from random import Random

from msgspec import Struct

from judge.hard_inputs.catalogue.pattern_set import PatternSet

TREES, GRAPHS, EDGE_ORDERS, EDGE_ENDS = PatternSet(), PatternSet(), PatternSet(), PatternSet()
Edge = tuple[int, int, int | None]  # with no weight, that is left to the recipe's other parts


class GraphLimits(Struct, frozen=True):
    """What a graph may use. Further edges than `edges` are cut off."""

    rng: Random
    vertices: int
    edges: int
    lightest: int
    heaviest: int

    @property
    def unit(self) -> int:
        return min(max(self.lightest, 1), self.heaviest)

    def any_weight(self) -> int:
        return self.rng.randint(self.unit, self.heaviest)


def _tree(room: GraphLimits, parent: Callable[[int], int]) -> Iterator[Edge]:
    return ((parent(v), v, None) for v in range(1, room.vertices))


@TREES.add("a path")
def path(room: GraphLimits) -> Iterable[Edge]:
    return _tree(room, lambda v: v - 1)


@TREES.add("a star")
def star(room: GraphLimits) -> Iterable[Edge]:
    return _tree(room, lambda v: 0)


@TREES.add("a caterpillar")
def caterpillar(room: GraphLimits) -> Iterable[Edge]:
    return _tree(room, lambda v: (v - 1) // 2 * 2)


@TREES.add("a broom")
def broom(room: GraphLimits) -> Iterable[Edge]:
    return _tree(room, lambda v: min(v - 1, room.vertices // 2))


@TREES.add("a binary tree")
def binary_tree(room: GraphLimits) -> Iterable[Edge]:
    return _tree(room, lambda v: (v - 1) // 2)


@TREES.add("a binomial tree")  # the deepest that joining by size allows
def binomial_tree(room: GraphLimits) -> Iterable[Edge]:
    return sorted(_tree(room, lambda v: v & v - 1), key=lambda edge: edge[1] - edge[0])


@TREES.add("a spider with √n legs")
def spider(room: GraphLimits) -> Iterable[Edge]:
    return _tree(room, lambda v: max(v - math.isqrt(room.vertices), 0))


@TREES.add("two paths from the root")
def fork(room: GraphLimits) -> Iterable[Edge]:
    return _tree(room, lambda v: max(v - 2, 0))


@TREES.add("a comb with √n teeth")
def comb(room: GraphLimits) -> Iterable[Edge]:
    tooth = math.isqrt(room.vertices)
    return _tree(room, lambda v: v - 1 if v % tooth else v - tooth)


@TREES.add("a deep random tree")
def deep_tree(room: GraphLimits) -> Iterable[Edge]:
    return _tree(room, lambda v: max(v - room.rng.randint(1, 3), 0))


@GRAPHS.add("a cycle")
def ring(room: GraphLimits) -> Iterable[Edge]:
    return [*path(room), (room.vertices - 1, 0, None)]


def _layers(room: GraphLimits, width: int) -> Iterator[tuple[int, int]]:
    """Every edge from one layer to the next. The first and the last vertex are layers alone."""
    inner = min(room.vertices - 2, max(room.edges // width - width, 1))
    layers = [range(1), *(range(v, min(v + width, inner + 1)) for v in range(1, inner + 1, width))]
    for near, far in zip(layers, [*layers[1:], [room.vertices - 1]], strict=True):
        yield from product(near, far)


@GRAPHS.add("layers of {0} vertices, with exponentially many shortest routes", "period")
def layers(room: GraphLimits, width: int) -> Iterable[Edge]:
    return ((u, v, room.unit) for u, v in _layers(room, width))


@GRAPHS.add("layers that lead nowhere, beside a path")  # a flow must remember its dead ends
def dead_ends(room: GraphLimits) -> Iterable[Edge]:
    half = GraphLimits(
        room.rng, room.vertices // 2 + 1, room.edges // 2, room.lightest, room.heaviest
    )
    route = [0, *range(half.vertices, room.vertices)]
    yield from ((u, v, room.heaviest) for u, v in _layers(half, 2))
    yield from ((u, v, room.heaviest) for u, v in pairwise(route))


def _lattice(room: GraphLimits, width: int, rung: Callable[[], int]) -> Iterator[Edge]:
    vertices = min(room.vertices, room.edges // 2 + 1)
    for v in range(1, vertices):
        yield from [(v - 1, v, rung())] if v % width else []
        yield from [(v - width, v, room.any_weight())] if v >= width else []


@GRAPHS.add("a grid {0} wide with cheap rungs and random rails", "period")
def narrow_grid(room: GraphLimits, width: int) -> Iterable[Edge]:
    return _lattice(room, width, lambda: room.unit)


@GRAPHS.add("a square grid")
def square_grid(room: GraphLimits) -> Iterable[Edge]:
    return _lattice(room, math.isqrt(room.vertices), room.any_weight)


@GRAPHS.add("a dense graph in which every edge improves a distance")
def ever_better(room: GraphLimits) -> Iterable[Edge]:
    vertices = min(room.vertices, math.isqrt(2 * room.edges) + 1)
    for u in range(vertices):
        for v in range(vertices - 1, u, -1):
            yield u, v, room.unit if v == u + 1 else 2 * (vertices - u) + v


@GRAPHS.add("a path of ever cheaper ways into one hub, behind which lie most of the edges")
def improving_hub(room: GraphLimits) -> Iterable[Edge]:
    hub = max(min(room.vertices // 2, room.edges // 3, room.heaviest // 2), 1)
    for v in range(hub):
        yield v, hub, 2 * (hub - v) * room.unit
        yield from [(v, v + 1, room.unit)] if v + 1 < hub else []
    yield from ((hub, v, room.heaviest) for v in range(hub + 1, room.vertices))
    yield from ((u, v, room.unit) for u, v in combinations(range(hub + 1, room.vertices), 2))


@GRAPHS.add("ever cheaper parallel edges into one hub, which has the other edges")
def ever_cheaper(room: GraphLimits) -> Iterable[Edge]:
    half = room.edges // 2
    yield from ((0, 1, room.unit + half - k) for k in range(half))
    yield from ((1, 2 + k % max(room.vertices - 2, 1), room.heaviest) for k in range(half))


@GRAPHS.add("a chain of detours, each saving half as much as the one before")
def detours(room: GraphLimits) -> Iterable[Edge]:
    """With negative weights, Dijkstra's algorithm meets each combination of the detours."""
    steps = min((room.vertices - 1) // 2, max(room.heaviest.bit_length() - 2, 1))
    for step in range(steps):
        here, saving = 2 * step, 1 << steps - step - 1
        weights = (0, saving, -2 * saving) if room.lightest < 0 else (saving + 2, 1, 1)
        ends = ((here, here + 2), (here, here + 1), (here + 1, here + 2))
        yield from ((u, v, weight) for (u, v), weight in zip(ends, weights, strict=True))
    yield from ((v - 1, v, room.unit) for v in range(2 * steps + 1, room.vertices))


@GRAPHS.add("a chain of shortcuts, each through a vertex that is first reached at a high price")
def late_shortcuts(room: GraphLimits) -> Iterable[Edge]:
    """Against Dijkstra's algorithm where a vertex in the heap keeps its first key.

    That vertex comes out only when all behind it is settled, and then all of that improves again.
    """
    cheap, prices, span = max(room.lightest, 0), list[tuple[int, int]](), 0
    while len(prices) < min((room.vertices - 1) // 3, room.edges // 5):
        direct = 3 * cheap + span + 1  # `span` is the farthest that a key behind it reaches ahead
        if (toll := direct + span + 1) > room.heaviest:
            break
        prices.insert(0, (direct, toll))
        span = toll + 3 * cheap
    for step, (direct, toll) in enumerate(prices):
        here, by, gate, there = range(3 * step, 3 * step + 4)
        yield from ((here, gate, toll), (here, there, direct))
        yield from ((u, v, cheap) for u, v in pairwise((here, by, gate, there)))
    yield from ((v - 1, v, cheap) for v in range(3 * len(prices) + 1, room.vertices))


@GRAPHS.add("two wide routes with a narrow edge between them")  # a flow grows by 1 at a time
def narrow_bridge(room: GraphLimits) -> Iterable[Edge]:
    last, wide = room.vertices - 1, room.heaviest
    return [(0, 1, wide), (0, 2, wide), (1, 2, room.unit), (1, last, wide), (2, last, wide)]


@GRAPHS.add("two sides, each vertex joined to those not above it on the other")
def half_graph(room: GraphLimits) -> Iterable[Edge]:
    side = max(min(room.vertices // 2 - 1, math.isqrt(2 * room.edges) - 3), 1)
    for k in range(1, side + 1):
        yield from ((0, k, room.unit), (side + k, room.vertices - 1, room.unit))
        yield from ((k, side + j, room.unit) for j in range(1, side - k + 2))


@EDGE_ORDERS.add("listed backwards")
def listed_backwards(room: GraphLimits, edges: list[Edge]) -> list[Edge]:
    return edges[::-1]


@EDGE_ORDERS.add("listed in random order")
def listed_shuffled(room: GraphLimits, edges: list[Edge]) -> list[Edge]:
    return room.rng.sample(edges, len(edges))


@EDGE_ENDS.add("each edge turned round")
def turned_round(room: GraphLimits, edges: list[Edge]) -> list[Edge]:
    return [(v, u, weight) for u, v, weight in edges]


@EDGE_ENDS.add("numbered from the far end")
def numbered_backwards(room: GraphLimits, edges: list[Edge]) -> list[Edge]:
    return [(room.vertices - 1 - u, room.vertices - 1 - v, weight) for u, v, weight in edges]


@EDGE_ENDS.add("numbered at random")
def renumbered(room: GraphLimits, edges: list[Edge]) -> list[Edge]:
    inner = range(1, room.vertices - 1)
    names = [0, *room.rng.sample(inner, len(inner)), room.vertices - 1]
    return [(names[u], names[v], weight) for u, v, weight in edges]
