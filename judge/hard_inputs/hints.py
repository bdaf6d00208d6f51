"""The numbers and words in the programs' sources, and what they suggest for a variable."""

from functools import lru_cache
from random import Random

from msgspec import Struct

from judge.format.variables import Var
from judge.hard_inputs.catalogue.numbers import special_numbers

_special = lru_cache(maxsize=64)(special_numbers)


class Hints(Struct, frozen=True):
    numbers: tuple[int, ...] = ()
    words: tuple[str, ...] = ()

    def token(self, var: Var, rng: Random) -> list[int]:
        """The mutator's `Dictionary`: a word, a number at or next to a hint, or a special one."""
        (numbers, words), roll = _held_by(var, self), rng.random()
        if words and roll < 0.75:
            return rng.choice(words)
        if numbers and roll < 0.65:
            return [rng.choice(numbers) + rng.choice((-1, 0, 0, 0, 0, 1))]
        return [rng.choice(_special(*var.span))] if roll < 0.75 and not var.choices else []


@lru_cache(maxsize=256)
def _held_by(var: Var, hints: Hints) -> tuple[list[int], list[list[int]]]:
    """The hints that this variable can hold, as its own numbers."""
    if var.choices:
        whole = [
            var.to_number(each) for each in (*hints.words, *hints.numbers) if each in var.choices
        ]
        words = (word for word in hints.words if var.shape and {*word} <= {*var.choices})
        return whole, [[*map(var.to_number, word)] for word in words if len(word) > 1]
    numbers = (sign * var.to_number(each) for each in hints.numbers for sign in (1, -1))
    return [each for each in numbers if var.span[0] - 1 <= each <= var.span[1] + 1], []
