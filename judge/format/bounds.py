"""Solving constraints for their last variable, so that values are drawn in range, not filtered.

What a later variable needs is passed back to the earlier ones (Fourier-Motzkin elimination):
from `1 <= l < r <= N` it follows that l < N and that N >= 2.
"""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from judge.format.expressions import (
    OPERATORS,
    POSITION,
    Allowance,
    Binary,
    Call,
    Const,
    Counter,
    Each,
    Expr,
    Item,
    Name,
    Over,
    combine,
)
from judge.format.spec import Block, Bound, Bounds, Budget, FormatError, Rule, Scope, Var

Interval = tuple[Any, Any]
ANYTHING: Interval = (-math.inf, math.inf)
_MAX_BOUNDS = 12  # on each side of a variable; elimination could otherwise grow without end


def interval(expr: Expr, scope: Scope, known: Mapping[str, Interval] | None = None) -> Interval:
    """Limits that the expression's value never passes, given narrower ones for some scalars."""
    if isinstance(expr, Const) and not isinstance(expr.constant, str):
        return expr.constant, expr.constant
    if isinstance(expr, Name | Each | Item):
        if known and expr.name in known:
            return known[expr.name]
        return scope[expr.name].least, scope[expr.name].most
    if isinstance(expr, Counter):
        return 1, interval(expr.last, scope, known)[1]
    try:
        if isinstance(expr, Binary):
            return _combined(expr.op, *(interval(side, scope, known) for side in expr.children()))
        if isinstance(expr, Call):
            return _of_call(expr, scope, known)
    except (ArithmeticError, ValueError):
        pass
    return ANYTHING


def _combined(op: str, left: Interval, right: Interval) -> Interval:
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
    if call.function in ("sum", "count") and isinstance(array := call.args[0], Name):
        size = interval(element_count(scope[array.name]), scope)
        return _combined("*", size, (lows[0], highs[0]) if call.function == "sum" else (0, 1))
    return (0, max(-lows[0], highs[0])) if call.function == "abs" else ANYTHING


def element_count(var: Var) -> Expr:
    return var.shape[0] if len(var.shape) == 1 else combine("*", *var.shape)


def require(scope: Scope, small: Expr, large: Expr, strict: bool, rules: tuple[Rule, ...]) -> None:
    """Record `small <= large` as a bound on its last variable, if it can be solved for it."""
    if isinstance(small, Const) and isinstance(large, Const):
        if not OPERATORS["<" if strict else "<="](small.constant, large.constant):
            raise contradiction(rules)
        return
    if isinstance(small, Call) and small.function in ("abs", "most", "max"):
        for part in _each_below(small):
            require(scope, part, large, strict, rules)
        return
    if isinstance(large, Call) and large.function in ("min", "least"):
        for part in _each_below(large):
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


def _each_below(call: Call) -> Sequence[Expr]:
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
        else:
            return None
        side = inner
    return side, other, upper


def _positive(scope: Scope, *exprs: Expr) -> bool:
    return all(interval(expr, scope)[0] > 0 for expr in exprs)


def _record(scope: Scope, subject: Expr, bound: Bound, upper: bool) -> None:
    target: Bounds | None = None
    if isinstance(subject, Name | Each):
        var = scope[subject.name]
        aligned = not var.shape or all(scope[name].shape == var.shape for name in bound.arrays)
        # A limit that changes from record to record says nothing about a variable outside them.
        varies = any(isinstance(part, Counter | Allowance) for part in bound.expr.walk())
        local = var.name in scope.vars and (var.shape or not _counts_elements(bound.expr))
        target = var.bounds if aligned and (local or not varies) else None
    elif bound.arrays or _counts_elements(bound.expr):
        return
    elif isinstance(subject, Call) and isinstance(subject.args[0], Name):
        var = scope[subject.args[0].name]
        if subject.function == "sum":
            target = var.total
        elif subject.function == "count":
            target = var.counts.setdefault(subject.args[1].value({}), Bounds())
    elif isinstance(subject, Over) and upper:
        _share_out(scope, subject, bound)
    if target is not None:
        side = target.highs if upper else target.lows
        if bound not in side and (len(side) < _MAX_BOUNDS or len(bound.rules) == 1):
            side.append(bound)


def _counts_elements(expr: Expr) -> bool:
    return any(isinstance(part, Counter) and part.key == POSITION for part in expr.walk())


