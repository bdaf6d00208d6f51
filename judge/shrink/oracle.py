"""Asking the predicate: never twice about one text, in batches, and only while it pays."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import blake2b

# Which of these inputs still fail. Those past the end of the answer were not tried.
Fails = Callable[[Sequence[str]], Sequence[bool]]

# Work is counted in values, not seconds, so that giving up is repeatable.
_PATIENCE = 4_000_000  # the work that may pass without the input losing a tenth of its size
_LEAST_TRIES = 16  # however large the input is
_BATCH_VALUES = 20_000
_SILENCES = 3  # empty answers in a row that mean no more will come


@dataclass(frozen=True)
class Shrunk:
    text: str
    steps: int
    minimal: bool  # every legal input with fewer values was tried


class Oracle:
    def __init__(self, fails: Fails, effort: int, seconds: float) -> None:
        self._fails = fails
        self._deadline = time.monotonic() + seconds
        self._answers: dict[bytes, bool] = {}
        self._silences = 0
        # Little effort means slow calls, which cost more and gain less from a batch.
        self._call_cost = _PATIENCE // max(600, effort // 2)
        self._widest = min(32, max(2, effort // 100))
        self.calls = 0
        self._work = 0
        self._size = 0  # of the input, when it last became clearly smaller
        self._stalled_since = 0
        self._pass_since = 0
        self._share = 1.0

    def known(self, text: str) -> bool | None:
        return self._answers.get(_digest(text))

    def ask(self, texts: Sequence[str], size: int, *, every: bool = False) -> list[bool | None]:
        """An answer for each text, None if untried. Unless `every`, one failure is enough."""
        keys = [_digest(text) for text in texts]
        new = {key: text for key, text in zip(keys, texts, strict=True) if key not in self._answers}
        waiting = list(new)
        while waiting and not self.stopped:
            answers = self._fails([new[key] for key in waiting])[: len(waiting)]
            self._silences = 0 if answers else self._silences + 1
            self._answers.update(zip(waiting, map(bool, answers), strict=False))
            self.calls += len(answers)
            self.spend(len(answers) * (size + self._call_cost))
            waiting = waiting[max(1, len(answers)) :]
            if any(answers) and not every:
                break
        return [self._answers.get(key) for key in keys]

    def batch_size(self, size: int) -> int:
        return max(1, min(self._widest, _BATCH_VALUES // max(1, size)))

    def spend(self, work: int) -> None:
        self._work += work

    def renew(self, size: int) -> None:
        """Start being patient afresh, with an input of this size."""
        self._size = size
        self._stalled_since = self._pass_since = self._work

    def reached(self, size: int) -> None:
        if size * 10 <= self._size * 9 and size < self._size:
            self.renew(size)

    def begin_pass(self, share: float) -> None:
        """Hold what follows to a share of the patience, so that later passes get their turn."""
        self._pass_since, self._share = self._work, share

    @property
    def stopped(self) -> bool:
        return self._silences >= _SILENCES or time.monotonic() >= self._deadline

    @property
    def given_up(self) -> bool:
        return self._work - self._stalled_since > self._patience or self.stopped

    @property
    def pass_is_over(self) -> bool:
        return self._work - self._pass_since > self._share * self._patience or self.given_up

    @property
    def _patience(self) -> int:
        return max(_PATIENCE, _LEAST_TRIES * self._size)


def _digest(text: str) -> bytes:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()
