"""Running a Python generator with dictated random draws, so that it prints the candidates itself.

They keep the generator's promises, apart from those that it leaves to luck.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

from judge.shrink.candidates import Candidate
from judge.storage import tidied

_WIDE = 10_000  # draws from a wider range may be distinct only by luck, so they are kept distinct


class Draw(NamedTuple):
    site: str  # the place in the generator's code that asked for it
    value: int
    bound: int


Draws = list[Draw]


@dataclass(eq=False)
class Output(Candidate):
    text: str
    draws: Draws
    generator: "SteeredGenerator"


def steered_source(generator: str, name: str) -> str:
    """A Python program that runs the generator with the draws that it reads from stdin."""
    driver = Path(__file__).with_name("draws_driver.py").read_text(encoding="utf-8")
    return f"{driver}\nrun({generator!r}, {name!r})\n"


class SteeredGenerator:
    def __init__(self, run: Callable[[bytes], bytes], seed: int) -> None:
        """`run` gives what the generator's `steered_source` prints for some stdin."""
        self.rng = Random(seed)  # for passes that choose at random
        # Each run gets another salt, from which the draws that are not dictated come.
        self._run, self._seed, self._salts = run, str(seed), count()
        self._repeating: set[str] = set()  # sites that need not stay distinct

    def recorded(self, text: str) -> Output | None:
        """The seed's own output, which is `text`, with its draws. None if they do not decide it."""
        (own,) = self.outputs([None])
        if own is None or own.text != text or not own.draws:
            return None
        self._repeating = _repeating_sites(own.draws)
        *others, again = self.outputs([[]] * 8 + [own.draws])
        repeats = again and (again.text, again.draws) == (text, own.draws)
        # If other draws give the same text, its randomness comes from somewhere else.
        return own if repeats and any(other and other.text != text for other in others) else None

    def legal_outputs(self, batch: Sequence[Draws]) -> list[Output]:
        outputs = filter(None, self.outputs(batch))
        return [output for output in outputs if _repeating_sites(output.draws) <= self._repeating]

    def outputs(self, batch: Sequence[Draws | None]) -> list[Output | None]:
        """The output for each list of draws. None where the generator crashed."""
        requests = list(zip(batch, self._salts, strict=False))
        parts = self._run(json.dumps([self._seed, requests]).encode()).split(b"\0")
        found = [*map(self._output, parts[:-1:2], parts[1:-1:2])]
        return [*found, *[None] * len(batch)][: len(batch)]

    def _output(self, text: bytes, draws: bytes) -> Output | None:
        try:
            return Output(tidied(text.decode()), [Draw(*draw) for draw in json.loads(draws)], self)
        except (ValueError, TypeError):
            return None


def by_site(draws: Draws) -> dict[str, list[int]]:
    places = defaultdict(list)
    for at, draw in enumerate(draws):
        places[draw.site].append(at)
    return places


def _repeating_sites(draws: Draws) -> set[str]:
    """The sites that drew one value twice from a wide range."""
    return {
        site
        for site, places in by_site(draws).items()
        if draws[places[0]].bound > _WIDE and len({draws[at].value for at in places}) < len(places)
    }
