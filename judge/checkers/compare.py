"""Comparing an output with the answer.

Outputs can be many megabytes, so they are cut into blocks and never into one list of all tokens.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

from msgspec import Struct

from judge.checkers.json_values import json_mismatch
from judge.checkers.kinds import Comparison, JsonComparison, Partial
from judge.checkers.numbers import find_nan, is_close
from judge.checkers.partial.spelling import PART_NAMES, spelling_of, split_spelling
from judge.errors import UsageError
from judge.model import MAX_TOLERANCE, Result, Verdict
from judge.programs.crashes import printable
from judge.values import replace

MODES = {
    "lines": Comparison("lines"),
    "tokens": Comparison("tokens"),
    "exact": Comparison("exact"),
    "ignore-case": Comparison("lines", ignore_case=True),
    "float": Comparison("float"),
    "absolute": Comparison("float"),
    "relative": Comparison("float"),
}
JSON_MODES = {
    "json": JsonComparison(),
    "json,any-order": JsonComparison(unordered_depth=1),
    "json,any-order-nested": JsonComparison(unordered_depth=2),
    "first-k": JsonComparison(first_k=True),
    "first-k,any-order": JsonComparison(unordered_depth=1, first_k=True),
}
JSON_TOLERANCE = 1e-5  # LeetCode's
_CASELESS = ",ignore-case"  # after another mode
DEFAULT_TOLERANCE = 1e-6

_BLOCK = 1 << 16
_SHOWN = 40
_BLANK = re.compile(rb"\s")
_NEWLINE = re.compile(rb"\n")
_PADDING = re.compile(rb"[ \t](?=\r?$)", re.MULTILINE)
_TOKEN = re.compile(rb"\S+")
_ACCEPTED = Result(Verdict.AC)


class Difference(Struct, frozen=True):
    """Where the output first departs from the answer, counted from 1, and the two lines there."""

    line: int
    column: int
    expected: str | None  # None: that side has ended
    actual: str | None


@dataclass(frozen=True)
class FlowingLines(Comparison):
    """The `lines` mode, except that a line break and a single space count as the same."""


@dataclass(frozen=True)
class UnpaddedLines(Comparison):
    """The `lines` mode, except that no line may end in a blank, unless one in the answer does."""


def parse_comparison(mode: str, tolerance: float | None) -> Comparison:
    """The comparison that the user asked for. A tolerance turns the default mode into `float`."""
    if of_json := JSON_MODES.get(mode.replace(" ", "")):
        error = JSON_TOLERANCE if tolerance is None else _checked(tolerance)
        return replace(of_json, absolute=error, relative=error)
    mode, determined = split_spelling(mode)
    if mode == "json" and determined is not None and not determined:
        return Partial("json", determined=determined)
    plain = _parse_mode(mode, tolerance)
    if determined is None:
        return plain
    if plain.mode == "exact":
        raise UsageError("the exact comparison is of whole outputs, and takes no parts")
    if plain.mode == "float" and (determined.any_order or determined.any_line_order):
        raise UsageError("a comparison in any order takes no tolerance")
    return Partial(**vars(plain), determined=determined)


def _parse_mode(mode: str, tolerance: float | None) -> Comparison:
    name = mode.removesuffix(_CASELESS)
    if (known := MODES.get(name or "lines")) is None:
        raise UsageError(
            f"unknown comparison {mode!r}: choose from {', '.join(MODES)}.\n"
            f"For a function, use one of these alone: {'; '.join(JSON_MODES)}.\n"
            f"Where several outputs are right, name what they share: {', '.join(PART_NAMES)}"
        )
    known = known if name == mode else replace(known, ignore_case=True)
    if tolerance is None:
        if known.mode != "float":
            return known
        tolerance = DEFAULT_TOLERANCE
    if known.mode == "exact":
        raise UsageError("the exact comparison takes no tolerance")
    absolute, relative = (
        None if name == other else _checked(tolerance) for other in ("relative", "absolute")
    )
    return Comparison("float", absolute, relative, known.ignore_case)


def _checked(tolerance: float) -> float:
    if not 0 <= tolerance <= MAX_TOLERANCE:
        hint = f"; did you mean {1 / tolerance:g}?" if 10 <= tolerance <= 1e30 else ""
        raise UsageError(f"the tolerance {tolerance:g} is not between 0 and {MAX_TOLERANCE}{hint}")
    return tolerance


def mode_name(comparison: Comparison) -> str:
    """The mode's name, as --compare spells it."""
    if isinstance(comparison, JsonComparison):
        exact = replace(comparison, absolute=None, relative=None)
        return next(name for name, each in JSON_MODES.items() if each == exact)
    name: str = comparison.mode
    if name == "float" and (comparison.absolute is None) != (comparison.relative is None):
        name = "absolute" if comparison.relative is None else "relative"
    if comparison.ignore_case:
        name = "ignore-case" if name in ("lines", "float") else name + _CASELESS
    if not isinstance(comparison, Partial):
        return name
    parts = spelling_of(comparison.determined)
    return parts if name in ("lines", "float") else f"{name},{parts}"


