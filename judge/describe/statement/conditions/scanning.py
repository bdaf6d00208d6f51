"""Reading a sentence by going through its phrases. english.toml lists what they do."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from msgspec import Struct

from judge.describe.constraints import Constraint, assumed
from judge.describe.statement.conditions import relations
from judge.describe.statement.conditions.findings import Findings, Option
from judge.describe.statement.conditions.subjects import (
    Focus,
    described,
    graph_terms,
    stems,
    unnamed_items,
)
from judge.describe.statement.conditions.terms import Translator, Untranslatable, whole_arrays
from judge.describe.statement.conditions.values import Value, Values
from judge.describe.statement.layout.candidate import Candidate
from judge.describe.statement.phrases.book import Book, Phrase, groups, scan
from judge.describe.statement.text.formulas import (
    Relation,
    Sentence,
    Span,
    is_constant,
    kind_of,
    relation,
)

_EQUATION = re.compile(r'([\w⟦⟧]+) == ("[^"]+"|-?\d+)')
_AMONG = re.compile(r'[\w⟦⟧]+ in \{((?:(?:"[^"]+"|-?\d+)(?:, )?)+)\}')
_RANGE_SIGN = re.compile(r"[-…~]|\b(to|through|between)\b|부터")
_LONGEST_RANGE = 100  # of the values in a list of choices
_CLAIMING = ("distinct", "choices", "characters", "types", "coprime", "same length")
_DECLARING = ("line", "lines", "each", "from", "count", "sentinel", "outlines")


class Context(Struct, frozen=True):
    book: Book
    layout: Candidate
    values: Values
    declarations: Collection[Sentence]  # those that say what a line holds
    introductions: Collection[Sentence]  # the story's phrases on an input
    may_explain: bool = False  # a list of constraints does not
    bounded: set[str] | None = None  # by name. Until that is known, only names are subjects
    only: str = ""  # the value that any words describe


def findings_in(sentence: Sentence, context: Context) -> Findings:
    book = context.book
    phrases = [each for each in book.conditions if context.may_explain or each.does != "explains"]
    matches = list(scan(sentence.text, phrases))
    reader, has_odd_guard = _Reader(sentence, context), False
    for phrase, match in matches:  # these hold for the whole sentence, wherever they stand
        try:
            reader.apply_guard(phrase, match)
        except Untranslatable:
            has_odd_guard = True

    def clause(match: re.Match[str]) -> int:
        return len(book.pattern("clause_end").findall(sentence.text, 0, match.start()))

    voided = {clause(match) for phrase, match in matches if phrase.does == "void"}
    for phrase, match in matches:
        voided |= {clause(match)} if phrase.does == "voids the rest" else set()
        reader.is_void = has_odd_guard or (clause(match) in voided and not phrase.is_negative)
        with suppress(Untranslatable):
            reader.take(phrase, match)
    if sentence in context.declarations or sentence in context.introductions:
        reader.found.understood += _layout_spans(sentence, context)
    return reader.found


def _layout_spans(sentence: Sentence, context: Context) -> Iterator[Span]:
    """In a sentence that declares values: the listed words, the counts and the values' names."""
    text, translator = sentence.text, Translator(context.values)
    for cue in ("layout_word", "story_word")[: 1 + (sentence in context.introductions)]:
        yield from (Span(sentence, *m.span()) for m in context.book.pattern(cue).finditer(text))
    for phrase, match in scan(text, context.book.layout):
        for at in range(*match.span()):
            name = sentence.formulas.get(text[at], "").partition("_")[0]
            is_name = kind_of(text[at]) == "variable" and (
                any(each.startswith(name) for each in context.values.names())
                or translator.is_free(name)
            )
            if (phrase.does.endswith("name") and is_name) or (name and phrase.does in _DECLARING):
                yield Span(sentence, at, at + 1)


