"""How each solution was last judged in this workspace: .judge/.remembered/HASH.json.

Paths are kept from the workspace, so that it may be moved, and used from any of its folders.
"""

import hashlib
import json
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from judge.errors import UsageError
from judge.model import MEGABYTE
from judge.problems.workspace import STORE, hide_from_git, is_installed, shown
from judge.storage import read_bytes, write_atomically

VERSION = 1
_FOLDER = ".remembered"
_PATHS = {"against", "statement", "description", "gen", "tests", "checker", "validator"}
_PATHS |= {"interactor", "testlib", "library", "include"}
_DEFINING = ("statement", "description", "format", "tests")  # another value is another problem


@dataclass(frozen=True)
class Call:
    problem: str | None = None  # its id or its folder, if it was named
    options: dict[str, Any] = field(default_factory=dict)  # by flag, with _ for -


@dataclass(frozen=True)
class _Memory:
    version: int
    file: str
    calls: dict[str, Call]  # by command, the latest last


def remember(workspace: Path, solution: Path, command: str, call: Call) -> None:
    """What was kept of another problem under this file's name is forgotten. Raises OSError."""
    if is_installed(workspace):
        return
    path, call = _path(workspace, solution), _stored(workspace, call)
    earlier = _read(path).calls if path.exists() else {}
    kept = {name: each for name, each in earlier.items() if name != command and _agree(each, call)}
    memory = _Memory(VERSION, _from(workspace, solution), {**kept, command: call})
    hide_from_git(workspace / STORE)
    write_atomically(path, json.dumps(msgspec.to_builtins(memory), indent=1).encode() + b"\n")


def calls_of(workspace: Path, solution: Path) -> dict[str, Call]:
    """By command, the latest last."""
    path = _path(workspace, solution)
    return _as_typed(workspace, _read(path).calls) if path.exists() else {}


def all_remembered(workspace: Path) -> Iterator[tuple[Path, dict[str, Call]]]:
    """The solutions that still exist, the latest first."""
    files = sorted(workspace.glob(f"{STORE}/{_FOLDER}/*.json"), key=lambda f: -f.stat().st_mtime)
    for memory in map(_read, files):
        if os.path.isfile(workspace / memory.file):
            yield shown(workspace / memory.file), _as_typed(workspace, memory.calls)


def _agree(one: Call, other: Call) -> bool:
    shared = (key for key in _DEFINING if key in one.options and key in other.options)
    return one.problem == other.problem and all(one.options[k] == other.options[k] for k in shared)


def _read(path: Path) -> _Memory:
    try:
        document = json.loads(read_bytes(path, 4 * MEGABYTE, "a remembered call"))
        if document["version"] > VERSION:
            raise UsageError(f"{shown(path)} was written by a newer judge: upgrade, or delete it")
        return msgspec.convert(document, _Memory)
    except (ValueError, LookupError, TypeError, RecursionError, msgspec.ValidationError):
        raise UsageError(f"{shown(path)} is damaged: delete it") from None


def _path(workspace: Path, solution: Path) -> Path:
    name = hashlib.sha256(os.fsencode(_from(workspace, solution))).hexdigest()[:12]
    return workspace / STORE / _FOLDER / f"{name}.json"


def _from(workspace: Path, path: Path | str) -> str:
    full = Path(os.path.abspath(path))
    full = full.parent.resolve() / full.name
    return (full.relative_to(workspace) if full.is_relative_to(workspace) else full).as_posix()


def _stored(workspace: Path, call: Call) -> Call:
    problem = call.problem
    if problem is not None and os.path.exists(problem) and not problem.isdecimal():
        problem = f"{_from(workspace, problem)}/"  # the stroke tells a folder from an id
    return Call(problem, _with_paths(call.options, lambda path: _from(workspace, path)))


def _as_typed(workspace: Path, calls: Mapping[str, Call]) -> dict[str, Call]:
    def typed(call: Call) -> Call:
        name = call.problem
        name = str(shown(workspace / name)) if name and name.endswith("/") else name
        return Call(name, _with_paths(call.options, lambda path: shown(workspace / str(path))))

    return {command: typed(call) for command, call in calls.items()}


def _with_paths(options: Mapping[str, Any], spell: Any) -> dict[str, Any]:
    def spelt(value: Any) -> Any:
        return [*map(spell, value)] if isinstance(value, list) else spell(value)

    return {key: spelt(value) if key in _PATHS else value for key, value in options.items()}