def compare(comparison: Comparison, output: bytes, answer: bytes) -> Result:
    """AC, PE for the right tokens in a layout that the mode does not allow, or WA."""
    if isinstance(comparison, JsonComparison):
        reason = json_mismatch(comparison, output, answer)
        return Result(Verdict.WA, printable(reason)) if reason else _ACCEPTED
    if output == answer and (comparison.mode != "float" or find_nan(output) is None):
        return _ACCEPTED
    is_trimmed = comparison.mode == "lines" and not isinstance(comparison, UnpaddedLines)
    if is_trimmed and _layout(comparison, output) == _layout(comparison, answer):
        return _ACCEPTED
    index = _first_wrong_token(comparison, output, answer)
    if index is not None:
        return Result(Verdict.WA, _explain_token(comparison, output, answer, index))
    difference = _layout_difference(comparison, output, answer)
    if difference is None:
        return _ACCEPTED
    return Result(Verdict.PE, f"line {difference.line}: the right tokens, but other spacing")


def first_difference(comparison: Comparison, output: bytes, answer: bytes) -> Difference | None:
    """The place to show for a failed comparison; None exactly when `compare` accepts."""
    if isinstance(comparison, JsonComparison):
        if json_mismatch(comparison, output, answer) is None:
            return None
        same = _common_prefix(output, answer)
        return difference_at(output, same, answer, same)
    index = _first_wrong_token(comparison, output, answer)
    if index is None:
        return _layout_difference(comparison, output, answer)
    actual, expected = _token_at(output, index), _token_at(answer, index)
    if actual is None:
        # The output is too short: point just after it if the answer's line goes on, else below.
        output = output.rstrip()
        line, column = _place(output, len(output))
        if expected and output and _place(answer, expected.start())[0] != line:
            return Difference(line + 1, 1, _line_at(answer, expected.start()), None)
        shown = _line_at(output, len(output))
    else:
        line, column = _place(output, actual.start())
        shown = _line_at(output, actual.start())
    return Difference(line, column, _line_at(answer, expected.start()) if expected else None, shown)


def trim_lines(data: bytes) -> bytes:
    """The text without carriage returns, blanks at the ends of lines, or final blank lines."""
    data = data.rstrip()
    if not any(blank in data and blank + b"\n" in data for blank in map(str.encode, "\r \t\v\f")):
        return data
    return b"".join(
        b"\n".join(map(bytes.rstrip, block.split(b"\n"))) for block in blocks(data, _NEWLINE)
    )


def blocks(data: bytes, separator: re.Pattern[bytes] = _BLANK) -> Iterator[bytes]:
    """Consecutive pieces, each but the last ending in a separator."""
    start = 0
    while start < len(data):
        found = separator.search(data, start + _BLOCK)
        end = found.end() if found else len(data)
        yield data[start:end]
        start = end


def _first_wrong_token(comparison: Comparison, output: bytes, answer: bytes) -> int | None:
    """How many tokens are right before the first that is wrong, missing or extra."""
    if comparison.ignore_case:
        output, answer = output.lower(), answer.lower()
    floats = comparison.mode == "float"
    nan = find_nan(output) if floats else None
    if nan is not None:
        output = output[:nan]  # it then fails there at the latest, even if the answer says nan too
    ours, theirs = (chain.from_iterable(map(bytes.split, blocks(x))) for x in (output, answer))
    absolute, relative = comparison.absolute or 0.0, comparison.relative or 0.0
    done = 0
    while True:
        actual, expected = list(islice(ours, 4096)), list(islice(theirs, 4096))
        if actual != expected:
            for index, (got, wanted) in enumerate(zip_longest(actual, expected), done):
                if got != wanted and not (
                    floats and got and wanted and is_close(got, wanted, absolute, relative)
                ):
                    return index
        if not actual:
            return None if nan is None else done
        done += len(actual)


