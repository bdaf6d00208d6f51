"""From a source to a program, through the build cache."""

import os
import re
import sys
import time
import traceback
import unicodedata
import warnings
from contextlib import closing
from functools import partial
from pathlib import Path

from msgspec import Struct

from judge.errors import UsageError
from judge.lexing import line_number, scan
from judge.model import Stop
from judge.process.backend import open_sandbox
from judge.programs import toolchain, windows
from judge.programs.caching import cache, dependencies
from judge.programs.compile_errors import with_standard_places
from judge.programs.compiling import BINARY, first_that_builds, working_choices
from judge.programs.functions.harness import JAVA_MAIN, harness_files, without_harness
from judge.programs.jvm import main_class
from judge.programs.languages import Language
from judge.programs.program import Program
from judge.programs.sources import Source, built_name

__all__ = ["CompileError", "Program", "build"]

MAX_MESSAGE_CHARACTERS = 8000
_INVISIBLE = re.compile("[\u00a0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]")
_CODING_LINE = re.compile(r"\A((?:.*\n)??[ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+")
_ERROR_PLACE = (
    r":(\d+)(?:$|(?::\d+)?: +(?:error|required from|note: in (?:expansion|instantiation)))"
)


class CompileError(Struct, frozen=True):
    message: str
    lines: frozenset[int] = frozenset()  # of the source, that all of the errors name


def build(
    source: Source, *, sanitize: bool = False, extra_args: tuple[str, ...] = ()
) -> Program | CompileError:
    """Build a source.

    Raises UsageError for a missing toolchain, and ToolchainFailure for one that breaks.
    """
    language, extra_args = source.language, source.language.flags + source.flags + extra_args
    sanitize = sanitize and bool(language.sanitize)
    tools = toolchain.locate_tools(language)
    identity = (sys.version, toolchain.fingerprint(tools.values()), language)
    files = _files_of(source)
    # A Java file's name can decide which of its classes is run.
    stem = source.path.stem if language.family == "java" else ""
    key = cache.cache_key(identity, toolchain.environment_key(), files, stem, sanitize, extra_args)
    outcome: cache.Cached | CompileError | None = cache.find_build(key)
    anew = partial(_build_anew, source, files, key, identity, sanitize, extra_args)
    if outcome is None and language.compile:
        # Another job may be building it. Keys share 4,096 locks, so that those do not pile up.
        with cache.claimed(key[:3], language.compile_seconds):
            outcome = cache.find_build(key) or anew()
    outcome = outcome or anew()
    if isinstance(outcome, CompileError):
        return outcome
    runtime = tools.get(language.run[0], "")
    entry, refusal = outcome.facts.get("entry", ""), outcome.facts.get("refusal", "")
    program = Program(source, outcome.folder, entry, sanitize, runtime, refusal)
    if "error" in outcome.facts:
        message = program.with_own_name(outcome.facts["error"].encode()).decode()
        message = with_standard_places(message, source)
        lines = frozenset(map(int, outcome.facts.get("lines", "").split()))
        return CompileError(_invisible_character(source) + message, lines)
    return program


def _files_of(source: Source) -> dict[str, bytes]:
    text = source.text
    if source.language.family == "python":  # the copy is UTF-8, whatever the original declares
        text = _CODING_LINE.sub(r"\1utf-8", text)
    if sys.platform == "win32":
        text = _for_windows(text, source.language.family)
    elif source.language.is_for_windows and source.language.family == "c":
        text = windows.with_standard_int64(text)
    files = {
        name: its.encode(errors="replace") for name, its in harness_files(source, text).items()
    }
    for name, content in source.companions:
        if Path(name).anchor or ".." in Path(name).parts:
            raise UsageError(f"{source.path}: {name} is outside the program's folder")
        files.setdefault(name, content)
    return files


def _for_windows(text: str, family: str) -> str:
    if family in ("python", "javascript"):
        text = windows.without_dev_stdin(text, family)
    return windows.with_capped_stack(text) if family == "python" else text


