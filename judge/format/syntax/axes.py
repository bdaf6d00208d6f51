"""Arrays whose layout says how they are numbered: `p[2..n]` and `box[H][N][M]`."""

from collections.abc import Sequence
from typing import Any

from judge.format.expressions import Const, Expr, Item, combine, shifted
from judge.format.spec import Axis


def plus(expr: Expr, amount: Any) -> Expr:
    """Spelt as people write it, so that `(n - 1) + 1` is the same length as `n`."""
    base, offset = shifted(expr)
    return combine("+" if offset + amount >= 0 else "-", base, Const(abs(offset + amount)))


def numbered(position: Expr, axis: Axis) -> Expr:
    """The subscript of the element at a position, which counts from 1."""
    return position if axis.first is None else plus(position, axis.first - 1)


def item(name: str, axes: Sequence[Axis], subscripts: Sequence[Expr], bases: Sequence[int]) -> Item:
    """`bases` are guesses, which count only where the layout gives no first subscript."""
    if len(axes) == 3:
        bases = [min(bases)] * 3
    pairs = zip(axes, bases, strict=True)
    firsts = [guess if axis.first is None else axis.first for axis, guess in pairs]
    if len(axes) < 3:
        return Item(name, tuple(subscripts), tuple(firsts))
    layer, row, column = subscripts  # a box is kept as a matrix, layer after layer
    if (layers_above := plus(layer, -firsts[0])) != Const(0):
        row = combine("+", combine("*", layers_above, axes[1].length), row)
    return Item(name, (row, column), tuple(firsts[1:]))
