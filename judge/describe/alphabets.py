"""The alphabet that some strings were probably drawn from."""

from collections import Counter
from collections.abc import Iterable
from string import ascii_lowercase, ascii_uppercase, digits

_MOST_SYMBOLS = 5  # in a set such as "LRUD" or "47"
_REPEATS = 2.5  # how often each occurs on average, for the set to look complete


def likely_alphabet(strings: Iterable[str]) -> str:
    """Every letter that they have, and the rest of its class unless they keep to a few symbols.

    12589 suggests all digits and "hello" all small letters, but 0110 and RRLDU suggest no more.
    With no letter at all to go by, it is a to z.
    """
    counts = Counter(letter for string in strings for letter in string)
    found = set(counts)
    for letters in (digits, ascii_lowercase, ascii_uppercase):
        own = {letter: counts[letter] for letter in letters if letter in counts}
        if own and set(own) <= {"0", "1"}:
            found.update("01")
        elif own and not _are_symbols(own, has_others=len(own) < len(counts)):
            found.update(letters)
    if found.issuperset(ascii_lowercase) and not found.isdisjoint(ascii_uppercase):
        found.update(ascii_uppercase)  # the capitals of names
    return "".join(sorted(found)) or ascii_lowercase


def _are_symbols(counts: dict[str, int], has_others: bool) -> bool:
    """Whether these letters of one class stand for things, as those of a map or of moves do."""
    letters = "".join(counts)
    if len(letters) > _MOST_SYMBOLS or letters.startswith("abc"):  # as examples of any word are
        return False
    if {"A", "Z"} <= {*letters}:  # the two ends of a range
        return False
    if letters.isdecimal():
        return len(letters) <= 3 and min(counts.values()) >= 2 * _REPEATS
    # Beside signs such as . and #, one S is the start of a maze.
    is_mark = letters.isupper() or (has_others and len(letters) <= 2)
    return is_mark or sum(counts.values()) >= _REPEATS * len(letters)
