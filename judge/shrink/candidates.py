"""The inputs that shrinking proposes, and the one order in which they count as simpler."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

Lines = list[list[str]]  # the tokens of each line


class Candidate:
    """The smaller of two is simpler, and `tie_break` decides between equals.

    A kind of candidate that knows more than its text may refine both.
    """

    text: str

    def __lt__(self, other: Self) -> bool:
        if self.size != other.size:
            return self.size < other.size
        return self.tie_break < other.tie_break

    @cached_property
    def size(self) -> int:
        return len(self.text.split())

    @cached_property
    def tie_break(self) -> tuple[Any, ...]:
        """Fewer characters, then lower values."""
        tokens = sorted(((len(token), token) for token in self.text.split()), reverse=True)
        return len(self.text), tokens, self.text

    @property
    def cost(self) -> int:
        """The work of handling it, in values. A token may be a long string of them."""
        return len(self.text) // 2

    def edited(self, result: Any) -> "Self | None":
        """The candidate that the result of an `Edit` stands for, or None if it is illegal."""
        raise NotImplementedError


@dataclass(eq=False)
class Text(Candidate):
    """An input of which only the text is known."""

    text: str

    @cached_property
    def lines(self) -> Lines:
        return [line.split() for line in self.text.splitlines()]

    def edited(self, result: Lines) -> Self:
        return type(self)("".join(" ".join(line) + "\n" for line in result))
