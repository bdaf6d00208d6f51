"""Where a value ends when no blank ends it. A line that could be read in two ways is refused."""

import re
import string
from collections.abc import Iterator

from msgspec import Struct

from judge.format.errors import FormatError
from judge.format.lines.printing import printer
from judge.format.spec import Block, Cell, Extent, Glue, Line, Scope, Step
from judge.format.variables import Var


class _After(Struct, frozen=True):
    """What can follow a value."""

    signs: frozenset[str] = frozenset()  # the characters that may touch it
    suffix: str | None = None  # if all that follows on the line is a fixed text: that text

    def also(self, signs: frozenset[str]) -> "_After":
        """For values that follow each other."""
        return _After(self.signs | signs)


_LINE_END = _After(suffix="")


def set_extents(scope: Scope) -> None:
    for item in scope.layout:
        if isinstance(item, tuple):
            _of_line(item, _LINE_END)
        elif isinstance(item, Block):
            for body in item.bodies:
                set_extents(body)
        elif item.row:
            _of_line(item.row, _LINE_END, item)
        elif len(item.shape) == 2:
            _of_step(item, _LINE_END)


def _of_line(line: Line, last: _After, table: Step | None = None) -> None:
    after = last
    for k in reversed(range(len(line))):
        part = line[k]
        if isinstance(part, Cell) and table:
            _record(table, table.fields[part.name], after, table.length_of(part.name))
        elif isinstance(part, Step) and not part.row:
            _of_step(part, after)
        elif isinstance(part, Step | Block):
            inner = part.row if isinstance(part, Step) else part.bodies[0].only_line
            between = frozenset((part.separator or "")[:1].strip())
            _of_line(inner, after.also(between), part if isinstance(part, Step) else None)
        after = _before(line, k, after, table)


def _before(line: Line, k: int, after: _After, table: Step | None) -> _After:
    """What can follow the value before part k, given what can follow that part."""
    part = line[k]
    if isinstance(part, Glue):
        suffix = part.text if part.left and after == _LINE_END else None
        if part.text or not part.left:
            return _After(frozenset(part.text[: part.left].strip()), suffix)
        return _After(after.signs | _first_signs(line[k + 1], table))
    # An array may be empty, and then what touches its end touches the value before it.
    return _After(after.signs if isinstance(part, Block | Step) and part.shape else frozenset())


def _first_signs(part: Step | Block | Cell | Glue | str, table: Step | None) -> frozenset[str]:
    if isinstance(part, Cell) and table:
        return _signs(table.fields[part.name])
    assert isinstance(part, Step)  # the layout glues nothing else without a text between
    return _signs(part.vars[0])


def _of_step(step: Step, after: _After) -> None:
    var = step.vars[0]
    if var.letters and not step.between:
        _record(step, var, after, step.length_of(var.name))
        return
    if var.shape:
        after = after.also(frozenset(step.between[:1].strip()) if step.between else _signs(var))
    _record(step, var, after, None)


def _record(step: Step, var: Var, after: _After, width: int | None) -> None:
    """`width` is the number of characters that it always has, or 0 if the input gives it."""
    if after.signs and width is None and not var.letters:  # a huge bound is slow to spell out
        width = _fixed_width(var)
    suffix = rf"(?={re.escape(after.suffix)}\s*$)" if after.suffix else ""
    if " " in var.choices:
        if after.suffix is None:
            hint = "can hold a blank, so it takes the rest of its line and no value may follow it"
            raise FormatError(f"{var.name} {hint}", var.place)
        step.extents[var.name] = Extent(re.compile(".*" + suffix), has_blanks=True)
    elif after.signs:
        step.extents[var.name] = Extent(re.compile(_pattern(var, after, suffix, width)))


def _pattern(var: Var, after: _After, suffix: str, width: int | None) -> str:
    inside = _signs(var) if var.is_text else _signs(var) - {"-"}
    if after.signs.isdisjoint(inside):
        sign = "" if var.is_text else "-?"
        return rf"{sign}[^\s{re.escape(''.join(sorted(after.signs)))}]+"
    if width:
        return rf"\S{{{width}}}"
    if width == 0:
        return r"\S+"  # the reader stops at the length that the input gave
    if suffix:
        return r"\S+" + suffix
    fix = f"len({var.name}) == 2" if var.letters else f"width({var.name}) == 2"
    hint = f"put a sign after it that it cannot hold, or fix its length, as in {fix}"
    raise FormatError(f"nothing shows where {var.name} ends; {hint}", var.place)


def _signs(var: Var) -> frozenset[str]:
    """The characters that its values can have."""
    if var.is_text:
        return frozenset("".join(var.choices))
    if var.labels:
        return frozenset(var.labels.values())
    return frozenset(string.digits + "-" * (var.least < 0) + "." * bool(var.decimals))


def _fixed_width(var: Var) -> int | None:
    widths = set(map(len, _extremes(var)))
    return widths.pop() if len(widths) == 1 and var.fixed_decimals == bool(var.decimals) else None


def _extremes(var: Var) -> Iterator[str]:
    """Spellings of a variable's values, among which are its longest and its shortest."""
    numbers = () if var.choices else (*var.span, var.simplest())
    return map(printer(var), var.choices or map(var.from_number, numbers))
