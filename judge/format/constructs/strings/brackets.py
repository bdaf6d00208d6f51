"""`balanced(S)`: every bracket is closed by its own kind, innermost first."""

from collections.abc import Iterator, Sequence
from typing import Any

from judge.format.constructs.base import Construct
from judge.format.constructs.numbers.multiples import plan_multiple
from judge.format.expressions import Const, Data, Expr, Name
from judge.format.spec import Scope
from judge.format.syntax.resolve import CallSyntax, Resolver
from judge.format.validate import length_of
from judge.format.variables import Rule, Var

_PAIRS = ("()", "[]", "{}", "<>")


class Balanced(Construct, frozen=True):
    usages = ("balanced(S)",)
    proposals = ("balanced({string})",)

    openers: str = "("
    closers: str = ")"

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        var = resolver.array(call.args[0])
        pairs = [pair for pair in _PAIRS if set(pair) <= set(var.choices)]
        if len(var.shape) != 1 or not pairs:
            hint = 'balanced takes a string whose alphabet has brackets, as in S in "()"'
            raise resolver.text.error(call.args[0], hint)
        return cls(call.name, (Name(var.name),), *map("".join, zip(*pairs, strict=True)))

    def evaluate(self, letters: list[str]) -> bool:
        return self._depth(letters) == 0

    def plan(self, scope: Scope, rule: Rule) -> None:
        super().plan(scope, rule)
        var = scope[self.names()[0]]
        if self._filler(var) is None:
            plan_multiple(scope, var.shape[0], Const(2), Const(0))

    def impose(self, var: Var, data: Data, values: list[Any]) -> None:
        """A bracket that cannot stand where it is gets turned round, or becomes a plain letter."""
        closing, filler = self._closing(), self._filler(var)
        opening, awaited = dict(zip(self.closers, self.openers, strict=True)), list[str]()
        for k, letter in enumerate(values):
            spare = len(values) - k - len(awaited)
            if awaited and (letter in opening or spare == 0):
                values[k] = awaited.pop()
            elif (letter in opening or letter in closing) and spare >= 2:
                values[k] = opening.get(letter, letter)
                awaited.append(closing[values[k]])
            elif letter in opening or letter in closing:
                values[k] = filler or letter

    def allows(self, var: Var, data: Data, before: list[Any], value: Any) -> bool:
        depth = self._depth([*before, value])
        return depth is not None and depth < length_of(var.shape[0], data) - len(before)

    def deletions(self, values: list[Any]) -> Iterator[Sequence[int]]:
        """Ever smaller parts, each with the partners of its brackets."""
        partners, opened = list(range(len(values))), []
        for k, letter in enumerate(values):
            if letter in self.openers:
                opened.append(k)
            elif letter in self.closers and opened:
                partners[k] = opened.pop()
                partners[partners[k]] = k
        for level in range(1, len(values).bit_length()):
            width = len(values) >> level
            for start in range(0, len(values), width):
                part = range(start, min(start + width, len(values)))
                yield sorted({*part, *(partners[k] for k in part)})

    def _closing(self) -> dict[str, str]:
        return dict(zip(self.openers, self.closers, strict=True))

    def _filler(self, var: Var) -> str | None:
        brackets = {*self.openers, *self.closers}
        return next((letter for letter in var.choices if letter not in brackets), None)

    def _depth(self, letters: list[str]) -> int | None:
        """How many brackets are left open. None if one is closed wrongly."""
        closing, closers, awaited = self._closing(), set(self.closers), []
        for letter in letters:
            if letter in closing:
                awaited.append(closing[letter])
            elif letter in closers and (not awaited or awaited.pop() != letter):
                return None
        return len(awaited)
