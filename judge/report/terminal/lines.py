"""Styled lines of text, and the one place where they are made safe and written."""

import os
import shutil
import sys
import textwrap
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import TextIO

from judge.report.safe import one_line, printable

GOOD, BAD, WARNING, FAINT, STRONG = "green", "bold red", "yellow", "dim", "bold"


@dataclass(frozen=True)
class Span:
    text: str
    style: str = ""  # in rich's notation; never taken from outside


class Prose(Span):
    """Sentences that end a line. A terminal gets them broken between words; a pipe, whole."""


Piece = Span | str
Line = Piece | Sequence[Piece]


def spans(line: Line) -> list[Span]:
    pieces = [line] if isinstance(line, Span | str) else line
    return [Span(piece) if isinstance(piece, str) else piece for piece in pieces]


def plain(lines: Iterable[Line]) -> str:
    return "".join(printable(span.text) for line in lines for span in (*spans(line), Span("\n")))


def indented(lines: Iterable[Line]) -> list[Line]:
    return [["  ", *spans(line)] if line else "" for line in lines]


def width(text: str) -> int:
    """In terminal columns."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(wcswidth(text), 0)


def table(
    headers: Sequence[str], rows: Iterable[Sequence[Piece]], right: Collection[int] = ()
) -> list[Line]:
    """One line for each row. The columns numbered in `right` are aligned to the right."""
    from tabulate import tabulate

    cells = [[Span(one_line(each.text).strip(), each.style) for each in spans(r)] for r in rows]
    if not any(cells):
        return []
    head, rule, *body = tabulate(
        [[cell.text for cell in row] for row in cells],
        [one_line(header) for header in headers] or [""] * max(map(len, cells)),
        disable_numparse=True,
        colalign=["right" if k in right else "left" for k in range(max(map(len, cells)))],
    ).split("\n")
    styled = [_restyled(text.rstrip(), row) for text, row in zip(body, cells, strict=True)]
    return [Span(head.rstrip(), STRONG), Span(rule, FAINT), *styled] if headers else styled


def _restyled(text: str, cells: Sequence[Span]) -> Line:
    pieces: list[Piece] = []
    for cell in cells:
        if cell.text:
            gap, found, text = text.partition(cell.text)
            pieces += [gap, Span(found, cell.style)]
    return [*pieces, text]


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def show(lines: Iterable[Line], stream: TextIO | None = None) -> None:
    """Write and flush. Only prose is wrapped, so that inputs and commands can be copied."""
    stream = stream or sys.stdout
    if stream.isatty():
        columns = max(40, shutil.get_terminal_size().columns)
        lines = [part for line in lines for part in _wrapped(line, columns)]
    try:
        if wants_colour(stream):
            _show_in_colour(lines, stream)
        else:
            stream.write(encodable(plain(lines), stream))
        stream.flush()
    except BrokenPipeError:
        discard(stream)


def _wrapped(line: Line, columns: int) -> list[Line]:
    *lead, last = spans(line) or [Span("")]
    if not isinstance(last, Prose) or "\n" in last.text:
        return [line]
    taken = " " * sum(width(span.text) for span in lead)
    wrapper = textwrap.TextWrapper(
        columns, taken, taken if len(taken) < 12 else "  ", break_long_words=False
    )
    wrapper.break_on_hyphens = False
    first, *rest = wrapper.wrap(printable(last.text)) or [""]
    return [[*lead, Span(first[len(taken) :], last.style)], *(Span(t, last.style) for t in rest)]


def _show_in_colour(lines: Iterable[Line], stream: TextIO) -> None:
    from rich.console import Console
    from rich.segment import Segment, Segments
    from rich.style import Style

    segments = [
        Segment(encodable(printable(span.text), stream), Style.parse(span.style))
        for line in lines
        for span in (*spans(line), Span("\n"))
    ]
    Console(file=stream).print(Segments(segments), crop=False, end="")


_ASCII_STAND_INS = str.maketrans("→←↑↓×·─—", "><^vx.--")


def encodable(text: str, stream: TextIO) -> str:
    """For consoles and pipes that are not UTF-8."""
    encoding = stream.encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        text = text.replace("≤", "<=").replace("≥", ">=").replace("±", "+-")
        text = text.translate(_ASCII_STAND_INS)
        return text.encode(encoding, "backslashreplace").decode(encoding)
    return text


def discard(stream: TextIO) -> None:
    """The reader has gone, as `head` does. The run goes on, so its exit code still holds."""
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
