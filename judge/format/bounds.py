"""Solving constraints for their last variable, so that values are drawn in range, not filtered.

What a later variable needs is passed back to the earlier ones (Fourier-Motzkin elimination):
from msgspec import Struct
from `1 <= l < r <= N` it follows that l < N and that N >= 2.
"""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from judge.format.errors import FormatError
from judge.format.expressions import (
    OPERATORS,
    POSITION,
    Binary,
    Call,
    Const,
    Counter,
    Each,
    Expr,
    Item,
    Name,
    Share,
    combine,
)
from judge.format.spec import Scope
from judge.format.variables import Bound, Rule, Var

Interval = tuple[Any, Any]
ANYTHING: Interval = (-math.inf, math.inf)


class Measure(Call, frozen=True):
    """A number that sums up many values, such as `sum(A)`. Planning can solve for it."""

    def interval(self, scope: Scope, known: Mapping[str, Interval] | None) -> Interval:
        return ANYTHING

    def limit(self, scope: Scope, bound: Bound, upper: bool) -> None:
        """Take note of a bound on it, which reads only values from before those it sums up."""


def interval(expr: Expr, scope: Scope, known: Mapping[str, Interval] | None = None) -> Interval:
    """Limits that the expression's value never passes, given narrower ones for some scalars."""
    if isinstance(expr, Const) and not isinstance(expr.constant, str):
        return expr.constant, expr.constant
    if isinstance(expr, Name | Each | Item):
        if known and expr.name in known:
            return known[expr.name]
        plan = scope[expr.name].plan
        return plan.least, plan.most
    if isinstance(expr, Counter):
        return 1, interval(expr.last, scope, known)[1]
    try:
        if isinstance(expr, Binary):
            return combine_intervals(
                expr.op, *(interval(side, scope, known) for side in expr.children())
            )
        if isinstance(expr, Measure):
            return expr.interval(scope, known)
        if isinstance(expr, Call):
            return _of_call(expr, scope, known)
    except (ArithmeticError, ValueError):
        pass
    return ANYTHING


def combine_intervals(op: str, left: Interval, right: Interval) -> Interval:
    if op == "%":
        return (0, right[1]) if right[0] > 0 else ANYTHING
    monotonic = op in ("+", "-", "*") or (left[0] >= 1 if op == "**" else right[0] > 0)
    monotonic = monotonic or (op == "**" and left[0] >= 0 and right[0] > 0)
    corners = [OPERATORS[op](a, b) for a in left for b in right] if monotonic else [math.nan]
    return ANYTHING if any(c != c for c in corners) else (min(corners), max(corners))


def _of_call(call: Call, scope: Scope, known: Mapping[str, Interval] | None) -> Interval:
    lows, highs = zip(*(interval(arg, scope, known) for arg in call.args), strict=True)
    if call.function in ("min", "least", "most"):
        return min(lows), min(highs)
    if call.function == "max":
        return max(lows), max(highs)
    return (0, max(-lows[0], highs[0])) if call.function == "abs" else ANYTHING


def element_count(var: Var) -> Expr:
    return var.shape[0] if len(var.shape) == 1 else combine("*", *var.shape)


def stated_range(*vars: Var, as_written: bool = False) -> tuple[Expr, Expr] | None:
    """The first and last value that the variables' bounds name, such as a graph's vertices.

    A tighter bound that is added later, as for a slow reference, does not change it.
    """

    def counts(bound: Bound) -> bool:
        is_written = len(bound.rules) == 1 and POSITION not in bound.expr.counters()
        return not bound.arrays and (is_written or not as_written)

    lows = [bound for var in vars for bound in var.plan.bounds.lows if counts(bound)]
    highs = [bound for var in vars[::-1] for bound in var.plan.bounds.highs if counts(bound)]
    if not lows or not highs:
        return None
    # What the user wrote says more than what follows from it, and N more than its maximum.
    low = min(lows, key=lambda bound: len(bound.rules))
    high = min(highs, key=lambda bound: (isinstance(bound.expr, Const), len(bound.rules)))
    first = combine("+", low.expr, Const(int(low.strict)))
    return first, combine("-", high.expr, Const(int(high.strict)))


