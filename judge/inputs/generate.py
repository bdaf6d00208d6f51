"""Random legal inputs. Every rule is checked as soon as it can be, so none is ever illegal."""

import math
from collections import Counter
from dataclasses import replace
from random import Random
from typing import Any

from judge.inputs.arrays import NoRoom, element_ranges, fill, number_range, pinned, shaped
from judge.inputs.expressions import KIND, RECORD_NUMBER, Call, Data
from judge.inputs.functions import flat, reach
from judge.inputs.graphs import SHAPES, build_edges
from judge.inputs.spec import Block, Format, FormatError, Graph, Rule, Scope, Step, Var
from judge.inputs.style import Style, small_style
from judge.inputs.validate import broken_rule, length_of, violations
from judge.inputs.values import UNIFORM, Spread, any_spread, below, draw_one

MAX_VALUES = 5_000_000
_REDRAWS = 20  # of one variable or row, before the whole input is begun again


class Rejected(Exception):
    """A rule turned down everything that was tried."""


class TooLarge(Exception):
    pass


class Unsatisfied(FormatError):
    """No legal input was found."""


def generate(format: Format, rng: Random, style: Style | None = None) -> Data:
    """A legal input in the given style, or in a random small one."""
    blamed: Counter[Rule] = Counter()
    wanted = style or small_style(rng)
    tries = 60 if wanted.size <= 2000 else 5
    for attempt in range(tries):
        # The first tries insist on the size; in the end the smallest input may simply be larger.
        ceiling = min(MAX_VALUES, 3 * wanted.size + 100) if attempt < tries // 4 else MAX_VALUES
        try:
            return _Maker(rng, wanted, ceiling, attempt).record(format.top, {}, wanted.size)
        except TooLarge:
            wanted = replace(wanted, size=wanted.size // 2)
        except Rejected as rejection:
            blamed[rejection.args[0]] += 1
        except NoRoom as no_room:
            var = no_room.args[0]
            sides = [var.bounds, *var.counts.values()]
            blamed.update({r for side in sides for b in side.lows + side.highs for r in b.rules})
        if style is None and attempt % 4 == 3:
            wanted = small_style(rng)
    raise _unsatisfied(format, blamed)


def _unsatisfied(format: Format, blamed: Counter[Rule]) -> Unsatisfied:
    if not blamed:
        message = f"found no input of under {MAX_VALUES:,} values that has these lengths"
        return Unsatisfied(message, format.variables()[0].place)
    ranked = sorted(blamed, key=lambda rule: (-blamed[rule], rule.text))
    texts = dict.fromkeys(f"`{r.text}`" for r in ranked if blamed[r] * 4 >= blamed[ranked[0]])
    return Unsatisfied(f"nearly every input is rejected by {' and '.join(texts)}", ranked[0].place)


def check_satisfiable(format: Format) -> None:
    """Raise Unsatisfied, naming the constraints, when they reject nearly everything."""
    for seed in range(8):
        try:
            generate(format, Random(seed))
        except Unsatisfied:
            if seed == 7:
                raise
        else:
            return


class _Maker:
    def __init__(self, rng: Random, style: Style, ceiling: int, attempt: int) -> None:
        self.rng = rng
        self.style = style
        self.values_left = ceiling
        self.attempt = attempt
        self.spreads: dict[Var, Spread] = {}

    def record(self, scope: Scope, outer: Data, room: float) -> Data:
        data, record = dict(outer), {}
        for step in scope.steps:
            if isinstance(step, Block):
                record[step.name] = self._block(step, data, room)
                continue
            if step.shape:
                self._arrays(step, data)
            else:
                self._scalar(scope, step, data, room)
            for var in step.vars:
                record[var.name] = data[var.name]
        return record

    def _spend(self, count: int) -> None:
        self.values_left -= count
        if self.values_left < 0 or count < 0:
            raise TooLarge

    def _scalar(self, scope: Scope, step: Step, data: Data, room: float) -> None:
        var = step.vars[0]
        low, high = number_range(var, data)
        for redraw in range(_REDRAWS):
            if var.choices:
                data[var.name] = self._choice(var, redraw)
            elif var.reachable:
                tails, heads, start = var.reachable
                found = reach(data[tails], data[heads], start.value(data))
                far = (self.style.stretched or self.rng.random() < 0.4) and not redraw
                data[var.name] = found[-1] if far else self.rng.choice(found)
            elif var.role in ("length", "range") or var.forces_length:
                data[var.name] = self._dimension(scope, var, data, room, low, high, redraw)
            else:
                spread = UNIFORM if redraw > 2 and redraw % 2 else self._spread(scope, var, redraw)
                data[var.name] = var.from_number(draw_one(self.rng, spread, low, high))
            if (rule := broken_rule(step.rules, data)) is None:
                return
        raise Rejected(rule)

    def _choice(self, var: Var, redraw: int) -> Any:
        end = None if redraw else self.style.ends.get(var.name)
        return {"low": min, "high": max}.get(end or "", self.rng.choice)(var.choices)

    def _spread(self, scope: Scope, var: Var, redraw: int) -> Spread:
        if var.role == "index" and self.style.stretched and not redraw:
            # The first index into a dimension goes to its start, the next to its end.
            earlier = sum(
                v.into == var.into
                for v in scope.vars.values()
                if not v.shape and v.order < var.order
            )
            return Spread("max" if earlier % 2 else "min")
        if var.role == "index":
            return UNIFORM if self.rng.random() < 0.75 else Spread("ends")
        if redraw:
            return any_spread(self.rng)
        if var not in self.spreads:  # a variable keeps its spread from record to record
            chosen = self.style.spread if scope.block else self.style.scalars
            self.spreads[var] = chosen or any_spread(self.rng)
        return self.spreads[var]

    def _dimension(
        self, scope: Scope, var: Var, data: Data, room: float, low: int, high: int, redraw: int
    ) -> int:
        rng, end = self.rng, self.style.ends.get(var.name)
        nudge = redraw + self.attempt  # steps away from an end that some rule rejects
        if end == "low":
            return min(high, low + nudge)
        if end in ("spine", "dense"):
            return min(max(_for_shape(scope, var, data, end), low), high)
        takes_room = var.role == "length" or var.forces_length
        if not takes_room and end == "high":
            return max(low, high - nudge)
        if not takes_room and self.style.size < 2000 and rng.random() < 0.12:
            return draw_one(rng, any_spread(rng), low, high)
        known = [data[name] for name in var.partners if name in data]
        share = room / var.width / max(1, math.prod(min(size, MAX_VALUES) for size in known))
        power = var.power
        if var.role != "length" and end is None:  # vertices: few make a dense graph
            share, power = (share / 2.5, 1) if rng.random() < 0.6 else (share, 2)
        elif end is None and rng.random() < 0.85:  # else one side is long and the others short
            power += len(var.partners) - len(known)
        top = max(low, min(high, int(share ** (1 / power) + 0.5)))
        if end == "high":
            return max(low, top - nudge)
        if self.style.size >= 2000:
            return rng.randint((low + top + 1) // 2, top)
        if top == low:
            top = min(high, low + rng.choice((0, 0, 1, 1, 2)) + redraw)
        return low + max(below(rng, top - low + 1), below(rng, top - low + 1))

    def _block(self, block: Block, data: Data, room: float) -> list[Data]:
        count = length_of(block.count, data)
        self._spend(count)
        kinds = self._kinds(len(block.bodies), count)
        left = [budget.limit.value(data) for budget in block.budgets]
        seen: set[Any] = set()
        inner, records = dict(data), []
        for number, kind in enumerate(kinds, 1):
            inner[RECORD_NUMBER] = number
            later = count - number
            for budget, rest in zip(block.budgets, left, strict=True):
                even = self.style.size >= 2000 and not isinstance(rest, float)
                inner[budget.key] = rest // (later + 1) if even else rest - later * budget.smallest
            record = self._new_record(block, kind, inner, max(room / count, 4), seen)
            for k, budget in enumerate(block.budgets):
                if (term := budget.terms[kind]) is not None:
                    left[k] -= term.value(inner | record)
            records.append(record)
        data[block.name] = records
        if rule := broken_rule(block.rules, data):
            raise Rejected(rule)
        return records

    def _kinds(self, kinds: int, count: int) -> list[int]:
        weights = [self.rng.random() + 0.15 for _ in range(kinds)]
        if self.style.kind is not None:
            weights[self.style.kind % kinds] = 20.0 * kinds
        return self.rng.choices(range(kinds), weights, k=count)

    def _new_record(self, block: Block, kind: int, data: Data, room: float, seen: set[Any]) -> Data:
        style = self.style
        try:
            for redraw in range(_REDRAWS):
                try:
                    record = self.record(block.bodies[kind], data, room + redraw) | {KIND: kind}
                except (Rejected, NoRoom):
                    if redraw >= 3:
                        raise
                    continue
                terms = enumerate(distinct[kind] for distinct in block.distinct)
                keys = {(k, term.value(data | record)) for k, term in terms if term is not None}
                if seen.isdisjoint(keys):
                    break
                self.style, self.spreads = Style(style.size, spread=UNIFORM, density=0.9), {}
            seen |= keys
            return record
        finally:
            self.style = style

    def _arrays(self, step: Step, data: Data) -> None:
        lengths = [length_of(length, data) for length in step.shape]
        count = math.prod(lengths) if min(lengths) >= 0 else -1
        self._spend(max(count, lengths[0]) * len(step.vars) if count >= 0 else -1)
        for _ in range(3):
            made = self._edges(step.graph, data, count) if step.graph else {}
            for var in step.vars:
                values = made[var] if var in made else fill(self.rng, self.style, var, data, count)
                data[var.name] = pinned(var, shaped(var, values, lengths), data)
            if (rule := self._mend(step, data, lengths)) is None:
                return
        raise Rejected(rule)

    def _edges(self, graph: Graph, data: Data, count: int) -> dict[Var, list[int]]:
        first = graph.first.value(data)
        shape = self.style.shape or self.rng.choice(SHAPES)
        tidy = self.style.stretched or self.rng.random() < 0.15
        vertices = max(0, int(graph.last.value(data) - first + 1))
        edges = build_edges(self.rng, graph, vertices, count, shape, tidy)
        if edges is None:
            raise NoRoom(graph.tail)
        tails, heads = ([int(first) + edge[end] for edge in edges] for end in (0, 1))
        if graph.route and edges:
            start, goal = (end.value(data) for end in graph.route)
            if goal not in reach(tails, heads, start):
                tails[-1], heads[-1] = reach(tails[:-1], heads[:-1], start)[-1], goal
        return {graph.tail: tails, graph.head: heads}

    def _mend(self, step: Step, data: Data, lengths: list[int]) -> Rule | None:
        """Redraw the rows that break a rule. Returns a rule that is still broken."""
        ends = (step.graph.tail, step.graph.head) if step.graph else ()
        for redraw in range(_REDRAWS):
            if (rule := broken_rule(step.rules, data)) is None:
                return None
            rows = _rows_at_fault(rule, data)
            free = [v for v in step.vars if v not in ends and not v.distinct and not v.direction]
            if not rows or not free:
                return rule
            for var in free:
                values = list(flat(data[var.name]))
                for row, (low, high) in zip(rows, element_ranges(var, data, rows), strict=True):
                    spread = (
                        Spread("near", 4 << redraw) if redraw < 6 and len(rows) < 50 else UNIFORM
                    )
                    values[row] = var.from_number(draw_one(self.rng, spread, low, high))
                data[var.name] = pinned(var, shaped(var, values, lengths), data)
        return broken_rule(step.rules, data)


def _rows_at_fault(rule: Rule, data: Data) -> list[int]:
    if rule.arrays:
        return list(violations(rule, data))
    if isinstance(rule.expr, Call) and rule.expr.function == "distinct":
        rows = zip(*(flat(data[name]) for name in rule.expr.names()), strict=True)
        first: dict[Any, int] = {}
        return [k for k, row in enumerate(rows) if first.setdefault(row, k) != k]
    return []


def _for_shape(scope: Scope, var: Var, data: Data, end: str) -> int:
    """The edges of a tree on the vertices drawn, or the vertices that the most edges fill."""
    for step in scope.steps:
        if isinstance(step, Step) and step.graph:
            vertices, edges = step.graph.last.names(), step.shape[0].names()
            if end == "spine" and var.name in edges and all(name in data for name in vertices):
                return int(step.graph.last.value(data) - step.graph.first.value(data))
            if end == "dense" and var.name in vertices and edges:
                most = min(scope[edges[0]].most, MAX_VALUES)
                return math.isqrt(most * (1 if step.graph.reversals else 2)) + 2
    return int(var.most)
