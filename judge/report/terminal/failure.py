"""The failure screen."""

import re
from itertools import zip_longest
from pathlib import Path

from rich.cells import cell_len

from judge.checkers.compare import trim_lines
from judge.inputs.stages import Stage
from judge.model import Verdict
from judge.report import excerpts
from judge.report.excerpts import Excerpt, Side
from judge.report.messages import failure_words, words
from judge.report.messages.sentences import word
from judge.report.safe import one_line, pasteable
from judge.report.terminal.causes import place_lines
from judge.report.terminal.layout import heading, indented, sections
from judge.report.terminal.lines import BAD, FAINT, GOOD, STRONG, WARNING, Line, Prose, Span
from judge.report.terminal.pictures import picture_lines
from judge.report.terminal.places import compiler_lines
from judge.results import Failure, Outcome, OutputFiles

_EXPECTED, _ACTUAL = "expected  ", "actual    "
_SHORT_AND_PLAIN = re.compile(rb"[ -~]{1,28}(\n[ -~]{1,28}){0,5}")


def failure_lines(outcome: Outcome, replay: str, same_as: str = "") -> list[Line]:
    """`same_as` names a solution already shown that failed in just the same way.

    With no `replay`, nothing is said of saving and replaying it.
    """
    failure = outcome.failure
    if failure is None:
        return []
    places = place_lines(failure.result)
    lines = [_title(outcome, failure), *places] if places else headline(outcome, failure)
    if failure.stage == Stage.BUILD:
        return lines
    lines += [Prose(failure_words.origin(failure))]
    lines += [Prose(caveat, WARNING) for caveat in failure_words.caveats(failure)]
    command = Span(pasteable(replay), "cyan")
    to_check = _to_check(failure)
    if same_as:
        return [*lines, *to_check, failure_words.SAME_AS.format(name=one_line(same_as)), command]
    if outcome.as_declared and failure_words.is_over_limit(failure) and failure.input_file:
        return [*lines, *to_check, command]
    return lines + sections(
        _small_instance(failure) or input_lines("Input", failure.input, failure.input_file),
        _original(failure),
        *(indented(picture_lines(picture)) for picture in failure.pictures),
        to_check,
        _outputs(failure),
        _transcript(failure),
        _stderr(failure),
        [Prose(word(failure.hint), WARNING)] if failure.hint else [],
        [
            *kept_lines(failure.kept),
            *([_saved(failure), heading("Replay with"), command] if replay else []),
        ],
    )


def headline(outcome: Outcome, failure: Failure) -> list[Line]:
    title = _title(outcome, failure)
    if failure.result.verdict is Verdict.CE:
        return [title, *compiler_lines(failure.result.reason, 25)]
    reason = excerpts.head(failure.result.reason.rstrip().encode(errors="replace"), 25, 400)
    if len(reason.lines) == 1:
        return [[*title, ": ", Prose(reason.lines[0])]]
    return [title, *indented([*reason.lines, *_rest(reason)])]


def _title(outcome: Outcome, failure: Failure) -> list[Span]:
    colour = "yellow" if outcome.as_declared else "red"
    declared = failure_words.declaration(outcome)
    title = [
        Span(outcome.verdict, f"bold reverse {colour}"),
        Span(f" {one_line(outcome.solution.name)}", STRONG),
        Span(f" ({declared})" if declared else "", FAINT if outcome.as_declared else BAD),
    ]
    if reservation := failure_words.legality_caveat(failure):
        title.append(Span(f" ({reservation})", WARNING))
    return title


def input_lines(title: str, data: bytes, file: Path | None) -> list[Line]:
    """Flush left with nothing around it, so that it can be copied."""
    excerpt = excerpts.input_excerpt(data, saved=file is not None)
    if not data:
        return [heading(title, "(empty)")]
    if not excerpt.whole:
        return [heading(title), *excerpt.lines]
    where = f"; all of it is in {one_line(words.shown_path(file))}" if file else ""
    return [heading(title, "(abridged)"), *excerpt.lines, *_rest(excerpt, where)]


def _small_instance(failure: Failure) -> list[Line]:
    """A small instance of the recipe, which says more than the start of a large input does."""
    if not (failure.growth and failure.growth.example and failure.input_file):
        return []
    return input_lines(failure_words.SMALL_INSTANCE, failure.growth.example, None)


def _original(failure: Failure) -> list[Line]:
    """The input as it was found, where the shrunk one is only a guess."""
    shrinking = failure.shrinking
    if not shrinking or not shrinking.inferred or shrinking.original == failure.input:
        return []
    file = shrinking.original_file
    title = f"Original input ({words.shown_path(file)})" if file else "Original input"
    return input_lines(title, shrinking.original, file)


def _to_check(failure: Failure) -> list[Line]:
    items = failure_words.to_check(failure.doubts)
    listed: list[Line] = [["  - ", Prose(one_line(each), WARNING)] for each in items]
    return [heading(failure_words.TO_CHECK), *listed] if listed else []


