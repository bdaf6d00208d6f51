"""Shrinking with a format: the passes, then ways out of the local minimum where they stop.

The ways out are enumeration, fresh random inputs and a random walk.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from judge.format.generating.enumeration import size_is_value_count, tiny_inputs
from judge.format.generating.generate import Unsatisfied, generate
from judge.format.generating.style import small_style
from judge.shrink.reducer import Reducer
from judge.shrink.structured.candidate import Structured
from judge.shrink.structured.passes import STRUCTURED_PASSES
from judge.shrink.structured.random_edits import mutated, shortened
from judge.shrink.structured.slices import slices_with_scalars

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
        """True if every legal input with fewer values than the result was tried."""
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
            if self._try(self._simpler_of_its_size(effort // 30)):
                reducer.descend(STRUCTURED_PASSES, restart=True)
            return complete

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

    def _simpler_of_its_size(self, tries: int) -> Iterator[Structured]:
        """Bisection misses a small failing value when those around it pass."""
        current = self.reducer.current
        if not self.ordered and current.size <= _SMALL:
            tiny, _ = self._tiny(current.size, tries)
            yield from (found for found in tiny if found.size == current.size and found < current)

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
            shorter = here.edited(shortened(self.rng, here))
            if shorter is None or self.rng.random() < 0.4:
                return shorter
            here = shorter
        for _ in range(self.rng.choice((1, 1, 2, 3))):
            here = Structured(self.format, mutated(self.rng, here))
        return here.edited(here.data)
