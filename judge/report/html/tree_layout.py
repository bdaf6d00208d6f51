"""Where a tree's vertices and edges go in an SVG picture."""

from itertools import count

from judge.drawing import Tree
from judge.report.html.graph_layout import LETTER, RADIUS, Arc, Diagram, Node, framed, points_text

_LEVEL = 68
_LEAST_SLOT = 54


def tree_diagram(tree: Tree) -> Diagram:
    """The leaves and the missing children each take a slot, and a parent is above its children."""
    nodes: dict[int, Node] = {}
    arcs: list[Arc] = []
    slots, slot = count(), max(_LEAST_SLOT, _room(tree))

    def place(each: Tree | None, depth: int) -> complex:
        below = [place(child, depth + 1) for child in each.children] if each else []
        x = (below[0].real + below[-1].real) / 2 if below else slot * next(slots)
        at = complex(x, depth * _LEVEL)
        if each is None:
            return at
        note = each.root.note
        nodes[len(nodes)] = Node(each.root, at, at + RADIUS + 5 + LETTER * len(note) / 2)
        for child, end in zip(each.children, below, strict=True):
            if child:
                path = f"M{points_text([at])} L{points_text([end])}"
                arcs.append(Arc(path, "", child.label, at + (end - at) * 0.6, "edge"))
        return at

    place(tree, 0)
    return Diagram("", (), *framed(nodes, arcs), nodes, arcs)


def _room(tree: Tree) -> int:
    """The width that the longest note or label needs."""
    own = max(2 * RADIUS + 14 + LETTER * len(tree.root.note), 2 * LETTER * len(tree.label))
    return max([own, *(_room(child) for child in tree.children if child)])
