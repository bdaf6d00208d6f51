"""A graph: its vertices in a row with the edges arching over them, or else a list of edges."""

from collections import defaultdict
from itertools import cycle

from judge.drawing import Graph
from judge.report.text_pictures.canvas import (
    LABEL,
    NOTE,
    VERTEX,
    Canvas,
    Row,
    fits,
    flowed,
    run,
    width,
)

_ROUTE_STYLES = ("green", "red", "cyan", "magenta")
_MOST_ARCHES = 12  # more are too tangled to follow


def graph_rows(graph: Graph) -> list[Row]:
    is_arched = graph.vertices and not graph.routes and len(graph.edges) <= _MOST_ARCHES
    return lines if is_arched and fits(lines := _arches(graph)) else _listed(graph)


def _arches(graph: Graph) -> list[Row]:
    """Each end of an edge has a column of its own, so that lines cross but never merge."""
    canvas, ends = Canvas(), [(min(u, v), max(u, v)) for u, v, _ in graph.edges]
    labels = [str(label) for _, _, label in graph.edges]
    feet: dict[int, list[int]] = defaultdict(list)  # each edge's left and right column
    label_at, column = {}, 0
    for number in sorted({*graph.vertices, *(end for pair in ends for end in pair)}):
        # In this order, the arches that share a vertex nest.
        mine = sorted(((pair, k) for k, pair in enumerate(ends) if number in pair), reverse=True)
        arriving = [k for (low, _), k in mine if low < number]
        leaving = [k for (_, high), k in mine if high > number]
        arriving.sort(key=lambda k: (-ends[k][0], k))
        start = column
        for k in [*arriving, *(k for (low, high), k in mine if low == high), *leaving]:
            feet[k].append(column + 1)
            if ends[k][0] == ends[k][1]:
                label_at[k], column = column + 2, column + max(width(labels[k]), 1) + 1
                feet[k].append(column + 1)
            column += 2
        vertex = graph.vertex(number)
        inner = max(column - start - 1, width(vertex.name))
        canvas.put(0, start, f"[{' ' * inner}]")
        canvas.centre(0, start + (inner + 1) // 2, vertex.name, VERTEX)
        for row, word in enumerate(vertex.note.split(), 1):
            canvas.put(row, start + 1, word, NOTE)
        # The labels go into the gap that follows, where no other line can cross them.
        column = start + max([inner + 2, *(width(word) + 1 for word in vertex.note.split())])
        label_at |= dict.fromkeys(leaving, column)
        column += max([2, *(width(labels[k]) for k in leaving)])

    heights: dict[int, int] = {}
    for k in sorted(feet, key=lambda k: feet[k][1] - feet[k][0]):
        left, right = feet[k]
        below = (
            h for other, h in heights.items() if feet[other][0] < right and left < feet[other][1]
        )
        heights[k] = max(below, default=1) + 1
        canvas.put(-heights[k], left, f"┌{'─' * (right - left - 1)}┐")
        canvas.put(-heights[k], label_at[k], labels[k], LABEL)
        for row in range(1 - heights[k], 0):
            for foot in feet[k]:
                canvas.put(row, foot, "┼" if canvas.at(row, foot) == "─" else "│")
        u, v, _ = graph.edges[k]
        tip = {True: "↓", False: "│", None: "o"}[graph.directed]
        canvas.put(-1, right if u <= v else left, tip)
    return canvas.rows()


def _listed(graph: Graph) -> list[Row]:
    """The edges, a line or more for each vertex that they leave; then the notes and the routes."""
    tip = "o" if graph.directed is None else "→" if graph.directed else "─"
    leaving: dict[int, list[Row]] = defaultdict(list)
    for u, v, label in graph.edges:
        shaft = f"─({label})" if label != "" else "─"
        leaving[u].append([run(f"{graph.vertex(u).name} {shaft}{tip} {graph.vertex(v).name}")])
    lines = [line for vertex in sorted(leaving) for line in flowed(leaving[vertex], "    ")]
    touched = {end for edge in graph.edges for end in edge[:2]}
    notes: list[Row] = [
        [run(vertex.name, VERTEX), run(": "), run(note, NOTE)]
        for number, vertex in graph.vertices.items()
        if (note := f"{vertex.note} {'' if number in touched else '(no edges)'}".strip())
    ]
    routes = zip(graph.routes.items(), cycle(_ROUTE_STYLES))
    below, margin = flowed(notes, "    "), max(map(width, graph.routes), default=0) + 2
    for (name, route), style in routes:
        steps = " → ".join(map(str, route))
        below.append([run(name + " " * (margin - width(name))), run(steps, style)])
    return [*lines, [], *below] if lines and below else lines + below
