"""A format once it is understood: its variables, its rules, and what follows from them.

The rules alone say what is legal. Everything else (bounds, roles, builders) is a plan for making
legal inputs quickly. `parse_format` fills these objects in; nothing changes them later, and their
cached properties may be read only from then on.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any, Literal, TypeVar

from judge.errors import UsageError
from judge.format.expressions import (
    KIND,
    POSITION,
    Binary,
    Call,
    Const,
    Data,
    Each,
    Expr,
    Item,
    Member,
    Name,
    record_place,
)
from judge.format.generating.style import Style
from judge.notices import Notice

# length: sizes an array or a block. range: bounds indexes only, as a vertex count does.
# index: points into a length or a range. value: anything else.
Role = Literal["length", "range", "index", "value"]
B = TypeVar("B", bound="Builder")
_MAX_BOUNDS = 12  # on each side of a variable; elimination could otherwise grow without end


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

    @property
    def unique_columns(self) -> list[str]:
        """The arrays whose rows it forbids to repeat."""
        forbids = isinstance(self.expr, Builder) and self.expr.forbids_repeats
        return self.expr.names() if forbids else []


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

    def add(self, bound: Bound, upper: bool) -> None:
        side = self.highs if upper else self.lows
        if bound not in side and (len(side) < _MAX_BOUNDS or len(bound.rules) == 1):
            side.append(bound)

    def rules(self) -> list[Rule]:
        return [rule for bound in self.lows + self.highs for rule in bound.rules]

    def vary_by_element(self) -> bool:
        return any(b.arrays or POSITION in b.expr.counters() for b in self.lows + self.highs)


@dataclass(frozen=True)
class Growth:
    """How a dimension drives the number of values: width × itself**power × its partners."""

    width: int = 1
    power: int = 1
    partners: tuple[str, ...] = ()
    exponential: bool = False  # as in A[2^N]


@dataclass(eq=False)
class Plan:
    """What planning has learnt about one variable."""

    bounds: Bounds = field(default_factory=Bounds)
    least: Any = -math.inf
    most: Any = math.inf
    role: Role = "value"
    into: str = ""  # the dimension that an index points into
    forces_length: bool = False  # some length has it as a lower bound
    growth: Growth = Growth()
    builders: list["Builder"] = field(default_factory=list)

    def use(self, builder: B) -> B:
        """Add a builder, in place of any other of its class."""
        others = [other for other in self.builders if type(other) is not type(builder)]
        self.builders = sorted([*others, builder], key=lambda each: each.late)
        return builder

    def builder(self, kind: type[B]) -> B:
        """Its builder of this class, which is added if there is none yet."""
        return next((b for b in self.builders if isinstance(b, kind)), None) or self.use(kind())


@dataclass(frozen=True, eq=False)
class Var:
    """A variable as it was declared. The properties read its `plan`."""

    name: str
    place: Place
    order: int  # of appearance in the input
    shape: tuple[Expr, ...] = ()
    hidden: bool = False  # a string's length or an unstated count: implied, never printed
    letters: bool = False  # characters, printed without spaces
    choices: tuple[Any, ...] = ()  # simplest first
    decimals: int = 0
    fixed_decimals: bool = False
    plan: Plan = field(default_factory=Plan)

    @property
    def is_word(self) -> bool:
        return self.letters and len(self.shape) == 1

    @property
    def is_text(self) -> bool:
        return bool(self.choices) and isinstance(self.choices[0], str)

    @property
    def element(self) -> Expr:
        """One of its values, as a rule reads it."""
        return Each(self.name) if self.shape else Name(self.name)

    @property
    def operand(self) -> Expr:
        """What its name means in a comparison."""
        return Call("word", (Name(self.name),)) if self.is_word else self.element

    @property
    def least(self) -> Any:
        return self.plan.least

    @property
    def most(self) -> Any:
        return self.plan.most

    @property
    def role(self) -> Role:
        return self.plan.role

    @cached_property
    def into(self) -> str:
        return self.plan.into

    @property
    def partners(self) -> tuple[str, ...]:
        return self.plan.growth.partners

    @property
    def base(self) -> int:
        """The number of an index's first position."""
        return 0 if self.least <= 0 else 1

    @cached_property
    def is_dimension(self) -> bool:
        return self.role in ("length", "range") or self.plan.forces_length

    @cached_property
    def distinct(self) -> bool:
        return any(builder.forbids_repeats for builder in self.plan.builders)

    @cached_property
    def permutation(self) -> bool:
        return self.distinct and self.shape == (Name(self.into),)

    @cached_property
    def symmetric(self) -> bool:
        return any(builder.ties_axes for builder in self.plan.builders)

    @cached_property
    def is_ordered(self) -> bool:
        return any(builder.has("arrange") for builder in self.plan.builders)

    @cached_property
    def counts(self) -> dict[Any, Bounds]:
        """Its marks: the values that must occur a bounded number of times."""
        return {mark: n for builder in self.plan.builders for mark, n in builder.marks().items()}

    @cached_property
    def moving_bounds(self) -> Bounds | None:
        """The bounds that say more than `span`, because they depend on other values."""
        sides = (self.plan.bounds.lows, self.plan.bounds.highs)
        lows, highs = ([b for b in side if not isinstance(b.expr, Const)] for side in sides)
        return Bounds(lows, highs) if (lows or highs) and not self.choices else None

    @cached_property
    def varies_by_element(self) -> bool:
        return self.plan.bounds.vary_by_element()

    @cached_property
    def has_one_range(self) -> bool:
        """Whether all its elements are drawn from the same numbers."""
        return bool(self.choices) or not self.varies_by_element

    @cached_property
    def most_bytes(self) -> int:
        """What one value can take in the text, with the blank after it."""
        if self.choices:
            return max(len(str(choice).encode()) for choice in self.choices) + (not self.letters)
        bits = max(map(abs, self.span)).bit_length()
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

    @cached_property
    def span(self) -> tuple[int, int]:
        """The lowest and highest number that it can ever take."""
        if self.choices:
            return 0, len(self.choices) - 1
        return self.to_number(self.least), self.to_number(self.most)

    def arrange(self, values: list[Any]) -> None:
        for builder in self.plan.builders:
            builder.arrange(values)

    def simplest(self) -> int:
        low, high = self.span
        return min(max(0, low), high)


