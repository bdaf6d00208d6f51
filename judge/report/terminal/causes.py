"""The causes of a failure, which follow its screen, and the lines of source that they quote."""

from judge.model import Result, SourceLine
from judge.programs.crashes import placed_reasons
from judge.report.messages import cause_words
from judge.report.messages.sentences import word
from judge.report.safe import one_line
from judge.report.terminal.layout import sections
from judge.report.terminal.lines import FAINT, GOOD, Line, Prose, Span
from judge.report.terminal.places import placed
from judge.results import Causes, LikelyLine
from judge.values import replace

_LONGEST = 200  # characters of a quoted line


def quoted(line: SourceLine | None) -> list[Line]:
    return [_numbered(line.number, "│", line.text.strip())] if line else []


def place_lines(result: Result) -> list[Line]:
    """The reason at each place that the result names, above the line that is there."""
    return [
        part
        for line, reason in placed_reasons(result)
        for part in (placed(line, reason), *quoted(line))
    ]


def _reason_lines(result: Result, reason: str) -> list[Line]:
    return place_lines(replace(result, reason=reason)) or [Prose(one_line(reason))]


def finding_lines(causes: Causes) -> list[Line]:
    crash, conflict = causes.sanitized, causes.conflict
    return sections(
        _reason_lines(conflict.result, cause_words.conflict(conflict)) if conflict else [],
        _reason_lines(crash, cause_words.sanitized(crash)) if crash else [],
        [Prose(one_line(cause_words.facts(causes.facts)))] if causes.facts else [],
    )


def why_lines(causes: Causes) -> list[Line]:
    lines = causes.lines or ()
    edits = (_diff(each, each.edit, not k) for k, each in enumerate(lines) if each.edit is not None)
    bare = [part for each in lines if each.edit is None for part in quoted(each.line)]
    closing: list[Line] = [Prose(word(causes.shortfall))] if causes.shortfall else []
    if bare:
        closing += [cause_words.lines_title(lines), *bare]
    elif not lines:
        closing.append(cause_words.NOTHING_FOUND)
    return sections(*edits, closing)


def _diff(likely: LikelyLine, edit: str, is_first: bool) -> list[Line]:
    number, texts = likely.line.number, [each.expandtabs(4) for each in (likely.line.text, edit)]
    margin = min(len(text) - len(text.lstrip()) for text in texts if text)
    return [
        Prose(cause_words.suggestion(likely, is_first)),
        _numbered(number, "-", texts[0][margin:], "red"),
        _numbered(number, "+", texts[1][margin:], GOOD),
    ]


def _numbered(number: int, mark: str, text: str, style: str = "") -> Line:
    shown = text if len(text) <= _LONGEST or style else text[:_LONGEST] + "..."
    return [Span(f"{number:>5} ", FAINT), Span(f"{mark} {one_line(shown)}".rstrip(), style)]