def _build_anew(
    source: Source,
    files: dict[str, bytes],
    key: str,
    identity: object,
    sanitize: bool,
    extra_args: tuple[str, ...],
) -> cache.Cached | CompileError:
    language, name = source.language, built_name(source)
    if not language.compile:
        if language.run[0] == "{python}" and (error := _python_syntax_error(files[name], name)):
            return cache.store(key, {}, {"error": error})
        plain = {each: (data, False) for each, data in files.items()}
        return cache.store(key, plain, {"entry": next(iter(files))})
    try:
        with closing(open_sandbox()) as sandbox:
            flags = working_choices(sandbox, language, identity)
            if sanitize:
                flags = [flag for flag in flags if flag not in language.sanitize_drops]
                flags += language.sanitize
            folder, lists = sandbox.scratch / "build", toolchain.temporary_folder(sandbox)
            began = time.time_ns()
            run, refusal = first_that_builds(sandbox, source, files, folder, flags, extra_args)
            if run.stopped:
                return CompileError(_over_limit(language, run.stopped))
            read = dependencies.find_dependencies(
                language, files, lists, run.exit_code != 0, extra_args
            )
            if run.exit_code:
                said = without_harness(toolchain.tool_output(run))
                lines = re.findall(rf"(?m)\b{re.escape(name)}{_ERROR_PLACE}", said)
                facts = {"error": _abridged(said), "lines": " ".join(set(lines))}
                return cache.store_build(key, read, began, {}, facts)
            products, facts = _products(source, folder, next(iter(files)))
            return cache.store_build(key, read, began, products, facts | {"refusal": refusal})
    except OSError as error:
        raise toolchain.ToolchainFailure(f"cannot build {source.path}: {error.strerror}") from None


def _products(source: Source, folder: Path, first: str) -> tuple[cache.Files, dict[str, str]]:
    """The files that a build left, and which of them is run."""
    files = {
        path.relative_to(folder).as_posix(): (
            path.read_bytes(),
            path.name == BINARY or (os.name != "nt" and os.access(path, os.X_OK)),
        )
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    }
    entry: str | None = first
    if source.function and source.language.family == "java":
        entry = JAVA_MAIN
    elif source.language.family in ("java", "kotlin"):
        entry = main_class(source, {name: content for name, (content, _) in files.items()})
    elif any("{binary}" in word for word in source.language.compile):
        # Go makes an archive, not a program, from a package that is not `main`.
        is_program = BINARY in files and not files[BINARY][0].startswith(b"!<arch>")
        entry = BINARY if is_program else None
    if entry is None:
        return {}, {"error": f"{built_name(source)} has no `main` to run"}
    return files, {"entry": entry}


def _python_syntax_error(code: bytes, name: str) -> str | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(code.decode("utf-8-sig"), name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        return _abridged("".join(traceback.format_exception_only(error)).strip())
    except (RecursionError, MemoryError):
        return f"{name} is nested too deeply for Python to compile"
    return None


def _over_limit(language: Language, stopped: Stop) -> str:
    limit = {Stop.MEMORY: f"{language.compile_memory_mb:g} MB", Stop.OUTPUT: "output"}
    what = limit.get(stopped, f"{language.compile_seconds:g} s")
    return f"the compiler passed its limit of {what}"


def _abridged(message: str) -> str:
    """The start of a compiler's message, as the first errors are the ones that matter."""
    if len(message) <= MAX_MESSAGE_CHARACTERS:
        return message
    return message[:MAX_MESSAGE_CHARACTERS] + "\n[the rest is left out]"


def _invisible_character(source: Source) -> str:
    """Code pasted from a web page can hold spaces that only look like spaces."""
    if source.language.family == "javascript":  # which takes them as spaces
        return ""
    found = _INVISIBLE.search(scan(source.text, source.language.family).code)
    if found is None:
        return ""
    column = found.start() - source.text.rfind("\n", 0, found.start())
    return (
        f"{source.path}:{line_number(source.text, found.start())}:{column}: error: an invisible "
        f"{unicodedata.name(found[0]).lower()} (U+{ord(found[0]):04X}); "
        "replace it with a plain space\n"
    )
