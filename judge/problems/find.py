"""From an id or a folder to a Problem."""

import difflib
import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from msgspec import Struct

from judge.errors import JudgeError, UsageError
from judge.problems.loaders import own_folders, testcase_ac
from judge.problems.loaders.library import HOW_TO_GET, find_library, with_library_parts
from judge.problems.own_statement import statement_in
from judge.problems.problem import Problem
from judge.problems.solutions import with_solutions_in, without_brute_force
from judge.problems.workspace import (
    SETTINGS,
    bundled_root,
    own_ids,
    problem_ids,
    shown,
)
from judge.programs.languages import Languages, load_languages
from judge.values import replace

Kind = Literal["judge", "kattis", "polygon", "testcase.ac"]

_MARKERS: dict[str, Kind] = {
    SETTINGS: "judge",
    "problem.yaml": "kattis",
    "metadata.yaml": "testcase.ac",
    "problem.xml": "polygon",
}


class UnknownProblem(UsageError):
    """The name is neither an id nor a problem's folder."""


class Location(Struct, frozen=True):
    id: str
    kind: Kind
    folder: Path
    solution_folders: tuple[Path, ...]  # later ones lie on top, and the last takes new files
    store_name: str  # of its folder in .judge/


def locate(name: str, workspace: Path, library: Path | None = None) -> Location:
    path = Path(name)
    if path.name in _MARKERS and os.path.isfile(path):
        path = path.parent
    for marker, kind in _MARKERS.items():
        if name and os.path.isfile(path / marker):
            return _in_folder(path, kind, workspace)
    if name in problem_ids(workspace):
        return _locate_id(name, workspace)
    if os.path.isfile(path):
        raise UnknownProblem(f"{name} is a file, not a problem")
    library = find_library(library)
    if library and (folder := testcase_ac.find(library, name)):
        id = name.removeprefix("boj/").replace("/", "-")
        return _foreign(id, "testcase.ac", folder, workspace, id)
    if name and testcase_ac.is_folder(path):
        return _in_folder(path, "testcase.ac", workspace)
    raise UnknownProblem(_why_unknown(name, workspace, library))


def _locate_id(id: str, workspace: Path) -> Location:
    """One of `problem_ids`."""
    root = workspace if id in own_ids(workspace) else bundled_root()
    return _in_folder(root / "generators" / id, "judge", workspace)


def load(
    location: Location,
    languages: Languages,
    testlib: Path | None = None,
    spell: Callable[[Path], Path] = shown,
    library: Path | None = None,
) -> Problem:
    """`spell` makes each path relative or absolute; messages show it in that form."""
    folder, solution_folders = spell(location.folder), [*map(spell, location.solution_folders)]
    if location.kind == "judge":
        problem = own_folders.load(folder, location.id, solution_folders, languages, testlib)
        problem = with_library_parts(problem, library, languages, testlib)
    elif location.kind == "polygon":
        from judge.problems.loaders import polygon

        problem = polygon.load(folder, languages, testlib)
    elif location.kind == "kattis":
        from judge.problems.loaders.kattis import package as kattis

        problem = kattis.load(folder, languages)
    else:
        problem = testcase_ac.load(folder, languages, testlib)
    if location.kind in ("polygon", "kattis"):
        problem = replace(problem, own_statement=statement_in(folder))
    return without_brute_force(with_solutions_in(problem, solution_folders, languages))


def load_all(workspace: Path, testlib: Path | None) -> tuple[list[Problem], dict[str, str]]:
    """The workspace's and the bundled problems, and by its id the error of each broken one."""
    languages = load_languages(workspace)
    problems, broken = [], {}
    for id in problem_ids(workspace):
        try:
            problems.append(load(_locate_id(id, workspace), languages, testlib))
        except JudgeError as error:
            broken[id] = str(error)
    return problems, broken


def fingerprint(*parts: str) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:6]


def _in_folder(path: Path, kind: Kind, workspace: Path) -> Location:
    folder = Path(os.path.abspath(path))
    id, root = folder.name, folder.parent.parent
    # Two folders of one name are two problems, and their saved cases must not mix.
    unique_name = f"{id}-{fingerprint(str(folder.resolve()))}"
    if kind != "judge":
        return _foreign(id, kind, folder, workspace, unique_name)
    if folder.parent.name != "generators":
        return Location(id, kind, folder, (folder / "solutions",), unique_name)
    own = root / "solutions" / id
    if root.resolve() == workspace.resolve():
        # It may share only its name with a bundled problem, whose solutions would then not fit.
        hides = id in own_ids(bundled_root()) and root.resolve() != bundled_root()
        return Location(id, kind, folder, (own,), f"{id}-own" if hides else id)
    if root.resolve() == bundled_root() and id not in own_ids(workspace):
        return Location(id, kind, folder, (own, workspace / "solutions" / id), id)
    return Location(id, kind, folder, (own,), unique_name)


def _foreign(id: str, kind: Kind, folder: Path, workspace: Path, store_name: str) -> Location:
    if id in problem_ids(workspace):  # solutions/ID belongs to that other problem
        return Location(id, kind, folder, (), f"{id}-{fingerprint(str(folder.resolve()))}")
    return Location(id, kind, folder, (workspace / "solutions" / id,), store_name)


def _why_unknown(name: str, workspace: Path, library: Path | None) -> str:
    if os.path.isdir(name):
        return f"the folder {name} is not a problem: it has no {', '.join(_MARKERS)} or correct*"
    ids = problem_ids(workspace)
    near = difflib.get_close_matches(name, ids, cutoff=0.5)
    near += [id for id in ids if name and name.lower() in id.lower() and id not in near]
    if near:
        hint = f"did you mean {' or '.join(near[:3])}?"
    else:
        hint = f"there are {', '.join(ids)}" if len(ids) <= 12 else "`judge list` shows them"
    if library:
        hint += f"\nIt is not in the library {library} either; `judge list WORDS` searches it."
    elif name.isdecimal():
        hint += f"\n{HOW_TO_GET}"
    return f"unknown problem {name!r}; {hint}"
