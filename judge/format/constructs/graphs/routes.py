"""`reachable(u, v, S, T)`. Whichever comes last, an end or the edges, is made to fit the rest."""

from typing import Any

from msgspec import Struct

from judge.format.constructs.base import Construct
from judge.format.constructs.graphs.edges import edge_columns, graph_of
from judge.format.expressions import Expr, Name
from judge.format.functions import reach
from judge.format.generating.arrays import number_range
from judge.format.generating.values import ENDS, draw_one
from judge.format.spec import Graph, Scope
from judge.format.syntax.resolve import CallSyntax, Resolver
from judge.format.variables import Builder, Draw, Rule, Var


class Reachable(Construct, frozen=True):
    usages = ("reachable(u, v, S, T)",)

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        columns = [Name(var.name) for var in edge_columns(resolver, call)]
        return cls(call.name, (*columns, *map(resolver.number, call.args[2:])))

    def evaluate(self, us: list[int], vs: list[int], start: int, goal: int) -> bool:
        return goal in reach(us, vs, start)

    def plan(self, scope: Scope, rule: Rule) -> None:
        tail, head = (scope[name] for name in self.names()[:2])
        start, goal = self.args[2:]
        graph = graph_of(scope, tail, head)
        last = scope.find(max(self.names(), key=scope.order_of))
        if last is not None and goal == Name(last.name) and last.name not in start.names():
            last.plan.use(_Destination(tail.name, head.name, start))
            if isinstance(start, Name) and scope[start.name].order > head.order:
                scope[start.name].plan.use(_Departure(tail.name))
        elif last is not None and start == Name(last.name) and last.name not in goal.names():
            last.plan.use(_Destination(head.name, tail.name, goal))  # against the edges
        elif graph is not None and last in (tail, head) and not start.arrays() + goal.arrays():
            graph.tail.plan.use(_LastEdge(graph, start, goal))


class _Destination(Builder, Struct, frozen=True, dict=True):
    """A vertex that the edges lead to from `start`; often the furthest."""

    tails: str
    heads: str
    start: Expr

    def draw_scalar(self, draw: Draw, redraws: int) -> int | None:
        found = reach(draw.data[self.tails], draw.data[self.heads], self.start.value(draw.data))
        far = (draw.style.stretched or draw.rng.random() < 0.4) and not redraws
        return draw.var.to_number(int(found[-1] if far else draw.rng.choice(found)))


class _Departure(Builder, Struct, frozen=True, dict=True):
    """Draws a start: mostly a vertex that some edge leaves, so that there is somewhere to go."""

    tails: str
    late = True

    def draw_scalar(self, draw: Draw, redraws: int) -> int | None:
        tails = draw.data[self.tails]
        if not tails or draw.var.role != "index" or (draw.style.stretched and not redraws):
            return None
        low, high = number_range(draw.var, draw.data)
        if draw.rng.random() < 0.9:
            return min(max(int(draw.rng.choice(tails)), low), high)
        return draw_one(draw.rng, ENDS, low, high)


class _LastEdge(Builder, Struct, frozen=True, dict=True):
    """Redirects the last edge to the goal, if no path leads there yet."""

    graph: Graph
    start: Expr
    goal: Expr
    late = True

    def draw_columns(self, draw: Draw, made: dict[Var, list[Any]]) -> None:
        tails, heads = made[self.graph.tail], made[self.graph.head]
        if not tails:
            return
        start, goal = self.start.value(draw.data), self.goal.value(draw.data)
        if start % 1 == goal % 1 == 0 and goal not in reach(tails, heads, start):
            tails[-1], heads[-1] = int(reach(tails[:-1], heads[:-1], start)[-1]), int(goal)
