"""Resolving calls: `sum(A)`, `count(grid, "S")`, `distinct(A)`, `tree(u, v)` and the like."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from typing import TYPE_CHECKING

from judge.format.expressions import Binary, Call, Const, Each, Expr, Name, Over, combine
from judge.format.functions import GRAPH_FUNCTIONS, ORDERINGS
from judge.format.spec import Var
from judge.format.syntax.clauses import Claim, listed
from judge.format.syntax.trees import Node, branches, tokens

if TYPE_CHECKING:
    from judge.format.syntax.resolve import Resolver

VALUES = ("len", "sum", "count", "min", "max", "abs", "gcd", "decimals", "diagonal")
_STRUCTURES = ("distinct", *ORDERINGS, "permutation", "symmetric", *GRAPH_FUNCTIONS, "reachable")


class NotHere(Exception):
    """The constraint is about variables that this scope cannot see."""


def called(node: Node) -> tuple[str, list[Node]]:
    """The name and arguments of a call; no name for anything else."""
    return (str(tokens(node)[0]), branches(branches(node)[0])) if node.data == "call" else ("", [])


def function(resolver: Resolver, node: Node) -> Expr:
    """A call that gives a value."""
    name, args = tokens(node)[0], listed(branches(node)[0], resolver.text)
    match str(name), len(args):
        case "len", 1:
            return _array(resolver, args[0]).shape[0]
        case "sum", 1:
            return _sum(resolver, args[0])
        case "count", 2:
            return _count(resolver, *args)
        case "min" | "max", 1:
            resolver.number(args[0])
            whole = Name(_array(resolver, args[0]).name)
            return Call("least" if name == "min" else "most", (whole,))
        case ("min" | "max" | "gcd", _) | ("abs", 1):
            return Call(str(name), tuple(map(resolver.number, args)))
    if name in _STRUCTURES:
        raise resolver.text.error(node, f"{name}(...) is a condition, so it stands alone")
    raise _misused(resolver, node)


def bars(resolver: Resolver, inside: Node) -> Expr:
    var = resolver.whole(inside)
    return var.shape[0] if var and var.is_word else Call("abs", (resolver.number(inside),))


def diagonal(resolver: Resolver, claim: Claim) -> Expr | None:
    name, args = called(claim.left)
    if name != "diagonal" or claim.op != "==" or len(args) != 1:
        return None
    var = _square(resolver, args[0])
    return Call("diagonal", (Name(var.name), _element(resolver, var, claim.right)))


def structure(resolver: Resolver, node: Node) -> Expr | None:
    """A call that is a condition by itself."""
    name, args = called(node)
    if name in VALUES:
        return None
    if name == "distinct":
        return _distinct(resolver, args)
    if name in (*ORDERINGS, "permutation") and len(args) == 1:
        var = _array(resolver, args[0])
        if len(var.shape) != 1:
            raise resolver.text.error(args[0], f"{name} takes one line or one column of values")
        if name == "permutation":
            resolver.number(args[0])
            return _permutation(var)
        return Call(name, (Name(var.name),))
    if name == "symmetric" and len(args) == 1:
        return Call(name, (Name(_square(resolver, args[0]).name),))
    if name in GRAPH_FUNCTIONS and len(args) == 2:
        tail, head = _edges(resolver, args)
        vertices = vertex_range(tail, head)
        if vertices is None:
            hint = f"1 <= {tail.name}, {head.name} <= N"
            raise resolver.text.error(node, f"say which vertices there are, as in {hint}")
        return Call(name, (Name(tail.name), Name(head.name), *vertices))
    if name == "reachable" and len(args) == 4:
        tail, head = _edges(resolver, args[:2])
        return Call(name, (Name(tail.name), Name(head.name), *map(resolver.number, args[2:])))
    raise _misused(resolver, node)


def vertex_range(tail: Var, head: Var) -> tuple[Expr, Expr] | None:
    """The first and last vertex, from the bounds on an edge's ends."""
    lows = [b for var in (tail, head) for b in var.bounds.lows if not b.arrays]
    highs = [b for var in (head, tail) for b in var.bounds.highs if not b.arrays]
    if not lows or not highs:
        return None
    # What the user wrote says more than what follows from it, and N more than its maximum.
    low = min(lows, key=lambda bound: len(bound.rules))
    high = min(highs, key=lambda bound: (isinstance(bound.expr, Const), len(bound.rules)))
    first = combine("+", low.expr, Const(int(low.strict)))
    return first, combine("-", high.expr, Const(int(high.strict)))


