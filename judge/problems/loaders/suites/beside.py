"""Finding a solution's tests when no option says where they are."""

import glob
import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path

from judge.problems.case_files import cases_among, entries, read_cases
from judge.problems.problem import CaseFile
from judge.problems.store.kept_tests import kept_among
from judge.problems.workspace import find_workspace
from judge.programs.languages import Languages, language_for, load_languages

_FOLDERS = ("test", "tests", "testcases", "cases", "sample", "samples")


@dataclass(frozen=True)
class TestsBeside:
    suite: Path | None = None  # the file or the folder that holds them, if one does
    cases: tuple[CaseFile, ...] = ()


def tests_beside(file: Path) -> TestsBeside:
    if not os.path.isfile(file):
        return TestsBeside()
    if not language_for(file, languages := load_languages(find_workspace())):
        return TestsBeside()
    if (suite := find_suite(file)) is None:
        return TestsBeside(None, loose_cases(file, languages))
    if os.path.isdir(suite):
        return TestsBeside(suite, read_cases(suite))
    from judge.problems.loaders.suites.files import read_suite

    return TestsBeside(suite, read_suite(suite, languages).samples)


def find_suite(solution: Path) -> Path | None:
    """A file or a folder of tests that is this solution's, for --tests."""
    folder, stem = solution.parent, solution.stem
    pattern = f"{glob.escape(solution.name)}_{'[0-9a-f]' * 32}.prob"
    files = [*folder.glob(f".cph/{pattern}"), *folder.glob(f".cph/.{pattern}")]
    # A project that has moved has several, and CPH uses the one with the hash of today's path.
    hash = hashlib.md5(os.fsencode(os.path.abspath(solution)), usedforsecurity=False).hexdigest()
    files.sort(key=lambda file: (hash not in file.name, -file.stat().st_mtime))
    if folder.absolute().name == "bin":  # cargo-compete keeps a solution in src/bin/
        files.append(Path(os.path.normpath(folder / ".." / ".." / "testcases" / f"{stem}.yml")))
    own = (folder / stem, *(folder / name / stem for name in _FOLDERS))
    found = [*filter(os.path.isfile, files), *filter(_has_cases, own)]
    if found or _has_samples(_named_after(solution)):
        return next(iter(found), None)
    if os.path.isfile(single := folder / f"{stem}.testcases"):
        return single
    return next(filter(_has_cases, (folder / name for name in _FOLDERS)), None)


def loose_cases(solution: Path, languages: Languages) -> tuple[CaseFile, ...]:
    """The files in its own folder: those that bear its name, or else that bear no other's."""
    if _has_samples(own := _named_after(solution)):
        return own
    files = [path for path in entries(solution.parent) if path.is_file()]
    stems = {path.stem for path in files if language_for(path, languages)}
    shared = (path for path in files if not any(_bears(path, stem) for stem in stems))
    # In a contest's folder, `b.in` is for a problem whose solution is not written yet.
    nameless = [path for path in shared if not re.match(r"[A-Za-z][0-9]?[._-]", path.name)]
    return (*_cases(solution.parent, nameless), *own)


def _has_samples(cases: tuple[CaseFile, ...]) -> bool:
    """Tests that --keep started must not hide those that are downloaded later."""
    return len(kept_among(cases)) < len(cases)


def _named_after(solution: Path) -> tuple[CaseFile, ...]:
    files = (path for path in entries(solution.parent) if _bears(path, solution.stem))
    return _cases(solution.parent, [path for path in files if path.is_file()])


def _cases(folder: Path, files: list[Path]) -> tuple[CaseFile, ...]:
    """A stray `.out` beside a solution is more likely a program than an answer."""
    return cases_among(folder, files, forgives_strays=True)


def _bears(path: Path, stem: str) -> bool:
    """Whether a test is named after a solution: a3.in for a.cpp, but not 10001.in for 1000.cpp."""
    number = "" if stem[-1:].isdigit() else "[0-9]*"
    return re.match(rf"(?i){re.escape(stem)}{number}[._ -]", path.name) is not None


def _has_cases(folder: Path) -> bool:
    return os.path.isdir(folder) and bool(read_cases(folder))