@dataclass(slots=True)
class Draw:
    """A request for random values of a variable, given the `data` before it."""

    rng: Random
    style: Style
    var: Var
    data: Data
    count: int


Enumerated = Iterator[tuple[list[Any], int] | None]  # arrays and the size left; None is a dead end


class Builder:
    """Makes and repairs one variable's values so that some rule holds. Every hook is optional.

    The rules are checked afterwards all the same, so a builder can never cause an illegal input.
    "Numbers" are those of `Var.to_number`, and a flat list has a matrix row by row.
    """

    late = False  # its hooks come after those of the other builders
    survives_sorting = False  # so the generator may sort the array, for variety
    forbids_repeats = False
    ties_axes = False  # a matrix can only lose a row together with the same column

    def has(self, hook: str) -> bool:
        return getattr(type(self), hook) is not getattr(Builder, hook)

    def marks(self) -> Mapping[Any, Bounds]:
        """The values whose number is bounded. Edits keep those that an input cannot lack."""
        return {}

    def pass_back(self, scope: "Scope", var: Var) -> None:
        """Bound earlier variables, each time that planning has narrowed this one's range."""

    # Generating, in the order of the calls.
    def draw_columns(self, draw: Draw, made: dict[Var, list[Any]]) -> None:
        """Make several columns of a table together. Those skip `draw`, `adjust` and `arrange`."""

    def draw(self, draw: Draw) -> list[int] | None:
        """An array's numbers, flat. None leaves them to the next builder, or to plain chance."""
        return None

    def draw_scalar(self, draw: Draw, redraws: int) -> int | None:
        """The same for a scalar, which rules have rejected `redraws` times."""
        return None

    def adjust(self, draw: Draw, values: list[Any]) -> None:
        """Change some of the flat values that were drawn."""

    # After generating, and again after an edit. These change their list in place.
    def arrange(self, values: list[Any]) -> None:
        """Put a line or a column in order."""

    def complete(self, rows: list[list[Any]]) -> None:
        """Set the cells of a matrix that follow from its others. Enumerating calls this too."""

    def impose(self, var: Var, data: Data, values: list[Any]) -> None:
        """Set the elements that the rule fixes. A matrix comes as rows."""

    def repair(self, var: Var, data: Data, numbers: list[int]) -> list[int]:
        """Flat numbers close to these, which an edit has changed, for which the rule holds."""
        return numbers

    # Enumerating. These only save time, and must never leave out a legal array.
    def narrow(self, var: Var, data: Data, ranges: list[tuple[int, int]]) -> None:
        """Tighten the range of numbers that each element goes through."""

    def allows(self, var: Var, data: Data, before: list[Any], value: Any) -> bool:
        """Whether a legal array can start with the values `before` and then this one."""
        return True

    def listing(
        self, var: Var, data: Data, count: int, size: int, affords: Callable[[int, int], bool]
    ) -> Enumerated | None:
        """All flat arrays, by a way of its own. `affords(cost, size)` must approve each cost."""
        return None


