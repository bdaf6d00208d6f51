"""Looking for a smaller failure from the smallest inputs up, where each failure is costly.

A solution that runs out of time on a small input is usually in an endless loop, which a far smaller
input shows too. Shrinking step by step would wait out the limit at every step.
"""

from contextlib import suppress
from itertools import islice
from random import Random

from judge.format.generating.enumeration import tiny_inputs
from judge.format.generating.generate import Unsatisfied, generate
from judge.format.generating.style import small_style
from judge.format.spec import Format
from judge.format.text import write
from judge.shrink.budget import Budget
from judge.shrink.candidates import Text
from judge.shrink.reducer import Fails, Reducer
from judge.values import replace

_TINY_STEPS, _RANDOM_INPUTS, _BATCH = 1500, 1000, 100


def first_smaller(format: Format, text: str, fails: Fails, seconds: float = 45) -> str | None:
    """The first input with fewer values that fails. Nothing is tried after it."""
    start = Text(text)
    reducer = Reducer(start, fails, Budget(effort=0, seconds=seconds))
    failing = reducer.first_failing(_smaller_inputs(format, start.size), _BATCH)
    return failing[0].text if failing else None


def _smaller_inputs(format: Format, size: int) -> list[Text]:
    rng = Random(0)
    found = [data for _, data in islice(tiny_inputs(format, size - 1), _TINY_STEPS)]
    for _ in range(_RANDOM_INPUTS):
        wanted = rng.randint(1, min(size, 40))
        with suppress(Unsatisfied):
            found.append(generate(format, rng, replace(small_style(rng), size=wanted)))
    texts = map(Text, dict.fromkeys(write(format, data) for data in found if data is not None))
    return sorted((text for text in texts if text.size < size), key=lambda text: text.size)
