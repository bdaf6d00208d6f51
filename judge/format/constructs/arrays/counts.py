"""How often a value occurs: `count(grid, "S") == 1`. Such a value is called a mark."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import combinations, product
from typing import Any

from judge.format.bounds import Interval, Measure, combine_intervals, element_count, interval
from judge.format.constructs.base import Construct
from judge.format.expressions import Data, Expr, Name
from judge.format.functions import flat
from judge.format.generating.arrays import EmptyRange
from judge.format.generating.enumeration import FREE_RANGE
from judge.format.spec import Scope
from judge.format.syntax.resolve import CallSyntax, Resolver
from judge.format.validate import limits
from judge.format.variables import Bound, Bounds, Builder, Draw, Enumerated, Var


class Count(Construct, Measure, frozen=True):
    usages = ('count(grid, "S") == 1',)
    proposals = tuple("count({array}, {mark}) " + n for n in ("== 1", ">= 1", "<= 1", "== 2"))
    form = "value"

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        var = resolver.array(call.args[0])
        return cls(call.name, (Name(var.name), resolver.element(var, call.args[1])))

    def evaluate(self, values: list[Any], mark: Any) -> int:
        return flat(values).count(mark)

    def interval(self, scope: Scope, known: Mapping[str, Interval] | None) -> Interval:
        size = interval(element_count(scope[self.names()[0]]), scope)
        return combine_intervals("*", size, (0, 1))

    def limit(self, scope: Scope, bound: Bound, upper: bool) -> None:
        counts = scope[self.names()[0]].plan.builder(_Marks).counts
        counts.setdefault(self.args[1].value({}), Bounds()).add(bound, upper)


class _Marks(Builder):
    """Places all the marks of one array, on a background of its other values."""

    def __init__(self) -> None:
        self.counts: dict[Any, Bounds] = {}

    def marks(self) -> Mapping[Any, Bounds]:
        return self.counts

    def _wanted(self, data: Data, fixed: Mapping[int, Any]) -> dict[Any, tuple[Any, Any]]:
        """The fewest and the most of each mark, apart from those among the fixed elements."""
        placed, found = Counter(fixed.values()), {}
        for mark, bounds in self.counts.items():
            least, most = limits(bounds, data)
            found[mark] = least - placed[mark], most - placed[mark]
        return found

    def adjust(self, draw: Draw, values: list[Any]) -> None:
        rng, var, stretched = draw.rng, draw.var, draw.style.stretched
        if not var.choices:  # numbers were drawn from a range that holds the marks too
            low, high = var.span
            nearby = map(var.from_number, range(low, min(high, low + len(self.counts)) + 1))
            other = next((value for value in nearby if value not in self.counts), values[0])
            values[:] = [other if value in self.counts else value for value in values]
        fixed = var.fixed_values(draw.data)
        free = [k for k in range(len(values)) if k not in fixed] if fixed else range(len(values))
        wanted = self._wanted(draw.data, fixed)
        spare = len(free) - sum(max(0, least) for least, _ in wanted.values())
        required: list[Any] = []
        optional: list[Any] = []
        for mark, (least, most) in wanted.items():
            least = max(0, least)
            room = min(most - least, spare)
            if room < 0:
                raise EmptyRange(var)
            extra = room if stretched else rng.randint(0, rng.choice((room, min(room, 4))))
            spare -= extra
            required += [mark] * least
            optional += [mark] * extra
        spots = rng.sample(free, len(required) + len(optional))
        if stretched and len(free) > len(spots) + 2:
            spots = [free[0], free[-1], *(spot for spot in spots if free[0] < spot < free[-1])]
        for spot, mark in zip(spots, required + optional, strict=False):
            values[spot] = mark

    def listing(
        self, var: Var, data: Data, count: int, size: int, affords: Callable[[int, int], bool]
    ) -> Enumerated | None:
        """Each placing of the marks on each background. Only optional marks add to the size."""
        plain = [choice for choice in var.choices if choice not in self.counts]

        def placings(marks: list[Any], cells: list[Any], size: int) -> Enumerated:
            empty = [k for k, cell in enumerate(cells) if cell is None]
            if not marks:
                for background in map(iter, product(plain, repeat=len(empty))):
                    yield [next(background) if cell is None else cell for cell in cells], size
                return
            mark, least, most = marks[0]
            least = max(0, least)
            for extra in range(min(most, len(empty)) - least + 1):
                if not affords(extra, size):
                    break
                for spots in combinations(empty, least + extra):
                    placed = [mark if k in spots else cell for k, cell in enumerate(cells)]
                    yield from placings(marks[1:], placed, size - extra)
            yield None

        if not 0 < len(plain) <= FREE_RANGE or var.symmetric:
            return None
        fixed = var.fixed_values(data)
        marks = [(mark, *ends) for mark, ends in self._wanted(data, fixed).items()]
        return placings(marks, [fixed.get(k) for k in range(count)], size)
