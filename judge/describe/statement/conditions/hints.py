"""What a statement implies about the input without stating it. All of it counts as assumed."""

import re
from collections.abc import Iterator, Sequence

from judge.describe.statement.conditions.claims import Claims, bounded_names
from judge.describe.statement.conditions.scanning import claims_of
from judge.describe.statement.conditions.values import Value, Values
from judge.describe.statement.layout.candidate import Candidate
from judge.describe.statement.phrases.book import Book
from judge.describe.statement.text.formulas import Sentence


def hints(
    claims: Sequence[Claims],
    story: Sequence[Sentence],
    book: Book,
    layout: Candidate,
    values: Values,
) -> Iterator[Claims]:
    """Only for a layout told in prose: one that is shown has a full list of constraints."""
    bounded = bounded_names(claims)
    yield from _of_edges(claims, book, layout, values, bounded)
    if not layout.about:
        return
    yield from _legends(claims, set(values.by_name) - bounded)
    yield Claims("", [line for each in claims for line in each.hints], is_assumed=True)
    arrays = [v for v in values.by_name.values() if v.is_many or _is_text(v, book, layout)]
    if len(arrays) != 1:
        return
    # With one array or string in the input, that is what the story's signs and letters are about.
    (only,) = arrays
    told = [claims_of(each, book, values, lambda _: [only.name]) for each in story]
    if only.name not in bounded and (len(only.lengths) > 1 or _is_text(only, book, layout)):
        yield from _legends(told, {only.name})
    if _is_text(only, book, layout):
        letters = [pair for each in told for pair in each.letters if pair[0] == only.name]
        yield Claims("", letters=letters, is_assumed=True)
    elif any(book.has("all_differ", each.text) for each in story):
        yield Claims("", [f"distinct({only.name})"], is_assumed=True)


def _is_text(value: Value, book: Book, layout: Candidate) -> bool:
    return value.name in layout.about and book.has("text", layout.about[value.name].words)


def _legends(claims: Sequence[Claims], only: set[str]) -> Iterator[Claims]:
    """Where "0 is a floor and 1 is a wall", those two are likely all that a value can be."""
    pairs = list(dict.fromkeys(pair for each in claims for pair in each.legend))
    names = [name for name, _ in pairs if name in only]
    yield Claims("", choices=[pair for pair in pairs if names.count(pair[0]) > 1], is_assumed=True)


def _of_edges(
    claims: Sequence[Claims], book: Book, layout: Candidate, values: Values, bounded: set[str]
) -> Iterator[Claims]:
    """Vertices are numbered from 1 to N, and N-1 edges between them make a tree."""
    said = "\n".join(line for each in claims for line in each.lines)
    for columns in values.tables():
        ends, sizes = ", ".join(column.name for column in columns[:2]), values.from_first_size()
        about = layout.about.get(columns[0].name)
        is_graph = f"({ends}" in said or (about and book.has("index", about.source))
        if len(columns) < 2 or not sizes or not is_graph:
            continue
        if not bounded & {column.name for column in columns[:2]}:
            lines = [f"1 <= {ends} <= {sizes[0]}", ends.replace(", ", " != ")]
            yield Claims("", lines, is_assumed=True)
        if about and re.fullmatch(r"\w+-1", columns[0].lengths[-1]) and "tree(" not in said:
            yield Claims("", [f"tree({ends})"], is_assumed=True)
