"""`earlier("push")` and `earlier(x)`: a count or a sum over the lines before this one."""

import math
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from judge.format.bounds import Interval, Measure, interval
from judge.format.constructs.base import Construct
from judge.format.constructs.queries.kinds import ones
from judge.format.expressions import POSITION, Expr, Tally
from judge.format.spec import Block, Scope
from judge.format.syntax.resolve import CallSyntax, OutOfScope, Resolver
from judge.values import replace


class Earlier(Construct, Measure, frozen=True):
    """Its argument reads the tally. That is kept only where the lines are gone through in order."""

    usages = ('earlier("push")',)
    proposals = ("kind {kind}: earlier({other}) > earlier({kind})",)
    form = "value"

    block: str
    terms: tuple[Expr | None, ...]  # what a line of each kind adds

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        block, (node,) = resolver.scope.block, call.args
        if resolver.text.part == "format":
            raise resolver.text.error(call.node, "earlier(...) belongs in a constraint")
        if node.data in ("number", "string", "negative"):
            word = resolver.kind(node)
            terms = ones(block, word) if block else ()
        else:
            terms = tuple(_term(resolver, body, call) for body in block.bodies) if block else ()
        if block is None or not any(terms):
            raise OutOfScope
        return cls(call.name, (Tally(f"{block.name}/{terms}"),), block.name, terms)

    def evaluate(self, tally: Any) -> Any:
        return tally

    def interval(self, scope: Scope, known: Mapping[str, Interval] | None) -> Interval:
        block = scope.step_of(self.block)
        assert isinstance(block, Block)
        pairs = zip(block.bodies, self.terms, strict=True)
        ends = [end for body, term in pairs if term for end in interval(term, body)]
        lines = max(0, interval(block.count, scope)[1] - 1)
        if math.inf in (lines, *map(abs, ends)):
            return 0 if min(ends) >= 0 else -math.inf, 0 if max(ends) <= 0 else math.inf
        return min(0, *ends) * lines, max(0, *ends) * lines


def _term(resolver: Resolver, body: Scope, call: CallSyntax) -> Expr | None:
    """What a line of this kind adds. None for a kind that lacks the variables."""
    with suppress(OutOfScope):
        term = replace(resolver, scope=body, row=None).number(call.args[0])
        is_nested = any(isinstance(part, Tally) for part in term.walk())
        is_known = all(
            body.order_of(name) < body.block.order for name in term.names() if body.block
        )
        is_single = not (term.arrays() or POSITION in term.counters())
        if set(term.names()) & set(body.keys) and is_known and is_single and not is_nested:
            return term
    return None
