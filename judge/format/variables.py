"""A format's variables: the rules on them, and the plan for making their values.

The rules alone say what is legal. Everything else (bounds, roles, builders) is a plan for making
legal inputs quickly. `parse_format` fills these objects in; nothing changes them later, and their
cached properties may be read only from then on.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct

from judge.format.errors import Place
from judge.format.expressions import (
    KIND,
    POSITION,
    Call,
    Const,
    Data,
    Each,
    Expr,
    Name,
)
from judge.format.generating.style import Style
from judge.format.generating.values import nearest_zero

# length: sizes an array or a block. range: bounds indexes only, as a vertex count does.
# index: points into a length or a range. value: anything else.
Role = Literal["length", "range", "index", "value"]
B = TypeVar("B", bound="Builder")
_MAX_BOUNDS = 12  # on each side of a variable; elimination could otherwise grow without end


class Rule(Struct, frozen=True):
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


class Inequality(Struct, frozen=True):
    small: Expr
    large: Expr
    strict: bool
    rules: tuple[Rule, ...]  # what it follows from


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


class Growth(Struct, frozen=True):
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
    growth: Growth = field(default_factory=Growth)
    builders: list["Builder"] = field(default_factory=list)

    def use(self, builder: B) -> B:
        """Add a builder, in place of any other of its class."""
        others = [other for other in self.builders if type(other) is not type(builder)]
        self.builders = sorted([*others, builder], key=lambda each: each.late)
        return builder

    def builder(self, kind: type[B]) -> B:
        """Its builder of this class, which is added if there is none yet."""
        return next((b for b in self.builders if isinstance(b, kind)), None) or self.use(kind())


@dataclass(eq=False)
class LinePlan:
    """What planning has learnt about the lines of a block. The keys are kinds of line."""

    counts: dict[int, Bounds] = field(default_factory=dict)
    guards: dict[int, list[Rule]] = field(default_factory=dict)  # whether it may come here at all
    rules: dict[int, list[Rule]] = field(default_factory=dict)  # on its values, given the tallies
    tallies: dict[str, tuple[Expr | None, ...]] = field(default_factory=dict)  # what each kind adds

    @property
    def is_ordered(self) -> bool:
        """Whether the place of a line decides what it may be."""
        return bool(self.guards or self.rules)

    def rules_of(self, kind: int) -> list[Rule]:
        return self.guards.get(kind, []) + self.rules.get(kind, [])

    def start(self, data: Data) -> Data:
        """The data as the first line sees it."""
        return data | dict.fromkeys(self.tallies, 0)

    def count(self, view: Data, line: Data) -> None:
        """Move the tallies in `view` past a line."""
        for key, terms in self.tallies.items():
            if (term := terms[line[KIND]]) is not None:
                view[key] += term.value(view | line)


class Var(Struct, frozen=True, eq=False, dict=True):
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
    plan: Plan = msgspec.field(default_factory=Plan)
    width: int = 0  # it is padded with zeros to this many characters
    labels: Mapping[int, str] = msgspec.field(default_factory=dict)  # if it is printed as a letter

    @property
    def is_word(self) -> bool:
        return self.letters and len(self.shape) == 1

    @property
    def is_text(self) -> bool:
        return bool(self.choices) and isinstance(self.choices[0], str)

    @property
    def prints_as_is(self) -> bool:
        return not (self.decimals or self.width or self.labels)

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

    @property
    def is_quantity(self) -> bool:
        """Whether it is a number that is no dimension, no index and none of a few choices."""
        return self.role == "value" and not self.choices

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
    def only_limit(self) -> str:
        """N, if `<= N` is the only one of its moving bounds."""
        moving = self.moving_bounds
        if moving is None or moving.lows or len(moving.highs) != 1 or self.decimals:
            return ""
        (bound,) = moving.highs
        return bound.expr.name if type(bound.expr) is Name and not bound.strict else ""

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

    def from_numbers(self, numbers: list[int]) -> list[Any]:
        if self.choices:
            return list(map(self.choices.__getitem__, numbers))
        return list(map(self.from_number, numbers)) if self.decimals else numbers

    @cached_property
    def span(self) -> tuple[int, int]:
        """The lowest and highest number that it can ever take."""
        if self.choices:
            return 0, len(self.choices) - 1
        return self.to_number(self.least), self.to_number(self.most)

    def repaired(self, data: Data, numbers: list[int]) -> list[int]:
        for builder in self.plan.builders:
            numbers = builder.repair(self, data, numbers)
        return numbers

    def arrange(self, values: list[Any]) -> None:
        for builder in self.plan.builders:
            builder.arrange(values)

    def fixed_values(self, data: Data) -> dict[int, Any]:
        """The elements that rules leave no choice, by flat position."""
        fixed = (builder.fixed(self, data) for builder in self.plan.builders)
        return {position: value for each in fixed for position, value in each.items()}

    def simplest(self) -> int:
        return nearest_zero(*self.span)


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

    def pass_back(self, var: Var) -> Iterable[Inequality]:
        """What this variable's range demands of earlier ones. Planning asks as it narrows."""
        return ()

    def fixed(self, var: Var, data: Data) -> Mapping[int, Any]:
        """The values that `impose` will set, by flat position. Other builders work around them."""
        return {}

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
        """Flat numbers close to these, which an edit has changed, for which the rule holds.

        A scalar also goes through it after it is drawn.
        """
        return numbers

    def repair_columns(self, data: Data) -> None:
        """Put repaired columns into `data`, in place of those that `draw_columns` makes."""

    # Shrinking.
    def deletions(self, values: list[Any]) -> Iterable[Sequence[int]]:
        """Sets of positions, each ascending, without which the rule may still hold. Large first."""
        return ()

    def without_rows(self, record: Data, gone: Sequence[int]) -> Data:
        """Its arrays without these rows, if deleting a row must change the others too."""
        return {}

    # Enumerating. These only save time, and must never leave out a legal array.
    def narrow(self, var: Var, data: Data, ranges: list[tuple[int, int]]) -> None:
        """Tighten the range of numbers that each element goes through."""

    def candidates(self, var: Var, data: Data, low: int, high: int) -> Iterator[int] | None:
        """The numbers in this range that are worth trying, simplest first. None for all."""
        return None

    def allows(self, var: Var, data: Data, before: list[Any], value: Any) -> bool:
        """Whether a legal array can start with the values `before` and then this one."""
        return True

    def listing(
        self, var: Var, data: Data, count: int, size: int, affords: Callable[[int, int], bool]
    ) -> Enumerated | None:
        """All flat arrays, by a way of its own. `affords(cost, size)` must approve each cost."""
        return None
