"""`read_statement`: from a statement's text to a description of its input."""

import unicodedata
from collections.abc import Iterable, Sequence

from msgspec import Struct

from judge.describe.constraints import Constraint, constraints_in
from judge.describe.functions.page import page_of
from judge.describe.reads.steps import Steps
from judge.describe.statement.conditions.accounting import unread_words
from judge.describe.statement.conditions.fitting import Misfit, fitted
from judge.describe.statement.conditions.gathering import gathered
from judge.describe.statement.conditions.keywords import with_keywords_assumed
from judge.describe.statement.conditions.tidying import with_bounds_joined, with_powers_restored
from judge.describe.statement.conditions.types import typed
from judge.describe.statement.conditions.values import values_of
from judge.describe.statement.facts import facts_of
from judge.describe.statement.layout.candidate import Candidate
from judge.describe.statement.layout.choosing import (
    layouts_for,
    layouts_of,
    told_outlines,
    why_no_layout,
)
from judge.describe.statement.layout.given import given_layout
from judge.describe.statement.layout.joined import parted_as_read, parted_by
from judge.describe.statement.layout.matching import Seen
from judge.describe.statement.phrases.book import Book, book_for
from judge.describe.statement.result import Statement
from judge.describe.statement.text.blocks import blocks_of
from judge.describe.statement.text.codeforces import without_page_frame
from judge.describe.statement.text.contests import chosen_task
from judge.describe.statement.text.copied import (
    has_lost_exponents,
    has_lost_formulas,
    prose_of,
    with_formulas_restored,
)
from judge.describe.statement.text.notes import with_notes_sorted
from judge.describe.statement.text.sections import Sections, sections_of
from judge.describe.unread import LOST_FORMULAS
from judge.errors import UsageError
from judge.values import replace

_LONGEST_ON_INPUT = 20_000  # characters, in the sections on the input and its constraints


def read_statement(
    text: str,
    format: str | None = None,
    task: str | None = None,
    steps: Steps = (),
    parameters: Sequence[str] = (),
) -> Statement:
    """With a `format`, only the rest is read. Raises UsageError if the text is no statement.

    `steps` are the reads of a right program, and `parameters` those of a solution's function.
    """
    blocks = blocks_of(unicodedata.normalize("NFC", text).replace("\r\n", "\n"))
    blocks = chosen_task(blocks, task)
    if page := page_of(blocks):
        from judge.describe.functions.describing import read_function_page

        return with_keywords_assumed(read_function_page(page.fitted_to(parameters), format))
    sections = with_formulas_restored(sections_of(without_page_frame(blocks)))
    sections = with_notes_sorted(sections)
    if not sections.input and not sections.constraints and not sections.has_interaction:
        raise UsageError('found no heading such as "Input", "Constraints" or "입력" in it')
    if sum(len(b.text) for b in (*sections.input, *sections.constraints)) > _LONGEST_ON_INPUT:
        raise UsageError(f"it says more than {_LONGEST_ON_INPUT:,} characters about the input")
    book = book_for(" ".join(block.text for block in sections.input or blocks))
    found = _read_sections(sections, book, format, steps)
    if sections.joined_samples and not sections.samples:
        # A sample that is cut in the wrong place would fail a right program.
        if found.format and (format or not found.unread):
            samples = parted_by(given_layout(found.format, ())[0].outline, sections.joined_samples)
        else:
            samples = parted_as_read(told_outlines(sections, book), sections.joined_samples, steps)
        if samples:
            sections = replace(sections, samples=samples)
            found = _read_sections(sections, book, format, steps)
    found = with_keywords_assumed(found)
    if found.many_answers and not found.interactive:
        from judge.describe.statement.answers.determined import determined_parts

        return replace(found, determined=determined_parts(found, sections, book))
    return found


def _read_sections(sections: Sections, book: Book, format: str | None, steps: Steps) -> Statement:
    facts = facts_of(sections, book)
    samples = [] if facts.interactive else [sample.input for sample in sections.samples]
    layouts = (
        [given_layout(format, samples)] if format else layouts_of(sections, book, samples, steps)
    )
    found = _Reader(sections, book, samples, format).with_input(facts, layouts)
    found = found or replace(facts, no_format=why_no_layout(sections, book, samples))
    if not has_lost_formulas(sections):
        return found
    if found.format is None:
        return replace(found, no_format=LOST_FORMULAS)
    return replace(found, unread=(LOST_FORMULAS, *found.unread))


def read_samples(samples: Sequence[str], where: str, steps: Steps = ()) -> Statement:
    """For a task with no statement. Its values get the names that `where` uses.

    The result's own constraints are only those that `where` lacks.
    """
    reader = _Reader(sections_of(()), book_for(""), samples, given=constraints_in(where))
    found = reader.with_input(Statement(), layouts_for(where, samples, steps))
    return found or Statement(no_format="no layout was found that fits them all")


class _Reader(Struct, frozen=True):
    """Reads the constraints against a layout."""

    sections: Sections
    book: Book
    samples: Sequence[str]
    format: str | None = None  # the user's
    given: Sequence[Constraint] = ()  # the user's, if there is no statement

    def with_input(
        self, facts: Statement, layouts: Iterable[tuple[Candidate, Seen]]
    ) -> Statement | None:
        """By the first layout that takes its constraints. None if there is no layout.

        Where the samples break a stated constraint, a later layout may explain more.
        """
        found: list[Statement] = []
        refusal = None
        for layout, seen in layouts:
            if found and layout.doubt:
                break
            try:
                described, is_broken = self._described(facts, layout, seen)
            except Misfit as misfit:
                refusal = replace(facts, no_format=str(misfit))
                continue
            found.append(described)
            if not is_broken:
                break
        return min(found, key=lambda each: len(each.unread), default=refusal)

    def _described(self, facts: Statement, layout: Candidate, seen: Seen) -> tuple[Statement, bool]:
        """With whether a stated constraint had to be dropped."""
        sections, book, samples = self.sections, self.book, self.samples
        told = " ".join(block.text for block in (*sections.story, *sections.input))
        values = values_of(layout, book, book.has("directed", told.lower()))
        found = gathered(sections, book, layout, values)
        found.constraints += self.given
        types = typed(layout, found, seen, book, told, can_reshape=not self.format)
        format, stated = self.format or types.format, types.constraints
        if has_lost_exponents(prose_of(sections)):
            stated = [*map(with_powers_restored, stated)]
        sizes = [] if self.given else values.from_first_size()
        fit = fitted(format, stated, found.subtask_bounds, samples, seen, sizes)
        own = [c for c in fit.constraints if not any(c.text in each.text for each in self.given)]
        constraints = with_bounds_joined(own)
        refused = [*types.refused, *(each.source for each in fit.dropped if each.source)]
        unread = [*unread_words(found, refused, book), *([] if samples else layout.guessed)]
        unread = [layout.doubt, *unread] if layout.doubt else unread
        explanations = (str(span).strip(" ,:;.—-") for span in found.explanations)
        described = replace(
            facts,
            format=format,
            where="\n".join(each.text for each in constraints),
            unread=tuple(dict.fromkeys(unread)),
            assumed=tuple(each.text for each in constraints if each.is_assumed),
            explanations=tuple(dict.fromkeys(filter(None, explanations))),
        )
        return described, any(each.source for each in fit.dropped)
