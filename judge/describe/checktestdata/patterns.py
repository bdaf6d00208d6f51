"""What the strings of a REGEX command have in common."""

import math
from functools import cache, reduce
from itertools import product
from typing import Any

from lark import Lark, Tree, UnexpectedInput
from msgspec import Struct

from judge.describe.checktestdata.syntax import Unsupported

_MOST_WORDS, _LONGEST_WORD = 100, 40
_PRINTABLE = frozenset(map(chr, range(32, 127)))
# A backslash escapes only a sign that has a meaning. Before any other it is itself.
_GRAMMAR = r"""
choice: sequence ("|" sequence)*
sequence: repeated*
?repeated: atom | atom COUNT
?atom: LETTER -> letter | "." -> any | "[" [NOT] (MEMBER | range)+ "]" -> set | "(" choice ")"
range: MEMBER _TO MEMBER
COUNT: /[*+?]|\{[0-9]{0,18}(,[0-9]{0,18})?\}/
LETTER: /\\[(){}\[\]*+?|\\^.-]|[^(){\[*+?|.]/
MEMBER: /\\[(){}\[\]*+?|\\^.-]|[^\[\]]/
NOT.2: "^"
_TO.2: /-(?!\])/
"""


class Pattern(Struct, frozen=True):
    letters: frozenset[str]
    shortest: int
    longest: float
    words: tuple[str, ...] | None  # all of its strings, if they are few
    is_free: bool  # any string of these letters and lengths matches
    is_narrowed: bool = False  # it also takes letters that are not printable


_EMPTY = Pattern(frozenset(), 0, 0, ("",), True)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="choice", parser="lalr")


def read_pattern(regex: str) -> Pattern:
    try:
        return _pattern(_parser().parse(regex))
    except (UnexpectedInput, ValueError):
        raise Unsupported(f"the pattern {regex!r}") from None


def _pattern(node: Tree[Any]) -> Pattern:
    match node:
        case Tree("choice", options):
            return reduce(_either, map(_pattern, options))
        case Tree("sequence", parts):
            return reduce(_joined, map(_pattern, parts), _EMPTY)
        case Tree("repeated", [part, count]):
            return _repeated(_pattern(part), str(count))
        case Tree("letter", [letter]):
            return _one_of({str(letter)[-1]})
        case Tree("set", [negated, *members]):
            letters = {letter for each in members for letter in _members(each)}
            return _one_of(_PRINTABLE - letters, True) if negated else _one_of(letters)
    return _one_of(_PRINTABLE, True)


def _members(member: Any) -> list[str]:
    first, last = member.children if isinstance(member, Tree) else (member, member)
    return [chr(code) for code in range(ord(str(first)[-1]), ord(str(last)[-1]) + 1)]


def _one_of(letters: set[str] | frozenset[str], is_narrowed: bool = False) -> Pattern:
    kept = _PRINTABLE & letters
    return Pattern(kept, 1, 1, tuple(sorted(kept)), True, is_narrowed or kept != letters)


def _either(a: Pattern, b: Pattern) -> Pattern:
    words = None if a.words is None or b.words is None else (*a.words, *b.words)
    return Pattern(
        a.letters | b.letters,
        min(a.shortest, b.shortest),
        max(a.longest, b.longest),
        tuple(dict.fromkeys(words)) if words and len(words) <= _MOST_WORDS else None,
        a.shortest == a.longest == b.shortest == b.longest == 1,
        a.is_narrowed or b.is_narrowed,
    )


def _joined(a: Pattern, b: Pattern) -> Pattern:
    if a == _EMPTY:
        return b
    is_few = 0 < len(a.words or ()) * len(b.words or ()) <= _MOST_WORDS
    words = map("".join, product(a.words or (), b.words or ()))
    return Pattern(
        a.letters | b.letters,
        a.shortest + b.shortest,
        a.longest + b.longest,
        tuple(dict.fromkeys(words)) if is_few else None,
        a.is_free and b.is_free and a.letters == b.letters,
        a.is_narrowed or b.is_narrowed,
    )


def _repeated(part: Pattern, count: str) -> Pattern:
    first, comma, last = {"*": "0,", "+": "1,", "?": "0,1"}.get(count, count[1:-1]).partition(",")
    least = int(first or 0)
    most = (int(last) if last else math.inf) if comma else least
    words = None
    if most <= _LONGEST_WORD:
        optional = _either(_EMPTY, part)
        words = reduce(_joined, [part] * least + [optional] * int(most - least), _EMPTY).words
    longest = part.longest * most if part.longest and most else 0
    is_free = part.is_free and part.shortest <= 1
    return Pattern(part.letters, part.shortest * least, longest, words, is_free, part.is_narrowed)
