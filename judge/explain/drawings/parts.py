"""An input as the drawings see it: records, and the lists of rows in them."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

from msgspec import Struct

from judge.drawing import text_width
from judge.format.bounds import stated_range
from judge.format.expressions import KIND, Binary, Data, Expr, Name, shifted
from judge.format.lines.printing import printer
from judge.format.spec import Block, Format, Scope, Step
from judge.format.text import IllegalInput, read
from judge.format.variables import Rule, Var
from judge.programs.crashes import printable
from judge.values import replace

E = TypeVar("E", bound=Expr)
LONGEST_VALUE = 20  # any 64-bit number
_QUERY_COUNT = re.compile(r"q|t|tc|quer(y|ies)|tests?|(test_?)?cases", re.IGNORECASE)


class Rows(Struct, frozen=True):
    """Columns of one length: those of `[M] u v w`, or the arrays of `u[M]; v[M]`."""

    step: Step | Block  # the first, if there are several
    columns: dict[Var, list[Any]]
    rules: Sequence[Rule]

    @property
    def count(self) -> Expr:
        return self.step.shape[0]

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    @property
    def numbers(self) -> list[Var]:
        return [var for var in self.columns if not var.choices]

    def named(self, names: Sequence[str]) -> list[Var]:
        return [var for name in names for var in self.columns if var.name == name]

    def others(self, *used: Var) -> list[Var]:
        return [var for var in self.columns if var not in used]

    def label(self, row: int, vars: Sequence[Var]) -> str:
        return ", ".join(shown(var, self.columns[var][row]) for var in vars)

    def stated(self, kind: type[E]) -> list[E]:
        """The conditions of this class that always hold, as those under an `or` need not."""
        return [rule.expr for rule in self.rules if isinstance(rule.expr, kind)]

    def orders(self, low: Var, high: Var) -> bool:
        return any(
            Binary(op, low.element, high.element) in self.stated(Binary) for op in ("<", "<=")
        )


class Record(Struct, frozen=True, dict=True):
    """The whole input, or one repetition of a part of it. `data` has the outer values too."""

    scope: Scope
    data: Data

    @cached_property
    def rules(self) -> list[Rule]:
        return [rule for step in self.scope.steps for rule in step.rules]

    @cached_property
    def scalars(self) -> list[Var]:
        return [v for v in self.scope.vars.values() if not (v.shape or v.hidden or v.choices)]

    @cached_property
    def lists(self) -> list[Rows]:
        found: list[Rows] = []
        for step in self.scope.steps:
            if not (rows := self._rows(step)):
                continue
            if found and found[-1].count == rows.count and _is_array(found[-1].step, step):
                found[-1] = replace(found[-1], columns=found[-1].columns | rows.columns)
            else:
                found.append(rows)
        return found

    def _rows(self, step: Step | Block) -> Rows | None:
        if isinstance(step, Step):
            columns = {var: self.data[var.name] for var in step.vars}
            return Rows(step, columns, self.rules) if len(step.shape) == 1 else None
        body = step.bodies[0]
        vars = [var for var in body.vars.values() if not var.hidden]
        is_flat = len(step.bodies) == len(body.layout) == 1 and not body.blocks()
        if not (is_flat and vars and all(var.is_word or not var.shape for var in vars)):
            return None
        columns = {var: [each[var.name] for each in self.data[step.name]] for var in vars}
        return Rows(step, columns, [*self.rules, *Record(body, {}).rules])

    def inside(self, block: Block) -> list["Record"]:
        return [Record(block.bodies[r[KIND]], self.data | r) for r in self.data[block.name]]

    @property
    def last(self) -> Step | Block | None:
        """The repeated lines that it ends with."""
        last = self.scope.layout[-1]
        return last if isinstance(last, Step | Block) and len(last.shape) == 1 else None

    @property
    def cases(self) -> list["Record"]:
        """The record's test cases, if it holds only those and their count."""
        last = self.last
        if not isinstance(last, Block) or len(last.bodies) > 1:
            return []
        is_alone = all(step is last or not step.shape for step in self.scope.steps)
        return self.inside(last) if is_alone else []

    def range_of(self, *vars: Var) -> range | None:
        """The whole numbers that the constraints give these variables, such as 1 to N."""
        ends = stated_range(*vars)
        if ends is None or any(var.decimals or var.choices for var in vars):
            return None
        if any(end.counters() or not self.data.keys() >= set(end.names()) for end in ends):
            return None
        return range(int(ends[0].value(self.data)), int(ends[1].value(self.data)) + 1)


def read_record(format: Format, input: bytes) -> Record | None:
    try:
        return Record(format.top, read(format, input.decode()))
    except (IllegalInput, UnicodeDecodeError):
        return None


def _is_array(*steps: Step | Block) -> bool:
    return all(isinstance(step, Step) and len(step.vars) == 1 for step in steps)


def counts_queries(step: Step | Block) -> bool:
    """Whether the name of their count says that these lines are queries or test cases."""
    return any(_QUERY_COUNT.fullmatch(name) for name in step.shape[0].names())


def dimension_of(var: Var) -> Name | None:
    """N, for a variable that runs from 1 to N or from 0 to N-1."""
    if var.into:
        return Name(var.into)
    # The W of `[H] S` with `len(S) == W` is no dimension to the planner.
    if var.choices or var.decimals or var.is_dimension or (ends := stated_range(var)) is None:
        return None
    limit, offset = shifted(ends[1])
    return limit if isinstance(limit, Name) and offset in (0, -1) and var.least >= 0 else None


def stem(var: Var) -> str:
    """A variable's name in lower case, without the subscript of `u_i` or `x1`."""
    return re.sub(r"_i$|_?[0-9]+$", "", var.name.lower())


def coordinate_pairs(vars: Sequence[Var], *axes: tuple[str, str]) -> Iterator[tuple[Var, Var]]:
    """Pairs of variables whose names differ only in an axis, as `sx` and `sy` do in ("x", "y")."""
    by_name = {var.name.lower(): var for var in vars}
    for name, var in by_name.items():
        others = (
            name[: found.start()] + second + name[found.end() :]
            for first, second in axes
            for found in re.finditer(first, name)
        )
        if twin := next((by_name[other] for other in others if other in by_name), None):
            yield var, twin


def shown(var: Var, value: Any) -> str:
    return clipped("".join(value) if isinstance(value, list) else printer(var)(value))


def clipped(text: str, columns: int = LONGEST_VALUE) -> str:
    text = printable(text[: 2 * columns])
    if text_width(text) <= columns:
        return text
    while text_width(text) > columns - 3:
        text = text[:-1]
    return f"{text}..."


def names_of(vars: Sequence[Var]) -> str:
    return ", ".join(var.name for var in vars)
