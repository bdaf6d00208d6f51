"""How each solution was last judged in this workspace: .judge/.remembered/HASH.json.

Paths are kept from the workspace, so that it may be moved, and used from any of its folders.
"""

import hashlib
import json
import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from pathlib import Path
from typing import Any, get_type_hints

import msgspec
from typer import BadParameter

from judge.cli.flags import ProblemFlags, RunFlags
from judge.errors import UsageError
from judge.inputs.stages import STAGES
from judge.model import MEGABYTE
from judge.problems.store.snapshots import Snapshot
from judge.problems.workspace import STORE, from_workspace, hide_from_git, is_installed, shown
from judge.storage import read_bytes, write_atomically
from judge.values import replace

VERSION = 2
_FOLDER = ".remembered"
_MALFORMED = (ValueError, LookupError, TypeError, RecursionError, msgspec.ValidationError)


@dataclass(frozen=True)
class Call:
    problem: str | None = None  # its id or its folder, if it was named
    options: dict[str, Any] = field(default_factory=dict)  # by flag, with _ for -
    snapshot: Snapshot | None = None  # from when it last surely fitted the file; version 1 has none


Calls = dict[str, Call]  # by command, the latest last


@dataclass(frozen=True)
class _Record:
    version: int
    file: str
    calls: Calls


def write_calls(workspace: Path, solution: Path, calls: Calls) -> None:
    """Store a solution's calls. Raises OSError."""
    if is_installed(workspace):
        return
    stored = {command: as_stored(workspace, call) for command, call in calls.items()}
    record = msgspec.to_builtins(_Record(VERSION, from_workspace(workspace, solution), stored))
    hide_from_git(workspace / STORE)
    write_atomically(_path(workspace, solution), json.dumps(record, indent=1).encode() + b"\n")


def read_calls(workspace: Path, solution: Path) -> Calls:
    path = _path(workspace, solution)
    return _as_typed(workspace, _read(path).calls) if path.exists() else {}


def written_at(workspace: Path, solution: Path) -> float:
    return _path(workspace, solution).stat().st_mtime


def all_remembered(workspace: Path) -> Iterator[tuple[Path, Calls]]:
    """The solutions that still exist, the latest first."""
    files = sorted(workspace.glob(f"{STORE}/{_FOLDER}/*.json"), key=lambda f: -f.stat().st_mtime)
    for record in map(_read, files):
        if os.path.isfile(workspace / record.file):
            yield shown(workspace / record.file), _as_typed(workspace, record.calls)


def as_stored(workspace: Path, call: Call) -> Call:
    """The call as it is stored. Calls compare equal in this form however their paths were spelt."""
    problem = call.problem
    if problem is not None and os.path.exists(problem) and not problem.isdecimal():
        problem = f"{from_workspace(workspace, problem)}/"  # a trailing slash marks a path
    options = _with_paths(call.options, lambda path: from_workspace(workspace, path))
    return Call(problem, options, call.snapshot)


def _read(path: Path) -> _Record:
    try:
        document = json.loads(read_bytes(path, 64 * MEGABYTE, "a remembered call"))
        if document["version"] > VERSION:
            raise UsageError(f"{shown(path)} was written by a newer judge: upgrade, or delete it")
        record = msgspec.convert(document, _Record)
        for call in record.calls.values():
            _check(call)
        return record
    except (*_MALFORMED, BadParameter):
        raise UsageError(f"{shown(path)} is damaged: delete it") from None


def _check(call: Call) -> None:
    """Raises an error for a value that the command line would not have taken."""
    declared = {f.name: f.metadata for group in (ProblemFlags, RunFlags) for f in fields(group)}
    copies = (call.snapshot.solution, call.snapshot.reference) if call.snapshot else ()
    texts = [call.problem, *(copy.file for copy in copies)]
    for key, value in call.options.items():
        msgspec.convert(value, _types()[key], dec_hook=lambda _, text: Path(text))
        if (option := declared[key].get("option")) and option.callback:
            option.callback(value)
        if value is None or (key == "stage" and not set(value) <= set(STAGES)):
            raise ValueError(key)
        texts += value if isinstance(value, list) else [value]
    if any(b"\0" in os.fsencode(text) for text in texts if isinstance(text, str)):
        raise ValueError("a null character")


@cache
def _types() -> dict[str, Any]:
    return get_type_hints(ProblemFlags) | get_type_hints(RunFlags)


def _path(workspace: Path, solution: Path) -> Path:
    name = hashlib.sha256(os.fsencode(from_workspace(workspace, solution))).hexdigest()[:12]
    return workspace / STORE / _FOLDER / f"{name}.json"


def _as_typed(workspace: Path, calls: Calls) -> Calls:
    def typed(call: Call) -> Call:
        name = call.problem
        name = str(shown(workspace / name)) if name and name.endswith("/") else name
        options = _with_paths(call.options, lambda path: shown(workspace / path))
        return replace(call, problem=name, options=options)

    return {command: typed(call) for command, call in calls.items()}


def _with_paths(options: Mapping[str, Any], spell: Callable[[Any], object]) -> dict[str, Any]:
    def spelt(key: str, value: Any) -> Any:
        if _types()[key] == list[Path] | None:
            return [*map(spell, value)]
        return spell(value) if _types()[key] == Path | None else value

    return {key: spelt(key, value) for key, value in options.items()}
