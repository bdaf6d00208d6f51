"""Square matrices: `symmetric(D)` and `diagonal(D) == 0`."""

import math
from typing import Any

from judge.format.constructs.base import Construct
from judge.format.expressions import Data, Expr, Name
from judge.format.syntax.resolve import CallSyntax, Resolver
from judge.format.variables import Var


class _OfSquare(Construct, frozen=True):
    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        var = resolver.array(call.args[0])
        if len(var.shape) != 2 or var.shape[0] != var.shape[1]:
            raise resolver.text.error(call.args[0], "expected a square matrix")
        elements = (resolver.element(var, node) for node in call.args[1:])
        return cls(call.name, (Name(var.name), *elements))


class Symmetric(_OfSquare, frozen=True):
    usages = ("symmetric(A)",)
    proposals = ("symmetric({matrix})",)
    ties_axes = True

    def evaluate(self, rows: list[list[Any]]) -> bool:
        return rows == [list(column) for column in zip(*rows, strict=True)]

    def complete(self, rows: list[list[Any]]) -> None:
        for k, row in enumerate(rows):
            row[:k] = [rows[above][k] for above in range(k)]

    def narrow(self, var: Var, data: Data, ranges: list[tuple[int, int]]) -> None:
        side = math.isqrt(len(ranges))
        for cell in (row * side + column for row in range(side) for column in range(row)):
            ranges[cell] = (ranges[cell][0],) * 2  # any one number, for `complete` replaces it


class Diagonal(_OfSquare, frozen=True):
    usages = ("diagonal(G) == 0",)
    proposals = ("diagonal({matrix}) == 0", "diagonal({matrix}) == {mark}")
    form = "equation"
    late = True

    def evaluate(self, rows: list[list[Any]], wanted: Any) -> bool:
        return all(row[k] == wanted for k, row in enumerate(rows))

    def impose(self, var: Var, data: Data, values: list[Any]) -> None:
        for k, row in enumerate(values):
            row[k] = self.args[1].value(data)

    def narrow(self, var: Var, data: Data, ranges: list[tuple[int, int]]) -> None:
        side, number = math.isqrt(len(ranges)), var.to_number(self.args[1].value(data))
        ranges[:: side + 1] = [(number, number)] * side
