"""Choosing the parts of a statement that speak of the input, and reading each."""

from collections.abc import Iterator, Sequence

from judge.describe.constraints import BOUNDS, Constraint, bounded_names
from judge.describe.statement.conditions.findings import Findings
from judge.describe.statement.conditions.hints import hints
from judge.describe.statement.conditions.mentioned import mentioned_bounds
from judge.describe.statement.conditions.scanning import Context, findings_in
from judge.describe.statement.conditions.subtasks import widest_last, without_subtasks
from judge.describe.statement.conditions.terms import Translator, Untranslatable
from judge.describe.statement.conditions.values import Values
from judge.describe.statement.layout.candidate import Candidate
from judge.describe.statement.layout.mentions import mentions_of
from judge.describe.statement.phrases.book import Book, any_book_has, book_for, groups
from judge.describe.statement.text.formulas import Sentence
from judge.describe.statement.text.sections import Sections
from judge.describe.statement.text.sentences import sentences_of
from judge.values import replace

_MOST_SEARCHED = 100  # sentences of the story, for what they only suggest


def gathered(sections: Sections, book: Book, layout: Candidate, values: Values) -> Findings:
    prose, story, rest = (
        sentences_of(blocks, book, values.names())
        for blocks in (sections.input, sections.story, sections.output + sections.remarks)
    )
    # A site may add constraints in its own language to a problem in English.
    on_limits = " ".join(block.text for block in sections.constraints)
    list_book = book if book.has("language", on_limits) else book_for(on_limits)
    listed = sentences_of(sections.constraints, list_book, values.names())
    if not layout.about:  # the layout was shown, and its lines are no sentences
        prose = [each for each in prose if book.has("prose", each.written)]
    own = {each.written for each in (*listed, *prose)}  # some sites repeat them in the story
    story = [each for each in story if each.written not in own]
    promises = [each for each in (*story, *rest) if _is_guarantee(each)]
    told = [
        part for each in story if each not in promises for part in _on_input(each, book, values)
    ]

    def read(context: Context) -> Findings:
        found = _read(listed, replace(context, book=list_book))
        for sentences in (prose, promises, told):
            found.add(_read(sentences, replace(context, may_explain=True)))
        return found

    # "Each height is at most 9" is likelier about a value that nothing else bounds.
    context = Context(book, layout, values, {*_declarations(prose, book, layout)}, {*told})
    context = replace(context, bounded=bounded_names(read(context).constraints))
    found = read(context)
    found.subtask_bounds = widest_last(found.subtask_bounds)
    # The rest of a story is about the task. It counts only for the values that have no bound.
    unbounded = values.by_name.keys() - bounded_names(found.constraints)
    for sentence in story[:_MOST_SEARCHED] if unbounded else ():
        said = findings_in(sentence, replace(context, bounded=None)).constraints
        found.constraints += [Constraint(c.text) for c in said if _is_range_of(unbounded, c)]
    for sentence in (*story, *prose):
        nouns = (groups(each)["noun"] for each in book.pattern("counted").finditer(sentence.text))
        found.nouns += (noun for noun in nouns if not book.has("promise", noun))
    found.add(hints(found, [*story[:_MOST_SEARCHED], *prose], context))
    found.subtask_bounds[:0] = mentioned_bounds(found, context)
    return found


def _is_guarantee(sentence: Sentence) -> bool:
    return any_book_has("guarantee", sentence.text)


def _read(sentences: Sequence[Sentence], context: Context) -> Findings:
    def read(sentence: Sentence) -> Findings:
        is_strict = _is_guarantee(sentence) and sentence not in context.declarations
        return findings_in(sentence, replace(context, may_explain=False) if is_strict else context)

    return without_subtasks(sentences, read, context)


def _declarations(prose: Sequence[Sentence], book: Book, layout: Candidate) -> Iterator[Sentence]:
    """A verb is not enough: "s contains t" declares nothing."""
    sources = {about.source for about in layout.about.values()}
    for mention in mentions_of(prose, book):
        is_placed = mention.place or mention.marks - {"gives", "explains"}
        if is_placed or mention.counts() or mention.sentence.written in sources:
            yield mention.sentence


def _on_input(sentence: Sentence, book: Book, values: Values) -> Iterator[Sentence]:
    """A story's sentence, with all blanked out but a phrase that says what an input is like."""
    for match in book.pattern("on_input").finditer(sentence.text):
        names = sentence.of_kind(groups(match).get("names", ""), "variable")
        if (
            any(_is_input(name, values) for name in names)
            if names
            else book.has("unnamed_input", match[0])
        ):
            yield replace(sentence, text=match[0].rjust(match.end()))


def _is_input(formula: str, values: Values) -> bool:
    try:
        return bool(values.members(Translator(values).term(formula.partition("_")[0])))
    except Untranslatable:
        return False


def _is_range_of(names: set[str], constraint: Constraint) -> bool:
    """Such as 1 <= l <= r <= N, for l and r."""
    links = constraint.comparisons
    below = {each.left.text for each in links if each.left.names}
    is_chain = all(each.sign in BOUNDS for each in links)
    return is_chain and bool(below) and below <= names - links[-1].right.names
