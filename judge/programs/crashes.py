"""Saying in one line why a program crashed: the signal, or the exception and its line."""

import ast
import re
import signal
import warnings
from collections.abc import Iterator
from contextlib import suppress

from judge.model import Result, Run, SourceLine
from judge.programs import columns
from judge.programs.sources import Source, own_files, source_line
from judge.values import replace

_MAX_REASON = 200  # characters
_MEANINGS = {
    "SIGSEGV": "invalid memory access",
    "SIGBUS": "invalid memory access",
    "SIGFPE": "integer division by zero, or overflow in a division",
    "SIGABRT": "aborted",
    "SIGILL": "illegal instruction, often a function that ends without its return",
    "SIGTRAP": "trap, often a function that ends without its return",
    "SIGKILL": "killed from outside",
    "SIGPIPE": "wrote to a closed pipe",
}
WINDOWS_STACK_OVERFLOW = 0xC00000FD
_WINDOWS_CODES = {
    0xC0000005: "invalid memory access",
    0xC000001D: "illegal instruction, or a sanitizer's finding",
    0xC0000094: "integer division by zero",
    WINDOWS_STACK_OVERFLOW: "stack overflow",
    0xC0000409: "aborted",
}
# A quoted line, and the marks below it.
_MARKED = r"(?:\n(?P<quote>.*)\n(?P<before>[ \t]*)(?P<marks>[~^]+)(?=\n))?"
_JDK_FRAME = re.compile(r"\tat java\.\w+/.*")
# Each runtime's report of a fatal error. The groups, joined, are the reason.
_JVM = r'Exception in thread ".*?" (?:java\.\w+\.)?(.+)|^Error: (.+)'
_REPORTS = {
    "python": r"^Traceback \(most recent call last\):\n(?:[ \t].*\n)*+(\S.*)",
    "java": _JVM,
    "kotlin": _JVM,
    "javascript": (
        r"^(\w*(?:Error|Exception)\b(?: \[\w+\])?(?::.*)?)$"
        r"|^(?=.*\n\(Use `node --trace-(uncaught))(.+)"  # what was thrown is no Error
    ),
    "rust": r"^thread '.*(panicked) at .*:\n(.*)|^thread '.*(panicked) at (.*)",
    "csharp": r"^\[ERROR\] FATAL UNHANDLED EXCEPTION: (?:System\.)?(.+)",
    "ruby": r"^\S.*?:\d+:in .*?': (.*\([\w:]+\))$",
    "go": r"^(panic: .*|fatal error: .*)",
    "c": (
        # A sanitizer's first line is free prose, and its summary has the name of the error.
        r"ERROR: (\w+Sanitizer):? (?!ABRT)"
        r"(?:(?s:.*?)^SUMMARY: \w+: ([\w-]+)|(.+?)(?: on | at |:|$))"
        r"|(?::\d+|<unknown>): runtime error: (.*)"
        r"|^terminate called after throwing an instance of '(.*)'(?:\n  what\(\): +(.*))?"
        r"|(Assertion .*failed.*)"
        r"|^\*\*\* (.*) \*\*\*"
        r"|^((?:free|malloc|realloc|munmap_chunk)\(\): .*|double free.*|corrupted .*)"
    ),
}


def is_segfault(exit_code: int) -> bool:
    return _signal_name(exit_code) == "SIGSEGV"


def is_file_size_signal(exit_code: int) -> bool:
    return _signal_name(exit_code) == "SIGXFSZ"


def describe_exit(exit_code: int) -> str:
    if name := _signal_name(exit_code):
        return f"{name} ({_MEANINGS[name]})" if name in _MEANINGS else name
    if exit_code in _WINDOWS_CODES:
        return f"{_WINDOWS_CODES[exit_code]} (0x{exit_code:X})"
    return f"exit code {exit_code}"


def describe_crash(run: Run, stderr: str, source: Source, line: SourceLine | None) -> str:
    if (report := _last_report(stderr, source)) is None:
        return describe_exit(run.exit_code)
    reason = ": ".join(part.strip() for part in report.groups() if part)
    if cause := re.findall(r"^Caused by: (?:java\.\w+\.)?(.+)", stderr[report.end() :], re.M):
        reason = cause[-1]
    reason = reason.removesuffix(".") if line else reason
    reason = printable(reason[:_MAX_REASON]) + "..." * (len(reason) > _MAX_REASON)
    reason += f" at line {line.number}" if line else ""
    if run.exit_code < 0 and run.stopped is None:
        reason += f" ({_signal_name(run.exit_code)})"
    return reason


