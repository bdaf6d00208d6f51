"""Prose on the input, cut into its mentions of lines: where each is, and what it holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from judge.describe.statement.phrases.book import Book, groups, scan
from judge.describe.statement.text.formulas import Sentence, is_constant, relation
from judge.format.dotted.lengths import span, spelt_out, total

SEVERAL = ("lines", "from", "each")
_PLACES = ("line", *SEVERAL)
_STARTS_GROUP = re.compile(r"\(?\d ?×? ?[ij]\b")  # "the 2i-th line"


class Item(Struct, frozen=True):
    """A name, dots or a count, with the words that lead up to it."""

    kind: str
    text: str
    words: str
    is_listed: bool = False  # right after another name, whose words it shares


@dataclass
class Mention:
    sentence: Sentence
    # line: one line. lines: `count` of them. from: the first of several. each: any one of those.
    place: str = ""
    count: str = ""
    items: list[Item] = field(default_factory=list)
    words: str = ""  # all that no phrase took
    marks: set[str] = field(default_factory=set)  # what else its phrases do, such as "cases"
    bounded: list[str] = field(default_factory=list)  # the names in its relations
    explained: list[Item] = field(default_factory=list)  # the names and dots in its explanations
    opener: str = ""  # the word that starts this kind of query, as in "if t = 1, then…"
    kinds: dict[str, list[str]] = field(default_factory=dict)  # its names, for each such word

    def names(self) -> list[str]:
        return [item.text for item in self.items if item.kind == "name"]

    def counts(self) -> list[str]:
        return [item.text for item in self.items if item.kind == "count"]

    def is_about_each(self) -> bool:
        return "each" in (self.place, *self.marks)


def mentions_of(sentences: Sequence[Sentence], book: Book) -> list[Mention]:
    mentions: list[Mention] = []
    for sentence in sentences:
        for mention in _in_sentence(sentence, book):
            if mention.place or mention.marks or mention.opener or not mentions:
                mentions.append(mention)
            else:  # such as the bounds that follow the verb
                mentions[-1].bounded += mention.bounded
    return mentions


def _in_sentence(sentence: Sentence, book: Book) -> Iterator[Mention]:
    mention, at, lead = Mention(sentence), 0, ""
    resumed = False  # by "followed by", so that any line which it goes on to is another
    depth, is_explaining = 0, False  # what stands in brackets or an explanation declares nothing
    for phrase, match in scan(sentence.text, book.layout):
        does, written = phrase.does, sentence.spelt(match[0])
        gap, at = "" if depth or is_explaining else sentence.text[at : match.start()], match.end()
        mention.words += gap
        lead += gap
        depth = max(0, depth + (does == "open") - (does == "close"))
        mention.bounded += _names_in(written) if does == "relation" else []
        if does == "bounded name":  # as m is in "n (n ≤ 9) — the rows, and m (m ≤ 9) — the columns"
            bound = sentence.of_kind(sentence.text[at:], "relation")[0]
            resumes = mention.names() and _names_in(bound)[:1] == [written]
            does = "name" if resumes or not is_explaining else ""
        elif does == "resumes" and not depth:
            is_explaining, resumed = False, True
            lead += match[0]
            continue
        if is_explaining and not (phrase.does == "bounded name" and does):
            if phrase.does.endswith(("name", "dots")):
                mention.explained.append(Item(phrase.does.split()[-1], written, "", True))
            continue
        if depth or does in ("", "close"):
            continue
        if does == "line" and re.match(r"\(?[ij](?![a-z])", written):
            does = "each"
        is_full = mention.items or (does == "line" == mention.place and "," in mention.words)
        is_another = (mention.place and (is_full or resumed)) or (resumed and mention.items)
        if (does in _PLACES and is_another) or (
            does == "kind" and (mention.place or mention.items)
        ):
            yield mention
            mention = Mention(sentence)
        if does in _PLACES:
            _place(mention, does, _count(match, sentence, book))
            mention.marks |= {"first"} if _STARTS_GROUP.match(written) else set()
            lead, resumed = "", False
        elif does == "kind":
            word = book.number(sentence.spelt(groups(match)["kind"]))
            mention.opener, lead = word.rpartition("=")[2].strip(" `'\""), ""
        elif does == "count":
            mention.items.append(Item(does, _count(match, sentence, book), lead))
            mention.words += f" {match[0]}"
        elif does in ("name", "dots", "relation"):
            for text in _names_in(written)[:1] if does == "relation" else [written]:
                _add(mention, "dots" if does == "dots" else "name", text, lead, book)
            lead = ""
        else:
            mention.marks.add("gives" if does == "ends" else does)
            mention.count = mention.count or _count(match, sentence, book)
            is_explaining = does == "explains"
        if does == "ends":
            yield mention
            mention, lead = Mention(sentence), ""
    mention.words += "" if depth or is_explaining else sentence.text[at:]
    yield mention


def _add(mention: Mention, kind: str, text: str, lead: str, book: Book) -> None:
    count = next((item for item in mention.items[-1:] if item.kind == "count"), None)
    noun = lead.removeprefix(count.words) if count else lead
    if text in ("i", "j") and book.has("stem", noun):  # "rectangle i" is no value
        return
    is_listed = bool(mention.names()) and not book.has("stem", lead)
    words = mention.items[-1].words if is_listed else lead
    mention.items.append(Item(kind, text, words, is_listed))
    mention.words += " "


def _place(mention: Mention, place: str, count: str) -> None:
    """Of "from the second line, on N lines, each line…", the count says the most."""
    if place == "each":
        mention.marks.add("each")
    says_more = (mention.place, place) == ("line", "from") or (count and not mention.count)
    if says_more or not mention.place:
        mention.place, mention.count = place, count


def _count(match: re.Match[str], sentence: Sentence, book: Book) -> str:
    parts = {key: book.number(sentence.spelt(text)) for key, text in groups(match).items()}
    plain = {
        key: spelt_out(re.sub(r"_\{[ij]\}|_\{(\w+)\}|(?<=\d),(?=\d{3})", r"\1", text))
        for key, text in parts.items()
    }
    if "pairs" in plain:
        return total(plain["pairs"], plain["pairs"])
    return span(plain.get("first", "2"), plain["last"]) if "last" in plain else plain.get("n", "")


def _names_in(formula: str) -> list[str]:
    """Those that a relation bounds, and not those that it bounds them by."""
    found = relation(formula)
    if found is None or not {*found.signs} <= {"≤", "<"}:
        return []
    middle = found.groups[1:-1] or [g for g in found.groups if not is_constant(g[0])][:1]
    items = (item.strip("| ") for group in middle for item in group)
    return [item for item in items if re.fullmatch(r"(?![ij]$)[A-Za-z]+\d?(_\{[^ ]*\})?", item)]
