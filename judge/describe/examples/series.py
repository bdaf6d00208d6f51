"""One variable's values across all samples, and what type they have."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct

from judge.describe.cursor import Record
from judge.describe.examples.layouts import lengths
from judge.format.reader import INTEGER
from judge.format.text import decimal_text, literal

# choice: one of a few words. letters: the characters of a string or a grid whose size is stated.
# word: a string of any length.
Kind = Literal["integer", "decimal", "choice", "letters", "word"]

_DECIMAL = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]{1,18})?")
_NUMERIC = re.compile(r"[-+]?([0-9]*\.)?[0-9]+([eE][-+]?[0-9]+)?")
_MAX_CHOICES = 12
# Converting a number takes time quadratic in its length, and no signal interrupts that.
MOST_DIGITS = 5000


class Unsure(Exception):
    """The samples follow some rule that a format cannot state."""


class Series(Struct, frozen=True, dict=True):
    name: str
    kind: Kind
    shape: tuple[str, ...]
    values: list[list[Any]]  # for each record, flat; a scalar has one
    table: tuple[str, ...] = ()  # the columns that it stands among
    digits: tuple[int, int] = (0, 0)  # the fewest and most after the point

    @cached_property
    def seen(self) -> list[Any]:
        return sorted({value for values in self.values for value in values})

    @cached_property
    def total(self) -> int:
        return sum(map(len, self.values))

    @cached_property
    def scalars(self) -> list[Any]:
        return [values[0] for values in self.values]

    @property
    def is_number(self) -> bool:
        return self.kind in ("integer", "decimal")

    @property
    def has_few_values(self) -> bool:
        """Whether these are probably all its values. If not, several would be seen only once."""
        if len(self.seen) > _MAX_CHOICES or self.total < 4 * len(self.seen):
            return False
        times = Counter(value for values in self.values for value in values)
        return [*times.values()].count(1) <= 2

    def literal(self, value: Any) -> str:
        if self.kind == "decimal":
            return decimal_text(value, self.digits[1])
        return literal(value)


def make_series(
    name: str,
    shape: tuple[str, ...],
    records: Sequence[Record],
    scalars: Sequence[str],
    table: tuple[str, ...] = (),
) -> Series:
    """`scalars` are the names read before it, which may give a string's length."""
    words = [record[name] if shape else [record[name]] for record in records]
    distinct = {word for some in words for word in some}
    if not distinct:
        raise Unsure
    integers = all(map(INTEGER.fullmatch, distinct))
    if not shape or table == (name,):
        widths = {len(word) for word in distinct}
        # Digits are a string only if their number varies, and always equals a scalar before them.
        possible = lengths(scalars, records) if len(widths) > 1 or not integers else {}
        for length, sizes in possible.items():
            if all({*map(len, some)} <= {size} for some, size in zip(words, sizes, strict=True)):
                return Series(name, "letters", (*shape, length), [[*"".join(w)] for w in words])
    decimals = all(map(_DECIMAL.fullmatch, distinct))
    if (integers or decimals) and max(map(len, distinct)) > MOST_DIGITS:
        raise Unsure
    if integers:
        return Series(name, "integer", shape, [[*map(int, some)] for some in words], table)
    if decimals:
        digits = [len(word.partition(".")[2]) for word in distinct]
        numbers = [[*map(Fraction, some)] for some in words]
        return Series(name, "decimal", shape, numbers, table, (min(digits), max(digits)))
    if not all(map(str.isdigit, distinct)) and any(map(_NUMERIC.fullmatch, distinct)):
        raise Unsure  # numbers mixed with words, or in a notation that would not be kept
    choice = Series(name, "choice", shape, words, table)
    if choice.has_few_values or max(map(len, distinct)) == 1:
        return choice
    if shape and not table:
        raise Unsure  # a format has no line of several free words
    text = "".join(distinct)
    if not text.isalnum() and any(map(str.isdigit, text)):
        raise Unsure  # a time, a date, an expression
    return Series(name, "word", shape, words, table)
