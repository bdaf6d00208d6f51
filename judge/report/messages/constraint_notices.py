"""Sentences about constraints that may not say what was meant."""

from collections.abc import Callable


def _always_holds(rule: str, is_part: bool) -> str:
    return f"{'part of ' if is_part else ''}`{rule}` always holds, so it rules nothing out"


SENTENCES: dict[str, str | Callable[..., str]] = {
    # Alphabets.
    "alphabet as a word": "{written} is one word here; for its letters, write S in {written}",
    "brackets dropped": (
        '"{written}" is read as "{bare}"; if brackets are letters, put both at the end'
    ),
    "brackets as letters": (
        'the brackets of "{written}" count as letters; if they are not, leave them out'
    ),
    "one letter": "{name} is taken for one letter; if it can be longer, bound len({name})",
    "comma as a letter": 'the comma in "{written}" counts as a letter; if it is none, leave it out',
    "backslash as a letter": (
        'the backslash in "{written}" counts as a letter; write digits as "0-9"'
    ),
    "dash as a letter": (
        '{part} in "{written}" is three letters and no range; '
        "put the dash last to say so, or spell the range out"
    ),
    # Powers.
    "flattened power": "10{exponent} is read as it stands; if it was a power, write 10^{exponent}",
    "long exponent": "in {power} the exponent is all of {exponent}; if not, add a *",
    # Subscripts.
    "no neighbour": (
        "`{rule}` calculates with one element, and names no neighbour; the next element is A[i+1]"
    ),
    "i is a position": (
        "in `{rule}`, i is the position in {array}; for the number of the row, "
        "name it in the format, as r in `[r in N]`"
    ),
    "mixed bases": (
        "some subscripts of {array} count from 0 and some from 1; "
        "each counts from 1 unless it is 0 or a variable that may be"
    ),
    "assumed base": "in `{rule}`, the subscripts of {array} count from {base}",
    # Meaning.
    "always holds": _always_holds,
}
