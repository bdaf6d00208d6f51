"""`border(g) == "#"`: the first and last row and column hold one value."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from judge.format.constructs.arrays.elements import FixedElements
from judge.format.constructs.base import Construct
from judge.format.expressions import Const, Data, Expr, Name
from judge.format.spec import Scope, Step
from judge.format.syntax.resolve import CallSyntax, Resolver
from judge.format.validate import length_of
from judge.format.variables import Builder, Rule, Var


class Border(Construct, frozen=True):
    usages = ('border(g) == "#"',)
    proposals = ("border({matrix}) == {mark}",)
    form = "equation"

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        var = resolver.array(call.args[0])
        step = resolver.scope.step_of(var.name)
        if len(var.shape) != 2 or (isinstance(step, Step) and step.layer):
            raise resolver.text.error(call.args[0], "expected a grid, as in g[N][M]")
        return cls(call.name, (Name(var.name), resolver.element(var, call.args[1])))

    def evaluate(self, rows: list[list[Any]], wanted: Any) -> bool:
        width = len(rows[0]) if rows else 0
        return all(rows[r][c] == wanted for r, c in _cells(len(rows), width))

    def plan(self, scope: Scope, rule: Rule) -> None:
        super().plan(scope, rule)
        var = scope[self.names()[0]]
        fixed = (each for each in var.plan.builders if isinstance(each, FixedElements))
        for item, value in (equation for each in fixed for equation in each.equations):
            if isinstance(value, Const) and value != self.args[1]:
                for axis in zip(item.subscripts, item.bases, var.shape, strict=True):
                    _keep_inside(scope, *axis)

    def fixed(self, var: Var, data: Data) -> Mapping[int, Any]:
        height, width = (length_of(length, data) for length in var.shape)
        return {r * width + c: self.args[1].value(data) for r, c in _cells(height, width)}

    def impose(self, var: Var, data: Data, values: list[Any]) -> None:
        for r, c in _cells(len(values), len(values[0]) if values else 0):
            values[r][c] = self.args[1].value(data)

    def narrow(self, var: Var, data: Data, ranges: list[tuple[int, int]]) -> None:
        for cell, value in self.fixed(var, data).items():
            ranges[cell] = (var.to_number(value),) * 2


def _cells(height: int, width: int) -> list[tuple[int, int]]:
    if not height or not width:
        return []
    across = [(r, c) for r in (0, height - 1) for c in range(width)]
    return across + [(r, c) for r in range(height) for c in (0, width - 1)]


def _keep_inside(scope: Scope, subscript: Expr, base: int, length: Expr) -> None:
    if isinstance(subscript, Name):
        var = scope[subscript.name]
        if all(scope.order_of(name) < var.order for name in length.names()):
            var.plan.use(_Inside(base, length))


class _Inside(Builder, Struct, frozen=True, dict=True):
    """Draws the subscript of a cell that must differ from the border."""

    base: int
    length: Expr

    def repair(self, var: Var, data: Data, numbers: list[int]) -> list[int]:
        last = self.base + length_of(self.length, data) - 1
        return [max(self.base + 1, min(number, last - 1)) for number in numbers]
