"""Which layouts to try, and in what order: by the prose, the reference and the samples."""

import shlex
from collections.abc import Iterator, Sequence
from itertools import islice

from judge.describe.reads.steps import Steps
from judge.describe.statement.layout.candidate import Candidate
from judge.describe.statement.layout.matching import Seen, first_misfit, matched
from judge.describe.statement.layout.naming import wanted_in
from judge.describe.statement.layout.prose import prose_layouts
from judge.describe.statement.layout.shown import shown_layouts
from judge.describe.statement.layout.witnessed import (
    is_read_otherwise,
    reference_layouts,
    reference_outlines,
    sample_layouts,
    wanted_by,
)
from judge.describe.statement.phrases.book import Book
from judge.describe.statement.text.sections import Sections
from judge.format.dotted.outline import Outline, as_format, fields
from judge.values import replace

_MOST_FITTED = 4  # layouts that take the samples' shape and are then tried with the constraints
_MOST_COMPARED = 30  # layouts that do not, of which the nearest is shown
_LONGEST_QUOTED = 60


def layouts_of(
    sections: Sections, book: Book, samples: Sequence[str], steps: Steps
) -> Iterator[tuple[Candidate, Seen]]:
    """Those that every sample has, the likeliest first."""
    references = reference_outlines(steps, samples)
    fitting = (
        (replace(each, outline=found[0]), found[1])
        for each in _told(sections, book)
        if (found := matched(each.outline, samples))
    )
    for layout, seen in islice(fitting, _MOST_FITTED):
        if not (references and is_read_otherwise(layout.outline, references, samples[0])):
            yield layout, seen
    wanted = wanted_by(sections, book)
    yield from islice(reference_layouts(steps, samples, wanted), _MOST_FITTED)
    yield from islice(sample_layouts(samples, wanted), _MOST_FITTED)


def layouts_for(where: str, samples: Sequence[str], steps: Steps) -> list[tuple[Candidate, Seen]]:
    """With no statement. One that has a place for each name in `where` is likelier."""
    wanted = wanted_in(where)
    found = [*islice(reference_layouts(steps, samples, wanted), _MOST_FITTED)]
    found = found or [*sample_layouts(samples, wanted)]
    return sorted(found, key=lambda it: sum(w.name not in it[0].about for w in wanted))


def why_no_layout(sections: Sections, book: Book, samples: Sequence[str]) -> str:
    """With the reading that gets furthest into the samples, for the user to correct."""
    told = told_outlines(sections, book)
    misfits = [(place, each) for each in told if (place := first_misfit(each, samples))]
    if not misfits:
        return "no layout that it describes fits its samples" if samples else "it describes no line"
    (number, line), outline = max(misfits, key=lambda each: each[0])
    lines = samples[number - 1].rstrip().split("\n")
    misfit = f"sample {number} ends too early for it, after line {len(lines)}"
    if line <= len(lines):
        misfit = f"line {line} of sample {number} does not fit it: {lines[line - 1]}"
        misfit = misfit[: misfit.index(":") + _LONGEST_QUOTED]
    return f"the nearest reading is --format {shlex.quote(as_format(outline))}, but {misfit}"


def told_outlines(sections: Sections, book: Book) -> Iterator[Outline]:
    return (each.outline for each in islice(_told(sections, book), _MOST_COMPARED))


def _told(sections: Sections, book: Book) -> Iterator[Candidate]:
    """The layouts that the statement may mean."""

    def candidates() -> Iterator[Candidate]:
        yield from map(Candidate, shown_layouts(sections, book))
        yield from prose_layouts(sections, book)

    for candidate in candidates():
        names = [field.name for field, _ in fields(candidate.outline)]
        if names and all(map(str.isidentifier, names)):
            yield candidate
