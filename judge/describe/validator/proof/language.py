"""A set of inputs in normal form: numbers, separators and counted loops, with facts about them.

A validator and a format are each written down in this form, so that they can be compared.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct

from judge.describe.validator.proof.polynomials import Polynomial, Range, constant, symbol

ONE = constant(1)
_MOST_UNROLLED, _MOST_SYMBOLS = 8, 1000


class Unproved(Exception):
    """Something is outside what can be reasoned about."""


class Fact(NamedTuple):
    """How a polynomial compares with 0: ">=", "==" or "!="."""

    sign: str
    polynomial: Polynomial

    def negated(self) -> "Fact":
        zero = constant(0)
        return comparison(self.polynomial, {">=": "<", "==": "!=", "!=": "=="}[self.sign], zero)


def comparison(left: Polynomial, sign: str, right: Polynomial) -> Fact:
    if sign in ("==", "!="):
        return Fact(sign, max(left - right, right - left, key=lambda each: sorted(each.terms)))
    surplus = left - right if sign in (">", ">=") else right - left
    return Fact(">=", surplus - ONE if sign in ("<", ">") else surplus)


class Loop(Struct, frozen=True):
    count: Polynomial
    body: tuple["Part", ...]
    between: str = ""  # the separator between two iterations


class Choice(Struct, frozen=True):
    """A separator that depends on a condition. Either may be ""."""

    condition: Fact
    if_so: str
    otherwise: str


Part = int | str | Loop | Choice  # a number is the symbol of a value that is read


@dataclass
class Language:
    parts: list[Part] = field(default_factory=list)
    facts: set[Fact] = field(default_factory=set)  # each holds wherever its last symbol has a value
    ranges: list[Range] = field(default_factory=list)  # of each symbol
    _iteration: int = -1  # the symbol that counts the iterations of the innermost loop

    def read(self, lows: list[Polynomial], highs: list[Polynomial]) -> Polynomial:
        low = max((self.range(each)[0] for each in lows), default=-(2**63))
        high = min((self.range(each)[1] for each in highs), default=2**63)
        self.parts.append(len(self.ranges))
        value = self._symbol(low, high)
        self.facts |= {comparison(each, "<=", value) for each in lows}
        self.facts |= {comparison(value, "<=", each) for each in highs}
        return value

    def range(self, polynomial: Polynomial) -> Range:
        return polynomial.range(self.ranges)

    def require(self, fact: Fact) -> bool:
        """False if it names nothing that this iteration has read, as the loop may never run."""
        is_own = max(fact.polynomial.symbols, default=-1) > self._iteration
        self.facts |= {fact} if is_own else set()
        return is_own

    def choose(self, choice: Choice) -> None:
        sign, polynomial = choice.condition
        if (number := polynomial.number) is None:
            self.parts.append(choice)
        else:
            holds = {">=": number >= 0, "==": number == 0, "!=": number != 0}[sign]
            self.parts += choice.if_so if holds else choice.otherwise

    def separate(self, iteration: Polynomial, separator: str) -> None:
        """Add a separator in every iteration but the first."""
        self.choose(Choice(comparison(iteration, ">", ONE), separator, ""))

    def repeat(self, count: Polynomial, add_iteration: Callable[[Polynomial], None]) -> None:
        """`add_iteration` gets the number of the iteration, from 1. A short loop is written out."""
        if count.number is not None and 0 <= count.number <= _MOST_UNROLLED:
            for number in range(1, count.number + 1):
                add_iteration(constant(number))
            return
        fewest, most = self.range(count)
        if fewest < 0:
            raise Unproved
        outer = self.parts, self._iteration
        self.parts, self._iteration = [], len(self.ranges)
        add_iteration(iteration := self._symbol(1, most))
        body, (self.parts, self._iteration) = self.parts, outer
        between, after = _take_separators(body, iteration, count)
        if after and not fewest:
            raise Unproved
        if between and fewest and self.parts[-1:] == [between]:
            body, between = [self.parts.pop(), *body], ""
        self.parts += [Loop(count, tuple(body), between), *after]

    def _symbol(self, low: int, high: int) -> Polynomial:
        if len(self.ranges) >= _MOST_SYMBOLS:
            raise Unproved
        self.ranges.append((low, high))
        return symbol(len(self.ranges) - 1)


def _take_separators(body: list[Part], iteration: Polynomial, count: Polynomial) -> tuple[str, str]:
    """Remove the choice between separators. Gives the one between iterations, and the last."""
    for at, sign, end in ((0, ">", ONE), (-1, "<", count)):
        if body and isinstance(choice := body[at], Choice):
            is_not_end = (comparison(iteration, sign, end), comparison(iteration, "!=", end))
            if choice.condition.negated() in is_not_end:
                choice = Choice(choice.condition.negated(), choice.otherwise, choice.if_so)
            if choice.condition in is_not_end and (at or not choice.otherwise):
                del body[at]
                return choice.if_so, choice.otherwise
    return "", ""
