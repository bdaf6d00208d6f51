"""Polynomials with whole coefficients, over numbered symbols."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

Range = tuple[int, int]
_Term = tuple[tuple[int, ...], int]  # the symbols that are multiplied, and their coefficient


class Polynomial(Struct, frozen=True):
    """Two that are the same function are equal."""

    terms: frozenset[_Term]

    def __add__(self, other: "Polynomial") -> "Polynomial":
        return _collected([*self.terms, *other.terms])

    def __sub__(self, other: "Polynomial") -> "Polynomial":
        return self + other * constant(-1)

    def __mul__(self, other: "Polynomial") -> "Polynomial":
        return _collected(
            (tuple(sorted(ours + theirs)), a * b)
            for ours, a in self.terms
            for theirs, b in other.terms
        )

    @property
    def symbols(self) -> set[int]:
        return {symbol for symbols, _ in self.terms for symbol in symbols}

    @property
    def number(self) -> int | None:
        """Its value, if it is a constant."""
        return None if self.symbols else sum(coefficient for _, coefficient in self.terms)

    def range(self, ranges: Sequence[Range]) -> Range:
        """Bounds on its value, given those on each symbol. They need not be tight."""
        low = high = 0
        for symbols, coefficient in self.terms:
            ends = [coefficient]
            for symbol in symbols:
                ends = [end * each for end in (min(ends), max(ends)) for each in ranges[symbol]]
            low, high = low + min(ends), high + max(ends)
        return low, high


ARITHMETIC: dict[str, Callable[[Polynomial, Polynomial], Polynomial]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}


def constant(number: int) -> Polynomial:
    return _collected([((), number)])


def symbol(number: int) -> Polynomial:
    return _collected([((number,), 1)])


def _collected(terms: Iterable[_Term]) -> Polynomial:
    sums: Counter[tuple[int, ...]] = Counter()
    for symbols, coefficient in terms:
        sums[symbols] += coefficient
    return Polynomial(frozenset(term for term in sums.items() if term[1]))
