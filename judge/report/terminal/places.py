"""Places in the user's files, in the form that editors jump to: `path:line:col: message`."""

from judge.model import SourceLine
from judge.report.messages.words import shown_path
from judge.report.safe import one_line
from judge.report.terminal.lines import STRONG, Line, Span


def placed(line: SourceLine, message: str) -> Line:
    """Keep it flush left. It is not prose, so it is never wrapped."""
    place = f"{shown_path(line.path)}:{line.number}:{line.column}:"
    return [Span(one_line(place), STRONG), f" {one_line(message)}"]
