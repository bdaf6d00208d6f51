"""Problem folders of testcase.ac, and a checkout of its repository as a library."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from judge.checkers.compare import FlowingLines
from judge.checkers.kinds import Checker, Tool
from judge.checkers.tools import TrimmedChecker, read_helper
from judge.errors import UsageError
from judge.model import Limits, Verdict
from judge.problems.case_files import entries, natural_order
from judge.problems.loaders.yaml_files import Settings, as_settings, positive_number, read_settings
from judge.problems.problem import CaseFile, Problem, Solution
from judge.programs.languages import Languages, language_for, missing_toolchain
from judge.programs.sources import Source

ANY_FAILURE = frozenset(Verdict) - {Verdict.AC, Verdict.CE}
MIN_MEMORY_MB = 8  # a C++ program can need half of this just to start
OUTPUT_MB = 80  # as on the site

_ROLE = re.compile(r"(correct|rejected|generator|singlegen)(?:_.*)?\.(?!out$)[^.]+")
# By the tag without its version: cpp14, c99, python3, rust2021.
_LANGUAGE_KEYS = {"nodejs": "javascript", "golang": "go"}


def is_folder(path: Path) -> bool:
    try:
        names = os.listdir(path)
    except (OSError, ValueError):
        return False
    return "metadata.yaml" in names or any(_role(name) == "correct" for name in names)


def find(library: Path, id: str) -> Path | None:
    """The folder of a BOJ number, or of a path such as koi/2019/1/mid/2."""
    if not re.fullmatch(r"\w[\w.-]*(?:/\w[\w.-]*)*", id):
        return None
    top = _top(library)
    for folder in (top / "boj" / id, top / id):
        if is_folder(folder) and folder.resolve().is_relative_to(library.resolve()):
            return folder
    return None


def ids(library: Path) -> list[str]:
    top = _top(library)
    names = (folder.relative_to(top).as_posix() for folder in _problem_folders(top, depth=8))
    return sorted((name.removeprefix("boj/") for name in names), key=natural_order)


def load(path: Path, languages: Languages, testlib: Path | None = None) -> Problem:
    file = path / "metadata.yaml"
    metadata = read_settings(file)
    tags = as_settings(metadata.get("codes"), file, "codes")
    names = [entry.name for entry in entries(path) if not entry.is_dir()]
    notes: list[str] = []

    def programs(role: str) -> list[Source]:
        sources = []
        for name in names:
            if _role(name) != role:
                continue
            if key := _language_key(path / name, tags, languages):
                sources.append(read_helper(path / name, languages, testlib=testlib, language=key))
            else:
                notes.append(f"{name} is left out: its language is not configured")
        return sources

    def generators(role: str) -> list[Source]:
        usable = []
        for source in programs(role):
            if missing := missing_toolchain(source.language):
                notes.append(f"{source.name} is left out: it {missing}")
            else:
                usable.append(source)
        return usable

    def tool(name: str) -> Source:
        return read_helper(path / name, languages, testlib=testlib)

    def beside(name: str | None) -> Path | None:
        return path / name if name and name in names else None

    checker: Checker = FlowingLines()
    if "checker.cpp" in names:
        checker = TrimmedChecker(tool("checker.cpp"), "testlib")
    elif metadata.get("isSpecialJudge"):
        raise UsageError(f"{path} accepts more than one output, but has no checker.cpp")

    has_input = not metadata.get("outputOnly")
    # Inputs here have passed a strict validator, so a blank at the end of a line is meant.
    samples = [
        CaseFile(name.removesuffix(".in"), path / name, beside(answer), verbatim=True)
        for name, answer in _fixed_cases(names)
    ]
    correct = programs("correct")
    solutions = [Solution(source) for source in correct]
    solutions += [Solution(source, ANY_FAILURE) for source in programs("rejected")]
    seeded = generators("generator") if has_input else []
    fixed = generators("singlegen") if has_input else []
    validated = has_input and "validator.cpp" in names
    id, allowances = _identify(path)
    return Problem(
        id=id,
        title=str(metadata.get("title", "")),
        limits=_limits(metadata, file, notes),
        exact_time=not allowances,
        exact_memory=not allowances,
        reference=min(correct, key=lambda s: bool(missing_toolchain(s.language)), default=None),
        samples=tuple(samples) if has_input else (CaseFile("no input", None),),
        generators=tuple(seeded),
        fixed_generators=tuple((source, beside(f"{source.path.name}.out")) for source in fixed),
        checker=checker,
        validators=(Tool(tool("validator.cpp"), "testlib"),) if validated else (),
        solutions=tuple(solutions),
        notes=tuple(notes),
    )


def _role(name: str) -> str | None:
    found = _ROLE.fullmatch(name)
    return found[1] if found else None


def _top(library: Path) -> Path:
    return library / "testcase" if (library / "testcase").is_dir() else library


def _problem_folders(folder: Path, depth: int) -> Iterator[Path]:
    for entry in entries(folder):
        if is_folder(entry):
            yield entry
        elif depth and entry.is_dir():
            yield from _problem_folders(entry, depth - 1)


def _identify(path: Path) -> tuple[str, bool]:
    """The id, and whether the limits are BOJ's, which grow for slower languages."""
    parts = Path(os.path.abspath(path)).parts
    if "testcase" in parts[:-2] and parts[-2] != "boj":
        top = max(index for index, part in enumerate(parts[:-2]) if part == "testcase")
        return "-".join(parts[top + 1 :]), False
    return parts[-1], True


def _language_key(file: Path, tags: Settings, languages: Languages) -> str | None:
    if file.name not in tags:
        language = language_for(file, languages)
        return language.key if language else None
    tag = str(tags[file.name]).rstrip("0123456789")
    key = _LANGUAGE_KEYS.get(tag, tag)
    return key if key in languages else None


def _fixed_cases(names: list[str]) -> list[tuple[str, str | None]]:
    """Each input's name and the name that its answer would have, the statement's samples first."""
    answers = {name: name.replace(".in", ".out", 1) for name in names if ".in" in name}
    inputs = [
        name
        for name in names
        if (name in answers or name.startswith("testcase"))
        and name not in answers.values()
        and not _role(name)
    ]
    inputs.sort(key=lambda name: (not name.startswith("sample"), natural_order(name)))
    return [(name, answers.get(name)) for name in inputs]


def _limits(metadata: Settings, file: Path, notes: list[str]) -> Limits:
    if metadata.get("timeLimitMs") == 0:
        notes.append(f"{file.name} gives a time limit of 0, so it is taken as 2 seconds")
        metadata = {**metadata, "timeLimitMs": 2000}
    memory_mb = positive_number(metadata, "memoryLimitMb", 256, file)
    if memory_mb < MIN_MEMORY_MB:
        notes.append(f"the memory limit of {memory_mb:g} MB is raised to {MIN_MEMORY_MB} MB")
    seconds = positive_number(metadata, "timeLimitMs", 2000, file) / 1000
    return Limits(seconds, max(memory_mb, MIN_MEMORY_MB), OUTPUT_MB)
