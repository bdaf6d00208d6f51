"""Reading an input line by line, and saying on which line it breaks which rule."""

import contextlib
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from judge.errors import UsageError
from judge.format.expressions import KIND, Data, Item
from judge.format.spec import Block, Ending, Line, Scope, Step
from judge.format.validate import UNDEFINED, broken_rule, length_of, violations
from judge.format.variables import Rule, Var

INTEGER = re.compile(r"-?[1-9][0-9]*|0")


class IllegalInput(UsageError):
    def __init__(self, line: int, reason: str, rule: Rule | None = None) -> None:
        super().__init__(line, reason)
        self.rule = rule  # None if it is the layout that does not fit
        self.line = line
        self.reason = reason

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}"


def _parse(var: Var, words: list[str]) -> list[Any]:
    """Raises ValueError with what is wrong."""
    if var.is_text:
        return words
    distinct = set(words)
    pattern, what = INTEGER, "a whole number"
    if var.decimals:
        digits = (
            rf"\.[0-9]{{{var.decimals}}}"
            if var.fixed_decimals
            else rf"(\.[0-9]{{1,{var.decimals}}})?"
        )
        pattern = re.compile(rf"-?(0|[1-9][0-9]*){digits}")
        what = f"a number with {'' if var.fixed_decimals else 'at most '}{var.decimals} decimals"
    if not all(map(pattern.fullmatch, distinct)):
        wrong = next(word for word in words if not pattern.fullmatch(word))
        raise ValueError(f"{var.name} should be {what}, not {wrong[:30]!r}", words.index(wrong))
    convert = Fraction if var.decimals else int
    if len(distinct) * 4 < len(words):  # a look-up is quicker than a conversion
        return list(map({word: convert(word) for word in distinct}.__getitem__, words))
    return list(map(convert, words))


