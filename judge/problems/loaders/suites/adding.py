"""Adding one test after a solution's others, in their layout."""

import os
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from judge.errors import UsageError
from judge.model import MEGABYTE
from judge.problems.case_files import case_bytes, read_cases
from judge.problems.loaders.suites.beside import TestsBeside, tests_beside
from judge.problems.loaders.suites.files import read_suite, with_test
from judge.problems.loaders.suites.next_names import next_names
from judge.problems.problem import CaseFile
from judge.problems.workspace import check_writable
from judge.programs.languages import Languages
from judge.storage import write_atomically

# An editor shows the whole of a suite, and reads it again for each run.
_MOST_IN_A_SUITE, _MOST_IN_FILES = 100_000, 10 * MEGABYTE


class Added(Struct, frozen=True):
    case: CaseFile
    place: Path  # its input file, or the suite that holds it
    written: tuple[Path, ...] = ()  # none if the input was there already


def add_test(
    solution: Path, named: Path | None, input: bytes, answer: bytes | None, languages: Languages
) -> Added:
    """Add to the tests that --tests has `named`, or else to those beside the solution.

    Raises UsageError or OSError, and has then changed nothing.
    """

    def read() -> TestsBeside:
        if named is None:
            return tests_beside(solution)
        is_folder = os.path.isdir(named)
        return TestsBeside(
            named, read_cases(named) if is_folder else read_suite(named, languages).samples
        )

    def find(tests: TestsBeside, written: tuple[Path, ...] = ()) -> Added | None:
        same = (c for c in tests.cases if _words(case_bytes(c)[0]) == _words(input))
        return next((Added(c, c.input or tests.suite or solution, written) for c in same), None)

    before = read()
    if known := find(before):
        return known
    suite = before.suite if before.suite and os.path.isfile(before.suite) else None
    most = _MOST_IN_A_SUITE if suite else _MOST_IN_FILES
    if len(input) + len(answer or b"") > most:
        raise UsageError(f"it is larger than {most:,} bytes")
    try:
        texts = input.decode(), None if answer is None else answer.decode()
    except UnicodeDecodeError:
        raise UsageError("it is not UTF-8 text") from None
    if suite:
        contents = {suite.resolve(): with_test(suite, *texts)}
    else:
        free = (pair for pair in next_names(solution, before.cases) if not _is_taken(*pair))
        pair = zip(next(free), (input, answer), strict=True)
        contents = {path: data for path, data in pair if data is not None}
    earlier = {path: path.read_bytes() for path in contents if path.exists()}
    added = None
    try:
        for path, data in contents.items():  # the input first: an answer alone is an error
            _write(path, data)
        if set(before.cases) <= set((after := read()).cases) or suite:
            added = find(after, tuple(contents))
    finally:
        if added is None:
            _undo(contents, earlier)
    if added is None:
        raise UsageError(f"{next(iter(contents))} would not be found with its other tests")
    return added


def _words(input: bytes) -> list[list[bytes]]:
    return [line.split() for line in input.rstrip().splitlines()]


def _is_taken(input: Path, answer: Path) -> bool:
    """A stray file with another of the usual endings would be read as the answer."""
    others = (input.with_suffix(each) for each in (".out", ".ans") if input.suffix == ".in")
    return any(map(os.path.lexists, (input, answer, *others)))


def _write(path: Path, data: bytes) -> None:
    check_writable(path)
    if path.exists() and not os.access(path, os.W_OK):
        raise UsageError(f"{path} is read-only")
    write_atomically(path, data, keeps_mode=True)


def _undo(contents: dict[Path, bytes], earlier: dict[Path, bytes]) -> None:
    for path in reversed(contents):
        with suppress(OSError):
            if path not in earlier:
                path.unlink()
            elif path.read_bytes() != earlier[path]:
                write_atomically(path, earlier[path], keeps_mode=True)
