"""`prime(P)`, of a number or of each element, and `prime_between(M, N)`."""

import math
from typing import Any

from msgspec import Struct

from judge.format.bounds import interval, require
from judge.format.constructs.base import Construct
from judge.format.constructs.numbers.factors import is_prime, prime_from
from judge.format.constructs.numbers.sieves import Sieve, sift
from judge.format.expressions import Call, Const, Data, Expr
from judge.format.generating.values import Spread
from judge.format.spec import Scope
from judge.format.syntax.resolve import CallSyntax, Resolver
from judge.format.variables import Rule

_MOST_DIGITS = 100  # finding a prime takes about the cube of its digits


class _OfNumbers(Construct, frozen=True):
    is_last = True

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        numbers = tuple(map(resolver.number, call.args))
        if any(10**_MOST_DIGITS < interval(n, resolver.scope)[1] < math.inf for n in numbers):
            hint = f"{call.name} takes numbers of up to {_MOST_DIGITS} digits"
            raise resolver.text.error(call.node, hint)
        return cls(call.name, numbers)


class Prime(_OfNumbers, frozen=True):
    usages = ("prime(P)",)
    proposals = ("prime({number})", "prime({left}); prime({right})")

    def evaluate(self, number: Any) -> bool:
        return number % 1 == 0 and is_prime(int(number))

    def plan(self, scope: Scope, rule: Rule) -> None:
        require(scope, Const(2), self.args[0], False, (rule,))
        sift(scope, self.args[0], _Primes())


class _Primes(Sieve, Struct, frozen=True, dict=True):
    costly = True

    def seek(self, number: int, direction: int, data: Data) -> int | None:
        return prime_from(number, direction)

    def widened(self, spread: Spread, data: Data) -> Spread:
        return Spread(spread.mode, spread.window * 3)


class PrimeBetween(_OfNumbers, frozen=True):
    usages = ("prime_between(M, N)",)

    def evaluate(self, low: Any, high: Any) -> bool:
        return bool(prime_from(math.ceil(low), 1) <= high)

    def plan(self, scope: Scope, rule: Rule) -> None:
        low, high = self.args
        require(scope, _PrimeFrom("prime", (low, Const(1))), high, False, (rule,))
        require(scope, low, _PrimeFrom("prime", (high, Const(-1))), False, (rule,))
        if rule.arrays or not set(self.names()) <= set(scope.vars):
            return  # there may be no element or record for it to be about
        require(scope, Const(2), high, False, (rule,))
        if 2 <= (most := interval(high, scope)[1]) < math.inf:
            require(scope, low, Const(prime_from(math.floor(most), -1)), False, (rule,))


class _PrimeFrom(Call, frozen=True):
    """The nearest prime on one side of a number, as a bound."""

    def value(self, data: Data) -> Any:
        number, direction = (arg.value(data) for arg in self.args)
        whole = math.ceil(number) if direction > 0 else math.floor(number)
        return prime_from(whole, direction) or -math.inf
