"""A constraint with its origin, and the comparisons that the grammar finds in it."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from judge.describe.statement.text.formulas import Span
from judge.format.errors import FormatError
from judge.format.parse import parse_format
from judge.format.syntax import trees
from judge.format.syntax.clauses import claims
from judge.format.syntax.resolve import called
from judge.format.syntax.trees import Node, Text, branches, tokens

_CLAUSE = re.compile(r"""(?:"[^"\n]*"|'[^'\n]*'|[^;\n#])+|#.*""")
BOUNDS = ("<", "<=")


class Term(NamedTuple):
    text: str
    node: Node

    @property
    def names(self) -> set[str]:
        return {str(tokens(part)[0]) for part in self.node.find_data("name")}

    @property
    def function(self) -> str:
        return called(self.node).name

    def measures(self, name: str) -> bool:
        return self.text in (f"len({name})", f"|{name}|")


class Comparison(NamedTuple):
    """`a >= b` is given as `b <= a`. With the sign "holds", each side is a whole condition."""

    left: Term
    sign: str
    right: Term

    def __str__(self) -> str:
        left, sign, right = self
        return left.text if sign == "holds" else f"{left.text} {sign} {right.text}"


class Constraint(Struct, frozen=True):
    text: str
    source: Span | None = None  # the words that are unread if this cannot be kept
    is_assumed: bool = False

    @property
    def comparisons(self) -> tuple[Comparison, ...]:
        """`1 <= N, M <= 9` has four. Text that does not parse has none."""
        return _comparisons(self.text)


def constraints_in(where: str) -> list[Constraint]:
    """Those of a text that a user typed, which may have mistakes in it."""
    clauses = map(str.strip, _CLAUSE.findall(where))
    return [Constraint(each) for each in clauses if each and each[0] != "#"]


def assumed(text: str) -> Constraint:
    return Constraint(text, is_assumed=True)


def bounds(constraints: Iterable[Constraint]) -> Iterator[Comparison]:
    return (each for line in constraints for each in line.comparisons if each.sign in BOUNDS)


def bounded_names(constraints: Iterable[Constraint]) -> set[str]:
    """Those that stand on the smaller side of some bound."""
    return {name for bound in bounds(constraints) for name in bound.left.names}


def calls(constraints: Iterable[Constraint], function: str) -> set[str]:
    """The names in the arguments of each constraint that is a call of this function."""
    sides = (each.left for line in constraints for each in line.comparisons)
    return {name for side in sides if side.function == function for name in side.names}


@lru_cache(maxsize=1024)
def constant(text: str) -> Fraction | None:
    """The value of a term such as 2*10^5. None if it has a name, or is no number."""
    try:
        (x,) = parse_format("x", f"decimals(x) <= 9; x == {text}").variables()
    except FormatError:
        return None
    return Fraction(x.least)


@lru_cache(maxsize=1024)
def _comparisons(constraint: str) -> tuple[Comparison, ...]:
    text = Text("where", constraint)
    try:
        found = [claim for node in branches(trees.parse(text)) for claim in claims(node, text)]
    except FormatError:
        return ()
    return tuple(
        Comparison(Term(text.quote(c.left), c.left), c.op, Term(text.quote(c.right), c.right))
        for c in found
    )
