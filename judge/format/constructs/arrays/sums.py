"""Bounded sums: `sum(A)` over an array, and `sum(N)` over the records of a block."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import Any

from judge.format import bounds
from judge.format.bounds import Interval, element_count, interval, require
from judge.format.constructs.base import Construct
from judge.format.constructs.numbers.sieves import Sieve, Siftable, nearest, seek_all
from judge.format.expressions import Const, Data, Expr, Name, Over, Share, combine
from judge.format.functions import flat
from judge.format.generating.arrays import choose_spread, number_range
from judge.format.generating.values import clamped, draw_many
from judge.format.spec import Block, Budget, Scope
from judge.format.syntax.resolve import CallSyntax, OutOfScope, Resolver
from judge.format.validate import limits
from judge.format.variables import Bound, Bounds, Builder, Draw, Inequality, Var


class Sum(Construct, Siftable, frozen=True):
    usages = ("sum(A)",)
    proposals = ("sum({sequence}) % 2 == 0",)
    form = "value"

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        with suppress(OutOfScope):
            if (var := resolver.whole(call.args[0])) and var.shape:
                resolver.number(call.args[0])
                return cls(call.name, (Name(var.name),))
        return cls(call.name, (resolver.over(lambda inner: inner.number(call.args[0])),))

    def evaluate(self, values: list[Any]) -> Any:
        return sum(flat(values))

    def interval(self, scope: Scope, known: Mapping[str, Interval] | None) -> Interval:
        if not isinstance(array := self.args[0], Name):
            return bounds.ANYTHING
        size = interval(element_count(scope[array.name]), scope)
        return bounds.combine_intervals("*", size, interval(array, scope, known))

    def limit(self, scope: Scope, bound: Bound, upper: bool) -> None:
        if not isinstance(summed := self.args[0], Over):
            scope[self.names()[0]].plan.builder(_Total).bounds.add(bound, upper)
        elif upper:
            _share_out(scope, summed, bound)

    def sift(self, scope: Scope, sieve: Sieve) -> bool:
        if sieve not in (sieves := scope[self.names()[0]].plan.builder(_Total).sieves):
            sieves.append(sieve)
        return True


def _share_out(scope: Scope, total: Over, bound: Bound) -> None:
    """A budget such as `sum(N) <= 200000` bounds each record, and their number too."""
    block = scope.step_of(total.name)
    assert isinstance(block, Block)
    limit = combine("-", bound.expr, Const(int(bound.strict)))
    pairs = list(zip(block.bodies, total.terms, strict=True))
    smallest = min(0 if term is None else interval(term, body)[0] for body, term in pairs)
    if smallest < 0:
        return
    same = [b for b in block.budgets if (b.terms, b.limit) == (total.terms, limit)]
    key = same[0].key if same else f"{block.name}/{len(block.budgets)}"
    block.budgets = [b for b in block.budgets if b.key != key]
    block.budgets.append(Budget(key, total.terms, limit, smallest))
    for body, term in pairs:
        if term is not None:
            require(body, term, Share(key), False, bound.rules)
            require(body, term, limit, False, bound.rules)
    if smallest > 0:
        require(scope, combine("*", block.count, Const(smallest)), limit, False, bound.rules)


class _Total(Builder):
    """Keeps an array's sum within its bounds, and to what its sieves let through."""

    late = survives_sorting = True

    def __init__(self) -> None:
        self.bounds = Bounds()
        self.sieves: list[Sieve] = []

    def pass_back(self, var: Var) -> Iterator[Inequality]:
        """A bound on an array's sum bounds its length too."""
        for bound in self.bounds.highs if 0 < var.least < math.inf else ():
            least = combine("*", element_count(var), Const(var.least))
            reasons = (rule for low in var.plan.bounds.lows for rule in low.rules)
            yield Inequality(least, bound.expr, bound.strict, (*reasons, *bound.rules))
        for bound in self.bounds.lows if 0 < var.most < math.inf else ():
            most = combine("*", element_count(var), Const(var.most))
            reasons = (rule for high in var.plan.bounds.highs for rule in high.rules)
            yield Inequality(bound.expr, most, bound.strict, (*reasons, *bound.rules))

    def draw(self, draw: Draw) -> list[int] | None:
        var = draw.var
        if not var.has_one_range:
            return None
        spread, (low, high) = choose_spread(draw), number_range(var, draw.data)
        numbers = draw_many(draw.rng, spread, low, high, draw.count)
        if (base := _first_choice(var)) is not None:
            least, most = limits(self.bounds, draw.data, var.decimals)
            total = min(max(sum(numbers) + base * draw.count, least), most) - base * draw.count
            _fit_sum(draw.rng, numbers, low, high, total)
        return numbers

    def adjust(self, draw: Draw, values: list[Any]) -> None:
        var = draw.var
        if not var.decimals and var.has_one_range and (base := _first_choice(var)) is not None:
            low, high = number_range(var, draw.data)
            self._settle(draw.rng, var, draw.data, values, base + low, base + high)

    def repair(self, var: Var, data: Data, numbers: list[int]) -> list[int]:
        if var.choices or var.varies_by_element:
            return numbers
        low, high = number_range(var, data)
        least, most = limits(self.bounds, data, var.decimals)
        numbers = clamped(numbers, low, high)
        _fit_sum(Random(0), numbers, low, high, min(max(sum(numbers), least), most))
        if not var.decimals:
            self._settle(Random(0), var, data, numbers, low, high)
        return numbers

    def _settle(
        self, rng: Random, var: Var, data: Data, values: list[int], low: int, high: int
    ) -> None:
        """Move single values, within what the array's other rules allow, until the sum is legal."""
        least, most = limits(self.bounds, data)
        least, most = max(least, low * len(values)), min(most, high * len(values))
        total = sum(values)
        start = min(max(total, least), most)
        for direction, end in ((-1, least), (1, most)):
            wanted = seek_all(self.sieves, start, direction, end, data)
            if wanted == total:
                return
            if wanted is None:
                continue
            taken = set(values) if var.distinct else set()
            for k in rng.sample(range(len(values)), len(values)):
                moved = nearest(var, data, values[k] + wanted - total, low, high)
                change = moved - values[k]
                if abs(wanted - total - change) < abs(wanted - total) and moved not in taken:
                    values[k], total = moved, total + change
                    taken.update([moved] * var.distinct)
                if total == wanted:
                    return


def _first_choice(var: Var) -> int | None:
    """What turns a choice's rank into its value: 0 without choices, and None if they have gaps."""
    base = var.choices[0] if var.choices else 0
    return base if var.choices == tuple(range(base, base + len(var.choices))) else None


def _fit_sum(rng: Random, numbers: list[int], low: int, high: int, total: int) -> None:
    """Move numbers, within their range, toward the given sum."""
    if not (missing := total - sum(numbers)):
        return
    excess = sum(numbers) - low * len(numbers)
    if 0 < -missing < excess:  # scaling down keeps their proportions
        numbers[:] = [low + (number - low) * (excess + missing) // excess for number in numbers]
        missing = total - sum(numbers)
    order = rng.sample(range(len(numbers)), len(numbers))
    # A share each first, so that the change does not all land on a few of them.
    for shares in (True, False):
        for done, k in enumerate(order):
            step = missing // (len(order) - done) if shares else missing
            moved = min(max(numbers[k] + step, low), high)
            missing -= moved - numbers[k]
            numbers[k] = moved
