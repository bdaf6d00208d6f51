"""The expressions of constraints, as trees that evaluate themselves. Nothing here uses `eval`."""

import math
import operator
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from msgspec import Struct, structs

from judge.format.functions import FUNCTIONS

# Values by variable name. A repeated block is a list of such records under the block's key.
Data = dict[str, Any]
KIND = "|"  # the key under which a record says which of its block's alternatives it is
RECORD_NUMBER = "#record"
POSITION = "#position"
MAX_POWER_BITS = 4_000_000


def record_place(block: str, number: int) -> Data:
    """A record's number, also under its block's name so that nested blocks can read it."""
    return {RECORD_NUMBER: number, RECORD_NUMBER + block: number}


def divide(left: Any, right: Any) -> Any:
    if isinstance(left, float) or isinstance(right, float):  # an infinite bound
        return left / right
    return left // right if left % right == 0 else Fraction(left) / right


def power(base: Any, exponent: Any) -> Any:
    if exponent != int(exponent) or abs(exponent) * int(base).bit_length() > MAX_POWER_BITS:
        raise OverflowError("a power must have a whole exponent and at most a million digits")
    return base ** int(exponent) if exponent >= 0 else Fraction(base) ** int(exponent)


def root(number: Any, degree: int) -> Any:
    """A root for a bound: whole numbers of 0 or more compare with it as with the true one."""
    if isinstance(number, float):  # an infinite bound
        return number
    if number < 0:
        return Fraction(-1, 2)
    found = 0
    for bit in reversed(range(int(number).bit_length() // degree + 1)):
        found += 1 << bit if (found + (1 << bit)) ** degree <= number else 0
    return found if found**degree == number else found + Fraction(1, 2)


OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": divide,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": power,
    "root": root,
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
}
COMPARISONS = ("<", "<=", "==", "!=")


class Expr(Struct, frozen=True):
    def value(self, data: Data) -> Any:
        raise NotImplementedError

    def children(self) -> tuple["Expr", ...]:
        return ()

    def walk(self) -> Iterator["Expr"]:
        yield self
        for child in self.children():
            yield from child.walk()

    def rewritten(self, change: Callable[["Expr"], "Expr"]) -> "Expr":
        """The expression with each of its parts passed through `change`, innermost first."""

        def inner(part: Any) -> Any:
            if isinstance(part, tuple):
                return tuple(map(inner, part))
            return part.rewritten(change) if isinstance(part, Expr) else part

        return change(type(self)(*map(inner, structs.astuple(self))))

    def names(self) -> list[str]:
        """The variables and blocks that it reads, once for each mention."""
        return [node.name for node in self.walk() if isinstance(node, Name | Each | Item | Over)]

    def arrays(self) -> tuple[str, ...]:
        """The arrays that it is about one element at a time."""
        return tuple(dict.fromkeys(node.name for node in self.walk() if isinstance(node, Each)))

    def counters(self) -> set[str]:
        """What its `i`s and named rows count: POSITION, or a key that has a record's number."""
        return {node.key for node in self.walk() if isinstance(node, Counter)}


class Const(Expr, frozen=True):
    constant: Any

    def value(self, data: Data) -> Any:
        return self.constant


class Name(Expr, frozen=True):
    """A scalar, or an array taken whole."""

    name: str

    def value(self, data: Data) -> Any:
        return data[self.name]


class Each(Expr, frozen=True):
    """The current element of an array."""

    name: str

    def value(self, data: Data) -> Any:
        return data["@" + self.name]


class Counter(Expr, frozen=True):
    """`i`: the number of the current element or record, from 1 to `last`."""

    key: str
    last: Expr

    def value(self, data: Data) -> Any:
        return data[self.key]

    def children(self) -> tuple[Expr, ...]:
        return (self.last,)


class Share(Expr, frozen=True):
    """One record's share of a sum budget. Only the generator sets it."""

    key: str

    def value(self, data: Data) -> Any:
        return data.get(self.key, math.inf)


class Tally(Share, frozen=True):
    """A running sum over a block's records. It is undefined where nobody keeps it."""

    def value(self, data: Data) -> Any:
        if self.key not in data:
            raise IndexError(self.key)
        return data[self.key]


class Item(Expr, frozen=True):
    """`grid[x][y]`, where each subscript starts at its own base."""

    name: str
    subscripts: tuple[Expr, ...]
    bases: tuple[int, ...]

    def offsets(self, data: Data) -> list[int]:
        offsets = []
        for axis, subscript in enumerate(self.subscripts):
            offset = int(subscript.value(data)) - self.bases[axis]
            if offset < 0:
                raise IndexError(self.name)
            offsets.append(offset)
        return offsets

    def value(self, data: Data) -> Any:
        found = data[self.name]
        for axis, subscript in enumerate(self.subscripts):  # not `offsets`: this is a hot path
            offset = int(subscript.value(data)) - self.bases[axis]
            if offset < 0:
                raise IndexError(self.name)
            found = found[offset]
        return found

    def children(self) -> tuple[Expr, ...]:
        return self.subscripts


class Binary(Expr, frozen=True):
    op: str
    left: Expr
    right: Expr

    def value(self, data: Data) -> Any:
        return OPERATORS[self.op](self.left.value(data), self.right.value(data))

    def children(self) -> tuple[Expr, ...]:
        return (self.left, self.right)


class Call(Expr, frozen=True):
    function: str
    args: tuple[Expr, ...]

    def value(self, data: Data) -> Any:
        # Lazily, so that `y == 0 or x % y == 0` never divides by zero.
        if self.function == "or":
            return any(arg.value(data) for arg in self.args)
        if self.function == "and":
            return all(arg.value(data) for arg in self.args)
        return FUNCTIONS[self.function](*[arg.value(data) for arg in self.args])

    def children(self) -> tuple[Expr, ...]:
        return self.args


class Member(Expr, frozen=True):
    subject: Expr
    choices: tuple[Any, ...]

    def value(self, data: Data) -> Any:
        return self.subject.value(data) in self.choices

    def children(self) -> tuple[Expr, ...]:
        return (self.subject,)


class Over(Expr, frozen=True):
    """A list with a term's value in each record of a block. Each alternative has its own term."""

    name: str
    terms: tuple[Expr | None, ...]

    def value(self, data: Data) -> Any:
        inner, found = dict(data), []
        for number, record in enumerate(data[self.name], 1):
            if (term := self.terms[record[KIND]]) is not None:
                inner.update(record)
                inner.update(record_place(self.name, number))
                found.append(term.value(inner))
        return found


def combine(op: str, left: Expr, right: Expr) -> Expr:
    """Build `left op right`, worked out at once when both are constants."""
    if isinstance(left, Const) and isinstance(right, Const):
        return Const(OPERATORS[op](left.constant, right.constant))
    if op in ("+", "-") and right == Const(0):
        return left
    return Binary(op, left, right)


def shifted(expr: Expr) -> tuple[Expr, Any]:
    """Split `N - 1` into (N, -1)."""
    if isinstance(expr, Binary) and expr.op in ("+", "-") and isinstance(expr.right, Const):
        base, offset = shifted(expr.left)
        return base, OPERATORS[expr.op](offset, expr.right.constant)
    return expr, 0
