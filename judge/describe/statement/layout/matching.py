"""Holding a layout against the samples, before any type or bound is known."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from judge.format.dotted.outline import Field, Line, Outline, Repeat, Run, edited

Seen = dict[str, list[str]]  # the words that the samples have for each field
_LONGEST = 10**6


class _Misfit(Exception):
    pass


def matched(outline: Outline, samples: Sequence[str]) -> tuple[Outline, Seen] | None:
    """With each array glued or spaced as the samples have it. None if a sample does not fit."""
    seen: Seen = defaultdict(list)
    glued: dict[str, set[bool]] = defaultdict(set)
    for sample in samples:
        lines = [line.split() for line in sample.split("\n")]
        fitting = None
        # An empty array has an empty line, or none at all.
        for attempt in (lines, [line for line in lines if line]):
            with suppress(_Misfit):
                fitting = fitting or _Walk(attempt).whole(outline)
        if fitting is None:
            return None
        for name, words in fitting.seen.items():
            seen[name] += words
        for name, ways in fitting.glued.items():
            glued[name] |= ways
    if any(len(ways) > 1 for ways in glued.values()):
        return None

    def as_seen(field: Field) -> Field:
        is_glued = True in glued[field.name] if glued.get(field.name) else field.glued
        return replace(field, glued=is_glued)

    return edited(outline, as_seen), dict(seen)


def value_of(length: str, values: dict[str, int]) -> int | None:
    """Lengths are sums of products of names, numbers and powers of those."""
    result = 0
    while inner := re.search(r"\(([^()]*)\)", length):
        if (value := value_of(inner[1], values)) is None:
            return None
        length = f"{length[: inner.start()]}{value}{length[inner.end() :]}"
    for sign, term in re.findall(r"([-+]?)([^-+]+)", length.replace(" ", "")):
        product = Fraction(1)
        for operator, base, exponent in re.findall(r"([*/]?)(\d+|\w+)(?:\^(\w+))?", term):
            pair = [int(w) if w.isdecimal() else values.get(w) for w in (base, exponent or "1")]
            if pair[0] is None or pair[1] is None or not 0 <= pair[1] <= 64:
                return None
            factor = pair[0] ** pair[1]
            product = product / max(factor, 1) if operator == "/" else product * factor
        result += int(-product if sign == "-" else product)
    return result


class _Walk:
    def __init__(self, lines: list[list[str]]) -> None:
        self.lines, self.at = lines, 0
        while self.lines and not self.lines[-1]:
            self.lines = self.lines[:-1]
        self.values: dict[str, int] = {}
        self.seen: Seen = defaultdict(list)
        self.glued: dict[str, set[bool]] = defaultdict(set)

    def whole(self, outline: Outline) -> "_Walk":
        self._items(outline)
        if self.at < len(self.lines):
            raise _Misfit
        return self

    def _items(self, outline: Outline) -> None:
        for item in outline:
            if isinstance(item, Repeat):
                self._repeat(item)
            else:
                self._line(item)

    def _next(self) -> list[str]:
        return self.lines[self.at] if self.at < len(self.lines) else []

    def _repeat(self, repeat: Repeat) -> None:
        count = len(self.lines) if repeat.until else self._length(repeat.count)
        if count > len(self.lines):
            raise _Misfit
        for row in range(1, count + 1):
            if repeat.until == "EOF" and self.at >= len(self.lines):
                return
            if repeat.until and self._next() == repeat.until.split():
                self.at += 1
                return
            self.values[repeat.row] = row
            bodies = [b for b in repeat.bodies if list(_opener(b)) == self._next()[:1]]
            self._items((bodies or repeat.bodies)[0])
        if repeat.until not in ("", "EOF"):
            raise _Misfit

    def _length(self, length: str) -> int:
        value = value_of(length, self.values)
        if value is None or not 0 <= value <= _LONGEST:
            raise _Misfit
        return value

    def _line(self, line: Line) -> None:
        words = self._next()[::-1]
        for part in line:
            if isinstance(part, str):
                if self._take(words) != part:
                    raise _Misfit
            elif isinstance(part, Run):
                for field in part.fields * min(self._length(part.count), len(words) + 1):
                    self._field(field, words)
            else:
                self._field(part, words)
        if words:
            raise _Misfit
        self.at += 1

    def _take(self, words: list[str]) -> str:
        if not words:
            raise _Misfit
        return words.pop()

    def _field(self, field: Field, words: list[str]) -> None:
        length = self._length(field.length) if field.length else 1
        if length > 1:
            self.glued[field.name].add(len(words) < length)
        if length > len(words) > 0 and len(words[-1]) == length:
            self.seen[field.name] += words.pop()
            return
        taken = [self._take(words) for _ in range(length)]
        self.seen[field.name] += taken
        if not field.length and re.fullmatch(r"-?[0-9]{1,18}", taken[0]):
            self.values[field.name] = int(taken[0])


def _opener(body: Outline) -> Line:
    return body[0][:1] if isinstance(body[0], tuple) else ()
