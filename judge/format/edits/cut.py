"""Deleting positions of a dimension: its count, every array along it and every index into it."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from judge.format.edits.views import RecordView, pointers, required_marks
from judge.format.expressions import KIND, Data, Expr, Name, shifted
from judge.format.functions import flat
from judge.format.spec import Block, Scope, Step
from judge.format.validate import length_of
from judge.format.variables import Var

Positions = Sequence[int]  # ascending, from 0
# What becomes of an index or a mark in the deleted part. back, forward: it moves to the nearest
# position left on that side. drop: its row or record goes too. stay: no index is renumbered.
Mode = Literal["back", "forward", "drop", "stay"]


def cut(
    site: RecordView, dimension: str, gone: Positions, mode: Mode = "back", columns: Positions = ()
) -> Data:
    """The record without some positions. A square grid loses `columns`, if given."""
    if mode == "drop":
        site = _without_pointing_rows(site, dimension, gone)
    before = site.record[dimension]
    crosswise = frozenset(pointers(site.scope, dimension)[1::2] if columns else ())
    this_cut = _Cut(dimension, before, gone, columns or gone, crosswise, mode)
    return this_cut.record(site.scope, site.record | {dimension: before - len(gone)}, site.outer)


def without(items: list[Any], gone: Positions) -> list[Any]:
    if isinstance(gone, range):
        return items[: gone.start] + items[gone.stop :]
    skipped = set(gone)
    return [item for k, item in enumerate(items) if k not in skipped]


def drop_rows(site: RecordView, part: Step | Block, rows: Positions, dimension: str) -> RecordView:
    """Delete rows of a table or a block, before `dimension` itself is cut."""
    counter, _ = shifted(part.shape[0])
    if dimension in part.shape[0].names():  # a tree: the vertex count will follow
        return site.holding(site.record | {n: without(site.record[n], rows) for n in part.names})
    if rows and isinstance(counter, Name) and counter.name in site.scope.vars:
        return site.holding(cut(site, counter.name, rows))
    return site


def _without_pointing_rows(site: RecordView, dimension: str, gone: Positions) -> RecordView:
    lost = gone if isinstance(gone, range) else set(gone)
    for part in site.scope.steps:
        rows: set[int] = set()
        if isinstance(part, Block):
            for k, record in enumerate(site.record[part.name]):
                for var in part.bodies[record[KIND]].vars.values():
                    if var.into == dimension and not var.shape:
                        rows.update([k] if record[var.name] - var.base in lost else [])
        elif len(part.shape) == 1 and (part.graph or dimension not in part.shape[0].names()):
            for var in (var for var in part.vars if var.into == dimension):
                base = var.base
                rows.update(k for k, at in enumerate(site.record[var.name]) if at - base in lost)
        if rows:
            site = drop_rows(site, part, sorted(rows), dimension)
    return site


class _Cut(Struct, frozen=True):
    dimension: str
    before: int
    rows: Positions
    columns: Positions
    crosswise: frozenset[Var]  # the indexes taken to point at columns: y in each pair x y
    mode: Mode

    def record(self, scope: Scope, record: Data, outer: Data) -> Data:
        data, result = outer | record, dict(record)
        for name, var in scope.vars.items():
            if var.shape:
                result[name] = self._array(var, record[name], data)
            if var.into == self.dimension and self.mode != "stay" and not var.permutation:
                result[name] = self._renumbered(var, result[name])
        for var in scope.vars.values():
            for builder in (each for each in var.plan.builders if each.has("without_rows")):
                if rows := self._along(var.shape[0], len(record[var.name]), self.rows, data):
                    result |= builder.without_rows(record, rows)
        for block in scope.blocks():
            records = record[block.name]
            records = without(records, self._along(block.count, len(records), self.rows, data))
            if any(map(self._reaches, block.bodies)):
                records = [
                    self.record(block.bodies[inner[KIND]], inner, data | block.at(number))
                    for number, inner in enumerate(records, 1)
                ]
            result[block.name] = records
        return result

    def _reaches(self, body: Scope) -> bool:
        """Whether the cut changes anything in records of this scope."""
        lengths = (n for scope in body.scopes() for step in scope.steps for n in step.shape)
        sizes_some = any(self.dimension in length.names() for length in lengths)
        return sizes_some or bool(pointers(body, self.dimension))

    def _along(self, length: Expr, have: int, gone: Positions, data: Data) -> Positions:
        """What an axis loses. Its length may be N, N - 1 or 2 * N; any other is repaired later."""
        if self.dimension not in length.names():
            return range(0)
        excess = have - length_of(length, data)
        if excess == len(gone) and gone:
            # A shorter array, such as the parents of vertices 2 to N, lines up at the end.
            shift = max(min(0, have - self.before), -gone[0])
            return [k + shift for k in gone] if shift else gone
        times = have // max(1, self.before)
        if excess == times * len(gone):
            return [k * times + extra for k in gone for extra in range(times)]
        return range(0)

    def _array(self, var: Var, old: list[Any], data: Data) -> list[Any]:
        rows = self._along(var.shape[0], len(old), self.rows, data)
        new = without(old, rows) if rows else old
        if len(var.shape) == 1:
            return self._with_marks(var, [old], [new], (), rows, data)[0] if rows else new
        square = self.dimension in var.shape[0].names() and not var.symmetric
        gone = self.columns if square else self.rows
        columns = self._along(var.shape[1], len(old[0]), gone, data) if old else ()
        if columns:
            new = [without(row, columns) for row in new]
        return self._with_marks(var, old, new, rows, columns, data)

    def _with_marks(
        self, var: Var, old: list[Any], new: list[Any], rows: Positions, cols: Positions, data: Data
    ) -> list[Any]:
        """Put the marks that were cut out on the nearest cells that are left."""
        if not var.counts or not new or not new[0]:
            return new
        required = required_marks(var, data)
        marks = {*required, *(var.counts if self.mode == "forward" else ())}
        new = [row[:] for row in new]
        for r, row in enumerate(old):
            for c in () if marks.isdisjoint(row) else range(len(row)):
                if row[c] in marks and (_contains(rows, r) or _contains(cols, c)):
                    target = new[self._moved(r, rows, len(new))]
                    at = self._moved(c, cols, len(target))
                    if target[at] not in required:
                        target[at] = row[c]
        return new

    def _moved(self, position: int, gone: Positions, left: int) -> int:
        """Where a position ends up, among the `left` that remain."""
        moved = position - bisect_left(gone, position)
        if _contains(gone, position):
            return max(0, min(moved if self.mode == "forward" else moved - 1, left - 1))
        return moved

    def _renumbered(self, var: Var, value: Any) -> Any:
        gone = self.columns if var in self.crosswise else self.rows
        left, base = self.before - len(gone), var.base
        if not var.shape:
            return self._moved(value - base, gone, left) + base
        new = {at: self._moved(at - base, gone, left) + base for at in set(flat(value))}
        if len(var.shape) == 2:
            return [[new[at] for at in row] for row in value]
        return [new[at] for at in value]


def _contains(positions: Positions, position: int) -> bool:
    at = bisect_left(positions, position)
    return at < len(positions) and positions[at] == position
