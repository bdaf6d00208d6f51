"""Shrinking with a format: the passes, then ways out of the local minimum where they stop.

The ways out are enumeration, fresh random inputs and a random walk.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import islice, product
from random import Random

from judge.format.edits.mutation import mutated
from judge.format.edits.views import as_numbers, editable
from judge.format.expressions import Data
from judge.format.generating.enumeration import size_is_value_count, tiny_inputs
from judge.format.generating.generate import Unsatisfied, generate
from judge.format.generating.style import small_style
from judge.format.validate import is_legal
from judge.shrink.reducer import Reducer
from judge.shrink.structured.candidate import Structured
from judge.shrink.structured.edges import edge_lists
from judge.shrink.structured.passes import STRUCTURED_PASSES
from judge.shrink.structured.slices import (
    deleted,
    dimensions,
    is_square,
    modes,
    slices_with_scalars,
)
from judge.values import replace

_SMALL = 400  # values; random edits to a larger input cost too much for what they find
_BATCH = 12


class Minimiser:
    """Runs the passes, tries the ways out cheapest first, and begins again after each success."""

    def __init__(self, reducer: Reducer[Structured]) -> None:
        self.reducer, self.format = reducer, reducer.current.format
        self.left = reducer.budget.effort  # calls of the predicate
        self.rng = Random(0)
        self.ordered = size_is_value_count(self.format)  # tiny inputs come smallest first

    def run(self) -> bool:
        """True if every smaller legal input was tried, as `Shrunk.minimal` defines that."""
        reducer, effort = self.reducer, self.reducer.budget.effort
        while True:
            reducer.descend(STRUCTURED_PASSES, restart=True)
            # Where the enumeration has no order by size it seldom ends, so it gets less.
            most = self.left if self.ordered else self.left // 8
            smaller, complete = self._tiny(reducer.current.size - 1, most)
            if complete:
                if self._try(smaller):
                    continue
                if not all(map(reducer.is_known_to_pass, smaller)):
                    return False
            elif (
                self._try(smaller[: min(self.left, effort // 60)])
                or self._walk(effort // 12)
                or self._try(self._with_scalars())
                or self._try(self._fresh(effort // 12))
                or self._try(smaller[: self.left // 8])
                or self._walk(self.left // 4 if self.ordered else self.left)
                or self._try(smaller[: self.left])
                or self._walk(self.left)
            ):
                continue
            return self._lower_at_its_size(effort // (3 if complete else 30)) and complete

    def _try(self, simpler: Iterable[Structured]) -> bool:
        reducer, calls = self.reducer, self.reducer.calls
        if failing := reducer.first_failing(simpler, 2 * reducer.budget.batch_size(1)):
            reducer.move_to(min(failing))
        self.left = max(0, self.left - (reducer.calls - calls))
        return bool(failing)

    def _tiny(self, most_values: int, most_inputs: int) -> tuple[list[Structured], bool]:
        """The first inputs with at most so many values, and whether they are all there are."""
        found: list[Structured] = []
        # The enumeration leaves out the fixed words that every input has, and `size` counts them.
        most_values -= len(self.format.top.literals)
        for turns, (_, data) in enumerate(tiny_inputs(self.format, most_values)):
            if data is not None:
                found.append(Structured(self.format, data))
            idle = turns - len(found)
            if len(found) > most_inputs or idle > 200 + most_inputs // 10 or self.reducer.stopped:
                return found, False
        return found, True

    def _lower_at_its_size(self, tries: int) -> bool:
        """Bisection misses a small failing value when those around it pass.

        True if no input fails that has as many values and lower numbers.
        """
        reducer = self.reducer
        while reducer.current.size <= _SMALL:
            lower, is_all = self._lowered(tries) if self.ordered else self._up_to_current(tries)
            if not self._try(lower):
                return is_all and all(map(reducer.is_known_to_pass, lower))
            reducer.descend(STRUCTURED_PASSES, restart=True)
        return False

    def _up_to_current(self, tries: int) -> tuple[list[Structured], bool]:
        """The simpler inputs of its size, and whether the enumeration got past the current one."""
        current, found, its_rank = self.reducer.current, list[Structured](), math.inf
        most_values = current.size - len(self.format.top.literals)
        for turns, (rank, data) in enumerate(tiny_inputs(self.format, most_values)):
            if rank > its_rank:
                break
            if turns > tries + 200 or self.reducer.stopped:
                return found, False
            if data is not None and (input := Structured(self.format, data)).size == current.size:
                found += [input] if input < current else []
                its_rank = rank if data == current.data else its_rank
        return found, True

    def _lowered(self, tries: int) -> tuple[list[Structured], bool]:
        """The input with any of its numbers lowered, and whether those are all the ways to do so.

        This is for formats of marks and positions, where every number is short and the inputs of
        one size are too many to enumerate.
        """
        current, ranges = self.reducer.current, []
        for scope, record in self.format.top.records(current.data):
            for var in (var for var in editable(self.format) if scope.vars.get(var.name) is var):
                ends = (sorted((var.simplest(), n)) for n in as_numbers(var, record[var.name]))
                ranges += [range(low, high + 1) for low, high in ends]
        values = current.values(editable(self.format))
        made = map(values.with_numbers, islice(product(*ranges), tries))
        legal = (Structured(self.format, data) for data in made if is_legal(self.format, data))
        return [each for each in legal if each < current], math.prod(map(len, ranges)) <= tries

    def _fresh(self, tries: int) -> Iterator[Structured]:
        size = self.reducer.current.size
        most = min(size, _SMALL // 4)
        for _ in range(min(tries, self.left)):
            style = replace(small_style(self.rng), size=self.rng.randint(most // 3, most))
            try:
                found = Structured(self.format, generate(self.format, self.rng, style))
            except Unsatisfied:
                return
            if self.reducer.stopped:
                return
            if found.size < size:
                yield found

    def _with_scalars(self) -> Iterator[Structured]:
        current = self.reducer.current
        if current.size <= _SMALL:
            made = map(self.reducer.built, islice(slices_with_scalars(current), self.left // 3))
            yield from (found for found in made if found and found.size < current.size)

    def _walk(self, tries: int) -> bool:
        """Wander among failing inputs of the current size, trying deletions at every stop."""
        reducer, rng = self.reducer, self.rng
        here, size, end = reducer.current, reducer.current.size, self.left - tries
        while size <= _SMALL and self.left > max(0, end) and not reducer.stopped:
            near = [self._neighbour(here, shorten=k % 2 == 0) for k in range(_BATCH)]
            calls = reducer.calls
            failing = reducer.failing((n for n in near if n and n.size <= size), every=True)
            # Edits that lead nowhere new count too, or a small plateau would never be left.
            self.left = max(0, self.left - max(reducer.calls - calls, _BATCH * 2 // 3))
            if not failing:
                continue
            if (least := min(failing, key=lambda found: found.size)).size < size:
                reducer.move_to(least)
                return True
            here = reducer.current if rng.random() < 0.01 else rng.choice(failing)
        return False

    def _neighbour(self, here: Structured, shorten: bool) -> Structured | None:
        if shorten:
            shorter = here.edited(_any_deletion(self.rng, here))
            if shorter is None or self.rng.random() < 0.4:
                return shorter
            here = shorter
        for _ in range(self.rng.choice((1, 1, 2, 3))):
            here = Structured(self.format, mutated(self.format, here.data, self.rng))
        return here.edited(here.data)


def _any_deletion(rng: Random, input: Structured) -> Data | None:
    """One of the passes' smallest deletions, at random. Another dimension may grow instead."""
    graphs = list(edge_lists(input))
    if graphs and rng.random() < 0.5:
        edges = rng.choice(graphs)
        row = rng.randrange(len(edges.tails))
        return rng.choice(edges.edits())(range(row, row + 1))
    if not (choices := list(dimensions(input))):
        return None
    site, var = rng.choice(choices)
    row, column = (rng.randrange(site.record[var.name]) for _ in range(2))
    columns = range(column, column + 1) if is_square(site, var) else ()
    partners = [name for name in var.partners if name in site.record]
    shorter = deleted(site, var, range(row, row + 1), rng.choice(modes(site, var)), columns)
    if partners and site.within is None and rng.random() < 0.25:
        partner = rng.choice(partners)
        return shorter | {partner: shorter[partner] + 1}
    return shorter
