"""`power_of(N, 2)` and `square(N)`, of a number, a length or each element."""

import math
from typing import Any

from msgspec import Struct

from judge.format.bounds import require
from judge.format.constructs.base import Construct
from judge.format.constructs.numbers.sieves import Sieve, sift
from judge.format.expressions import Const, Data, Expr
from judge.format.generating.values import Spread
from judge.format.spec import Scope
from judge.format.syntax.resolve import CallSyntax, Resolver
from judge.format.variables import Rule


class PowerOf(Construct, frozen=True):
    usages = ("power_of(N, 2)",)
    proposals = ("power_of({number}, 2)",)

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        base = resolver.constant(call.args[1])
        if not isinstance(base, int) or base < 2:
            raise resolver.text.error(call.args[1], "the base is a whole number of 2 or more")
        return cls(call.name, (resolver.number(call.args[0]), Const(base)))

    def evaluate(self, number: Any, base: int) -> bool:
        return number >= 1 and bool(_power_up_to(int(number), base) == number)

    def plan(self, scope: Scope, rule: Rule) -> None:
        require(scope, Const(1), self.args[0], False, (rule,))
        sift(scope, self.args[0], _Powers(self.args[1].value({})))


def _power_up_to(number: int, base: int) -> int:
    """The highest power of the base that does not exceed a positive number."""
    power: int = base ** (int(math.log(number, base)) + 1)  # the logarithm may be rounded down
    while power > number:
        power //= base
    return power


class _Powers(Sieve, Struct, frozen=True, dict=True):
    base: int

    def seek(self, number: int, direction: int, data: Data) -> int | None:
        if number < 1:
            return 1 if direction > 0 else None
        power = _power_up_to(number, self.base)
        return power * self.base if direction > 0 and power < number else power

    def widened(self, spread: Spread, data: Data) -> Spread:
        """Nearly all numbers that are drawn evenly would become one of the few highest powers."""
        if spread.mode == "uniform":
            return Spread("log")
        return Spread("near", spread.window * self.base**2) if spread.mode == "near" else spread


class Square(Construct, frozen=True):
    usages = ("square(N)",)
    proposals = ("square({number})",)

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        return cls(call.name, (resolver.number(call.args[0]),))

    def evaluate(self, number: Any) -> bool:
        return number >= 0 and bool(math.isqrt(int(number)) ** 2 == number)

    def plan(self, scope: Scope, rule: Rule) -> None:
        require(scope, Const(0), self.args[0], False, (rule,))
        sift(scope, self.args[0], _Squares())


class _Squares(Sieve, Struct, frozen=True, dict=True):
    def seek(self, number: int, direction: int, data: Data) -> int | None:
        if number < 0:
            return 0 if direction > 0 else None
        root = math.isqrt(number)
        return (root + (direction > 0 and root * root < number)) ** 2

    def widened(self, spread: Spread, data: Data) -> Spread:
        return Spread(spread.mode, spread.window**2)
