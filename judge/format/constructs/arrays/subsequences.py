"""`subsequence(B, A)`. Whichever comes later is made to fit the other."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from judge.format.bounds import require
from judge.format.constructs.base import Construct
from judge.format.expressions import Data, Expr, Name
from judge.format.generating.arrays import number_range
from judge.format.spec import Scope
from judge.format.syntax.resolve import CallSyntax, Resolver
from judge.format.validate import length_of
from judge.format.variables import Builder, Draw, Rule, Var


class Subsequence(Construct, frozen=True):
    usages = ("subsequence(B, A)",)

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        part, whole = map(resolver.array, call.args)
        if len(part.shape) + len(whole.shape) > 2 or part.is_text != whole.is_text or part is whole:
            raise resolver.text.error(call.node, "expected two strings, or two lines of values")
        return cls(call.name, (Name(part.name), Name(whole.name)))

    def evaluate(self, part: list[Any], whole: list[Any]) -> bool:
        return _matched(part, whole) == len(part)

    def plan(self, scope: Scope, rule: Rule) -> None:
        part, whole = (scope[name] for name in self.names())
        require(scope, part.shape[0], whole.shape[0], False, (rule,))
        if part.order > whole.order:
            part.plan.use(_TakenFrom(whole.name))
        else:
            whole.plan.use(_Containing(part.name))


def _matched(part: Sequence[Any], whole: Sequence[Any]) -> int:
    """The length of the longest start of `part` that is a subsequence of `whole`."""
    rest = iter(whole)
    return next((k for k, value in enumerate(part) if value not in rest), len(part))


def _can_hold(var: Var, data: Data, values: list[Any]) -> list[Any]:
    if var.choices:
        return [value for value in values if value in var.spellings]
    low, high = var.span if var.varies_by_element else number_range(var, data)
    scale = 10**var.decimals
    return [value for value in values if low <= value * scale <= high and value * scale % 1 == 0]


class _TakenFrom(Builder, Struct, frozen=True, dict=True):
    whole: str

    def adjust(self, draw: Draw, values: list[Any]) -> None:
        source = _can_hold(draw.var, draw.data, draw.data[self.whole])
        if len(source) >= len(values):
            values[:] = [source[k] for k in _spots(draw, len(source), len(values))]

    def impose(self, var: Var, data: Data, values: list[Any]) -> None:
        """A value that cannot be matched early enough gives way to the next one of the whole."""
        source, at = _can_hold(var, data, data[self.whole]) if values else [], 0
        if len(source) < len(values):
            return
        for k, value in enumerate(values):
            try:
                at = source.index(value, at, len(source) - len(values) + k + 1)
            except ValueError:
                values[k] = source[at]
            at += 1

    def allows(self, var: Var, data: Data, before: list[Any], value: Any) -> bool:
        return _matched([*before, value], data[self.whole]) > len(before)


class _Containing(Builder, Struct, frozen=True, dict=True):
    part: str

    def adjust(self, draw: Draw, values: list[Any]) -> None:
        part = self._part(draw.var, draw.data, len(values))
        for spot, value in zip(_spots(draw, len(values), len(part)), part, strict=True):
            values[spot] = value

    def impose(self, var: Var, data: Data, values: list[Any]) -> None:
        """What is still unmatched when no room is left is written at the end."""
        part, done = self._part(var, data, len(values)), 0
        for k, value in enumerate(values):
            if done < len(part) and (value == part[done] or len(values) - k == len(part) - done):
                values[k], done = part[done], done + 1

    def allows(self, var: Var, data: Data, before: list[Any], value: Any) -> bool:
        unmatched = len(data[self.part]) - _matched(data[self.part], [*before, value])
        return unmatched < length_of(var.shape[0], data) - len(before)

    def _part(self, var: Var, data: Data, room: int) -> list[Any]:
        """A random subsequence. Empty if none can fit; the rule then rejects the input."""
        part: list[Any] = data[self.part]
        return part if 0 < len(part) <= room and _can_hold(var, data, part) == part else []


def _spots(draw: Draw, among: int, count: int) -> Sequence[int]:
    """Ascending positions: mostly anywhere, and at times side by side."""
    if draw.rng.random() < 0.2:
        start = draw.rng.choice((0, among - count, draw.rng.randint(0, among - count)))
        return range(start, start + count)
    return sorted(draw.rng.sample(range(among), count))
