"""`level_order(slot)`: the shape of a binary tree that is listed as LeetCode does: `[1,null,2,3]`.

Each node has a row, and its slot is its position in that list. So the node in row k has the slots
2k+1 and 2k+2 for its children.
"""

from collections.abc import Sequence
from typing import Any

from judge.format.constructs.base import Construct
from judge.format.constructs.graphs.binary_trees import Children, in_order, without_vertices
from judge.format.constructs.graphs.edges import tree_shape
from judge.format.expressions import Binary, Call, Const, Data, Expr, Name, combine
from judge.format.syntax.resolve import CallSyntax, Resolver
from judge.format.variables import Draw, Var


class LevelOrder(Construct, frozen=True):
    """With a second column, its values move with their nodes when one is deleted.

    Without one, deleting row k deletes the k-th node from the left, as a search tree needs.
    """

    usages = ("level_order(slot[, val])",)

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        slot, *held = map(resolver.array, call.args)
        if len(slot.shape) != 1 or slot.choices or any(var.shape != slot.shape for var in held):
            raise resolver.text.error(call.node, "expected columns, as of [n] val slot")
        last = combine("*", Const(2), slot.shape[0])
        bounds = Binary("<=", Const(0), slot.element), Binary("<=", slot.element, last)
        names = (Name(var.name) for var in (slot, *held))
        return Call("and", (*bounds, cls(call.name, tuple(names))))

    def evaluate(self, slots: list[int], *held: Any) -> bool:
        return slots == _nearest(slots)

    def draw(self, draw: Draw) -> list[int]:
        rng, shape = draw.rng, tree_shape(draw)
        if shape == "path":
            leftward = rng.choice((0, 0.5, 1))
            return [2 * row - (row > 0 and rng.random() < leftward) for row in range(draw.count)]
        # At one half, as many slots are opened as are passed, which gives the most varied trees.
        skipping, slots = 0 if shape == "star" else rng.choice((0.1, 0.3, 0.4, 0.5)), [-1]
        for row in range(draw.count):
            slots.append(slots[-1] + 1)
            while slots[-1] < 2 * row and rng.random() < skipping:
                slots[-1] += 1
        return slots[1:]

    def repair(self, var: Var, data: Data, numbers: list[int]) -> list[int]:
        return _nearest(numbers)

    def allows(self, var: Var, data: Data, before: list[Any], value: Any) -> bool:
        return bool((before[-1] if before else -1) < value <= 2 * len(before))

    def without_rows(self, record: Data, gone: Sequence[int]) -> Data:
        name, *held = self.names()
        if not record[name] or not self.evaluate(record[name]):
            return {}
        from_left = rows_from_left(record[name])
        lost = set(gone) if held else {from_left[k] for k in gone}
        below, root = without_vertices(children(record[name]), 0, lost)
        rows, slots = ([], []) if root is None else ([root], [0])
        for number, row in enumerate(rows):
            for slot, child in enumerate(below[row], 2 * number + 1):
                if child is not None:
                    rows.append(child)
                    slots.append(slot)
        return {name: slots} | {each: [record[each][row] for row in rows] for each in held}


def _nearest(numbers: list[int]) -> list[int]:
    """Each slot is after the one before it, and below a node that comes earlier."""
    slots = [-1]
    for row, number in enumerate(numbers):
        slots.append(min(max(number, slots[-1] + 1), 2 * row))
    return slots[1:]


def children(slots: list[int]) -> Children:
    rows = {slot: row for row, slot in enumerate(slots)}
    return {row: [rows.get(2 * row + 1), rows.get(2 * row + 2)] for row in range(len(slots))}


def rows_from_left(slots: list[int]) -> list[int]:
    return [row for row, _ in in_order(children(slots), 0)] if slots else []
