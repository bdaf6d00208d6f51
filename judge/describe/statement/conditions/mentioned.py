"""Ranges that a statement mentions without a value that they are known to be about.

In "its length does not exceed 100", the number is plain even where "its" is not. Such a range is a
better guess for a value that has no bound than the samples are.
"""

import re
from collections.abc import Iterator
from itertools import dropwhile
from typing import NamedTuple

from judge.describe.constraints import Constraint, bounded_names
from judge.describe.names import names_in
from judge.describe.statement.conditions.findings import Findings
from judge.describe.statement.conditions.scanning import Context
from judge.describe.statement.conditions.terms import Translator, Untranslatable
from judge.describe.statement.phrases.book import Phrase, groups, scan
from judge.describe.statement.text.formulas import Sentence, is_constant, relation

_BOUNDING = re.compile(r"(?:\{(\w)\} <=? )?\|?\{(?:x|whole)\}\|? <=? \{(\w)\}")
_OF_LENGTH = re.compile(r"len\(\{whole\}\)")
_MOST_RANGES = 12


class _Range(NamedTuple):
    low: str  # empty if there is none
    sign: str
    high: str
    subject: str  # as it is written; empty if a phrase gives the range
    sentence: Sentence
    is_read: bool  # as a bound on some value


def mentioned_bounds(found: Findings, context: Context) -> list[Constraint]:
    """For each value and each length with no upper bound, the ranges that may be its. Best last."""
    bounded = bounded_names(found.constraints)
    lacking = [name for name in context.values.by_name if name not in bounded]
    ranges = [*_ranges(found, context)] if lacking else []
    unread = [each for each in ranges if not each.is_read]
    # As many ranges as values are taken to come in the same order.
    in_turn = dict(zip(lacking, unread, strict=True)) if len(unread) == len(lacking) else {}
    return [
        Constraint(f"{low and f'{low} <= '}{subject} {sign} {high}")
        for name in lacking
        for subject in (name, f"len({name})")
        for low, sign, high, *_ in _likeliest_last(
            subject, name, ranges, in_turn.get(name), found, context
        )
    ]


def _likeliest_last(
    subject: str,
    name: str,
    ranges: list[_Range],
    in_turn: _Range | None,
    found: Findings,
    context: Context,
) -> list[_Range]:
    about, written = context.layout.about.get(name), [each.written for each in found.sentences]
    start = written.index(about.source) if about and about.source in written else 0
    is_many, is_length = context.values.by_name[name].is_many, subject != name
    later = {*dropwhile(name.__ne__, context.values.by_name)}  # and itself

    def distance(each: _Range) -> int:
        return written.index(each.sentence.written) - start

    def suits(each: _Range) -> bool:
        measures = each.subject.startswith("|") or context.book.has("measures", each.sentence.text)
        if not is_length and not later.isdisjoint(names_in(each.high)):
            return False
        if not each.is_read:
            return distance(each) >= 0 or (is_length and measures)
        # Strings tend to share their bounds, and so do the columns that one sentence declares.
        if is_length:
            return measures and not each.subject.isalpha()
        return bool(about) and distance(each) == 0 and is_many and not each.subject.isalpha()

    def doubts(each: _Range) -> tuple[int, ...]:
        is_named = name.lower() in re.findall(r"[a-z0-9]+", re.sub("[_{}]", "", each.subject))
        return each.is_read, not is_named, each is not in_turn, abs(distance(each))

    return sorted(filter(suits, ranges), key=doubts)[:_MOST_RANGES][::-1]


def _ranges(found: Findings, context: Context) -> Iterator[_Range]:
    phrases = [each for each in context.book.conditions if each.does == "relation" or _ends(each)]
    sources = [each.source for each in found.constraints if each.source]
    term = Translator(context.values).term
    for sentence in found.sentences:
        for phrase, match in scan(sentence.text, phrases):
            is_read = any(
                own is sentence and start < match.end() and match.start() < end
                for own, start, end in sources
            )
            for low, sign, high, subject in _written_ends(phrase, match, sentence, context):
                try:
                    yield _Range(low and term(low), sign, term(high), subject, sentence, is_read)
                except Untranslatable:
                    continue


def _ends(phrase: Phrase) -> re.Match[str] | None:
    """The groups that hold the two ends, if the phrase gives an upper bound."""
    return _BOUNDING.fullmatch(_OF_LENGTH.sub("{x}", phrase.says[0])) if phrase.says else None


def _written_ends(
    phrase: Phrase, match: re.Match[str], sentence: Sentence, context: Context
) -> Iterator[tuple[str, str, str, str]]:
    """The lower end, the sign before the upper one, that end, and what stands between them."""
    if ends := _ends(phrase):
        parts = groups(match)
        low, high = (context.book.number(sentence.spelt(parts.get(e, ""))) for e in ends.groups())
        low = f"-{high}" if ends[0].startswith("|") else low
        yield low, "<=" if "<= {" + ends[2] in ends[0] else "<", high, ""
        return
    for each in filter(None, map(relation, sentence.of_kind(match[0], "relation"))):
        if not {*each.signs} <= {"≤", "<"}:
            continue
        first, last = each.groups[0][0], each.groups[-1][0]
        has_low = is_constant(first) and len(each.signs) > 1
        between = [item for group in each.groups[has_low:-1] for item in group]
        if is_constant(first) == has_low and not {*between} <= {*"ijk"}:
            low = "" if not has_low else first if each.signs[0] == "≤" else f"{first}+1"
            # Of min(10^18, l), where l is not an input, the constant is still a bound.
            least = re.fullmatch(r"min ?[({](.+?), ?(.+)[)}]", last)
            for high in (last, *filter(is_constant, least.groups() if least else ())):
                yield low, "<=" if each.signs[-1] == "≤" else "<", high, ", ".join(between)