def _share_out(scope: Scope, total: Over, bound: Bound) -> None:
    """A budget such as `sum(N) <= 200000` bounds each record, and their number too."""
    block = scope.step_of(total.name)
    assert isinstance(block, Block)
    limit = combine("-", bound.expr, Const(int(bound.strict)))
    pairs = list(zip(block.bodies, total.terms, strict=True))
    smallest = min(0 if term is None else interval(term, body)[0] for body, term in pairs)
    if smallest < 0:
        return
    same = [b for b in block.budgets if (b.terms, b.limit) == (total.terms, limit)]
    key = same[0].key if same else f"{block.name}/{len(block.budgets)}"
    block.budgets = [b for b in block.budgets if b.key != key]
    block.budgets.append(Budget(key, total.terms, limit, smallest))
    for body, term in pairs:
        if term is not None:
            require(body, term, Allowance(key), False, bound.rules)
            require(body, term, limit, False, bound.rules)
    if smallest > 0:
        require(scope, combine("*", block.count, Const(smallest)), limit, False, bound.rules)


def propagate(top: Scope) -> None:
    """Pass bounds back to earlier variables, then work out every variable's overall range."""
    variables = [(var, scope) for scope in top.scopes() for var in scope.vars.values()]
    variables.sort(key=lambda pair: pair[0].order)
    for var, scope in variables:
        _settle_range(var, scope)
    for var, scope in reversed(variables):
        _eliminate(var, scope)
        _limit_length(var, scope)
    for var, scope in variables:
        _settle_range(var, scope)


def _eliminate(var: Var, scope: Scope) -> None:
    siblings = {other.name for other in scope.vars.values() if other.shape == var.shape}
    for low in list(var.bounds.lows):
        for high in list(var.bounds.highs):
            names = low.expr.names() + high.expr.names()
            last = max(names, key=scope.order_of, default=None)
            # An array that may be empty puts no demand on what comes before it.
            if last is not None and last not in siblings and not surely_present(var, scope):
                continue
            whole = not var.decimals and not any(_fractional(b.expr, scope) for b in (low, high))
            gap = low.strict + high.strict if whole else 0
            rules = tuple(dict.fromkeys(low.rules + high.rules))
            require(scope, combine("+", low.expr, Const(gap)), high.expr, False, rules)


def _limit_length(var: Var, scope: Scope) -> None:
    """A bound on an array's sum bounds its length too."""
    if not _always_read(scope):
        return
    for bound in var.total.highs if 0 < var.least < math.inf else ():
        least = combine("*", element_count(var), Const(var.least))
        reasons = (rule for low in var.bounds.lows for rule in low.rules)
        require(scope, least, bound.expr, bound.strict, (*reasons, *bound.rules))
    for bound in var.total.lows if 0 < var.most < math.inf else ():
        most = combine("*", element_count(var), Const(var.most))
        reasons = (rule for high in var.bounds.highs for rule in high.rules)
        require(scope, bound.expr, most, bound.strict, (*reasons, *bound.rules))


def _fractional(expr: Expr, scope: Scope) -> bool:
    return any(
        (isinstance(part, Binary) and part.op == "/")
        or (isinstance(part, Const) and isinstance(part.constant, Fraction))
        or (isinstance(part, Name | Each | Item) and scope[part.name].decimals)
        for part in expr.walk()
    )


def surely_present(var: Var, scope: Scope) -> bool:
    return all(interval(length, scope)[0] >= 1 for length in var.shape) and _always_read(scope)


def _always_read(scope: Scope) -> bool:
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
    if var.choices and isinstance(var.choices[0], str):
        return
    scale = 10**var.decimals
    lows = [(lowest(interval(b.expr, scope)[0], b.strict, scale), b) for b in var.bounds.lows]
    highs = [(highest(interval(b.expr, scope)[1], b.strict, scale), b) for b in var.bounds.highs]
    low = max(lows, key=lambda pair: pair[0], default=(-math.inf, None))
    high = min(highs, key=lambda pair: pair[0], default=(math.inf, None))
    if low[1] and high[1] and low[0] > high[0]:
        raise contradiction(
            _reasons(low[1], scope, upper=False) + _reasons(high[1], scope, upper=True)
        )
    var.least, var.most = (
        Fraction(end, scale) if var.decimals and isinstance(end, int) else end
        for end in (low[0], high[0])
    )


def _reasons(bound: Bound, scope: Scope, upper: bool) -> tuple[Rule, ...]:
    """The rules behind a bound, and behind the same side of the variables that it reads."""
    read = (var.bounds for name in bound.expr.names() if (var := scope.find(name)))
    behind = (other for bounds in read for other in (bounds.highs if upper else bounds.lows))
    return (*(rule for other in behind for rule in other.rules), *bound.rules)


def contradiction(rules: Sequence[Rule]) -> FormatError:
    texts = " and ".join(f"`{text}`" for text in dict.fromkeys(rule.text for rule in rules))
    return FormatError(f"no input can satisfy {texts}", rules[-1].place)
