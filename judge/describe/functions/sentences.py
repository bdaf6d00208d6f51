"""From a statement's sentences to constraints in the site's spelling. leetcode.toml has the keys.

A sentence is unread unless nothing but filler is left once its phrases are taken away.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec import Struct, field

from judge.describe.statement.phrases.book import Book, groups, scan
from judge.format.syntax.alphabets import alphabet_text, letters
from judge.format.text import literal
from judge.signature import Type
from judge.values import replace

_TERM = re.compile(r"(?:sum\()?[A-Za-z_][A-Za-z0-9_]*(?:\[[^\[\]]*\])*(?:\.(?:length|val))?\)?")
_QUOTED = r"""'(?:[^']|')'|"[^"]*"|'\w+'"""


@cache
def book_of(site: str) -> Book:
    path = Path(__file__).with_name(f"{site}.toml")
    return Book(site, tomllib.loads(path.read_text(encoding="utf-8")))


class Reading(Struct, frozen=True):
    says: list[str]
    is_whole: bool


class Reader(Struct, frozen=True):
    book: Book
    types: Mapping[str, Type]
    groups: Mapping[str, str]  # what stands for "the tree" and the like, as `{trees}` in a phrase
    columns: Mapping[str, Type] = field(default_factory=dict)

    def with_columns(self, columns: Mapping[str, Sequence[str]]) -> "Reader":
        """A column's name has the type of its parameter's items."""
        named = {it: Type(self.types[name].base) for name, some in columns.items() for it in some}
        return replace(self, columns=named)

    def _type(self, name: str) -> Type:
        return self.types.get(name) or self.columns.get(name) or Type("int")

    def sentences(self, lines: list[str]) -> Iterator[str]:
        for line in lines:
            line = re.sub(
                r"_\{(\w+)(,? ?)\}", r"_\1\2", line.lstrip("-•* \t") if line[1:2] == " " else line
            )
            yield from filter(None, re.split(r"(?<=[\w)\]]\.)(?<!i\.e\.)(?<!e\.g\.) +(?=\w)", line))

    def respelt(self, sentence: str) -> str:
        def lowered(word: re.Match[str]) -> str:
            return word[0] if word[0] in self.types or not word[0].istitle() else word[0].lower()

        text = re.sub(
            rf"{_QUOTED}|\b[A-Z][a-z]+\b(?![_\[])",
            lambda it: it[0] if it[0][0] in "'\"" else lowered(it),
            sentence,
        )
        text = self.book.respelt(text.strip().removesuffix(".").strip())
        return re.sub(r"\{(\w+)s\}(\.\w+|\[i\])?", self._group, text)

    def _group(self, found: re.Match[str]) -> str:
        names = self.groups.get(found[1], "").split()
        return ", ".join(name + (found[2] or "") for name in names) or found[0]

    def constraint(self, sentence: str) -> Reading:
        text, book = self.respelt(sentence), self.book
        if book.pattern("remark").fullmatch(text):
            return Reading([], True)
        alone = self.predicates([], text)
        if book.pattern("formula").fullmatch(text):
            return alone if alone.is_whole and alone.says else Reading([text], True)
        subject = book.pattern("subject").match(text)
        terms = [it for it in _TERM.findall(subject["terms"]) if it != "and"] if subject else []
        reading = self.predicates(terms, text[subject.end() :]) if subject else Reading([], False)
        return alone if alone.is_whole and not reading.is_whole else reading

    def predicates(self, terms: list[str], text: str) -> Reading:
        says: list[str] = []
        values: list[str] = []  # letters and words, which add up to an alphabet or to choices
        rest, at = [], 0
        for phrase, match in scan(text, self.book.conditions):
            found = groups(match)
            own = _TERM.findall(found.pop("terms", "").replace(" and ", " ")) or terms
            made = [line for term in own or [""] for line in self._filled(phrase.says, term, found)]
            if phrase.says and not made:
                continue
            says += made
            values += letters(phrase.letters)
            if phrase.does == "range":
                values += letters(f"{found['low']}-{found['high']}")
            elif phrase.does == "value":
                values.append(
                    found["value"][1:-1] if found["value"][0] in "'\"" else found["value"]
                )
            rest.append(text[at : match.start()])
            at = match.end()
        left = " ".join([*rest, text[at:]])
        is_whole = bool(rest) and self.book.pattern("filler").fullmatch(left) is not None
        if self.book.has("exception", left) or (values and not (is_whole and terms)):
            return Reading([], False)
        return Reading([*(self._among(term, values) for term in terms if values), *says], is_whole)

    def _filled(self, templates: Sequence[str], term: str, found: dict[str, str]) -> Iterator[str]:
        """The templates for which every placeholder has a value."""
        name = term.partition("[")[0]
        type = self._type(name)
        known = {key: text for key, text in self.groups.items() if text} | found
        known |= {"x": term} if term else {}
        if type.depth == 2:
            known |= {"u": f"{name}[i][0]", "v": f"{name}[i][1]"}
        elif type.depth == 1 and type.base == "int":
            known |= {"array": name}
        elif type.base == "string" or "[" in term:
            known |= {"string": name + "[i]" * type.depth}
        for template in templates:
            with suppress(KeyError):
                yield template.format_map(known)

    def _among(self, term: str, values: list[str]) -> str:
        name = term.partition("[")[0]
        base = self._type(name).base
        if base == "int" or (all(len(each) != 1 for each in values) and base != "string"):
            return f"{term} in {{{', '.join(dict.fromkeys(values))}}}"
        term = re.sub(r"\[[a-z]\]", "", term) if not re.search(r"\[\d", term) else term
        if all(len(each) == 1 for each in values):
            return f"{term} in {quoted_alphabet(''.join(values))}"
        return f"{term} in {{{', '.join(map(literal, dict.fromkeys(values)))}}}"


def quoted_alphabet(some: str) -> str:
    """No quotes can hold both kinds of quote, but a range can."""
    return ('" !-~"' if " " in some else '"!-~"') if {*some} >= {'"', "'"} else alphabet_text(some)
