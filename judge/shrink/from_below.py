"""Looking for a smaller failure from the smallest inputs up, where each failure is costly.

A solution that runs out of time on a small input is usually in an endless loop, which a far smaller
input shows too. Shrinking step by step would wait out the limit at every step.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random

from judge.format.generating.enumeration import tiny_inputs
from judge.format.generating.generate import Unsatisfied, generate
from judge.format.generating.style import small_style
from judge.format.spec import Format
from judge.format.text import write
from judge.shrink.oracle import Fails

_TINY_STEPS, _RANDOM_INPUTS, _BATCH = 1500, 1000, 100


def first_smaller(format: Format, text: str, fails: Fails) -> str | None:
    """The first input with fewer values that fails. Nothing is tried after it."""
    waiting = _smaller_inputs(format, len(text.split()))
    while waiting and (answers := fails(waiting[:_BATCH])):
        if any(answers):
            return waiting[answers.index(True)]
        del waiting[: len(answers)]
    return None


def _smaller_inputs(format: Format, values: int) -> list[str]:
    rng = Random(0)
    found = [data for _, data in islice(tiny_inputs(format, values - 1), _TINY_STEPS)]
    for _ in range(_RANDOM_INPUTS):
        size = rng.randint(1, min(values, 40))
        with suppress(Unsatisfied):
            found.append(generate(format, rng, replace(small_style(rng), size=size)))
    texts = dict.fromkeys(write(format, data) for data in found if data is not None)
    return sorted((t for t in texts if len(t.split()) < values), key=lambda t: len(t.split()))
