"""CPH's .prob files, as src/types.ts and src/utils/customChecker.ts in agrawal-d/cph use them."""

import json
import os
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from judge.checkers.kinds import Tool
from judge.checkers.tools import read_helper
from judge.errors import UsageError
from judge.model import MEGABYTE
from judge.problems.case_files import written_cases
from judge.problems.description import Description
from judge.problems.loaders.companion_files import NamesFiles
from judge.problems.loaders.settings import MAX_MEMORY_MB, MAX_SECONDS
from judge.problems.parts import ErrorSource, Parts
from judge.problems.problem import CaseFile, Needs
from judge.programs.languages import Languages
from judge.programs.sites.profiles import companion_seconds
from judge.schemas import Flag, Text, read_table
from judge.storage import read_text
from judge.values import replace

_Amount = Annotated[float, "a number"]


@dataclass(frozen=True)
class _CphProblem(NamesFiles):
    tests: Annotated[list[dict[str, Any]], "a list of tables"]
    name: Text = ""
    url: Text = ""
    timeLimit: _Amount = 0  # milliseconds
    memoryLimit: _Amount = 0  # megabytes
    interactive: Flag = False
    customCheckerPath: Text = ""


def read_cph_problem(path: Path, languages: Languages) -> Description:
    said = read_table(_CphProblem, _document(path), path, foreign=True)
    found = Description(
        ErrorSource(),
        Parts(),
        said.name,
        _within(companion_seconds(said.url, said.timeLimit), MAX_SECONDS),
        _within(said.memoryLimit, MAX_MEMORY_MB),
        _cases(path, said.tests),
        needs=Needs(interactive=said.interactive),
        url=said.url,
        files=said.files,
    )
    if not (name := said.customCheckerPath.strip()):
        return found
    # CPH asks for an absolute path. Any other is taken from the solution's folder.
    checker = (path.parent.parent if path.parent.name == ".cph" else path.parent) / name
    if not os.path.isfile(checker):
        lacking = f"{path.name} names the checker {name}, which is not there"
        return replace(found, needs=replace(found.needs, many_answers=lacking))
    return replace(found, checker=Tool(read_helper(checker, languages, language="python"), "cph"))


def with_cph_test(path: Path, input: str, answer: str | None) -> bytes:
    """CPH tells tests apart by `id`, which it takes from the clock."""
    document = _document(path)
    ids = (each["id"] + 1 for each in document["tests"] if type(each.get("id")) is int)
    new_id = max([time.time_ns() // 10**6, *ids])
    document["tests"].append({"input": input, "output": answer or "", "id": new_id})
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="backslashreplace")  # which spells a lone surrogate as JSON does


def _document(path: Path) -> Any:
    try:
        return json.loads(read_text(path, 64 * MEGABYTE, "a file of tests"))
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path} is not valid JSON: {error}") from None


def _cases(path: Path, tables: list[dict[str, Any]]) -> tuple[CaseFile, ...]:
    """A test that was added in the editor and not filled in has an empty answer, or no input."""
    pairs = [
        ["" if each.get(key) is None else each[key] for key in ("input", "output")]
        for each in tables
    ]
    if not all(isinstance(text, str | int) for pair in pairs for text in pair):
        raise UsageError(f"{path}: each test's `input` and `output` must be text")
    texts = ((str(given), str(wanted)) for given, wanted in pairs if (given, wanted) != ("", ""))
    return written_cases((given, wanted if wanted.strip() else None) for given, wanted in texts)


def _within(amount: float, most: float) -> float | None:
    return min(amount, most) if amount >= 0.001 else None
