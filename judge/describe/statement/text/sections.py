"""Sorting a statement's blocks under its headings, and picking out the samples."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, zip_longest

from msgspec import Struct

from judge.describe.statement.phrases.book import books
from judge.describe.statement.result import Sample
from judge.describe.statement.text.blocks import IMAGE, Block

_HEADINGS = ("story", "constraints", "input", "output", "interaction", "example", "other")
_SAMPLES = ("sample_input", "sample_output")
# A paragraph, a phrase, a sign beyond ASCII; or after the answer, a formula that ends a sentence.
_HAS_EXPLANATION = re.compile(r"\n\s*\n|[^\W\d]{2} \S+ \S+|[^\0-~]|\n.*(?:[\d)]\.|=.*\d)\Z")
_LONGEST_HEADING = 70


class Sections(Struct, frozen=True):
    front: list[Block]  # all that comes before the first known heading
    story: list[Block]
    constraints: list[Block]
    input: list[Block]
    output: list[Block]
    remarks: list[Block]  # what is said of the samples, and the notes
    samples: tuple[Sample, ...]
    has_interaction: bool
    joined_samples: tuple[str, ...]  # each an input and its output, with nothing between them


def sections_of(blocks: Sequence[Block]) -> Sections:
    parts = list(_parts([part for block in blocks for part in _unpacked(block)]))
    under: dict[str, list[Block]] = defaultdict(list)
    for name, content in parts:
        under[name] += content
    shown = _one_after_another(parts)
    return Sections(
        under["front"],
        under["story"] or [block for block in under["front"] if block.kind != "heading"],
        [line for block in under["constraints"] for line in _as_prose(block)],
        under["input"],
        under["output"] + under["interaction"],
        [block for block in under["sample_output"] + under["other"] if block.kind != "pre"],
        tuple(_samples(shown)),
        any(name == "interaction" for name, _ in parts),
        tuple(_joined_samples(shown)),
    )


def sample_of(input: Sequence[str], answer: Sequence[str]) -> Sample:
    """From lines of copied text."""
    before, after = ([Block("line", line) for line in lines] for lines in (input, answer))
    return Sample(_sample_text(before, is_input=True) or "", _sample_text(after, is_input=False))


def _unpacked(block: Block) -> Iterator[Block]:
    """Without a site's own headings, and with each heading that stood inside a block on its own."""
    if block.kind != "pre":
        cells = [Block("heading", cell) for cell in re.split("[¦\t]", block.text) if cell.strip()]
        if tuple(map(_heading, cells[:3])) == _SAMPLES:  # the head of a table
            yield from cells
        elif not any(book.pattern("frame").fullmatch(_words(block)) for book in books()):
            yield block
        return
    # CodeChef and SPOJ put "Input:", the input, "Output:" and the output into one block.
    lines = [Block("line", line) for line in block.text.strip("\n").split("\n")]
    if block.label or not (lines[1:] and _heading(lines[0])):
        yield block
        return
    for is_heading, run in groupby(lines, key=lambda line: bool(_heading(line))):
        texts = [line.text for line in run]
        if is_heading:
            yield from (Block("heading", text) for text in texts)
        elif "".join(texts).strip():
            yield Block("pre", "\n".join(texts))


def _as_prose(block: Block) -> list[Block]:
    if block.kind != "pre":
        return [block]
    return [Block("paragraph", line) for line in block.text.split("\n") if line.strip()]


def _parts(blocks: Sequence[Block]) -> Iterator[tuple[str, list[Block]]]:
    name, content, seen = "front", list[Block](), set[str]()
    for block in blocks:
        found = _heading(block)
        # Codeforces and CSES head a sample with the very words that head the sections.
        is_described = found in seen or seen >= {"interaction", "example"}
        if found in ("input", "output") and is_described and seen & {"example", "output"}:
            found = f"sample_{found}"
        if fenced := re.fullmatch(r"(input|output)\d*(?:\|[\d,]*)?", block.label):
            yield name, content
            yield f"sample_{fenced[1]}", [block]
            name, content = "other", []
        elif found:
            yield name, content
            name, content = found, []
            seen.add(found)
        else:
            content.append(block)
    yield name, content


def _words(block: Block) -> str:
    return " ".join(block.text.replace(IMAGE, "").lower().split()).strip(":*# ")


def _heading(block: Block) -> str:
    text = _words(block)
    is_data = block.kind == "pre" or (block.kind == "line" and block.text.islower())
    if is_data or len(text) > _LONGEST_HEADING:
        return ""
    names = (*_SAMPLES, *_HEADINGS)
    return next((n for n in names for book in books() if book.pattern(n).fullmatch(text)), "")


def _samples(parts: list[tuple[str, list[Block]]]) -> Iterator[Sample]:
    """Each input is followed by its output, or several inputs by as many outputs."""
    shown = (part for part in parts if part[0] in _SAMPLES)
    runs = [
        (name, [_sample_text(content, is_input=name == "sample_input") for _, content in run])
        for name, run in groupby(shown, key=lambda part: part[0])
    ]
    for (name, inputs), (_, answers) in pairwise([*runs, ("", [])]):
        if name != "sample_input":
            continue
        if len(answers) != len(inputs):
            texts = [text for text in inputs if text is not None]
            # With more inputs than one, it is not known which of them an output belongs to.
            inputs, answers = [*texts], answers[:1] if texts == inputs[-1:] else []
        pairs = zip_longest(inputs, answers)
        yield from (Sample(input, answer) for input, answer in pairs if input is not None)


def _one_after_another(parts: list[tuple[str, list[Block]]]) -> list[tuple[str, list[Block]]]:
    """Where an input and its output stand side by side, both headings come before the input."""
    parts = list(parts)
    for at, ((name, before), (following, after)) in enumerate(pairwise(parts)):
        if not _is_side_by_side(name, before, following):
            continue
        # In copied text a tab parts the two cells, or else nothing does.
        cells = [k + 1 for k, b in enumerate(after) if b.kind == "pre" or b.text == "\t"]
        if cells and (cells[1:] or after[cells[0] - 1].kind == "line"):
            parts[at : at + 2] = (name, after[: cells[0]]), (following, after[cells[0] :])
    return parts


def _joined_samples(parts: list[tuple[str, list[Block]]]) -> Iterator[str]:
    for (name, before), (following, after) in pairwise(parts):
        if _is_side_by_side(name, before, following) and {b.kind for b in after} == {"line"}:
            yield _sample_text(after, is_input=True) or ""


def _is_side_by_side(name: str, content: list[Block], following: str) -> bool:
    is_empty = not any(block.kind == "pre" or block.text.strip() for block in content)
    return is_empty and (name, following) == _SAMPLES


def _sample_text(content: list[Block], is_input: bool) -> str | None:
    """None if there is none, or if it cannot be told from the text after it."""
    text = next((block.text for block in content if block.kind == "pre"), None)
    if text is None:
        # Nothing shows where an output that is set in paragraphs ends.
        kinds = ("line", "paragraph") if is_input else ("line",)
        lines = [block.text.rstrip() for block in content if block.kind in kinds]
        buttons = [book.pattern("button") for book in books()]
        while lines and any(button.fullmatch(lines[0].strip().lower()) for button in buttons):
            del lines[0]
        text = "\n".join(lines).strip("\n")
        if not text or (not is_input and _HAS_EXPLANATION.search(text)):
            return None
    lines = [line.rstrip() for line in text.replace("\xa0", " ").replace("\r", "").split("\n")]
    return "\n".join(lines).strip("\n") + "\n"