def _misused(resolver: Resolver, node: Node) -> Exception:
    name, _ = called(node)
    usage = {
        "count": 'count(grid, "S") == 1',
        "decimals": "decimals(x) <= 3",
        "diagonal": "diagonal(G) == 0",
        "reachable": "reachable(u, v, S, T)",
        **{graph: f"{graph}(u, v)" for graph in GRAPH_FUNCTIONS},
    }
    if name in VALUES + _STRUCTURES:
        return resolver.text.error(node, f"write it as {usage.get(name, f'{name}(A)')}")
    known = ", ".join(sorted(VALUES + _STRUCTURES))
    return resolver.text.error(node, f"there is no function {name}; there are {known}")


def _array(resolver: Resolver, node: Node) -> Var:
    var = resolver.whole(node)
    if var is None or not var.shape:
        hint = 'expected an array, a column, or a string with its letters (S in "a-z")'
        raise resolver.text.error(node, hint)
    return var


def _square(resolver: Resolver, node: Node) -> Var:
    var = _array(resolver, node)
    if len(var.shape) != 2 or var.shape[0] != var.shape[1]:
        raise resolver.text.error(node, "expected a square matrix")
    return var


def _edges(resolver: Resolver, args: list[Node]) -> tuple[Var, Var]:
    tail, head = resolver.whole(args[0]), resolver.whole(args[1])
    if tail and head and tail is not head and len(tail.shape) == 1:
        together = resolver.scope.step_of(tail.name) is resolver.scope.step_of(head.name)
        if together and not any(var.choices or var.decimals for var in (tail, head)):
            return tail, head
    raise resolver.text.error(args[0], "expected two columns of an edge list, as in [M] u v")


def _element(resolver: Resolver, var: Var, node: Node) -> Const:
    value = Const(resolver.constant(node))
    fits = resolver.kind(value) == resolver.kind(Each(var.name))
    if not fits or (var.choices and value.constant not in var.choices):
        raise resolver.text.error(node, f"{var.name} never holds this")
    return value


def _count(resolver: Resolver, array: Node, value: Node) -> Expr:
    var = _array(resolver, array)
    return Call("count", (Name(var.name), _element(resolver, var, value)))


def _permutation(var: Var) -> Expr:
    first = Const(0 if var.least == 0 else 1)
    last = combine("-", var.shape[0], Const(1 - first.constant))
    inside = (Binary("<=", first, Each(var.name)), Binary("<=", Each(var.name), last))
    return Call("and", (*inside, Call("distinct", (Name(var.name),))))


def _sum(resolver: Resolver, arg: Node) -> Expr:
    try:
        var = resolver.whole(arg)
    except NotHere:
        var = None
    if var is not None and var.shape:
        resolver.number(arg)
        return Call("sum", (Name(var.name),))
    return _over(resolver, "sum", lambda inner: inner.number(arg))


def _distinct(resolver: Resolver, args: list[Node]) -> Expr:
    def row(inner: Resolver) -> Expr:
        return Call("tuple", tuple(map(inner.operand, args)))

    try:
        found = [resolver.whole(arg) for arg in args]
    except NotHere:
        return _over(resolver, "distinct", row)
    repeated = resolver.scope.block is not None
    arrays = [var for var in found if var and var.shape and not (var.is_word and repeated)]
    if len(arrays) == len(args):
        shapes = {var.shape for var in arrays}
        if len(arrays) > 1 and (len(shapes) > 1 or len(arrays[0].shape) > 1):
            raise resolver.text.error(args[0], "these must be columns of one length")
        return Call("distinct", tuple(Name(var.name) for var in arrays))
    if repeated:
        raise NotHere  # it is about the records, so it belongs to the scope around them
    pairs = combinations(map(resolver.operand, args), 2)
    return Call("and", tuple(Binary("!=", left, right) for left, right in pairs))


def _over(resolver: Resolver, function: str, term: Callable[[Resolver], Expr]) -> Expr:
    for block in resolver.scope.blocks():
        terms: list[Expr | None] = []
        for body in block.bodies:
            try:
                found = term(replace(resolver, scope=body, row=None))
            except NotHere:
                terms.append(None)
                continue
            own = {*body.vars, *(inner.name for inner in body.blocks())}
            terms.append(found if own & {*found.names()} and not found.arrays() else None)
        if any(terms):
            return Over(function, block.name, tuple(terms))
    raise NotHere
