"""A format once it is understood: how its variables are grouped into steps, blocks and scopes.

`parse_format` fills these objects in; nothing changes them later, and their cached properties may
be read only from then on.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import msgspec
from msgspec import Struct

from judge.format.expressions import (
    KIND,
    RECORD_NUMBER,
    Binary,
    Call,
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
from judge.format.json_lines.values import Notation
from judge.format.variables import Bound, Builder, LinePlan, Rule, Var
from judge.notices import Notice
from judge.values import replace


@dataclass(eq=False)
class Graph:
    """Two columns that are the ends of edges, over the vertices from `first` to `last`."""

    tail: Var
    head: Var
    first: Expr
    last: Expr
    connected: bool = False
    acyclic: bool = False  # it has no directed cycle
    forest: bool = False  # it has no cycle, whichever way its edges are taken
    loops: bool = True
    repeats: bool = True  # the same edge may come twice
    reversals: bool = True  # both u v and v u may come
    ordered: int = 0  # 1 when u <= v in every edge, -1 when u >= v

    def key(self, u: int, v: int) -> tuple[int, int]:
        """Two edges with the same key repeat each other."""
        return (u, v) if self.reversals or u < v else (v, u)

    def oriented(self, u: int, v: int) -> tuple[int, int]:
        """The ends of an edge, in the order that the rules ask for."""
        return (u, v) if (v - u) * self.ordered >= 0 else (v, u)


class Ending(Struct, frozen=True):
    """What ends a repetition whose count is not printed: a last line, or else EOF."""

    sentinel: tuple[str, ...] = ()
    is_exact: bool = False  # it ends lines of text, where blanks count: " ." is not "."


class Glue(Struct, frozen=True):
    """A fixed text, perhaps empty, and whether it touches its neighbour on each side."""

    text: str
    left: bool
    right: bool


class Cell(Struct, frozen=True):
    """Where a field stands in the row of a table."""

    name: str


class Extent(Struct, frozen=True):
    """How far a value reaches in the text."""

    pattern: re.Pattern[str] = re.compile(r"\S+")
    has_blanks: bool = False


class Axis(Struct, frozen=True):
    """One pair of an array's brackets."""

    length: Expr
    first: int | None = None  # the first subscript, if it is given, as in `p[2..n]`


@dataclass(eq=False)
class Step:
    """Variables that are made together: a scalar, an array, a matrix, or a table's columns."""

    vars: list[Var]
    rules: list[Rule] = field(default_factory=list)  # those that can be checked from here on
    counter: "Step | None" = None  # the hidden variable that holds its length
    ending: Ending | None = None
    graph: Graph | None = None
    row_name: str = ""  # r in `[r in M] u v`
    axes: tuple[Axis, ...] = ()  # as written; `box[H][N][M]` is kept as a matrix of H * N rows
    # How it is printed, where that is not with single blanks and line breaks.
    separator: str | None = None  # between its values on a line; between rows, if on one line
    blank_lines: bool = False  # between its rows, or its layers
    row: "Line" = ()  # of a table
    strings: "Block | None" = None  # the strings in a table's rows, a record for each row
    extents: dict[str, Extent] = field(default_factory=dict)  # for those that no blank ends

    @cached_property
    def shape(self) -> tuple[Expr, ...]:
        return self.vars[0].shape

    @property
    def names(self) -> list[str]:
        return [var.name for var in self.vars]

    @property
    def layer(self) -> Expr | None:
        """The number of rows in each layer of a box."""
        return self.axes[1].length if len(self.axes) == 3 else None

    @property
    def between(self) -> str:
        """What stands between the elements of an array."""
        if self.separator is not None:
            return self.separator
        return "" if self.vars[0].letters else " "

    @property
    def fields(self) -> dict[str, Var]:
        """The variables in a table's rows, from left to right."""
        found = {var.name: var for var in self.vars}
        found |= self.strings.bodies[0].vars if self.strings else {}
        cells = [part.name for part in self.row if isinstance(part, Cell)]
        return {name: found[name] for name in cells or found}

    def length_of(self, name: str) -> int | None:
        """The one length that a string in this step can have, or 0 if the input gives it."""
        own = self.strings.bodies[0].step_of(name) if self.strings else self
        if not isinstance(own, Step) or not own.vars[0].letters:
            return None
        if own.counter is None or not own.vars[0].is_word:
            return 0
        least, most = own.counter.vars[0].span
        return least if least == most else None

    @cached_property
    def row_bytes(self) -> int:
        fixed = _fixed_bytes(self.row) + len((self.separator or "").encode())
        return fixed + sum(var.most_bytes + var.width for var in self.vars)

    @cached_property
    def column_builders(self) -> list[Builder]:
        found = (b for var in self.vars for b in var.plan.builders if b.has("draw_columns"))
        return sorted(found, key=lambda builder: builder.late)

    @cached_property
    def unsure_rules(self) -> list[Rule]:
        """The rules that a value drawn from its range or its choices may still break."""
        return [r for r in self.rules if not any(_ensures(var, r.expr) for var in self.vars)]


