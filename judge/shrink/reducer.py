"""The one loop of shrinking: passes propose candidates, and it moves to simpler ones that fail."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import islice, zip_longest
from typing import Any, Generic, TypeVar

from msgspec import Struct

from judge.shrink.budget import Budget
from judge.shrink.candidates import Candidate

C = TypeVar("C", bound=Candidate)
# Which of these inputs still fail. Those past the end of the answer were not tried.
Fails = Callable[[Sequence[str]], Sequence[bool]]
# A change, made only when its turn comes. `Candidate.edited` takes its result.
Edit = Callable[[], Any]
Memo = dict[bytes, bool]  # the predicate's answers, by a digest of the text

_SILENCES = 3  # empty answers in a row that mean no more will come


class Shrunk(Struct, frozen=True):
    text: str
    steps: int  # inputs that were tried
    minimal: bool  # no legal input fails that has fewer values, or as many and lower numbers


class Pass(Struct, Generic[C], frozen=True):
    run: Callable[["Reducer[C]"], object]
    share: float  # of the budget, that it may use up alone, so that later passes get their turn


class Reducer(Generic[C]):
    """Holds `current`, which always fails and only gets simpler."""

    def __init__(self, start: C, fails: Fails, budget: Budget, memo: Memo | None = None) -> None:
        self.current, self.budget = start, budget
        self.calls = 0  # inputs that the predicate has answered for
        self._fails, self._silences = fails, 0
        self._memo = {} if memo is None else memo

    @property
    def stopped(self) -> bool:
        return self._silences >= _SILENCES or not self.budget.seconds_left

    @property
    def pass_is_over(self) -> bool:
        return self.budget.pass_is_spent or self.stopped

    def descend(self, passes: Sequence[Pass[C]], *, restart: bool = False) -> None:
        """Repeat the passes until none of them helps, or the budget is spent.

        With `restart`, a round in which the input has shrunk ends early, for lists that begin with
        cheap deletions: those may work again, and they make every other pass cheaper.
        """
        self.budget.renew(self.current.cost)
        before = None
        while self.current is not before and not (self.budget.is_spent or self.stopped):
            before = self.current
            for position, each in enumerate(passes):
                self.budget.begin_pass(each.share)
                each.run(self)
                if restart and position > 0 and self.current.size < before.size:
                    break

    def sweep(self, edits: Callable[[C], Iterable[Edit]], *, rewind: int = 0) -> bool:
        """Go through some edits once. After a success, resume `rewind` places before it."""
        before, skipped = self.current, 0
        while not self.pass_is_over:
            position = self.attempt(map(self.built, islice(edits(self.current), skipped, None)))
            if position is None:
                break
            skipped = max(0, skipped + position - rewind)
        return self.current is not before

    def built(self, edit: Edit) -> C | None:
        self.budget.spend_on_building(1, self.current.cost)
        return self.current.edited(edit())

    def attempt(self, candidates: Iterable[C | None], *, width: int = 1) -> int | None:
        """Move to the first candidate that is simpler and fails, and give its position."""
        waiting = self._worth_asking(candidates)
        while batch := dict(islice(waiting, width)):
            if failing := self.failing(batch):
                self.move_to(failing[0])
                return batch[failing[0]]
            # Batches widen while nothing fails, so little is asked in vain when most edits work.
            width = min(2 * width, self.budget.batch_size(self.current.cost))
        return None

    def _worth_asking(self, candidates: Iterable[C | None]) -> Iterator[tuple[C, int]]:
        for position, found in enumerate(() if self.pass_is_over else candidates):
            if found and found < self.current and not self.is_known_to_pass(found):
                yield found, position
            if self.pass_is_over:
                return

    def first_failing(self, candidates: Iterable[C], width: int) -> list[C]:
        """The failures in the first batch that has any. Only the deadline cuts it short."""
        waiting = iter(candidates)
        while not self.stopped and (batch := list(islice(waiting, width))):
            if failing := self.failing(batch):
                return failing
        return []

    def failing(self, batch: Iterable[C], *, every: bool = False) -> list[C]:
        """The failing candidates; unless `every`, one is enough. No text is tested twice."""
        keys = {candidate: _digest(candidate) for candidate in batch}
        new = {key: candidate.text for candidate, key in keys.items() if key not in self._memo}
        waiting, cost = list(new), max((candidate.cost for candidate in keys), default=0)
        while waiting and not self.stopped:
            answers = self._fails([new[key] for key in waiting])[: len(waiting)]
            self._silences = 0 if answers else self._silences + 1
            self._memo.update(zip(waiting, map(bool, answers), strict=False))
            self.calls += len(answers)
            self.budget.spend_on_calls(len(answers), cost)
            waiting = waiting[max(1, len(answers)) :]
            if any(answers) and not every:
                break
        return [candidate for candidate, key in keys.items() if self._memo.get(key)]

    def is_known_to_pass(self, candidate: C) -> bool:
        return self._memo.get(_digest(candidate)) is False

    def move_to(self, failing: C) -> None:
        self.current = failing
        self.budget.renew_if_clearly_smaller(failing.cost)


def _digest(candidate: Candidate) -> bytes:
    return blake2b(candidate.text.encode(errors="surrogatepass"), digest_size=16).digest()


def sweeping(edits: Callable[[C], Iterable[Edit]], share: float, rewind: int = 0) -> Pass[C]:
    """The pass that goes through some edits once."""
    return Pass(lambda reducer: reducer.sweep(edits, rewind=rewind), share)


def chunks(size: int, level: int, most: int, ends_only: bool = False) -> list[range]:
    """A size in 2**level parts of at most `most`, last first. Empty once they cannot be split."""
    if most < 1 or (level > 1 and min(most, -(-size >> (level - 1))) <= 1):
        return []
    width = min(most, -(-size >> level))
    starts = [*range(size - width, 0, -width), 0]
    if ends_only:
        starts = list(dict.fromkeys((starts[0], 0, starts[len(starts) // 2])))
    return [range(start, start + width) for start in starts]


def interleaved(groups: Iterable[Iterable[Edit]]) -> Iterator[Edit]:
    return (edit for edits in zip_longest(*groups) for edit in edits if edit is not None)
