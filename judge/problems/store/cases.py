"""Counterexamples kept in the workspace: STORE/cases/HASH.in, with the answer in HASH.out.

Options that change what an input means give a problem a further store. Each case has an origin,
which decides which runs get it, whether it is surely legal for them, and whether its answer holds.
"""

import glob
import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from judge.errors import UsageError
from judge.notices import Notice
from judge.problems.identity import (
    Identity,
    are_unrelated,
    differ,
    shares_answers,
    shares_inputs,
    words_digest,
)
from judge.problems.problem import ADHOC, CaseFile
from judge.problems.store.names import legality_by_keys
from judge.problems.store.origins import (
    CaseOrigin,
    CaseSource,
    file_digest,
    read_origin,
    write_origin,
)
from judge.problems.workspace import from_workspace, hide_from_git
from judge.storage import write_atomically
from judge.values import replace

VERSION = 1
_GUESSED = "-guessed"

Pair = tuple[bytes, bytes | None]  # an input and its answer


@dataclass(frozen=True)
class Store:
    folder: Path  # the problem's, in .judge/
    identity: Identity = field(default_factory=Identity)
    saves_legal: bool = True  # what this run saves is legal, even for a run that cannot check it
    reference_file: str = ""
    test_files: tuple[tuple[str, str], ...] = ()  # each sample's input and answer; "" for none
    keys: tuple[str, ...] = ()  # of the other stores whose cases with no origin are this problem's

    @property
    def workspace(self) -> Path:
        return Path(os.path.abspath(self.folder)).parent.parent


def files_of(samples: Iterable[CaseFile]) -> tuple[tuple[str, str], ...]:
    """As `Store.test_files`. A store travels with every task, and text is quick to send."""
    return tuple(
        (os.path.abspath(case.input), os.path.abspath(case.answer) if case.answer else "")
        for case in samples
        if case.input
    )


def saved_cases(store: Store) -> list[CaseFile]:
    """The saved cases, smallest first, so that the easiest failure to read is the one reported."""
    found = []
    for path, is_legal in _own_inputs(store):
        case = _as_saved(path, store, is_named=False)
        case = replace(case, borrowed=path.parent.parent != store.folder)
        found.append(case if is_legal else replace(case, may_be_illegal=True, original=None))
    return sorted(found, key=lambda c: (c.input and c.input.stat().st_size, c.name, c.borrowed))


def named_case(store: Store, path: Path) -> CaseFile:
    """A saved case that the user asks for, whichever problem it was saved for."""
    return _as_saved(path, store, is_named=True)


def save_case(store: Store, case: Pair, original: Pair | None = None) -> CaseFile:
    """Save a case. One with an `original` is a guess, shrunk from that. Raises OSError."""
    folder = store.folder
    _require_known_version(folder)
    _begin(folder)
    name = f"{hashlib.sha256(case[0]).hexdigest()[:12]}{_GUESSED if original else ''}.in"
    if original:
        _write_case(store, folder / "originals" / name, *original)
    _write_case(store, folder / "cases" / name, *case)
    return named_case(store, folder / "cases" / name)


def copy_cases(origin: Store, store: Store) -> int:
    """Copy cases, and count them. One that may be illegal is left behind. Raises OSError."""

    def pair(case: CaseFile) -> Pair:
        assert case.input is not None
        return case.input.read_bytes(), case.answer.read_bytes() if case.answer else None

    cases = [case for case in saved_cases(origin) if case.original or not case.may_be_illegal]
    return len(
        {save_case(store, pair(c), pair(c.original) if c.original else None).name for c in cases}
    )


def save_pasted(store: Store, text: str) -> Path:
    """Keep a statement or a description that no file holds, for a replay. Raises OSError."""
    data = text.encode()
    path = store.folder / f"pasted-{hashlib.sha256(data).hexdigest()[:8]}.txt"
    if not path.exists():
        _begin(store.folder)
        write_atomically(path, data)
    return path


def save_output(store: Store, name: str, data: bytes) -> Path:
    """Save what a solution printed. Nothing reads it back. Raises OSError."""
    _begin(store.folder)
    write_atomically(path := store.folder / "output" / name, data)
    return path


def correct_answer(store: Store, input_file: Path, answer: bytes) -> None:
    """Store the reference's answer, for the runs that have no reference to ask."""
    with suppress(OSError):
        write_atomically(input_file.with_suffix(".out"), answer)
        _credit_reference(store, input_file)


def withdraw_old_answers(store: Store) -> None:
    """A reference that another has replaced no longer counts, even if its file is still there."""
    for path, _ in _own_inputs(store) if store.identity.reference else ():
        for file in (path, _original_of(path)):
            giver = (origin := read_origin(file)).answer_from
            if giver and giver.is_reference and giver.digest != store.identity.reference:
                with suppress(OSError):
                    write_origin(file, replace(origin, answer_from=None))


def credit_unsigned_answers(store: Store) -> None:
    """A store that is named after its reference's text holds that reference's answers."""
    if not store.identity.reference or store.folder.name == store.identity.name:
        return
    for file in (*store.folder.glob("cases/*.in"), *store.folder.glob("originals/*.in")):
        if read_origin(file) == CaseOrigin():
            with suppress(OSError):
                _credit_reference(store, file)


