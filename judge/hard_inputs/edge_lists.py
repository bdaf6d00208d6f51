"""Fitting a shape of the catalogue to what a format asks of its edges."""

from itertools import islice

from judge.format.spec import Graph
from judge.hard_inputs.catalogue.graphs import Edge, GraphLimits
from judge.hard_inputs.lines import Chosen, maker
from judge.values import replace

_TRIES = 3


def shaped_edges(graph: Graph, chosen: Chosen, room: GraphLimits) -> list[Edge]:
    """As many edges as the shape has use for. It gives up some if other vertices need them."""
    spared = 0
    for _ in range(_TRIES):
        edges = _legal_edges(graph, chosen, replace(room, edges=max(room.edges - spared, 1)))
        links = _links(graph, room, edges)
        if len(edges) + len(links) <= room.edges:
            break
        spared = 2 * max(len(links), spared)
    return edges[: max(room.edges - len(links), 0)] + links


def _legal_edges(graph: Graph, chosen: Chosen, room: GraphLimits) -> list[Edge]:
    edges: list[Edge] = []
    seen: set[tuple[int, int]] = set()
    for u, v, weight in islice(maker(chosen, "shape")(room), room.edges):
        pair = graph.key(u, v)
        is_new = graph.repeats or pair not in seen
        if max(u, v) < room.vertices and (u != v or graph.loops) and is_new:
            seen.add(pair)
            edges.append((u, v, weight))
    return edges


def _links(graph: Graph, room: GraphLimits, edges: list[Edge]) -> list[Edge]:
    """Loose vertices hang from the highest one, where they are no short cut."""
    touched = {end for edge in edges for end in edge[:2]} | {0}
    needed = range(room.vertices) if graph.connected else [room.vertices - 1]  # a route's goal
    hook = max(touched)
    return [(min(hook, v), max(hook, v), room.heaviest) for v in needed if v not in touched]


def listed_edges(graph: Graph, chosen: Chosen, room: GraphLimits, edges: list[Edge]) -> list[Edge]:
    """Exactly `room.edges` edges, in the recipe's order and numbering."""
    edges = edges[: room.edges]
    edges += _padding(graph, room, edges)
    for aspect in ("ends", "edges"):
        edges = maker(chosen, aspect)(room, edges) if aspect in chosen else edges
    return [(*graph.oriented(u, v), w) for u, v, w in edges] if graph.ordered else edges


def _padding(graph: Graph, room: GraphLimits, edges: list[Edge]) -> list[Edge]:
    """Heavy edges between near vertices, which change the shape least. There may be too few."""
    missing = room.edges - len(edges)
    if graph.repeats and edges:
        return [(*edges[k % len(edges)][:2], room.heaviest) for k in range(missing)]
    taken = {(min(u, v), max(u, v)) for u, v, _ in edges} if missing else set()
    pairs = ((u, u + gap) for gap in range(1, room.vertices) for u in range(room.vertices - gap))
    return [(u, v, room.heaviest) for u, v in islice((p for p in pairs if p not in taken), missing)]
