"""CompetiTest's single file, as lua/competitest/testcases.lua in xeluxee/competitest.nvim has it.

It is MessagePack: a Lua table from each test's number to its `input` and `output`.
"""

from pathlib import Path
from typing import Any

import msgspec

from judge.errors import UsageError
from judge.model import MEGABYTE
from judge.problems.case_files import written_cases
from judge.problems.description import Description
from judge.problems.parts import ErrorSource, Parts
from judge.storage import read_bytes

_Tests = dict[int, dict[str, Any]]


def read_competitest_file(path: Path) -> Description:
    tests = (each for _, each in sorted(_tests(path).items()))
    pairs = [(each.get("input", ""), each.get("output")) for each in tests]
    if not all(
        isinstance(given, str) and isinstance(wanted, str | None) for given, wanted in pairs
    ):
        raise UsageError(f"{path}: each test's `input` and `output` must be text")
    return Description(ErrorSource(), Parts(), samples=written_cases(pairs))


def with_competitest_test(path: Path, input: str, answer: str | None) -> bytes:
    tests = _tests(path)
    test = {"input": input, "output": answer} if answer else {"input": input}
    return msgspec.msgpack.encode(tests | {max(tests, default=-1) + 1: test})


def _tests(path: Path) -> _Tests:
    data = read_bytes(path, 64 * MEGABYTE, "a file of tests")
    try:
        table = msgspec.msgpack.decode(data)
        # Lua writes a table that is numbered from 1 with no gap as a list.
        return msgspec.convert(dict(enumerate(table, 1)) if type(table) is list else table, _Tests)
    except (ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise UsageError(f"{path} is no file of CompetiTest's: {error}") from None
