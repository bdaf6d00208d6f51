"""What a statement implies about the input without stating it. Nearly all counts as assumed."""

import re
from collections.abc import Iterator, Sequence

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


def hints(found: Findings, story: Sequence[Sentence], context: Context) -> Findings:
    """Only for a layout told in prose: one that is shown has a full list of constraints."""
    book, about, values = context.book, context.layout.about, context.values.by_name
    bounded = bounded_names(found.constraints)
    hinted = Findings(constraints=[*_of_edges(found, story, context)])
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
        if is_spanning and names[0] not in trees:
            yield Constraint(f"tree({ends})", is_assumed=not says_tree)
