"""From measurements to a verdict."""

import re
import sys
from collections.abc import Callable

from judge.errors import UsageError
from judge.model import MEGABYTE, Limits, Result, Run, SourceLine, Stop, Verdict
from judge.process.sandbox import Alarm
from judge.programs.crashes import (
    WINDOWS_STACK_OVERFLOW,
    crash_lines,
    describe_crash,
    describe_exit,
    is_file_size_signal,
    is_segfault,
)
from judge.programs.sources import Source

_SEEN_UNTIL = 1.05  # an ordinary run is stopped this far past its time limit
_OWN_STACKS = ("java", "kotlin", "go")  # these do not run on the stack that the system gives
_NO_MODULE = re.compile(r"^ModuleNotFoundError: No module named '(\w+)'\s*\Z", re.MULTILINE)
_OUT_OF_MEMORY = re.compile(
    r"^(?:terminate called after throwing an instance of '|libc\+\+abi: .*)(std::bad_alloc)"
    r"|^(?:[\w.]+\._Array)?(MemoryError)\b"
    r'|^(?:Exception in thread ".*" |Caused by: |Exception: )java\.lang\.(OutOfMemoryError)'
    r"|^FATAL ERROR: .*(heap out of memory|process out of memory)"
    r"|^RangeError: (Array buffer allocation failed)"
    r"|^(memory allocation of \d+ bytes failed)"
    r"|^fatal error: (?:runtime: )?(out of memory)"
    r"|^.*(?:System\.|\()(OutOfMemoryException|NoMemoryError)"
    r"|^(Using too much memory), aborting"
    r"|^==\d+==ERROR: AddressSanitizer: .*(out of memory|requested allocation size)",
    re.MULTILINE,
)
_STACK_OVERFLOW = re.compile(
    r"^RecursionError\b"
    r'|^(?:Exception in thread ".*" |Caused by: )java\.lang\.StackOverflowError'
    r"|^RangeError: Maximum call stack size exceeded"
    r"|^thread '.*has overflowed its stack"
    r"|^fatal error: stack overflow"
    r"|^.*\(SystemStackError\)$|^.*System\.StackOverflowException|^Stack overflow: IP: "
    r"|^==\d+==ERROR: AddressSanitizer: stack-overflow",
    re.MULTILINE,
)
# These runtimes exit with 0 when a thread other than the main one dies.
_JVM_THREAD_DIED = re.compile(r'Exception in thread ".*" [\w.$]+|^Exception: java\.lang\.', re.M)
_THREAD_DIED = {
    "java": _JVM_THREAD_DIED,
    "kotlin": _JVM_THREAD_DIED,
    "python": re.compile(r"Exception in thread .*:\nTraceback \(most recent call last\)"),
}


