"""Runs a Python generator with its random draws recorded, or dictated. For Python 3.9 or later.

It reads `[seed, draws, salt]` as JSON, and prints the generator's output, a NUL, and the draws that
were made as `[site, value, bound]`. A site is the place in the generator that asked. With `draws`
null they are the seed's own. Otherwise each site gets its values in turn, and random ones after.
"""

from __future__ import annotations

import atexit
import json
import os
import random
import sys
from collections.abc import Callable
from typing import Any

FLOAT_STEPS = 1 << 53
FRAMES = 3  # a helper such as `rand(a, b)` draws for whoever calls it
MOST_DRAWS = 50_000


def site() -> str:
    frame: Any = sys._getframe(2)
    places: list[str] = []
    while frame and len(places) < FRAMES:
        if frame.f_code.co_filename not in (random.__file__, site.__code__.co_filename):
            places.append(f"{frame.f_code.co_firstlineno}.{frame.f_lineno}.{frame.f_lasti}")
        frame = frame.f_back
    return " ".join(places)


def run(source: str, name: str) -> None:
    seed, dictated, salt = json.loads(sys.stdin.read())
    waiting: dict[str, list[int]] = {}
    for place, value, _ in reversed(dictated or ()):
        waiting.setdefault(place, []).append(value)
    spare, made = random.Random(salt), []
    # Small values meet each other more often, which small failures tend to need.
    spare_bound = spare.choice((4, 12, None, None))
    generator: Any = random.Random
    real_below, real_float = generator._randbelow, generator.random

    def draw(bound: int, real: Callable[[], int]) -> int:
        place = site()
        if dictated is None:
            value = real()
        elif waiting.get(place):
            value = min(waiting[place].pop(), bound - 1)
        else:
            is_narrow = spare_bound and bound != FLOAT_STEPS and real_float(spare) < 0.9
            value = real_below(spare, min(bound, spare_bound or 0) if is_narrow else bound)
        made.append((place, value, bound))
        if len(made) > MOST_DRAWS:  # it is drawing again for something that cannot be had
            os._exit(1)
        return value

    def below(self: Any, bound: int) -> int:
        return draw(bound, lambda: int(real_below(self, bound)))

    def fraction(self: Any) -> float:
        return draw(FLOAT_STEPS, lambda: int(real_float(self) * FLOAT_STEPS)) / FLOAT_STEPS

    def report() -> None:
        sys.stdout.flush()
        os.write(1, b"\0" + json.dumps(made).encode())

    generator._randbelow, generator.random = below, fraction
    shared, real_bits = vars(random)["_inst"], random.getrandbits
    vars(random).update(
        random=shared.random, getrandbits=lambda k: draw(1 << k, lambda: real_bits(k))
    )
    atexit.register(report)
    sys.argv[:] = [name, seed]
    main = sys.modules["__main__"] = type(sys)("__main__")
    vars(main)["__file__"] = name
    exec(compile(source, f"<{name}>", "exec", dont_inherit=True), vars(main))
