"""What one sentence claims about the values, found by going through its phrases in order."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import combinations

from judge.describe.statement.conditions import relations
from judge.describe.statement.conditions.terms import Translator, Untranslatable
from judge.describe.statement.conditions.values import Value, Values
from judge.describe.statement.phrases.book import Book, Phrase, groups, scan
from judge.describe.statement.text.formulas import Relation, Sentence, is_constant, relation

# Given the words before a phrase, it finds the values that they describe.
Finder = Callable[[str], list[str]]


@dataclass
class Claims:
    """`lines` are constraints. The samples will say whether letters make a string or a word."""

    source: str
    lines: list[str] = field(default_factory=list)
    letters: list[tuple[str, str]] = field(default_factory=list)  # a name and part of its alphabet
    choices: list[tuple[str, str]] = field(default_factory=list)  # a name and a word that it may be
    leftover: str = ""  # the words that no phrase took
    is_partial: bool = False  # something was recognised and could not be expressed


def claims_of(sentence: Sentence, book: Book, values: Values, described: Finder) -> Claims:
    found = list(scan(sentence.text, book.conditions))
    reader = _Reader(sentence, book, values, described, Claims(sentence.written))
    # These three colour the whole sentence, wherever they stand in it.
    for phrase, match in found:
        if phrase.does == "kind":
            reader.kind = reader.word(match["kind"])
        elif phrase.does == "guard":
            reader.add_guards(match)
        elif phrase.does == "void":
            reader.is_void = True
    at = 0
    for phrase, match in found:
        gap, at = sentence.text[at : match.start()], match.end()
        reader.claims.leftover += gap + " "
        reader.lead += gap
        try:
            reader.take(phrase, match)
        except Untranslatable:
            reader.claims.is_partial = True
    reader.claims.leftover += sentence.text[at:]
    return reader.claims


@dataclass
class _Reader:
    sentence: Sentence
    book: Book
    values: Values
    described: Finder
    claims: Claims
    subjects: list[str] = field(default_factory=list)
    is_tuple: bool = False  # the subjects were in brackets, as a pair is
    aspect: str = "{}"  # what of the subjects is spoken of, such as len({})
    new_aspect: str = ""  # one that was named since the last claim
    has_said: bool = False  # anything of these subjects
    lead: str = ""  # the words since the last subject or claim
    kind: str = ""
    guards: list[str] = field(default_factory=list)
    is_void: bool = False  # by a word such as "unless", which changes what the rest means

    def take(self, phrase: Phrase, match: re.Match[str]) -> None:
        if phrase.does == "subject":
            self._name_subjects(match.groupdict().get("names") or match[0])
        elif phrase.does == "forget":
            self.subjects, self.lead, self.new_aspect = [], "", ""
        elif phrase.does == "relation":
            self._relate(match[0])
        elif phrase.does == "void":
            self.claims.leftover += match[0]
        elif phrase.does == "distinct":
            self._distinct(self.is_tuple or self.book.has("rows", self.sentence.text))
        elif phrase.does in ("choices", "characters"):
            self._list_words(phrase.does, match[0])
        if phrase.aspect:
            self.new_aspect = phrase.aspect
            self.lead += match[0]
        if phrase.letters:
            self.claims.letters += [(value.name, phrase.letters) for value in self._members()]
        if phrase.says:
            self._say(phrase, match)

    def word(self, text: str) -> str:
        return self.book.number(self.sentence.spelt(text)).split(" ")[0]

    def add_guards(self, match: re.Match[str]) -> None:
        try:
            for each in self._relations(match[0]):
                if not relations.is_about_positions(each, self.values):
                    self.guards += relations.constraints(each, self.values)
        except Untranslatable:
            self.is_void = self.claims.is_partial = True

    def _relations(self, text: str) -> list[Relation]:
        found = [relation(formula) for formula in self.sentence.of_kind(text, "relation")]
        if None in found:
            raise Untranslatable
        return [each for each in found if each]

    def _name_subjects(self, text: str) -> None:
        translator, named = Translator(self.values), []
        for formula in self.sentence.of_kind(text, "variable", "term"):
            if translator.is_free(formula) and not self.values.named(formula):
                continue
            try:
                whole = re.sub(r"_\{.*\}$", "", formula) if "…" in text else formula
                named.append(translator.term(whole))
            except Untranslatable:
                self.claims.leftover += text
        if named:
            self.aspect = "{}"
            self.subjects, self.is_tuple = list(dict.fromkeys(named)), text.startswith("(")
            self.has_said, self.lead = False, ""

    def _current(self) -> list[str]:
        """The subjects: those last named, or those that the words since then describe."""
        if not self.subjects or (self.has_said and self.book.has("topic", self.lead)):
            # "Its length is…" goes on with the same subject, and "the price is…" turns to another.
            self.subjects = self.described(self.lead) or self.subjects
            self.aspect = self.new_aspect or "{}"
        self.aspect = self.new_aspect or self.aspect
        self.has_said, self.lead, self.new_aspect = True, "", ""
        if not self.subjects:
            raise Untranslatable
        return self.subjects

    def _members(self) -> list[Value]:
        members = [value for subject in self._current() for value in self.values.members(subject)]
        if not members or self.is_void or self.guards:
            raise Untranslatable
        return [value for value in members if value.kind in ("", self.kind or value.kind)]

    def _add(self, line: str) -> None:
        if self.guards:
            line = f"not ({' and '.join(self.guards)}) or ({line})"
        lines = self.values.expanded(line, self.kind)
        self.claims.lines += lines
        self.claims.is_partial |= not lines

    def _relate(self, text: str) -> None:
        found = self._relations(text)
        ranges = [each for each in found if relations.is_about_positions(each, self.values)]
        if ranges:
            self.claims.is_partial |= any(
                relations.leaves_positions_out(r, self.values) for r in ranges
            )
            return
        translated = [relations.constraints(each, self.values) for each in found]
        is_range = (
            len(found) == 1 and len(found[0].signs) > 1 and is_constant(found[0].groups[0][0])
        )
        if self.is_void and not is_range:
            raise Untranslatable
        if len(found) == 1:
            for line in translated[0]:
                self._add(line)
            if not self.subjects:  # as in "1 ≤ N ≤ 9 is odd"
                self.subjects = [
                    n for n in re.findall(r"[\w⟦⟧]+", translated[0][0]) if self.values.members(n)
                ][:1]
                self.has_said = True
            return
        options = [" and ".join(lines) for lines in translated]
        columns = [re.fullmatch(r"distinct\((.*)\)", option) for option in options]
        if all(columns):  # x_i ≠ x_j or y_i ≠ y_j
            self._add(f"distinct({', '.join(column[1] for column in columns if column)})")
        else:
            self._add(" or ".join(options))

    def _distinct(self, as_rows: bool) -> None:
        if not self.subjects and as_rows and (tables := self.values.tables()):
            self.subjects = self.described(self.lead) or [value.name for value in tables[0]]
        members = self._members()
        names = [value.name for value in members]
        together = len({value.table for value in members}) == 1
        if len(members) == 1 and members[0].is_many:
            self._add(f"distinct({names[0]})")
        elif together and members[0].table and as_rows:
            self._add(f"distinct({', '.join(names)})")
        elif len(members) > 1 and together and not any(value.is_array for value in members):
            for one, other in combinations(names, 2):
                self._add(f"{one} != {other}")
        else:
            for value in members:
                if value.is_many:
                    self._add(f"distinct({value.name})")
            raise Untranslatable

    def _list_words(self, does: str, text: str) -> None:
        words = list(_spelt_out(self.sentence, text))
        pairs = [(value.name, word) for value in self._members() for word in words]
        if does == "choices":
            self.claims.choices += pairs
        elif all(len(word) == 1 for word in words):
            self.claims.letters += pairs
        else:
            raise Untranslatable

    def _say(self, phrase: Phrase, match: re.Match[str]) -> None:
        if self.is_void:
            raise Untranslatable
        parts = {key: self._part(text) for key, text in groups(match).items()}
        for template in phrase.says:
            if "{edges}" in template or "{u}" in template:
                parts |= _edges(self.values)
            for subject in self._current() if re.search("{(x|whole)}", template) else [""]:
                self._add(template.format(x=self.aspect.format(subject), whole=subject, **parts))

    def _part(self, text: str) -> str:
        if quotes := self.sentence.of_kind(text, "quote"):
            return quotes[0] if quotes[0].isdecimal() and self.kind else f'"{quotes[0]}"'
        return Translator(self.values).term(self.book.number(self.sentence.spelt(text)))


def _edges(values: Values) -> dict[str, str]:
    """The first two columns of the first repeated line that has two."""
    for columns in values.tables():
        if len(columns) >= 2:
            u, v = columns[0].name, columns[1].name
            return {"u": u, "v": v, "edges": f"{u}, {v}"}
    raise Untranslatable


def _spelt_out(sentence: Sentence, text: str) -> Iterator[str]:
    """The words of a list. Dots, a dash or a word between two characters make a range of them."""
    previous, between = "", ""
    for letter in text:
        if letter not in sentence.formulas:
            between += letter
            continue
        word = sentence.formulas[letter]
        if len(previous) == len(word) == 1 and re.search(
            r"[-…~]|\b(to|through|between)\b|부터", between
        ):
            yield from map(chr, range(ord(previous) + 1, min(ord(word), ord(previous) + 64)))
        yield word
        previous, between = word, ""
