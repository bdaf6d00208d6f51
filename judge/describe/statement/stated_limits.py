"""The time limit and the memory limit, as people write them."""

import re
from itertools import islice

from msgspec import Struct

from judge.describe.statement.phrases.book import Book, books
from judge.describe.statement.result import UnreadSetting
from judge.describe.statement.text.sections import Sections
from judge.format.dotted.tex import plain_math


class _Limit(Struct, frozen=True):
    key: str  # its cue in a file of phrases, and the name of its flag
    units: dict[str, float]  # the cue of each, with its worth in seconds or megabytes
    usual: tuple[float, float]  # this range decides whether "1.500" has a decimal point


_TIME = _Limit("time_limit", {"milliseconds": 0.001, "seconds": 1, "minutes": 60}, (0.1, 60))
_MEMORY = _Limit(
    "memory_limit",
    {"bytes": 2**-20, "kilobytes": 2**-10, "megabytes": 1, "gigabytes": 2**10},
    (4, 2**14),
)
_AMOUNT = r"\d{1,3}(?:[,.' ]\d{3}){1,3}(?:[.,]\d{1,6})?|\d{0,10}[.,]?\d{1,6}"
_DECIMAL = re.compile(r"\d*[.,]?\d+")
_GROUPED = re.compile(r"([1-9]\d{0,2}([,.' ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_ROW_START = re.compile(r"(?:^|[\n¦|/;]|\d ?\w+,)[-• ]*(?:The )?\Z")
_HEADER_BLOCKS, _MOST_LABELS, _QUOTED = 60, 50, 100


def limits_of(sections: Sections) -> tuple[float | None, float | None, list[UnreadSetting]]:
    """Seconds, megabytes, and the words of a limit that is given but not understood."""
    below = [*sections.constraints, *sections.story, *sections.output, *sections.remarks]
    header, rest = (
        re.sub(r"`|\*\*", "", "\n".join(plain_math(block.text) for block in blocks))
        for blocks in (sections.front[:_HEADER_BLOCKS], below)
    )
    found = [_limit(each, f"{header}\n{rest}", len(header)) for each in (_TIME, _MEMORY)]
    return found[0][0], found[1][0], [each for _, unread in found for each in unread]


def _limit(limit: _Limit, text: str, header_end: int) -> tuple[float | None, list[UnreadSetting]]:
    unread = []
    for book in books():  # a Korean page may have an English problem
        labels = re.finditer(book.pattern(limit.key).pattern, text, re.IGNORECASE)
        for label in islice(labels, _MOST_LABELS):
            before, after = text[: label.start()][-_QUOTED:], text[label.end() :][: 3 * _QUOTED]
            # A story may speak of a time limit too, but seldom begins a line with one.
            is_row = bool(_ROW_START.search(before)) or after.lstrip().startswith(":")
            if not is_row and label.start() >= header_end:
                continue
            if value := _value(limit, after.lower(), book):
                return value, []
            if is_row or re.match(r"\D{0,9}\d", after):
                words = label[0] + re.sub(r"(?s)(\w[^\n]*).*", r"\1", after)
                unread.append(UnreadSetting(limit.key, " ".join(words.split())[:_QUOTED]))
    return None, unread[:1]


def _value(limit: _Limit, text: str, book: Book) -> float | None:
    """Of the text after a label. In a table, other labels and the other limit may come first."""
    own, other = (_quantity(each, book) for each in (limit, _MEMORY if limit is _TIME else _TIME))
    gap = r"(?:[^\d.\n]{0,40}?|[^\d.]{0,90}?[\n¦:] ?)"
    skipped = re.match(rf"{gap}{other}(?: ?\([^()]*\))?", text)
    starts = (0, skipped.end()) if skipped else (0,)
    found = next(filter(None, (re.match(gap + own, text[at:]) for at in starts)), None)
    # "1 s - 2 s" and "1 min 30 s" are not their first part.
    if found is None or re.match(rf" ?(?:[-~]|to|and)? ?{own}", found.string[found.end() :]):
        return None
    worth = next(w for cue, w in limit.units.items() if book.pattern(cue).fullmatch(found["unit"]))
    amount = book.number(found["amount"])
    readings = [float(amount.replace(",", "."))] if _DECIMAL.fullmatch(amount) else []
    if grouped := _GROUPED.fullmatch(amount):
        readings.append(float(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"))
    values = [round(each * worth, 9) for each in readings]
    if len(values) > 1:
        values = [each for each in values if limit.usual[0] <= each <= limit.usual[1]]
    return values[0] if len(values) == 1 else None


def _quantity(limit: _Limit, book: Book) -> str:
    units = "|".join(book.pattern(cue).pattern for cue in limit.units)
    amount = rf"(?<!\d)(?:{_AMOUNT})|{book.pattern('limit_in_words').pattern}"
    return rf"(?P<amount>{amount})[ -]?(?P<unit>{units})(?![a-z])"
