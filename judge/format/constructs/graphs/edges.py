"""Edge lists: `tree` and its relatives, and index columns that look like edges."""

import math
from graphlib import CycleError, TopologicalSorter
from random import Random
from typing import Any

from msgspec import Struct

from judge.format.bounds import interval, require, stated_range, surely_present
from judge.format.constructs.base import Construct
from judge.format.expressions import Binary, Call, Const, Expr, Name, combine
from judge.format.functions import DisjointSets, reach
from judge.format.generating.arrays import EmptyRange
from judge.format.generating.style import Shape
from judge.format.generating.values import UNIFORM, Spread, below, draw_distinct
from judge.format.spec import Graph, Scope, Step
from judge.format.syntax.resolve import CallSyntax, Resolver
from judge.format.variables import Builder, Draw, Rule, Var

Edge = tuple[int, int]
GRAPH_PROPERTIES = ("tree", "simple", "connected", "forest", "dag")
_SHAPES: tuple[Shape, ...] = (*("random",) * 4, "tree", "tree", "path", "star", "dense", "parallel")


class GraphProperty(Construct, frozen=True):
    usages = tuple(f"{name}(u, v)" for name in GRAPH_PROPERTIES)
    proposals = tuple(name + "({u}, {v})" for name in GRAPH_PROPERTIES)

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        tail, head = edge_columns(resolver, call)
        if (vertices := stated_range(tail, head)) is None:
            hint = f"1 <= {tail.name}, {head.name} <= N"
            raise resolver.text.error(call.node, f"say which vertices there are, as in {hint}")
        return cls(call.name, (Name(tail.name), Name(head.name), *vertices))

    def evaluate(self, us: list[int], vs: list[int], first: int, last: int) -> bool:
        if self.function == "dag":
            return _is_acyclic(us, vs)
        if self.function == "forest":
            return all(map(DisjointSets().join, us, vs))
        if self.function == "simple":
            pairs = {(u, v) if u < v else (v, u) for u, v in zip(us, vs, strict=True) if u != v}
            return len(pairs) == len(us)
        if self.function == "tree" and len(us) != last - first:
            return False
        return len(reach(us + vs, vs + us, first)) >= last - first + 1

    def plan(self, scope: Scope, rule: Rule) -> None:
        tail, head = (scope[name] for name in self.names()[:2])
        if (graph := graph_of(scope, tail, head)) is None:
            return
        edges, spanning = tail.shape[0], combine("-", graph.last, graph.first)
        if self.function in ("connected", "tree"):
            graph.connected = True
            require(scope, spanning, edges, False, (rule,))
        if self.function == "forest":
            graph.forest = True
        # With no vertex at all, a forest still has as many as 0 edges.
        if self.function == "tree" or (graph.forest and interval(spanning, scope)[0] >= 0):
            require(scope, edges, spanning, False, (rule,))
        if self.function in ("simple", "tree", "forest"):
            graph.loops = graph.repeats = graph.reversals = False
        if self.function == "dag":
            graph.acyclic, graph.loops, graph.reversals = True, False, False


def _is_acyclic(us: list[int], vs: list[int]) -> bool:
    sorter: TopologicalSorter[int] = TopologicalSorter()
    for u, v in zip(us, vs, strict=True):
        sorter.add(v, u)
    try:
        sorter.prepare()
    except CycleError:
        return False
    return True


def edge_columns(resolver: Resolver, call: CallSyntax) -> tuple[Var, Var]:
    """A call's first two arguments."""
    tail, head = map(resolver.whole, call.args[:2])
    if tail and head and tail is not head and len(tail.shape) == 1:
        together = resolver.scope.step_of(tail.name) is resolver.scope.step_of(head.name)
        if together and not any(var.choices or var.decimals for var in (tail, head)):
            return tail, head
    hint = "expected two columns of an edge list, as in [M] u v"
    if tail and tail.is_text:
        hint = f'for vertices that are letters, write named({tail.name}) == "A-Z" and no alphabet'
    raise resolver.text.error(call.args[0], hint)


def graph_of(scope: Scope, tail: Var, head: Var) -> Graph | None:
    """Take two columns for their table's edges, unless two others have been."""
    step, vertices = scope.step_of(tail.name), stated_range(tail, head)
    if not isinstance(step, Step) or vertices is None:
        return None
    if step.graph is None:
        step.graph = Graph(tail, head, *vertices)
        tail.plan.use(_Edges(step.graph))
    return step.graph if {step.graph.tail, step.graph.head} == {tail, head} else None


def plan_edge_lists(top: Scope) -> None:
    """Find edge lists, declared or not, and see what the other rules ask of their edges."""
    for scope in top.scopes():
        for step in scope.plain_steps():
            ends = [var for var in step.vars if var.role == "index"][:2]
            alike = len(ends) == 2 and ends[0].into == ends[1].into
            plain = not any(var.distinct or var.is_ordered for var in ends)
            # Two indexes with `l <= r` are an interval, unless they look like edges otherwise.
            if alike and plain and (_unrepeated(step, *ends) or not _direction(step, *ends)):
                graph_of(scope, *ends)
            if step.graph is not None:
                _constrain_edges(scope, step, step.graph)


def _unrepeated(step: Step, tail: Var, head: Var) -> bool:
    return any(sorted(rule.unique_columns) == sorted((tail.name, head.name)) for rule in step.rules)


def _states(step: Step, ops: tuple[str, ...], left: Var, right: Var) -> bool:
    """Whether a rule compares the two columns with one of these signs."""
    return any(r.expr == Binary(op, left.element, right.element) for r in step.rules for op in ops)


