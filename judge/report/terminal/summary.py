"""What closes a run: every solution in a table, and what the run covered."""

import textwrap
from collections.abc import Sequence

from judge.model import Result, Verdict
from judge.report.messages import run_words, words
from judge.report.messages.failure_words import annotated_verdict, place
from judge.report.messages.sentences import word
from judge.report.safe import one_line
from judge.report.status import Status, status_of
from judge.report.terminal.layout import heading, labelled, sections, table, tagged
from judge.report.terminal.lines import BAD, FAINT, GOOD, WARNING, Line, Piece, Prose, Span
from judge.results import Matrix, Outcome, Report

_STYLES = {
    Status.PASSED: GOOD,
    Status.AS_DECLARED: WARNING,
    Status.NOT_EXPOSED: FAINT,
    Status.SKIPPED: FAINT,
    Status.FAILED: BAD,
    Status.NOT_CAUGHT: BAD,
}
_HEADERS = ("solution", "verdict", "cases", "time/limit", "memory")
_LETTERS = {verdict: verdict[0] for verdict in Verdict} | {Verdict.AC: "."}
_MOST_COLUMNS = 8  # beyond that, each verdict in the matrix is one letter


def summary_lines(report: Report) -> list[Line]:
    return sections(
        table(_HEADERS, (_row(report, each) for each in report.outcomes), right=(2, 3, 4)),
        _skipped(report),
        _matrix(report.matrix) if report.matrix and report.matrix.inputs else [],
        labelled(run_words.coverage_facts(report), margin=9),
        tagged("warning", map(word, report.warnings)),
        [Prose(one_line(run_words.conclusion(report)), _closing_style(report))],
    )


def _closing_style(report: Report) -> str:
    if report.interrupted or report.exit_code:
        return WARNING if report.interrupted else BAD
    return f"bold {WARNING if report.gaps else GOOD}"


def _row(report: Report, outcome: Outcome) -> list[Piece]:
    name, status = outcome.solution.name, status_of(report, outcome)
    if status is Status.SKIPPED:
        return [name, Span("unfinished" if outcome.unfinished else status, FAINT), "-", "-", "-"]
    verdict = annotated_verdict(outcome)
    if status in (Status.NOT_EXPOSED, Status.NOT_CAUGHT):
        verdict = run_words.remark(report, outcome)
    cases = f"{sum(outcome.cases.values()):,}"
    return [name, Span(verdict, _STYLES[status]), cases, *run_words.time_and_memory(outcome)]


def _skipped(report: Report) -> list[Line]:
    names: dict[str, list[str]] = {}
    for outcome in report.outcomes:
        if (why := run_words.why_unjudged(outcome)) and not outcome.unfinished:
            names.setdefault(why, []).append(outcome.solution.name)
    return [
        [Span("skipped ", WARNING), Prose(one_line(f"{words.some(group)}: {why}"))]
        for why, group in names.items()
    ]


def _matrix(matrix: Matrix) -> list[Line]:
    """One row for each group of solutions that behave alike, one column for each input."""
    numbers = [f"#{k}" for k in range(1, len(matrix.inputs) + 1)]
    narrow = len(numbers) > _MOST_COLUMNS
    columns = ["".join(number.ljust(6) for number in numbers[::5])] if narrow else numbers
    headers = [*columns, "count", "solutions with the same outputs"]
    rows = [
        [*_verdicts(results, narrow), str(len(names)), words.some(names, 3)]
        for names, results in matrix.groups
    ]
    files = [
        [number, words.shown_path(each.input_file) if each.input_file else "", place(each)]
        for number, each in zip(numbers, matrix.inputs, strict=True)
    ]
    title = heading(run_words.MATRIX_TITLE, run_words.LETTERS_KEY if narrow else run_words.DOT_KEY)
    return [title, *table(headers, rows, right=[len(columns)], wrap=-1), "", *table([], files)]


def _verdicts(results: Sequence[Result], narrow: bool) -> list[Piece]:
    """A cell for each; or one cell for all, of letters in groups of five."""
    verdicts = [result.verdict for result in results]
    if narrow:
        return [" ".join(textwrap.wrap("".join(_LETTERS[each] for each in verdicts), 5))]
    return [Span(".", FAINT) if each is Verdict.AC else Span(each, "red") for each in verdicts]
