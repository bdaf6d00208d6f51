"""Sorting out Luogu's notes, which mix the constraints with credits and remarks on the samples."""

import re
from collections.abc import Iterator, Sequence

from judge.describe.statement.phrases.book import any_book_has, book_for
from judge.describe.statement.text.blocks import Block
from judge.describe.statement.text.sections import Sections
from judge.format.dotted.tex import plain_math
from judge.values import replace

_COMPARISON = re.compile("[≤≥<>≠]")
# A column of bounds is headed "n", "n ≤" or "the range of n", and a cell holds "≤ 9" or "9".
_COLUMN = re.compile(r"(?P<names>[A-Za-zΣ|][ -~Σ]*?) ?(?P<sign>[≤<=])?(?: ?[^\0-~]{2,4})?")
_CELL = re.compile(r"(?P<sign>[≤<=])? ?(?P<bound>[\dA-Za-z][^≤<=]*)")


def with_notes_sorted(sections: Sections) -> Sections:
    """Only a language with the cues that are named here has anything moved."""
    constraints, remarks = list[Block](), list[Block]()
    for block in sections.constraints:
        (remarks if any_book_has("credit", _plain(block)) else constraints).append(block)
    is_open, book = False, book_for(" ".join(block.text for block in sections.input))
    for block in sections.remarks:
        text = _plain(block)
        goes_on = is_open and (not text or "¦" in text or bool(_COMPARISON.search(text)))
        is_open = goes_on or any_book_has("on_limits", text) or book.has("lone_bound", text)
        (constraints if is_open else remarks).append(block)
    samples = (each for each in sections.samples if not any_book_has("no_sample", each.input))
    return replace(
        sections, constraints=[*_untabled(constraints)], remarks=remarks, samples=tuple(samples)
    )


def _plain(block: Block) -> str:
    return plain_math(block.text).lower()


def _untabled(blocks: Sequence[Block]) -> Iterator[Block]:
    """Each row of a table of subtasks becomes a sentence, such as "Subtask 1: n ≤ 9, m ≤ 5"."""
    header: list[str] = []
    for block in blocks:
        cells = [plain_math(cell) for cell in re.split("[¦\t]", block.text)]
        if len(cells) < 2 or block.kind == "pre":
            header = []
            yield block
        elif header:
            bounds = ", ".join(filter(None, map(_bound, header, cells)))
            yield Block("paragraph", f"{_label(header)}: {bounds}")
        else:
            header = cells if _label(cells) else []
            yield from [] if header else [block]


def _label(header: Sequence[str]) -> str:
    return next((cell for cell in header if any_book_has("subtask", cell.lower())), "")


def _bound(heading: str, cell: str) -> str:
    column, value = _COLUMN.fullmatch(heading), _CELL.fullmatch(cell)
    if column and value:
        sign = "<" if "<" in (column["sign"], value["sign"]) else "≤"
        return f"{column['names']} {sign} {value['bound']}"
    return cell if _COMPARISON.search(cell[1:]) else ""
