"""Arrays in order: `sorted(A)` and its three relatives."""

import operator
from typing import Any

from judge.format.constructs.arrays.distinct import Distinct
from judge.format.constructs.base import Construct
from judge.format.expressions import Data
from judge.format.spec import Scope
from judge.format.variables import Rule, Var

_NEIGHBOURS = {
    "sorted": operator.le,
    "increasing": operator.lt,
    "nonincreasing": operator.ge,
    "decreasing": operator.gt,
}


class Ordering(Construct, frozen=True):
    usages = tuple(f"{name}(A)" for name in _NEIGHBOURS)
    proposals = tuple(name + "({sequence})" for name in _NEIGHBOURS)

    def evaluate(self, values: list[Any]) -> bool:
        return all(map(_NEIGHBOURS[self.function], values, values[1:]))

    def plan(self, scope: Scope, rule: Rule) -> None:
        super().plan(scope, rule)
        if self.function in ("increasing", "decreasing"):
            Distinct("distinct", self.args).plan(scope, rule)

    def arrange(self, values: list[Any]) -> None:
        values.sort(reverse=self.function in ("nonincreasing", "decreasing"))

    def allows(self, var: Var, data: Data, before: list[Any], value: Any) -> bool:
        return not before or _NEIGHBOURS[self.function](before[-1], value)
