"""The numbers and the words that a source spells out."""

import re

from judge.lexing import scan
from judge.programs.sources import Source

_MOST = 200
_NUMBER = r"(?:0[xX][0-9a-fA-F]{1,16}|[0-9][0-9_']{0,25}(?:\.0*)?(?:[eE][0-9]{1,2})?)"
_SUFFIX = r"[uUlLn]{0,3}"
# Such as 42, 1e9 + 7, 10**5 or 1LL << 20.
_CONSTANT = re.compile(
    rf"(?<![\w.])(?P<first>{_NUMBER}){_SUFFIX}(?![\w.])"
    r"(?:\s*(?P<operator>\*\*|<<)\s*(?P<second>[0-9]{1,2})\b)?"
    r"(?:\s*\)?\s*(?P<offset>[-+]\s*[0-9]{1,4})(?![\w.]))?"
)


def numbers_in(source: Source) -> list[int]:
    found = []
    for match in _CONSTANT.finditer(scan(source.text, source.language.family).code):
        number = _value(match["first"])
        if match["operator"]:
            second = int(match["second"])
            number = number**second if match["operator"] == "**" else number << second
        found += [number, number + int("".join((match["offset"] or "0").split()))]
    return [number for number in dict.fromkeys(found) if 1 < number <= 2**64][:_MOST]


def words_in(source: Source) -> list[str]:
    literals = (each.text for each in scan(source.text, source.language.family).literals)
    return [text for text in dict.fromkeys(literals) if 0 < len(text) <= 40][:_MOST]


def _value(text: str) -> int:
    if text[:2].lower() == "0x":
        return int(text, 16)
    digits, _, exponent = re.sub(r"[_']|\.0*", "", text).lower().partition("e")
    return int(int(digits) * 10 ** int(exponent or 0))