def require(scope: Scope, small: Expr, large: Expr, strict: bool, rules: tuple[Rule, ...]) -> None:
    """Record `small <= large` as a bound on its last variable, if it can be solved for it."""
    if isinstance(small, Const) and isinstance(large, Const):
        if not OPERATORS["<" if strict else "<="](small.constant, large.constant):
            raise contradiction(rules)
        return
    if isinstance(small, Call) and small.function in ("abs", "most", "max"):
        for part in _parts(small):
            require(scope, part, large, strict, rules)
        return
    if isinstance(large, Call) and large.function in ("min", "least"):
        for part in _parts(large):
            require(scope, small, part, strict, rules)
        return
    names = small.names() + large.names()
    last = max(names, key=scope.order_of, default="")
    if names.count(last) != 1:
        return
    upper = last in small.names()
    solved = _solve(scope, last, *((small, large) if upper else (large, small)), upper)
    if solved is not None:
        subject, limit, upper = solved
        _record(scope, subject, Bound(limit, strict, rules, limit.arrays()), upper)


def require_comparison(scope: Scope, comparison: Binary, rule: Rule) -> None:
    left, right = comparison.children()
    if comparison.op != "!=" and scope.kind(left) == scope.kind(right) == "a number":
        require(scope, left, right, comparison.op == "<", (rule,))
        if comparison.op == "==":
            require(scope, right, left, False, (rule,))


def _parts(call: Call) -> Sequence[Expr]:
    """What a maximum is the highest of, or a minimum the lowest."""
    if call.function == "abs":
        return call.args[0], combine("-", Const(0), call.args[0])
    if call.function in ("most", "least"):
        return [Each(name) for name in call.names()]
    return call.args


def _solve(
    scope: Scope, name: str, side: Expr, other: Expr, upper: bool
) -> tuple[Expr, Expr, bool] | None:
    """Move everything but the part that reads `name` over to the other side."""
    while isinstance(side, Binary):
        on_left = name in side.left.names()
        inner, rest = (side.left, side.right) if on_left else (side.right, side.left)
        positive = interval(rest, scope)[0] > 0
        if side.op == "+":
            other = combine("-", other, rest)
        elif side.op == "-" and on_left:
            other = combine("+", other, rest)
        elif side.op == "-":
            other, upper = combine("-", rest, other), not upper
        elif side.op == "*" and positive:
            other = combine("/", other, rest)
        elif side.op == "/" and on_left and positive:
            other = combine("*", other, rest)
        elif side.op == "/" and not on_left and _positive(scope, inner, other):
            other, upper = combine("/", rest, other), not upper
        elif side.op == "**" and on_left and _has_root(scope, side):
            other = combine("root", other, rest)
        else:
            return None
        side = inner
    return side, other, upper


def _has_root(scope: Scope, power: Binary) -> bool:
    """Whether an expression is the square or the cube of a whole number that is never negative."""
    base, degree = power.children()
    is_low = degree in (Const(2), Const(3)) and is_integer(degree, scope)
    return is_low and is_integer(base, scope) and interval(base, scope)[0] >= 0


def _positive(scope: Scope, *exprs: Expr) -> bool:
    return all(interval(expr, scope)[0] > 0 for expr in exprs)


def _record(scope: Scope, subject: Expr, bound: Bound, upper: bool) -> None:
    per_element = POSITION in bound.expr.counters()
    if isinstance(subject, Name | Each):
        var = scope[subject.name]
        aligned = not var.shape or all(scope[name].shape == var.shape for name in bound.arrays)
        # A limit that changes from record to record says nothing about a variable outside them.
        varies = any(isinstance(part, Counter | Share) for part in bound.expr.walk())
        local = var.name in scope.vars and (var.shape or not per_element)
        if aligned and (local or not varies):
            var.plan.bounds.add(bound, upper)
    elif isinstance(subject, Measure) and not bound.arrays and not per_element:
        subject.limit(scope, bound, upper)


