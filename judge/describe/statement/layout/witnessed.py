"""Layouts that do not come from the prose: those that the reference and the samples show."""

from collections.abc import Iterator, Sequence
from itertools import islice, starmap

from judge.describe.examples.shapes import sample_shapes, with_string_lengths
from judge.describe.names import names_in
from judge.describe.reads.layouts import outlines_of
from judge.describe.reads.steps import Skipped, Steps, reads
from judge.describe.statement.layout.candidate import Candidate
from judge.describe.statement.layout.matching import Seen, count_positions, matched
from judge.describe.statement.layout.naming import Wanted, named, wanted_values
from judge.describe.statement.layout.prose import prose_layouts
from judge.describe.statement.phrases.book import Book
from judge.describe.statement.text.sections import Sections
from judge.describe.statement.text.sentences import sentences_of
from judge.describe.unread import guessed_layout
from judge.format.dotted.outline import Field, Outline, Repeat, Run, as_format, fields
from judge.values import replace

_MOST_NAMED = 12


def wanted_by(sections: Sections, book: Book) -> list[Wanted]:
    shown = [replace(b, kind="paragraph") if b.kind == "pre" else b for b in sections.input]
    on_input, listed, story = (
        sentences_of(blocks, book, ()) for blocks in (shown, sections.constraints, sections.story)
    )
    return wanted_values(on_input, listed, story, next(prose_layouts(sections, book), None))


def reference_outlines(steps: Steps, samples: Sequence[str]) -> list[Outline]:
    found = islice(outlines_of(steps, samples), _MOST_NAMED) if steps and samples else ()
    return [fit[0] for each in found if (fit := matched(each, samples))]


def is_read_otherwise(outline: Outline, references: Sequence[Outline], sample: str) -> bool:
    """Whether the reference has a count, or a further dimension, that this layout lacks."""
    own, depth = count_positions(outline, sample), _depth(outline, with_letters=True)
    return not any(
        count_positions(each, sample) <= own and _depth(each, with_letters=False) <= depth
        for each in references
    )


def _depth(outline: Outline, with_letters: bool) -> int:
    """The most counts in the input that any one value is repeated by."""

    def depth(field: Field, within: Sequence[Repeat | Run]) -> int:
        around = (each.count for each in within if isinstance(each, Run) or not each.until)
        own = field.length if with_letters or not field.glued else ""
        return sum(bool(names_in(count)) for count in (*around, own))

    return max(starmap(depth, fields(outline)), default=0)


def reference_layouts(
    steps: Steps, samples: Sequence[str], wanted: Sequence[Wanted]
) -> Iterator[tuple[Candidate, Seen]]:
    for outline in reference_outlines(steps, samples):
        if found := matched(with_string_lengths(outline, samples), samples):
            _, layout = named(*found, wanted, are_own_names=True)
            if found := matched(layout.outline, samples):
                doubt = ""
                if Skipped() in reads(steps) or _is_renamed(outline, found[0], wanted):
                    doubt = guessed_layout(as_format(found[0]), "the reference")
                yield replace(layout, outline=found[0], doubt=doubt), found[1]


def _is_renamed(own: Outline, new: Outline, wanted: Sequence[Wanted]) -> bool:
    """Whether a value has the statement's name for no better reason than its place in the order."""
    stated = {each.name for each in wanted if each.is_bounded}
    pairs = zip(fields(own), fields(new), strict=True)
    return any(b.name in stated and a.name.lower() != b.name.lower() for (a, _), (b, _) in pairs)


def sample_layouts(
    samples: Sequence[str], wanted: Sequence[Wanted]
) -> Iterator[tuple[Candidate, Seen]]:
    """The likeliest first."""
    ranked = []
    for cost, outline in sample_shapes(samples)[:_MOST_NAMED] if samples else ():
        if found := matched(outline, samples):
            score, layout = named(*found, wanted)
            if not _is_refuted(layout, wanted):
                ranked.append((cost - score, layout))
    for _, layout in sorted(ranked, key=lambda each: each[0]):
        if found := matched(layout.outline, samples):
            doubt = guessed_layout(as_format(found[0]), "the shape of the samples")
            yield replace(layout, outline=found[0], doubt=doubt), found[1]


def _is_refuted(layout: Candidate, wanted: Sequence[Wanted]) -> bool:
    """It has no place for values that the statement bounds, and has others in their stead."""
    missing = sum(w.is_input and w.is_bounded and w.name not in layout.about for w in wanted)
    nameless = len(layout.about.keys() - {each.name for each in wanted})
    return missing > 1 or (missing == 1 and nameless > 2)