@dataclass(eq=False)
class Graph:
    """Two columns that are the ends of edges, over the vertices from `first` to `last`."""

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

    @property
    def names(self) -> list[str]:
        return [var.name for var in self.vars]

    @cached_property
    def row_bytes(self) -> int:
        return sum(var.most_bytes for var in self.vars)

    @cached_property
    def column_builders(self) -> list[Builder]:
        found = (b for var in self.vars for b in var.plan.builders if b.has("draw_columns"))
        return sorted(found, key=lambda builder: builder.late)

    @cached_property
    def unsure_rules(self) -> list[Rule]:
        """The rules that a value drawn from its range or its choices may still break."""
        return [r for r in self.rules if not any(_ensures(var, r.expr) for var in self.vars)]


def _ensures(var: Var, expr: Expr) -> bool:
    """Whether a rule says no more than the range or the choices that the variable is drawn from."""
    subject, bounds = var.element, var.plan.bounds
    if isinstance(expr, Member):
        return expr.subject == subject and set(var.choices) == set(expr.choices)
    if var.shape or var.choices or var.plan.builders or not isinstance(expr, Binary):
        return False
    limit, side = (expr.right, bounds.highs) if expr.left == subject else (expr.left, bounds.lows)
    compares = expr.op in ("<", "<=") and subject in expr.children()
    return compares and isinstance(limit, Const | Name) and Bound(limit, expr.op == "<", ()) in side


@dataclass(frozen=True)
class Budget:
    """A limit that a block's records share, as in `sum(N) <= 200000`."""

    key: str  # of the Share that bounds each record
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
    unique_terms: list[tuple[Expr | None, ...]] = field(default_factory=list)  # as in Over
    row_name: str = ""  # r in `[r in N] K A[K]`

    @property
    def shape(self) -> tuple[Expr, ...]:
        return (self.count,)

    @property
    def names(self) -> list[str]:
        return [self.name]

    def at(self, number: int) -> Data:
        """What a record's rules know of its place."""
        return record_place(self.name, number)


Line = tuple[Step | str, ...]  # scalars, arrays and literal words


