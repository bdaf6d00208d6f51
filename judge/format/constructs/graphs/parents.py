"""`parents(P)`: each vertex's parent in a rooted tree, with the vertices in any order."""

from collections.abc import Sequence
from typing import Any

from judge.format.bounds import stated_range
from judge.format.constructs.base import Construct
from judge.format.constructs.graphs.edges import spanning_tree, tree_shape
from judge.format.expressions import Binary, Call, Const, Data, Expr, Name, combine, shifted
from judge.format.functions import reach
from judge.format.linear import collected
from judge.format.syntax.resolve import CallSyntax, Resolver
from judge.format.variables import Draw, Var

# Inside this module a tree is a list of parents over vertices from 0, with these in their place.
_ROOT, _NO_VERTEX = -1, -2


class Parents(Construct, frozen=True):
    usages = ("parents(P)",)
    proposals = ("parents({sequence})",)
    is_last = True

    first: int  # the number of the first vertex
    mark: int | None  # the root's entry. None if the root is the first vertex and has no entry

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        var = resolver.array(call.args[0])
        if len(var.shape) != 1 or var.choices or var.decimals:
            raise resolver.text.error(call.args[0], "expected one line or one column of numbers")
        rows, ends = var.shape[0], stated_range(var)
        lowest = var.least if ends is None or ends[0].names() else ends[0].value({})
        first, mark = 1, None
        if shifted(rows)[1] == -1 and lowest != -1:
            first = 0 if lowest == 0 else 1
        elif lowest == -1:
            reaches_length = ends is not None and collected(combine("-", ends[1], rows)) == Const(0)
            first, mark = int(reaches_length), -1
        elif lowest <= 0:
            mark = 0
        else:
            hint = f"0 <= {var.name} <= N for a root marked by 0, or -1 <= {var.name} < N for -1"
            raise resolver.text.error(call.node, f"the root needs a mark: write {hint}")
        last = combine("+", rows, Const(first - (mark is not None)))
        low = Binary("<=", Const(first if mark is None else mark), var.element)
        tree = cls(call.name, (Name(var.name),), first, mark)
        return Call("and", (low, Binary("<=", var.element, last), tree))

    def evaluate(self, values: list[int]) -> bool:
        tree = self._tree(values)
        return tree.count(_ROOT) == 1 and len(reach(tree, range(len(tree)), _ROOT)) > len(tree)

    def draw(self, draw: Draw) -> list[int] | None:
        rng, size = draw.rng, draw.count + (self.mark is None)
        labels = list(range(size))
        is_tidy = draw.style.stretched or draw.var.varies_by_element or rng.random() < 0.2
        if not is_tidy:
            kept = self.mark is None or bool(draw.var.fixed_values(draw.data))
            labels[kept:] = rng.sample(labels[kept:], size - kept)
        tree = [_ROOT] * size
        for parent, child in spanning_tree(rng, size - 1, tree_shape(draw)):
            tree[labels[child]] = labels[parent]
        return self._values(tree)

    def repair(self, var: Var, data: Data, numbers: list[int]) -> list[int]:
        """Attach to the root every vertex that does not lead to it."""
        tree = self._tree(numbers)
        root = tree.index(_ROOT) if _ROOT in tree else 0
        tree = [parent if 0 <= parent < len(tree) else root for parent in tree]
        tree[root], visited_from = _ROOT, {root: root}
        for start in range(len(tree)):
            vertex = start
            while vertex not in visited_from:
                visited_from[vertex], last, vertex = start, vertex, tree[vertex]
                if visited_from.get(vertex) == start:  # this closes a cycle
                    tree[last] = root
        return self._values(tree)

    def without_rows(self, record: Data, gone: Sequence[int]) -> Data:
        """Children move up to their nearest ancestor that is left."""
        tree, lost = self._tree(record[self.names()[0]]), {k + (self.mark is None) for k in gone}
        order = reach(tree, range(len(tree)), _ROOT)[1:]
        kept = {old: new for new, old in enumerate(v for v in range(len(tree)) if v not in lost)}
        stand_in, shorter = {_ROOT: _ROOT}, [_ROOT] * len(kept)
        for vertex in order:
            stand_in[vertex] = kept.get(vertex, stand_in[tree[vertex]])
            if vertex in kept:
                shorter[kept[vertex]] = stand_in[tree[vertex]]
        return {self.names()[0]: self._values(shorter)}

    def allows(self, var: Var, data: Data, before: list[Any], value: Any) -> bool:
        tree = self._tree([*before, value])
        vertex = tree[-1]
        while 0 <= vertex < len(tree) - 1:
            vertex = tree[vertex]
        return vertex not in (len(tree) - 1, _NO_VERTEX) and tree.count(_ROOT) <= 1

    def _tree(self, values: list[int]) -> list[int]:
        parents = [
            _ROOT
            if value == self.mark
            else _NO_VERTEX
            if value < self.first
            else value - self.first
            for value in values
        ]
        return [_ROOT] * (self.mark is None) + parents

    def _values(self, tree: list[int]) -> list[int]:
        mark = self.first if self.mark is None else self.mark
        return [mark if p == _ROOT else p + self.first for p in tree[self.mark is None :]]
