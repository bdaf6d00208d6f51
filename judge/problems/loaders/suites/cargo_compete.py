"""cargo-compete's YAML test suites.

The meaning of each key is taken from snowchains_core/src/testsuite.rs in qryxip/snowchains, and
the place of the system tests from src/testing.rs in qryxip/cargo-compete.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import unquote

from msgspec import Meta

from judge.checkers.kinds import Comparison
from judge.errors import UsageError
from judge.model import MEGABYTE
from judge.notices import Notice
from judge.problems.case_files import natural_order, read_cases, written_cases
from judge.problems.description import Description
from judge.problems.loaders.settings import MAX_SECONDS
from judge.problems.loaders.yaml_files import read_yaml
from judge.problems.parts import ErrorSource, Parts
from judge.problems.problem import CaseFile, Needs
from judge.schemas import Table, Text, read_table
from judge.storage import read_text
from judge.toml_files import parse_toml
from judge.values import replace

_Tables = Annotated[list[dict[str, Any]], "a list of tables"]
_Error = Annotated[float, Meta(ge=0, le=1e300), "a number that is not negative"]
_MODES = {
    "Exact": Comparison("exact"),
    "Lines": Comparison("lines"),
    "SplitWhitespace": Comparison("tokens"),
}
_SECONDS_IN = {
    **dict.fromkeys(("ns", "nsec", "nanos"), 1e-9),
    **dict.fromkeys(("us", "usec"), 1e-6),
    **dict.fromkeys(("ms", "msec", "millis"), 1e-3),
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 3600),
}
_SPAN = re.compile(rf"([0-9]{{1,12}}(?:\.[0-9]{{1,9}})?)\s*({'|'.join(_SECONDS_IN)})(?![a-z])\s*")


@dataclass(frozen=True)
class _Rules:
    """The keys that a suite, a case and an extension share. A case's own come first."""

    timelimit: Text = ""
    match: Annotated[str | dict[str, Table | None], "a name, or a table"] = ""


@dataclass(frozen=True)
class _Suite:
    type: Text
    cases: _Tables = field(default_factory=list)
    extend: _Tables = field(default_factory=list)


@dataclass(frozen=True)
class _Extension:
    type: Annotated[Literal["Text", "SystemTestCases"], "Text or SystemTestCases"]
    path: Text = "."
    problem: Text = ""


@dataclass(frozen=True)
class _Float:
    absolute_error: _Error | None = None
    relative_error: _Error | None = None


def read_cargo_suite(path: Path) -> Description:
    keys = read_yaml(path, as_text=True)
    suite, usual = (
        read_table(_Suite, keys, path, foreign=True),
        read_table(_Rules, keys, path, foreign=True),
    )
    if suite.type != "Batch":
        raise UsageError(f"{path}: judge reads only test suites of the type Batch")
    notes: list[Notice] = []
    written = written_cases(_texts(path, each) for each in suite.cases)
    listed = [*zip(written, suite.cases, strict=True)]
    for table in suite.extend:
        listed += ((case, table) for case in _extension(path, table, notes))
    if not suite.extend and path.with_suffix("").is_dir():
        listed += ((case, {}) for case in read_cases(path.with_suffix("")))

    checker = _comparison(path, usual)
    samples, limits, names_checker = [], set(), checker is None
    for case, table in listed:
        own = read_table(_Rules, table, path, foreign=True)
        its = _comparison(path, own) if own.match else checker
        names_checker |= its is None
        limits.add(_seconds(path, own.timelimit or usual.timelimit))
        is_exact = its == _MODES["Exact"]
        samples.append(replace(case, checker=None if its == checker else its, verbatim=is_exact))
    seconds = max(limits, default=0)
    if len(limits) > 1:
        notes.append(Notice("time limits vary", name=path.name, seconds=seconds))
    return Description(
        ErrorSource(),
        Parts(),
        seconds=min(seconds, MAX_SECONDS) if seconds >= 0.001 else None,
        samples=tuple(samples),
        needs=Needs(many_answers=f"{path.name} names a checker" if names_checker else ""),
        # Lines is what cargo-compete writes when it knows no better, so a statement outranks it.
        checker=None if checker == _MODES["Lines"] else checker,
        notes=tuple(notes),
    )


