"""Random legal inputs: trying again when a rule rejects one, and naming it when it always does."""

import time
from collections import Counter
from random import Random

from judge.format.errors import FormatError
from judge.format.expressions import Data
from judge.format.generating.arrays import EmptyRange, Rejected
from judge.format.generating.attempt import Attempt, TooLarge
from judge.format.generating.style import Style, small_style
from judge.format.spec import Format
from judge.format.variables import Rule
from judge.model import MAX_INPUT_BYTES, MEGABYTE
from judge.values import replace

MAX_VALUES = 5_000_000  # unless a style asks for more
MAX_SMALL_VALUES = 1_000
_PATIENCE = 5  # seconds, after which a large input that a rule has rejected is not tried again
USUAL_BYTES = 64 * MEGABYTE  # passed only for the very largest input, or if there is no choice


class Unsatisfied(FormatError):
    """No legal input was found."""


def generate(format: Format, rng: Random, style: Style | None = None) -> Data:
    """A legal input in the given style, or in a random small one."""
    blamed: list[Rule] = []
    wanted = style or small_style(rng)
    tries = 6 if wanted.is_large else 60
    deadline = time.monotonic() + _PATIENCE
    for attempt in range(tries):
        if blamed and wanted.is_large and time.monotonic() > deadline:
            break
        # The first tries insist on the size; in the end the smallest input may simply be larger.
        most_values = max(MAX_VALUES, 3 * wanted.size)
        if attempt < tries // 4:
            most_values = 3 * wanted.size + 100 if style else MAX_SMALL_VALUES
        is_sparing = attempt < tries * 2 // 3 and not wanted.is_at_limit
        most_bytes = USUAL_BYTES if is_sparing else MAX_INPUT_BYTES
        try:
            current = Attempt(rng, wanted, most_values, most_bytes, attempt)
            return current.record(format.top, {}, wanted.size)
        except TooLarge as too_large:
            wanted = replace(wanted, size=too_large.next_size(wanted.size))
        except Rejected as rejection:
            blamed.append(rejection.rule)
        except EmptyRange as no_room:
            blamed += no_room.rules()
        if style is None and attempt % 4 == 3:
            wanted = small_style(rng)
        elif style is not None and attempt >= tries // 2:
            wanted = Style(wanted.size)  # the rules allow no such extreme
    raise _unsatisfied(format, Counter(blamed))


def _unsatisfied(format: Format, blamed: Counter[Rule]) -> Unsatisfied:
    if not blamed:
        limits = f"{MAX_VALUES:,} values and {MAX_INPUT_BYTES // MEGABYTE} MB"
        message = f"found no input of under {limits} that has these lengths"
        return Unsatisfied(message, format.variables()[0].place)
    ranked = sorted(blamed, key=lambda rule: (-blamed[rule], rule.text))
    texts = dict.fromkeys(f"`{r.text}`" for r in ranked if blamed[r] * 4 >= blamed[ranked[0]])
    return Unsatisfied(f"nearly every input is rejected by {' and '.join(texts)}", ranked[0].place)


def check_satisfiable(format: Format) -> None:
    """Raise Unsatisfied, naming the constraints, when they reject nearly everything."""
    for seed in range(4):
        try:
            generate(format, Random(seed))
        except Unsatisfied:
            if seed == 3:
                raise
        else:
            return
