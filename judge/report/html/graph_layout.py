"""Where a small graph's vertices and edges go in an SVG picture."""

import cmath
import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from judge.drawing import Graph, Vertex

RADIUS = 15
LETTER = 8  # about how wide one is
_MARGIN = 34
_LOOP_MARGIN = 70
_BOW = 46  # between the control points of neighbouring parallel edges

Kind = Literal["edge", "taken", "missing"]
Link = tuple[int, int, str, Kind]  # the two ends, the label, and its part in the route


class Arc(Struct, frozen=True):
    """An edge as it is drawn. Points are complex numbers: x + yj."""

    path: str
    tip: str  # the arrowhead's corners, or empty
    label: str
    label_at: complex
    kind: Kind
    ring_at: complex | None = None  # marks the second end, where the direction is not known


class Node(Struct, frozen=True):
    vertex: Vertex
    at: complex
    note_at: complex


class Diagram(Struct, frozen=True):
    caption: str
    route: Sequence[int]
    corner: complex
    size: complex
    nodes: dict[int, Node]
    arcs: list[Arc]


def diagrams(graph: Graph) -> list[Diagram]:
    """A diagram for each route, all laid out alike, so that the routes can be compared."""
    order = _depth_first(graph)
    if not order:
        return []
    ring = max(95, 18 * len(order))
    places = {
        vertex: cmath.rect(ring, math.pi + math.tau * k / len(order))
        for k, vertex in enumerate(order)
    }
    routes = graph.routes or {"": ()}
    links = {caption: _links(graph, route) for caption, route in routes.items()}
    arcs = {caption: _arcs(each, places, graph.directed) for caption, each in links.items()}
    nodes = {number: _node(graph, number, place) for number, place in places.items()}
    corner, size = framed(nodes, [arc for each in arcs.values() for arc in each])
    return [Diagram(name, route, corner, size, nodes, arcs[name]) for name, route in routes.items()]


def framed(nodes: dict[int, Node], arcs: list[Arc]) -> tuple[complex, complex]:
    texts = [(node.at, "") for node in nodes.values()]
    texts += [(node.note_at, node.vertex.note) for node in nodes.values() if node.vertex.note]
    return frame([*texts, *((arc.label_at, arc.label) for arc in arcs)], _MARGIN)


def frame(texts: Iterable[tuple[complex, str]], margin: int) -> tuple[complex, complex]:
    """The corner and the size of a picture that holds these texts, each centred on its point."""
    ends = [at + side * LETTER * len(text) / 2 for at, text in texts for side in (-1, 1)] or [0j]
    xs, ys = [end.real for end in ends], [end.imag for end in ends]
    corner = complex(min(xs) - margin, min(ys) - margin)
    return corner, complex(max(xs) + margin, max(ys) + margin) - corner


def _node(graph: Graph, number: int, at: complex) -> Node:
    """The note goes outside the ring, and beyond the vertex's loops."""
    vertex, outward = graph.vertex(number), _unit(at)
    loops = sum(u == v == number for u, v, _ in graph.edges)
    clear = at + outward * (RADIUS + 12 + (24 + 20 * loops if loops else 0))
    return Node(vertex, at, clear + outward.real * LETTER * len(vertex.note) / 2)


def _depth_first(graph: Graph) -> list[int]:
    """The vertices in an order that draws a tree round a circle with no edges crossing."""
    neighbours: dict[int, set[int]] = {v: set() for route in graph.routes.values() for v in route}
    neighbours |= {vertex: set() for vertex in graph.vertices}
    for u, v, _ in graph.edges:
        neighbours.setdefault(u, set()).add(v)
        neighbours.setdefault(v, set()).add(u)
    seen: dict[int, None] = {}
    stack = sorted(neighbours, reverse=True)
    while stack:
        if (vertex := stack.pop()) not in seen:
            seen[vertex] = None
            stack += sorted(neighbours[vertex], reverse=True)
    return list(seen)


def _links(graph: Graph, route: Sequence[int]) -> list[Link]:
    """A route takes the lightest of parallel edges; a step along none is drawn as missing."""
    links: list[Link] = [(u, v, str(label), "edge") for u, v, label in graph.edges]
    for step in dict.fromkeys(pairwise(route)):
        ways = (step,) if graph.directed else (step, step[::-1])
        if usable := [k for k, link in enumerate(links) if link[:2] in ways]:
            k = min(usable, key=lambda k: _weight(links[k][2]))
            if links[k][3] == "edge":
                links[k] = (*links[k][:3], "taken")
        else:
            links.append((*step, "?", "missing"))
    return links


def _weight(label: str) -> float:
    try:
        return float(label)
    except ValueError:
        return math.inf


def _arcs(links: list[Link], places: dict[int, complex], directed: bool | None) -> list[Arc]:
    bundles: dict[tuple[int, int], list[Link]] = {}
    for link in links:
        bundles.setdefault((min(link[:2]), max(link[:2])), []).append(link)
    arcs = []
    for (low, high), bundle in bundles.items():
        for k, (u, v, label, kind) in enumerate(bundle):
            if low == high:
                outward = places[u] / abs(places[u]) * (_LOOP_MARGIN + 26 * k)
                first, second = (places[u] + outward * cmath.rect(1, a) for a in (-0.55, 0.55))
                along = 0.5
            else:
                across = 1j * _unit(places[high] - places[low])
                bow = across * _BOW * (k - (len(bundle) - 1) / 2) * 2 / 3
                first, second = (places[u] + (places[v] - places[u]) * t + bow for t in (0.3, 0.7))
                # Off centre, or the labels of chords that cross in the middle would meet.
                along = 0.42 if u == low else 0.58
            start = places[u] + RADIUS * _unit(first - places[u])
            heading = _unit(places[v] - second)
            end = places[v] - RADIUS * heading
            corners = [end, *(end - 11 * heading * cmath.rect(1, a) for a in (-0.4, 0.4))]
            path = f"M{points_text([start])} C{points_text([first, second, end])}"
            label_at = _on_curve([start, first, second, end], along)
            tip, ring_at = points_text(corners) if directed else "", end - 4 * heading
            arcs.append(
                Arc(path, tip, label, label_at, kind, ring_at if directed is None else None)
            )
    return sorted(arcs, key=lambda arc: arc.kind != "edge")


def _unit(vector: complex) -> complex:
    return vector / abs(vector)


def _on_curve(points: list[complex], along: float) -> complex:
    while len(points) > 1:
        points = [a + (b - a) * along for a, b in pairwise(points)]
    return points[0]


def points_text(points: list[complex]) -> str:
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)