class _Reader:
    """Every method may raise Untranslatable. The phrase's words then stay unread."""

    def __init__(self, sentence: Sentence, context: Context) -> None:
        self.found = Findings([sentence])
        self.is_void = False  # by a word such as "unless", which changes what the rest means
        self._sentence, self._context = sentence, context
        self._book, self._values = context.book, context.values
        self._focus = Focus(context.book, self._described)
        self._kind, self._guards = "", list[str]()
        self._span = Span(sentence, 0, 0)  # of the phrase that is being read
        self._pending: list[Span] = []  # subjects, which count once something is said of them

    def apply_guard(self, phrase: Phrase, match: re.Match[str]) -> None:
        if phrase.does == "kind":
            self._kind = self._book.number(self._sentence.spelt(match["kind"])).split(" ")[0]
        for each in self._relations(match[0]) if phrase.does == "guard" else ():
            if not relations.is_about_positions(each, self._values):
                self._guards += relations.constraints(each, self._values)

    def take(self, phrase: Phrase, match: re.Match[str]) -> None:
        parts, start = groups(match), self._span.end
        self._focus.lead += self._sentence.text[start : match.start()]
        span = self._span = Span(self._sentence, *match.span())
        if phrase.does.startswith("void") or (phrase.does == "guard" and self.is_void):
            return
        if phrase.does in ("explains", "permits"):
            self._explain(parts)
            return
        match phrase.does:
            case "subject" if "names" in parts or not phrase.says:
                self._name_subjects(parts.pop("names", match[0]))
            case "forget":
                self._focus, self._pending = Focus(self._book, self._described), []
            case "answer":
                self._focus.turn_to(["answer"])
            case "coprime":
                self._add(f"coprime({', '.join(value.name for value in self._members())})")
            case "same length":
                self._same_length()
            case "relation":
                self._relate(match[0])
            case "distinct":
                self._distinct()
            case "choices" | "characters":
                self._choose(phrase.does, list(_listed(self._sentence, match[0])))
        if phrase.aspect:
            self._focus.next_aspect = phrase.aspect
            self._focus.lead += match[0]
        if phrase.letters:
            members = self._members()
            self.found.options += [Option(v.name, "letters", phrase.letters, span) for v in members]
        if phrase.says:
            self._say(phrase, parts)
        if phrase.hints:
            self._hint(phrase, parts)
        is_claim = phrase.says or phrase.letters or phrase.does in _CLAIMING
        if not is_claim and (phrase.aspect or phrase.does in ("subject", "forget", "answer")):
            self._pending.append(span)
        elif is_claim:
            self.found.understood += [span, *self._pending]
        else:
            self.found.understood.append(span)

    def _described(self, words: str) -> list[str]:
        context = self._context
        if context.only or context.bounded is None:
            return [context.only] if context.only else []
        return described(self._book, context.layout, context.bounded, self._sentence, words)

    def _explain(self, parts: dict[str, str]) -> None:
        """Free words are taken for an explanation unless some of them promise something."""
        if not self._book.has("promise", parts.get("words", "")):
            spans, span = self.found.explanations, self._span
            is_next = spans and not self._sentence.text[spans[-1].end : span.start].strip()
            spans.append(span._replace(start=spans.pop().start) if is_next else span)
        if "b" in parts:
            self._number(parts)
        word, values = self._sentence.spelt(parts.get("word", "")), self._values
        is_name = self._sentence.of_kind(parts.get("word", ""), "variable")
        if word and not (is_name and (values.named(word) or len(word) > 1)):
            named = [value for name in self._focus.subjects for value in values.members(name)]
            told = [value for name in self._described("") for value in values.members(name)]
            self.found.legend += [Option(value.name, "word", word) for value in named or told[-1:]]

    def _number(self, parts: dict[str, str]) -> None:
        """ "The towns are numbered from 1 to N" bounds the towns that nothing else does."""
        book, context = self._book, self._context
        low, high = self._term(parts["a"]), self._term(parts["b"])
        for name, about in context.layout.about.items() if context.bounded is not None else ():
            is_free = name not in (context.bounded or ()) and self._values.members(name)[0].is_many
            if is_free and stems(book, parts.get("words", "")) & stems(book, about.source.lower()):
                self._add(f"{low} <= {name} <= {high}")

    def _relations(self, text: str) -> list[Relation]:
        found = [relation(formula) for formula in self._sentence.of_kind(text, "relation")]
        if None in found:
            raise Untranslatable
        return [each for each in found if each]

    def _name_subjects(self, text: str) -> None:
        translator = Translator(self._values)
        formulas = whole_arrays(self._sentence.of_kind(text, "variable", "term"), "…" in text)
        if formulas and all(map(translator.is_free, formulas)):
            self.found.understood.append(self._span)
            return
        earlier, self._pending = self._pending, []
        self._focus.turn_to([], is_tuple=text.startswith("("))
        self._focus.subjects = [*dict.fromkeys(map(translator.term, formulas))]
        self._pending = earlier[-1:] if self._focus.next_aspect else []

    def _members(self) -> list[Value]:
        subjects = self._focus.for_claim()
        members = [value for subject in subjects for value in self._values.members(subject)]
        if not members or self.is_void or self._guards:
            raise Untranslatable
        return [value for value in members if value.kind in ("", self._kind or value.kind)]

    def _add(self, *lines: str) -> None:
        if self._book.has("over_all_cases", self._sentence.text):
            lines = tuple(map(self._values.summed_over_all_cases, lines))
        for line in lines:
            guarded = f"not ({' and '.join(self._guards)}) or ({line})" if self._guards else line
            if not (expanded := self._values.expanded(guarded, self._kind)):
                raise Untranslatable
            self.found.constraints += [Constraint(each, self._span) for each in expanded]

    def _relate(self, text: str) -> None:
        """One relation, several joined by "or", or an equation with more values: x = 1, 2, 3."""
        found, values = self._relations(text), self._values
        if any(relations.is_about_positions(each, values) for each in found):
            if relations.leaves_positions_out(found[0], values):
                raise Untranslatable
            return
        options = [relations.constraints(each, values) for each in found]
        is_range = len(found[0].signs) > 1 and is_constant(found[0].groups[0][0])
        if self.is_void and not is_range:
            raise Untranslatable
        more = self._sentence.of_kind(text, "number", "quote")
        if among := _AMONG.fullmatch(options[0][0]) if len(options) == 1 else None:
            for line in options[0]:
                self._focus.turn_to([line.partition(" ")[0]])
                self._choose("choices", [word.strip('"') for word in among[1].split(", ")])
            return
        equations = [each for lines in options if (each := _EQUATION.fullmatch(lines[0]))]
        columns = [line[len("distinct(") : -1] for line, *_ in options if "distinct(" in line]
        if not more and len(options) == 1:
            self._add(*options[0])
            self._keep_in_focus(options[0][0])
        elif len(equations) == len(options) and len({each[1] for each in equations}) == 1:
            self._focus.turn_to([equations[0][1]])
            self._choose("choices", [*(each[2].strip('"') for each in equations), *more])
        elif more:
            raise Untranslatable
        elif len(columns) == len(options):  # x_i ≠ x_j or y_i ≠ y_j
            self._add(f"distinct({', '.join(columns)})")
        else:
            self._add(" or ".join(" and ".join(lines) for lines in options))

    def _keep_in_focus(self, line: str) -> None:
        """For what may follow, as in "1 ≤ N ≤ 9 is odd"."""
        if not self._focus.subjects:
            named = filter(self._values.members, re.findall(r"[\w⟦⟧]+", line))
            self._focus.turn_to([*named][:1])
            self._focus.has_said = True

    def _distinct(self) -> None:
        focus, are_named = self._focus, bool(self._focus.subjects)
        as_rows = focus.is_tuple or self._book.has(
            "rows", self._sentence.text[: self._span.end + 12]
        )
        if not are_named:
            focus.turn_to(unnamed_items(self._values, focus.described(focus.lead), as_rows))
        members = self._members()
        names = [value.name for value in members]
        together = len({value.table for value in members}) == 1
        if (len(members) == 1 and members[0].is_many) or (
            together and members[0].table and as_rows
        ):
            self._add(f"distinct({', '.join(names)})")
        elif (
            together
            and members[1:]
            and not any(v.is_many and (v.is_array or not are_named) for v in members)
        ):
            self._add(*(f"{one} != {other}" for one, other in combinations(names, 2)))
        else:  # that no array shares a value with another cannot be said
            self._add(
                *(f"distinct({value.name})" for value in members if value.is_many and are_named)
            )
            raise Untranslatable

    def _same_length(self) -> None:
        names = [value.name for value in self._members()]
        if len(names) < 2:
            raise Untranslatable
        self._add(*(f"len({names[0]}) == len({name})" for name in names[1:]))

    def _choose(self, does: str, words: Sequence[str]) -> None:
        if any("[" in subject for subject in self._focus.subjects):
            for element in self._focus.for_claim():
                self._add(" or ".join(f"{element} == {_literal(word)}" for word in words))
        elif does == "choices" or all(len(word) == 1 for word in words):
            self.found.options += [
                Option(value.name, "word" if does == "choices" else "letters", word, self._span)
                for value in self._members()
                for word in words
            ]
        else:
            raise Untranslatable

    def _hint(self, phrase: Phrase, parts: dict[str, str]) -> None:
        values, spelt = self._values, self._sentence.spelt
        names = {key: values.named(spelt(text).split("_")[0]) for key, text in parts.items()}
        names = names or {"whole": "".join(self._focus.subjects[:1])}
        if all(name and any(v.is_many for v in values.members(name)) for name in names.values()):
            for template in phrase.hints:
                self.found.constraints += map(assumed, values.expanded(template.format(**names)))

    def _say(self, phrase: Phrase, parts: dict[str, str]) -> None:
        if self.is_void:
            raise Untranslatable
        terms = graph_terms(self._values) | {key: self._term(text) for key, text in parts.items()}
        for template in phrase.says:
            needed = {*re.findall(r"{(\w+)}", template)} - terms.keys()
            if needed - {"x", "whole"}:
                raise Untranslatable
            for whole in self._focus.for_claim() if needed else [""]:
                self._add(template.format(x=self._focus.aspect.format(whole), whole=whole, **terms))

    def _term(self, text: str) -> str:
        if quotes := self._sentence.of_kind(text, "quote"):
            return _literal(quotes[0].split(" ")[0] or " ")
        for each in self._relations(text):  # as the arguments of count(), S_i = 1 is "S, 1"
            if equation := _EQUATION.fullmatch(relations.constraints(each, self._values)[0]):
                return f"{equation[1]}, {equation[2]}"
            raise Untranslatable
        term = Translator(self._values).term(self._book.number(self._sentence.spelt(text)))
        if term == "i" and not self._values.named(term):  # a position is no argument of a construct
            raise Untranslatable
        return term


