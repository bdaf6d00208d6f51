"""The state of one shrink: the input being worked on, and the best one seen."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from judge.format.edits.repair import made_legal
from judge.format.edits.views import Site, whole
from judge.format.expressions import Data
from judge.format.spec import Format
from judge.format.text import write
from judge.shrink.oracle import Oracle
from judge.shrink.order import value_count, weight

# An edit is built only when its turn comes. None means that it does not apply.
Edit = Callable[[], Data | None]
Pass = Callable[[Format, Data], Iterable[Edit]]


@dataclass(eq=False)
class Candidate:
    """A legal input."""

    format: Format
    data: Data

    @cached_property
    def size(self) -> int:
        return value_count(self.format.top, self.data)

    @cached_property
    def weight(self) -> tuple[int, ...]:
        return weight(self.format, self.data)

    @cached_property
    def text(self) -> str:
        return write(self.format, self.data)

    def __lt__(self, other: "Candidate") -> bool:
        return self.size < other.size or (self.size == other.size and self.weight < other.weight)


class Search:
    def __init__(self, format: Format, data: Data, text: str, oracle: Oracle) -> None:
        self.format = format
        self.oracle = oracle
        self.current = self.best = Candidate(format, data)
        self.best.text = text  # only this spelling is known to fail
        self.steps = 0

    @property
    def top(self) -> Site:
        return whole(self.format, self.current.data)

    def candidate(self, data: Data | None) -> Candidate | None:
        self.oracle.spend(self.current.size // 4 + 50)
        legal = None if data is None else made_legal(self.format, data)
        return None if legal is None else Candidate(self.format, legal)

    def move_to(self, failing: Candidate) -> None:
        self.current = failing
        self.oracle.reached(failing.size)
        if failing < self.best:
            self.best = failing
            self.steps += 1

    def ask(self, batch: Sequence[Candidate], *, every: bool = False) -> list[bool | None]:
        size = max((candidate.size for candidate in batch), default=0)
        return self.oracle.ask([candidate.text for candidate in batch], size, every=every)

    def attempt(self, edits: Iterable[Edit]) -> int | None:
        """Move to the first edit that is legal, simpler and failing, and say which it was."""
        waiting, width = enumerate(edits), 1
        while True:
            batch: dict[int, Candidate] = {}
            for position, edit in waiting:
                if self.oracle.pass_is_over:
                    break
                found = self.candidate(edit())
                if found and found < self.current and self.oracle.known(found.text) is not False:
                    batch[position] = found
                    if len(batch) == width:
                        break
            if not batch:
                return None
            for position, fails in zip(batch, self.ask([*batch.values()]), strict=True):
                if fails:
                    self.move_to(batch[position])
                    return position
            # Batches widen while nothing fails, so little is asked in vain when most edits work.
            width = min(2 * width, self.oracle.batch_size(self.current.size))

    def sweep(self, edits: Pass) -> bool:
        """Go through a pass once, resuming at the same place after each success."""
        before, skipped = self.current, 0
        while not self.oracle.pass_is_over:
            position = self.attempt(islice(edits(self.format, self.current.data), skipped, None))
            if position is None:
                break
            skipped += position
        return self.current is not before