def crash_lines(stderr: str, source: Source) -> tuple[SourceLine | None, SourceLine | None]:
    """The innermost frame in the user's file, and the innermost in a library of theirs below it."""
    if (report := _last_report(stderr, source)) is None:
        return None, None
    in_library = None
    for line in _frames(stderr, report, source):
        if line.path == source.path:
            return line, in_library
        in_library = in_library or line
    return None, in_library


def placed_reasons(result: Result) -> list[tuple[SourceLine, str]]:
    """Each place that a result names, the innermost first, with what happened there."""
    reason = result.reason
    if result.line:
        reason = "".join(reason.rsplit(f" at line {result.line.number}", 1))
    lines = [line for line in (result.library_line, result.line) if line]
    return list(zip(lines, (reason, "called from here"), strict=False))


def places_text(result: Result) -> str:
    """The same as lines that follow an error's message."""
    return "".join(f"\n{line.place}: {reason}" for line, reason in placed_reasons(result))


def _frames(stderr: str, report: re.Match[str], source: Source) -> Iterator[SourceLine]:
    """The frames of a report that are in the user's files, the innermost first."""
    family = source.language.family
    files = {
        str(each.path).encode(errors="replace").decode(): each
        for each in own_files(source).values()
    }
    paths = f"(?P<path>{'|'.join(map(re.escape, files))})"
    if family == "python":
        frames = list(re.finditer(rf'File "{paths}", line (?P<line>\d+).*{_MARKED}', report[0]))
        frames.reverse()
    else:
        start = max(stderr.rfind("\n", 0, report.start()), stderr.rfind("\nCaused by: "), 0)
        # A library's frame has its folder, and may be in a file that is named like the user's.
        place = rf"(?<![\w/.-]){paths}:(?P<line>\d+)(?::(?P<column>\d+))?"
        frames = list(re.finditer(place, _JDK_FRAME.sub("", stderr[start:])))
        if family == "javascript":  # Node quotes the line above its report
            quoted = [*re.finditer(rf"(?m)^{place}{_MARKED}", stderr[: report.end()])][-1:]
            is_same = [each["line"] for each in quoted] == [each["line"] for each in frames[:1]]
            frames = quoted + frames if is_same or not frames else frames
    for frame in frames:
        if line := source_line(files[frame["path"]], int(frame["line"])):
            column = _column(family, line.text, frame.groupdict())
            yield replace(line, column=column) if 0 < column <= len(line.text) else line


def _column(family: str, line: str, frame: dict[str, str | None]) -> int:
    if (quote := frame.get("quote")) and (before := frame["before"]) is not None:
        at = len(before) + 1
        at = _python_column(quote, at, len(frame["marks"] or "")) if family == "python" else at
        return columns.from_excerpt(line, quote, at)
    if not (column := int(frame.get("column") or 0)):
        return 0
    if family == "rust":
        return columns.from_cells(line, column, tab=4)
    return columns.from_bytes(line, column) if family == "c" else column


def _python_column(quote: str, at: int, width: int) -> int:
    """Python places its marks by cells from 3.11.6 on, and by characters before.

    Either way, what they underline is a whole expression.
    """
    on_screen = [columns.from_cells(quote, each, tab=1) for each in (at, at + width)]
    for start, end in (on_screen, (at, at + width)):
        with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            ast.parse(quote[start - 1 : end - 1])
            return start
    return on_screen[0]


def _last_report(stderr: str, source: Source) -> re.Match[str] | None:
    pattern = _REPORTS.get(source.language.family, r"(?!)")
    return [None, *re.finditer(pattern, stderr, re.MULTILINE)][-1]


def _signal_name(exit_code: int) -> str | None:
    if exit_code >= 0:
        return None
    try:
        return signal.Signals(-exit_code).name
    except ValueError:
        return f"signal {-exit_code}"


def printable(text: str) -> str:
    """A reason quotes the program, whose escape codes must not reach a terminal."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
