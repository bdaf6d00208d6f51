"""Rows of styled text, and putting text at given rows and columns."""

from collections import defaultdict
from collections.abc import Iterable

from judge.drawing import COLUMNS, text_width
from judge.report.safe import one_line

Run = tuple[str, str]  # text that is safe to print, and its style in the terminal
Row = list[Run]
FAINT, VERTEX, LABEL, NOTE = "dim", "bold", "cyan", "yellow"


class Canvas:
    """Rows run downwards and columns to the right. Later text covers earlier text."""

    def __init__(self) -> None:
        self._rows: dict[int, dict[int, Run]] = defaultdict(dict)

    def put(self, row: int, column: int, text: str, style: str = "") -> None:
        for letter in one_line(text):
            self._rows[row][column] = (letter, style)
            if text_width(letter) == 2:
                self._rows[row][column + 1] = ("", style)
            column += text_width(letter)

    def centre(self, row: int, column: int, text: str, style: str = "") -> None:
        self.put(row, column - (width(text) - 1) // 2, text, style)

    def at(self, row: int, column: int) -> str:
        return self._rows[row].get(column, (" ", ""))[0]

    def ruler(self, row: int, ticks: Iterable[tuple[int, str]], style: str) -> None:
        """Each label under its column, unless it would touch an earlier one."""
        for column, text in ticks:
            start = column - (width(text) - 1) // 2
            if all(self.at(row, c) == " " for c in range(start - 1, start + width(text) + 1)):
                self.put(row, start, text, style)

    def rows(self) -> list[Row]:
        rows = [cells for _, cells in sorted(self._rows.items()) if cells]
        left = min(map(min, rows), default=0)
        return [
            [cells.get(column, (" ", "")) for column in range(left, max(cells) + 1)]
            for cells in rows
        ]


def run(text: str, style: str = "") -> Run:
    return one_line(text), style


def row_text(row: Row) -> str:
    return "".join(text for text, _ in row)


def width(text: str) -> int:
    return text_width(one_line(text))


def fits(rows: Iterable[Row]) -> bool:
    return all(text_width(row_text(row)) <= COLUMNS for row in rows)


def flowed(items: Iterable[Row], gap: str) -> list[Row]:
    """As many items in each row as fit."""
    rows: list[Row] = []
    for item in items:
        if rows and fits([joined := [*rows[-1], run(gap), *item]]):
            rows[-1] = joined
        else:
            rows.append(item)
    return rows
