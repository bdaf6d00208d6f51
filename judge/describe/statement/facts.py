"""What a statement says besides its input: the title, the limits, and how answers are judged."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from judge.describe.statement.phrases.book import Book
from judge.describe.statement.result import Sample, Statement, UnreadSetting
from judge.describe.statement.stated_limits import limits_of
from judge.describe.statement.text.blocks import Block
from judge.describe.statement.text.sections import Sections
from judge.describe.statement.text.sentences import sentence_texts
from judge.model import MAX_TOLERANCE
from judge.values import replace

# 10^{-6}, 5 × 10^{-7}, 1e-6, 0.0005 or 1%. Copying from a browser may leave 10-6.
_SMALL_NUMBER = re.compile(
    r"(?<![\w.^{])(?:(?:(?P<factor>\d(?:\.\d{1,9})?) ?(?:[×*x] ?10|e)|10)"
    r" ?\^? ?[{(]? ?- ?(?P<exponent>\d{1,2})(?![\d.]\d|\d)"
    r"|(?P<percent>\d{1,2}(?:\.\d{1,9})?) ?%|(?P<decimal>0[.,]\d{1,18}))",
    re.ASCII,
)
_LONGEST_OUTPUT = 1200  # characters of the Output section that are searched as one text


def facts_of(sections: Sections, book: Book) -> Statement:
    seconds, memory_mb, unread_limits = limits_of(sections)
    output, story, remarks = (
        list(sentence_texts(blocks, book))
        for blocks in (sections.output, sections.story, sections.remarks)
    )
    # A story has errors and letters of its own, so there a sentence must speak of the output.
    on_judging = [*output, *_saying("about_output", [*story, *remarks], book)]
    facts = _comparison(on_judging, output, book)
    free = _saying("many_answers", [*output, *story], book)
    if facts.tolerance is None:  # or else a remark may only mean another rounding
        free += _saying("other_outputs", remarks, book)
    free = [each for each in free if not book.has("one_answer", each.lower())]
    free = free or _unstated_choice(output, story, sections.samples, book)
    return replace(
        facts,
        title=_title(sections.front),
        samples=sections.samples,
        seconds=seconds,
        memory_mb=memory_mb,
        unread_settings=(*unread_limits, *(() if free else facts.unread_settings)),
        many_answers=next(iter(free), ""),
        interactive=sections.has_interaction
        or bool(_saying("interactive", [*output, *story], book)),
    )


def _title(front: Sequence[Block]) -> str:
    return next((block.text[:100] for block in front if block.kind == "heading"), "")


def _saying(cue: str, sentences: Sequence[str], book: Book) -> list[str]:
    pattern = book.pattern(cue)
    return [each for each in sentences if pattern.search(each.lower())]


def _unstated_choice(
    output: Sequence[str], story: Sequence[str], samples: Sequence[Sample], book: Book
) -> list[str]:
    """The sentences that ask the solver to construct something which nothing makes unique."""
    told = " ".join(output)[:_LONGEST_OUTPUT].lower()
    if book.has("prints_values", told) or _saying("settles_choice", [*output, *story], book):
        return []
    if not _shows_several_values(samples) and not book.has("prints_object", told):
        return []
    asking = _saying("asks_to_choose", [*output, *story], book)
    if not asking and (found := book.pattern("shows_choice").search(told)):
        # The cue may span sentences, and the one in which it ends is quoted.
        ends = accumulate(len(each.lower()) + 1 for each in output)
        return [each for each, end in zip(output, ends, strict=True) if end > found.end()]
    return asking


def _shows_several_values(samples: Sequence[Sample]) -> bool:
    """Whether a line of an answer lists numbers or letters, as a count or a verdict does not."""
    lines = (line for sample in samples for line in (sample.answer or "").splitlines())
    return any(len(line.split()) > 1 and re.search(r"\d|\b\w \w\b", line) for line in lines)


def _comparison(sentences: Sequence[str], output: Sequence[str], book: Book) -> Statement:
    """The tolerance and the mode, and the sentences on them that were not understood."""
    on_error = _saying("tolerance", sentences, book)
    errors = {
        error: each for each in on_error for error in _errors(each) if 0 < error <= MAX_TOLERANCE
    }
    errors = errors or dict(_places(sentences, book))
    any_case = _saying("any_case", sentences, book)
    modes = [_kind_of_error(" ".join(on_error), book)] if errors else []
    modes += ["ignore-case"] if any_case else []
    # One tolerance stands for all, and the widest accuses no right program.
    unread = list(errors.values()) if len(errors) > 1 else []
    unread += [] if errors else _saying("unclear_error", output, book)
    unread += _saying("case_matters" if any_case else "unclear_case", output, book)
    unread += [] if modes else _saying("unclear_judging", output, book)
    return Statement(
        tolerance=max(errors, default=None),
        compare=",".join(filter(None, modes)) or None,
        unread_settings=tuple(UnreadSetting("compare", each) for each in dict.fromkeys(unread)),
    )


def _errors(sentence: str) -> Iterator[float]:
    for found in _SMALL_NUMBER.finditer(sentence.lower()):
        if found["exponent"]:
            yield float(f"{found['factor'] or 1}e-{found['exponent']}")
        elif found["percent"]:
            yield float(f"{found['percent']}e-2")
        else:
            yield float(found["decimal"].replace(",", "."))


def _places(sentences: Sequence[str], book: Book) -> Iterator[tuple[float, str]]:
    """Right outputs with "at least 6 decimal places" differ in their later digits."""
    for each in sentences:
        found = book.pattern("decimal_places").search(each.lower())
        if found and (count := book.number(found["count"])).isdecimal():
            yield float(f"1e-{count}"), each


def _kind_of_error(text: str, book: Book) -> str:
    """Empty where either kind of error will do, or the statement does not say which."""
    absolute, relative = (book.has(kind, text.lower()) for kind in ("absolute", "relative"))
    return "" if absolute == relative else "absolute" if absolute else "relative"
