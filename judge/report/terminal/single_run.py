"""What `judge run` shows: the program's own streams, and then one line of ours."""

import sys

from judge.model import Limits, Result, Verdict
from judge.report.safe import printable
from judge.report.terminal.causes import finding_lines, place_lines
from judge.report.terminal.lines import BAD, FAINT, Line, Prose, Span, show
from judge.report.terminal.output import emit_bytes
from judge.report.terminal.places import compiler_lines
from judge.report.writing import write
from judge.results import Causes


def show_run(result: Result, limits: Limits) -> None:
    lines: list[Line] = []
    verdict = Span(f"{result.verdict}:", BAD)
    if result.verdict is Verdict.CE:
        lines += [[verdict, " it does not compile"], *compiler_lines(result.reason)]
    elif places := place_lines(result):
        lines += [[verdict, " it crashed"], *places]
    elif result.verdict is not Verdict.AC:
        lines.append([verdict, " ", Prose(result.reason.rstrip())])
    if run := result.run:
        if run.stdout:
            emit_bytes(run.stdout)
            sys.stdout.flush()
        if run.stderr:
            stderr = run.stderr.removesuffix(b"\n") + b"\n"
            write(printable(stderr) if sys.stderr.isatty() else stderr, sys.stderr)
        time = f"{run.cpu_seconds:.2f} s of {limits.seconds:g} s"
        lines.append(Span(f"{time}, {run.memory_mb:.1f} MB of {limits.memory_mb:g} MB", FAINT))
    show(lines, sys.stderr)


def show_sanitized(crash: Result) -> None:
    show(finding_lines(Causes(sanitized=crash)), sys.stderr)
