"""Styled lines, and the one place where they are shown. rich colours and wraps them."""

import sys
from collections.abc import Iterable, Sequence
from typing import TextIO

from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import StyleType
from rich.text import Text

from judge.report.safe import printable
from judge.report.writing import encodable, terminal_columns, wants_colour, write

GOOD, BAD, WARNING, FAINT, STRONG = "green", "bold red", "yellow", "dim", "bold"
_LONGEST_LABEL = 11  # wrapped prose lines up after a label of up to this length


class Span(Text):
    """Anyone's text, in a style of ours. It is never read as markup, and controls are spelt out."""

    def __init__(self, text: str, style: StyleType = "") -> None:
        super().__init__(printable(text), style)


class Prose(Span):
    """Sentences that end a line. A terminal gets them broken between words; a pipe, whole."""


Piece = Text | str
Line = Piece | Sequence[Piece]


def spans(line: Line) -> list[Text]:
    pieces = [line] if isinstance(line, Text | str) else line
    return [Span(piece) if isinstance(piece, str) else piece for piece in pieces]


def plain(lines: Iterable[Line]) -> str:
    return "".join("".join(span.plain for span in spans(line)) + "\n" for line in lines)


def show(lines: Iterable[Line], stream: TextIO | None = None) -> None:
    """Only prose is wrapped, so that inputs and commands can be copied."""
    stream = stream or sys.stdout
    if not stream.isatty():
        write(plain(lines), stream)
        return
    console = Console(file=stream, color_system="auto" if wants_colour(stream) else None)
    # As segments, because rich would turn the tabs of a printed Text into spaces.
    segments = [
        Segment(encodable(segment.text, stream), segment.style)
        for line in lines
        for segment in _wrapped(spans(line), console).render(console, end="\n")
    ]
    console.print(Segments(segments), crop=False, end="")


def _wrapped(line: list[Text], console: Console) -> Text:
    text = Text.assemble(*line, overflow="ignore")  # a long word, such as a path, stays whole
    if not line or not isinstance(line[-1], Prose) or "\n" in text.plain:
        return text
    label = len(text) - len(line[-1])
    margin = text[: label if label <= _LONGEST_LABEL else 2]
    parts = text[len(margin) :].wrap(console, terminal_columns() - margin.cell_len)
    for part in parts:
        part.rstrip()
    return Text.assemble(margin, Text("\n" + " " * margin.cell_len).join(parts))
