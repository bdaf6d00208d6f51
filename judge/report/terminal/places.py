"""Places in the user's files, in the form that editors jump to: `path:line:col: message`."""

import re
from pathlib import Path

from judge.model import SourceLine
from judge.report import excerpts
from judge.report.messages.words import count, shown_path
from judge.report.safe import one_line
from judge.report.terminal.lines import FAINT, STRONG, Line, Span

_PLACE = re.compile(r"(\S.*?):(\d+):(\d+): (.*)")
_MOST_COLUMNS = 400  # of a compiler's line


def placed(line: SourceLine, message: str) -> Line:
    """Keep it flush left. It is not prose, so it is never wrapped."""
    place = f"{shown_path(line.path)}:{line.number}:{line.column}:"
    return [Span(one_line(place), STRONG), f" {one_line(message)}"]


def compiler_lines(message: str, most: int | None = None) -> list[Line]:
    """A compiler's message. After the first `most` lines, only its errors are shown."""
    lines: list[Line] = []
    said = message.rstrip().split("\n")
    for k, text in enumerate(said):
        is_early, found = most is None or k < most, _PLACE.fullmatch(text)
        if found and (is_early or not found[4].startswith((" ", "note:"))):
            line = SourceLine(int(found[2]), "", Path(found[1]), int(found[3]))
            lines.append(placed(line, _clipped(found[4])))
        elif is_early:
            lines.append(_clipped(text))
    if left_out := len(said) - len(lines):
        lines.append(Span(f"... and {count(left_out, 'other line')}", FAINT))
    return lines


def _clipped(text: str) -> str:
    return "".join(excerpts.head(text.encode(errors="replace"), 1, _MOST_COLUMNS).lines)
