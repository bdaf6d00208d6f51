"""Strings of a fixed pattern, such as times and dates, as constraints that keep to it."""

import re
from collections.abc import Iterator, Sequence
from string import digits
from typing import NamedTuple

from judge.describe.likeness.patterns import pattern_grammar
from judge.format.constructs.strings.productions import normalised, read_grammar
from judge.format.constructs.strings.recognising import accepts
from judge.format.syntax.alphabets import alphabet_text, letters

_MONTHS = "January February March April May June July August September October November December"
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_PARTS = {
    "Hour": "[01][0-9] | 2[0-3]",
    "AnyHour": "[0-9] | 1[0-9] | 2[0-3]",
    "Sixty": "[0-5][0-9]",
    "Year": "19[0-9][0-9] | 20[0-9][0-9]",
    "ShortYear": "[0-9][0-9]",
    "Day": "0[1-9] | 1[0-9] | 2[0-8]",
    "Month": "0[1-9] | 1[0-2]",
    "Late": "29 | 30",
    "NotFebruary": "0[13-9] | 1[0-2]",
    "Long": "0[13578] | 1[02]",
    "Octet": "[0-9] | [1-9][0-9] | 1[0-9][0-9] | 2[0-4][0-9] | 25[0-5]",
}
_DAYS = (("Day", "Month"), ("Late", "NotFebruary"), ("31", "Long"))
_DATES = (  # with their lengths
    ("Year {month} {day}", 10),
    ("{day} {month} Year", 10),
    ("{month} {day} Year", 10),
    ("{day} {month} ShortYear", 8),
)
_SHORTEST_WORD, _LONGEST = 3, 40  # characters
_MOST_COMPARED = 50


class Pattern(NamedTuple):
    domain: str  # what follows `in`
    rules: str = ""  # of a grammar, where the domain is an alphabet
    lengths: tuple[int, int] = (0, 0)

    def constraints(self, name: str) -> list[str]:
        least, most = self.lengths
        length = f"len({name}) == {most}" if least == most else f"len({name}) <= {most}"
        shape = [length, f'grammar({name}, "{self.rules}")'] if self.rules else []
        return [f"{name} in {self.domain}", *shape]


def pattern_of(strings: Sequence[str]) -> Pattern | None:
    """The pattern that they all have, if it is a well-known one or numbers between fixed signs."""
    strings = [*dict.fromkeys(strings)]
    if not strings or max(map(len, strings)) > _LONGEST:
        return None
    for names in _lists_of_names():
        if {*strings} <= {*names} and len("".join(strings)) > len("may"):
            return _one_of(names)
    signs = "".join(sorted({*"".join(strings)} - {*digits}))
    for whole, alphabet, lengths in _known(signs):
        used = [part for part in _PARTS if re.search(rf"\b{part}\b", whole)]
        rules = "; ".join([whole, *(f"{part} = {_PARTS[part]}" for part in used)])
        grammar = normalised(read_grammar(rules))
        if all(accepts(grammar, [*string]) for string in strings[:_MOST_COMPARED]):
            return Pattern(alphabet_text(alphabet), rules, lengths)
    is_signed = signs and {*signs} <= {*":./-,"} and len(strings) > 1
    if is_signed and (rules := pattern_grammar(strings, digits + signs, any_number=True) or ""):
        lengths = min(map(len, strings)), max(map(len, strings))
        return Pattern(alphabet_text(digits + signs), rules, lengths)
    return None


def vocabulary_of(strings: Sequence[str], told: str) -> Pattern | None:
    """The strings themselves, if they keep recurring and the statement has each as a word."""
    words = [*dict.fromkeys(strings)]
    if len(words) < 2 or len(strings) <= len(words) or max(map(len, words)) < _SHORTEST_WORD:
        return None
    if any({*word} & {*'"\\'} or not any(map(str.isalpha, word)) for word in words if word[1:]):
        return None
    are_told = (re.search(rf"(?<![A-Za-z]){re.escape(each)}(?![A-Za-z])", told) for each in words)
    return _one_of(words) if all(are_told) else None


def _one_of(words: Sequence[str]) -> Pattern:
    return Pattern("{" + ", ".join(f'"{word}"' for word in words) + "}")


def _lists_of_names() -> Iterator[list[str]]:
    for names in (_MONTHS, _WEEKDAYS):
        for spelt in (names, names.lower(), names.upper()):
            yield spelt.split()
            yield [name[:3] for name in spelt.split()]


def _known(signs: str) -> Iterator[tuple[str, str, tuple[int, int]]]:
    """For strings with these characters besides digits: a first rule, its letters and lengths."""
    alphabet = digits + signs
    if signs == ":":
        yield "Time = Hour : Sixty", alphabet, (5, 5)
        yield "Time = AnyHour : Sixty", alphabet, (4, 5)
        yield "Time = Hour : Sixty : Sixty", alphabet, (8, 8)
        yield "Time = AnyHour : Sixty : Sixty", alphabet, (7, 8)
    if signs == ".":
        yield "Address = Octet . Octet . Octet . Octet", alphabet, (7, 15)
    for order, length in _DATES if signs in (".", "-", "/", ":") else ():
        days = (
            order.format(day=day, month=month).replace(" ", f" {signs} ") for day, month in _DAYS
        )
        yield f"Date = {' | '.join(days)}", alphabet, (length, length)
    for files in ("a-h", "A-H"):
        if signs and {*signs} <= {*letters(files)}:
            yield f"Square = [{files}][1-8]", "".join(letters(f"{files}1-8")), (2, 2)
