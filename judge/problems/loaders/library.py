"""Which checkout of testcase.ac serves as the library, and what it lends to other problems."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from judge.checkers.kinds import Comparison
from judge.errors import JudgeError, UsageError
from judge.model import MEGABYTE
from judge.notices import Notice
from judge.problems.loaders import testcase_ac
from judge.problems.problem import Problem
from judge.programs.languages import Languages
from judge.schemas import Integer, Mismatch, read_table
from judge.storage import read_text, write_atomically
from judge.values import replace

VERSION = 1
HOW_TO_GET = (
    "testcase.ac's library has some 8,000 BOJ problems. To use it from now on:\n"
    "  git clone --depth 1 https://github.com/testcase-ac/testcase-ac\n"
    "  judge list --library testcase-ac --remember"
)

_INPUT_PARTS = ("validators", "generators", "fixed_generators")
_NAMED_PARTS = {"reference": "reference", "validators": "validator", "generators": "generators"}
_BOJ_URL = re.compile(r"https?://(?:www\.)?acmicpc\.net/problem/([0-9]{1,9})(?:[/?#].*)?")


@dataclass(frozen=True)
class _Settings:
    """The schema of settings.json."""

    version: Integer
    library: object = None


def find_library(given: Path | None = None) -> Path | None:
    """The library that is given, else JUDGE_LIBRARY, else the remembered one."""
    if given is not None:
        return _existing(given, "--library")
    if named := os.environ.get("JUDGE_LIBRARY"):
        return _existing(Path(named), "JUDGE_LIBRARY")
    file = _settings_file()
    remembered = _read_settings(file).library
    return _existing(Path(remembered), str(file)) if isinstance(remembered, str) else None


def remember_library(library: Path) -> None:
    file = _settings_file()
    folder = _existing(library, "--library").resolve()
    _read_settings(file)  # a newer judge's file must not be replaced
    settings = {"version": VERSION, "library": str(folder)}
    write_atomically(file, json.dumps(settings, indent=2).encode() + b"\n")


def boj_number(url: str) -> str | None:
    return found[1] if (found := _BOJ_URL.fullmatch(url)) else None


def with_library_parts(
    problem: Problem, given: Path | None, languages: Languages, testlib: Path | None
) -> Problem:
    """A BOJ problem of the user's own, with what it lacks taken from the library's copy."""
    if (number := boj_number(problem.url)) is None or problem.interactor:
        return problem
    try:
        library = find_library(given)
        if not (folder := library and testcase_ac.find(library, number)):
            return problem
        lender = testcase_ac.load(folder, languages, testlib)
    except JudgeError as error:
        note = Notice("left out because", name="the library's copy", why=str(error))
        return replace(problem, notes=(*problem.notes, note))
    taken: dict[str, Any] = {}
    if problem.reference is None and lender.reference:
        taken |= {"reference": lender.reference, "other_references": lender.other_references}
        if problem.checker == Comparison():  # the reference's output is right by its own checker
            taken["checker"] = lender.checker
    if not (problem.format or problem.generators or problem.validators):
        taken |= {key: getattr(lender, key) for key in _INPUT_PARTS if getattr(lender, key)}
    if not (parts := [word for key, word in _NAMED_PARTS.items() if key in taken]):
        return problem
    notes = (*problem.notes, Notice("lent by the library", parts=parts, folder=folder))
    is_brute_force = problem.brute_force and "reference" not in taken
    is_imported = "validators" in taken
    return replace(
        problem, **taken, notes=notes, brute_force=is_brute_force, is_imported=is_imported
    )


def _existing(folder: Path, named_by: str) -> Path:
    folder = Path(os.path.expanduser(folder))
    if not os.path.isdir(folder):
        raise UsageError(f"{named_by}: the library {folder} is not a folder")
    return folder


def _settings_file() -> Path:
    if chosen := os.environ.get("JUDGE_CONFIG"):
        return Path(chosen) / "settings.json"
    from platformdirs import user_config_path

    return user_config_path("judge", appauthor=False) / "settings.json"


def _read_settings(file: Path) -> _Settings:
    if not os.path.exists(file):
        return _Settings(VERSION)
    try:
        table = json.loads(read_text(file, MEGABYTE, "a settings file"))
        settings = read_table(_Settings, table, file, foreign=True)
    except (ValueError, RecursionError, Mismatch):
        raise UsageError(f"{file} is damaged: delete it") from None
    if settings.version > VERSION:
        raise UsageError(f"{file} was written by a newer judge: upgrade, or delete it")
    return settings
