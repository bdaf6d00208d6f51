"""Laying a program's reads over the samples, which give the line breaks and the exact counts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from itertools import combinations, product

from judge.describe.cursor import Cursor, Mismatch, value_of
from judge.describe.names import free_name
from judge.describe.reads.steps import Loop, Read, Steps, reads
from judge.describe.statement.layout.matching import SampleCursor
from judge.format.dotted.outline import Field, Line, Outline, Repeat, Run, fields
from judge.values import replace

_MOST_TRIES = 4000
_SENTINEL = re.compile(r"(0|-1)( (0|-1))*|[^\d ]+|[^\da-z]+")  # such as 0 0, end or THE END
_Part = Field | Run


class _GaveUp(Exception):
    pass


def outlines_of(steps: Steps, samples: Sequence[str]) -> Iterator[Outline]:
    """Those that take every sample to its end, the nearest to the program first."""
    lines = ([line.split() for line in sample.split("\n")] for sample in samples)
    cursors: list[Cursor] = [SampleCursor(each, skips_blanks=True) for each in lines]
    readings = [steps := _with_distinct_names(steps, {}, [])]
    match steps:
        case [Loop(_, body)]:  # many read to the end of a file, or loop once, for a single case
            readings.insert(0, body)
    for each in readings:
        with suppress(_GaveUp):
            for outline, moved in _Fitter().outlines(each, cursors, ()):
                if outline and all(cursor.has_ended for cursor in moved):
                    yield outline


def _with_distinct_names(steps: Steps, latest: dict[str, str], taken: list[str]) -> Steps:
    """A variable that is read twice is two values, and a loop means the later one."""
    found: list[Read | Loop] = []
    for step in steps:
        if isinstance(step, Loop):
            header = frozenset(latest.get(word, word) for word in step.header)
            found.append(Loop(header, _with_distinct_names(step.body, latest, taken)))
        elif isinstance(step, Read):
            is_usable = re.fullmatch(r"[A-Za-z][A-Za-z0-9]*", step.name)
            taken.append(name := free_name([step.name if is_usable else "x"], taken))
            latest[step.name] = name
            found.append(replace(step, name=name))
    return tuple(found)


class _Fitter:
    """Tries layouts item by item, with a cursor in every sample."""

    def __init__(self) -> None:
        self.tries_left = _MOST_TRIES

    def outlines(
        self, steps: Steps, cursors: list[Cursor], scalars: tuple[str, ...]
    ) -> Iterator[tuple[Outline, list[Cursor]]]:
        if not steps:
            yield (), cursors
        for item, rest in self.items(steps, cursors, scalars) if steps else ():
            if (moved := self.after(item, cursors)) is not None:
                own = (f.name for f, within in fields((item,)) if not (within or f.length))
                for tail, ended in self.outlines(rest, moved, (*scalars, *own)):
                    yield (item, *tail), ended

    def items(
        self, steps: Steps, cursors: list[Cursor], scalars: tuple[str, ...]
    ) -> Iterator[tuple[Line | Repeat, Steps]]:
        """What may come next, each with the steps that it leaves."""
        widths = {len(cursor.line) for cursor in cursors}
        for taken in range(1, min(len(steps), max(widths) + 1) + 1):
            known, choices = scalars, []
            for step in steps[:taken]:
                choices.append([*_on_one_line(step, known, widths)])
                known += (step.name,) if isinstance(step, Read) and not step.is_many else ()
            yield from ((line, steps[taken:]) for line in product(*choices))
        if isinstance(first := steps[0], Loop):
            yield from ((each, steps[1:]) for each in self.repeats(first, cursors, scalars))
        elif isinstance(first, Read) and first.is_line and max(widths) > 1:
            yield (Field(first.name, has_blanks=True),), steps[1:]

    def repeats(
        self, loop: Loop, cursors: list[Cursor], scalars: tuple[str, ...]
    ) -> Iterator[Repeat]:
        for count in _counts(loop.header, scalars):
            if entered := [each for each in cursors if _is_positive(count, each.record)]:
                yield from (
                    Repeat(count, (b,)) for b, _ in self.outlines(loop.body, entered, scalars)
                )
        if loop.header.isdisjoint(scalars):
            last = {" ".join(cursor.lines[-1]) for cursor in cursors if cursor.lines}
            is_sentinel = len(last) == 1 and _SENTINEL.fullmatch(min(last))
            for end in [*(last if is_sentinel else ()), ""]:
                ending = Repeat("cases", (), until=end or "EOF", is_literal=bool(end))
                for body, _ in self.outlines(loop.body, cursors, scalars):
                    yield replace(ending, bodies=(body,), as_records=True)

    def after(self, item: Line | Repeat, cursors: list[Cursor]) -> list[Cursor] | None:
        """New cursors. None if some sample does not have the item."""
        self.tries_left -= 1
        if self.tries_left < 0:
            raise _GaveUp
        moved = [copy(cursor) for cursor in cursors]
        with suppress(Mismatch):
            for cursor in moved:
                cursor.record = dict(cursor.record)
                cursor.read(item)
            return moved
        return None


def _on_one_line(step: object, scalars: tuple[str, ...], widths: set[int]) -> Iterator[_Part]:
    if isinstance(step, Read) and step.is_many:
        counts = _counts(frozenset(map(str, widths if len(widths) == 1 else ())), ())
        yield from (Field(step.name, n) for n in (*_counts(frozenset(), scalars), *counts[:1]))
    elif isinstance(step, Read):
        yield Field(step.name)
    elif isinstance(step, Loop) and all(it == Read(getattr(it, "name", "")) for it in step.body):
        columns = tuple(Field(it.name) for it in reads(step.body) if isinstance(it, Read))
        for count in _counts(step.header, scalars):
            yield Run(count, columns) if columns[1:] else replace(columns[0], length=count)


def _counts(header: frozenset[str], scalars: tuple[str, ...]) -> list[str]:
    """How often a loop may go round: `i < n` can mean n or n-1, and the samples tell which."""
    named = [name for name in scalars if name in header]
    numbers = sorted(
        (int(w) for w in header if re.fullmatch("[2-9]|[1-9][0-9]{1,2}", w)), reverse=True
    )
    if numbers and not named:
        return [str(number + offset) for number in numbers for offset in (0, -1, 1)]
    names = named or [*scalars[::-1][:4]]
    pairs = [f"{a}{sign}{b}" for a, b in combinations(names, 2) for sign in "*+"]
    shifted = [form.format(name) for form in ("{}-1", "{}+1") for name in names]
    scaled = [f"{factor}*{name}" for name in names for factor in (*numbers, 2, name)]
    halves = [f"{name}/2" for name in names]
    if named[1:] or (named and numbers):
        return [*pairs, *scaled, *(f"{each}-1" for each in scaled), *names, *shifted, *halves]
    return [*names, *shifted, *pairs, *scaled, *halves, *(f"2^{name}" for name in names)]


def _is_positive(count: str, record: Mapping[str | Repeat, object]) -> bool:
    with suppress(Mismatch):
        return value_of(count, dict(record)) > 0
    return False
