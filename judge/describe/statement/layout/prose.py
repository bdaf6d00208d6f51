"""Layouts that a statement tells in prose, as those of BOJ, Codeforces and CSES do."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice, product

from judge.describe.statement.layout.candidate import Candidate
from judge.describe.statement.layout.lines import Names, Shaper, stem
from judge.describe.statement.layout.mentions import Item, Mention, mentions_of
from judge.describe.statement.layout.shown import kinds_of_query
from judge.describe.statement.phrases.book import Book
from judge.describe.statement.text.formulas import Sentence
from judge.describe.statement.text.sections import Sections
from judge.describe.statement.text.sentences import sentences_of
from judge.format.dotted.outline import Field, Line, Outline, Repeat, Run, fields

_MOST_MENTIONS = 24
_MOST_CANDIDATES = 600


@dataclass(frozen=True)
class _Part:
    """The lines that one mention stands for."""

    mention: Mention
    shapes: list[Outline]  # the likeliest first
    is_guess: bool


def prose_layouts(sections: Sections, book: Book) -> Iterator[Candidate]:
    """The likeliest first."""
    sentences = sentences_of(sections.input, book, ())
    mentions = mentions_of(sentences, book)[:_MOST_MENTIONS]
    listed = mentions_of(sentences_of(sections.constraints, book, ()), book)
    counts = (
        text
        for m in mentions
        for text in (m.count, *(i.text for i in m.items if i.kind == "count"))
    )
    named = {stem(name) for mention in mentions for name in mention.names()}
    names = Names(
        {stem(name) for mention in mentions + listed for name in mention.names() + mention.bounded},
        [
            n
            for n in dict.fromkeys(re.findall(r"[A-Za-z]\w*", " ".join(counts)))
            if not {n, n.swapcase()} & named
        ],
    )
    joined = _joined(mentions, book)
    kinds = kinds_of_query(sections)
    parts = [_part(mention, number, names, book, kinds) for number, mention in enumerate(joined, 1)]
    if not parts:
        return
    said = frozenset(each.sentence.written for each in mentions if each.place or each.marks)
    guessed = tuple(part.mention.sentence.written for part in parts if part.is_guess)
    prose = tuple(each.written for each in sentences)
    for shapes in islice(_choices([part.shapes for part in parts]), _MOST_CANDIDATES):
        for outline in _in_cases(shapes, parts, sentences, names, book, sections):
            outline, aliases = _with_unprinted_lengths(outline)
            about = {
                f.name: names.about[f.name] for f, _ in fields(outline) if f.name in names.about
            }
            about |= {
                r.count: names.about[r.count] for r in outline if isinstance(r, Repeat) and r.until
            }
            yield Candidate(outline, about, aliases, prose, said, guessed)


def _joined(mentions: Sequence[Mention], book: Book) -> list[Mention]:
    """One for each line or run of lines: "Each line has a and b" belongs to the one before it."""
    joined: list[Mention] = []
    known: set[str] = set()
    marks: set[str] = set()
    for mention in mentions:
        marks |= mention.marks & {"cases"}
        is_placed = mention.place in ("line", "lines", "from")
        items = [
            i
            for i in mention.items
            if i.kind != "name"
            or stem(i.text) not in known
            or (
                is_placed
                and mention.place != "line"
                and stem(i.text).islower()
                and stem(i.text) not in "nmkqt"
            )
        ]
        once = [
            i
            for k, i in enumerate(items)
            if i.kind != "name" or i.text not in [j.text for j in items[:k] if j.kind == "name"]
        ]
        mention = replace(mention, items=once, marks=mention.marks | marks)
        last = joined[-1] if joined else None
        says_more = mention.names() or any(item.kind == "count" for item in once)
        if "sentinel" in mention.marks or not ("gives" in mention.marks or mention.place):
            continue
        if not mention.names() and book.has("case_count", mention.words) and known & {"T", "t"}:
            continue
        is_open = last and not last.names() and last.place in ("lines", "from", "each")
        if is_placed or (last is None and (says_more or book.has("stem", mention.words))):
            joined.append(mention)
        elif (
            last
            and is_open
            and (says_more or mention.place)
            and "cases" not in mention.marks - last.marks
        ):
            items = mention.items if says_more else last.items
            merged = replace(mention, place=last.place, count=last.count, items=items)
            joined[-1] = replace(
                merged,
                marks=last.marks | mention.marks | {"each"},
                bounded=last.bounded + mention.bounded,
            )
        elif mention.names() or (
            last and "cases" in mention.marks - last.marks and "outlines" not in mention.marks
        ):
            joined.append(mention)
        elif last and not last.names() and says_more and not last.items:
            joined[-1] = replace(last, items=mention.items)
        elif (mention.place == "each" and last and last.place not in ("lines", "from", "each")) or (
            "one by one" in mention.marks
            and last
            and last.place not in ("lines", "from", "each")
            and last.names()
        ):
            joined.append(mention)
        else:
            continue
        known |= {stem(name) for name in mention.names()}
    return joined


def _part(
    mention: Mention, number: int, names: Names, book: Book, kinds: list[tuple[Outline, ...]]
) -> _Part:
    is_in_case = "cases" in mention.marks and mention.place == "each"
    is_several = mention.place in ("lines", "from", "each") and not is_in_case
    counts = [names.spelt(mention.count)] if mention.count else names.likely_counts(book)[:3]
    own = [names.spelt(item.text) for item in mention.items if item.kind == "count"]
    if not mention.count and own and not own[0].isdecimal() and mention.place == "from":
        counts = own[:1]
    rows = counts[0] if is_several and counts else ""
    names.used += re.findall(r"[A-Za-z]\w*", rows)
    items = mention.items
    if not mention.names():  # "…the heights. (1 ≤ h ≤ 9)" names them after all
        free = [n for n in dict.fromkeys(mention.bounded) if not names.declared(stem(n))]
        items = [*items, *(Item("name", name, mention.words) for name in free)]
    shaper = Shaper(mention, names, book, number, rows)
    is_named = any(item.kind == "name" for item in items)
    lines = list(dict.fromkeys(shaper.named(items) if is_named else shaper.unnamed()))
    shapes: list[Outline] = []
    for line in lines:
        if rows:
            shapes += [_repeated(line, count, mention) for count in counts]
        else:
            apart = _one_by_one(line)
            shapes += [apart, (line,)] if "one by one" in mention.marks else [(line,), apart]
    if rows and "one by one" in mention.marks and mention.place != "lines":
        shapes.append(_one_by_one(lines[0]))
    if rows and not mention.count:
        shapes += [(line,) for line in lines]
    is_query = (
        bool(rows and kinds) and book.has("query", mention.sentence.text) and not mention.names()
    )
    if is_query:
        shapes = [(Repeat(rows, bodies),) for bodies in kinds] + shapes
    for each, within in fields(shapes[0]):
        names.used += re.findall(
            r"[A-Za-z]\w*", " ".join([each.length, *(r.count for r in within)])
        )
        names.sizes += [each.name] if not within and not each.length else []
    is_guess = not is_named and not is_query and not own and (bool(rows) or len(lines[0]) > 1)
    return _Part(
        mention,
        list(dict.fromkeys(shapes)),
        is_guess or (is_several and not mention.count and not own),
    )


def _repeated(line: Line, count: str, mention: Mention) -> Outline:
    """ "N lines hold A_1, …, A_N" is one value on each."""
    first = line[0]
    is_whole = isinstance(first, Run | Field) and len(line) == 1
    length = first.count if isinstance(first, Run) else getattr(first, "length", "")
    is_listed = any(item.kind == "dots" for item in mention.items) and ",1}" not in "".join(
        mention.names()
    )
    if (
        is_whole
        and length == count
        and (is_listed or isinstance(first, Run) or "one by one" in mention.marks)
    ):
        return _one_by_one(line)
    if (
        count.isdecimal()
        and len(line) == int(count[:9]) > 1
        and mention.names()
        and "each" not in mention.marks
    ):
        return _one_by_one(line)
    return (Repeat(count, ((line,),)),)


def _one_by_one(line: Line) -> Outline:
    def alone(part: Field | Run | str) -> Line | Repeat:
        if isinstance(part, Run):
            return Repeat(part.count, ((part.fields,),))
        if isinstance(part, Field) and part.length:
            return Repeat(part.length, (((replace(part, length="", glued=False),),),), part.first)
        return (part,)

    return tuple(map(alone, line))


def _choices(options: list[list[Outline]]) -> Iterator[list[Outline]]:
    """The likeliest shape of every part; then other shapes for one part, for two, and for three."""
    for how_many in range(4):
        for changed in combinations(range(len(options)), how_many):
            picks = [each[1:] if k in changed else each[:1] for k, each in enumerate(options)]
            yield from map(list, product(*picks))


def _in_cases(
    shapes: list[Outline],
    parts: list[_Part],
    sentences: Sequence[Sentence],
    names: Names,
    book: Book,
    sections: Sections,
) -> Iterator[Outline]:
    """With the lines of a test case repeated, in each way that the prose allows."""
    whole = tuple(item for shape in shapes for item in shape)
    head, rest = whole[0], whole[1:]
    first = head[0] if isinstance(head, tuple) and len(head) == 1 else None
    text = " ".join(each.text for each in sentences)
    has_cases = any("cases" in part.mention.marks for part in parts) or book.has("many_cases", text)
    if isinstance(first, Field) and rest and not first.length:
        is_used = any(
            first.name in (f.length, *(r.count for r in within)) for f, within in fields(rest)
        )
        is_count = book.has("case_count", names.about[first.name].words + parts[0].mention.words)
        is_count |= "cases" not in parts[0].mention.marks or first.name in "Tt"
        if (
            is_count
            and not is_used
            and (has_cases or book.has("case_count", parts[0].mention.sentence.text))
        ):
            yield (head, Repeat(first.name, (rest,)))
            return
        if is_count and is_used and isinstance(rest[0], Repeat) and rest[0].count == first.name:
            yield whole
            return
    ends = _sentinels(sentences, book, head, sections)
    if ends or book.has("many_cases", text):
        count = next((n for n, a in names.about.items() if a.line == 0), None)
        count = count or names.fresh("T", book.data["cues"]["case_words"], parts[0].mention, 0)
        body = head.bodies[0] if isinstance(head, Repeat) and not rest else whole
        yield from ((Repeat(count, (body,), until=end),) for end in (*ends, "EOF"))
    yield whole
    if isinstance(first, Field) and rest:
        yield (head, Repeat(first.name, (rest,)))


def _sentinels(
    sentences: Sequence[Sentence], book: Book, head: Line | Repeat, sections: Sections
) -> list[str]:
    for each in sentences:
        if book.has("sentinel", each.text):
            words = " ".join(each.of_kind(each.text, "quote", "number")).split() or ["0"]
            width = len(head) if isinstance(head, tuple) else 1
            shown = [sample.input.strip().rpartition("\n")[2] for sample in sections.samples[:1]]
            said = words if len(words) == width else words[:1] * width
            return [*shown, " ".join(said)]
    return []


def _with_unprinted_lengths(outline: Outline) -> tuple[Outline, dict[str, str]]:
    """ "A string of n letters", where n is not in the input, makes n the string's length."""
    only = outline[0][0] if isinstance(outline[0], tuple) and len(outline[0]) == 1 else None
    if isinstance(only, Field) and only.length.isalpha():
        return ((replace(only, length="", glued=False),), *outline[1:]), {
            only.length: f"len({only.name})"
        }
    return outline, {}
