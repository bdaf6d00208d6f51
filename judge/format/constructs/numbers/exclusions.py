"""A number that no element may be, as in `A != 0`. A comparison spells it, so it has no name."""

from msgspec import Struct

from judge.format.constructs.numbers.sieves import Sieve, sift
from judge.format.expressions import Const, Data, Each, Expr
from judge.format.spec import Scope


def plan_exclusion(scope: Scope, element: Expr, value: Expr) -> None:
    if isinstance(element, Each) and isinstance(value, Const) and isinstance(value.constant, int):
        sift(scope, element, _AllBut(value.constant))


class _AllBut(Sieve, Struct, frozen=True, dict=True):
    excluded: int

    def seek(self, number: int, direction: int, data: Data) -> int | None:
        return number + direction if number == self.excluded else number