def run_verdict(run: Run, limits: Limits, source: Source) -> Result:
    """AC means only that it ran cleanly; its output is for a checker to judge."""
    # What else goes wrong in overtime, a real judge would not have waited for.
    if limits.overtime and run.cpu_seconds > _SEEN_UNTIL * limits.seconds:
        return Result(Verdict.TLE, _time_taken(run, limits), run)
    if run.stopped is Stop.OUTPUT or is_file_size_signal(run.exit_code):
        return Result(Verdict.OLE, f"wrote more than {limits.output_mb:g} MB", run)
    stderr = run.stderr.decode(errors="replace").replace("\r\n", "\n")
    thread_died = _THREAD_DIED.get(source.language.family)
    crashed = (run.exit_code != 0 and run.stopped is None) or bool(
        stderr and thread_died and thread_died.search(stderr)
    )
    if crashed and (lacking := _NO_MODULE.search(stderr)) and source.language.family == "python":
        python = source.language.interpreter
        raise UsageError(f"{source.name} needs {lacking[1]}, which {python} lacks; see --python")
    line, library_line = crash_lines(stderr, source) if crashed else (None, None)
    # A full stack is as large as the memory limit, so this comes before that.
    if crashed and (reason := _stack_overflow(run, stderr, limits, source, line)):
        reason += _short_stack(limits, source)
        return Result(
            Verdict.RE, reason, run, stack_overflow=True, line=line, library_line=library_line
        )
    if run.stopped is Stop.MEMORY or run.memory_mb > limits.memory_mb:
        amount = f"{'stopped at' if run.stopped else 'used'} {run.memory_mb:.0f} MB"
        return Result(Verdict.MLE, f"{amount}; the limit is {limits.memory_mb:g} MB", run)
    if crashed and (found := _OUT_OF_MEMORY.search(stderr)):
        sign = found[found.lastindex or 0]
        reason = f"ran out of memory ({sign}); the limit is {limits.memory_mb:g} MB"
        return Result(Verdict.MLE, reason, run)
    if run.stopped is Stop.CPU or run.cpu_seconds > limits.seconds:
        return Result(Verdict.TLE, _time_taken(run, limits), run)
    if crashed:
        overflowed = run.exit_code == WINDOWS_STACK_OVERFLOW
        reason = describe_crash(run, stderr, source, line)
        reason += _short_stack(limits, source) if overflowed or is_segfault(run.exit_code) else ""
        return Result(
            Verdict.RE, reason, run, stack_overflow=overflowed, line=line, library_line=library_line
        )
    if run.stopped is Stop.WALL:
        waited = f"still asleep or waiting after {run.wall_seconds:.1f} s"
        return Result(Verdict.TLE, f"{waited}; the limit is {_rounded(limits.seconds)} s", run)
    if run.stopped is Stop.ASKED:
        return Result(Verdict.RE, f"stopped by the judge ({describe_exit(run.exit_code)})", run)
    return Result(Verdict.AC, "", run)


def _short_stack(limits: Limits, source: Source) -> str:
    """A clause for a crash, if this machine could not give the stack that a real judge would."""
    family = source.language.family
    if sys.platform == "win32":
        if family in ("python", "javascript"):
            return "; on Windows its stack is only 1 or 2 MB, and a real judge's may be far larger"
        return ""
    try:
        import resource
    except ImportError:
        return ""
    most = resource.getrlimit(resource.RLIMIT_STACK)[1]
    if (
        most == resource.RLIM_INFINITY
        or most >= limits.memory_mb * MEGABYTE
        or family in _OWN_STACKS
    ):
        return ""
    return (
        f"; the stack could not be raised above {most / MEGABYTE:.0f} MB here (see `ulimit -Hs`), "
        "which may be the cause"
    )


def _rounded(seconds: float) -> str:
    """A limit that was worked out from a measurement has more digits than anyone wants."""
    return f"{round(seconds, 3):g}"


def overtime_alarm(limits: Limits, tell: Callable[[Result], object]) -> Alarm:
    """Tell of a TLE in mid-run, as soon as the rest of the overtime cannot change the verdict."""
    limit = _rounded(limits.seconds)
    reason = f"used over {limit} s of CPU; the limit is {limit} s"
    return Alarm(_SEEN_UNTIL * limits.seconds, lambda: tell(Result(Verdict.TLE, reason)))


def _time_taken(run: Run, limits: Limits) -> str:
    amount = f"{'stopped after' if run.stopped else 'used'} {run.cpu_seconds:.2f} s"
    if limits.overtime and run.stopped and run.cpu_seconds >= limits.cutoff_seconds:
        amount = f"used over {_rounded(limits.cutoff_seconds)} s"
    return f"{amount} of CPU; the limit is {_rounded(limits.seconds)} s"


def _stack_overflow(
    run: Run, stderr: str, limits: Limits, source: Source, line: SourceLine | None
) -> str | None:
    """The reason to give, if the runtime reports an overflow or a SIGSEGV comes at a full stack."""
    if _STACK_OVERFLOW.search(stderr):
        return f"stack overflow: {describe_crash(run, stderr, source, line)}"
    stack_is_full = 0.9 * limits.memory_mb <= run.memory_mb <= 1.05 * limits.memory_mb + 8
    if is_segfault(run.exit_code) and stack_is_full:
        return f"probably a stack overflow: SIGSEGV at {run.memory_mb:.0f} MB"
    return None
