"""One try at a random input. Each rule is checked as soon as it can be, so none is ever illegal."""

import math
import sys
from operator import sub
from random import Random
from typing import Any

from judge.format.expressions import KIND, Data
from judge.format.generating.arrays import EmptyRange, Rejected, number_range
from judge.format.generating.dimensions import draw_dimension
from judge.format.generating.kinds import KindOrder, count_ranges, draw_kinds
from judge.format.generating.repeats import LAST_NEW, Made, new_records
from judge.format.generating.style import Style
from judge.format.generating.tables import make_table
from judge.format.generating.values import ENDS, UNIFORM, Spread, any_spread, below, draw_one
from judge.format.spec import Block, Budget, Scope, Step
from judge.format.validate import broken_rule, length_of
from judge.format.variables import Draw, Var

_REDRAWS = 20  # of one variable or record, before the whole input is begun again


class TooLarge(Exception):
    """The input would have too many values or bytes, or a length that is no count."""

    def __init__(self, values_that_fit: int = sys.maxsize) -> None:
        self.values_that_fit = values_that_fit

    def next_size(self, size: int) -> int:
        return max(1, min(size, self.values_that_fit) // 2)


class Attempt:
    """`earlier` is the number of attempts that failed before this one."""

    repeats_records = True  # in a very long block

    def __init__(
        self, rng: Random, style: Style, most_values: int, most_bytes: int, earlier: int
    ) -> None:
        self.rng = rng
        self.style = style
        self.most_values = self.values_left = most_values
        self.most_bytes, self.bytes = most_bytes, 0
        self.earlier = earlier
        self.spreads: dict[Var, Spread] = {}

    def record(self, scope: Scope, outer: Data, room: float) -> Data:
        """`room` is about how many values it should hold."""
        data = dict(outer)
        if not self.style.is_large:
            room = max(1, room - scope.scalar_count) / scope.growing_parts
        self._spend(scope.scalar_count, scope.scalar_bytes)
        for step in scope.steps:
            if isinstance(step, Block):
                self._block(step, data, room)
            elif step.shape:
                self._table(step, data)
            else:
                self._scalar(scope, step, data, room)
        return {name: data[name] for name in scope.keys} if outer else data

    def _spend(self, count: int, size: int) -> None:
        self.values_left -= count
        if self.values_left < 0 or count < 0:
            raise TooLarge
        self.bytes += size
        if self.bytes > self.most_bytes:
            raise TooLarge((self.most_values - self.values_left) * self.most_bytes // self.bytes)

    def _table(self, step: Step, data: Data) -> None:
        lengths = [length_of(length, data) for length in step.shape]
        if min(lengths) < 0:
            raise TooLarge
        cells, line_ends = math.prod(lengths), lengths[0] if len(lengths) > 1 else 0
        self._spend(max(cells, lengths[0]) * len(step.vars), cells * step.row_bytes + line_ends)
        self._fill(step, data, lengths)

    def _fill(self, step: Step, data: Data, lengths: list[int]) -> None:
        make_table(self.rng, self.style, step, data, lengths, {})

    def _scalar(self, scope: Scope, step: Step, data: Data, room: float) -> None:
        var, rng, rules = step.vars[0], self.rng, step.unsure_rules
        plan, (low, high) = var.plan, number_range(var, data)
        for redraw in range(_REDRAWS):
            if var.choices:
                value = self._choice(var, redraw)
            elif plan.builders and (number := self._built(var, data, redraw)) is not None:
                value = var.from_number(number)
            elif var.is_dimension:
                nudge = redraw + self.earlier
                value = draw_dimension(rng, self.style, scope, var, data, room, low, high, nudge)
            elif plan.role == "index":
                value = self._index(scope, var, low, high, redraw)
            else:
                value = var.from_number(draw_one(rng, self._spread(scope, var, redraw), low, high))
            if plan.builders and not var.choices:
                value = var.from_number(var.repaired(data, [var.to_number(value)])[0])
            data[var.name] = value
            if not rules or (rule := broken_rule(rules, data)) is None:
                return
            if redraw == _REDRAWS - 1:
                raise Rejected(rule)

    def _choice(self, var: Var, redraw: int) -> Any:
        end = None if redraw else self.style.ends.get(var.name)
        if end is None:
            return self.rng.choice(var.choices)
        return min(var.choices) if end == "low" else max(var.choices)

    def _built(self, var: Var, data: Data, redraw: int) -> int | None:
        for builder in var.plan.builders:
            number = builder.draw_scalar(Draw(self.rng, self.style, var, data, 1), redraw)
            if number is not None:
                return number
        return None

    def _index(self, scope: Scope, var: Var, low: int, high: int, redraw: int) -> int:
        if self.style.stretched and not redraw:
            # The first index into a dimension goes to its start, the next to its end.
            peers = [v for v in scope.vars.values() if not v.shape and v.into == var.into]
            at_end = peers.index(var) % 2 == 1
            if len(peers) == 1 and not any(step.graph for step in scope.plain_steps()):
                at_end = self.style.scalars == Spread("max")  # a lone K <= N is an amount
            inset = below(self.rng, (high - low) // 50 + 1) if scope.block else 0
            return high - inset if at_end else low + inset
        if self.rng.random() < 0.75:
            return low + below(self.rng, high - low + 1)
        return draw_one(self.rng, ENDS, low, high)

    def _spread(self, scope: Scope, var: Var, redraw: int) -> Spread:
        if redraw:
            return UNIFORM if redraw > 2 and redraw % 2 else any_spread(self.rng)
        if var not in self.spreads:  # a variable keeps its spread from record to record
            chosen = self.style.spread if scope.block else self.style.scalars
            self.spreads[var] = chosen or any_spread(self.rng)
        return self.spreads[var]

    def _block(self, block: Block, data: Data, room: float) -> None:
        count = length_of(block.count, data)
        if not 0 <= count <= self.values_left:
            raise TooLarge
        left = [budget.limit.value(data) for budget in block.budgets]
        seen: set[Any] = set()
        inner, records = block.plan.start(data), list[Data]()
        kinds = self._kinds(block, data, count)
        order = (
            KindOrder(self.rng, kinds, count_ranges(block, data)) if block.plan.is_ordered else None
        )
        is_long = self.repeats_records and count > 5 * LAST_NEW and not self.earlier
        new = new_records(block) if is_long else math.inf
        made: dict[int, list[Made]] = {}  # by kind, if some may be repeated
        for number, kind in enumerate(kinds, 1):
            later = count - number
            if (
                number > new
                and later > LAST_NEW
                and self._repeat(made.get(kind), left, later, records)
            ):
                continue
            inner.update(block.at(number))
            values_left, bytes = self.values_left, self.bytes
            for budget, rest in zip(block.budgets, left, strict=True):
                even = self.style.is_large and not isinstance(rest, float)
                inner[budget.key] = rest // (later + 1) if even else rest - later * budget.smallest
            if order is None:
                record = self._new_record(block, kind, inner, max(room / count, 3), seen)
            else:
                record = self._next_in_order(block, order, inner, max(room / count, 3), seen)
                block.plan.count(inner, record)
            terms = [_share(budget, inner, record) for budget in block.budgets]
            left[:] = map(sub, left, terms)
            records.append(record)
            if count > new:
                cost = values_left - self.values_left, self.bytes - bytes
                made.setdefault(kind, []).append(Made(record, *cost, terms))
        data[block.name] = records
        if rule := broken_rule(block.rules, data):
            raise Rejected(rule)

    def _repeat(
        self, made: list[Made] | None, left: list[Any], later: int, records: list[Data]
    ) -> bool:
        """Append an earlier record, if the one that is drawn leaves the later ones their share."""
        if not made:
            return False
        again = made[int(self.rng.random() * len(made))]
        if left:
            if any(term * (later + 1) > rest for term, rest in zip(again.terms, left, strict=True)):
                return False
            left[:] = map(sub, left, again.terms)
        self._spend(again.values, again.bytes)
        records.append(again.record)
        return True

    def _kinds(self, block: Block, data: Data, count: int) -> list[int]:
        return draw_kinds(self.rng, self.style, block, data, count)

    def _next_in_order(
        self, block: Block, order: KindOrder, data: Data, room: float, seen: set[Any]
    ) -> Data:
        """A record of the first kind that the lines before it allow."""
        refusal: Exception = EmptyRange()
        for kind in order.options():
            if rule := broken_rule(block.plan.guards.get(kind, ()), data):
                refusal = Rejected(rule)
                continue
            try:
                record = self._new_record(block, kind, data, room, seen)
            except (Rejected, EmptyRange) as error:
                refusal = error
            else:
                order.take(kind)
                return record
        raise refusal

    def _new_record(self, block: Block, kind: int, data: Data, room: float, seen: set[Any]) -> Data:
        """A record that repeats none in `seen`, if a few tries find one."""
        style, spreads, spent = self.style, self.spreads, (self.values_left, self.bytes)
        try:
            for redraw in range(_REDRAWS):
                self.values_left, self.bytes = spent
                try:
                    record = self.record(block.bodies[kind], data, room + redraw)
                    rules = block.plan.rules.get(kind)
                    if rules and (rule := broken_rule(rules, data | record)):
                        raise Rejected(rule)
                except (Rejected, EmptyRange):
                    if redraw >= 5:
                        raise
                else:
                    record[KIND] = kind
                    if not block.unique_terms or _is_new(block, data | record, seen):
                        break
                self.style, self.spreads = Style(style.size, spread=UNIFORM), {}
            return record
        finally:
            self.style, self.spreads = style, spreads


def _share(budget: Budget, data: Data, record: Data) -> Any:
    term = budget.terms[record[KIND]]
    return 0 if term is None else term.value(data | record)


def _is_new(block: Block, data: Data, seen: set[Any]) -> bool:
    terms = enumerate(each[data[KIND]] for each in block.unique_terms)
    keys = {(k, term.value(data)) for k, term in terms if term is not None}
    if not seen.isdisjoint(keys):
        return False
    seen |= keys
    return True
