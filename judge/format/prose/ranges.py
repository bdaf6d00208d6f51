"""A range of subscripts after a constraint, as in `1 <= A_i <= 9 (1 <= i <= N)`.

A constraint holds for every element anyway. So the range is dropped if it covers them all, and
refused if not: dropping it then would forbid legal inputs.
"""

import re

from msgspec import Struct

from judge.format.expressions import Const, Expr
from judge.format.spec import Axis, Scope
from judge.format.syntax.axes import plus
from judge.format.syntax.clauses import Claim, claims
from judge.format.syntax.resolve import OutOfScope, Resolver, variable_name
from judge.format.syntax.trees import Node, Text, branches, call_node, plain, tokens
from judge.format.variables import Var
from judge.values import replace

_NEIGHBOUR = re.compile(r"[\[{,] *([ijk]) *([-+−]) *([0-9]+) *(?=[\]},])")
_SUBSCRIPTS_AND_QUOTES = re.compile(r"\[[^\]]*\]|_\{[^}]*\}|\"[^\"]*\"")
_UNCLEAR = "write the range as (1 <= i <= N), or leave it out: a constraint holds for each element"
_PAIRS = "for every two positions, the only conditions are such as distinct(A) and sorted(A)"


class Range(Struct, frozen=True):
    index: str
    low: Claim
    high: Claim


class Ranged(Struct, frozen=True):
    constraint: Node
    ranges: list[Range]
    of_pairs: bool  # as in `A_i != A_j (1 <= i < j <= N)`, where i and j share one range


def take_ranges(tree: Node, text: Text, declared: frozenset[str]) -> list[Ranged]:
    """Leave only the constraints in the tree, and give those that had a range."""
    found, indexes = [], {"i", "j", "k"} - declared
    for holder, node in _with_ranges(tree):
        constraint, *written = branches(node)
        stated = [claim for part in written for claim in claims(part, text)]
        links = [c for c in stated if {text.quote(c.left), text.quote(c.right)} <= indexes]
        if links:
            constraint = _as_distinct(constraint, links, text, declared)
        ends = [claim for claim in stated if claim not in links]
        found.append(Ranged(constraint, _ranges(ends, indexes, bool(links), text), bool(links)))
        holder.children = [constraint if each is node else each for each in holder.children]
    return found


def _with_ranges(tree: Node) -> list[tuple[Node, Node]]:
    """Each constraint that has a range, after the node that holds it."""
    holders = (tree, *tree.find_data("by_kind"))
    return [(each, node) for each in holders for node in branches(each) if node.data == "ranged"]


def _as_distinct(node: Node, links: list[Claim], text: Text, declared: frozenset[str]) -> Node:
    """`A_i != A_j (i != j)`, or the same of tuples."""
    is_unequal = node.data == "chain" and [*map(plain, tokens(node))] == ["!="]
    if is_unequal and len(links) == 1 and links[0].op in ("<", "!="):
        left, right = map(_elements, branches(node))
        spelt = [[_spelling(each, text, declared) for each in side] for side in (left, right)]
        indexes = sorted(map(text.quote, (links[0].left, links[0].right)))
        if left and sorted(spelt) == [[(name, i) for name, _ in spelt[0]] for i in indexes]:
            bare = [Node("name", [*tokens(each)], each.meta) for each in left]
            return call_node("distinct", bare, node)
    raise text.error(links[0].left, _PAIRS)


def _elements(operands: Node) -> list[Node]:
    """The one name, or those of the one tuple. Nothing if there is anything else."""
    items = branches(operands)
    if len(items) != 1:
        return []
    if items[0].data == "group" and branches(items[0])[0].data == "operands":
        items = branches(branches(items[0])[0])
    return items if all(item.data == "name" for item in items) else []


def _spelling(node: Node, text: Text, declared: frozenset[str]) -> tuple[str, str]:
    """("A", "i") for `A_i`, `Ai` and `A[i]`."""
    name = variable_name(tokens(node)[0], declared)
    return name, text.quote(node).removeprefix(name).strip("_[]{} ")


