"""Edge lists. A direction, or the lack of one, is shown only where the constraints give it."""

from itertools import takewhile

from judge.drawing import Graph, Tree
from judge.explain.drawings.intervals import END_NAMES
from judge.explain.drawings.parts import Record, Rows, counts_queries, dimension_of, stem
from judge.explain.drawings.trees import on_edges, parent_tree, rooted_tree
from judge.explain.drawings.vertices import MOST_VERTICES, labelled, named_vertices
from judge.format.constructs.graphs.binary_trees import BinaryTree
from judge.format.constructs.graphs.edges import GraphProperty
from judge.format.constructs.graphs.parents import Parents
from judge.format.constructs.graphs.routes import Reachable
from judge.format.spec import Step
from judge.format.variables import Var
from judge.values import replace

_MOST_EDGES = 30
_MOST_WITH_ISOLATED = 16  # vertices
# Two positions in an array, or a cell, have the same bounds as the ends of an edge.
_NO_EDGES = {("l", "r"), ("left", "right"), ("lo", "hi"), ("i", "j"), ("r", "c"), ("row", "col")}


def graph(record: Record, rows: Rows) -> Graph | Tree | None:
    claims = [*rows.stated(GraphProperty), *rows.stated(Reachable)]
    claims = [each for each in claims if len(rows.named(each.names()[:2])) == 2]
    ends = rows.named(claims[0].names()[:2]) if claims else _undeclared(record, rows)
    if not ends or (not claims and _follows_a_graph(record, rows)):
        return None
    if not (every := record.range_of(*ends)) or len(rows) > _MOST_EDGES:
        return None
    (tail, head), weights = ends, rows.others(*ends)
    pairs = enumerate(zip(rows.columns[tail], rows.columns[head], strict=True))
    edges = [(u, v, rows.label(k, weights)) for k, (u, v) in pairs]
    named = named_vertices(record, tail, every)
    used = {*rows.columns[tail], *rows.columns[head], *(record.data[var.name] for var in named)}
    size = every.stop - every.start
    drawn = sorted(used.union(every) if size <= _MOST_WITH_ISOLATED else used)
    if not 0 < len(drawn) <= MOST_VERTICES or not all(vertex in every for vertex in drawn):
        return None
    if size == 1 and not edges:
        return None
    vertices = labelled(record, tail, every, drawn, list(rows.columns))

    said = {each.function for each in claims}
    directed = True if said & {"dag", "reachable"} else False if said - {"simple"} else None
    if directed is False and len(edges) == size - 1:
        roots = [record.data[var.name] for var in named if stem(var) in ("r", "root")]
        tree = rooted_tree(edges, roots[0] if roots else every.start, vertices)
        caption = f"The tree, hung from vertex {tree.root.name}.{on_edges(weights)}"
        return replace(tree, caption=caption)
    caption = {
        True: f"The graph, with arrows from {tail.name} to {head.name}.",
        False: f"The graph of {tail.name} and {head.name}.",
        None: f"{tail.name} and {head.name} as a graph. The format does not say whether it is "
        f"directed; o marks the {head.name} end of each edge.",
    }[directed] + on_edges(weights)
    if len(drawn) < size:
        caption += " Vertices with no edge are left out."
    return Graph(edges, directed, vertices=vertices, caption=caption)


def _follows_a_graph(record: Record, rows: Rows) -> bool:
    """Pairs of vertices are then questions about that graph, and no second one."""
    earlier = takewhile(lambda each: each is not rows, record.lists)
    is_declared = any(isinstance(r.expr, GraphProperty | Parents | BinaryTree) for r in rows.rules)
    return is_declared or any(_undeclared(record, e) or parent_tree(record, e) for e in earlier)


def _undeclared(record: Record, rows: Rows) -> list[Var]:
    """Two columns with the bounds of vertices, unless something suggests that they are not."""
    ends = [var for var in rows.numbers if dimension_of(var) or var.labels][:2]
    if len(ends) < 2 or counts_queries(rows.step) or dimension_of(ends[0]) != dimension_of(ends[1]):
        return []
    # In `[M] t a b` with `t in {0, 1}`, t says what kind of query the line is.
    if any(var.choices and var.order < ends[0].order for var in rows.columns):
        return []
    names, size = tuple(map(stem, ends)), dimension_of(ends[0])
    if names == ("u", "v") or size is None:
        return ends
    # A graph gives its number of vertices first, which `N W; [N] a b` with `a, b <= W` does not.
    counts = map(record.scope.order_of, rows.count.names())
    is_counted_later = any(order >= record.scope.order_of(size.name) for order in counts)
    is_planned = isinstance(rows.step, Step) and rows.step.graph is not None
    is_interval = rows.orders(*ends) and (not is_planned or names in END_NAMES)
    are_cells = any(len(v.shape) == 2 and size in v.shape for v in record.scope.vars.values())
    is_other = is_interval or are_cells or names in _NO_EDGES or rows.count == size
    return ends if is_counted_later and not is_other else []
