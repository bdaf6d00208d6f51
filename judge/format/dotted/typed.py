"""A format and constraints that someone typed or pasted with dots in them, as plain text."""

import re
from collections.abc import Iterator

from judge.format.dotted.folding import Unfoldable, folded
from judge.format.dotted.lengths import span, total
from judge.format.dotted.outline import Field, as_format, edited
from judge.format.dotted.tex import brackets_as_subscripts, plain_math
from judge.format.errors import FormatError
from judge.format.json_lines.spellings import in_layout_names
from judge.format.syntax.trees import MAX_TEXT, Text
from judge.values import replace

_ELLIPSIS = r"(?:\.\.\.|\. \. \.|[…⋯]|\\[lc]?dots)"
_DOTS = re.compile(rf"{_ELLIPSIS}|\s\.\.\s|[⋮︙]|\\vdots|(?:^|;)\s*[:.]\s*(?:;|$)", re.MULTILINE)
_LITERAL = re.compile(r"""#.*|"[^"\n]*"|'[^'\n]*'|\[[^\[\]\n]*\]""")  # dots there mean no more
# What stands around the lines of a repetition. Braces after _ or ^ are a script's, and no frame.
_FRAME = re.compile(
    r"""[_^a-z]\{(?:[^{}]|\{[^{}]*\})*\}|"[^"\n]*"|"""
    r"(?P<frame>(?:^|(?<=[;\n{]))\s*\[[^\]]*\]\s*\{?|\}|\s\|\s)"
)
_SCRIPT = r"(?:_\{[^{}]*\}|_?\w|\[[^\[\]]*\])"
_SERIES = re.compile(
    r"\b(?P<name>[A-Za-z]+?)(?P<first>_\{[012]\}|_?[012]|\[[012]\]) *(?P<sign>[+,≤≥]|[<>]=?) *"
    rf"(?:\1{_SCRIPT} *\3 *)*{_ELLIPSIS} *\3 *(?:\1{_SCRIPT} *\3 *)*\1(?P<last>{_SCRIPT})(?![\w{{])"
)
ORDERINGS = {"<": "increasing", "≤": "sorted", ">": "decreasing", "≥": "nonincreasing"}


def without_dots(format: str, where: str) -> tuple[str, str]:
    """Rewrite what has dots in it: `A_1 ... A_N`, and `nums.length`. Raises FormatError."""
    format = _plain_format(format, where)
    where = in_layout_names(format, where)
    if len(where) <= MAX_TEXT and _has_dots(where):
        where = re.sub(r"[^;\n]+", lambda found: _constraint(found[0], format), where)
    return format, where


def _plain_format(format: str, where: str) -> str:
    if len(format) > MAX_TEXT or not _has_dots(format):
        return format
    strings = set(re.findall(r"""(\w+?)(?:_\{?[ij, ]+\}?)? +(?:in|∈) +["']""", where))
    try:
        return "".join(_pieces(re.sub(r"""(?m)#[^"'\n]*$""", "", format), strings)).strip()
    except Unfoldable as error:
        lines = _DOTS.split(format)[0].split("\n")
        place = Text("format", format).place_at(len(lines), len(lines[-1]) + 1)
        raise FormatError(str(error), place) from None


def _constraint(text: str, format: str) -> str:
    """`A_1 + … + A_N` is sum(A), `A_1, …, A_N` is A, and `A_1 < … < A_N` is an ordering."""
    series = _SERIES.search(text)
    if series is None or not _has_dots(text) or not _is_whole_array(series, format):
        return text
    name, sign = series["name"], series["sign"].replace("<=", "≤").replace(">=", "≥")
    before, after = text[: series.start()], _constraint(text[series.end() :], format)
    if sign not in ORDERINGS:
        return before + (f"sum({name})" if sign == "+" else name) + after
    bounds = f"{before}{name}{after}; " if (before + after).strip() else before
    return f"{bounds}{ORDERINGS[sign]}({name})"


def _is_whole_array(series: re.Match[str], format: str) -> bool:
    first, last = (series[end].strip("_{}[]") for end in ("first", "last"))
    name, length = (
        series["name"],
        f"(?:{re.escape(span(first, last))}|{first}\\.\\.{re.escape(last)})",
    )
    shapes = rf"\b{name}\[{length}\]|\[{length}( on one line)?\][\w ]*\b{name}\b(?!\[)"
    return bool(re.search(shapes, format))


def _has_dots(text: str) -> bool:
    return bool(_DOTS.search(_LITERAL.sub("x", text)))


def _pieces(format: str, strings: set[str]) -> Iterator[str]:
    at = 0
    for found in _FRAME.finditer(format):
        if found["frame"]:
            yield from (_folded_lines(format[at : found.start()], strings), found[0])
            at = found.end()
    yield _folded_lines(format[at:], strings)


def _folded_lines(text: str, strings: set[str]) -> str:
    """Lines that are format text already, such as `B[N]`, stay between the folded ones."""
    if not _has_dots(text):
        return text
    inner = text.strip("; \t\r\n")
    lines = [line.strip() for line in re.split(r"[;\n]", inner) if line.strip()]
    dotted = _arrays(" ".join(filter(_has_dots, lines)))
    for at, line in enumerate(lines):
        if not re.search(r"\w", plain_math(line)):  # vertical dots
            dotted |= _arrays(" ".join(lines[max(at - 1, 0) : at + 2]))
    written, run = [], list[str]()
    for line in lines:
        if '"' in line or _arrays(line) - dotted:
            written += [_folded(run, strings), line]
            run = []
        else:
            run.append(line)
    written.append(_folded(run, strings))
    return text.replace(inner, "; ".join(filter(None, written)))


def _arrays(text: str) -> set[str]:
    return set(re.findall(r"(\w+)\[", text))


def _folded(lines: list[str], strings: set[str]) -> str:
    text = brackets_as_subscripts("\n".join(lines))
    # Folding names a single value x_1 as x1, but the constraints will spell it as it was typed.
    typed = {name.replace("_", ""): name for name in re.findall(r"[A-Za-z]+_\w+", text)}

    def as_typed(names: str) -> str:
        return re.sub(r"\w+", lambda found: typed.get(found[0], found[0]), names)

    def field(old: Field) -> Field:
        last = total(old.first, old.length, less="1")
        length = f"{old.first}..{last}" if old.length and old.first != "1" else old.length
        return replace(old, name=as_typed(old.name), length=length)

    return as_format(edited(folded(text), field, as_typed), strings)
