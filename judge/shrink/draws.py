"""Shrinking through a Python generator, by lowering and deleting its random draws.

Every candidate is printed by the generator itself, so it keeps the generator's promises, apart from
those that the generator leaves to luck.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from judge.shrink.smallest import Smallest, text_size, tidied

_MOST_RUNS, _REROLLS, _BATCH_DRAWS = 10_000, 400, 4000
_MOST_COUNTS = 12  # of the first draws are tried for whether they decide a length
_WIDE = 10_000  # draws from a wider range may be distinct only by luck, so they are kept distinct


class Draw(NamedTuple):
    site: str
    value: int
    bound: int


Draws = list[Draw]


@dataclass(frozen=True)
class _Output:
    text: str
    draws: Draws


def steered_source(generator: str, name: str) -> str:
    """A Python program that runs the generator with the draws that it reads from stdin."""
    driver = Path(__file__).with_name("draws_driver.py").read_text(encoding="utf-8")
    return f"{driver}\nrun({generator!r}, {name!r})\n"


def shrink_draws(run: Callable[[bytes], bytes], seed: int, smallest: Smallest) -> bool:
    """Lower `smallest`, which the seed made. False if the generator's draws cannot be steered."""
    steering = _Steering(run, seed, smallest)
    if not steering.start():
        return False
    passes: list[Callable[[], bool]] = [steering.delete, steering.lower, steering.reroll]
    while any([step() for step in passes]):  # noqa: C419 (every pass gets its turn)
        pass
    return True


class _Steering:
    def __init__(self, run: Callable[[bytes], bytes], seed: int, smallest: Smallest) -> None:
        self._run_steered, self._seed, self._smallest = run, str(seed), smallest
        self._runs = 0
        self._repeating: set[str] = set()
        self._rng = Random(seed)
        self.best = _Output(smallest.best, [])

    def start(self) -> bool:
        (recorded,) = self._run([None])
        if recorded is None or recorded.text != self.best.text or not recorded.draws:
            return False
        self.best, self._repeating = recorded, _repeating_sites(recorded.draws)
        # If other draws give the same text, its randomness comes from somewhere else.
        *others, again = self._run([[]] * 8 + [recorded.draws])
        return again == recorded and any(each and each.text != recorded.text for each in others)

    def delete(self) -> bool:
        before = self.best
        while self._try(_deletions(self.best.draws, self._counts())):
            pass
        return self.best is not before

    def lower(self) -> bool:
        before = self.best
        for site in dict.fromkeys(draw.site for draw in before.draws):
            while self._try(_site_lowerings(self.best.draws, site)):
                pass
        for at in range(len(self.best.draws)):
            while at < len(self.best.draws) and self._try(_lowerings(self.best.draws, at)):
                pass
        return self.best is not before

    def reroll(self) -> bool:
        """Shorter inputs with all else drawn anew: a way out where no single step fails."""
        draws, counts = self.best.draws, self._counts()

        def shorter() -> Draws:
            lowered = self._rng.choice(counts)
            values = {at: self._rng.randint(0, draws[at].value) for at in counts}
            values = {at: self._rng.choice((n, draws[at].value)) for at, n in values.items()}
            values[lowered] = min(values[lowered], draws[lowered].value - 1)
            return [draws[at]._replace(value=value) for at, value in values.items()]

        return bool(counts) and self._try(shorter() for _ in range(_REROLLS))

    def _counts(self) -> list[int]:
        """The draws that make the input shorter when they are lowered."""
        draws, length = self.best.draws, len(self.best.text.split())
        sites = _by_site(draws)
        early = sorted(at for places in sites.values() for at in places[:3] if draws[at].value)
        outputs = self._run([_with(draws, at, 0) for at in early[:_MOST_COUNTS]])
        return [
            at
            for at, output in zip(early, outputs, strict=False)
            if output and (len(output.draws) < len(draws) or len(output.text.split()) < length)
        ]

    def _try(self, candidates: Iterable[Draws]) -> bool:
        """Move to the first that gives a smaller failing input."""
        waiting, width = iter(candidates), 12
        while not self._is_spent and (batch := list(islice(waiting, width))):
            width = min(2 * width, max(1, _BATCH_DRAWS // (len(self.best.draws) + 50)))
            outputs = [
                output
                for output in self._run(batch)
                if output
                and text_size(output.text) < text_size(self.best.text)
                and _repeating_sites(output.draws) <= self._repeating
            ]
            answers = self._smallest.fails([output.text for output in outputs])
            if any(answers):
                self.best = outputs[answers.index(True)]
                return True
        return False

    @property
    def _is_spent(self) -> bool:
        return self._runs >= _MOST_RUNS or not self._smallest.seconds_left

    def _run(self, batch: Sequence[Draws | None]) -> list[_Output | None]:
        requests = list(zip(batch, count(self._runs)))
        self._runs += len(batch)
        parts = self._run_steered(json.dumps([self._seed, requests]).encode()).split(b"\0")
        found = [*map(_output, parts[:-1:2], parts[1:-1:2])]
        return [*found, *[None] * len(batch)][: len(batch)]


def _output(text: bytes, made: bytes) -> _Output | None:
    try:
        return _Output(tidied(text).decode(), [Draw(*draw) for draw in json.loads(made)])
    except (ValueError, TypeError):
        return None


def _by_site(draws: Draws) -> dict[str, list[int]]:
    places = defaultdict(list)
    for at, draw in enumerate(draws):
        places[draw.site].append(at)
    return places


def _repeating_sites(draws: Draws) -> set[str]:
    """Those that drew one value twice from a wide range."""
    return {
        site
        for site, places in _by_site(draws).items()
        if draws[places[0]].bound > _WIDE and len({draws[at].value for at in places}) < len(places)
    }


def _with(draws: Draws, at: int, value: int) -> Draws:
    return [*draws[:at], draws[at]._replace(value=value), *draws[at + 1 :]]


def _lowerings(draws: Draws, at: int) -> Iterator[Draws]:
    value = draws[at].value
    values = [0, 1, 2, 3, *(value - (value >> shift) for shift in range(1, 7)), value - 1]
    return (_with(draws, at, lower) for lower in dict.fromkeys(values) if 0 <= lower < value)


def _site_lowerings(draws: Draws, site: str) -> Iterator[Draws]:
    """All of one site's values at once: to 0, to their ranks, by half, or by the least."""
    values = sorted({draw.value for draw in draws if draw.site == site})
    ranks = {value: rank for rank, value in enumerate(values)}
    changes: list[Callable[[int], int]] = [
        *(lambda _: 0, ranks.__getitem__),
        *(lambda value: value // 2, lambda value: value - values[0]),
    ]
    for change in changes if any(values) else ():
        yield [d._replace(value=change(d.value)) if d.site == site else d for d in draws]


def _deletions(draws: Draws, counts: list[int]) -> Iterator[Draws]:
    """Lower a count, and take out the draws of that many turns of some loop, largest first."""
    loops = [places for places in _by_site(draws).values() if len(places) > 1]
    for shift in range(max((draws[at].value for at in counts), default=0).bit_length()):
        for at in counts:
            if not (turns := draws[at].value >> shift):
                continue
            lowered = _with(draws, at, draws[at].value - turns)
            yield lowered
            later = [[k for k in places if k > at] for places in loops]
            for first in range(0, max(map(len, later), default=0), turns):
                last = first + turns
                spans = [range(p[first], p[last]) for p in later if last < len(p)]
                together = [k for places in later for k in places[first:last]]
                for gone in dict.fromkeys(map(frozenset, (together, *spans))):
                    yield [draw for k, draw in enumerate(lowered) if k not in gone]
