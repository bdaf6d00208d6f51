"""Leaving a local minimum: by enumeration, by fresh random inputs, and by a random walk."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from judge.format.expressions import Data
from judge.format.generating.enumeration import size_is_value_count, tiny_inputs
from judge.format.generating.generate import Unsatisfied, generate
from judge.format.generating.style import small_style
from judge.shrink.descent import descend
from judge.shrink.mutate import mutated, shortened
from judge.shrink.search import Candidate, Search
from judge.shrink.slices import slices_with_scalars

_SMALL = 400  # values; random edits to a larger input cost too much for what they find
_BATCH = 12


def escape(search: Search, effort: int) -> bool:
    """Spend the effort on finding a smaller failure. True if there is provably none."""
    attempt = _Escape(search, effort)
    minimal = attempt.run()
    if search.best is not attempt.settled:
        attempt.settle()
    return minimal


class _Escape:
    def __init__(self, search: Search, effort: int) -> None:
        self.search = search
        self.effort = effort
        self.left = effort
        self.rng = Random(0)
        self.settled = search.best  # where the last descent ended
        self.ordered = size_is_value_count(search.format)

    def run(self) -> bool:
        search, effort = self.search, self.effort
        while True:
            size = search.best.size
            # Where the enumeration has no order by size it seldom ends, so it gets less.
            smaller, complete = self._tiny(size - 1, self.left if self.ordered else self.left // 8)
            if complete:
                if not self._try_all(smaller):
                    return False
                if search.best.size == size:
                    self._simplest_of_its_size()
                    return True
            elif not (
                self._try_some(smaller[: min(self.left, effort // 60)])
                or self._walk(effort // 12)
                or self._with_scalars()
                or self._fresh(effort // 12)
                or self._try_some(smaller[: self.left // 8])
                or self._walk(self.left // 4 if self.ordered else self.left)
                or self._try_some(smaller[: self.left])
                or self._walk(self.left)
            ):
                self._simplest_of_its_size()
                return False
            self.settle()

    def settle(self) -> None:
        self.search.current = self.search.best
        descend(self.search)
        self.settled = self.search.current = self.search.best

    def _tiny(self, most_values: int, most_inputs: int) -> tuple[list[Candidate], bool]:
        """The first inputs with at most so many values, and whether they are all there are."""
        found: list[Candidate] = []
        format = self.search.format
        for turns, (_, data) in enumerate(tiny_inputs(format, most_values)):
            if data is not None:
                found.append(Candidate(format, data))
            idle = turns - len(found)
            if len(found) > most_inputs or idle > 200 + most_inputs // 10 or self._stopped:
                return found, False
        return found, True

    @property
    def _stopped(self) -> bool:
        return self.search.oracle.stopped

    def _ask(self, batch: list[Candidate], *, every: bool = False) -> list[Candidate]:
        """Those that fail."""
        before = self.search.oracle.calls
        answers = self.search.ask(batch, every=every)
        self.left = max(0, self.left - (self.search.oracle.calls - before))
        return [candidate for candidate, fails in zip(batch, answers, strict=True) if fails]

    def _try_some(self, candidates: Iterable[Candidate]) -> bool:
        """Move to the first that fails. Each must be simpler than the best."""
        waiting, width = iter(candidates), 2 * self.search.oracle.batch_size(1)
        while not self._stopped and (batch := list(islice(waiting, width))):
            if failing := self._ask(batch):
                self.search.move_to(min(failing))
                return True
        return False

    def _try_all(self, candidates: list[Candidate]) -> bool:
        """True if one of them fails, or if every one is known to pass."""
        known = self.search.oracle.known
        return self._try_some(candidates) or all(known(c.text) is False for c in candidates)

    def _simplest_of_its_size(self) -> None:
        """Bisection misses a small failing value when those around it pass."""
        best = self.search.best
        if not self.ordered and best.size <= _SMALL:
            tiny, _ = self._tiny(best.size, self.effort // 30)
            self._try_some(c for c in tiny if c.size == best.size and c < best)

    def _fresh(self, tries: int) -> bool:
        def drawn() -> Iterator[Candidate]:
            for _ in range(min(tries, self.left)):
                style = replace(small_style(self.rng), size=self.rng.randint(most // 3, most))
                try:
                    data = generate(format, self.rng, style)
                except Unsatisfied:
                    return
                if self._stopped:
                    return
                if (candidate := Candidate(format, data)).size < self.search.best.size:
                    yield candidate

        format, most = self.search.format, min(self.search.best.size, _SMALL // 4)
        return self._try_some(drawn())

    def _with_scalars(self) -> bool:
        search = self.search
        edits = slices_with_scalars(search.format, search.best.data)
        made = (search.candidate(edit()) for edit in islice(edits, self.left // 3))
        return search.best.size <= _SMALL and self._try_some(
            found for found in made if found and found.size < search.best.size
        )

    def _walk(self, tries: int) -> bool:
        """Wander among failing inputs of the best size, trying deletions at every stop."""
        search, rng = self.search, self.rng
        here, size, end = search.best, search.best.size, self.left - tries
        while size <= _SMALL and self.left > max(0, end) and not self._stopped:
            edits = [self._edited(here.data, shorten=k % 2 == 0) for k in range(_BATCH)]
            batch = [found for found in edits if found and found.size <= size]
            before = self.left
            failing = self._ask(batch, every=True)
            # Edits that lead nowhere new count too, or a small plateau would never be left.
            self.left = max(0, min(self.left, before - _BATCH * 2 // 3))
            if not failing:
                continue
            if (least := min(failing, key=lambda found: found.size)).size < size:
                search.move_to(least)
                return True
            here = search.best if rng.random() < 0.01 else rng.choice(failing)
        return False

    def _edited(self, data: Data, shorten: bool) -> Candidate | None:
        search, rng = self.search, self.rng
        if shorten:
            shorter = search.candidate(shortened(rng, search.format, data))
            if shorter is None or rng.random() < 0.4:
                return shorter
            data = shorter.data
        for _ in range(rng.choice((1, 1, 2, 3))):
            data = mutated(rng, search.format, data)
        return search.candidate(data)
