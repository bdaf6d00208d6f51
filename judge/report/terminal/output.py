"""Single messages, and raw data."""

import sys

from judge.errors import ProblemFailure
from judge.report.terminal.failure import input_lines
from judge.report.terminal.lines import BAD, WARNING, Line, Span, discard, show


def say(text: str) -> None:
    show([text])


def note(text: str) -> None:
    """On stderr, so that it can accompany JSON or a generated input."""
    show([[Span("note: ", WARNING), text]], sys.stderr)


def show_error(error: BaseException) -> None:
    lines: list[Line] = [[Span("error: ", BAD), str(error)]]
    if isinstance(error, ProblemFailure) and error.input is not None:
        lines += ["", *input_lines("Input", error.input, None)]
    show(lines, sys.stderr)


def emit_bytes(data: bytes) -> None:
    """Exactly these bytes, unless a person is looking."""
    if sys.stdout.isatty():
        show([data.decode("utf-8", "backslashreplace").removesuffix("\n")])
        return
    try:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        discard(sys.stdout)