def _own_inputs(store: Store) -> Iterator[tuple[Path, bool]]:
    """This problem's inputs in any store, each with whether it is surely legal for this run."""
    now, top = store.identity, store.folder.parent
    alike = top.glob(f"{glob.escape(now.name or ADHOC)}*/cases")
    for folder in sorted({store.folder, *(cases.parent for cases in alike)}):
        is_own = folder == store.folder
        by_keys = True if is_own else legality_by_keys(folder, store.keys)
        if by_keys is not None:
            _require_known_version(folder)
        for path in filter(Path.is_file, folder.glob("cases/*.in")):
            origin = read_origin(path)
            known = [each for each in (origin.found_for, origin.answered_for) if each]
            if origin.found_for is None:
                was_legal = by_keys
                if known and shares_inputs(known[0], now) and by_keys is None:
                    was_legal = legality_by_keys(folder, (folder.name,))
                elif known and now.name and not shares_inputs(known[0], now):
                    continue  # its id has gone to another problem
                if was_legal is not None:
                    is_legal = was_legal and (is_own or not now.generators)
                    yield path, is_legal and not _predates_tests(path, store)
            elif (is_own and not now.name) or any(shares_inputs(each, now) for each in known):
                _require_known_version(folder)
                yield path, _is_legal(origin, origin.found_for, store)


def _is_legal(origin: CaseOrigin, then: Identity, store: Store) -> bool:
    now = store.identity
    if test := origin.input_from:  # it may have been corrected because it was illegal
        return test.digest in now.samples or test.is_unchanged(store.workspace)
    if differ(then.statement, now.statement) or are_unrelated(then.samples, now.samples):
        return False
    # A new generator may mend an illegal one, whose inputs are then not to be trusted.
    is_still_made = not now.generators or (
        bool(then.generators) and set(then.generators) <= set(now.generators)
    )
    return then.inputs == now.inputs or (origin.was_legal and is_still_made)


def _predates_tests(path: Path, store: Store) -> bool:
    """Whether a case is older than the tests.

    With no origin, only the dates can show that a folder was made anew for another problem.
    """
    with suppress(OSError):
        dates = [os.path.getmtime(input) for input, _ in store.test_files]
        return bool(store.identity.name and dates) and path.stat().st_mtime < min(dates)
    return True


def _as_saved(path: Path, store: Store, is_named: bool) -> CaseFile:
    def answered(file: Path) -> CaseFile:
        case, answer = CaseFile(path.name, file, verbatim=True), file.with_suffix(".out")
        return _with_answer(case, answer, store, is_named) if answer.is_file() else case

    original = answered(_original_of(path)) if _original_of(path).is_file() else None
    is_guess = path.stem.endswith(_GUESSED) or original is not None
    return replace(answered(path), may_be_illegal=is_guess, original=original)


def _with_answer(case: CaseFile, answer: Path, store: Store, is_named: bool) -> CaseFile:
    """The case with its answer, if the reference or test that gave that answer is unchanged."""
    assert case.input is not None
    now, origin = store.identity, read_origin(case.input)
    giver, then = origin.answer_from, origin.answered_for
    if now.reference:  # it is asked again, and its answer is then saved
        return replace(case, answer=answer) if giver and giver.digest == now.reference else case
    if now.samples and (sample := now.samples.get(file_digest(case.input))):
        return replace(case, answer=answer) if sample == file_digest(answer) else case
    if is_named and (then is None or (giver and giver.path is None)):
        return replace(case, answer=answer)  # nothing is known against it
    is_for_this = is_named or (then is not None and shares_answers(then, now))
    if giver and is_for_this and giver.is_unchanged(store.workspace):
        return replace(case, answer=answer, notice=Notice("saved answers from", file=giver.path))
    if now.interactor:
        return case
    return replace(case, notice=Notice("saved answer unused", file=giver and giver.path))


def _write_case(store: Store, path: Path, input: bytes, answer: bytes | None) -> None:
    input_from, answer_from = _test_with(store, input)
    origin = CaseOrigin(
        found_for=store.identity,
        was_legal=store.saves_legal,
        input_from=input_from,
        answered_for=store.identity,
        answer_from=None if answer is None else _reference(store) or answer_from,
    )
    # The input goes last: a case exists once it does.
    if answer is not None:
        write_atomically(path.with_suffix(".out"), answer)
    write_origin(path, origin)
    write_atomically(path, input)


def _test_with(store: Store, input: bytes) -> tuple[CaseSource | None, CaseSource | None]:
    """The input and the answer of the problem's test that has this input, if one has."""

    def giver(file: str) -> CaseSource:
        return CaseSource(False, file_digest(Path(file)), from_workspace(store.workspace, file))

    digest = words_digest(input)
    for input_file, answer_file in store.test_files:
        with suppress(OSError, UsageError):
            is_near = len(input) // 2 <= os.path.getsize(input_file) <= 4 * len(input) + 1000
            if is_near and (found := giver(input_file)).digest == digest:
                return found, giver(answer_file) if answer_file else None
    if (answer := store.identity.samples.get(digest)) is not None:
        return CaseSource(False, digest, None), CaseSource(False, answer, None)
    return None, None


def _reference(store: Store) -> CaseSource | None:
    if not store.identity.reference:
        return None
    return CaseSource(
        True, store.identity.reference, from_workspace(store.workspace, store.reference_file)
    )


def _credit_reference(store: Store, file: Path) -> None:
    origin = read_origin(file)
    write_origin(file, replace(origin, answered_for=store.identity, answer_from=_reference(store)))


def _original_of(path: Path) -> Path:
    return path.parent.parent / "originals" / path.name


def _require_known_version(store: Path) -> None:
    try:
        version = (store / "version").read_bytes().strip()
    except OSError:
        return
    if version.isdigit() and int(version) > VERSION:
        raise UsageError(f"{store} was written by a newer judge (format {int(version)}); upgrade")


def _begin(folder: Path) -> None:
    hide_from_git(folder.parent)
    if not (version := folder / "version").exists():
        write_atomically(version, f"{VERSION}\n".encode())
