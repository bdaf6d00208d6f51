"""An exported test set in the terminal."""

import sys
from collections import Counter
from contextlib import AbstractContextManager
from pathlib import Path

from judge.problems.problem import Problem
from judge.report.messages import export_words
from judge.report.messages.failure_words import to_check
from judge.report.messages.run_words import understood
from judge.report.messages.sentences import word
from judge.report.messages.words import byte_size, count, shown_path, some
from judge.report.safe import one_line
from judge.report.terminal.layout import labelled, sections, table, tagged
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
    show,
)
from judge.report.terminal.places import placed
from judge.report.terminal.progress import ProgressLine
from judge.results import Event, Note, Progress
from judge.workflows.export.results import DOUBTS_FILE, TestSet

_SHOWN_EDITS = 5
_LONGEST_SHOWN = 24  # characters of an input


class ExportScreen(AbstractContextManager["ExportScreen"]):
    """The result goes to stdout, unless it is `quiet`; progress and notes go to stderr."""

    def __init__(self, quiet: bool) -> None:
        self._quiet, self._progress = quiet, ProgressLine()

    def __exit__(self, *exception: object) -> None:
        self._progress.stop()

    def header(self, problem: Problem, describes: bool) -> None:
        """With `describes`, it shows the format, which the user has not written out."""
        if describes and not self._quiet:
            show(labelled(understood(problem), margin=9))

    def listen(self, event: Event) -> None:
        if isinstance(event, Progress):
            self._progress.update(Progress(event.stage, 0, event.detail))
        elif isinstance(event, Note):
            self._progress.show_above(tagged("note", [word(event.notice)]), sys.stderr)

    def summary(self, test_set: TestSet, folder: Path) -> None:
        self._progress.stop()
        if self._quiet:
            show(_warnings(test_set), sys.stderr)
        else:
            show(_summary(test_set, folder))


def _summary(test_set: TestSet, folder: Path) -> list[Line]:
    written = f"Wrote {count(len(test_set.tests), 'test')} to {shown_path(folder)}"
    origin = f", chosen from {count(test_set.tried, 'input')} with --seed {test_set.seed}."
    return sections(
        _tests(test_set),
        [
            [
                Span(one_line(each.solution.name), GOOD if each.is_as_meant else BAD),
                " ",
                Prose(export_words.outcome(each)),
            ]
            for each in test_set.solutions
        ],
        _edits(test_set),
        _warnings(test_set),
        [[Span(one_line(written), STRONG), origin]],
    )


def _warnings(test_set: TestSet) -> list[Line]:
    lines = tagged("warning", map(word, test_set.warnings))
    if test_set.doubts:
        lines.append([Span("warning: ", WARNING), Prose(export_words.NOT_KNOWN_LEGAL)])
        lines += [["  - ", Prose(one_line(each))] for each in to_check(test_set.doubts)]
        lines.append(["  ", Prose(f"{export_words.HOW_TO_SETTLE} {DOUBTS_FILE} says so too.")])
    return lines


def _tests(test_set: TestSet) -> list[Line]:
    edits = Counter(each.broken_by for each in test_set.edits)
    rows: list[list[Piece]] = []
    for test in test_set.tests:
        failing = [each.solution.name for each in test_set.solutions if test.name in each.failures]
        planted = [count(edits[test.name], "planted mistake")] * bool(edits[test.name])
        breaks = ", ".join(filter(None, [some(failing, 2), *planted]))
        rows.append([test.name, _glimpse(test.input), export_words.purpose(test), breaks])
    return table(["Test", "Input", "Chosen as", "Breaks"], rows, wrap=3)


def _glimpse(input: bytes) -> Span:
    """A short input whole, with a slash for each line break. Of any other, its size."""
    text = " / ".join(input[: 2 * _LONGEST_SHOWN].decode(errors="replace").splitlines())
    is_whole = len(input) <= 2 * _LONGEST_SHOWN and len(text) <= _LONGEST_SHOWN
    return Span(text) if is_whole else Span(f"({byte_size(len(input))})", FAINT)


def _on_one_line(code: str) -> str:
    """An edit may add a line."""
    return " / ".join(map(str.strip, code.splitlines())).strip() or "(the line is removed)"


def _edits(test_set: TestSet) -> list[Line]:
    if not test_set.edits:
        return []
    survivors = [each for each in test_set.edits if each.broken_by is None]
    survivors.sort(key=lambda each: not each.is_breakable)
    lines: list[Line] = [Prose(export_words.edits_summary(test_set))]
    lines += [
        placed(e.line, f"survives: {_on_one_line(e.edited)}") for e in survivors[:_SHOWN_EDITS]
    ]
    if (rest := len(survivors) - _SHOWN_EDITS) > 0:
        lines.append(Span(f"and {rest} more, which --json lists", FAINT))
    return lines