def _direction(step: Step, tail: Var, head: Var) -> int:
    if _states(step, ("<", "<="), tail, head):
        return 1
    return -1 if _states(step, ("<", "<="), head, tail) else 0


def _constrain_edges(scope: Scope, step: Step, graph: Graph) -> None:
    ends = (graph.tail, graph.head)
    reasons = tuple(rule for rule in step.rules if isinstance(rule.expr, Call))
    graph.ordered = _direction(step, *ends)
    graph.reversals &= not graph.ordered
    graph.loops &= not any(_states(step, ("!=", "<"), *pair) for pair in (ends, ends[::-1]))
    graph.repeats &= not _unrepeated(step, *ends)
    spanning = combine("-", graph.last, graph.first)
    vertices = combine("+", spanning, Const(1))
    if not graph.repeats:
        pairs = combine("/", combine("*", vertices, spanning), Const(1 if graph.reversals else 2))
        most = combine("+", pairs, vertices if graph.loops else Const(0))
        require(scope, graph.tail.shape[0], most, False, reasons)
    if not graph.loops and surely_present(graph.tail, scope):
        require(scope, Const(1), spanning, False, reasons or tuple(step.rules))


class _Edges(Builder, Struct, frozen=True, dict=True):
    graph: Graph

    def draw_columns(self, draw: Draw, made: dict[Var, list[Any]]) -> None:
        graph, rng, style, count = self.graph, draw.rng, draw.style, draw.count
        first = math.ceil(graph.first.value(draw.data))
        shape = style.shape or ("random" if style.ends else rng.choice(_SHAPES))
        tidy = style.stretched or (not style.ends and rng.random() < 0.15)
        vertices = max(0, math.floor(graph.last.value(draw.data)) - first + 1)
        if count > _most_edges(graph, vertices) or (graph.connected and count < vertices - 1):
            raise EmptyRange(graph.tail)
        edges = _build_edges(rng, graph, vertices, count, shape, tidy)
        made[graph.tail] = [first + u for u, _ in edges]
        made[graph.head] = [first + v for _, v in edges]


def _most_edges(graph: Graph, vertices: int) -> float:
    if graph.forest:
        return max(0, vertices - 1)
    pairs = vertices * (vertices - 1) // (1 if graph.reversals else 2) + vertices * graph.loops
    return math.inf if graph.repeats and pairs else pairs


def _build_edges(
    rng: Random, graph: Graph, vertices: int, count: int, shape: Shape, tidy: bool
) -> list[Edge]:
    """Edges over vertices 0 to vertices - 1. A tidy path runs in order from first to last."""
    used = min(vertices, 2 * count + 1)  # no more can be touched, however many there are
    spanning = graph.connected or shape not in ("random", "dense")
    edges = spanning_tree(rng, min(used - 1, count), shape) if spanning else []
    if graph.forest and not spanning:
        edges = rng.sample(spanning_tree(rng, used - 1, shape), count)
    _add_edges(rng, graph, edges, used, count, shape)
    if not tidy:
        labels = draw_distinct(rng, UNIFORM, 0, vertices - 1, used)
        if graph.ordered and graph.acyclic:
            labels.sort()
        # Turning an edge round could make it a repeat of its opposite.
        flip = not graph.acyclic and (graph.repeats or not graph.reversals) and rng.random() < 0.5
        edges = [(v, u) if flip and rng.random() < 0.5 else (u, v) for u, v in edges]
        edges = [(labels[u], labels[v]) for u, v in edges]
        rng.shuffle(edges)
    return [graph.oriented(u, v) for u, v in edges] if graph.ordered else edges


def tree_shape(draw: Draw) -> Shape:
    """The shape of a tree that is no edge list. Extreme values stand for the extreme shapes."""
    if draw.style.stretched:
        return "star" if draw.style.spread == Spread("min") else "path"
    return "random" if draw.style.ends else draw.rng.choice(("path", "star", *("random",) * 5))


def spanning_tree(rng: Random, count: int, shape: Shape) -> list[Edge]:
    if shape in ("path", "parallel"):
        return [(k, k + 1) for k in range(count)]
    if shape == "star":
        return [(0, k + 1) for k in range(count)]
    back = rng.choice((2, 4, count + 1, count + 1))  # parents close by make a deep tree
    return [(k - below(rng, min(k + 1, back)), k + 1) for k in range(count)]


def _add_edges(
    rng: Random, graph: Graph, edges: list[Edge], vertices: int, count: int, shape: Shape
) -> None:
    if not (missing := count - len(edges)):
        return
    if shape == "parallel" and graph.repeats and edges:
        edges += rng.choices(edges[: rng.choice((1, 2, len(edges)))], k=missing)
        return
    if shape == "dense":
        vertices = min(vertices, math.isqrt(2 * count) + 2)
    taken = set(edges)
    if not graph.repeats and _most_edges(graph, vertices) <= 3 * count:
        free = [
            (u, v)
            for u in range(vertices)
            for v in range(0 if graph.reversals else u, vertices)
            if (u != v or graph.loops) and (u, v) not in taken
        ]
        edges += rng.sample(free, missing)
        return
    while len(edges) < count:
        u, v = below(rng, vertices), below(rng, vertices)
        edge = graph.key(u, v)
        if (u != v or graph.loops) and (graph.repeats or edge not in taken):
            taken.add(edge)
            edges.append(edge)
