"""Strings with blanks: `trimmed(S)`, `single_spaced(S)`, and drawing text that has words."""

from collections.abc import Iterator
from typing import Any

from judge.format.constructs.base import Construct
from judge.format.expressions import Data, Expr, Name
from judge.format.spec import Glue, Scope, Step
from judge.format.syntax.resolve import CallSyntax, Resolver
from judge.format.variables import Builder, Draw, Rule, Var


class _OfBlanks(Construct, frozen=True):
    """Forbids a blank at some positions."""

    late = True

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        var = resolver.array(call.args[0])
        if not var.is_word or " " not in var.choices:
            hint = f'{call.name} takes a string whose alphabet has a blank, as in S in "a-z "'
            raise resolver.text.error(call.args[0], hint)
        return cls(call.name, (Name(var.name),))

    def misplaced(self, letters: list[str]) -> Iterator[int]:
        """The positions of the blanks that break it. Each may be replaced before the next."""
        raise NotImplementedError

    def evaluate(self, letters: list[str]) -> bool:
        return next(self.misplaced(letters), None) is None

    def impose(self, var: Var, data: Data, values: list[Any]) -> None:
        others = (letter for letter in var.choices if letter != " " and letter not in var.counts)
        filler = next(others, " ")
        for k in self.misplaced(values):
            values[k] = filler


class Trimmed(_OfBlanks, frozen=True):
    usages = ("trimmed(S)",)
    proposals = ("trimmed({string})",)

    def misplaced(self, letters: list[str]) -> Iterator[int]:
        return (k for k in (0, -1) if letters and letters[k] == " ")

    def allows(self, var: Var, data: Data, before: list[Any], value: Any) -> bool:
        return bool(before) or value != " "


class SingleSpaced(_OfBlanks, frozen=True):
    usages = ("single_spaced(S)",)
    proposals = ("single_spaced({string})",)

    def misplaced(self, letters: list[str]) -> Iterator[int]:
        return (k for k in range(1, len(letters)) if letters[k] == " " == letters[k - 1])

    def allows(self, var: Var, data: Data, before: list[Any], value: Any) -> bool:
        return value != " " or before[-1:] != [" "]


class _Visible(_OfBlanks, frozen=True):
    """A line of nothing but blanks cannot be told from an empty one."""

    def misplaced(self, letters: list[str]) -> Iterator[int]:
        if letters and all(letter == " " for letter in letters):
            yield 0


class _Words(Builder):
    """One blank among 52 letters would make few words, so most texts get more."""

    def adjust(self, draw: Draw, values: list[Any]) -> None:
        rng, marks = draw.rng, draw.var.counts
        share = rng.choice((0, 0.1, 0.2, 0.4)) if draw.style.density is None else 0
        for k in rng.sample(range(len(values)), round(share * len(values))):
            if " " not in marks and values[k] not in marks:
                values[k] = " "


def plan_blanks(step: Step) -> None:
    if step.vars[0].is_word and " " in step.vars[0].choices:
        step.vars[0].plan.builder(_Words)


def rules_on_blanks(scope: Scope, step: Step) -> Iterator[tuple[Scope, Rule]]:
    """What a blank in a string's alphabet implies."""
    var = step.vars[0]
    if not var.is_word or " " not in var.choices:
        return
    lines = [item for item in scope.layout if isinstance(item, tuple) and step in item]
    if scope.block and scope.block.columns:
        lines = [scope.block.columns.row]
    if not isinstance(lines[0][-1], Glue):
        yield scope, Rule(_Visible("visible", (Name(var.name),)), "not only blanks", var.place)
