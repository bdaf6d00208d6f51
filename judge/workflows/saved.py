"""Counterexamples kept in the workspace: STORE/cases/HASH.in, with the answer in HASH.out."""

import hashlib
from dataclasses import replace
from pathlib import Path

from judge.errors import UsageError
from judge.problems.problem import Case
from judge.storage import write_atomically
from judge.workflows.results import Failure

VERSION = 1


def _require_known_version(store: Path) -> None:
    try:
        version = (store / "version").read_bytes().strip()
    except OSError:
        return
    if version.isdigit() and int(version) > VERSION:
        raise UsageError(f"{store} was written by a newer judge (format {int(version)}); upgrade")


def saved_cases(store: Path | None) -> list[Case]:
    """Smallest first, so that the easiest failure to read is the one reported."""
    if store is None:
        return []
    _require_known_version(store)
    paths = [path for path in store.glob("cases/*.in") if path.is_file()]
    paths.sort(key=lambda path: (path.stat().st_size, path.name))
    return [
        Case(path.name, path, answer if (answer := path.with_suffix(".out")).is_file() else None)
        for path in paths
    ]


def save(store: Path, failure: Failure) -> Failure:
    """The failure with the paths of its files. Raises OSError."""
    _require_known_version(store)
    for path, content in ((store.parent / ".gitignore", "*"), (store / "version", VERSION)):
        if not path.exists():
            write_atomically(path, f"{content}\n".encode())
    path = store / "cases" / f"{hashlib.sha256(failure.input).hexdigest()[:12]}.in"
    # The answer goes first: a case exists once its input does.
    if failure.answer is not None:
        write_atomically(path.with_suffix(".out"), failure.answer)
    write_atomically(path, failure.input)
    shrinking = failure.shrinking
    if shrinking is not None and shrinking.inferred:
        original = store / "originals" / path.name
        write_atomically(original, shrinking.original)
        shrinking = replace(shrinking, original_file=original)
    return replace(failure, input_file=path, shrinking=shrinking)
