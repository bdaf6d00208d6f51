"""judge run"""

import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from judge.cli.flags import (
    SET_UP,
    Defines,
    FunctionName,
    Includes,
    Json,
    ProblemFlags,
    Python,
    RunFlags,
    Sanitize,
    SiteName,
    Watch,
    option,
)
from judge.cli.output import print_json, print_notice
from judge.cli.pasted_text import is_stream
from judge.cli.remembered.recall import MaybeOtherProblem, Request, as_last_time, last_call
from judge.errors import JudgeError, UsageError
from judge.model import MAX_INPUT_BYTES, MEGABYTE, Limits, Verdict
from judge.notices import Notice
from judge.values import replace

if TYPE_CHECKING:
    from judge.programs.sources import Source


@dataclass(frozen=True)
class HowFlags:
    time_limit: float | None = option(
        "SECONDS", "Default: that of the file's last problem, or 2.", (0.001, 900)
    )
    memory_limit: float | None = option(
        "MB", "Default: that of the file's last problem, or 256.", (1, 1 << 20)
    )
    sanitize: Sanitize = False
    site: SiteName = None
    function: FunctionName = None
    define: Defines = None
    include: Includes = None
    python: Python = None


def run(
    file: Annotated[Path, Argument(metavar="FILE", help="The program.")],
    input: Annotated[
        Path | None, Argument(metavar="INPUT", help="Default: a pipe, or what you type.")
    ] = None,
    *,
    watch: Watch = False,
    how: HowFlags,
    json: Json = False,
) -> int:
    """Run a file once, and show its output, time and memory.

    \b
    Examples:
      judge run mine.cpp
      judge run mine.cpp 1.in --watch
      judge gen 14923 | judge run mine.cpp
    """
    named = None if input is None or is_stream(input) else input

    def once() -> int:
        from judge.programs.program import Program
        from judge.report.exports.json_report import run_object
        from judge.report.terminal.single_run import show_run, show_sanitized
        from judge.workflows.run import prepare, run_once, sanitized_crash

        source, allowed = _with_limits(file, how)
        program = prepare(source, how.sanitize)
        if isinstance(program, Program):
            text = _input(named, input, may_be_live=not (json or program.local_files))
            result = run_once(program, text, allowed)
        else:
            text, result = None, program
        if not json:
            show_run(result, allowed)
        if result.verdict is Verdict.AC and result.run and not result.run.stdout:
            _mention_functions(source)
        crash = None
        if isinstance(program, Program) and text is not None:
            crash = sanitized_crash(program, text, allowed, result)
        if json:
            print_json(**run_object(result, allowed, crash))
        elif crash:
            show_sanitized(crash)
        return int(result.verdict is not Verdict.AC)

    if not watch:
        return once()
    from judge.cli.watch import rerun_on_save

    return rerun_on_save(
        once,
        Request("run", str(file), (), ProblemFlags(include=how.include), RunFlags(json=json)),
        also=(named,),
    )


def _mention_functions(source: "Source") -> None:
    from judge.programs.functions.finding import uncalled_functions

    if not source.function and (names := uncalled_functions(source)):
        print_notice(Notice("calls no function", file=source.name, names=names))


def _input(named: Path | None, given: Path | None, may_be_live: bool) -> bytes | None:
    """The program's input. None if the program is to have the terminal."""
    from judge.problems.case_files import case_bytes
    from judge.problems.problem import CaseFile

    if named is not None:
        return case_bytes(CaseFile(named.name, named))[0]
    stream = None if given is None or str(given) in ("-", "/dev/stdin") else given
    if stream is None and sys.stdin is not None and sys.stdin.isatty():
        print_notice(
            Notice("type the input", key="Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D")
        )
        return None if may_be_live and sys.stdout.isatty() and os.name != "nt" else _read(None)
    return _read_once(stream)


def _read(stream: Path | None) -> bytes:
    from judge.problems.case_files import tidy
    from judge.storage import read_bytes

    if stream is not None:
        return tidy(read_bytes(stream, MAX_INPUT_BYTES, "an input"))
    if (
        len(data := sys.stdin.buffer.read(MAX_INPUT_BYTES + 1) if sys.stdin else b"")
        > MAX_INPUT_BYTES
    ):
        raise UsageError(f"stdin holds more than {MAX_INPUT_BYTES // MEGABYTE} MB, the limit")
    return tidy(data)


_read_once = cache(_read)  # --watch gives each run what the pipe held


def _with_limits(file: Path, how: HowFlags) -> tuple["Source", Limits]:
    """The source and limits that its remembered problem gives the file."""
    from judge.checkers.kinds import JsonComparison
    from judge.cli.pasted_text import given_flags
    from judge.problems.assemble import assemble
    from judge.problems.problem import Problem, Solution
    from judge.problems.solutions import with_set_up
    from judge.programs.sources import read_source
    from judge.running.subject import limits_for

    given = {key: value for key, value in vars(how).items() if value and key != "sanitize"}
    assembled = assemble(None, given_flags(**given))
    asked = Request("run", str(file), (), ProblemFlags(**given))
    last = as_last_time(asked)
    set_up = {key: getattr(last.flags, key) for key in (*SET_UP, "function")}
    with suppress(JudgeError):  # a file of that problem may be gone, and is not needed here
        assembled = assemble(None, given_flags(**given | set_up))
        flags = replace(given_flags(**vars(last.flags)), solution=file)
        known = assemble(last.name if last.paths else None, flags)
        try:
            now, then = assembled.problem, known.problem
            if (then.limits, then.site) != (now.limits, now.site):
                last_call(asked)
            assembled = known
        except MaybeOtherProblem as doubt:
            print_notice(Notice("limits not reused", why=doubt.why))
    its, alone = assembled.problem, Solution(read_source(file, assembled.languages), named=True)
    problem = Problem("", its.limits, site=its.site, solutions=(alone,))
    if isinstance(its.checker, JsonComparison):  # it says where a function leaves its result
        problem = replace(problem, checker=its.checker)
    problem = replace(problem, exact_time=its.exact_time, exact_memory=its.exact_memory)
    source = with_set_up(problem, assembled.flags, assembled.languages).solutions[0].source
    return source, limits_for(problem, source, how.sanitize)
