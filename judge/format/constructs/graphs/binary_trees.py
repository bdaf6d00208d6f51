"""`binary_tree(v, l, r)`: a row for each vertex, with its left and right child."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from msgspec import Struct

from judge.format.bounds import require, stated_range
from judge.format.constructs.arrays.distinct import Distinct
from judge.format.constructs.base import Construct
from judge.format.constructs.graphs.edges import edge_columns, tree_shape
from judge.format.expressions import Const, Data, Expr, Name, combine
from judge.format.functions import reach
from judge.format.generating.style import Shape
from judge.format.generating.values import below
from judge.format.spec import Scope
from judge.format.syntax.resolve import CallSyntax, Resolver
from judge.format.variables import Builder, Draw, Rule, Var

Children = dict[int, list[int | None]]  # left and right, by vertex


class BinaryTree(Construct, frozen=True):
    """Its arguments are the three columns, and the root if that is given."""

    usages = ("binary_tree(v, l, r[, root])",)
    is_last = True

    first: int  # the number of the first vertex
    none: int  # stands for a missing child

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        vertex, left = edge_columns(resolver, call)
        _, right = edge_columns(resolver, CallSyntax(call.name, call.args[:3:2], call.node))
        lows = [ends[0] for var in (vertex, left, right) if (ends := stated_range(var))]
        first, *nones = [low.value({}) for low in lows if not low.names()] or [0]
        if left is right or len(nones) != 2 or not nones[0] == nones[1] < first:
            hint = "as in 1 <= v <= N; 0 <= l, r <= N, where 0 is no child"
            raise resolver.text.error(call.node, f"bound a vertex and its two children, {hint}")
        root = [resolver.element(vertex, node) for node in call.args[3:]]
        columns = (Name(var.name) for var in (vertex, left, right))
        return cls(call.name, (*columns, *root), first, nones[0])

    def evaluate(
        self, vertices: list[int], lefts: list[int], rights: list[int], *root: int
    ) -> bool:
        children = [child for child in lefts + rights if child != self.none]
        roots = set(vertices).difference(children)
        if len(roots) != 1 or len(children) != len(vertices) - 1 or not roots.issuperset(root):
            return False
        reached = set(reach(vertices * 2, lefts + rights, *roots)) - {self.none}
        return (
            sorted(vertices) == sorted(reached) == [*range(self.first, self.first + len(reached))]
        )

    def plan(self, scope: Scope, rule: Rule) -> None:
        vertex, left, right = (scope[name] for name in self.names())
        Distinct("distinct", self.args[:1]).plan(scope, rule)
        vertex.plan.use(_Rows(self, scope))
        last = combine("+", vertex.shape[0], Const(self.first - 1))
        require(scope, Const(1), vertex.shape[0], False, (rule,))
        for var in (vertex, left, right):
            require(scope, var.element, last, False, (rule,))
        for var in (left, right):
            var.plan.use(self)

    def allows(self, var: Var, data: Data, before: list[Any], value: Any) -> bool:
        vertices, *sides = (data.get(name, ()) for name in self.names())
        taken = (*before, *sides[0], *sides[1], *vertices[len(before) : len(before) + 1])
        is_root = any(value == root.value(data) for root in self.args[3:])
        return value == self.none or not (value in taken or is_root or value < self.first)


class _Rows(Builder, Struct, frozen=True, dict=True):
    tree: BinaryTree
    scope: Scope

    def draw_columns(self, draw: Draw, made: dict[Var, list[Any]]) -> None:
        rng, columns = draw.rng, [self.scope[name] for name in self.tree.names()]
        children = _grown(rng, draw.count, tree_shape(draw))
        ranks, rows = list(children), list(children)
        if not draw.style.stretched and rng.random() < 0.7:
            rng.shuffle(ranks)
        is_free = not (columns[0].is_ordered or columns[0].varies_by_element)
        if is_free and rng.random() < 0.4:
            kept = rng.randrange(2)  # the root's row often comes first
            rows[kept:] = rng.sample(rows[kept:], len(rows) - kept)
        labels = self._labels(ranks, 0)
        if not is_free or rng.random() < 0.3:
            rows.sort(key=labels.__getitem__)
        made.update(zip(columns, self._columns(children, rows, labels), strict=True))

    def without_rows(self, record: Data, gone: Sequence[int]) -> Data:
        names, lost = self.tree.names(), set(gone)
        vertices, lefts, rights = (record[name] for name in names)
        rows = [vertex for k, vertex in enumerate(vertices) if k not in lost]
        if not rows or not self.tree.value(record):
            return {}
        (root,) = set(vertices).difference(lefts, rights)
        below_it = dict(zip(vertices, zip(lefts, rights, strict=True), strict=True))
        children, new_root = without_vertices(below_it, root, {vertices[k] for k in lost})
        assert new_root is not None
        columns = self._columns(children, rows, self._labels(sorted(rows), new_root))
        return dict(zip(names, columns, strict=True))

    def _labels(self, ranked: list[int], root: int) -> dict[int, int]:
        """Numbers in this order, except that the root gets its own if it has one."""
        ranked = ranked[:]
        for wanted in self.tree.args[3:]:
            ranked.remove(root)
            ranked.insert(wanted.value({}) - self.tree.first, root)
        return {vertex: label for label, vertex in enumerate(ranked, self.tree.first)}

    def _columns(
        self, children: Children, rows: list[int], labels: dict[int, int]
    ) -> list[list[int]]:
        columns: list[Sequence[int | None]] = [
            rows,
            *zip(*(children[v] for v in rows), strict=True),
        ]
        return [[self.tree.none if v is None else labels[v] for v in each] for each in columns]


def _grown(rng: Random, size: int, shape: Shape) -> Children:
    """A random binary tree with root 0. The shape "star" is as shallow as one can be."""
    children: Children = {vertex: [None, None] for vertex in range(size)}
    places, lean = [(0, 0), (0, 1)], rng.choice((0, 1, None))
    for vertex in range(1, size):
        if shape == "star":
            parent, side = divmod(vertex - 1, 2)
        elif shape == "path":
            parent, side = vertex - 1, rng.randrange(2) if lean is None else lean
        else:
            k = below(rng, len(places))
            (parent, side), places[k] = places[k], (vertex, 0)
            places.append((vertex, 1))
        children[parent][side] = vertex
    return children


def without_vertices(
    old: Mapping[int, Sequence[Any]], root: int, lost: set[int]
) -> tuple[Children, int | None]:
    """The others, and their root. They keep their order, and an ancestor stays above."""
    children: Children = {vertex: [None, None] for vertex in old if vertex not in lost}
    spine: list[tuple[int, int]] = []  # the rightmost path so far, with the old depths
    for vertex, depth in in_order(old, root):
        if vertex in children:
            while spine and spine[-1][1] > depth:
                children[vertex][0] = spine.pop()[0]
            if spine:
                children[spine[-1][0]][1] = vertex
            spine.append((vertex, depth))
    return children, spine[0][0] if spine else None


def in_order(children: Mapping[int, Sequence[Any]], root: int) -> list[tuple[int, int]]:
    """Each vertex with its depth, from left to right."""
    found, above, vertex, depth = [], list[tuple[int, int]](), root, 0
    while above or vertex in children:
        if vertex in children:
            above.append((vertex, depth))
            vertex = children[vertex][0]
        else:
            found.append(above.pop())
            vertex, depth = children[found[-1][0]][1], found[-1][1]
        depth += 1
    return found
