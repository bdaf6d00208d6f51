"""A format once it is understood: its variables, its rules, and what follows from them.

The rules alone say what is legal. Everything else (bounds, roles, structures) is a plan for
building legal inputs quickly. `parse_format` fills these objects in; nothing changes them later.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from judge.errors import UsageError
from judge.format.expressions import (
    POSITION,
    Binary,
    Const,
    Counter,
    Data,
    Each,
    Expr,
    Item,
    Member,
    Name,
    record_place,
)

# length: sizes an array or a block. range: bounds indexes only, as a vertex count does.
# index: points into a length or a range. value: anything else.
Role = Literal["length", "range", "index", "value"]


@dataclass(frozen=True)
class Place:
    part: str  # "format" or "where"
    line: int
    column: int
    source_line: str


class FormatError(UsageError):
    def __init__(self, message: str, place: Place) -> None:
        super().__init__(message, place)
        self.message = message
        self.place = place

    def describe(self, location: str) -> str:
        # Only a window of a very long line is worth showing.
        start = max(0, self.place.column - 70)
        shown = self.place.source_line[start : start + 100].replace("\t", " ")
        return f"{location}: {self.message}\n  {shown}\n  {' ' * (self.place.column - 1 - start)}^"

    def __str__(self) -> str:
        place = self.place
        return self.describe(f"{place.part}, line {place.line}, column {place.column}")


@dataclass(frozen=True)
class Rule:
    expr: Expr
    text: str  # the constraint that it is part of, as the user wrote it
    place: Place
    arrays: tuple[str, ...] = ()  # it holds for each element of these


@dataclass(frozen=True)
class Bound:
    expr: Expr
    strict: bool
    rules: tuple[Rule, ...] = field(compare=False)  # what it follows from
    arrays: tuple[str, ...] = field(compare=False, default=())


@dataclass(eq=False)
class Bounds:
    lows: list[Bound] = field(default_factory=list)
    highs: list[Bound] = field(default_factory=list)

    def vary_by_element(self) -> bool:
        parts = (part for bound in self.lows + self.highs for part in bound.expr.walk())
        return any(
            isinstance(part, Each) or (isinstance(part, Counter) and part.key == POSITION)
            for part in parts
        )


@dataclass(eq=False)
class Var:
    name: str
    place: Place
    order: int  # of appearance in the input
    shape: tuple[Expr, ...] = ()
    hidden: bool = False  # a string's length or an unstated count: implied, never printed
    choices: tuple[Any, ...] = ()  # simplest first
    letters: bool = False  # characters, printed without spaces
    decimals: int = 0
    fixed_decimals: bool = False
    bounds: Bounds = field(default_factory=Bounds)
    least: Any = -math.inf
    most: Any = math.inf
    total: Bounds = field(default_factory=Bounds)
    counts: dict[Any, Bounds] = field(default_factory=dict)
    pins: list[tuple[Item, Expr]] = field(default_factory=list)
    distinct: bool = False
    permutation: bool = False
    direction: int = 0  # 1 when sorted upward, -1 downward
    symmetric: bool = False
    diagonal: Expr | None = None
    reachable: tuple[str, str, Expr] | None = None  # along these edges, from this vertex
    departs: str = ""  # the column of edge tails, if it is the start of a route
    role: Role = "value"
    into: str = ""  # the dimension that an index points into
    # How a dimension drives the number of values: width × itself**power × its partners.
    width: int = 1
    power: int = 1
    exponent: bool = False  # as in A[2^N]
    partners: tuple[str, ...] = ()
    forces_length: bool = False  # a range that some length must keep up with

    @property
    def base(self) -> int:
        """The number of an index's first position."""
        return 0 if self.least <= 0 else 1

    @property
    def is_word(self) -> bool:
        return self.letters and len(self.shape) == 1

    # What is cached may be read only once the format is complete.
    @cached_property
    def is_dimension(self) -> bool:
        return self.role in ("length", "range") or self.forces_length

    @cached_property
    def moving_bounds(self) -> Bounds | None:
        """The bounds that say more than `span`, because they depend on other values."""
        sides = (self.bounds.lows, self.bounds.highs)
        lows, highs = ([b for b in side if not isinstance(b.expr, Const)] for side in sides)
        return Bounds(lows, highs) if (lows or highs) and not self.choices else None

    @cached_property
    def varies_by_element(self) -> bool:
        return self.bounds.vary_by_element()

    @cached_property
    def most_bytes(self) -> int:
        """What one value can take in the text, with the blank after it."""
        if self.choices:
            return max(len(str(choice).encode()) for choice in self.choices) + (not self.letters)
        bits = max(map(abs, self.span())).bit_length()
        return 0 if self.hidden else max(math.ceil(bits * math.log10(2)), self.decimals + 1) + 3

    @cached_property
    def spellings(self) -> dict[Any, str]:
        return {choice: str(choice) for choice in self.choices}

    # Generating and shrinking work on whole numbers: a choice's rank, or a decimal scaled up.
    def to_number(self, value: Any) -> int:
        if self.choices:
            return self.choices.index(value)
        return int(value * 10**self.decimals)

    def from_number(self, number: int) -> Any:
        if self.choices:
            return self.choices[number]
        return Fraction(number, 10**self.decimals) if self.decimals else number

    def span(self) -> tuple[int, int]:
        """The lowest and highest number that it can ever take."""
        return self._span

    @cached_property
    def _span(self) -> tuple[int, int]:
        if self.choices:
            return 0, len(self.choices) - 1
        return self.to_number(self.least), self.to_number(self.most)

    def simplest(self) -> int:
        low, high = self.span()
        return min(max(0, low), high)


