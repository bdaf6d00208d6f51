"""Fitting a source to the user's set-up: their libraries, their defines and their Python."""

import os
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from judge.errors import ProblemFailure, UsageError
from judge.programs.languages import Language, Languages, missing_toolchain
from judge.programs.libraries import headers, neighbours, projects, python_modules
from judge.programs.sources import Source
from judge.values import replace


@dataclass(frozen=True, kw_only=True)
class SetUp:
    """The user's libraries, defines and Python. Each field is named as its flag is."""

    define: Sequence[str] | None = None
    include: Sequence[Path] | None = None
    python: str | None = None
    site: str | None = None
    function: str | None = None


def apply_set_up(source: Source, set_up: SetUp, languages: Languages) -> Source:
    language = source.language
    include = [*(set_up.include or ()), *map(Path, language.include)]
    for folder in set_up.include or ():
        if not os.path.isdir(folder):
            raise UsageError(f"-I: {folder} is not a folder")
    defines = [*language.define, *(set_up.define or ())]
    if language.family == "python":
        source = replace(source, language=with_interpreter(language, set_up.python, languages))
        return python_modules.with_modules(source, include)
    if language.family == "c":
        flags = (*source.flags, *(f"-D{each}" for each in defines))
        return headers.with_headers(replace(source, flags=flags), include)
    if language.family in ("java", "kotlin") and defines:
        run = (language.run[0], *(f"-D{d}" if "=" in d else f"-D{d}=1" for d in defines))
        source = replace(source, language=replace(language, run=run + language.run[1:]))
    if language.family == "java":
        return neighbours.with_java_classes(source)
    if language.family == "rust":
        return projects.in_cargo_package(neighbours.with_rust_modules(source))
    if language.family == "go":
        return projects.in_go_module(source)
    if language.family in ("javascript", "ruby"):
        return neighbours.with_required_files(source)
    return source


def with_interpreter(language: Language, chosen: str | None, languages: Languages) -> Language:
    """The language with the chosen interpreter, or else that of the active environment."""
    if language.run[0] != "{python}" or (python := _interpreter(chosen)) is None:
        return language
    if "pypy" in Path(os.path.realpath(python)).name:
        language = languages["pypy"]
    # Its own parser checks the syntax, as it may be newer than ours.
    compile = (python, *languages["pypy"].compile[1:])
    run, version_command = (python, *language.run[1:]), (python, "--version")
    return replace(language, run=run, compile=compile, version_command=version_command)


def _interpreter(chosen: str | None) -> str | None:
    if chosen is not None:
        if (found := _in_environment(chosen) or shutil.which(os.path.expanduser(chosen))) is None:
            raise UsageError(f"--python: {chosen} is neither an interpreter nor an environment")
        return os.path.abspath(found)  # a link is not followed: that would leave its environment
    active = os.environ.get("VIRTUAL_ENV") or os.environ.get("CONDA_PREFIX")
    if not active or os.path.realpath(active) == os.path.realpath(sys.prefix):
        return None
    return _in_environment(os.path.abspath(active))


def _in_environment(folder: str) -> str | None:
    paths = (
        os.path.join(folder, name) for name in ("bin/python", "Scripts/python.exe", "python.exe")
    )
    return next(filter(os.path.isfile, paths), None)


def require_set_up(source: Source, name: object) -> None:
    """Raise ProblemFailure if one of the problem's own programs lacks a package."""
    if missing := missing_to_run(source):
        error = UsageError if missing_toolchain(source.language) else ProblemFailure
        raise error(f"{name} {missing}")


def missing_to_run(source: Source) -> str | None:
    """What has to be installed first, as in "needs g++: install it". That is never a verdict."""
    if missing := missing_toolchain(source.language):
        return missing
    if source.language.family != "python" or not (names := python_modules.missing_packages(source)):
        return None
    return (
        f"needs {', '.join(names)}, which {source.language.interpreter} lacks: "
        "install it there, activate your environment, or pass --python PATH"
    )
