"""What a statement says besides its input: the title, the limits, and how answers are judged."""

import re
from collections.abc import Sequence

from judge.describe.statement.phrases.book import Book, books
from judge.describe.statement.result import Statement
from judge.describe.statement.text.blocks import Block
from judge.describe.statement.text.sections import Sections
from judge.describe.statement.text.sentences import sentence_texts
from judge.format.dotted.tex import plain_math

_MEGABYTES = {"k": 1 / 1024, "m": 1, "g": 1024}
_SMALL_NUMBER = re.compile(r"10 ?\^?\{?- ?(\d{1,2})|1e-(\d{1,2})|(0\.0{0,15}[1-9])\b")


def facts_of(sections: Sections, book: Book) -> Statement:
    front = " ".join(plain_math(block.text) for block in sections.front[:60]).lower()
    seconds, memory = (_limit(key, front) for key in ("time_limit", "memory_limit"))
    on_output = list(sentence_texts([*sections.output, *sections.story], book))
    tolerance = _tolerance(on_output, book)
    free = [each for each in on_output if _says("many_answers", each, book)]
    if tolerance is None:  # or else a remark may only mean another rounding
        remarks = sentence_texts(sections.remarks, book)
        free += [each for each in remarks if _says("other_outputs", each, book)]
    return Statement(
        title=_title(sections.front),
        samples=sections.samples,
        seconds=seconds and float(seconds["amount"]) / (1000 if seconds["unit"][0] == "m" else 1),
        memory_mb=memory and float(memory["amount"]) * _MEGABYTES[memory["unit"][0]],
        tolerance=tolerance,
        many_answers=next(iter(free), ""),
        interactive=sections.has_interaction
        or any(book.has("interactive", each.lower()) for each in on_output),
    )


def _limit(key: str, text: str) -> re.Match[str] | None:
    """A Korean page may have an English problem, so every language is tried."""
    found = (book.pattern(key).search(text) for book in books())
    return next((each for each in found if each and float(each["amount"])), None)


def _title(front: Sequence[Block]) -> str:
    return next((block.text[:100] for block in front if block.kind == "heading"), "")


def _tolerance(sentences: Sequence[str], book: Book) -> float | None:
    for each in sentences:
        if book.has("tolerance", each.lower()) and (number := _SMALL_NUMBER.search(each)):
            return float(number[3] or f"1e-{number[1] or number[2]}")
    return None


def _says(freedom: str, sentence: str, book: Book) -> bool:
    return book.has(freedom, sentence.lower()) and not book.has("one_answer", sentence.lower())
