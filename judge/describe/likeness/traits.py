"""Constraints that the samples might all meet. The caller keeps those that they do."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, permutations
from typing import Any

from judge.describe.likeness.patterns import pattern_grammar
from judge.format.constructs.proposals import proposals
from judge.format.expressions import Data
from judge.format.functions import flat
from judge.format.spec import Format
from judge.format.syntax.alphabets import alphabet_text
from judge.format.text import values_by_variable
from judge.format.variables import Var

Trait = tuple[tuple[str, ...], str]  # the variables that it is about, and a line of `where`
_MOST_MARKS = 6
_FEWEST_EQUAL_LENGTHS = 3
# What is proposed for other placeholders, such as `not_collinear`, holds in most samples by chance.
_TELLING = ("number", "sequence", "string", "digits", "array", "u", "v")


def traits(format: Format, names: Collection[str], samples: Sequence[Data]) -> Iterator[Trait]:
    seen = values_shown(format, samples)
    chosen = {var: values for var, values in seen.items() if var.name in names}
    for var, values in [*chosen.items()]:
        if var.is_word and (rules := pattern_grammar(_strings(values), var.choices)):
            # Whatever else such strings share, such as a count of one digit, is a coincidence.
            yield (var.name,), f'grammar({var.name}, "{rules}")'
            del chosen[var]
        elif var.is_word:
            yield from (((var.name,), each) for each in _of_lengths(var, {*map(len, values)}))
        elif _is_integer(var):
            numbers = flat([flat(value) for value in values]) if var.shape else values
            yield from (((var.name,), each) for each in _of_numbers(var, numbers))

    def marks(var: Var) -> list[Any]:
        """A letter such as a maze's start, which every sample has."""
        few = var.choices if var in chosen and len(var.choices) <= _MOST_MARKS else ()
        return [mark for mark in few if all(mark in flat(value) for value in chosen[var])]

    for line, filling in proposals(format, marks):
        about = [var for key, var in filling.items() if key in _TELLING and "kind" not in filling]
        lengths = (len(value) for var in about if var.shape for value in seen.get(var, ()))
        if chosen.keys() & about and ("sequence" not in filling or max(lengths, default=0) > 1):
            yield tuple(var.name for var in about), line
    for scope in format.top.scopes():
        yield from _of_pairs([var for var in scope.vars.values() if var in chosen])


def well_attested(
    found: Iterator[Trait], format: Format, samples: Sequence[Data], fewest_values: int
) -> Iterator[Trait]:
    """Two samples often share an odd N or an even sum. The shape of a string is no such chance."""
    shown = {
        var.name: flat([flat(value) for value in values]) if var.shape else values
        for var, values in values_shown(format, samples).items()
    }
    for names, line in found:
        values = min((shown.get(name, []) for name in names), key=len)
        if line.startswith(f"{names[0]} in "):  # an alphabet is whole if its letters keep recurring
            is_attested = len(values) >= fewest_values * len({*values}) / 2
        elif line.startswith(f"len({names[0]}) =="):
            is_attested = len(samples) >= _FEWEST_EQUAL_LENGTHS
        else:
            is_of_whole = "sum(" in line or "len(" in line
            is_attested = len(samples if is_of_whole else values) >= fewest_values
        if is_attested or line.startswith("grammar("):
            yield names, line


def string_shapes(
    format: Format, names: Collection[str], samples: Sequence[Data]
) -> Iterator[Trait]:
    """Less than `traits` asks for: 99:99 has the shape of 12:30."""
    for var, values in values_shown(format, samples).items():
        is_chosen = var.is_word and var.name in names
        if is_chosen and (rules := pattern_grammar(_strings(values), var.choices, any_number=True)):
            yield (var.name,), f'grammar({var.name}, "{rules}")'


def unassumed(format: Format, assumed: Sequence[str], samples: Sequence[Data]) -> Iterator[Trait]:
    """Assumptions go past what the samples show: to other letters, and down to 1."""
    for var, values in values_shown(format, samples).items():
        name, shown = var.name, flat([flat(value) for value in values]) if var.shape else values
        is_assumed_from_1 = any(line.split(" ")[:3] == ["1", "<=", name] for line in assumed)
        if var.letters and any(line.startswith(f"{name} in ") for line in assumed):
            if {*shown} < {*var.choices} and len({*shown}) > 1:
                yield (name,), f"{name} in {alphabet_text(''.join(shown))}"
        elif is_assumed_from_1 and _is_integer(var) and var.least == 1 < min(shown, default=1):
            yield (name,), f"2 <= {name}"


def values_shown(format: Format, samples: Sequence[Data]) -> dict[Var, list[Any]]:
    seen: dict[Var, list[Any]] = {}
    for data in samples:
        for var, value in values_by_variable(format.top, data):
            seen.setdefault(var, []).append(value)
    return seen


def _strings(values: list[Any]) -> list[str]:
    return ["".join(letters) for letters in values]


def _is_integer(var: Var) -> bool:
    return not (var.is_text or var.decimals or var.labels)


def _of_numbers(var: Var, numbers: list[int]) -> Iterator[str]:
    if not numbers or var.choices:
        return
    name, least, most = var.name, min(numbers), max(numbers)
    if floor := [low for low in (2, 1, 0) if var.least < low <= least]:
        yield f"{floor[0]} <= {name}"
    elif var.least < 0 < var.most:
        yield f"{name} != 0"
    if (digits := len(str(most))) > 2 and len(str(least)) == digits:  # as in a year, or HHMM
        yield f"{10 ** (digits - 1)} <= {name} < {10**digits}"
    if least % 2:
        yield f"{name} % 2 == 1"
    for divisor in (2, 3, 5):
        if math.gcd(*numbers) % divisor == 0:
            yield f"{name} % {divisor} == 0"


def _of_lengths(var: Var, lengths: set[int]) -> Iterator[str]:
    if len(lengths) == 1:
        yield f"len({var.name}) == {min(lengths)}"
    elif len({length % 2 for length in lengths}) == 1:
        yield f"len({var.name}) % 2 == {min(lengths) % 2}"


def _of_pairs(variables: Sequence[Var]) -> Iterator[Trait]:
    numbers = [var for var in variables if _is_integer(var) and len(var.shape) < 2]
    for one, other in combinations(numbers, 2):
        a, b = names = one.name, other.name
        lines = [f"{a} != {b}", f"coprime({a}, {b})"] if one.shape == other.shape else []
        lines += [f"distinct({a}, {b})"] if lines and one.shape and one.into and other.into else []
        yield from ((names, line) for line in lines)
    for one, other in permutations(numbers, 2):
        a, b = names = one.name, other.name
        if one.shape == other.shape:
            yield from ((names, trait) for trait in (f"{a} <= {b}", f"{b} % {a} == 0"))
        elif not other.shape:
            sums = (f"sum({a}) <= {b}", f"sum({a}) >= {b}", f"{a} <= {b}", f"count({a}, {b}) >= 1")
            yield from ((names, trait) for trait in sums)
