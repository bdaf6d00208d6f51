"""Parting samples whose input runs straight into the output, as in a copy of a table."""

from collections.abc import Iterable, Sequence

from judge.describe.reads.steps import Steps
from judge.describe.statement.layout.matching import lines_taken
from judge.describe.statement.layout.witnessed import reference_outlines
from judge.describe.statement.result import Sample
from judge.describe.statement.text.sections import sample_of
from judge.format.dotted.outline import Outline


def parted_by(outline: Outline, texts: Sequence[str]) -> tuple[Sample, ...]:
    """Empty unless each text begins with an input of this layout, and goes on after it."""
    samples = []
    for text in texts:
        lines, end = text.rstrip().split("\n"), lines_taken(outline, text)
        if not 0 < end < len(lines):
            return ()
        samples.append(sample_of(lines[:end], lines[end:]))
    return tuple(samples)


def parted_as_read(
    outlines: Iterable[Outline], texts: Sequence[str], steps: Steps
) -> tuple[Sample, ...]:
    """By the first layout that ends each input where the reference stops reading."""
    for outline in outlines:
        samples = parted_by(outline, texts)
        if reference_outlines(steps, [each.input for each in samples]):
            return samples
    return ()
