"""Generating from a recipe.

The format's rules are checked as ever, so the input is legal or none.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from judge.format.expressions import Data
from judge.format.generating.arrays import EmptyRange, Rejected, number_range, within_ranges
from judge.format.generating.attempt import Attempt, TooLarge
from judge.format.generating.dimensions import draw_dimension
from judge.format.generating.extremes import FULL_SIZE, full_style
from judge.format.generating.generate import MAX_VALUES, USUAL_BYTES
from judge.format.generating.style import LARGE_SIZE, Style
from judge.format.generating.tables import Given, make_table
from judge.format.generating.values import UNIFORM, clamped
from judge.format.spec import Block, Format, Scope, Step
from judge.format.validate import broken_rule, limits
from judge.format.variables import Bounds, Draw, Var
from judge.hard_inputs.catalogue.graphs import Edge, GraphLimits
from judge.hard_inputs.catalogue.pattern_set import Line
from judge.hard_inputs.edge_lists import listed_edges, shaped_edges
from judge.hard_inputs.lines import Chosen, maker, numbers_for, palette
from judge.hard_inputs.recipe import Part, Recipe
from judge.hard_inputs.slots import Slot, full_size, slots_of
from judge.values import replace

_TRIES = 3


def generate_from_recipe(
    format: Format, recipe: Recipe, size: int, seed: int | str = 0
) -> Data | None:
    """An input of about `size` values, or None if the constraints allow none by this recipe."""
    size, rng = FULL_SIZE if size >= full_size(format) else size, Random(seed)
    for earlier in range(_TRIES):
        try:
            return _RecipeAttempt(format, recipe, rng, size, earlier).record(format.top, {}, size)
        except TooLarge as too_large:
            size = too_large.next_size(size)
        except (Rejected, EmptyRange):
            pass
    return None


class _RecipeAttempt(Attempt):
    """An attempt that asks the recipe first, and leaves the rest to chance."""

    repeats_records = False

    def __init__(
        self, format: Format, recipe: Recipe, rng: Random, size: int, earlier: int
    ) -> None:
        # Even a small instance is shared out as a large one is, so that it shows the same shape.
        style = Style(max(size, LARGE_SIZE), full_style(format).ends, UNIFORM, UNIFORM)
        most_values = MAX_VALUES if size == FULL_SIZE else min(20 * size + 5000, MAX_VALUES)
        super().__init__(rng, style, most_values, USUAL_BYTES, earlier)
        self._size = size
        self._chosen: dict[object, dict[str, tuple[Slot, Part]]] = defaultdict(dict)
        for part in recipe.parts:
            slot = slots_of(format)[part.slot]
            self._chosen[slot.owner][slot.aspect] = slot, part
        self._turns = Counter(
            {v: k for k, v in enumerate(v for v in format.variables() if v.shape)}
        )
        self._queued: dict[Var, Iterator[int]] = {}  # a field's values, for the records to come
        self._edges: dict[Step, tuple[GraphLimits, list[Edge]]] = {}  # made early, for their count

    def _scalar(self, scope: Scope, step: Step, data: Data, room: float) -> None:
        var = step.vars[0]
        if var.is_dimension and not var.choices:
            number: int | None = self._dimension(scope, var, data, room)
        elif var in self._queued:
            number = next(self._queued[var], None)
        elif "number" in self._chosen[var]:
            number = maker(self._chosen[var], "number")(*number_range(var, data))
        else:
            number = None
        if number is not None:
            low, high = number_range(var, data)
            number = min(max(number, low), high)
            if not var.choices:
                (number,) = var.repaired(data, [number])
            data[var.name] = var.from_number(number)
            if broken_rule(step.rules if var.plan.builders else step.unsure_rules, data) is None:
                return
        super()._scalar(scope, step, data, room)

    def _dimension(self, scope: Scope, var: Var, data: Data, room: float) -> int:
        low, high = number_range(var, data)
        chosen, style = self._chosen[var], self.style
        if "size" in chosen:
            style = Style(style.size, {var.name: "high"})
        top = draw_dimension(self.rng, style, scope, var, data, room, low, high, self.earlier)
        if var.role == "range" and self._size < FULL_SIZE and high <= MAX_VALUES:
            # It adds no values, but it does add work.
            top = max(low, min(top, int(room / 3 * _vertices_per_edge(scope, var))))
        if "size" in chosen:
            is_exact = chosen["size"][1].entry == "exactly"
            number: int = maker(chosen, "size")(low, top)
            return number if is_exact and number <= 2 * room else min(number, top)
        for step in scope.plain_steps():
            if self._is_shaped(step) and step.shape[0] == var.element and step.graph:
                with suppress(KeyError):  # the vertices may be counted after the edges
                    self._edges[step] = self._shape(step, data, top)
                    return len(self._edges[step][1])
        return top

    def _kinds(self, block: Block, data: Data, count: int) -> list[int]:
        """Draw the kinds of the lines, and line up the values of the records' fields."""
        if count and "kinds" in self._chosen[block]:
            kinds: list[int] = maker(self._chosen[block], "kinds")(count, len(block.bodies))
        else:
            kinds = super()._kinds(block, data, count)
        for kind, times in Counter(kinds).items():
            before: list[int] = []
            for var in block.bodies[kind].vars.values():
                if not (var.shape or var.is_dimension) and self._chosen[var]:
                    line = Line(self.rng, times, *_outer_range(var, data), before=before)
                    before = clamped(numbers_for(var, self._chosen[var], line), line.low, line.high)
                    self._queued[var] = iter(before)
        return kinds

    def _fill(self, step: Step, data: Data, lengths: list[int]) -> None:
        given: Given = {}
        if count := math.prod(lengths):
            given = self._edge_columns(step, data, count) if self._is_shaped(step) else {}
            for var in step.vars:
                is_end = step.graph is not None and var in (step.graph.tail, step.graph.head)
                if {"values", "order", "twist"} & {*self._chosen[var]} and not (is_end and given):
                    given[var] = partial(self._column, step, var, data, lengths)
        make_table(self.rng, self.style, step, data, lengths, given)

    def _column(self, step: Step, var: Var, data: Data, lengths: list[int]) -> list[Any]:
        count, letters, place = math.prod(lengths), palette(var), step.vars.index(var)
        low, high = (0, len(letters) - 1) if letters else _outer_range(var, data, step.names)
        left = step.vars[place - 1]
        before = data[left.name] if place and not (left.choices or left.decimals) else ()
        self._turns[var] += 1
        line = Line(self.rng, count, low, high, bool(letters), self._turns[var], before)
        numbers = clamped(numbers_for(var, self._chosen[var], line, lengths[-1]), low, high)
        if letters and len(letters) < len(var.choices):
            numbers = list(map([*map(var.choices.index, letters)].__getitem__, numbers))
        return self._made_to_fit(var, data, numbers)

    def _made_to_fit(self, var: Var, data: Data, numbers: list[int]) -> list[Any]:
        if not var.has_one_range:
            numbers = within_ranges(var, data, numbers)
        values = var.from_numbers(var.repaired(data, numbers))
        far_apart = Style(self.style.size, stretched=True)
        for builder in var.plan.builders:
            builder.adjust(Draw(self.rng, far_apart, var, data, len(values)), values)
        var.arrange(values)
        return values

    def _of(self, step: Step) -> Chosen:
        return self._chosen[step.graph and step.graph.tail]

    def _is_shaped(self, step: Step) -> bool:
        return "shape" in self._of(step)

    def _shape(self, step: Step, data: Data, edges: int) -> tuple[GraphLimits, list[Edge]]:
        graph, weight = step.graph, _weight_column(step)
        assert graph is not None
        vertices = min(int(graph.last.value(data) - graph.first.value(data)), edges) + 1
        room = GraphLimits(self.rng, max(vertices, 1), edges, *(weight.span if weight else (1, 1)))
        return room, shaped_edges(graph, self._of(step), room)

    def _edge_columns(self, step: Step, data: Data, count: int) -> Given:
        early = self._edges.pop(step, None)
        room, shaped = early or self._shape(step, data, count)
        graph = step.graph
        assert graph is not None
        edges = listed_edges(graph, self._of(step), replace(room, edges=count), shaped)
        if len(edges) < count:
            raise EmptyRange(graph.tail)
        first, last = math.ceil(graph.first.value(data)), math.floor(graph.last.value(data))
        names = [*range(first, first + room.vertices - 1), last]
        given: Given = {
            graph.tail: lambda: [names[u] for u, _, _ in edges],
            graph.head: lambda: [names[v] for _, v, _ in edges],
        }
        if (var := _weight_column(step)) and any(weight is not None for _, _, weight in edges):
            weights = clamped(
                [room.any_weight() if w is None else w for _, _, w in edges], *var.span
            )
            given[var] = lambda: self._made_to_fit(var, data, weights[:])
        return given


def _vertices_per_edge(scope: Scope, var: Var) -> float:
    """The ratio in the largest input, so that a small graph has the same room for a shape."""
    graphs = (step for step in scope.plain_steps() if step.graph)
    edges = max((scope[name].most for step in graphs for name in step.shape[0].names()), default=1)
    return float(min(max(var.most / max(edges, 1), 1 / 4), 1))


def _weight_column(step: Step) -> Var | None:
    return next((var for var in step.vars if var.is_quantity), None)


def _outer_range(var: Var, data: Data, unknown: list[str] | None = None) -> tuple[int, int]:
    """A variable's range as far as the values outside its own table or record decide it."""
    known = data.keys() - {*(unknown or ())}
    sides = (var.plan.bounds.lows, var.plan.bounds.highs)
    lows, highs = (
        [b for b in side if not (b.arrays or b.expr.counters()) and {*b.expr.names()} <= known]
        for side in sides
    )
    least, most = var.span
    with suppress(KeyError):  # a bound may be the record's share of a sum
        low, high = (
            (least, most) if var.choices else limits(Bounds(lows, highs), data, var.decimals)
        )
        least, most = max(least, low), min(most, high)
    if least > most:
        raise EmptyRange(var)
    return least, most
