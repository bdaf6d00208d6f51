"""`read_function_page`: from a LeetCode or Programmers statement to a description."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from judge.describe.constraints import Constraint
from judge.describe.functions.aliases import in_parameter_names
from judge.describe.functions.fitting import fitted_to
from judge.describe.functions.layout import CALLS, Layout, layout_of
from judge.describe.functions.page import Page, json_text
from judge.describe.functions.results import on_results
from judge.describe.functions.sentences import Reader, book_of
from judge.describe.functions.signatures import Function, function_of
from judge.describe.functions.story import (
    column_names,
    introductions,
    names_columns,
    sizes,
    tells_of,
    uncovered,
)
from judge.describe.names import names_in
from judge.describe.statement.conditions.fitting import Fitted, Misfit
from judge.describe.statement.conditions.tidying import with_bounds_joined
from judge.describe.statement.result import Sample, Statement
from judge.describe.statement.text.formulas import Sentence, Span
from judge.errors import UsageError
from judge.values import replace

_LONGEST = 20_000  # characters of a story and its constraints


def read_function_page(page: Page, format: str | None) -> Statement:
    """With a `format`, the constraints are read against it."""
    if sum(map(len, (*page.story, *page.constraints))) > _LONGEST:
        raise UsageError(f"its story and constraints have more than {_LONGEST:,} characters")
    samples = tuple(
        Sample(
            "".join(f"{json_text(value)}\n" for value in each.arguments),
            each.answer and f"{each.answer}\n",
        )
        for each in page.examples
    )
    facts = replace(on_results(page), title=page.title, samples=samples)
    try:
        return _described(facts, page, format)
    except Misfit as misfit:
        return replace(facts, no_format=str(misfit))


def _described(facts: Statement, page: Page, format: str | None) -> Statement:
    function = function_of(page)
    reader = _reader(page, function)
    story, listed = (list(reader.sentences(lines)) for lines in (page.story, page.constraints))
    columns = column_names([*story, *listed], function.types)
    renamed = in_parameter_names(reader, story, listed)
    reader = reader.with_columns(columns)
    told = [*introductions(reader, story)]
    readings = [
        (sentence, reader.constraint(text))
        for sentence, text in zip(listed, renamed, strict=True)
        if not names_columns(sentence, columns)
    ]
    readings += told
    stated = [
        Constraint(text, _whole(sentence)) for sentence, each in readings for text in each.says
    ]
    stated += map(Constraint, sizes(reader, story, [each.text for each in stated]))
    alike = [*_equally_long(page, [each.text for each in stated])]
    stated += (Constraint(f"{a}.length == {b}.length") for a, b in alike)
    is_search_tree = tells_of(reader, "search_tree", [*(it for it, _ in told), *listed])
    samples = [each.input for each in facts.samples]
    layout, fit = _laid_out(function, stated, columns, is_search_tree, format, samples)
    constraints = with_bounds_joined(fit.constraints)
    format, where = format or layout.format, "\n".join(each.text for each in constraints)
    unread = [sentence for sentence, each in readings if not each.is_whole]
    unread += (str(each.source or each.text) for each in fit.dropped if not each.is_assumed)
    unread += (it for it, _ in told if uncovered(reader, it, f"{format}\n{where}"))
    unread += (f"{a} and {b} are taken to be equally long, as in the examples" for a, b in alike)
    return replace(
        facts,
        format=format,
        where=where,
        unread=tuple(dict.fromkeys([*unread, *layout.guesses])),
        assumed=tuple(each.text for each in constraints if each.is_assumed),
    )


def _equally_long(page: Page, stated: Sequence[str]) -> Iterator[tuple[str, str]]:
    """LeetCode always says so in its constraints, but Programmers may leave it to the story."""
    columns = zip(*(each.arguments for each in page.examples), strict=True)
    lengths = {
        name: [*map(len, column)]
        for name, column in zip(page.names, columns, strict=False)
        if all(isinstance(each, list) for each in column)
    }
    for a, b in pairwise(lengths) if page.site == "programmers" else ():
        is_said = any("=" in it.replace("<=", "") and {a, b} & names_in(it) for it in stated)
        if lengths[a] == lengths[b] and not is_said:
            yield a, b


def _laid_out(
    function: Function,
    stated: Sequence[Constraint],
    columns: dict[str, list[str]],
    is_search_tree: bool,
    format: str | None,
    samples: Sequence[str],
) -> tuple[Layout, Fitted]:
    """The examples tell whether a search tree may repeat a value, and whether it is one at all."""
    for order in ("increasing", "sorted", "") if is_search_tree else ("",):
        layout = layout_of(function, stated, columns, order)
        fit = fitted_to(layout, format or layout.format, samples)
        if not any(each.text.startswith(f"{order}(") for each in fit.dropped):
            break
    return layout, fit


def _whole(sentence: str) -> Span:
    return Span(Sentence(sentence, " ", {}, [0, len(sentence)]), 0, 1)


def _reader(page: Page, function: Function) -> Reader:
    types, book, story = function.types, book_of(page.site), " ".join(page.story)

    def named(*bases: str, depth: int = 0) -> str:
        return " ".join(n for n, it in types.items() if it.base in bases and it.depth == depth)

    pairs = named("int", depth=2).split()
    edges = [name for name in pairs if "edge" in name.lower()] or pairs[:1]
    strings = (n + "[i]" * it.depth for n, it in types.items() if it.base == "string")
    groups = {
        "tree": named("tree"),
        "list": named("int", depth=1),
        "node": named("tree") or named("int", depth=1),
        "edge": " ".join(edges),
        "string": " ".join(strings),
        "apart": "simple" if book.has("undirected", story) else "distinct",
        "calls": CALLS if function.signature.methods else "",
    }
    return Reader(book, types, groups)
