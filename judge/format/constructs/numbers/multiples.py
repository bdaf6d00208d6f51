"""Remainders, as in `N % 2 == 1` and `N % K == 0`. An equation spells them, so they have no name.

Whichever of the two comes later is made to fit: as a multiple, or as a divisor.
"""

from bisect import bisect_left, bisect_right

from msgspec import Struct

from judge.format.bounds import interval, require
from judge.format.constructs.numbers.factors import MOST_FACTORED, divisors
from judge.format.constructs.numbers.sieves import Sieve, sift, whole_value
from judge.format.expressions import Binary, Const, Data, Expr, combine
from judge.format.generating.values import Spread
from judge.format.spec import Scope
from judge.format.variables import Rule


def plan_remainder(scope: Scope, op: str, left: Expr, remainder: Expr, rule: Rule) -> None:
    if not isinstance(left, Binary) or left.op != "%":
        return
    number, modulus = left.children()
    if op == "!=" and modulus == Const(2) and remainder in (Const(0), Const(1)):
        op, remainder = "==", combine("-", Const(1), remainder)
    if op != "==":
        return
    if plan_multiple(scope, number, modulus, remainder):
        if remainder == Const(0) and modulus.names() and interval(number, scope)[0] > 0:
            require(scope, modulus, number, False, (rule,))
    elif remainder == Const(0) and interval(modulus, scope)[0] > 0 and _is_small(number, scope):
        sift(scope, modulus, _Divisors(number))


def _is_small(number: Expr, scope: Scope) -> bool:
    return bool(max(map(abs, interval(number, scope))) <= MOST_FACTORED)


def plan_multiple(scope: Scope, number: Expr, modulus: Expr, remainder: Expr) -> bool:
    """Plan a multiple or a divisor. False if it cannot be built."""
    return sift(scope, number, _Multiples(modulus, remainder))


class _Multiples(Sieve, Struct, frozen=True, dict=True):
    modulus: Expr
    remainder: Expr

    def seek(self, number: int, direction: int, data: Data) -> int | None:
        modulus, remainder = whole_value(self.modulus, data), whole_value(self.remainder, data)
        if not modulus or remainder is None:
            return number  # the rule itself decides
        return number + direction * (direction * (remainder - number) % abs(modulus))

    def widened(self, spread: Spread, data: Data) -> Spread:
        return Spread(spread.mode, spread.window * abs(whole_value(self.modulus, data) or 1))

    def reads(self) -> tuple[Expr, ...]:
        return self.modulus, self.remainder


class _Divisors(Sieve, Struct, frozen=True, dict=True):
    number: Expr

    def seek(self, number: int, direction: int, data: Data) -> int | None:
        if not (whole := whole_value(self.number, data)):
            return number
        found = divisors(abs(whole))
        at = bisect_left(found, number) if direction > 0 else bisect_right(found, number) - 1
        return found[at] if 0 <= at < len(found) else None

    def reads(self) -> tuple[Expr, ...]:
        return (self.number,)
