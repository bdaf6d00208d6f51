"""A problem's drawings as terminal text."""

from judge.drawing import Cell, Graph, Grid, Picture, Role, Table
from judge.report.safe import one_line
from judge.report.terminal.lines import FAINT, Line, Piece, Span, table, width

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
            return [*str(picture).split("\n")]


def _cell(cell: Cell, columns: int = 0) -> Span:
    text = one_line(cell.text)
    return Span(" " * (columns - width(text)) + text, _STYLES.get(cell.role, ""))


def _grid(grid: Grid) -> list[Line]:
    columns = max((width(one_line(cell.text)) for row in grid.rows for cell in row), default=1)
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
    columns = max((width(one_line(caption)) for caption in graph.routes), default=0)
    for k, (caption, route) in enumerate(graph.routes.items()):
        label = one_line(caption)
        steps = Span(" → ".join(map(str, route)), _ROUTE_STYLES[k % len(_ROUTE_STYLES)])
        lines.append([label, " " * (columns - width(label) + 2), steps])
    return lines
