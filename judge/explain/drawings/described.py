"""Which pictures an input gets: those of each record's parts, then its queries and answers."""

from collections.abc import Iterator

from judge.drawing import Picture, Table
from judge.explain.drawings.answers import query_table
from judge.explain.drawings.arguments import named_arguments
from judge.explain.drawings.graphs import graph
from judge.explain.drawings.grids import grids
from judge.explain.drawings.intervals import intervals
from judge.explain.drawings.parts import Record, counts_queries, read_record
from judge.explain.drawings.points import plane
from judge.explain.drawings.trees import binary_tree, listed_tree, parent_tree
from judge.problems.problem import Problem
from judge.results import Failure
from judge.values import replace

_MOST_CASES = 3


def described_drawing(problem: Problem, failure: Failure) -> list[Picture]:
    if problem.format is None or (whole := read_record(problem.format, failure.input)) is None:
        return []
    if problem.format.notation:  # one case, with one answer
        return [named_arguments(problem.format.notation, failure.input), *_pictures(whole, None)]
    table, wrong_case = query_table(problem, failure, whole)
    pictures = list(_pictures(whole, table))
    cases = whole.cases
    for number, case in enumerate(cases, 1):
        if len(cases) <= _MOST_CASES or number == wrong_case:
            title = f"Case {number}. " if len(cases) > 1 else ""
            for each in _pictures(case, table):
                assert not isinstance(each, str | Table)
                pictures.append(replace(each, caption=title + each.caption))
    return [*pictures, table] if table else pictures


def _pictures(record: Record, table: Table | None) -> Iterator[Picture]:
    yield from grids(record)
    for rows in record.lists:
        shape: Picture | None = (
            listed_tree(rows)
            or binary_tree(record, rows)
            or graph(record, rows)
            or parent_tree(record, rows)
        )
        # Lines that the table lists, or that are test cases, do not belong on one line or plane.
        is_listed = table is not None and rows.step is record.last
        are_cases = (counts_queries(rows.step) or rows.step.ending) and len(record.scope.steps) == 2
        if not (shape or is_listed or are_cases):
            shape = plane(record, rows) or intervals(rows)
        if shape:
            yield shape
