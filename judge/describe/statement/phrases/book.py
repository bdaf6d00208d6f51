"""Loading a language's phrases, and finding them in a sentence. english.toml explains the keys."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from judge.describe.statement.text.formulas import KINDS, MOST_FORMULAS


def _letters(*kinds: str) -> str:
    return (
        "[" + "".join(f"{chr(KINDS[k])}-{chr(KINDS[k] + MOST_FORMULAS - 1)}" for k in kinds) + "]"
    )


_FORMULAS = {
    "V": _letters("variable"),
    "N": _letters("number"),
    "T": _letters("term"),
    "E": _letters("variable", "number", "term"),
    "R": _letters("relation"),
    "Q": _letters("quote"),
}


class Phrase(Struct, frozen=True):
    pattern: re.Pattern[str]
    does: str = ""
    says: Sequence[str] = ()
    aspect: str = ""
    letters: str = ""
    is_negative: bool = False
    hints: Sequence[str] = ()


class Book(Struct, frozen=True, dict=True):
    name: str
    data: dict[str, Any]
    _cues: dict[str, re.Pattern[str]] = field(default_factory=dict)

    def pattern(self, key: str) -> re.Pattern[str]:
        """One of the patterns under [cues]. One that the language leaves out never matches."""
        if key not in self._cues:
            self._cues[key] = re.compile(self._expanded(self.data["cues"].get(key, "(?!)")))
        return self._cues[key]

    def has(self, key: str, text: str) -> bool:
        return self.pattern(key).search(text) is not None

    def respelt(self, text: str) -> str:
        for pattern, replacement in self.data["respellings"]:
            text = re.sub(pattern, replacement, text)
        return text

    def number(self, word: str) -> str:
        """The digits for a word such as "two" or "second". Anything else stays as it is."""
        return str(self.data["numbers"].get(word.strip(), word.strip()))

    @cached_property
    def layout(self) -> list[Phrase]:
        return self._phrases("layout")

    @cached_property
    def conditions(self) -> list[Phrase]:
        return self._phrases("conditions")

    def _phrases(self, key: str) -> list[Phrase]:
        # A phrase starts and ends between words, where words are written in Latin letters.
        edge = "(?:(?<![a-z])|(?![a-z]))"
        return [
            Phrase(re.compile(f"{edge}(?:{self._expanded(pattern)}){edge}"), **entry)
            for pattern, entry in self.data[key]
        ]

    def _expanded(self, pattern: str) -> str:
        def meaning(found: re.Match[str]) -> str:
            return _FORMULAS.get(found[1]) or f"(?:{self._expanded(self.data['words'][found[1]])})"

        spaced = pattern.replace(" ", " ?") if self.data.get("blanks_are_optional") else pattern
        return re.sub(r"(?<!\?P)<(\w+)>", meaning, spaced)


@cache
def books() -> list[Book]:
    """English comes first, and so wins a tie."""
    files = sorted(Path(__file__).parent.glob("*.toml"), key=lambda f: (f.stem != "english", f))
    return [Book(file.stem, tomllib.loads(file.read_text(encoding="utf-8"))) for file in files]


def book_for(text: str) -> Book:
    """The language that has the most words in the text."""
    return max(books(), key=lambda book: len(book.pattern("language").findall(text)))


def any_book_has(cue: str, text: str) -> bool:
    """For a page that mixes languages, such as an English problem with a Korean note."""
    return any(book.has(cue, text) for book in books())


def groups(match: re.Match[str]) -> dict[str, str]:
    """By name. A pattern cannot have two groups of one name, so n2 and n3 stand for n too."""
    found: dict[str, str] = {}
    for name, text in match.groupdict().items():
        if text:
            found[name.rstrip("23")] = f"{found.get(name.rstrip('23'), '')} {text}".strip()
    return found


def scan(text: str, phrases: Sequence[Phrase]) -> Iterator[tuple[Phrase, re.Match[str]]]:
    """From left to right, without overlaps. Of those that start together, the first listed wins."""
    ahead = [(phrase, phrase.pattern.search(text)) for phrase in phrases]
    while found := [(phrase, match) for phrase, match in ahead if match]:
        phrase, match = min(found, key=lambda pair: pair[1].start())
        yield phrase, match
        # A phrase that only looks ahead takes no text, so another may start where it did.
        at = match.end()
        ahead = [
            (
                p,
                m
                if m.start() >= at and m is not match
                else p.pattern.search(text, at + (not m[0])),
            )
            for p, m in found
        ]