def _texts(path: Path, table: dict[str, Any]) -> tuple[str, str | None]:
    input, answer = table.get("in"), table.get("out")
    if not (isinstance(input, str) and isinstance(answer, str | None)):
        raise UsageError(f"{path}: each test's `in` and `out` must be text")
    return input, answer


def _comparison(path: Path, rules: _Rules) -> Comparison | None:
    """The suite's comparison. None stands for a checker, which is a line of shell."""
    match rules.match or "Lines":
        case str(name) if name in _MODES:
            return _MODES[name]
        case {"Float": table}:
            errors = read_table(_Float, table or {}, path, foreign=True)
            return Comparison("float", errors.absolute_error or 0.0, errors.relative_error)
        case {"Checker": _}:
            return None
    raise UsageError(f"{path}: `match` must be {', '.join(_MODES)}, Float or Checker")


def _seconds(path: Path, text: str) -> float:
    """The time limit in seconds, or 0 where there is none."""
    if _SPAN.sub("", text.strip()):
        raise UsageError(f"{path}: `timelimit` must be like 2s or 1s 500ms, not {text!r}")
    return sum(float(amount) * _SECONDS_IN[unit] for amount, unit in _SPAN.findall(text))


def _extension(path: Path, table: dict[str, Any], notes: list[Notice]) -> list[CaseFile]:
    said = read_table(_Extension, table, path, foreign=True)
    if said.type == "Text":
        folder, (inputs, answers) = path.parent / said.path, _texts(path, table)
    else:
        folder, inputs, answers = _downloads(path, said.problem), "/in/*.txt", "/out/*.txt"
    if not folder.is_dir():
        # cargo-compete makes an empty folder beside each suite, and git does not keep it.
        if folder != path.with_suffix(""):
            name = said.path if said.type == "Text" else said.type
            notes.append(Notice("left out because", name=name, why=f"there is no folder {folder}"))
        return []
    given, wanted = (_by_stem(_matching(path, folder, each)) for each in (inputs, answers or ""))
    if said.type == "Text" and (orphans := sorted(wanted.keys() - given.keys())):
        raise UsageError(f"{wanted[orphans[0]]} is an answer without an input")
    return [
        CaseFile(f"{folder.name}/{stem}".lstrip("/"), given[stem], wanted.get(stem))
        for stem in sorted(given, key=natural_order)
    ]


def _matching(path: Path, folder: Path, pattern: str) -> Iterable[Path]:
    """The files that match. As in .gitignore, a pattern without a slash matches at any depth."""
    if not re.fullmatch(r"/?(?:(?:\*\*/|(?!\.\.?/)(?:[^/{}!\\:*]|\*(?!\*))++/?))++", pattern):
        raise UsageError(f"{path}: judge does not support the pattern {pattern!r}")
    found = folder.glob(pattern.lstrip("/")) if "/" in pattern else folder.rglob(pattern)
    return sorted(filter(Path.is_file, found))


def _by_stem(files: Iterable[Path]) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for file in files:
        if (other := found.setdefault(file.stem, file)) != file:
            raise UsageError(f"{other} and {file} belong to the same case: rename one")
    return found


def _downloads(path: Path, url: str) -> Path:
    """Where `cargo compete download --full` keeps a problem's tests."""
    from platformdirs import user_cache_path

    address = (url or _problem_url(path)).partition("://")[2]
    parts = [part for part in unquote(address).split("/") if part != ".."]
    return user_cache_path().joinpath("cargo-compete", "system-test-cases", *parts)


def _problem_url(path: Path) -> str:
    """The URL in the package's Cargo.toml, where a suite is named after its program's alias."""
    manifest = path.absolute().parent.parent / "Cargo.toml"
    try:
        package = parse_toml(read_text(manifest, MEGABYTE, "a settings file"))["package"]
        programs = package["metadata"]["cargo-compete"]["bin"].items()
        return str({its.get("alias", name): its for name, its in programs}[path.stem]["problem"])
    except (UsageError, ValueError, LookupError, TypeError, AttributeError):
        raise UsageError(
            f"{path}: SystemTestCases needs a `problem`, as {manifest} gives none for {path.stem}"
        ) from None
