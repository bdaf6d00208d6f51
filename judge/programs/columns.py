"""Columns. Each tool counts them in its own way, and judge counts characters from 1."""

import re
import unicodedata

_TAB_STOP = 8


def from_bytes(line: str, column: int) -> int:
    return len(line.encode(errors="replace")[: column - 1].decode(errors="ignore")) + 1


def from_cells(line: str, column: int, tab: int = 0) -> int:
    """From a column on screen. A tab is `tab` cells wide, or else reaches the next tab stop."""
    cell = 0
    for index, character in enumerate(line):
        if character == "\t":
            cell += tab or _TAB_STOP - cell % _TAB_STOP
        else:
            cell += 2 if unicodedata.east_asian_width(character) in "WF" else 1
        if cell >= column:
            return index + 1
    return len(line) + 1


def from_excerpt(line: str, excerpt: str, column: int) -> int:
    """From a column of the line as a tool quotes it. 0 if the excerpt is not of this line.

    A tool may change its blanks, and a harness may have put code before it.
    """
    shown, before = "".join(excerpt.split()), "".join(excerpt[: column - 1].split())
    solid = [found.start() for found in re.finditer(r"\S", line)]
    if not solid or not shown.endswith("".join(line.split())):
        return 0
    rest = len(shown) - len(before)
    return solid[-min(rest, len(solid))] + 1 if rest else solid[-1] + 2