def _fixed_bytes(line: "Line") -> int:
    texts = (part.text if isinstance(part, Glue) else part for part in line)
    return sum(len(text.encode()) + 1 for text in texts if isinstance(text, str))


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


class Budget(Struct, frozen=True):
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
    separator: str | None = None  # between its records, if they are on one line
    blank_lines: bool = False  # between its records
    columns: Step | None = None  # the table in whose rows its records stand
    plan: LinePlan = field(default_factory=LinePlan)

    @property
    def openers(self) -> list[str | None]:
        """The number or word that starts each kind of record."""
        lines = (body.layout[0] if body.layout else None for body in self.bodies)
        firsts = (line[0] if isinstance(line, tuple) else None for line in lines)
        return [first if isinstance(first, str) else None for first in firsts]

    @property
    def shape(self) -> tuple[Expr, ...]:
        return (self.count,)

    @property
    def names(self) -> list[str]:
        return [self.name]

    def at(self, number: int) -> Data:
        """What a record's rules know of its place."""
        return record_place(self.name, number)


# Scalars, arrays, what is repeated within the line, and literal words. Cells are in tables only.
Line = tuple[Step | Block | Cell | Glue | str, ...]
BLANK_LINE: Line = (Glue("", False, False),)


class Scope(Struct, frozen=True, eq=False, dict=True):
    """The whole input, or one record of a block."""

    parent: "Scope | None" = None
    block: Block | None = None
    steps: list[Step | Block] = msgspec.field(default_factory=list)
    # a Step takes many lines.
    layout: list[Line | Step | Block] = msgspec.field(default_factory=list)
    vars: dict[str, Var] = msgspec.field(default_factory=dict)

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """What a record of this scope holds."""
        return (*self.vars, *(block.name for block in self.blocks()))

    @property
    def only_line(self) -> Line:
        """The single line of a record that is repeated within a line."""
        (line,) = self.layout
        assert isinstance(line, tuple)
        return line

    @cached_property
    def plain_layout(self) -> list[tuple["Line | Step | Block", tuple[str, ...]]]:
        """The layout, where a line that is only lone integers has their names. Most lines are."""

        def names(line: Line) -> tuple[str, ...]:
            lone = (part.vars[0] for part in line if isinstance(part, Step) and not part.row)
            found = tuple(
                var.name for var in lone if var.prints_as_is and not (var.shape or var.is_text)
            )
            return found if len(found) == len(line) else ()

        return [(item, names(item) if isinstance(item, tuple) else ()) for item in self.layout]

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
        words = sum(_fixed_bytes(line) for line in self.layout if isinstance(line, tuple))
        values = sum(var.most_bytes + var.width for var in self.vars.values() if not var.shape)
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

    def operand(self, var: Var) -> Expr:
        """What a name means in a comparison here. To a row's strings, a column is one value."""
        if self.block and self.block.columns and var.name in self.block.columns.names:
            number = Counter(RECORD_NUMBER + self.block.name, self.block.count)
            return Item(var.name, (number,), (1,))
        return var.operand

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

    def all_blocks(self) -> list[Block]:
        return [block for scope in self.scopes() for block in scope.blocks()]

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

    def axes_of(self, name: str) -> tuple[Axis, ...]:
        step = self.step_of(name)
        return step.axes if isinstance(step, Step) else ()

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


class AnswerBound(Struct, frozen=True):
    """A limit on every number in an input's answer."""

    limit: Any
    is_upper: bool
    is_strict: bool
    text: str  # the constraint that it is part of, as the user wrote it


class Format(Struct, frozen=True, eq=False):
    text: str
    where: str
    top: Scope
    remarks: tuple[Notice, ...] = ()  # where it may not say what was meant
    # The variables that are left with only this value.
    stuck: Mapping[str, str] = msgspec.field(default_factory=dict)
    answer_bounds: tuple[AnswerBound, ...] = ()
    notation: Notation | None = None  # how it is written, if it is the arguments of a function

    def variables(self) -> list[Var]:
        return [var for var, _ in self.top.all_vars()]

    def steps(self) -> list[Step]:
        return [step for scope in self.top.scopes() for step in scope.plain_steps()]
