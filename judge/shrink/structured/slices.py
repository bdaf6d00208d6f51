"""Passes that remove values: slices of dimensions, mostly."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, product

from judge.format.edits.cut import Mode, Positions, cut
from judge.format.edits.lines import as_kind, kind_changes, without_lines
from judge.format.edits.views import RecordView, flat_values, pointers
from judge.format.expressions import Data, Name
from judge.format.spec import Block
from judge.format.variables import Var
from judge.shrink.reducer import Edit, chunks, interleaved
from judge.shrink.structured.candidate import Structured

_WIDEST_RANGE = 1_000_000  # a wider one is lowered as a value is, not cut
_SHORT = 40  # positions; a longer dimension gets only the likeliest variants of each cut


def dimensions(input: Structured) -> Iterator[tuple[RecordView, Var]]:
    """The dimensions that are above their least size."""
    for site in input.sites():
        for var in site.scope.vars.values():
            if var.role in ("length", "range") and not var.shape and not var.decimals:
                size = site.record[var.name]
                if max(0, var.least) < size and (var.role == "length" or size <= _WIDEST_RANGE):
                    yield site, var


def deleted(
    site: RecordView, var: Var, gone: Positions, mode: Mode, columns: Positions = ()
) -> Data:
    return site.replaced(cut(site, var.name, gone, mode, columns))


def modes(site: RecordView, var: Var) -> list[Mode]:
    """What may become of the indexes and marks at a deleted position, likeliest first."""
    indexes = [index for index in pointers(site.scope, var.name) if not index.permutation]
    marks = any(array.counts for array, _ in site.scope.all_vars())
    in_rows = any(index.shape or index.name not in site.scope.vars for index in indexes)
    found: list[Mode] = ["drop", "back"] if in_rows else ["back"]
    if site.record[var.name] <= _SHORT:
        found += ["forward", "stay"] if indexes else ["forward"] if marks else []
    return found


def is_square(site: RecordView, var: Var) -> bool:
    shape = (Name(var.name), Name(var.name))
    return any(array.shape == shape and not array.symmetric for array, _ in site.scope.all_vars())


def slices(level: int, ends_only: bool, input: Structured) -> Iterator[Edit]:
    """Delete one of 2**level parts of a dimension."""

    def of(site: RecordView, var: Var) -> Iterator[Edit]:
        size = site.record[var.name]
        parts = chunks(size, level, size - max(0, var.least), ends_only)
        square = is_square(site, var) and len(parts) <= _SHORT
        for mode in modes(site, var):
            for gone, columns in product(parts, parts if square else [()]):
                yield partial(deleted, site, var, gone, mode, columns)

    return interleaved(of(site, var) for site, var in dimensions(input))


def slices_together(level: int, input: Structured) -> Iterator[Edit]:
    """Delete as much from each of two strings or arrays, for a failure that needs them to match."""

    def deleted_from_both(site: RecordView, pair: list[Var], gone: range, from_end: bool) -> Data:
        for var in pair:
            shift = (site.record[var.name] - shortest(site, pair)) * from_end
            site = site.holding(cut(site, var.name, range(gone.start + shift, gone.stop + shift)))
        return site.replaced(site.record)

    def shortest(site: RecordView, pair: list[Var]) -> int:
        return int(min(site.record[var.name] for var in pair))

    for site in input.sites():
        lines = (step.shape for step in site.scope.plain_steps() if not step.graph)
        names = {shape[0].name for shape in lines if len(shape) == 1 and isinstance(shape[0], Name)}
        lengths = [
            var for name, var in site.scope.vars.items() if name in names and var.role == "length"
        ]
        for pair in map(list, combinations(lengths, 2)):
            spare = min(site.record[var.name] - max(0, var.least) for var in pair)
            for gone in chunks(shortest(site, pair), level, spare, ends_only=level > 3):
                for from_end in (False, True):
                    yield partial(deleted_from_both, site, pair, gone, from_end)


def dependent_lines(level: int, ends_only: bool, input: Structured) -> Iterator[Edit]:
    """Delete one of 2**level parts of the lines that are counted by kind or depend on others."""

    def dropped(site: RecordView, block: Block, gone: Positions) -> Data:
        return site.replaced(without_lines(site, block, gone))

    for site in input.sites():
        for block in (b for b in site.scope.blocks() if b.plan.counts or b.plan.is_ordered):
            size = len(site.record[block.name])
            for gone in chunks(size, level, size, ends_only):
                yield partial(dropped, site, block, gone)


def whole_parts(input: Structured) -> Iterator[Edit]:
    """Delete what a construct says belongs together, such as a bracket and its partner."""
    for site, var in dimensions(input):
        for array in site.scope.vars.values():
            for builder in array.plan.builders if array.shape == (Name(var.name),) else ():
                for gone in builder.deletions(site.record[array.name]):
                    if len(gone) <= site.record[var.name] - var.least:
                        yield partial(deleted, site, var, gone, "back")


def pairs_of_positions(input: Structured) -> Iterator[Edit]:
    """Delete two positions at once, as a push and its pop or two brackets need."""
    for site, var in dimensions(input):
        size = site.record[var.name]
        if var.role == "length" and var.least + 2 <= size <= _SHORT:
            mode = modes(site, var)[0]
            for gap in range(1, size if size <= 12 else 3):
                for first in range(size - gap):
                    yield partial(deleted, site, var, [first, first + gap], mode)


def unused_positions(input: Structured) -> Iterator[Edit]:
    """Delete every position that no index points at, or all that lie outside the indexes."""

    def compacted(site: RecordView, var: Var, between: bool) -> Data | None:
        used = {
            number - index.base
            for index in pointers(site.scope, var.name)
            for number in flat_values(site, [index]).numbers
        }
        size, first, last = site.record[var.name], min(used, default=0), max(used, default=0)
        gone = [k for k in range(size) if k not in used and (between or not first < k < last)]
        gone = gone[: size - max(0, var.least)]
        return deleted(site, var, gone, "back") if gone else None

    for site, var in dimensions(input):
        if pointers(site.scope, var.name):
            yield partial(compacted, site, var, True)
            if var.role == "length":
                yield partial(compacted, site, var, False)


def merged_neighbours(input: Structured) -> Iterator[Edit]:
    """Delete a position and add its values to the one before it."""

    def merged(site: RecordView, var: Var, arrays: list[str], at: int) -> Data:
        record = dict(site.record)
        for name in arrays:
            record[name] = values = record[name][:]
            values[at - 1] += values[at]
        return deleted(site.holding(record), var, range(at, at + 1), "back")

    for site, var in dimensions(input):
        arrays = [
            array.name
            for array in site.scope.vars.values()
            if array.shape == (Name(var.name),) and array.is_quantity
        ]
        for at in range(site.record[var.name] - 1, 0, -1) if arrays else ():
            yield partial(merged, site, var, arrays, at)


def slices_with_scalars(input: Structured) -> Iterator[Edit]:
    """Delete a position and lower scalars too, for a limit, like health, that must stay tight."""

    def lowered(
        site: RecordView, var: Var, names: list[str], by: int, row: int, column: int
    ) -> Data:
        record = site.record | {name: site.record[name] - by for name in names}
        gone, columns = range(row, row + 1), range(column, column + 1)
        return deleted(site.holding(record), var, gone, modes(site, var)[0], columns)

    for site, var in dimensions(input):
        size = site.record[var.name]
        scalars = [
            scalar.name
            for scalar in site.scope.vars.values()
            if scalar.is_quantity and not scalar.shape
        ]
        groups = [[name] for name in scalars] + ([scalars] if len(scalars) > 1 else [])
        square = is_square(site, var)
        for by, names, row in product((1, 2), groups, range(size) if size <= _SHORT else ()):
            for column in range(size) if square else [row]:
                yield partial(lowered, site, var, names, by, row, column)


def other_kinds(input: Structured) -> Iterator[Edit]:
    """Turn a record into one of another kind, which may be shorter."""
    return (partial(as_kind, *change) for change in kind_changes(input.format, input.data))
