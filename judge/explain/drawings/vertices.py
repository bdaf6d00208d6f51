"""What is written at the vertices of a graph or a tree: their values, and names such as S."""

import re
from collections.abc import Iterable, Sequence

from judge.drawing import Vertex
from judge.explain.drawings.parts import Record, Rows, shown, stem
from judge.format.bounds import stated_range
from judge.format.expressions import Name, shifted
from judge.format.spec import Step
from judge.format.variables import Var

MOST_VERTICES = 30
# K <= N has the bounds of a vertex too, so bounds alone do not make one.
_VERTEX_NAME = re.compile(
    r"[abersuvtxy]|st|start|end|src|source|dst|dest|sink|goal|target|root|from|to|node|vertex"
)


def named_vertices(record: Record, end: Var, every: range) -> list[Var]:
    """The lone values that stand for a vertex. `end` is a column of vertices."""
    # Those bounded in one breath with the column, as in `1 <= u, v, S <= N`.
    places = {rule.place for rule in record.rules if end.name in rule.expr.names()}
    beside = {name for rule in record.rules if rule.place in places for name in rule.expr.names()}
    lines = (line for line in record.scope.layout if isinstance(line, tuple) and len(line) == 1)
    alone = {name for (part,) in lines if isinstance(part, Step) for name in part.names}
    return [
        var
        for var in record.scalars
        if not var.is_dimension and record.data[var.name] in every
        if _is_like(var, end) and (var.name in beside | alone or _VERTEX_NAME.fullmatch(stem(var)))
    ]


def labelled(
    record: Record, end: Var, every: range, drawn: Iterable[int], own: Sequence[Var]
) -> dict[int, Vertex]:
    """Each drawn vertex with its note. The columns in `own` make the shape, and are no values."""
    named = named_vertices(record, end, every)
    values = [
        (var, column)
        for rows in record.lists
        if _is_by_vertex(rows, end) and len(rows) == every.stop - every.start
        for var, column in rows.columns.items()
        if var not in own
    ]

    def note(vertex: int) -> str:
        names = [var.name for var in named if record.data[var.name] == vertex]
        held = [f"{var.name}={shown(var, column[vertex - every.start])}" for var, column in values]
        return " ".join(names + held)

    return {vertex: Vertex(shown(end, vertex), note(vertex)) for vertex in drawn}


def _is_like(var: Var, end: Var) -> bool:
    """Whether the same thing bounds both: N, or else the same number."""
    ranges = [stated_range(each) for each in (var, end)]
    limits = {shifted(ends[1])[0] if ends else None for ends in ranges}
    return not var.decimals and (len(limits) == 1 or bool(var.into and var.into == end.into))


def _is_by_vertex(rows: Rows, end: Var) -> bool:
    return rows.count == Name(end.into) if end.into else (rows.count,) == end.shape
