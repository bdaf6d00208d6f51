"""Counterexamples kept in the workspace: STORE/cases/HASH.in, with the answer in HASH.out.

Options that change what an input means give a problem a further store. Each store lists the keys
of what it belongs to, so that any run finds the others.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from judge.errors import UsageError
from judge.problems.problem import Case
from judge.storage import write_atomically
from judge.workflows.options import Options
from judge.workflows.results import Failure

VERSION = 1
_KEYS_FILE, _KEYS_VERSION = "belongs-to.json", 1
_GUESSED = "-guessed"


def _require_known_version(store: Path) -> None:
    try:
        version = (store / "version").read_bytes().strip()
    except OSError:
        return
    if version.isdigit() and int(version) > VERSION:
        raise UsageError(f"{store} was written by a newer judge (format {int(version)}); upgrade")


def saved_case(path: Path) -> Case:
    original = path.parent.parent / "originals" / path.name
    return Case(
        path.name,
        path,
        _answer_beside(path),
        verbatim=True,
        unproven=path.stem.endswith(_GUESSED) or original.is_file(),
        original=Case(path.name, original, _answer_beside(original), verbatim=True)
        if original.is_file()
        else None,
    )


def saved_cases(options: Options) -> list[Case]:
    """Smallest first, so that the easiest failure to read is the one reported."""
    if options.store is None:
        return []
    found: list[tuple[int, str, bool, int, Case]] = []
    for store, trusted in [(options.store, True), *_related_stores(options.store, options)]:
        _require_known_version(store)
        for path in filter(Path.is_file, store.glob("cases/*.in")):
            case = replace(saved_case(path), borrowed=store != options.store)
            case = case if trusted else replace(case, unproven=True, original=None)
            found.append((path.stat().st_size, path.name, case.borrowed, len(found), case))
    return [case for *_, case in sorted(found)]


def save(options: Options, failure: Failure) -> Failure:
    """The failure with the paths of its files. Raises OSError."""
    if (store := options.store) is None or failure.input_file is not None:
        return failure
    _require_known_version(store)
    keys = json.dumps({"version": _KEYS_VERSION, "keys": _keys(store, options)})
    for path, content in ((store.parent / ".gitignore", "*"), (store / "version", VERSION)):
        if not path.exists():
            write_atomically(path, f"{content}\n".encode())
    if options.store_keys or not (store / _KEYS_FILE).exists():
        write_atomically(store / _KEYS_FILE, f"{keys}\n".encode())
    name, shrinking = hashlib.sha256(failure.input).hexdigest()[:12], failure.shrinking
    if shrinking is not None and shrinking.inferred:
        name += _GUESSED
        original = store / "originals" / f"{name}.in"
        _write_case(original, shrinking.original, shrinking.original_answer)
        shrinking = replace(shrinking, original_file=original)
    _write_case(store / "cases" / f"{name}.in", failure.input, failure.answer)
    return replace(failure, input_file=store / "cases" / f"{name}.in", shrinking=shrinking)


def correct_answer(input_file: Path, answer: bytes) -> None:
    """For the runs that have no reference to ask."""
    with suppress(OSError):
        write_atomically(input_file.with_suffix(".out"), answer)


def _write_case(path: Path, input: bytes, answer: bytes | None) -> None:
    # The answer goes first: a case exists once its input does.
    if answer is not None:
        write_atomically(path.with_suffix(".out"), answer)
    write_atomically(path, input)


def _answer_beside(path: Path) -> Path | None:
    return answer if (answer := path.with_suffix(".out")).is_file() else None


def _keys(store: Path, options: Options) -> tuple[str, ...]:
    return options.store_keys or (store.name,)


def _related_stores(store: Path, options: Options) -> Iterator[tuple[Path, bool]]:
    """Each with whether its inputs can be taken for legal ones."""
    keys = _keys(store, options)
    for other in sorted(cases.parent for cases in store.parent.glob("*/cases")):
        if other == store:
            continue
        try:
            theirs = json.loads((other / _KEYS_FILE).read_bytes())["keys"]
        except (OSError, ValueError, LookupError, TypeError):
            theirs = None
        if other.name in keys or (isinstance(theirs, list) and any(k in theirs for k in keys)):
            yield other, options.trusts_related
        elif theirs is None and re.sub(r"-[0-9a-f]{6}$", "", other.name) in keys:
            yield other, False  # with no keys, it may be that of another problem of this name
