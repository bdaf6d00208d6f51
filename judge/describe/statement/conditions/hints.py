"""What a statement implies about the input without stating it. Nearly all counts as assumed."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from judge.describe.constraints import (
    Constraint,
    assumed,
    bounded_names,
    bounds,
    calls,
)
from judge.describe.statement.conditions.findings import Findings, Option
from judge.describe.statement.conditions.scanning import Context, findings_in
from judge.describe.statement.text.formulas import Sentence
from judge.values import replace

_ENDS = re.compile(r"(?i)l r|lo hi|start end")
_CELL = re.compile(r"(?i)(\w?)x(\d?) \1y\2|(\w?)r(\d?) \3c\4")  # as in Sx Sy, or r1 c1


def hints(found: Findings, story: Sequence[Sentence], context: Context) -> Findings:
    """Only for a layout told in prose: one that is shown has a full list of constraints."""
    book, about, values = context.book, context.layout.about, context.values.by_name
    bounded = bounded_names(found.constraints)
    hinted = Findings(constraints=[*_of_edges(found, story, context), *_of_pairs(found, context)])
    if not about:
        return hinted
    hinted.options += _legends(found.legend, values.keys() - bounded)
    texts = {name for name in about if book.has("text", about[name].words)}
    arrays = [value for value in values.values() if value.is_many or value.name in texts]
    if len(arrays) != 1:
        return hinted
    # With one array or string in the input, that is what the story's signs and letters are about.
    (only,), told = arrays, Findings()
    for sentence in story:
        told.add(findings_in(sentence, replace(context, may_explain=True, only=only.name)))
    if only.name not in bounded and (len(only.lengths) > 1 or only.name in texts):
        hinted.options += _legends(told.legend, {only.name})
    if only.name in texts:
        letters = (each for each in told.options if each[:2] == (only.name, "letters"))
        hinted.options += [each._replace(source=None) for each in letters]
    elif any(book.has("all_differ", each.text) for each in story):
        hinted.constraints.append(assumed(f"distinct({only.name})"))
    return hinted


def _legends(legend: Sequence[Option], only: set[str]) -> list[Option]:
    """Where "0 is a floor and 1 is a wall", those two are likely all that a value can be."""
    options = [each for each in dict.fromkeys(legend) if each.name in only]
    return [each for each in options if sum(other.name == each.name for other in options) > 1]


def _of_pairs(found: Findings, context: Context) -> Iterator[Constraint]:
    """By their names: l is at most r, and (x, y) is a cell of the grid."""
    values, stated = context.values.by_name, [*bounds(found.constraints)]
    bounded = bounded_names(found.constraints)
    follow_others = {name for low, _, high in stated if high.names for name in low.names}
    shapes = (each.lengths[-2:] for each in values.values() if len(each.lengths) > 1)
    grid = next((each for each in shapes if {*each} <= values.keys()), ())
    for pair in pairwise(values):
        first, second = pair
        if _ENDS.fullmatch(f"{first} {second}") and bounded.isdisjoint(pair):
            yield assumed(f"{first} <= {second}")
        elif _CELL.fullmatch(f"{first} {second}") and follow_others.isdisjoint(pair):
            for name, size in zip(pair, grid, strict=False):
                own, sizes = (
                    {b.right.text for b in stated if b.left.text == n} for n in (name, size)
                )
                if name != size and own & sizes:
                    is_from_0 = any((b.left.text, b.right.text) == ("0", name) for b in stated)
                    yield assumed(f"{name} {'<' if is_from_0 else '<='} {size}")


def _share_their_range(end: str, weight: str, stated: Sequence[Constraint]) -> bool:
    """Whether words such as "the fare is below 100" were taken for every column of its line."""
    spans = [{c.source for c in stated if name in bounded_names([c])} for name in (end, weight)]
    is_in_words = all(s and not re.search("[≤<]", str(s)) for s in spans[0])
    return bool(spans[0]) and spans[0] == spans[1] and is_in_words


def _of_edges(found: Findings, story: Sequence[Sentence], context: Context) -> Iterator[Constraint]:
    """Vertices are numbered from 1 to N, and N-1 edges between them make a tree."""
    book, values, stated = context.book, context.values, found.constraints
    trees = calls(stated, "tree")
    vertices = trees | calls(stated, "simple") | calls(stated, "connected")
    says_tree = any(book.has("tree", each.text) for each in story)
    sizes = values.from_first_size()
    up_to_size = {low.text for low, _, high in bounds(stated) if [high.text] == sizes[:1]}
    for columns in values.tables():
        names = [column.name for column in columns[:2]]
        ends, about = ", ".join(names), context.layout.about.get(names[0])
        is_spanning = about and re.fullmatch(r"\w+-1", columns[0].lengths[-1])
        is_graph = names[0] in vertices or (about and book.has("index", about.source))
        is_graph = is_graph or (is_spanning and (says_tree or up_to_size >= {*names}))
        if len(names) < 2 or not sizes or not is_graph:
            continue
        if bounded_names(stated).isdisjoint(names):
            is_tree = is_spanning and says_tree
            yield Constraint(f"1 <= {ends} <= {sizes[0]}", is_assumed=not is_tree)
            yield from [] if is_tree else [assumed(" != ".join(names))]
        elif len(columns) > 2 and _share_their_range(names[0], columns[2].name, stated):
            yield assumed(f"1 <= {ends} <= {sizes[0]}")
        if is_spanning and names[0] not in trees:
            yield Constraint(f"tree({ends})", is_assumed=not says_tree)
