"""Choosing which part of a long input or output to show. Everything returned is printable."""

import re
from itertools import islice

from msgspec import Struct

from judge.report.messages import failure_words
from judge.report.messages.words import byte_size, count
from judge.report.safe import printable, visible
from judge.results import Failure

_BEFORE, _AFTER = 24, 40  # characters shown around a difference


class Excerpt(Struct, frozen=True):
    lines: tuple[str, ...]
    whole: str = ""  # the size of the whole, when this is only a part of it


def head(data: bytes, lines: int, columns: int = 100) -> Excerpt:
    pieces = data[: 1 << 22].removesuffix(b"\n").split(b"\n", lines) if data else []
    shown = [_clipped(piece, columns) for piece in pieces[:lines]]
    cut = len(pieces) > lines or any(clipped for _, clipped in shown)
    return Excerpt(tuple(text for text, _ in shown), _extent(data) if cut else "")


def tail(data: bytes, lines: int, columns: int = 200) -> Excerpt:
    data = data.rstrip()
    pieces = data.rsplit(b"\n", lines) if data else []
    shown = tuple(_clipped(piece, columns)[0] for piece in pieces[-lines:])
    return Excerpt(shown, _extent(data) if len(pieces) > lines else "")


def input_excerpt(data: bytes, *, saved: bool) -> Excerpt:
    """The input, whole if it fits a screen.

    An unsaved one gets more room, as it has no other copy.
    """
    lines, size = (32, 2000) if saved else (2000, 1 << 16)
    if len(data) <= size and data.count(b"\n") <= lines:
        return head(data, lines + 1, size)
    return head(data, 6, 72)


def _clipped(line: bytes, columns: int) -> tuple[str, bool]:
    text = printable(line.removesuffix(b"\r")[: 4 * columns + 4])
    if len(line) <= columns or len(text) <= columns:
        return text, False
    return text[:columns].rstrip() + " ...", True


def _extent(data: bytes) -> str:
    lines = data.count(b"\n") + (not data.endswith(b"\n"))
    return f"{count(lines, 'line')}, {byte_size(len(data))}"


class Side(Struct, frozen=True):
    """A line around its first difference."""

    before: str = ""
    differing: str = ""
    after: str = ""
    absent: str = ""  # said in place of a line that is empty or missing


class Contrast(Struct, frozen=True):
    expected: Side
    actual: Side
    hint: str
    obvious: bool  # each output is one short word, so there is no place to point out


def contrast(failure: Failure) -> Contrast | None:
    difference, run = failure.difference, failure.result.run
    if difference is None:
        return None
    expected, actual = difference.expected, difference.actual
    if expected == actual and run and failure.answer is not None:
        # Only the line endings differ, and a Difference leaves those out.
        expected = _raw_line(failure.answer, difference.line)
        actual = _raw_line(run.stdout, difference.line)
    there, here = _positions(expected or "", actual or "", difference.column - 1)
    spacing = (expected or "").split() == (actual or "").split()
    ended = failure_words.OUTPUT_ENDS if difference.line > 1 else failure_words.NO_OUTPUT
    wanted, got = (expected or "")[there : there + _AFTER], (actual or "")[here : here + _AFTER]
    same = _common_length(wanted, got)
    return Contrast(
        _side(expected, there, spacing, failure_words.NOTHING_MORE),
        _side(actual, here, spacing, ended),
        failure_words.look_alike(wanted[same : same + 1], got[same : same + 1]),
        all(map(_is_one_word, (failure.answer, run.stdout if run else None))) and not spacing,
    )


def _is_one_word(data: bytes | None) -> bool:
    return re.fullmatch(rb"[!-~]{0,24}\n?", data or b"") is not None


def _raw_line(data: bytes, number: int) -> str | None:
    found = next(islice(re.finditer(rb".*\n|.+", data), number - 1, None), None)
    return found[0].decode("utf-8", "replace") if found else None


def _common_length(first: str, second: str) -> int:
    unequal = (k for k, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(unequal, min(len(first), len(second)))


def _positions(expected: str, actual: str, column: int) -> tuple[int, int]:
    """Where the difference is in each line."""
    same = _common_length(expected, actual)
    if same >= column:
        # Point at the start of the token, unless that is too far back to see the difference.
        at = same if same - column > _BEFORE else column
        return at, at
    # Earlier tokens were accepted but are spelt differently, as numbers within a tolerance are.
    index = sum(1 for _ in re.finditer(r"\S+", actual[:column]))
    token = next(islice(re.finditer(r"\S+", expected), index, None), None)
    return token.start() if token else len(expected), column


def _side(line: str | None, at: int, spacing: bool, ended: str) -> Side:
    if not line:
        return Side(absent=ended if line is None else failure_words.EMPTY_LINE)
    start = at - _BEFORE if at > _BEFORE + 8 else 0
    rest = line[at : at + _AFTER]
    differing = found[0] if (found := re.match(r" +|[^ ]+", rest)) else ""
    before, after = line[start:at], rest[len(differing) :]

    def shown(text: str) -> str:
        return visible(text).replace(" ", "·") if spacing else visible(text)

    return Side(
        "..." * (start > 0) + shown(before),
        shown(differing),
        shown(after) + "..." * (len(line) > at + _AFTER),
    )
