"""Runs a Python generator with its random draws recorded, or dictated. For Python 3.9 or later.

It reads `[seed, [[draws, salt], ...]]` as JSON. For each pair it prints the generator's output and
the draws made, as `[site, value, bound]` or null after a crash, each followed by a NUL. A site is
the place in the generator that asked. With `draws` null they are the seed's own. Otherwise each
site gets its values in turn, and then random ones that depend on the salt.
"""

from __future__ import annotations

import json
import os
import random
import sys
from collections.abc import Callable
from typing import Any

FLOAT_STEPS = 1 << 53
FRAMES = 3  # a helper such as `rand(a, b)` draws for whoever calls it
MOST_DRAWS = 20_000
RANDOM: Any = random.Random
SHARED = vars(random)["_inst"]  # behind the module's own functions
REAL_BELOW, REAL_FLOAT = RANDOM._randbelow, RANDOM.random


def site() -> str:
    frame: Any = sys._getframe(2)
    places: list[str] = []
    while frame and len(places) < FRAMES:
        if frame.f_code.co_filename not in (random.__file__, site.__code__.co_filename):
            places.append(f"{frame.f_code.co_firstlineno}.{frame.f_lineno}.{frame.f_lasti}")
        frame = frame.f_back
    return " ".join(places)


class Steering:
    """Stands in for the two methods of Random that all the others are built on."""

    def __init__(self, dictated: list[Any] | None, salt: int) -> None:
        self.made: list[tuple[str, int, int]] = []
        self.is_recording = dictated is None
        self.waiting: dict[str, list[int]] = {}
        for place, value, _ in reversed(dictated or ()):
            self.waiting.setdefault(place, []).append(value)
        self.spare = random.Random(salt)
        # Small values meet each other more often, which small failures tend to need.
        self.spare_bound = (4, 12, FLOAT_STEPS, FLOAT_STEPS)[salt % 4]

    def draw(self, bound: int, real: Callable[[], int]) -> int:
        place = site()
        if self.is_recording:
            value = real()
        elif self.waiting.get(place):
            value = min(self.waiting[place].pop(), bound - 1)
        else:
            is_narrow = bound != FLOAT_STEPS and REAL_FLOAT(self.spare) < 0.9
            value = REAL_BELOW(self.spare, min(bound, self.spare_bound) if is_narrow else bound)
        self.made.append((place, value, bound))
        if len(self.made) > MOST_DRAWS:  # it is drawing again for something that cannot be had
            raise SystemExit(1)
        return value

    def install(self) -> None:
        def below(rng: Any, bound: int) -> int:
            return self.draw(bound, lambda: int(REAL_BELOW(rng, bound)))

        def fraction(rng: Any) -> float:
            return self.draw(FLOAT_STEPS, lambda: int(REAL_FLOAT(rng) * FLOAT_STEPS)) / FLOAT_STEPS

        def bits(count: int) -> int:
            return self.draw(1 << count, lambda: int(SHARED.getrandbits(count)))

        RANDOM._randbelow, RANDOM.random = below, fraction
        vars(random).update(random=SHARED.random, getrandbits=bits)


def run(source: str, name: str) -> None:
    seed, requests = json.loads(sys.stdin.read())
    code = compile(source, f"<{name}>", "exec", dont_inherit=True)
    for dictated, salt in requests:
        steering = Steering(dictated, salt)
        steering.install()
        sys.argv[:] = [name, seed]
        main = sys.modules["__main__"] = type(sys)("__main__")
        vars(main)["__file__"] = name
        try:
            exec(code, vars(main))
            failed = False
        except BaseException as error:
            failed = not isinstance(error, SystemExit) or bool(error.code)
        sys.stdout.flush()
        os.write(1, b"\0%s\0" % json.dumps(None if failed else steering.made).encode())