def _outputs(failure: Failure) -> list[Line]:
    run = failure.result.run
    if failure.conflict and (sides := failure.conflict.sides):
        width = max(len(label) for label, _ in sides) + 2
        shown = zip(sides, (GOOD, "red"), strict=True)
        starts = (_start_of(label.ljust(width), text, colour) for (label, text), colour in shown)
        return [heading("Output"), *indented(line for start in starts for line in start)]
    if whole := _whole_outputs(failure):
        return whole
    if (contrast := excerpts.contrast(failure)) and failure.difference:
        at = f"line {failure.difference.line:,}, column {failure.difference.column:,}"
        lines: list[Line] = [
            _side(_EXPECTED, contrast.expected, GOOD),
            _side(_ACTUAL, contrast.actual, "red"),
        ]
        if contrast.actual.before or contrast.hint:
            margin = " " * (len(_ACTUAL) + cell_len(contrast.actual.before))
            lines.append([margin, Span(f"^ {contrast.hint}".rstrip(), "red")])
        title = heading("Output") if contrast.obvious else heading("First difference", f"at {at}")
        return [title, *indented(lines)]
    if failure.result.transcript or failure_words.is_over_limit(failure):
        return []
    lines = []
    if failure.answer is not None:
        lines += _start_of(_EXPECTED, failure.answer, GOOD)
    if run:
        lines += _start_of(_ACTUAL, run.stdout, "red")
    return [heading("Output"), *indented(lines)] if lines else []


def _whole_outputs(failure: Failure) -> list[Line]:
    """A few short, plain lines are easier to read whole than from their first difference."""
    run, answer, difference = failure.result.run, failure.answer, failure.difference
    if not (run and answer and difference) or failure.result.verdict is not Verdict.WA:
        return []
    texts = [trim_lines(data) if len(data) < 1000 else b"" for data in (answer, run.stdout)]
    if not all(map(_SHORT_AND_PLAIN.fullmatch, texts)) or b"\n" not in b"".join(texts):
        return []
    wanted, got = (text.decode().split("\n") for text in texts)
    columns = max(map(len, ["expected", *wanted])) + 4
    lines: list[Line] = [Span("expected".ljust(columns) + "actual", FAINT)]
    for number, (left, right) in enumerate(zip_longest(wanted, got, fillvalue=""), 1):
        if number == difference.line:
            mark = Span("  ← first difference", FAINT)
            shown = Span(right, BAD) if right else Span(failure_words.OUTPUT_ENDS, FAINT)
            lines.append([Span(left.ljust(columns), f"bold {GOOD}"), shown, mark])
        else:
            lines.append((left.ljust(columns) + right).rstrip())
    return [heading("Output"), *indented(lines)]


def _side(label: str, side: Side, colour: str) -> Line:
    differing = Span(side.differing, f"bold {colour}")
    return [label, side.before, differing, side.after, Span(side.absent, FAINT)]


def _start_of(label: str, data: bytes, colour: str) -> list[Line]:
    excerpt = excerpts.head(data, 5, 64)
    texts = [Span(text, colour) for text in excerpt.lines] or [Span(failure_words.NO_OUTPUT, FAINT)]
    texts += _rest(excerpt)
    return [[" " * len(label) if k else label, text] for k, text in enumerate(texts)]


def _transcript(failure: Failure) -> list[Line]:
    if not failure.result.transcript:
        return []
    said = failure.result.transcript.removesuffix("\n").split("\n")
    if len(said) > 17:
        said = [*said[:6], "...", *said[-10:]]
    title = heading("Transcript", failure_words.TRANSCRIPT_KEY)
    return [title, *indented(Span(line, "cyan" * line.startswith(">")) for line in said)]


def _stderr(failure: Failure) -> list[Line]:
    run = failure.result.run
    excerpt = excerpts.tail(run.stderr if run else b"", 8)
    # A sanitizer's report ends in library frames, and the headline has what matters of it.
    if not excerpt.lines or (failure.is_sanitized and failure.result.line and failure.kept.stderr):
        return []
    return [heading("End of stderr" if excerpt.whole else "Stderr"), *indented(excerpt.lines)]


def kept_lines(kept: OutputFiles) -> list[Line]:
    files = (("Its output", kept.stdout), ("Its stderr", kept.stderr))
    return [f"{what} is in {one_line(words.shown_path(file))}" for what, file in files if file]


def _saved(failure: Failure) -> Line:
    if failure.input_file is None:
        return Span(failure_words.NOT_SAVED, WARNING)
    return [Span("Saved in ", STRONG), one_line(words.shown_path(failure.input_file))]


def _rest(excerpt: Excerpt, where: str = "") -> list[Span]:
    """The line that says how much there is in all, if some is left out."""
    return [Span(f"... {excerpt.whole}{where}", FAINT)] if excerpt.whole else []
