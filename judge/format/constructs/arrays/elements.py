"""Fixed elements, as in `grid[x][y] == 0`. A plain equation spells them, so they have no name."""

import operator
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from judge.format.expressions import Data, Expr, Item
from judge.format.spec import Scope
from judge.format.validate import UNDEFINED, length_of
from judge.format.variables import Builder, Var


def plan_fixed_element(scope: Scope, item: Expr, value: Expr) -> None:
    if not isinstance(item, Item) or item.arrays() + value.arrays():
        return
    var = scope[item.name]
    others = [name for part in (*item.subscripts, value) for name in part.names()]
    if all(scope.order_of(name) <= var.order for name in others):
        var.plan.builder(FixedElements).add(item, value)


def _can_hold(var: Var, value: Any) -> bool:
    return bool(value in var.choices if var.choices else value * 10**var.decimals % 1 == 0)


class FixedElements(Builder):
    survives_sorting = True  # they are set afterwards

    def __init__(self) -> None:
        self.equations: list[tuple[Item, Expr]] = []

    def add(self, item: Item, value: Expr) -> None:
        if (item, value) not in self.equations:
            self.equations.append((item, value))
        # `grid[a][b] == grid[c][d]` reads the array itself, so it comes after the constants.
        self.equations.sort(key=lambda equation: isinstance(equation[1], Item))

    def fixed(self, var: Var, data: Data) -> Mapping[int, Any]:
        found, lengths = {}, [length_of(length, data) for length in var.shape]
        for item, value in self.equations:
            with suppress(KeyError, *UNDEFINED):  # KeyError: it reads the array itself
                offsets, wanted = item.offsets(data), value.value(data)
                if all(map(operator.lt, offsets, lengths)) and _can_hold(var, wanted):
                    found[sum(offsets[:-1]) * lengths[-1] + offsets[-1]] = wanted
        return found

    def impose(self, var: Var, data: Data, values: list[Any]) -> None:
        view = data | {var.name: values}
        with suppress(*UNDEFINED):  # the rule itself then rejects the input
            for item, value in self.equations:
                offsets, wanted = item.offsets(view), value.value(view)
                if _can_hold(var, wanted):
                    (values[offsets[0]] if len(offsets) > 1 else values)[offsets[-1]] = wanted
