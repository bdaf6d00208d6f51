"""What all of a generator's inputs have in common, beyond what the guessed format states.

Any of it may be a promise of the problem, so a shrunk input has to share it all. A habit that holds
only by chance costs a little shrinking. A promise that is missed costs a wrong verdict.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import Any

from judge.describe.examples import properties
from judge.format.expressions import KIND, Data
from judge.format.functions import flat
from judge.format.spec import Format, Scope, Var
from judge.format.text import read

_MOST_SCALARS, _MOST_ROWS = 6, 200

Rows = list[tuple[Any, ...]]


@dataclass(frozen=True)
class _Subject:
    """Values that properties are asked of, such as two columns, or a scalar and an array."""

    scope: Scope
    rows: Callable[[Data], Rows]  # from one record, with the values around it
    properties: Callable[[Rows], Iterator[Callable[..., Hashable]]]  # worth asking, given samples


def habits(format: Format, samples: Sequence[str]) -> Callable[[str], bool]:
    """A test of whether an input, legal in the format, is like the samples in every way."""
    records = _records(format, samples)
    kept = []
    for subject in (each for scope in format.top.scopes() for each in _subjects(scope)):
        rows = [row for record in records[subject.scope] for row in subject.rows(record)]
        for measure in subject.properties(rows) if rows else ():
            usual = measure(*rows[0])
            if usual is not False and all(measure(*row) == usual for row in rows):
                kept.append((subject, measure, usual))

    def is_alike(text: str) -> bool:
        own = _records(format, [text])
        return all(
            measure(*row) == usual
            for subject, measure, usual in kept
            for record in own[subject.scope]
            for row in subject.rows(record)
        )

    return is_alike


def _records(format: Format, texts: Sequence[str]) -> dict[Scope, list[Data]]:
    found: dict[Scope, list[Data]] = defaultdict(list)

    def visit(scope: Scope, data: Data) -> None:
        found[scope].append(data)
        for block in scope.blocks():
            for record in data[block.name]:
                visit(block.bodies[record[KIND]], data | record)

    for text in texts:
        visit(format.top, read(format, text))
    return found


def _subjects(scope: Scope) -> Iterator[_Subject]:
    visible = [var for around in scope.outwards()[::-1] for var in around.vars.values()]
    scalars = [var for var in visible if not var.shape and _is_whole(var)][-_MOST_SCALARS:]
    lines = [var for var in visible if len(var.shape) == 1]
    numbers = [var for var in lines if _is_whole(var)]

    def whole(group: Sequence[Var], measures: Sequence[Callable[..., Hashable]]) -> _Subject:
        return _Subject(scope, lambda data: [_values(group, data)], lambda _: iter(measures))

    def by_row(group: Sequence[Var]) -> _Subject:
        return _Subject(scope, lambda data: _rows(group, data), properties.of_numbers)

    def total(scalar: Var, array: Var, summary: Callable[[list[int]], int]) -> _Subject:
        def rows(data: Data) -> Rows:
            return [(data[scalar.name], summary(data[array.name]))] if data[array.name] else []

        return _Subject(scope, rows, properties.of_numbers)

    for size in (1, 2, 3, 4):
        for group in combinations([*scalars, *numbers][:10], size):
            is_own = any(var.name in scope.vars for var in group)
            if is_own and len({var.shape for var in group if var.shape}) <= 1:
                yield by_row(group)
    for var in scope.vars.values():
        if len(var.shape) == 2:
            yield whole([var], properties.OF_GRIDS + properties.OF_MATRICES * _is_whole(var))
        elif var.shape:
            yield whole([var], properties.OF_SEQUENCES + properties.OF_ARRAYS * _is_whole(var))
        elif _is_whole(var) and var.most > 999:  # its digits may be a string
            digits = _digits(var)
            yield _Subject(scope, digits, lambda _: iter(properties.OF_SEQUENCES))
    for first, second in permutations(lines, 2):
        if _is_whole(first) == _is_whole(second):
            yield whole([first, second], properties.OF_TWO_SEQUENCES)
        if first.shape == second.shape and _is_whole(second) and first.order < second.order:
            yield whole([first, second], properties.OF_COLUMNS * _is_whole(first))
            yield whole([first, second], [properties.refers_back])
    for array in numbers:
        for scalar in scalars:
            yield whole([scalar, array], properties.OF_A_NUMBER_AND_AN_ARRAY)
            yield from (total(scalar, array, summary) for summary in properties.SUMMARIES)
    for block in scope.blocks():
        columns = _queries(block.name, block.bodies)
        yield _Subject(scope, columns, lambda _: iter([properties.refers_back]))


def _digits(var: Var) -> Callable[[Data], Rows]:
    return lambda data: [(list(str(data[var.name])),)]


def _queries(name: str, bodies: Sequence[Scope]) -> Callable[[Data], Rows]:
    """Each record's kind, and the rest of it."""

    def columns(data: Data) -> Rows:
        kinds = [record[KIND] for record in data[name]]
        rest = [repr([record[key] for key in bodies[record[KIND]].vars]) for record in data[name]]
        return [(kinds, rest)]

    return columns


def _is_whole(var: Var) -> bool:
    return not var.decimals and not any(isinstance(choice, str) for choice in var.choices)


def _values(group: Sequence[Var], data: Data) -> tuple[Any, ...]:
    return tuple(data[var.name] for var in group)


def _rows(group: Sequence[Var], data: Data) -> Rows:
    """Arrays side by side, with each scalar repeated in every row."""
    count = min((len(data[var.name]) for var in group if var.shape), default=1)
    count = min(count, _MOST_ROWS)
    columns = (flat(data[var.name]) if var.shape else [data[var.name]] * count for var in group)
    return list(zip(*columns, strict=False))
