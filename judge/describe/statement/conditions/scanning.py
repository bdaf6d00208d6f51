"""Finding a sentence's claims by going through its phrases. english.toml lists what they do."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations

from judge.describe.statement.conditions import relations
from judge.describe.statement.conditions.claims import Claims
from judge.describe.statement.conditions.subjects import Finder, Focus
from judge.describe.statement.conditions.terms import Translator, Untranslatable, whole_arrays
from judge.describe.statement.conditions.values import Value, Values
from judge.describe.statement.phrases.book import Book, Phrase, groups, scan
from judge.describe.statement.text.formulas import Relation, Sentence, is_constant, relation

_EQUATION = re.compile(r'([\w⟦⟧]+) == ("[^"]+"|-?\d+)')
_RANGE_SIGN = re.compile(r"[-…~]|\b(to|through|between)\b|부터")


def claims_of(sentence: Sentence, book: Book, values: Values, described: Finder) -> Claims:
    found = list(scan(sentence.text, book.conditions))
    reader = _Reader(sentence, book, values, Focus(book, described), Claims(sentence.written))
    claims = reader.claims
    # A guard or a kind of query colours the whole sentence, wherever it stands.
    for phrase, match in found:
        try:
            reader.colour(phrase, match)
        except Untranslatable:
            claims.is_partial = True

    def clause(match: re.Match[str]) -> int:
        return len(book.pattern("clause_end").findall(sentence.text, 0, match.start()))

    voided = {clause(match) for phrase, match in found if phrase.does == "void"}
    at, has_odd_guard = 0, claims.is_partial
    for phrase, match in found:
        reader.is_void = has_odd_guard or (clause(match) in voided and not phrase.is_negative)
        gap, at = sentence.text[at : match.start()], match.end()
        claims.leftover += gap + " "
        reader.focus.lead += gap
        try:
            reader.take(phrase, match)
        except Untranslatable:
            claims.is_partial = True
    claims.leftover += sentence.text[at:]
    return claims


@dataclass
class _Reader:
    """Every method may raise Untranslatable."""

    sentence: Sentence
    book: Book
    values: Values
    focus: Focus
    claims: Claims
    kind: str = ""
    guards: list[str] = field(default_factory=list)
    is_void: bool = False  # by a word such as "unless", which changes what the rest means

    def colour(self, phrase: Phrase, match: re.Match[str]) -> None:
        if phrase.does == "kind":
            self.kind = self.book.number(self.sentence.spelt(match["kind"])).split(" ")[0]
        for each in self._relations(match[0]) if phrase.does == "guard" else ():
            if not relations.is_about_positions(each, self.values):
                self.guards += relations.constraints(each, self.values)

    def take(self, phrase: Phrase, match: re.Match[str]) -> None:
        parts = groups(match)
        match phrase.does:
            case "subject":
                self._name_subjects(parts.pop("names", match[0]))
            case "forget":
                self.focus = Focus(self.book, self.focus.described)
            case "relation":
                self._relate(match[0])
            case "void":
                self.claims.leftover += match[0]
            case "legend":
                self._add_to_legend(parts["word"])
            case "distinct":
                self._distinct()
            case "choices" | "characters":
                self._choose(phrase.does, list(_listed(self.sentence, match[0])))
        if phrase.aspect:
            self.focus.next_aspect = phrase.aspect
            self.focus.lead += match[0]
        if phrase.letters:
            self.claims.letters += [(value.name, phrase.letters) for value in self._members()]
        if phrase.hints:
            self._hint(phrase, parts)
        if phrase.says:
            self._say(phrase, parts)

    def _relations(self, text: str) -> list[Relation]:
        found = [relation(formula) for formula in self.sentence.of_kind(text, "relation")]
        if None in found:
            raise Untranslatable
        return [each for each in found if each]

    def _name_subjects(self, text: str) -> None:
        translator, named = Translator(self.values), []
        for formula in whole_arrays(self.sentence.of_kind(text, "variable", "term"), "…" in text):
            try:
                named.append(translator.term(formula))
            except Untranslatable:
                self.claims.leftover += "" if translator.is_free(formula) else text
        if named := [name for name in named if name != "i" or self.values.named(name)]:
            self.focus.turn_to(named, is_tuple=text.startswith("("))

    def _members(self) -> list[Value]:
        members = [v for subject in self.focus.for_claim() for v in self.values.members(subject)]
        if not members or self.is_void or self.guards:
            raise Untranslatable
        return [value for value in members if value.kind in ("", self.kind or value.kind)]

    def _add(self, *lines: str) -> None:
        for line in lines:
            guarded = f"not ({' and '.join(self.guards)}) or ({line})" if self.guards else line
            expanded = self.values.expanded(guarded, self.kind)
            self.claims.lines += expanded
            self.claims.is_partial |= not expanded

    def _relate(self, text: str) -> None:
        """One relation, several joined by "or", or an equation with more values: x = 1, 2, 3."""
        found, values = self._relations(text), self.values
        if any(relations.is_about_positions(each, values) for each in found):
            self.claims.is_partial |= relations.leaves_positions_out(found[0], values)
            return
        options = [relations.constraints(each, values) for each in found]
        is_range = len(found[0].signs) > 1 and is_constant(found[0].groups[0][0])
        if self.is_void and not is_range:
            raise Untranslatable
        more = self.sentence.of_kind(text, "number", "quote")
        equations = [each for lines in options if (each := _EQUATION.fullmatch(lines[0]))]
        columns = [line[len("distinct(") : -1] for line, *_ in options if "distinct(" in line]
        if not more and len(options) == 1:
            self._add(*options[0])
            self._keep_in_focus(options[0][0])
        elif len(equations) == len(options) and len({each[1] for each in equations}) == 1:
            self.focus.turn_to([equations[0][1]])
            self._choose("choices", [*(each[2].strip('"') for each in equations), *more])
        elif more:
            raise Untranslatable
        elif len(columns) == len(options):  # x_i ≠ x_j or y_i ≠ y_j
            self._add(f"distinct({', '.join(columns)})")
        else:
            self._add(" or ".join(" and ".join(lines) for lines in options))

    def _keep_in_focus(self, line: str) -> None:
        """For what may follow, as in "1 ≤ N ≤ 9 is odd"."""
        if not self.focus.subjects:
            self.focus.turn_to([*filter(self.values.members, re.findall(r"[\w⟦⟧]+", line))][:1])
            self.focus.has_said = True

    def _distinct(self) -> None:
        focus, are_named = self.focus, bool(self.focus.subjects)
        as_rows = focus.is_tuple or self.book.has("rows", self.sentence.text)
        if as_rows and not are_named and (tables := self.values.tables()):
            focus.turn_to(focus.described(focus.lead) or [value.name for value in tables[0]])
        members = self._members()
        names = [value.name for value in members]
        together = len({value.table for value in members}) == 1
        if (len(members) == 1 and members[0].is_many) or (
            together and members[0].table and as_rows
        ):
            self._add(f"distinct({', '.join(names)})")
        elif are_named and together and members[1:] and not any(v.is_array for v in members):
            self._add(*(f"{one} != {other}" for one, other in combinations(names, 2)))
        else:  # that no array shares a value with another cannot be said
            self._add(*(f"distinct({value.name})" for value in members if value.is_many))
            raise Untranslatable

    def _add_to_legend(self, text: str) -> None:
        word, values = self.sentence.spelt(text), self.values
        if self.sentence.of_kind(text, "variable") and (values.named(word) or len(word) > 1):
            return
        named = [value for name in self.focus.subjects for value in values.members(name)]
        told = [value for name in self.focus.described("") for value in values.members(name)]
        self.claims.legend += [(value.name, word) for value in named or told[-1:]]

    def _choose(self, does: str, words: list[str]) -> None:
        if any("[" in subject for subject in self.focus.subjects):
            for element in self.focus.for_claim():
                self._add(" or ".join(f"{element} == {_literal(word)}" for word in words))
        elif does == "choices":
            self.claims.choices += [(value.name, w) for value in self._members() for w in words]
        elif all(len(word) == 1 for word in words):
            self.claims.letters += [(value.name, w) for value in self._members() for w in words]
        else:
            raise Untranslatable

    def _hint(self, phrase: Phrase, parts: dict[str, str]) -> None:
        names = {
            key: self.values.named(self.sentence.spelt(t).split("_")[0]) for key, t in parts.items()
        }
        if all(
            name and any(v.is_many for v in self.values.members(name)) for name in names.values()
        ):
            for template in phrase.hints:
                self.claims.hints += self.values.expanded(template.format(**names))

    def _say(self, phrase: Phrase, parts: dict[str, str]) -> None:
        if self.is_void:
            raise Untranslatable
        terms = {key: self._term(text) for key, text in parts.items()}
        for template in phrase.says:
            terms |= _edges(self.values) if re.search("{(edges|u)}", template) else {}
            for whole in self.focus.for_claim() if re.search("{(x|whole)}", template) else [""]:
                self._add(template.format(x=self.focus.aspect.format(whole), whole=whole, **terms))

    def _term(self, text: str) -> str:
        if quotes := self.sentence.of_kind(text, "quote"):
            return _literal(quotes[0].split(" ")[0] or " ")
        for each in self._relations(text):  # as the arguments of count(), S_i = 1 is "S, 1"
            if equation := _EQUATION.fullmatch(relations.constraints(each, self.values)[0]):
                return f"{equation[1]}, {equation[2]}"
            raise Untranslatable
        return Translator(self.values).term(self.book.number(self.sentence.spelt(text)))


def _literal(word: str) -> str:
    return word if word.lstrip("-").isdecimal() else f'"{word}"'


def _edges(values: Values) -> dict[str, str]:
    """The first two columns of the first repeated line that has two."""
    for u, v, *_ in (columns for columns in values.tables() if len(columns) >= 2):
        return {"u": u.name, "v": v.name, "edges": f"{u.name}, {v.name}"}
    raise Untranslatable


def _listed(sentence: Sentence, text: str) -> Iterator[str]:
    """The words of a list. Dots, a dash or a word between two characters make a range of them."""
    previous, between = "", ""
    for letter in text:
        if letter not in sentence.formulas:
            between += letter
            continue
        word = sentence.formulas[letter]
        if len(previous) == len(word) == 1 and _RANGE_SIGN.search(between):
            yield from map(chr, range(ord(previous) + 1, min(ord(word), ord(previous) + 64)))
        yield word
        previous, between = word, ""