@dataclass(frozen=True, eq=False)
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
    def literals(self) -> list[str]:
        """The fixed words on its lines."""
        parts = (part for line in self.layout if isinstance(line, tuple) for part in line)
        return [part for part in parts if isinstance(part, str)]

    @cached_property
    def scalar_count(self) -> int:
        """How many words and lone values a record of it prints."""
        return len(self.literals) + sum(not (v.shape or v.hidden) for v in self.vars.values())

    @cached_property
    def scalar_bytes(self) -> int:
        """The most that those, and the ends of its lines, take in the text."""
        words = sum(len(word.encode()) + 1 for word in self.literals)
        values = sum(var.most_bytes for var in self.vars.values() if not var.shape)
        return words + values + len(self.layout)

    @cached_property
    def growing_parts(self) -> int:
        """How many of its arrays and blocks share the room; at least 1."""
        return max(1, sum(any(length.names() for length in step.shape) for step in self.steps))

    def find(self, name: str) -> Var | None:
        return self.vars.get(name) or (self.parent.find(name) if self.parent else None)

    def __getitem__(self, name: str) -> Var:
        if (var := self.find(name)) is None:
            raise KeyError(name)
        return var

    def blocks(self) -> list[Block]:
        return [step for step in self.steps if isinstance(step, Block)]

    def plain_steps(self) -> list[Step]:
        return [step for step in self.steps if isinstance(step, Step)]

    def scopes(self) -> Iterator["Scope"]:
        """This scope and all those inside it."""
        yield self
        for block in self.blocks():
            for body in block.bodies:
                yield from body.scopes()

    def all_vars(self) -> list[tuple[Var, "Scope"]]:
        """The variables of this scope and of those inside it, each with its own scope."""
        return [(var, scope) for scope in self.scopes() for var in scope.vars.values()]

    def records(self, record: Data) -> Iterator[tuple["Scope", Data]]:
        """A record of this scope and all those inside it, each with its own scope."""
        yield self, record
        for block in self.blocks():
            for inner in record[block.name]:
                yield from block.bodies[inner[KIND]].records(inner)

    def outwards(self) -> list["Scope"]:
        """This scope and those around it, ending with the whole input's."""
        return [self, *self.parent.outwards()] if self.parent else [self]

    def step_of(self, name: str) -> Step | Block:
        for step in self.steps:
            if name in step.names:
                return step
        if self.parent is None:
            raise KeyError(name)
        return self.parent.step_of(name)

    def order_of(self, name: str) -> int:
        step = self.step_of(name)
        return step.order if isinstance(step, Block) else self[name].order

    def kind(self, expr: Expr) -> str:
        """The type of an expression, as an error names it."""
        if isinstance(expr, Call) and expr.function == "tuple":
            return f"({', '.join(map(self.kind, expr.args))})"
        if isinstance(expr, Name | Each | Item):
            is_text = self[expr.name].is_text
        elif isinstance(expr, Const):
            is_text = isinstance(expr.constant, str)
        else:
            is_text = isinstance(expr, Call) and expr.function == "word"
        return "text" if is_text else "a number"

    def mark_lengths(self, shape: tuple[Expr, ...]) -> None:
        for name in (name for length in shape for name in length.names()):
            if (var := self.find(name)) is not None and not var.shape:
                var.plan.role = "length"

    def redeclare(self, var: Var, **changes: Any) -> None:
        """Replace one of its own variables, for parsing learns a type after the layout."""
        self.vars[var.name] = changed = replace(var, **changes)
        for step in self.plain_steps():
            step.vars = [changed if other is var else other for other in step.vars]


@dataclass(frozen=True, eq=False)
class Format:
    text: str
    where: str
    top: Scope
    remarks: tuple[Notice, ...] = ()  # where it may not say what was meant
    stuck: Mapping[str, str] = field(default_factory=dict)  # variables left with only this value

    def variables(self) -> list[Var]:
        return [var for var, _ in self.top.all_vars()]

    def steps(self) -> list[Step]:
        return [step for scope in self.top.scopes() for step in scope.plain_steps()]
