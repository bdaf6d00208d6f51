"""A problem's own Python files, run inside the judge. Any failure is the problem's fault."""

import io
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from types import FrameType, ModuleType
from typing import TypeVar

from judge.errors import ProblemFailure
from judge.programs.sources import Source, source_line

T = TypeVar("T")

HOOK_SECONDS = 30.0

_modules: dict[tuple[Path, str], ModuleType] = {}
_handler_installed = False
_guarding = False


class _Hung(BaseException):
    """Not an Exception, so that a hook's own `except Exception` lets it through."""


def load_hook(source: Source) -> ModuleType:
    """The module that the source defines. Its top level runs once per process."""
    key = (source.path, source.text)
    if (module := _modules.get(key)) is None:
        module = ModuleType(f"judge_hook_{len(_modules)}")
        module.__file__ = str(source.path)
        sys.modules[module.__name__] = module  # dataclasses look their module up here
        # A script given by mistake must not wait on the terminal.
        stdin, sys.stdin = sys.stdin, io.TextIOWrapper(io.BytesIO())
        try:
            call_hook(source, _execute, source, module)
        finally:
            sys.stdin = stdin
        _modules[key] = module
    return module


def call_hook(
    source: Source, function: Callable[..., T], *args: object, input: bytes | None = None
) -> T:
    """Call one of the source's functions. `input` is the case to show if it fails."""
    global _guarding
    # Only the outermost call in the main thread may set an alarm and replace sys.stdout.
    guard = not _guarding and threading.current_thread() is threading.main_thread()
    stdout = sys.stdout
    try:
        try:
            if guard:
                _guarding = True
                sys.stdout = sys.stderr  # a debugging print must not end up in our JSON
                _set_alarm(HOOK_SECONDS)
            return function(*args)
        finally:
            if guard:
                _guarding = False
                sys.stdout = stdout
                _set_alarm(0)
    except ProblemFailure:
        raise
    except (Exception, SystemExit, _Hung) as error:
        raise ProblemFailure(_explain(source, error), input) from None


def _execute(source: Source, module: ModuleType) -> None:
    # A checker's asserts must hold even under `python -O`.
    code = compile(source.text, str(source.path), "exec", dont_inherit=True, optimize=0)
    exec(code, module.__dict__)


def _set_alarm(seconds: float) -> None:
    global _handler_installed
    if sys.platform != "win32":
        if not _handler_installed:
            signal.signal(signal.SIGALRM, _interrupt)
            _handler_installed = True
        signal.setitimer(signal.ITIMER_REAL, seconds, 0.1)  # repeated, in case it is swallowed


def _interrupt(_signal: int, _frame: FrameType | None) -> None:
    if _guarding:
        raise _Hung


def _explain(source: Source, error: BaseException) -> str:
    file, line = str(source.path), None
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename == file:
            line = number
    if isinstance(error, _Hung):
        what = f"still running after {HOOK_SECONDS:g} seconds"
    elif isinstance(error, SystemExit):
        what = "it called exit(), but must return its result"
    elif isinstance(error, SyntaxError) and error.filename == file:
        line, what = error.lineno, f"{type(error).__name__}: {error.msg}"
    else:
        what = f"{type(error).__name__}: {str(error)[:500]}".removesuffix(": ")
    at = source_line(source, line or 0)
    return f"{file} failed:\n{at.place}: {what}" if at else f"{file}: {what}"
