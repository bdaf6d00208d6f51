"""Layouts that a statement tells in prose, as those of BOJ, Codeforces and CSES do."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice, product

from msgspec import Struct

from judge.describe.statement.layout.candidate import Candidate
from judge.describe.statement.layout.cases import cases_of
from judge.describe.statement.layout.joining import joined
from judge.describe.statement.layout.lines import Shaper
from judge.describe.statement.layout.mentions import SEVERAL, Item, Mention, mentions_of
from judge.describe.statement.layout.names import NAME, Names, stem
from judge.describe.statement.layout.nesting import arrangements
from judge.describe.statement.layout.shown import kinds_of_query
from judge.describe.statement.phrases.book import Book
from judge.describe.statement.text.formulas import Sentence
from judge.describe.statement.text.sections import Sections
from judge.describe.statement.text.sentences import sentence_texts, sentences_of
from judge.format.dotted.outline import Field, Line, Outline, Repeat, Run, counts, edited, fields
from judge.format.dotted.outline import lines as outline_lines
from judge.values import replace

_MOST_MENTIONS = 30
_MOST_CANDIDATES = 1000


class _Part(Struct, frozen=True):
    """The lines that one mention stands for."""

    source: str
    shapes: list[Outline]  # the likeliest first
    is_guess: bool  # even that one
    is_sure: bool  # it has a place and names, so other parts are doubted first


def prose_layouts(sections: Sections, book: Book) -> Iterator[Candidate]:
    """The likeliest first."""
    sentences = sentences_of(sections.input, book, _known_names(sections, book))
    mentions = mentions_of(sentences, book)[:_MOST_MENTIONS]
    lines = joined(mentions, book)
    is_shown = any(block.kind == "pre" for block in sections.input)
    if not lines or (is_shown and not any(line.names() for line in lines)):
        return
    names = _names(sentences, mentions, lines, sentences_of(sections.constraints, book, ()), book)
    lines[-1].marks.add("last")
    parts = [_part(line, number, names, book, sections) for number, line in enumerate(lines, 1)]
    cases = cases_of(sentences, lines, [each.input for each in sections.samples], names, book)
    prose = tuple(each.written for each in sentences)
    for picks in islice(_picks(parts), _MOST_CANDIDATES):
        chosen = list(zip(parts, picks, strict=True))
        guessed = tuple(part.source for part, pick in chosen if pick or part.is_guess)
        shapes = [part.shapes[pick] for part, pick in chosen]
        starts = [k for k, line in enumerate(lines) if k and "first" in line.marks]
        for whole in arrangements(shapes, starts, names.sizes):
            nested = () if whole == sum(shapes, ()) else (parts[-1].source,)
            for outline, about in map(names.lettered, cases.around(whole) if whole else ()):
                yield _with_unprinted_lengths(
                    Candidate(outline, about, {}, prose, guessed + nested)
                )


def _known_names(sections: Sections, book: Book) -> set[str]:
    """Letters, so that nk is seen to be a product; and words that are both listed and bounded."""
    text = " ".join(sentence_texts([*sections.input, *sections.constraints], book))
    listed = NAME.findall(" ".join(m[0] for m in book.pattern("name_list").finditer(text)))
    bounded = NAME.findall(" ".join(re.findall(r"(?<=[≤<])[\w, ]{1,60}(?=[≤<])", text)))
    return {*listed} & {*bounded} - {"and"} | {*re.findall(r"\b[b-zB-HJ-Z]\b", text)}


def _names(
    sentences: Sequence[Sentence],
    mentions: Sequence[Mention],
    lines: Sequence[Mention],
    constraints: Sequence[Sentence],
    book: Book,
) -> Names:
    listed = mentions_of(constraints, book)
    declared = {stem(name).lower() for mention in mentions for name in mention.names()}
    counts = NAME.findall(" ".join(c for each in mentions for c in (each.count, *each.counts())))
    used = {stem(name) for each in (*mentions, *listed) for name in each.names() + each.bounded}
    known = {"i", *declared}  # and nk is their product
    wanted = [n for n in dict.fromkeys(counts) if n.lower() not in known and {*n.lower()} - known]
    prose = " ".join(each.text for each in (*sentences, *constraints))
    bounded = {name.partition("_")[0] for each in (*mentions, *listed) for name in each.bounded}
    in_lines = {stem(name) for line in lines if line.place for name in line.names()}
    return Names(used | {*counts}, in_lines, wanted, bounded, prose)


def _part(mention: Mention, number: int, names: Names, book: Book, sections: Sections) -> _Part:
    counts = _numbers_of_lines(mention, names, book)
    rows = "".join(counts[:1])
    names.used.update(NAME.findall(rows))
    items = [*mention.items, *_named_in_passing(mention, names)]
    is_query = not mention.names() and book.has("query", f"{mention.words} {mention.sentence.text}")
    told = {opener: [*map(stem, own)] for opener, own in mention.kinds.items()}
    kinds = kinds_of_query(sections, told, set(names.about)) if rows else []
    shaper = Shaper(mention, names, book, number, rows)
    is_named = any(item.kind == "name" for item in items)
    is_sure = is_named and bool(mention.place)
    lines = list(dict.fromkeys(shaper.named(items) if is_named else shaper.unnamed()))
    shapes = [_repeated(line, count, mention) for line in lines for count in counts]
    at = 0 if is_query or len(told) > 1 else 1
    shapes[at:at] = [(Repeat(rows, bodies),) for bodies in kinds]
    shapes += [(Repeat(count, ((lines[0],),)),) for count in counts]
    for line in lines if mention.count in ("", "1") or not mention.place else ():
        together, apart = (line,), _one_by_one(line)
        shapes += [apart, together] if "one by one" in mention.marks else [together, apart]
    names.note(shapes[0])
    if number > 1:  # the sentence may only have sounded like one more line
        is_in_passing = mention.place == "line" and not (items or mention.marks - {"first", "last"})
        shapes.insert(len(shapes) if is_sure else 0 if is_in_passing else 1, ())
    is_told = (
        is_named or (kinds and is_query) or mention.counts() or (not rows and len(lines[0]) == 1)
    )
    is_guess = not is_told or bool(rows and not mention.count and not mention.counts())
    return _Part(mention.sentence.written, list(dict.fromkeys(shapes)), is_guess, is_sure)


def _named_in_passing(mention: Mention, names: Names) -> list[Item]:
    """The values that only an explanation or a bound names, as "— the array A" does."""
    own = {*map(stem, mention.names())}

    def free(items: Iterable[Item]) -> list[Item]:
        unique = {stem(each.text): replace(each, words=mention.words) for each in items}
        taken = {*own, *names.in_lines, "i", "j"}
        return [
            each for name, each in unique.items() if not (name in taken or names.declared(name))
        ]

    bounded = free(Item("name", name, "", True) for name in mention.bounded)
    explained = [
        each
        for each in free(mention.explained)
        if each.kind == "dots" or each.text.partition("_")[0] in names.bounded
    ]
    count = "".join(mention.counts()[-1:])
    if count.isdecimal():
        fitting = (each for each in (explained, bounded) if str(len(own) + len(each)) == count)
        if (found := next(fitting, None)) is not None:
            return found
    elif count and not (own or bounded):
        letters = {each.text.partition("_")[0] for each in explained if each.kind == "name"}
        return [Item("name", name, mention.words, True) for name in letters if len(letters) == 1]
    return [] if own else bounded


def _numbers_of_lines(mention: Mention, names: Names, book: Book) -> list[str]:
    """The likeliest first. Empty for a single line."""
    if mention.count and mention.place:
        return [] if mention.count == "1" else [names.spelt(mention.count)]
    own = [names.spelt(count) for count in mention.counts() if not count.isdecimal()]
    return own[:1] or names.likely_counts(book) if mention.place in SEVERAL else []


def _repeated(line: Line, count: str, mention: Mention) -> Outline:
    """Where N lines hold A_1, …, A_N, or two lines hold a and b, each line has one."""
    first = line[0]
    length = first.count if isinstance(first, Run) else getattr(first, "length", "")
    is_listed = any(i.kind == "dots" for i in mention.items) and not re.search(
        r",|_\{i\w", "".join(mention.names())
    )
    is_spread = is_listed or isinstance(first, Run) or "one by one" in mention.marks
    if len(line) == 1 and length == count and (is_spread or not mention.count):
        return _one_by_one(line)
    if len(line) == 1 and isinstance(first, Run) and count == str(len(first.fields)):
        return tuple((replace(each, length=first.count),) for each, _ in fields((first.fields,)))
    if count == str(len(line)) and not mention.is_about_each():
        return _one_by_one(line)
    is_numbered = "i" in NAME.findall(" ".join(counts((line,))))  # "N-i integers"
    return (Repeat(count, ((line,),), row="i" * is_numbered),)


def _one_by_one(line: Line) -> Outline:
    def alone(part: Field | Run | str) -> Line | Repeat:
        if isinstance(part, Run):
            return Repeat(part.count, ((part.fields,),))
        if isinstance(part, Field) and part.length:
            return Repeat(part.length, (((replace(part, length="", glued=False),),),), part.first)
        return (part,)

    return tuple(map(alone, line))


def _picks(parts: Sequence[_Part]) -> Iterator[tuple[int, ...]]:
    """A shape for each part: the likeliest, and then others for up to three parts."""
    options = [range(1, len(part.shapes)) for part in parts]
    changes = (each for size in range(4) for each in combinations(range(len(parts)), size))
    for changed in sorted(changes, key=lambda each: sum(1 + parts[k].is_sure for k in each)):
        yield from product(*(own if k in changed else [0] for k, own in enumerate(options)))


def _with_unprinted_lengths(layout: Candidate) -> Candidate:
    """Where "a string of n letters" comes with no n before it, n is its length."""
    aliases: dict[str, str] = {}
    printed = {each.name for each, _ in fields(layout.outline)}

    def plain(field: Field) -> Field:
        if not field.length.isalpha() or field.length in printed or (field,) not in alone:
            return field
        aliases.setdefault(field.length, f"len({field.name})")
        return replace(field, length="", glued=False)

    alone = [line for line, within in outline_lines(layout.outline) if not within]
    return replace(layout, outline=edited(layout.outline, plain), aliases=aliases)
