"""`covers(A)`: every value that A's bounds or choices allow occurs in it."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from judge.format.bounds import element_count, require, stated_range
from judge.format.constructs.base import Construct
from judge.format.expressions import Call, Const, Data, Expr, Name, combine
from judge.format.functions import flat
from judge.format.spec import Scope
from judge.format.syntax.resolve import CallSyntax, Resolver
from judge.format.validate import length_of
from judge.format.variables import Draw, Rule, Var


class Covers(Construct, frozen=True):
    """Its arguments are the array, then a tuple of choices or else the first and last value."""

    usages = ("covers(A)",)
    proposals = ("covers({sequence})",)
    is_last = True
    survives_sorting = True

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        var = resolver.array(call.args[0])
        if var.choices:
            return cls(call.name, (Name(var.name), Call("tuple", tuple(map(Const, var.choices)))))
        ends = stated_range(var, as_written=True)
        if ends is None or var.decimals:
            hint = f"bound {var.name} by whole numbers read before it, as in 1 <= {var.name} <= M"
            raise resolver.text.error(call.node, f"to say which values occur, {hint}")
        return cls(call.name, (Name(var.name), *ends))

    def evaluate(self, values: list[Any], *allowed: Any) -> bool:
        return all(map(set(flat(values)).__contains__, _wanted(*allowed)))

    def plan(self, scope: Scope, rule: Rule) -> None:
        super().plan(scope, rule)
        var = scope[self.names()[0]]
        needed: Expr = Const(len(var.choices))
        if not var.choices:
            needed = combine("+", combine("-", self.args[2], self.args[1]), Const(1))
        require(scope, needed, element_count(var), False, (rule,))

    def adjust(self, draw: Draw, values: list[Any]) -> None:
        spots = draw.rng.sample(range(len(values)), len(values))
        self._add_missing(draw.var, draw.data, values, spots)

    def impose(self, var: Var, data: Data, values: list[Any]) -> None:
        cells = flat(values)
        self._add_missing(var, data, cells, reversed(range(len(cells))))
        if cells is not values:
            width = len(values[0])
            values[:] = [cells[k * width : (k + 1) * width] for k in range(len(values))]

    def allows(self, var: Var, data: Data, before: list[Any], value: Any) -> bool:
        room = length_of(element_count(var), data) - len(before) - 1
        return len(self._missing(var, data, [*before, value], room + len(before) + 1)) <= room

    def _missing(self, var: Var, data: Data, values: list[Any], count: int) -> list[Any]:
        wanted, present = _wanted(*(arg.value(data) for arg in self.args[1:])), set(values)
        return [value for value in wanted[: count + 1] if value not in present]

    def _add_missing(self, var: Var, data: Data, values: list[Any], spots: Iterable[int]) -> None:
        """Put each missing value in the place of one that occurs elsewhere too."""
        missing, times = self._missing(var, data, values, len(values)), Counter(values)
        for spot in spots if missing else ():
            if missing and times[values[spot]] > 1:
                times[values[spot]] -= 1
                values[spot] = missing.pop()


def _wanted(first: Any, last: Any = None) -> Sequence[Any]:
    return tuple(first) if last is None else range(math.ceil(first), math.floor(last) + 1)