def propagate(top: Scope) -> None:
    """Pass bounds back to earlier variables, then work out every variable's overall range."""
    variables = sorted(top.all_vars(), key=lambda pair: pair[0].order)
    for var, scope in variables:
        _settle_range(var, scope)
    for var, scope in reversed(variables):
        _eliminate(var, scope)
        if always_read(scope):
            for need in (need for builder in var.plan.builders for need in builder.pass_back(var)):
                require(scope, need.small, need.large, need.strict, need.rules)
    for var, scope in variables:
        _settle_range(var, scope)


def _eliminate(var: Var, scope: Scope) -> None:
    """A variable has a value only if each of its lower bounds is below each upper one."""
    siblings = {other.name for other in scope.vars.values() if other.shape == var.shape}
    for low in list(var.plan.bounds.lows):
        for high in list(var.plan.bounds.highs):
            names = low.expr.names() + high.expr.names()
            last = max(names, key=scope.order_of, default=None)
            # An array that may be empty puts no demand on what comes before it.
            if last is not None and last not in siblings and not surely_present(var, scope):
                continue
            whole = not var.decimals and all(is_integer(b.expr, scope) for b in (low, high))
            gap = low.strict + high.strict if whole else 0
            rules = tuple(dict.fromkeys(low.rules + high.rules))
            require(scope, combine("+", low.expr, Const(gap)), high.expr, False, rules)


def is_integer(expr: Expr, scope: Scope) -> bool:
    return not any(
        (isinstance(part, Binary) and part.op in ("/", "root"))
        or (isinstance(part, Const) and isinstance(part.constant, Fraction))
        or (isinstance(part, Name | Each | Item) and scope[part.name].decimals)
        for part in expr.walk()
    )


def surely_present(var: Var, scope: Scope) -> bool:
    return all(interval(length, scope)[0] >= 1 for length in var.shape) and always_read(scope)


def always_read(scope: Scope) -> bool:
    """Whether every input has a record of this scope."""
    while scope.block is not None and scope.parent is not None:
        if len(scope.block.bodies) > 1 or interval(scope.block.count, scope.parent)[0] < 1:
            return False
        scope = scope.parent
    return True


def lowest(limit: Any, strict: bool, scale: int = 1) -> Any:
    """The first multiple of 1/scale that a lower bound admits, times scale."""
    if isinstance(limit, float):
        return limit
    return math.floor(limit * scale) + 1 if strict else math.ceil(limit * scale)


def highest(limit: Any, strict: bool, scale: int = 1) -> Any:
    return -lowest(-limit, strict, scale)


def _settle_range(var: Var, scope: Scope) -> None:
    if var.is_text:
        return
    scale = 10**var.decimals
    lows = [(lowest(interval(b.expr, scope)[0], b.strict, scale), b) for b in var.plan.bounds.lows]
    highs = [
        (highest(interval(b.expr, scope)[1], b.strict, scale), b) for b in var.plan.bounds.highs
    ]
    low = max(lows, key=lambda pair: pair[0], default=(-math.inf, None))
    high = min(highs, key=lambda pair: pair[0], default=(math.inf, None))
    if low[1] and high[1] and low[0] > high[0]:
        raise contradiction(
            _reasons(low[1], scope, upper=False) + _reasons(high[1], scope, upper=True)
        )
    var.plan.least, var.plan.most = (
        Fraction(end, scale) if var.decimals and isinstance(end, int) else end
        for end in (low[0], high[0])
    )


def _reasons(bound: Bound, scope: Scope, upper: bool) -> tuple[Rule, ...]:
    """The rules behind a bound, and behind the same side of the variables that it reads."""
    read = (var.plan.bounds for name in bound.expr.names() if (var := scope.find(name)))
    behind = (other for bounds in read for other in (bounds.highs if upper else bounds.lows))
    return (*(rule for other in behind for rule in other.rules), *bound.rules)


def contradiction(rules: Sequence[Rule]) -> FormatError:
    texts = " and ".join(f"`{text}`" for text in dict.fromkeys(rule.text for rule in rules))
    return FormatError(f"no input can satisfy {texts}", rules[-1].place)
