"""What closes a run: every solution in a table, and what the run covered."""

import textwrap

from judge.model import Result, Verdict
from judge.report import excerpts
from judge.report.messages import cause_words, run_words, words
from judge.report.messages.failure_words import NO_OUTPUT, annotated_verdict, place
from judge.report.messages.sentences import word
from judge.report.safe import one_line
from judge.report.status import Status, status_of
from judge.report.terminal.failure import input_lines
from judge.report.terminal.layout import heading, indented, labelled, sections, table, tagged
from judge.report.terminal.lines import BAD, FAINT, GOOD, STRONG, WARNING, Line, Piece, Prose, Span
from judge.results import Disagreement, Matrix, Outcome, Report

_STYLES = {
    Status.PASSED: GOOD,
    Status.AS_DECLARED: WARNING,
    Status.NOT_EXPOSED: FAINT,
    Status.SKIPPED: FAINT,
    Status.DISPUTED: WARNING,
    Status.FAILED: BAD,
    Status.NOT_CAUGHT: BAD,
}
_HEADERS = ("solution", "verdict", "inputs", "time / limit", "memory")
_LETTERS = {verdict: verdict[0] for verdict in Verdict} | {Verdict.AC: "."}
_MOST_COLUMNS = 8  # beyond that, each verdict in the matrix is one letter


def summary_lines(report: Report) -> list[Line]:
    return sections(
        table(_HEADERS, (_row(report, each) for each in report.outcomes), right=(2, 3, 4), wrap=0),
        _skipped(report),
        _matrix(report, report.matrix) if report.matrix and report.matrix.inputs else [],
        labelled(run_words.coverage_facts(report), margin=9),
    ) + closing_lines(report)


def closing_lines(report: Report) -> list[Line]:
    return sections(
        tagged("warning", map(word, report.warnings)),
        [Prose(one_line(run_words.conclusion(report)), _closing_style(report))],
    )


def disagreement_lines(found: Disagreement) -> list[Line]:
    sides: list[list[Line]] = []
    for names, output in found.sides:
        excerpt = excerpts.head(output, 5, 64)
        printed = [*excerpt.lines, *([f"... {excerpt.whole}"] if excerpt.whole else [])]
        sides.append([Prose(one_line(", ".join(names)), STRONG), *indented(printed or [NO_OUTPUT])])
    saved = [f"Saved in {one_line(words.shown_path(found.input_file))}"] if found.input_file else []
    shown = sections(input_lines("Input", found.input, found.input_file), *sides, saved)
    return [Span(run_words.DISAGREEMENT, f"bold {WARNING}"), *shown]


def _closing_style(report: Report) -> str:
    if report.interrupted or report.exit_code:
        return WARNING if report.interrupted else BAD
    return f"bold {WARNING if report.gaps else GOOD}"


def _row(report: Report, outcome: Outcome) -> list[Piece]:
    name, status = outcome.solution.name, status_of(report, outcome)
    if status is Status.SKIPPED:
        return [name, Span("unfinished" if outcome.unfinished else status, FAINT), "-", "-", "-"]
    verdict = annotated_verdict(outcome)
    if status in (Status.NOT_EXPOSED, Status.NOT_CAUGHT, Status.DISPUTED):
        verdict = run_words.remark(report, outcome)
    cases = f"{sum(outcome.cases.values()):,}"
    return [name, Span(verdict, _STYLES[status]), cases, *run_words.time_and_memory(outcome)]


def _skipped(report: Report) -> list[Line]:
    names: dict[str, list[str]] = {}
    for outcome in report.outcomes:
        if (why := run_words.why_unjudged(outcome)) and not outcome.unfinished:
            names.setdefault(why, []).append(outcome.solution.name)
    return [
        [Span("skipped ", WARNING), Prose(one_line(f"{', '.join(group)}: {why}"))]
        for why, group in names.items()
    ]


def _matrix(report: Report, matrix: Matrix) -> list[Line]:
    """One row for each group of solutions that behave alike, one column for each input."""
    numbers = [f"#{k}" for k in range(1, len(matrix.inputs) + 1)]
    narrow = len(numbers) > _MOST_COLUMNS
    if narrow:  # the names then need a line of their own
        groups: list[Line] = [Prose("".join(each.ljust(6) for each in numbers[::5]), STRONG)]
        for names, results in matrix.groups:
            letters = " ".join(textwrap.wrap("".join(_LETTERS[r.verdict] for r in results), 5))
            groups += [Prose(letters), ["  ", Prose(one_line(f"{len(names)}: {', '.join(names)}"))]]
    else:
        rows: list[list[Piece]] = [
            [*map(_verdict, results), str(len(names)), ", ".join(names)]
            for names, results in matrix.groups
        ]
        headers = [*numbers, "count", "solutions with the same outputs"]
        groups = table(headers, rows, right=[len(numbers)], wrap=-1)
    files = [
        [number, words.shown_path(each.input_file) if each.input_file else "", place(each)]
        for number, each in zip(numbers, matrix.inputs, strict=True)
    ]
    title = heading(run_words.MATRIX_TITLE, run_words.LETTERS_KEY if narrow else run_words.DOT_KEY)
    causes: list[Line] = [
        Prose(one_line(f"{words.some(names, 3)} {cause}"))
        for names, _ in matrix.groups
        if (cause := cause_words.shared_cause(report, names))
    ]
    return [title, *groups, *sections(causes, table([], files, wrap=-1))]


def _verdict(result: Result) -> Span:
    return Span(".", FAINT) if result.verdict is Verdict.AC else Span(result.verdict, "red")
