"""Points off a line: `not_collinear(x, y)` for not all of them, and `no_three_collinear(x, y)`."""

import math
from collections.abc import Sequence
from itertools import product
from typing import Any

from msgspec import Struct

from judge.format.bounds import interval, require
from judge.format.constructs.base import Construct
from judge.format.expressions import Const, Data, Expr, Name
from judge.format.generating.arrays import element_ranges, fill
from judge.format.generating.values import UNIFORM, draw_one
from judge.format.spec import Scope
from judge.format.syntax.resolve import CallSyntax, Resolver
from judge.format.variables import Builder, Draw, Rule, Var

Point = tuple[int, int]
_MOST_POINTS = 3000  # for no_three_collinear, which looks at every pair
_TRIES = 400  # for one point


class _OfPoints(Construct, frozen=True):
    """Its arguments are the two columns, in the order in which they are read."""

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        x, y = sorted(map(resolver.array, call.args), key=lambda var: var.order)
        if x is y or x.shape != y.shape or len(x.shape) != 1 or x.choices or y.choices:
            raise resolver.text.error(call.node, "expected two columns of numbers, as in [N] x y")
        return cls(call.name, (Name(x.name), Name(y.name)))


class NotCollinear(_OfPoints, frozen=True):
    usages = ("not_collinear(x, y)",)
    proposals = ("not_collinear({left}, {right})",)
    survives_sorting = True

    def evaluate(self, xs: list[Any], ys: list[Any]) -> bool:
        steps = ((x - xs[0], y - ys[0]) for x, y in zip(xs, ys, strict=True))
        across, up = next(filter(any, steps), (0, 0))
        return any(dx * up != dy * across for dx, dy in steps)

    def plan(self, scope: Scope, rule: Rule) -> None:
        for name in self.names():
            scope[name].plan.use(self)
        require(scope, Const(3), scope[self.names()[0]].shape[0], False, (rule,))

    def impose(self, var: Var, data: Data, values: list[Any]) -> None:
        """Move one point by one step, if all have the same x or else if all are on a line."""

        def is_enough() -> bool:
            if var.name == self.names()[0]:
                return any(value != values[0] for value in values)
            return self.evaluate(data[self.names()[0]], values)

        if len(values) < 3 or is_enough():
            return
        for k, step in product((len(values) - 1, 0, 1), (1, -1)):
            (low, high), old = element_ranges(var, data, [k])[0], values[k]
            values[k] = var.from_number(min(max(var.to_number(old) + step, low), high))
            if is_enough():
                return
            values[k] = old


class NoThreeCollinear(_OfPoints, frozen=True):
    usages = ("no_three_collinear(x, y)",)
    proposals = ("no_three_collinear({left}, {right})",)
    is_last = True

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        found, scope = super().resolve(resolver, call), resolver.scope
        if _MOST_POINTS < interval(scope[found.names()[0]].shape[0], scope)[1] < math.inf:
            hint = f"{call.name} looks at every pair, so it takes up to {_MOST_POINTS:,} points"
            raise resolver.text.error(call.node, hint)
        return found

    def evaluate(self, xs: list[Any], ys: list[Any]) -> bool:
        points = _whole(xs, ys)
        return all(_fits(point, points[:k]) for k, point in enumerate(points))

    def plan(self, scope: Scope, rule: Rule) -> None:
        x, y = (scope[name] for name in self.names())
        y.plan.use(self)
        y.plan.use(_Scattered(scope, x.name, y.name))

    def allows(self, var: Var, data: Data, before: list[Any], value: Any) -> bool:
        *earlier, point = _whole(data[self.names()[0]][: len(before) + 1], [*before, value])
        return _fits(point, earlier)


class _Scattered(Builder, Struct, frozen=True, dict=True):
    """Moves each point that is in line with two before it, no further than it takes."""

    scope: Scope
    x: str
    y: str
    survives_sorting = True

    def draw_columns(self, draw: Draw, made: dict[Var, list[Any]]) -> None:
        data, names = dict(draw.data), self.scope.step_of(self.y).names
        for var in (self.scope[name] for name in names):
            drawn = made.get(var) or fill(Draw(draw.rng, draw.style, var, data, draw.count))
            data[var.name] = made[var] = drawn
        axes, placed = [self.scope[self.x], self.scope[self.y]], list[Point]()
        for k in range(draw.count):
            start = point = [var.to_number(data[var.name][k]) for var in axes]
            for tries in range(_TRIES):
                if (*point,) not in placed[:2] and _fits((point[0], point[1]), placed):
                    break
                reach, point = (len(placed) + 2) << tries // 2, start[:]
                for axis, var in enumerate(axes):
                    if var.name in names:  # if x has a line of its own, it is settled by now
                        low, high = element_ranges(var, data, [k])[0]
                        centre = min(max(start[axis], low), high)
                        low, high = max(low, centre - reach), min(high, centre + reach)
                        point[axis] = draw_one(draw.rng, UNIFORM, low, high)
                        data[var.name][k] = var.from_number(point[axis])
            else:
                return  # the rule then rejects them
            placed.append((point[0], point[1]))


def _whole(xs: Sequence[Any], ys: Sequence[Any]) -> list[Point]:
    scale = math.lcm(*{value.denominator for value in (*xs, *ys)})
    return [(int(x * scale), int(y * scale)) for x, y in zip(xs, ys, strict=True)]


def _fits(point: Point, others: Sequence[Point]) -> bool:
    """Whether the point lies on no line through two of the others."""
    if len(others) < 2:
        return True
    directions = set()
    for x, y in others:
        dx, dy = x - point[0], y - point[1]
        if not (unit := math.gcd(dx, dy)):
            return False
        unit = -unit if dx < 0 or (dx == 0 and dy < 0) else unit
        directions.add((dx // unit, dy // unit))
    return len(directions) == len(others)