def _ranges(ends: list[Claim], indexes: set[str], of_pairs: bool, text: Text) -> list[Range]:
    lows: dict[str, Claim] = {}
    highs: dict[str, Claim] = {}
    for claim in ends:
        left, right = text.quote(claim.left), text.quote(claim.right)
        index, side = (left, highs) if left in indexes else (right, lows)
        key = "i" if of_pairs else index
        if claim.op not in ("<", "<=") or index not in indexes or key in side:
            raise text.error(claim.left, _UNCLEAR)
        side[key] = claim
    if lows.keys() != highs.keys():
        raise text.error(ends[0].left, _UNCLEAR)
    return [Range(index, lows[index], highs[index]) for index in lows]


def check_ranges(resolver: Resolver, ranged: Ranged) -> None:
    """Each range must run along the whole of an axis, and no two along the same."""
    text, parts = resolver.text, ranged.constraint.find_data("name")
    names = {variable_name(tokens(part)[0], resolver.declared) for part in parts}
    subjects = [(var, scope) for var, scope in resolver.scope.all_vars() if var.name in names]
    if not subjects:
        return
    var, scope = max(subjects, key=lambda pair: len(_axes(*pair)))
    free, written = _axes(var, scope), text.quote(ranged.constraint)
    if ranged.of_pairs:
        if len(var.shape) > 1 or not free:
            raise text.error(ranged.constraint, _PAIRS)
        # `distinct` compares repeated strings with each other, and otherwise elements.
        free = [free[bool(var.is_word and scope.block)]]
    for each in ranged.ranges:
        first, last = _ends(replace(resolver, scope=scope), each)
        before, after = _reach(written, each.index)
        # `A[i] < A[i+1] (1 <= i < N)` reaches all of A too.
        firsts = {plus(last, 1 - first + before + after): first - before}
        firsts[plus(last, 1 - first)] = first
        if (axis := next((axis for axis in free if axis.length in firsts), None)) is None:
            hint = "a constraint holds for each element, so if that is meant, leave the range out"
            raise text.error(each.low.left, f"this range is not that of all {var.name}; {hint}")
        free.remove(axis)
        shift = firsts[axis.length] - (1 if axis.first is None else axis.first)
        outside_subscripts = _SUBSCRIPTS_AND_QUOTES.sub("", written)
        if shift and re.search(rf"(?<![^\W\d]){each.index}\b", outside_subscripts):
            hint = f"leave the range out, and write ({each.index}{shift:+}) for {each.index}"
            if var.shape and scope.step_of(var.name) not in scope.layout:
                end = text.quote(each.high.right) + "-1" * (each.high.op == "<")
                hint += f"; or write {var.name}[{first}..{end}] in the format"
            raise text.error(each.low.left, f"{var.name} does not count from {first}: {hint}")


def _axes(var: Var, scope: Scope) -> list[Axis]:
    """The variable's own axes, and then those of the repeated parts around it."""
    around = (Axis(each.block.count) for each in scope.outwards() if each.block)
    return [*scope.axes_of(var.name), *around]


def _ends(resolver: Resolver, stated: Range) -> tuple[int, Expr]:
    try:
        low, high = resolver.number(stated.low.left), resolver.number(stated.high.right)
    except OutOfScope:
        raise resolver.text.error(stated.low.left, _UNCLEAR) from None
    if not isinstance(low, Const) or not isinstance(low.constant, int):
        raise resolver.text.error(stated.low.left, _UNCLEAR)
    return low.constant + (stated.low.op == "<"), plus(high, -(stated.high.op == "<"))


def _reach(written: str, index: str) -> tuple[int, int]:
    """How far before and after the element at `index` a constraint looks."""
    found = (each for each in _NEIGHBOUR.findall(written) if each[0] == index)
    steps = [0, *(int(amount) if sign == "+" else -int(amount) for _, sign, amount in found)]
    return -min(steps), max(steps)
