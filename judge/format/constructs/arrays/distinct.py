"""No repeats among elements, rows, records or scalars: `distinct(A)` and `permutation(P)`."""

import math
from functools import partial, reduce
from itertools import combinations, islice, product
from typing import Any

from msgspec import Struct

from judge.format.bounds import element_count, require
from judge.format.constructs.base import Construct
from judge.format.expressions import Binary, Call, Const, Data, Expr, Name, Over, combine
from judge.format.functions import flat
from judge.format.generating.arrays import EmptyRange, choose_spread, number_range
from judge.format.generating.values import draw_distinct
from judge.format.spec import Block, Scope, Step
from judge.format.syntax.resolve import CallSyntax, OutOfScope, Resolver
from judge.format.variables import Bounds, Builder, Draw, Rule, Var


class Distinct(Construct, frozen=True):
    usages = ("distinct(A, ...)",)
    proposals = ("distinct({sequence})", "distinct({matrix})", "distinct({left}, {right})")
    forbids_repeats = survives_sorting = True

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        try:
            found = [resolver.whole(arg) for arg in call.args]
        except OutOfScope:
            rows = resolver.over(lambda inner: Call("tuple", tuple(map(inner.operand, call.args))))
            return cls(call.name, (rows,))
        repeated = resolver.scope.block is not None
        arrays = [var for var in found if var and var.shape and not (var.is_word and repeated)]
        if len(arrays) == len(call.args):
            shapes = {var.shape for var in arrays}
            if len(arrays) > 1 and (len(shapes) > 1 or len(arrays[0].shape) > 1):
                raise resolver.text.error(call.args[0], "these must be columns of one length")
            return cls(call.name, tuple(Name(var.name) for var in arrays))
        if repeated:
            raise OutOfScope  # it is about the records, so it belongs to the scope around them
        pairs = combinations(map(resolver.operand, call.args), 2)
        return Call("and", tuple(Binary("!=", left, right) for left, right in pairs))

    def evaluate(self, *columns: list[Any]) -> bool:
        rows = flat(columns[0]) if len(columns) == 1 else list(zip(*columns, strict=True))
        return len(set(rows)) == len(rows)

    def plan(self, scope: Scope, rule: Rule) -> None:
        step, first = scope.step_of(self.names()[0]), self.args[0]
        if isinstance(step, Block):
            if isinstance(first, Over) and first.terms not in step.unique_terms:
                step.unique_terms.append(first.terms)
            return
        columns = [scope[name] for name in self.names()]
        columns[0].plan.use(self if len(columns) == 1 else _CrowdedRows(step))
        # There can be no more distinct rows than the ranges hold.
        for sizes in islice(product(*map(_range_sizes, columns)), 16):
            room = reduce(partial(combine, "*"), (size for size, _ in sizes))
            reasons = tuple(reason for _, rules in sizes for reason in rules)
            require(scope, element_count(columns[0]), room, False, (*reasons, rule))

    def draw(self, draw: Draw) -> list[int] | None:
        if not draw.var.has_one_range:
            return None
        spread, (low, high) = choose_spread(draw), number_range(draw.var, draw.data)
        if draw.count > high - low + 1:
            raise EmptyRange(draw.var)
        numbers = draw_distinct(draw.rng, spread, low, high, draw.count)
        if draw.style.direction:
            numbers.sort(reverse=draw.style.direction < 0)
        return numbers

    def repair(self, var: Var, data: Data, numbers: list[int]) -> list[int]:
        if not var.permutation:
            return numbers
        ranks = [0] * len(numbers)
        for rank, k in enumerate(sorted(range(len(numbers)), key=numbers.__getitem__), var.base):
            ranks[k] = rank
        return ranks

    def allows(self, var: Var, data: Data, before: list[Any], value: Any) -> bool:
        return value not in before


class Permutation(Construct, frozen=True):
    """Short for bounds and `distinct`."""

    usages = ("permutation(A)",)
    proposals = ("permutation({sequence})",)
    is_last = True  # a bound such as 0 <= A[i] says where it starts

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        var = resolver.scope[super().resolve(resolver, call).names()[0]]
        element, first = resolver.number(call.args[0]), 0 if var.least == 0 else 1
        last = combine("-", var.shape[0], Const(1 - first))
        inside = (Binary("<=", Const(first), element), Binary("<=", element, last))
        return Call("and", (*inside, Distinct("distinct", (Name(var.name),))))


def _range_sizes(var: Var) -> list[tuple[Expr, tuple[Rule, ...]]]:
    """Limits on how many different values it can take, each with its reasons."""
    if var.choices:
        return [(Const(len(var.choices)), ())]
    return [
        (combine("+", combine("-", high.expr, low.expr), Const(1)), low.rules + high.rules)
        for low, high in product(var.plan.bounds.lows, var.plan.bounds.highs)
        if not var.decimals and not Bounds([low], [high]).vary_by_element()
    ]


class _CrowdedRows(Builder, Struct, frozen=True, dict=True):
    """Draws distinct rows that fill much of their space, where redrawing would take long."""

    step: Step
    late = survives_sorting = True

    def draw_columns(self, draw: Draw, made: dict[Var, list[Any]]) -> None:
        for names in (rule.unique_columns for rule in self.step.rules):
            columns = [v for v in self.step.vars if v.name in names and not v.varies_by_element]
            if made or not draw.count or len(columns) < max(2, len(names)):
                continue
            ranges = [number_range(var, draw.data) for var in columns]
            space = math.prod(high - low + 1 for low, high in ranges)
            if draw.count <= space < 4 * draw.count:
                rows = draw.rng.sample(range(space), draw.count)
                for var, (low, high) in zip(columns, ranges, strict=True):
                    made[var] = [var.from_number(low + row % (high - low + 1)) for row in rows]
                    rows = [row // (high - low + 1) for row in rows]
