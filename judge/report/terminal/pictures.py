"""A problem's drawings as terminal text."""

from itertools import cycle

from rich.cells import cell_len

from judge.drawing import Cell, Graph, Grid, Picture, Role, Table
from judge.report.safe import one_line
from judge.report.terminal.layout import table
from judge.report.terminal.lines import FAINT, Line, Piece, Prose, Span

_STYLES: dict[Role, str] = {
    "empty": FAINT,
    "wall": "bold",
    "start": "bold green",
    "goal": "bold magenta",
    "route": "bold cyan",
    "special": "bold yellow",
}
_ROUTE_STYLES = ("green", "red", "cyan", "magenta")


def picture_lines(picture: Picture) -> list[Line]:
    match picture:
        case Grid():
            return _grid(picture)
        case Graph():
            return _graph(picture)
        case Table():
            return table(picture.headers, ([str(cell) for cell in row] for row in picture.rows))
        case _:
            text = str(picture)  # one line is a sentence; several may be a drawing
            return [*text.split("\n")] if "\n" in text else [Prose(text)]


def _cell(cell: Cell, columns: int = 0) -> Span:
    text = one_line(cell.text)
    return Span(" " * (columns - cell_len(text)) + text, _STYLES.get(cell.role, ""))


def _grid(grid: Grid) -> list[Line]:
    columns = max((cell_len(one_line(cell.text)) for row in grid.rows for cell in row), default=1)
    lines: list[Line] = [
        [_cell(cell, columns + (k > 0)) for k, cell in enumerate(row)] for row in grid.rows
    ]
    legend: list[Piece] = []
    for cell, meaning in grid.legend:
        legend += ["   " if legend else "", _cell(cell), Span(f" {one_line(meaning)}", FAINT)]
    return [*lines, "", legend] if legend else lines


def _graph(graph: Graph) -> list[Line]:
    """The edges, one line for each vertex that they leave, then the routes."""
    tip = "→" if graph.directed else "─"
    leaving: dict[int, list[str]] = {}
    for u, v, label in graph.edges:
        shaft = f"─({one_line(str(label))})" if label != "" else "─"
        leaving.setdefault(u, []).append(f"{u} {shaft}{tip} {v}")
    lines: list[Line] = ["    ".join(leaving[vertex]) for vertex in sorted(leaving)]
    if lines and graph.routes:
        lines.append("")
    routes = zip(graph.routes.items(), cycle(_ROUTE_STYLES))
    rows = [(name, Span(" → ".join(map(str, route)), style)) for (name, route), style in routes]
    return lines + table([], rows)
