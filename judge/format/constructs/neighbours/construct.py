"""Relations between neighbours as rules. Their subscripts spell them, so they have no name."""

from itertools import product
from typing import Any

from judge.format.bounds import always_read, interval, is_integer, require
from judge.format.constructs.arrays.ordering import Ordering
from judge.format.constructs.base import Construct
from judge.format.constructs.neighbours.links import inequalities
from judge.format.constructs.neighbours.relation import Relation, offset_of
from judge.format.constructs.neighbours.walk import Walks
from judge.format.expressions import Binary, Const, Data, Each, Expr, Item, Name, combine, shifted
from judge.format.linear import total
from judge.format.spec import Scope, Step
from judge.format.variables import Bounds, Rule, Var

# By the sign, and the offset on its right less that on its left.
_ORDERINGS = {
    ("<", 1): "increasing",
    ("<=", 1): "sorted",
    ("<", -1): "decreasing",
    ("<=", -1): "nonincreasing",
}


def over_neighbours(scope: Scope, expr: Expr) -> Expr:
    """The condition for every i, if it reads elements by i; otherwise itself."""
    if not (arrays := dict(Relation(expr).elements)):
        return expr
    firsts = ((name, scope.axes_of(name)[0].first) for name in arrays)
    relation = Relation(expr, tuple((name, first) for name, first in firsts if first is not None))
    if isinstance(expr, Binary) and len(arrays) == 1 and relation.reaches_both_ends:
        left, right = map(offset_of, expr.children())
        if left is not None and right is not None and (expr.op, right - left) in _ORDERINGS:
            return Ordering(_ORDERINGS[expr.op, right - left], (Name(relation.elements[0][0]),))
    return Neighbours("neighbours", tuple(map(Name, dict.fromkeys(expr.names()))), relation)


class Neighbours(Construct, frozen=True):
    """Its arguments name all that the relation reads."""

    relation: Relation
    survives_sorting = True  # the walk comes afterwards

    def value(self, data: Data) -> bool:
        return self.relation.holds(data)

    def plan(self, scope: Scope, rule: Rule) -> None:
        last = max(self.names(), key=scope.order_of)
        step = scope.step_of(last)
        if isinstance(step, Step) and last in dict(self.relation.elements):
            step.vars[0].plan.builder(Walks).add(step, self.relation)
            if self not in scope[last].plan.builders:
                scope[last].plan.builders.append(self)
        if len(self.relation.elements) == 2 and self.relation.reaches_both_ends:
            for difference, strict in inequalities(self.relation.condition):
                _limit_length(scope, dict(difference), strict, rule)

    def allows(self, var: Var, data: Data, before: list[Any], value: Any) -> bool:
        view = data | {var.name: [*before, value]}
        ahead = max(offset for name, offset in self.relation.elements if name == var.name)
        position = len(before) + 1 - ahead
        is_named = position in self.relation.positions(view)
        return not is_named or self.relation.holds_at(view, position)


def _limit_length(scope: Scope, difference: dict[Expr, Any], strict: bool, rule: Rule) -> None:
    """Values that climb from row to row leave room for only so many rows."""
    items = [term for term in difference if isinstance(term, Item) and offset_of(term) is not None]
    if len(items) != 2 or sorted(difference[item] for item in items) != [-1, 1]:
        return
    lower, higher = sorted(items, key=difference.__getitem__)
    top, bottom = scope[lower.name], scope[higher.name]  # of one row; R and L in R[i] < L[i+1]
    rest = total({term: -n for term, n in difference.items() if term not in items})
    is_next = abs((offset_of(lower) or 0) - (offset_of(higher) or 0)) == 1
    is_whole = top.shape == bottom.shape and not (top.decimals or bottom.decimals or top.is_text)
    within, rows = _climb_within_row(bottom, top), top.shape[0]
    is_sure = always_read(scope) or all(name in scope.vars for name in rows.names())
    if not (is_next and is_whole and is_sure) or within is None or rest.counters():
        return
    between = combine("+", rest, Const(int(strict and is_integer(rest, scope))))
    climb = combine("*", combine("-", rows, Const(1)), combine("+", between, Const(within)))
    for low, high in product(bottom.plan.bounds.lows, top.plan.bounds.highs):
        if not Bounds([low], [high]).vary_by_element():
            open_ends = sum(b.strict and is_integer(b.expr, scope) for b in (low, high))
            room = combine("-", combine("-", high.expr, low.expr), Const(within + open_ends))
            reasons = (*low.rules, *high.rules, rule)
            # The inequality is of no use unless it also holds where there are no rows.
            slack = combine("+", room, combine("+", between, Const(within)))
            if interval(rows, scope)[0] > 0 or interval(slack, scope)[0] >= 0:
                require(scope, climb, room, False, reasons)
            # Solved for a step such as K as well. With one row it divides by zero, and is no bound.
            if between.names() and rows.names() and interval(rows, scope)[0] > 0:
                each = combine("/", room, combine("-", rows, Const(1)))
                require(scope, combine("+", between, Const(within)), each, False, reasons)


def _climb_within_row(bottom: Var, top: Var) -> int | None:
    """How far `top` is at least above `bottom` in each row, if a bound says so."""
    climbs = [0] if bottom is top else []
    sides = ((top.plan.bounds.lows, bottom, 1), (bottom.plan.bounds.highs, top, -1))
    for bounds, other, sign in sides:
        for bound in bounds:
            base, offset = shifted(bound.expr)
            if base == Each(other.name) and offset % 1 == 0:
                climbs.append(sign * offset + bound.strict)
    return max(climbs, default=None)
