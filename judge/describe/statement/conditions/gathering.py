"""Going through a statement's sections for claims, and telling which sentences stay unread."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from judge.describe.statement.conditions.claims import Claims, bounded_names
from judge.describe.statement.conditions.hints import hints
from judge.describe.statement.conditions.scanning import claims_of
from judge.describe.statement.conditions.subjects import described
from judge.describe.statement.conditions.values import Values
from judge.describe.statement.layout.candidate import Candidate
from judge.describe.statement.phrases.book import Book, scan
from judge.describe.statement.text.formulas import Sentence, kind_of
from judge.describe.statement.text.sections import Sections
from judge.describe.statement.text.sentences import sentences_of


def gathered(sections: Sections, book: Book, layout: Candidate, values: Values) -> list[Claims]:
    """Those that are `is_partial` say something about the input that their lines do not."""
    listed, prose, story = (
        sentences_of(blocks, book, values.names())
        for blocks in (sections.constraints, sections.input, sections.story + sections.output)
    )
    if not layout.about:  # the layout was shown, and its lines are no sentences
        prose = [each for each in prose if book.has("prose", each.written)]

    def read(sentences: Sequence[Sentence], bounded: set[str] | None) -> list[Claims]:
        return [
            claims_of(each, book, values, partial(described, book, layout, bounded, each))
            for each in sentences
        ]

    # "Each height is at most 9" is likelier about a value that nothing else bounds.
    bounded = bounded_names(read([*listed, *prose], None))
    claims = [_strictly(each, book) for each in read(listed, bounded)]
    claims += map(partial(_leniently, book, layout), prose, read(prose, bounded))
    claims += _from_story(story, read(story, None), book, bounded_names(claims), values)
    return [*claims, *hints(claims, story, book, layout, values)]


def _strictly(claims: Claims, book: Book) -> Claims:
    """In a list of constraints, every word counts."""
    rest = book.pattern("filler").sub("", claims.leftover)
    if not any(letter.isalpha() or kind_of(letter) for letter in rest):
        return claims
    return replace(claims, is_partial=True)


def _leniently(book: Book, layout: Candidate, sentence: Sentence, claims: Claims) -> Claims:
    """Prose also says what the values mean, so only words that promise something count."""
    rest = claims.leftover
    for _, match in scan(claims.leftover, book.layout):
        rest = rest.replace(match[0], " ", 1)
    has_claims = claims.lines or claims.letters or claims.choices
    declares = sentence.written in layout.sentences
    explains = declares or has_claims or book.has("explains", sentence.text)
    is_partial = claims.is_partial or book.has("promise", rest) or not explains
    if not layout.about:  # what is said beside a shown layout explains it
        is_partial = book.has("guarantee", sentence.text)
    return replace(claims, is_partial=is_partial and _strictly(claims, book).is_partial)


def _from_story(
    story: Sequence[Sentence],
    found: Sequence[Claims],
    book: Book,
    bounded: set[str],
    values: Values,
) -> Iterator[Claims]:
    """Most of a story is about the task. It counts where it bounds or introduces the input."""
    for sentence, claims in zip(story, found, strict=True):
        is_promise = book.has("guarantee", sentence.text)
        if is_promise and not book.has("harmless", sentence.text):
            strict = _strictly(claims, book)
            yield Claims(claims.source, is_partial=True) if strict.is_partial else strict
        lines = [line for line in claims.lines if _bounds_anew(line, bounded, values)]
        if book.has("introduces", sentence.text):
            lines += filter(
                re.compile(r"(tree|simple|connected|permutation)\(").match, claims.lines
            )
        # What a story says of an input is often said loosely, so nothing is lost if it fails.
        yield Claims("", lines)


def _bounds_anew(line: str, bounded: set[str], values: Values) -> bool:
    """Whether it is a range, such as 1 <= l <= r <= N, for values that have none."""
    found = re.fullmatch(r"(?:-?[\d^*]+ <=? )?([\w, <=]+?) <=? [-+\w^*]+", line)
    names = re.findall(r"\w+", found[1]) if found and "==" not in line else []
    return bool(names) and all(name in values.by_name and name not in bounded for name in names)
