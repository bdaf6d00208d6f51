"""Rooted trees: from edges, from an array of parents, and from rows of left and right children."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from judge.drawing import Tree, Vertex
from judge.explain.drawings.parts import Record, Rows, names_of, stem
from judge.explain.drawings.vertices import MOST_VERTICES, labelled
from judge.format.constructs.graphs.binary_trees import BinaryTree
from judge.format.constructs.graphs.level_order import LevelOrder, children, rows_from_left
from judge.format.constructs.graphs.parents import Parents
from judge.format.expressions import Name, shifted
from judge.format.variables import Var
from judge.values import replace

_PARENT_NAME = re.compile(r"p|par|parents?")


def rooted_tree(
    edges: Sequence[tuple[int, int, str]], root: int, vertices: Mapping[int, Vertex]
) -> Tree:
    """Root a tree that is given as edges. Children come in the order of their numbers."""
    around = defaultdict(list)
    for u, v, label in edges:
        around[u].append((v, label))
        around[v].append((u, label))

    def below(vertex: int, parent: int | None, label: str) -> Tree:
        children = [below(v, vertex, text) for v, text in sorted(around[vertex]) if v != parent]
        return Tree(vertices[vertex], children, label)

    return below(root, None, "")


def on_edges(weights: Sequence[Var]) -> str:
    return f" On the edges: {names_of(weights)}." if weights else ""


def parent_tree(record: Record, rows: Rows) -> Tree | None:
    declared = [each for each in rows.stated(Parents) if rows.named(each.names())]
    guesses = (_undeclared(record, rows, var) for var in rows.numbers)
    if not (form := next(filter(None, [*declared, *guesses]), None)) or len(rows) >= MOST_VERTICES:
        return None
    (var,) = rows.named(form.names())
    parents = rows.columns[var]
    if not form.evaluate(parents) or (form.mark is not None and len(parents) < 2):
        return None
    # Where the root has no entry, the rows are the edges; otherwise they are the vertices.
    has_root_row = form.mark is not None
    every = range(form.first, form.first + len(parents) + (not has_root_row))
    weights = [] if has_root_row else rows.others(var)
    edges = [
        (parent, child, rows.label(k, weights))
        for k, (parent, child) in enumerate(zip(parents, every[not has_root_row :], strict=True))
        if parent != form.mark
    ]
    root = every[parents.index(form.mark) if has_root_row else 0]
    tree = rooted_tree(edges, root, labelled(record, var, every, every, [var]))
    return replace(tree, caption=f"The tree whose parents are {var.name}.{on_edges(weights)}")


def _undeclared(record: Record, rows: Rows, var: Var) -> Parents | None:
    """`P[N-1]` with `1 <= P_i <= i`, or an array whose name says that it holds parents."""
    (size, offset), is_named = shifted(rows.count), _PARENT_NAME.fullmatch(stem(var))
    if var.distinct or var.decimals or not var.shape or not isinstance(size, Name):
        return None
    points_back = var.varies_by_element and not any(b.arrays for b in var.plan.bounds.highs)
    if offset == -1 and var.into == size.name and (is_named or points_back):
        return Parents("parents", (Name(var.name),), var.base, None)
    if offset or not is_named or var.least not in (-1, 0):
        return None
    if points_back and var.least == 0:  # `0 <= p_i < i`
        return Parents("parents", (Name(var.name),), 1, 0)
    # With `0 <= p < N`, 0 is a vertex rather than the root's mark.
    allowed = record.range_of(var)
    if allowed and (first := allowed.stop - len(rows)) in (0, 1) and first > allowed.start:
        return Parents("parents", (Name(var.name),), first, allowed.start)
    return None


def binary_tree(record: Record, rows: Rows) -> Tree | None:
    form = next((each for each in rows.stated(BinaryTree) if rows.named(each.names())), None)
    if form is None or not 2 <= len(rows) <= MOST_VERTICES:
        return None
    own, left, right = rows.named(form.names()[:3])
    numbers, lefts, rights = (rows.columns[var] for var in (own, left, right))
    every = range(form.first, form.first + len(rows))
    vertices = labelled(record, own, every, every, list(rows.columns))

    def below(number: int) -> Tree:
        k, vertex = numbers.index(number), vertices[number]
        held = [f"{var.name}={rows.label(k, [var])}" for var in rows.others(own, left, right)]
        sides = [None if side[k] == form.none else below(side[k]) for side in (lefts, rights)]
        note = " ".join([vertex.note, *held]).strip()
        return Tree(replace(vertex, note=note), sides if any(sides) else ())

    (root,) = set(numbers).difference(lefts, rights)
    caption = f"The binary tree, with {left.name} to the left and {right.name} to the right."
    return replace(below(root), caption=caption)


def listed_tree(rows: Rows) -> Tree | None:
    """One that is written in level order."""
    form = next((each for each in rows.stated(LevelOrder) if rows.named(each.names())), None)
    if form is None or not 2 <= len(rows) <= MOST_VERTICES:
        return None
    slot, *moving = rows.named(form.names())
    slots, held = rows.columns[slot], rows.others(slot)
    nodes, below_it = list(range(len(rows))) if moving else rows_from_left(slots), children(slots)

    def below(node: int) -> Tree:
        sides = [None if child is None else below(child) for child in below_it[node]]
        return Tree(Vertex(rows.label(nodes.index(node), held)), sides if any(sides) else ())

    return replace(below(0), caption="The binary tree.")
