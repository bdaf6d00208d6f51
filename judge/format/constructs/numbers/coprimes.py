"""`coprime(a, b)`, which is short for `gcd(a, b) == 1`, and `coprime(A)` for every two elements."""

import math
from collections.abc import Iterator
from itertools import chain, count, islice
from typing import Any

from msgspec import Struct

from judge.format.bounds import is_integer
from judge.format.constructs.base import Construct
from judge.format.constructs.numbers.factors import MOST_FACTORED, is_prime, prime_factors
from judge.format.constructs.numbers.sieves import Sieve, sift, whole_value
from judge.format.expressions import Binary, Call, Const, Data, Expr, Name
from judge.format.functions import flat
from judge.format.generating.arrays import number_range
from judge.format.spec import Scope
from judge.format.syntax.resolve import CallSyntax, Resolver
from judge.format.variables import Draw, Var

_MOST_MULTIPLIED = 5000  # elements; the product of more takes longer than factoring each
_MOST_COMPOSITES = 300  # in a generated array, whose other elements are primes or 1
_MOST_PRIMES = 10_000  # in an array that may hold 1 instead, as each is costly to find
_STEPS = 30  # how far below an element a coprime one is looked for


class Coprime(Construct, frozen=True):
    usages = ("coprime(a[, b])",)
    proposals = ("coprime({left}, {right})",)
    late = survives_sorting = True

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        numbers = tuple(map(resolver.number, call.args))
        if not all(is_integer(number, resolver.scope) for number in numbers):
            raise resolver.text.error(call.node, "only whole numbers can be coprime")
        if len(numbers) == 2:
            return Binary("==", Call("gcd", numbers), Const(1))
        return cls(call.name, (Name(resolver.array(call.args[0]).name),))

    def evaluate(self, values: list[Any]) -> bool:
        numbers = [abs(number) for number in flat(values) if abs(number) != 1]
        if 0 in numbers or len(set(numbers)) < len(numbers):
            return len(numbers) == 1
        if len(numbers) <= _MOST_MULTIPLIED or max(numbers) > MOST_FACTORED:
            return math.lcm(*numbers) == math.prod(numbers)
        seen: set[int] = set()
        for primes in map(prime_factors, numbers):
            if not seen.isdisjoint(primes):
                return False
            seen.update(primes)
        return True

    def adjust(self, draw: Draw, values: list[Any]) -> None:
        if not draw.var.choices and not self.evaluate(values):
            values[:] = self.repair(draw.var, draw.data, values)
            draw.rng.shuffle(values)

    def repair(self, var: Var, data: Data, numbers: list[int]) -> list[int]:
        """The first elements are lowered until they are coprime. The others become primes, or 1."""
        if var.choices or var.varies_by_element or self.evaluate(numbers):
            return numbers
        low, high = number_range(var, data)
        made, product = list[int](), 1
        for number in numbers[:_MOST_COMPOSITES]:
            sign = -1 if number < 0 else 1
            nearby = range(number, number - sign * _STEPS, -sign)
            legal = (
                n for n in nearby if n and low <= n <= high and not (var.distinct and n in made)
            )
            if found := next((n for n in legal if math.gcd(n, product) == 1), None):
                made.append(found)
                product *= found
        start, missing = min(max(numbers[0], low), high), len(numbers) - len(made)
        primes = (prime for prime in _primes_around(start, low, high) if product % prime)
        may_be_one = low <= 1 <= high and not var.distinct
        made += islice(primes, min(missing, _MOST_PRIMES) if may_be_one else missing)
        return made + [1] * (len(numbers) - len(made))

    def allows(self, var: Var, data: Data, before: list[Any], value: Any) -> bool:
        return all(math.gcd(value, other) == 1 for other in before)


def _primes_around(start: int, low: int, high: int) -> Iterator[int]:
    downward, upward = range(start, max(low, 2) - 1, -1), range(max(start + 1, 2), high + 1)
    return filter(is_prime, chain(downward, upward))


def plan_coprime_pair(scope: Scope, gcd: Expr, value: Expr) -> None:
    """For `gcd(a, b) == 1`, whichever of the two comes later is made to fit."""
    is_gcd = isinstance(gcd, Call) and gcd.function == "gcd" and len(gcd.args) == 2
    if is_gcd and value == Const(1) and is_integer(gcd, scope):
        one, other = gcd.children()
        sift(scope, one, _CoprimeTo(other))
        sift(scope, other, _CoprimeTo(one))


class _CoprimeTo(Sieve, Struct, frozen=True, dict=True):
    other: Expr

    def seek(self, number: int, direction: int, data: Data) -> int | None:
        if (other := whole_value(self.other, data)) is None:
            return number  # the rule itself decides
        if other == 0:
            return next((n for n in (-direction, direction) if (n - number) * direction >= 0), None)
        return next(n for n in count(number, direction) if math.gcd(n, other) == 1)

    def reads(self) -> tuple[Expr, ...]:
        return (self.other,)
