"""Prose on the input, cut into its mentions of lines: where each is, and what it holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from judge.describe.statement.phrases.book import Book, groups, scan
from judge.describe.statement.text.formulas import Sentence, is_constant, relation
from judge.format.dotted.lengths import span

_PLACES = ("line", "lines", "from", "each")
_POSITIONS = ("i", "j")


@dataclass(frozen=True)
class Item:
    """A name, dots or a count, with the words that lead up to it."""

    kind: str
    text: str
    words: str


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

    def names(self) -> list[str]:
        return [item.text for item in self.items if item.kind == "name"]


def mentions_of(sentences: Sequence[Sentence], book: Book) -> list[Mention]:
    mentions: list[Mention] = []
    for sentence in sentences:
        for mention in _in_sentence(sentence, book):
            gives = "gives" in mention.marks or mention.place
            if gives or mention.marks or not mentions:
                mentions.append(mention)
            else:  # such as the bounds that follow the verb
                mentions[-1].bounded += mention.bounded
    return mentions


def _in_sentence(sentence: Sentence, book: Book) -> Iterator[Mention]:
    mention, at, lead, depth = Mention(sentence), 0, "", 0
    for phrase, match in scan(sentence.text, book.layout):
        gap, at = sentence.text[at : match.start()], match.end()
        if not depth:
            mention.words += gap
            lead += gap
        does = phrase.does
        depth = max(0, depth + (does == "open") - (does == "close"))
        if does == "relation":
            mention.bounded += _names_in(sentence.spelt(match[0]))
        if depth or not does or does == "close":
            continue
        has_content = mention.items or (does == "line" == mention.place and "," in mention.words)
        if does == "line" and re.match(r"\(?[ij](?![a-z])", sentence.spelt(match[0])):
            does = "each"
        if does in _PLACES and mention.place and has_content:
            yield mention
            mention, lead = Mention(sentence), ""
        if does in _PLACES:
            _place(mention, does, _count(match, sentence, book))
            lead = ""
        elif does in ("name", "dots", "count", "relation"):
            texts = {
                "count": [_count(match, sentence, book)],
                "relation": _names_in(sentence.spelt(match[0]))[:1],
            }
            for text in texts.get(does, [sentence.spelt(match[0])]):
                mention.items.append(Item("name" if does == "relation" else does, text, lead))
            mention.words += " " + match[0] if does == "count" else " "
            lead = lead if does == "count" else ""
        else:
            mention.marks.add(does)
        if does in ("ends", "explains"):
            mention.marks |= {"gives"} if does == "ends" else set()
            yield mention
            mention, lead = Mention(sentence), ""
            depth += does == "explains"
    mention.words += sentence.text[at:] if not depth else ""
    yield mention


def _place(mention: Mention, place: str, count: str) -> None:
    """Of "from the second line, on N lines, each line…", the count says the most."""
    if place == "lines" or not mention.place or (mention.place, place) == ("line", "from"):
        mention.place, mention.count = place, count or mention.count
    elif place == "each":
        mention.marks.add("each")


def _count(match: re.Match[str], sentence: Sentence, book: Book) -> str:
    parts = {k: book.number(sentence.spelt(v)) for k, v in groups(match).items()}
    plain = {
        key: re.sub(r"[{} ]|_\{[ij]\}|_", "", text.replace("×", "*")) for key, text in parts.items()
    }
    plain = {
        key: re.sub(r"(?<=\d)(?=[A-Za-z(])|(?<=\))(?=\w)", "*", text) for key, text in plain.items()
    }
    if "last" in plain:
        return span(plain.get("first", "2"), plain["last"])
    return re.sub(r"(?<=\d),(?=\d{3})", "", plain.get("n", ""))


def _names_in(formula: str) -> list[str]:
    """Those that a relation bounds, and not those that it bounds them by."""
    found = relation(formula)
    if found is None or not {*found.signs} <= {"≤", "<"}:
        return []
    groups = found.groups[1:-1] or [g for g in found.groups if not is_constant(g[0])][:1]
    items = (item.strip("| ") for group in groups for item in group)
    return [i for i in items if re.fullmatch(r"[A-Za-z]+\d?(_\{.*\})?", i) and i not in _POSITIONS]
