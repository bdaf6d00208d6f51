"""Where a small graph's vertices and edges go in an SVG picture."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from judge.drawing import Graph

RADIUS = 15
_MARGIN = 34
_LOOP_MARGIN = 70
_BOW = 46  # between the control points of neighbouring parallel edges

Kind = Literal["edge", "taken", "missing"]
Link = tuple[int, int, str, Kind]  # the two ends, the label, and its part in the route


@dataclass(frozen=True)
class Arc:
    """An edge as it is drawn. Points are complex numbers: x + yj."""

    path: str
    tip: str  # the arrowhead's corners, or empty
    label: str
    label_at: complex
    kind: Kind


@dataclass(frozen=True)
class Diagram:
    caption: str
    route: Sequence[int]
    corner: complex
    size: complex
    vertices: dict[int, complex]
    arcs: list[Arc]


def diagrams(graph: Graph) -> list[Diagram]:
    """One for each route, all laid out alike, so that the routes can be compared."""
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
    points = [*places.values(), *(arc.label_at for each in arcs.values() for arc in each)]
    xs, ys = [point.real for point in points], [point.imag for point in points]
    corner = complex(min(xs) - _MARGIN, min(ys) - _MARGIN)
    size = complex(max(xs) + _MARGIN, max(ys) + _MARGIN) - corner
    return [
        Diagram(name, route, corner, size, places, arcs[name]) for name, route in routes.items()
    ]


def _depth_first(graph: Graph) -> list[int]:
    """The vertices in an order that draws a tree round a circle with no edges crossing."""
    neighbours: dict[int, set[int]] = {v: set() for route in graph.routes.values() for v in route}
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


def _arcs(links: list[Link], places: dict[int, complex], directed: bool) -> list[Arc]:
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
            path = f"M{_points([start])} C{_points([first, second, end])}"
            label_at = _on_curve([start, first, second, end], along)
            arcs.append(Arc(path, _points(corners) if directed else "", label, label_at, kind))
    return sorted(arcs, key=lambda arc: arc.kind != "edge")


def _unit(vector: complex) -> complex:
    return vector / abs(vector)


def _on_curve(points: list[complex], along: float) -> complex:
    while len(points) > 1:
        points = [a + (b - a) * along for a, b in pairwise(points)]
    return points[0]


def _points(points: list[complex]) -> str:
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)