@dataclass(eq=False)
class Graph:
    """Two columns that are the ends of edges."""

    tail: Var
    head: Var
    first: Expr
    last: Expr
    connected: bool = False
    acyclic: bool = False
    loops: bool = True
    repeats: bool = True  # the same edge may come twice
    reversals: bool = True  # both u v and v u may come
    ordered: int = 0  # 1 when u <= v in every edge, -1 when u >= v
    route: tuple[Expr, Expr] | None = None  # vertices, given earlier, that a path must join


@dataclass(frozen=True)
class Ending:
    """What ends a repetition whose count is not printed: a last line, or else EOF."""

    sentinel: tuple[str, ...] = ()


@dataclass(eq=False)
class Step:
    """Variables that are made together: a scalar, an array, a matrix, or a table's columns."""

    vars: list[Var]
    rules: list[Rule] = field(default_factory=list)  # those that can be checked from here on
    counter: "Step | None" = None  # the hidden variable that holds its length
    ending: Ending | None = None
    graph: Graph | None = None
    row_name: str = ""  # r in `[r in M] u v`

    @cached_property
    def shape(self) -> tuple[Expr, ...]:
        return self.vars[0].shape

    @cached_property
    def unsure_rules(self) -> list[Rule]:
        """The rules that a value drawn from its range or its choices may still break."""
        return [r for r in self.rules if not any(_ensures(var, r.expr) for var in self.vars)]


def _ensures(var: Var, expr: Expr) -> bool:
    subject = Each(var.name) if var.shape else Name(var.name)
    if isinstance(expr, Member):
        return expr.subject == subject and set(var.choices) == set(expr.choices)
    if var.shape or var.choices or var.reachable or not isinstance(expr, Binary):
        return False
    limit, side = (
        (expr.right, var.bounds.highs) if expr.left == subject else (expr.left, var.bounds.lows)
    )
    compares = expr.op in ("<", "<=") and subject in expr.children()
    return compares and isinstance(limit, Const | Name) and Bound(limit, expr.op == "<", ()) in side


@dataclass(frozen=True)
class Budget:
    key: str
    terms: tuple[Expr | None, ...]
    limit: Expr
    smallest: Any  # the least that one record takes


@dataclass(eq=False)
class Block:
    """A repeated part whose records have variables of their own."""

    name: str
    count: Expr
    bodies: list["Scope"]
    order: int
    rules: list[Rule] = field(default_factory=list)
    counter: Step | None = None
    ending: Ending | None = None
    budgets: list[Budget] = field(default_factory=list)
    distinct: list[tuple[Expr | None, ...]] = field(default_factory=list)
    row_name: str = ""  # r in `[r in N] K A[K]`

    def at(self, number: int) -> Data:
        """What a record's rules know of its place."""
        return record_place(self.name, number)


Line = tuple[Step | str, ...]  # scalars, arrays and literal words


@dataclass(eq=False)
class Scope:
    """The whole input, or one record of a block."""

    parent: "Scope | None" = None
    block: Block | None = None
    steps: list[Step | Block] = field(default_factory=list)
    layout: list[Line | Step | Block] = field(default_factory=list)  # a Step takes many lines
    vars: dict[str, Var] = field(default_factory=dict)

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """What a record of this scope holds."""
        return (*self.vars, *(block.name for block in self.blocks()))

    @cached_property
    def scalar_count(self) -> int:
        """How many words and lone values a record of it prints."""
        parts = (part for line in self.layout if isinstance(line, tuple) for part in line)
        return sum(isinstance(part, str) or not part.shape for part in parts)

    @cached_property
    def scalar_bytes(self) -> int:
        """The most that those, and the ends of its lines, take in the text."""
        parts = (part for line in self.layout if isinstance(line, tuple) for part in line)
        words = sum(len(part.encode()) + 1 for part in parts if isinstance(part, str))
        values = sum(var.most_bytes for var in self.vars.values() if not var.shape)
        return words + values + len(self.layout)

    @cached_property
    def growing_parts(self) -> int:
        """How many of its arrays and blocks share the room; at least 1."""
        lengths = ((s.count,) if isinstance(s, Block) else s.shape for s in self.steps)
        return max(1, sum(any(length.names() for length in shape) for shape in lengths))

    def find(self, name: str) -> Var | None:
        return self.vars.get(name) or (self.parent.find(name) if self.parent else None)

    def __getitem__(self, name: str) -> Var:
        if (var := self.find(name)) is None:
            raise KeyError(name)
        return var

    def blocks(self) -> list[Block]:
        return [step for step in self.steps if isinstance(step, Block)]

    def scopes(self) -> Iterator["Scope"]:
        """This scope and all those inside it."""
        yield self
        for block in self.blocks():
            for body in block.bodies:
                yield from body.scopes()

    def outwards(self) -> list["Scope"]:
        """This scope and those around it, ending with the whole input's."""
        return [self, *self.parent.outwards()] if self.parent else [self]

    def step_of(self, name: str) -> Step | Block:
        for step in self.steps:
            if name in ([step.name] if isinstance(step, Block) else [v.name for v in step.vars]):
                return step
        if self.parent is None:
            raise KeyError(name)
        return self.parent.step_of(name)

    def order_of(self, name: str) -> int:
        step = self.step_of(name)
        return step.order if isinstance(step, Block) else self[name].order


@dataclass(frozen=True, eq=False)
class Format:
    text: str
    where: str
    top: Scope
    remarks: tuple[str, ...] = ()  # where it may not say what was meant
    stuck: Mapping[str, str] = field(default_factory=dict)  # variables left with only this value

    def variables(self) -> list[Var]:
        return [var for scope in self.top.scopes() for var in scope.vars.values()]

    def steps(self) -> list[Step]:
        return [s for scope in self.top.scopes() for s in scope.steps if isinstance(s, Step)]