class Reader:
    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.at = 0  # how many lines have been read
        self.unknown: set[str] = set()  # unprinted counts of the parts that are being read

    def record(self, scope: Scope, outer: Data) -> Data:
        data = dict(outer)
        for item in scope.layout:
            if isinstance(item, tuple):
                self._line(item, data)
            elif isinstance(item, Block):
                self._block(item, data)
            else:
                self._rows(item, data)
        return {name: data[name] for name in scope.keys}

    def _words(self) -> list[str]:
        """The next line. Past the end it is empty, which only an empty array accepts."""
        self.at += 1
        return self.lines[self.at - 1].split() if self.at <= len(self.lines) else []

    def _short(self, wanted: str) -> IllegalInput:
        ended = self.at > len(self.lines)
        return IllegalInput(self.at, f"{'the input ends; ' if ended else ''}expected {wanted}")

    def _values(self, var: Var, words: list[str], line: int, stride: int = 0) -> list[Any]:
        try:
            return _parse(var, words)
        except ValueError as error:
            reason, position = error.args
            raise IllegalInput(line + (position // stride if stride else 0), reason) from None

    def _line(self, line: Line, data: Data) -> None:
        words, used = self._words(), 0
        for part in line:
            if isinstance(part, str):
                if words[used : used + 1] != [part]:
                    raise self._short(repr(part))
                used += 1
                continue
            var = part.vars[0]
            if part.counter:
                self._count(part.counter, len("".join(words[used : used + 1])), data, self.at)
            length = self._length(part, 0, data) if var.shape else 1
            taken = words[used : used + (min(length, 1) if var.letters else length)]
            used += len(taken)
            values = self._values(var, list("".join(taken)) if var.letters else taken, self.at)
            if len(values) != length:
                raise self._short(_described(var, length, len(values)) if var.shape else var.name)
            data[var.name] = values if var.shape else values[0]
            self._check(part, data, self.at)
        if used < len(words):
            raise IllegalInput(self.at, f"expected {used} values, found {len(words)}")

    def _rows(self, step: Step, data: Data) -> None:
        first, var, matrix = self.at + 1, step.vars[0], len(step.shape) == 2
        width = self._length(step, 1, data) if matrix else len(step.vars)
        words: list[str] = []
        rows = 0
        for _ in self._repetitions(step, data):
            row = self._words()
            if var.letters and len(row) == 1:
                row = list(row[0])
            elif var.letters and row:
                raise IllegalInput(self.at, f"{var.name} is written without spaces")
            if len(row) != width:
                names = f"{' '.join(step.names)}, found {len(row)} values"
                raise self._short(_described(var, width, len(row)) if matrix else names)
            words += row
            rows += 1
        if matrix:
            values = self._values(var, words, first, width)
            data[var.name] = [values[k * width : (k + 1) * width] for k in range(rows)]
        else:
            for k, column in enumerate(step.vars):
                data[column.name] = self._values(column, words[k::width], first, 1)
        self._check(step, data, first, width if matrix else 1)

    def _block(self, block: Block, data: Data) -> None:
        start = self.at
        count = block.counter.names if block.counter else []
        self.unknown.update(count)
        self._records(block, data)
        # The rules that mention an unprinted count had to wait, so they need a second pass.
        rules = (r for b in block.bodies for s in b.scopes() for t in s.steps for r in t.rules)
        if count and any(count[0] in rule.expr.names() for rule in rules):
            self.at = start
            self._records(block, data)
        self._check(block, data, start + 1)

    def _records(self, block: Block, data: Data) -> None:
        records = []
        openers = [line[0] for body in block.bodies if isinstance(line := body.layout[0], tuple)]
        for number in self._repetitions(block, data):
            kind = 0
            if len(block.bodies) > 1:
                word = (self._words() or [""])[0]
                if word not in openers:
                    raise self._short(" or ".join(map(repr, openers)))
                kind, self.at = openers.index(word), self.at - 1
            record = self.record(block.bodies[kind], data | block.at(number))
            records.append(record | {KIND: kind})
        data[block.name] = records

    def _repetitions(self, step: Step | Block, data: Data) -> Iterator[int]:
        if step.ending is None or step.counter is None:
            yield from range(1, self._length(step, 0, data) + 1)
            return
        number = 0
        while not self._ends(step.ending):
            number, before = number + 1, self.at
            yield number
            if self.at == before:
                raise IllegalInput(self.at + 1, "this line belongs to no part of the input")
        self.unknown.discard(step.counter.vars[0].name)
        self._count(step.counter, number, data, self.at)

    def _ends(self, ending: Ending) -> bool:
        if self.at >= len(self.lines):
            if ending.sentinel:
                raise IllegalInput(self.at + 1, f"expected the line {' '.join(ending.sentinel)}")
            return True
        found = bool(ending.sentinel) and tuple(self.lines[self.at].split()) == ending.sentinel
        self.at += found
        return found

    def _count(self, counter: Step, count: int, data: Data, line: int) -> None:
        data[counter.vars[0].name] = count
        self._check(counter, data, line)

    def _length(self, step: Step | Block, axis: int, data: Data) -> int:
        length = length_of(step.shape[axis], data)
        if length < 0:
            raise IllegalInput(max(self.at, 1), "this gives a length that is no count")
        return length

    def _check(self, step: Step | Block, data: Data, line: int, stride: int = 0) -> None:
        rules = step.rules
        if self.unknown:
            rules = [rule for rule in rules if self.unknown.isdisjoint(rule.expr.names())]
        if (rule := broken_rule(rules, data)) is None:
            return
        position = next(violations(rule, data))
        if isinstance(step, Step) and not rule.arrays:
            line += _row_named(rule, step, data) if stride else 0
        scalars = [n for n in dict.fromkeys(rule.expr.names()) if not isinstance(data[n], list)]
        known = ", ".join(f"{name} = {str(data[name])[:30]}" for name in scalars)
        if rule.arrays and not stride:
            known = f"value {position + 1} of {rule.arrays[0]}"
        reason = f"it breaks `{rule.text}`" + (f" ({known})" if known else "")
        raise IllegalInput(line + (position // stride if stride else 0), reason, rule)


def _row_named(rule: Rule, step: Step, data: Data) -> int:
    """The row of the element that a rule such as `grid[x][y] == 0` reads; else the first."""
    for part in reversed(rule.expr.children()):
        if isinstance(part, Item) and part.name in step.names:
            with contextlib.suppress(*UNDEFINED):
                part.value(data)
                return part.offsets(data)[0]
    return 0


def _described(var: Var, wanted: int, found: int) -> str:
    return f"{wanted} {'characters' if var.letters else 'values'} of {var.name}, found {found}"
