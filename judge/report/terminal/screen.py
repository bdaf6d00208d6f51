"""A run as it appears in the terminal, from the header to the summary."""

import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager
from pathlib import Path

from judge.explain.causes.scope import obstacle_to_edits
from judge.inputs.stages import Kind
from judge.problems.problem import Problem
from judge.report.messages import cause_words, run_words, words
from judge.report.messages.sentences import word
from judge.report.messages.words import Replay
from judge.report.safe import one_line
from judge.report.terminal.causes import finding_lines, why_lines
from judge.report.terminal.failure import failure_lines, headline
from judge.report.terminal.layout import heading, labelled, tagged
from judge.report.terminal.lines import FAINT, STRONG, Line, Prose, Span, show
from judge.report.terminal.preliminary import preliminary_lines, without_repeats
from judge.report.terminal.progress import ProgressLine
from judge.report.terminal.rows import row_lines
from judge.report.terminal.summary import closing_lines, disagreement_lines, summary_lines
from judge.report.writing import terminal_columns
from judge.results import (
    Event,
    Explained,
    Found,
    Note,
    Outcome,
    Preliminary,
    Progress,
    Report,
    Row,
    Settled,
)
from judge.running.subject import limits_for
from judge.values import replace


class Screen(AbstractContextManager["Screen"]):
    """Results go to stdout, unless it is `quiet`; progress and notes go to stderr.

    With `waits`, a failure gets one line when it is found, and its screen when the run is over.
    """

    def __init__(
        self,
        replay: Replay,
        quiet: bool = False,
        waits: bool = False,
        shows_stderr: bool = False,
        mentions_why: bool = False,
    ) -> None:
        self._replay, self._quiet = replay, quiet
        self._waits, self._shows_stderr = waits, shows_stderr
        self._mentions_why = mentions_why
        self._rows: list[Row] = []
        self._found: dict[str, Outcome] = {}
        self._progress = ProgressLine()
        self._solutions, self._explained = 1, ""  # how many are judged; the last that had a heading
        self._announced: set[str] = set()
        self._preliminary: tuple[bytes, list[Line]] | None = None  # its input, and what was shown
        self._shown: set[tuple[str, Path]] = set()
        self._first_to_fail: dict[int, str] = {}  # by the hash of an input and a wrong output

    def __exit__(self, *exception: object) -> None:
        """Even after an error, what was found is shown."""
        self._progress.stop()
        self._show_findings(self._found.values())

    def header(
        self, problem: Problem, seed: int, describes: bool = False, sanitize: bool = False
    ) -> None:
        """With `describes`, it also shows the format, which the user has not written out."""
        limits = [(each, limits_for(problem, each.source, sanitize)) for each in problem.solutions]
        self._solutions = len(problem.solutions)
        facts = run_words.opening(problem, limits, seed)
        name = Span(one_line(words.problem_name(problem)), STRONG)
        self._print([[name, "  ", Prose(facts, FAINT)]])
        if describes:
            self._print(labelled(run_words.understood(problem), margin=9))

    def listen(self, event: Event) -> None:
        match event:
            case Progress():
                self._progress.update(event)
            case Note():
                self._progress.show_above(tagged("note", [word(event.notice)]), sys.stderr)
            case Row():
                self._rows.append(event)
            case Preliminary(outcome) if self._waits or self._solutions > 1:
                self._announce(outcome)
            case Preliminary():
                self._show_preliminary(event.outcome)
            case Found(outcome) if self._waits:
                self._found[outcome.solution.name] = outcome
                self._announce(outcome)
            case Found():
                self._show_failure(event.outcome)
            case Settled():
                self._show_findings(event.outcomes)
                self._solutions = len(event.outcomes)
            case Explained():
                self._show_causes(event.outcome)

    def summary(self, report: Report) -> None:
        self._progress.stop()
        if self._quiet:
            show(tagged("warning", map(word, report.warnings)), sys.stderr)
            return
        self._show_findings(report.outcomes)
        for disagreement in report.disagreements:
            self._print(["", _rule(), *disagreement_lines(disagreement)])
        lines = closing_lines(report) if report.rows else summary_lines(report)
        self._print(["", _rule(), *lines[1:]] if self._shown or report.disagreements else lines)

    def _announce(self, outcome: Outcome) -> None:
        name, failure = outcome.solution.name, outcome.failure
        is_new = name not in self._announced
        self._announced.add(name)
        if is_new and failure and not (self._quiet or failure.stage.kind is Kind.STORED):
            self._progress.show_above(headline(outcome, failure)[:1], sys.stderr)

    def _show_preliminary(self, outcome: Outcome) -> None:
        assert outcome.failure is not None
        lines = preliminary_lines(outcome, outcome.failure)
        self._preliminary = outcome.failure.input, lines
        self._print(["", _rule(), *lines])

    def _show_causes(self, outcome: Outcome) -> None:
        """What --why finds comes in an event of its own, after the rest."""
        assert outcome.failure is not None
        causes, name = outcome.failure.causes, outcome.solution.name
        lines = finding_lines(causes) if causes.lines is None else why_lines(causes)
        if lines and self._solutions > 1 and name != self._explained:
            lines = ["", heading(f"Why {name} fails"), *lines[1:]]
        self._explained = name if lines else self._explained
        self._print(lines)

    def _show_findings(self, outcomes: Iterable[Outcome]) -> None:
        rows, self._rows = self._rows, []
        if rows:
            self._print(row_lines(rows, self._shows_stderr))
        for outcome in outcomes:
            self._show_failure(outcome)
            for failure in [row.failure for row in rows if row.failure][1:]:
                self._print(["", _rule(), *failure_lines(replace(outcome, failure=failure), "")])

    def _print(self, lines: Iterable[Line]) -> None:
        if not self._quiet:
            self._progress.show_above(lines, sys.stdout)

    def _show_failure(self, outcome: Outcome) -> None:
        failure, name = outcome.failure, outcome.solution.name
        key = (name, outcome.solution.source.path)
        if self._quiet or failure is None or key in self._shown:
            return
        self._shown.add(key)
        same_as = ""
        if failure.difference and (run := failure.result.run) and not run.stderr:
            likeness = hash((failure.input, run.stdout))
            same_as = self._first_to_fail.get(likeness, "")
            self._first_to_fail.setdefault(likeness, name)
        lines = failure_lines(outcome, self._replay(outcome), same_as)
        if self._preliminary and self._preliminary[0] == failure.input:
            lines = without_repeats(lines, self._preliminary[1])
        self._print(["", _rule(), *lines])
        has_run = failure.result.run is not None and not outcome.as_declared
        if (
            self._mentions_why
            and has_run
            and not obstacle_to_edits(outcome.solution.source, failure)
        ):
            self._print([Span(cause_words.MENTION, FAINT)])
            self._mentions_why = False  # once is enough


def _rule() -> Span:
    return Span("─" * min(72, terminal_columns()), FAINT)
