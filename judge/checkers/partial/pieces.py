"""A stretch of an output, which knows its place so that a difference can be shown there."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice

from msgspec import Struct

from judge.checkers.compare import blocks

_TOKEN = re.compile(rb"\S+")
_CASE_LABEL = re.compile(rb"\s*case\s*#?\s*\d+\s*:", re.IGNORECASE)


class Piece(Struct, frozen=True):
    data: bytes  # the whole output
    start: int
    end: int

    @classmethod
    def whole(cls, data: bytes) -> "Piece":
        return cls(data, 0, len(data))

    @property
    def text(self) -> bytes:
        return self.data[self.start : self.end]

    @property
    def place(self) -> int:
        """The offset of its first value."""
        return next((token.start() for token in self.matches()), self.start)

    def matches(self) -> Iterator[re.Match[bytes]]:
        return _TOKEN.finditer(self.data, self.start, self.end)

    def tokens(self) -> Iterator[bytes]:
        return chain.from_iterable(map(bytes.split, blocks(self.text)))

    def count(self) -> int:
        return sum(len(block.split()) for block in blocks(self.text))

    def head(self, count: int) -> list[bytes]:
        return [token[0] for token in islice(self.matches(), count)]

    def after(self, count: int) -> "Piece":
        """What follows so many values."""
        if not count:
            return self
        last = next(islice(self.matches(), count - 1, None), None)
        return Piece(self.data, last.end() if last else self.end, self.end)

    def first_line(self) -> "Piece":
        end = self.data.find(b"\n", self.place, self.end)
        return Piece(self.data, self.start, self.end if end < 0 else end)

    def without_label(self) -> "Piece":
        """What follows a label such as `Case #1:`."""
        label = _CASE_LABEL.match(self.data, self.start, self.end)
        return Piece(self.data, label.end(), self.end) if label else self

    def opens_with(self, phrase: str) -> bool:
        """In any letter case."""
        words = words_of(phrase)
        return bool(words) and [each.lower() for each in self.head(len(words))] == words

    def is_only(self, phrase: str) -> bool:
        words = words_of(phrase)
        return bool(words) and [each.lower() for each in self.head(len(words) + 1)] == words

    def announced(self) -> int | None:
        """Its first value, if that can be the length of a list."""
        first = b"".join(self.head(1))
        return int(first) if first.isdigit() and len(first) < 12 else None


@cache
def words_of(phrase: str) -> list[bytes]:
    return phrase.encode(errors="replace").lower().split()
