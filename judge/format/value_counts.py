"""How many values the rest of an input needs, given the lengths chosen so far."""

import math
from collections.abc import Mapping

from judge.format.bounds import Interval, interval
from judge.format.expressions import Expr
from judge.format.spec import Block, Scope


def fewest_values(scope: Scope, at: int, known: Mapping[str, Interval]) -> tuple[int, bool]:
    """The fewest values in the steps from `at` on, and whether they always hold just that many."""
    known, total, exact = dict(known), 0, True
    for step in scope.steps[at:]:
        if isinstance(step, Block):
            total += _length(step.count, scope, known)[0] * fewest_in_record(step, known)
            exact = False
        elif step.shape:
            lengths = [_length(length, scope, known) for length in step.shape]
            total += len(step.vars) * math.prod(least for least, _ in lengths)
            exact &= all(fixed for _, fixed in lengths)
        else:
            var = step.vars[0]
            total += not var.hidden
            lows = [interval(b.expr, scope, known)[0] for b in var.plan.bounds.lows if not b.arrays]
            known[var.name] = max([var.least, *lows]), var.most
    return total, exact


def fewest_in_record(block: Block, known: Mapping[str, Interval]) -> int:
    return min(len(body.literals) + fewest_values(body, 0, known)[0] for body in block.bodies)


def _length(expr: Expr, scope: Scope, known: Mapping[str, Interval]) -> tuple[int, bool]:
    low, high = interval(expr, scope, known)
    return math.ceil(max(low, 0)), low == high
