"""One candidate layout, with the types and constraints that hold in all the samples."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from judge.describe.constraints import Constraint, bounds, calls
from judge.describe.cursor import Record, table_columns
from judge.describe.examples import facts
from judge.describe.examples.doubts import doubts, is_nested
from judge.describe.examples.series import Series, make_series
from judge.describe.names import names_in
from judge.format.dotted.outline import Field, Outline, Repeat, edited, fields
from judge.notices import Notice
from judge.values import replace

_STRUCTURES = ("tree", "connected", "simple", "dag", "permutation", "symmetric", "reachable")


@dataclass
class Draft:
    widen: bool  # ranges go down to 0 or 1, below the values seen
    outline: Outline
    where: list[Constraint] = field(default_factory=list)
    doubts: list[Notice] = field(default_factory=list)  # signs of rules that `where` lacks
    series: list[Series] = field(default_factory=list)
    ordered_columns: bool = False  # some pair looks like `l <= r`

    def rank(self) -> tuple[int, int, float]:
        """Lower is likelier: a layout that cuts in the wrong places shows less structure."""
        structures = {name for name in _STRUCTURES if calls(self.where, name)}
        structure = len(structures) + 3 * ("tree" in structures) + self.ordered_columns
        return -structure, len(self.series), sum(map(_bits, self.series))


def _bits(series: Series) -> float:
    """About how many bits its values take."""
    if series.is_number:
        return series.total * math.log2(int(series.seen[-1] - series.seen[0]) + 1)
    letters = len({char for word in series.seen for char in word})
    return series.total * max(map(len, series.seen)) * math.log2(letters)


def make_draft(layout: Outline, records: Sequence[Record], widen: bool) -> Draft:
    """Raises Unsure for values that no type fits."""
    draft = Draft(widen, layout)
    _ScopeDescriber(draft, records, (), set()).describe(layout)
    # A string whose length is given becomes an array of letters.
    strings = {each.name: each.shape[-1] for each in draft.series if each.kind == "letters"}
    draft.outline = edited(
        layout, lambda old: replace(old, length=strings.get(old.name, old.length))
    )
    return draft


class _ScopeDescriber:
    """Describes the whole input, or the records of one kind in a repeated part."""

    def __init__(
        self, draft: Draft, records: Sequence[Record], outer: Sequence[str], sizes: set[str]
    ) -> None:
        self.draft = draft
        self.records = records
        self.sizes = sizes  # the names used as lengths
        self.outer = [make_series(name, (), records, ()) for name in outer]
        self.own: list[Series] = []
        self.tables: list[list[Series]] = []

    def scalars(self) -> list[Series]:
        return [s for s in self.outer + self.own if s.kind == "integer" and not s.shape]

    def describe(self, layout: Outline) -> None:
        for item in layout:
            if not isinstance(item, Repeat):
                for each, _ in fields((item,)):
                    self._add(each.name, (each.length,) if each.length else ())
            elif columns := table_columns(item):
                self._add_table(item.count, columns)
            else:
                self._repeat(item)
        stated = [*map(Constraint, self._facts())]
        self.draft.where += stated
        self.draft.doubts += doubts(self.own, self.records, stated)
        self.draft.series += self.own

    def _add(self, name: str, shape: tuple[str, ...], table: tuple[str, ...] = ()) -> Series:
        series = make_series(name, shape, self.records, [s.name for s in self.scalars()], table)
        self.sizes.update(name for length in series.shape for name in names_in(length))
        self.own.append(series)
        return series

    def _add_table(self, rows: str, columns: list[Field]) -> None:
        if width := columns[0].length:
            self._add(columns[0].name, (rows, width))
        else:
            names = tuple(column.name for column in columns)
            self.tables.append([self._add(name, (rows,), names) for name in names])

    def _repeat(self, repeat: Repeat) -> None:
        found = [record[repeat] for record in self.records]
        if repeat.until:
            fewest = min(*map(len, found), 1 if self.draft.widen else math.inf)
            most = max(map(len, found))
            self.draft.where.append(Constraint(f"{fewest} <= {repeat.count} <= {most}"))
        else:
            self.sizes.update(names_in(repeat.count))
        # Queries that depend on earlier ones, as "pop" does on "push".
        if is_nested([[kind for kind, _ in records] for records in found]):
            self.draft.doubts.append(Notice("queries seem to depend"))
        for kind, body in enumerate(repeat.bodies):
            groups = [[record for its, record in records if its == kind] for records in found]
            records = [record for group in groups for record in group]
            inner = _ScopeDescriber(
                self.draft, records, [s.name for s in self.scalars()], self.sizes
            )
            inner.describe(body)
            numbers = [s for s in inner.own if s.kind == "integer" and not s.shape]
            if len(body) > 1 and len(numbers) > 1:
                self.draft.ordered_columns |= _is_ordered(*numbers[:2])
            for name in (series.name for series in numbers):
                amounts = [sum(int(record[name]) for record in group) for group in groups]
                totals = map(Constraint, facts.totals(f"sum({name})", amounts, self.scalars()))
                self.draft.where += [
                    t for t in totals if any(c.sign == "==" for c in t.comparisons)
                ]

    def _facts(self) -> Iterator[str]:
        scalars, widen = self.scalars(), self.draft.widen
        # The first bounds on an edge's ends say which vertices there are, so graphs come first.
        for columns in self.tables:
            yield from self._table(columns)
        for k, series in enumerate(self.own):
            earlier = self.outer + self.own[:k]
            yield from facts.domain(series, widen)
            # A table with a string in it is parsed as records, so its columns are not arrays.
            seen = [s for s in earlier if s.table == series.table or not self._in_records(s)]
            if self._in_records(series):
                seen = [s for s in seen if s.table == series.table or not s.shape]
            yield from facts.relations(series, seen, self.sizes)
            yield from facts.string_lengths(series, seen)
            if series.shape:
                yield from facts.sequence(series, [s for s in scalars if s.name not in self.sizes])
            if series.shape and not self._in_records(series):
                yield from facts.marks(series, scalars)
            if len(series.shape) == 2:
                yield from facts.matrix(series, scalars, self.records)
        yield from facts.arithmetic(self.own, scalars)

    def _in_records(self, series: Series) -> bool:
        return any(other.kind == "word" and other.name in series.table for other in self.own)

    def _graph(self, u: Series, v: Series, before: list[Series]) -> Iterator[str]:
        if found := facts.vertices(u, v, before):
            base, size = found
            yield f"{base} <= {u.name}, {v.name} {'<=' if base else '<'} {size.name}"
            ends = [s for s in self.scalars() if s.name not in self.sizes]
            yield from facts.graph(u, v, base, size, ends)

    def _table(self, columns: list[Series]) -> Iterator[str]:
        if len(columns) < 2:
            return
        u, v = columns[:2]
        scalars = self.scalars()
        before = [s for s in scalars if s not in self.own[self.own.index(u) :]]
        if not self._in_records(u):  # a weight may stand before an edge's ends, or between them
            graphs = ([*self._graph(*pair, before)] for pair in combinations(columns, 2))
            yield from max(graphs, key=_graph_score)
        self.draft.ordered_columns |= _is_ordered(u, v)
        yield from facts.distinct_rows(columns)
        yield from facts.by_kind(columns, before, self.draft.widen)


def _is_ordered(first: Series, second: Series) -> bool:
    return any(bounds(map(Constraint, facts.relations(second, [first], set()))))


def _graph_score(found: Sequence[str]) -> int:
    return len(found) + 3 * bool(calls(map(Constraint, found), "tree"))
