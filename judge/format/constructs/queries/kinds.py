"""`kinds(1)`: how many of the repeated lines are of one kind."""

from collections.abc import Mapping
from typing import Any

from judge.format.bounds import Interval, Measure, always_read, interval, require
from judge.format.constructs.base import Construct
from judge.format.expressions import Const, Expr, Over
from judge.format.spec import Block, Scope
from judge.format.syntax.resolve import CallSyntax, OutOfScope, Resolver
from judge.format.variables import Bound, Bounds


class Kinds(Construct, Measure, frozen=True):
    usages = ("kinds(1) >= 1",)
    proposals = ("kinds({kind}) >= 1", "kinds({kind}) == {number}")
    form = "value"

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        word = resolver.kind(call.args[0])
        blocks = [block for block in resolver.scope.blocks() if word in block.openers]
        if not blocks:
            raise OutOfScope
        if len(blocks) > 1:
            raise resolver.text.error(call.node, f"two repeated parts have the kind {word}")
        return cls(call.name, (Over(blocks[0].name, ones(blocks[0], word)),))

    def evaluate(self, ones: list[Any]) -> int:
        return len(ones)

    def interval(self, scope: Scope, known: Mapping[str, Interval] | None) -> Interval:
        return 0, interval(scope.step_of(self.names()[0]).shape[0], scope, known)[1]

    def limit(self, scope: Scope, bound: Bound, upper: bool) -> None:
        block, (lines,) = scope.step_of(self.names()[0]), self.args
        assert isinstance(block, Block) and isinstance(lines, Over)
        kind = lines.terms.index(Const(1))
        block.plan.counts.setdefault(kind, Bounds()).add(bound, upper)
        if not upper and always_read(scope):
            require(scope, bound.expr, block.count, bound.strict, bound.rules)


def ones(block: Block, word: str) -> tuple[Expr | None, ...]:
    """A term for each kind, which adds up to the number of lines that start with this word."""
    return tuple(Const(1) if opener == word else None for opener in block.openers)
