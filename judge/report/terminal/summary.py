"""What closes a run: every solution in a table, and what the run covered."""

from judge.model import Verdict
from judge.report.messages import failure_words, run_words, words
from judge.report.messages.sentences import word
from judge.report.safe import one_line
from judge.report.status import Status, status_of
from judge.report.terminal.lines import (
    BAD,
    FAINT,
    GOOD,
    STRONG,
    WARNING,
    Line,
    Piece,
    Prose,
    Span,
    table,
)
from judge.results import Matrix, Outcome, Report

_STYLES = {
    Status.PASSED: GOOD,
    Status.AS_DECLARED: WARNING,
    Status.NOT_EXPOSED: FAINT,
    Status.SKIPPED: FAINT,
    Status.FAILED: BAD,
    Status.NOT_CAUGHT: BAD,
}
_LETTERS = {verdict: verdict[0] for verdict in Verdict} | {Verdict.AC: "."}
_MOST_COLUMNS = 8  # beyond that, each verdict in the matrix is one letter


def summary_lines(report: Report) -> list[Line]:
    sections: list[list[Line]] = [
        _solutions(report),
        _skipped(report),
        _matrix(report.matrix) if report.matrix and report.matrix.inputs else [],
        [
            [Span(f"{label:9}", FAINT), Prose(one_line(text))]
            for label, text in run_words.coverage_facts(report)
        ],
        [[Span("warning: ", WARNING), Prose(word(warning))] for warning in report.warnings],
        [Prose(one_line(run_words.conclusion(report)), _closing_style(report))],
    ]
    return [line for section in sections if section for line in ("", *section)]


def _closing_style(report: Report) -> str:
    if report.interrupted or report.exit_code:
        return WARNING if report.interrupted else BAD
    return f"bold {WARNING if report.gaps else GOOD}"


def _solutions(report: Report) -> list[Line]:
    headers = ["solution", "verdict", "cases", "time/limit", "memory"]
    return table(headers, (_row(report, each) for each in report.outcomes), right=(2, 3, 4))


def _row(report: Report, outcome: Outcome) -> list[Piece]:
    name, status = outcome.solution.name, status_of(report, outcome)
    if status is Status.SKIPPED:
        return [name, Span("unfinished" if outcome.unfinished else status, FAINT), "-", "-", "-"]
    verdict = failure_words.verdict(outcome)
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
        [Span("skipped ", WARNING), one_line(f"{words.some(group)}: {why}")]
        for why, group in names.items()
    ]


def _matrix(matrix: Matrix) -> list[Line]:
    """One row for each group of solutions that behave alike, one column for each input."""
    numbers = range(1, len(matrix.inputs) + 1)
    narrow = len(numbers) > _MOST_COLUMNS
    rows: list[list[Piece]] = []
    for names, results in matrix.groups:
        verdicts = [result.verdict for result in results]
        cells: list[Piece]
        if narrow:
            cells = [_in_fives("".join(_LETTERS[verdict] for verdict in verdicts))]
        else:
            cells = [Span(".", FAINT) if v is Verdict.AC else Span(v, "red") for v in verdicts]
        rows.append([*cells, str(len(names)), words.some(names, 3)])
    columns = (
        ["".join(f"{f'#{k}':6}" for k in numbers[::5])] if narrow else [f"#{k}" for k in numbers]
    )
    key = "a dot passes" + ("; a letter is a verdict's first" if narrow else "")
    files = [
        [
            f"#{k}",
            words.shown_path(each.input_file) if each.input_file else "",
            failure_words.place(each),
        ]
        for k, each in zip(numbers, matrix.inputs, strict=True)
    ]
    return [
        [Span(run_words.MATRIX_TITLE, STRONG), Span(f" ({key})", FAINT)],
        *table([*columns, "count", "solutions with the same outputs"], rows, right=[len(columns)]),
        "",
        *table([], files),
    ]


def _in_fives(letters: str) -> str:
    return " ".join(letters[k : k + 5] for k in range(0, len(letters), 5))
