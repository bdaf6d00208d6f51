"""A PatternSet holds the patterns that can fill one kind of slot, such as an array's order."""

from collections.abc import Callable
from random import Random
from typing import Any, Literal, TypeVar

from msgspec import Struct

F = TypeVar("F", bound=Callable[..., Any])
# What its arguments are drawn from: a small period, a number or a word of the source, or "aimed"
# if only knowledge of a toolchain can supply them.
Takes = Literal["", "period", "number", "word", "aimed"]


class Pattern(Struct, frozen=True):
    make: Callable[..., Any]
    words: str  # for reports; {0} is its first argument
    takes: Takes = ""


class PatternSet(dict[str, Pattern]):
    def add(self, words: str, takes: Takes = "") -> Callable[[F], F]:
        def register(make: F) -> F:
            self[make.__name__] = Pattern(make, words, takes)
            return make

        return register


class Line(Struct, frozen=True):
    """A request for `count` numbers. Those outside `low` to `high` are moved inside afterwards."""

    rng: Random
    count: int
    low: int
    high: int
    is_text: bool = False  # the numbers are places in an alphabet
    turn: int = 0  # differs between neighbouring variables, and from one record to the next
    before: tuple[int, ...] | list[int] = ()  # the column to its left

    @property
    def pair(self) -> tuple[int, int]:
        """The two values that a two-letter word is spelt with."""
        return self.low, self.low + 1 if self.is_text else self.high

    @property
    def start(self) -> int:
        """Where counting begins: at 1 or 0, if the range has room above that."""
        return self.low if self.low >= 0 or self.high < self.count else 1