def _token_at(data: bytes, index: int) -> re.Match[bytes] | None:
    offset = 0
    for block in blocks(data):
        count = len(block.split())
        if index < count:
            return next(islice(_TOKEN.finditer(data, offset), index, None))
        index -= count
        offset += len(block)
    return None


def _explain_token(comparison: Comparison, output: bytes, answer: bytes, index: int) -> str:
    actual, expected = _token_at(output, index), _token_at(answer, index)
    wanted = expected[0] if expected else b""
    if actual is None:
        ending = "the output ends early" if index else "no output"
        return f"{ending}: expected {quote(wanted)}"
    got = actual[0]
    line = output.count(b"\n", 0, actual.start()) + 1
    if comparison.mode == "float" and find_nan(got) is not None:
        return f"line {line}: got {quote(got)}, which is never accepted"
    if expected is None:
        return f"line {line}: extra output {quote(got)}"
    same = _common_prefix(got, wanted)
    start = same - _SHOWN // 2 if same >= _SHOWN else 0
    return f"line {line}: expected {quote(wanted, start)}, got {quote(got, start)}"


def quote(token: bytes, start: int = 0) -> str:
    """A short piece of a token, with anything unprintable spelt out."""
    text = printable(token[start : start + _SHOWN].decode("utf-8", "backslashreplace"))
    return "..." * (start > 0) + text + "..." * (len(token) > start + _SHOWN)


def _layout(comparison: Comparison, data: bytes) -> bytes:
    """The text as the `lines` and `exact` modes see it."""
    if comparison.ignore_case:
        data = data.lower()
    return trim_lines(data) if comparison.mode == "lines" else data


def _layout_difference(comparison: Comparison, output: bytes, answer: bytes) -> Difference | None:
    """Where the layouts differ, for two texts whose tokens agree."""
    if comparison.mode in ("lines", "exact"):
        ours, theirs = _layout(comparison, output), _layout(comparison, answer)
        if ours == theirs:
            return _padding(output, answer) if isinstance(comparison, UnpaddedLines) else None
        if isinstance(comparison, FlowingLines) and any(
            first.replace(b"\n", b" ") == second.replace(b"\n", b" ")
            for first, second in ((ours, theirs), (output.rstrip(), answer.rstrip()))
        ):
            return None
        here = there = _common_prefix(ours, theirs)
        if comparison.mode == "lines":
            output, answer = trim_lines(output), trim_lines(answer)
    elif comparison.same_spacing and output != answer:
        # Tokens that agree can still differ in length, so each side keeps its own position.
        gaps = re.compile(rb"(\s*)\S*")
        for got, wanted in zip(gaps.finditer(output), gaps.finditer(answer), strict=False):
            if got[1] != wanted[1]:
                same = _common_prefix(got[1], wanted[1])
                here, there = got.start() + same, wanted.start() + same
                break
        else:
            return None
    else:
        return None
    return difference_at(output, here, answer, there)


def difference_at(output: bytes, here: int, answer: bytes, there: int) -> Difference:
    """The difference that lies at these offsets."""
    return Difference(*_place(output, here), _line_at(answer, there), _line_at(output, here))


def _padding(output: bytes, answer: bytes) -> Difference | None:
    found = _PADDING.search(output)
    if found is None or _PADDING.search(answer):
        return None
    padded = _line_at(output, found.start()) or ""
    return Difference(*_place(output, found.start()), padded.rstrip(), padded)


def _common_prefix(first: bytes, second: bytes) -> int:
    same, end = 0, min(len(first), len(second))
    for step in (_BLOCK, 256, 1):
        while same + step <= end and first[same : same + step] == second[same : same + step]:
            same += step
    return same


def _place(data: bytes, offset: int) -> tuple[int, int]:
    start = data.rfind(b"\n", 0, offset) + 1
    return data.count(b"\n", 0, offset) + 1, len(data[start:offset].decode("utf-8", "replace")) + 1


def _line_at(data: bytes, offset: int) -> str | None:
    start = data.rfind(b"\n", 0, offset) + 1
    if start == len(data):
        return None
    end = data.find(b"\n", offset)
    return data[start : end if end >= 0 else None].removesuffix(b"\r").decode("utf-8", "replace")
