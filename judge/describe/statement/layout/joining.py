"""Joining the mentions that speak of the same lines, and leaving out those that add no line."""

from collections.abc import Sequence
from itertools import pairwise

from judge.describe.statement.layout.mentions import SEVERAL, Item, Mention
from judge.describe.statement.layout.names import NAME, stem
from judge.describe.statement.phrases.book import Book
from judge.values import replace


def joined(mentions: Sequence[Mention], book: Book) -> list[Mention]:
    """One for each line or run of lines, in order."""
    result: list[Mention] = []
    is_in_case = False
    has_kinds = len({mention.opener for mention in mentions} - {""}) > 1
    for mention in mentions:
        rows = next((each for each in reversed(result) if each.place in SEVERAL), None)
        if mention.opener and has_kinds and rows:
            own = [name for name in mention.names() if name not in rows.names()[:1]]
            rows.kinds[mention.opener] = rows.kinds.get(mention.opener) or own
            continue
        opens_case = "cases" in mention.marks and not is_in_case
        is_in_case |= opens_case
        items = _new_items(mention, result)
        mention = replace(
            mention, items=items, marks=mention.marks | ({"cases"} if is_in_case else set())
        )
        if not _says_what_is_there(mention, result, book):
            for last in result[-1:]:  # "The i-th of them is a_i (1 ≤ a_i ≤ 9)"
                last.bounded = last.bounded + mention.bounded
            continue
        if result and _is_preamble(result[-1], mention):
            del result[-1]
        if not result or mention.place in ("line", "lines", "from") or opens_case:
            result.append(mention)
        elif _tells_more_of(result[-1], mention):
            result[-1] = _merged(result[-1], mention)
        elif _adds_lines(result, mention, book):
            result.append(mention)
    return result


def _new_items(mention: Mention, earlier: Sequence[Mention]) -> list[Item]:
    """A name is declared once, except that the columns of two runs of lines may share theirs."""
    may_share = mention.place in ("lines", "from") or (
        mention.place == "each" and bool(earlier) and not earlier[-1].names()
    )
    is_declaration = bool(mention.place) and "gives" in mention.marks

    def key(name: str) -> str:
        """A line of its own tells m from m_i."""
        return stem(name) + "_" * (is_declaration and "_" in name)

    def keys(items: Sequence[Item]) -> set[str]:
        """a_i is one of a_1, …, a_n."""
        ends = (end.text for dots, end in pairwise(items) if dots.kind == "dots")
        names = [item.text for item in items if item.kind == "name"]
        return {*map(key, names), *(key(end.partition("_")[0] + "_{i}") for end in ends)}

    shared = (each for each in earlier if not (may_share and each.place in SEVERAL))
    seen = {name for each in shared for name in keys(each.items)}
    if is_declaration and any(item.kind == "dots" for item in mention.items):
        seen = {name for name in seen if not name.endswith("_")}
    items: list[Item] = []
    for item in mention.items:
        if item.kind != "name" or key(item.text) not in seen | keys(items):
            items.append(item)
    return items


def _says_what_is_there(mention: Mention, earlier: Sequence[Mention], book: Book) -> bool:
    has_verb = mention.marks & {"gives", "outlines"} or (mention.names() and not earlier)
    has_verb = has_verb or (mention.counts() and book.has("follows", mention.sentence.text))
    if "sentinel" in mention.marks or not (has_verb or mention.place):
        return False
    if mention.names() or mention.place:
        return True
    is_counted = book.has("case_count", mention.words)
    if is_counted if earlier else not is_counted and book.has("many_cases", mention.sentence.text):
        return False
    return bool(mention.items or "cases" in mention.marks or book.has("stem", mention.words))


def _is_preamble(mention: Mention, following: Mention) -> bool:
    """Such as "Each case has two lines", when the lines are then described one by one."""
    if mention.names() or following.place not in ("line", "lines", "from"):
        return False
    if mention.place == "line" or (mention.place and mention.items and not following.items):
        return False
    if "outlines" in mention.marks and not mention.place:
        return True
    return "first" in following.marks or (not mention.place and "cases" in mention.marks)


def _tells_more_of(last: Mention, mention: Mention) -> bool:
    """As "Each has two integers a and b" does of "Then there are m lines"."""
    if last.names():  # "n lines describe the tree T" declares nothing
        is_aside = last.place in SEVERAL and not (last.counts() or "gives" in last.marks)
        return is_aside and mention.place == "each" and bool(mention.names())
    if mention.place == "each":
        return last.place in SEVERAL or (not last.place and bool(last.count or last.counts()))
    if "outlines" in last.marks and not last.items:
        return True
    return bool(mention.items) and (last.place in SEVERAL or not last.items)


def _merged(last: Mention, mention: Mention) -> Mention:
    place, count, items = last.place, last.count * bool(last.place), last.items
    if mention.place == "each" and not place:  # "K events follow. Each line has…"
        place, count, items = "lines", last.count or last.counts()[0], []
    return replace(
        mention,
        place=place,
        count=count,
        items=mention.items if mention.counts() or last.names() else [*items, *mention.items],
        words=mention.words if "outlines" in last.marks else f"{last.words} {mention.words}",
        marks=last.marks - {"outlines"}
        | mention.marks
        | ({"each"} if place != "lines" or "outlines" not in last.marks else set()),
        bounded=last.bounded + mention.bounded,
        explained=mention.explained or last.explained,
    )


def _adds_lines(earlier: Sequence[Mention], mention: Mention, book: Book) -> bool:
    last, declared = earlier[-1], {stem(name) for each in earlier for name in each.names()}
    is_sized = not declared.isdisjoint(NAME.findall(" ".join(mention.counts())))
    if mention.names() or (is_sized and book.has("follows", mention.sentence.text)):
        return True
    is_counted = any(count in last.names() for count in mention.counts())
    is_several = mention.place == "each" or "one by one" in mention.marks
    return last.place not in SEVERAL and (is_counted or is_several)
