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

_STYLES = {"-": "red", "+": GOOD, "│": ""}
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
        [placed(busiest.line, cause_words.busiest(busiest)), *quoted(busiest.line)]
        if (busiest := causes.busiest)
        else [],
        [Prose(one_line(cause_words.facts(causes.facts)))] if causes.facts else [],
    )


def why_lines(causes: Causes) -> list[Line]:
    said = [word(causes.shortfall)] if causes.shortfall else []
    if not (causes.lines or causes.busiest):
        said.append(cause_words.NOTHING_FOUND)
    found = (_likely(each, not k) for k, each in enumerate(causes.lines or ()))
    return sections([Prose(" ".join(said))] if said else [], *found)


def _likely(likely: LikelyLine, is_first: bool) -> list[Line]:
    line = likely.line
    if likely.edit is None:
        return [placed(line, cause_words.suspicion(is_first)), *quoted(line)]
    rows = [(mark, text.expandtabs(4)) for mark, text in cause_words.diff(likely)]
    margin = min(len(text) - len(text.lstrip()) for _, text in rows if text)
    return [
        placed(line, cause_words.suggestion(likely, is_first)),
        *(_numbered(line.number, mark, text[margin:], _STYLES[mark]) for mark, text in rows),
    ]


def _numbered(number: int, mark: str, text: str, style: str = "") -> Line:
    shown = text if len(text) <= _LONGEST or style else text[:_LONGEST] + "..."
    return [Span(f"{number:>5} ", FAINT), Span(f"{mark} {one_line(shown)}".rstrip(), style)]
