"""Samples in a PDF: lines of fixed-width type, with the answer below the input or beside it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from judge.describe.statement.phrases.book import books
from judge.problems.loaders.containers import markup
from judge.problems.loaders.containers.pdf.pages import Line, cells
from judge.values import replace

_STREAMS = {
    "input": re.compile(r"standard input|stdin|input\.txt|[\w-]+\.in"),
    "output": re.compile(r"standard output|stdout|output\.txt|[\w-]+\.(?:out|ans)"),
}
_STRAIGHT = str.maketrans("’‘”“−", "''\"\"-")


def heads(text: str, *cues: str) -> bool:
    """Whether it is one of these headings, in any language."""
    words = text.lower().strip(" :")
    return len(words) <= 40 and any(
        b.pattern(cue).fullmatch(words) for b in books() for cue in cues
    )


def table_split(line: Line) -> float | None:
    """If it heads a table of inputs beside their answers, the x that parts them."""
    if len(parts := cells(line.glyphs)) != 2:
        return None
    for part, (cue, stream) in zip(parts, _STREAMS.items(), strict=True):
        text = Line(part, line.column).text
        if not (heads(text, cue, f"sample_{cue}") or stream.fullmatch(text.lower())):
            return None
    start, end = parts[0][-1].right, parts[1][0].left
    borders = [
        rule.left
        for rule in line.column.rules
        if start < rule.left <= rule.right < end + 2 and rule.top < line.y + 2 * line.size
        if rule.bottom > line.y and rule.bottom - rule.top > line.size / 2
    ]
    return min(borders, default=end - line.size)


def table_samples(lines: Sequence[Line], split: float) -> Iterator[str]:
    """A rule across the table parts one sample from the next."""
    rows: list[list[Line]] = []
    for before, line in zip([None, *lines], lines, strict=False):
        top = before.y if before and before.column is line.column else 0
        across = (r for r in line.column.rules if r.left < split - 20 and split - 5 < r.right)
        if before is None or any(top < rule.top < line.y for rule in across):
            rows.append([])
        rows[-1].append(line)
    for row in rows:
        inputs = {line.column: replace(line.column, right=split) for line in row}
        sides = (
            [Line([g for g in each.glyphs if g.left < split], inputs[each.column]) for each in row],
            [Line([g for g in each.glyphs if g.left >= split], each.column) for each in row],
        )
        input, answer = (verbatim([line for line in side if line.glyphs]) for side in sides)
        if input is not None:
            yield markup.sample(input, answer)


def verbatim(lines: Sequence[Line]) -> str | None:
    """With its blanks and blank lines. None if a line may have been wrapped or cut off."""
    if not lines:
        return ""
    widths = sorted(each.right - each.left for line in lines for each in line.glyphs)
    width, size = max(widths[len(widths) // 2], lines[0].size / 4), lines[0].size
    steps = [b.y - a.y for a, b in pairwise(lines) if a.column is b.column]
    step = max(min([each for each in steps if each < 1.9 * size], default=1.25 * size), size / 2)
    text, starts = "", {}
    for line in sorted(lines, key=lambda each: -each.glyphs[0].left):
        starts[line.column] = line.glyphs[0].left
    for line, after in zip_longest(lines, lines[1:]):
        edge = starts[line.column]
        for glyph in line.glyphs:
            text += " " * min(round((glyph.left - edge) / width), 200) + glyph.text
            edge = glyph.right
        word = after.text.split(" ")[0] if after and " " in line.text else ""
        if edge + (len(word) + 2) * width > line.column.right:
            return None
        is_below = after is not None and after.column is line.column
        text += "\n" * (
            min(max(round((after.y - line.y) / step), 1), 9) if after and is_below else 1
        )
    return text.translate(_STRAIGHT)
