"""The name of a problem's folder in .judge/. Saved timings are found by it, so it never changes."""

import json
import re
from pathlib import Path

from judge.problems.case_files import case_bytes
from judge.problems.find import fingerprint
from judge.problems.problem import ADHOC, Problem
from judge.values import replace


def options_mark(
    problem: Problem, typed: tuple[str, str] | None, described: bool, tests: bool
) -> str:
    """A digest of the options' content.

    `typed` is --format and --where, where they are the whole description.
    """
    sources = [problem.reference, *problem.generators]
    sources += [problem.interactor.source] if problem.interactor else []
    format = problem.format
    texts = typed or ((format.text.strip(), format.where.strip()) if format else ("", ""))
    parts = [*texts, *(each.text for each in sources if each)]
    if described and not problem.reference:
        parts += (repr(case_bytes(case)) for case in problem.samples)
    if tests and not problem.reference:
        parts += _test_files(problem)
    return fingerprint(*parts)


def adhoc_keys(
    problem: Problem, typed: tuple[str, str] | None, described: bool, tests: bool
) -> tuple[str, ...]:
    """What leads a problem with no folder to the cases that were saved with no origin."""
    alone = replace(problem, reference=None)
    keys = [f"{ADHOC}-{options_mark(alone, typed, described, each)}" for each in {tests, False}]
    keys += [f"reference {fingerprint(problem.reference.text)}"] if problem.reference else []
    return (*keys, f"tests {fingerprint(*_test_files(problem))}") if tests else tuple(keys)


def legality_by_keys(folder: Path, keys: tuple[str, ...]) -> bool | None:
    """Whether a folder's cases with no origin were legal. None: they are not for `keys`."""
    try:
        about = json.loads((folder / "belongs-to.json").read_bytes())
        theirs, were_legal = about["keys"], not about.get("unproven")
    except (OSError, ValueError, LookupError, TypeError):
        theirs, were_legal = None, True
    if folder.name in keys or (isinstance(theirs, list) and any(k in theirs for k in keys)):
        return were_legal
    # With no keys, it may be that of another problem of this name.
    return False if theirs is None and re.sub(r"-[0-9a-f]{6}$", "", folder.name) in keys else None


def _test_files(problem: Problem) -> list[str]:
    files = (file for case in problem.samples for file in (case.input, case.answer) if file)
    stats = [f"{file.resolve()} {file.stat().st_size} {file.stat().st_mtime_ns}" for file in files]
    return [*stats, *(repr(case.written) for case in problem.samples if case.written)]
