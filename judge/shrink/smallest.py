"""The smallest failing input so far, for shrinking where there is no format to measure by."""

import time
from collections.abc import Callable, Sequence
from hashlib import blake2b

from judge.shrink.oracle import Fails, Shrunk


def tidied(input: bytes) -> bytes:
    input = input.replace(b"\r\n", b"\n")
    return input if input.endswith(b"\n") or not input else input + b"\n"


def text_size(text: str) -> tuple[int, int, list[tuple[int, str]], str]:
    """Fewer tokens, then fewer characters, then lower values."""
    words = text.split()
    return len(words), len(text), sorted(((len(word), word) for word in words), reverse=True), text


class Smallest:
    """Asks `fails` about legal inputs only, and keeps the smallest that fails."""

    def __init__(
        self, text: str, fails: Fails, is_legal: Callable[[str], bool], seconds: float
    ) -> None:
        self.best = text
        self.steps = 0
        self.most_steps: int | None = None
        self.is_plausible: Callable[[str], bool] = lambda text: True
        self._is_legal = is_legal
        self._fails = fails
        self._deadline = time.monotonic() + seconds
        self._known = {_key(text): True}

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._deadline - time.monotonic())

    def fails(self, texts: Sequence[str]) -> list[bool]:
        """As in `Fails`, the answers may stop early."""
        legal = []
        for text in dict.fromkeys(texts):
            if _key(text) in self._known:
                continue
            if not self.seconds_left:
                break
            if self._is_legal(text) and self.is_plausible(text):
                legal.append(text)
            else:
                self._known[_key(text)] = False
        for text, failed in zip(legal, self._fails(legal) if legal else (), strict=False):
            self.steps += 1
            self._known[_key(text)] = failed
            if failed:
                self.best = min(self.best, text, key=text_size)
        answers = [self._known.get(_key(text)) for text in texts]
        return [bool(answer) for answer in answers[: [*answers, None].index(None)]]

    def fails_alone(self, example: str) -> bool | None:
        """None once the time or the effort is spent."""
        if self.most_steps is not None and self.steps >= self.most_steps:
            return None
        text = tidied(example.encode(errors="replace")).decode()
        return next(iter(self.fails([text])), None)

    def adopt(self, shrunk: Shrunk) -> None:
        """Between inputs of one length, a shrinker knows better which is simpler."""
        if text_size(shrunk.text)[:2] <= text_size(self.best)[:2]:
            self.best = shrunk.text


def _key(text: str) -> bytes:
    return blake2b(text.encode(), digest_size=16).digest()