def _literal(word: str) -> str:
    return word if word.lstrip("-").isdecimal() else f'"{word}"'


def _listed(sentence: Sentence, text: str) -> Iterator[str]:
    """The words of a list. Dots, a dash or a word between two of them make a range."""
    earlier, previous, between = "", "", ""
    for letter in text:
        if letter not in sentence.formulas:
            between += letter
            continue
        word = sentence.formulas[letter]
        if previous and _RANGE_SIGN.search(between):
            # "2, 4, …, 8" has a step of its own.
            if "…" in between and earlier.isdecimal() and _between(earlier, previous):
                raise Untranslatable
            yield from _between(previous, word)
        yield word
        earlier, previous, between = previous, word, ""


def _between(first: str, last: str) -> list[str]:
    """What a range has besides its ends. Raises Untranslatable if that cannot be listed."""
    spell: Callable[[int], str]
    if len(first) == len(last) == 1:
        inner, spell = range(ord(first) + 1, ord(last)), chr
    elif all(re.fullmatch(r"0|-?[1-9]\d{0,8}", end) for end in (first, last)):
        inner, spell = range(int(first) + 1, int(last)), str
    else:
        raise Untranslatable
    if len(inner) > _LONGEST_RANGE:
        raise Untranslatable
    return [*map(spell, inner)]
