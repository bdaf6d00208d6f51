"""Cells in rows and columns: a grid with its numbers and its legend, or a table."""

from itertools import zip_longest

from judge.drawing import Cell, Grid, Role, Table
from judge.report.text_pictures.canvas import FAINT, Row, Run, fits, flowed, run, width

_STYLES: dict[Role, str] = {
    "empty": FAINT,
    "wall": "bold",
    "start": "bold green",
    "goal": "bold magenta",
    "route": "bold cyan",
    "special": "bold yellow",
}


def grid_rows(grid: Grid) -> list[Row]:
    rows = [list(row) for row in grid.rows]
    if grid.first:
        (top, left), count = grid.first, max(map(len, rows), default=0)
        rows = [[Cell(f"{number} │"), *row] for number, row in enumerate(rows, top)]
        rows.insert(0, [Cell(""), *(Cell(str(left + k)) for k in range(count))])
    columns = zip_longest(*rows, fillvalue=Cell(""))
    own = [max(width(cell.text) for cell in column) for column in columns]
    margin = own[: bool(grid.first)]
    even = margin + [max(own[len(margin) :], default=1)] * (len(own) - len(margin))
    if not fits(lines := _rows(rows, even)):
        lines = _rows(rows, own)
    keys = ([_cell(cell), run(f" {meaning}", FAINT)] for cell, meaning in grid.legend)
    return [*lines, [], *flowed(keys, "   ")] if grid.legend else lines


def table_rows(table: Table) -> list[Row]:
    texts = [[str(cell).strip() for cell in row] for row in table.rows]
    columns = zip_longest([f"{header}  " for header in table.headers], *texts, fillvalue="")
    widths = [max(map(width, column)) for column in columns]
    styled = [(row, "bold red" * (k == table.marked)) for k, row in enumerate(texts)]
    if styled and table.headers:
        styled[:0] = [(list(table.headers), "bold"), (["-" * each for each in widths], FAINT)]
    padded = (
        ("  ".join(text + " " * (widths[k] - width(text)) for k, text in enumerate(row)), style)
        for row, style in styled
    )
    return [[run(text.rstrip(), style)] for text, style in padded]


def _rows(rows: list[list[Cell]], widths: list[int]) -> list[Row]:
    return [[_cell(cell, widths[k] + (k > 0)) for k, cell in enumerate(row)] for row in rows]


def _cell(cell: Cell, columns: int = 0) -> Run:
    padding = " " * (columns - width(cell.text))
    return run(padding + cell.text, _STYLES.get(cell.role, ""))
