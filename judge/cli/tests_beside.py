"""The tests that lie beside a solution, and adding them to what `judge test` was given."""

import os
from contextlib import suppress
from pathlib import Path

from judge.cli.output import print_notice
from judge.errors import UsageError
from judge.format.text import is_readable
from judge.notices import Notice
from judge.problems.case_files import case_bytes
from judge.problems.flags import Flags
from judge.problems.identity import case_digests
from judge.problems.loaders.suites.beside import TestsBeside, tests_beside
from judge.problems.problem import CaseFile, Problem
from judge.problems.workspace import shown
from judge.report.messages.words import some
from judge.values import replace


def cases_beside(file: Path) -> tuple[CaseFile, ...]:
    with suppress(UsageError):  # `judge test` will say what is wrong with them
        return tests_beside(file).cases
    return ()


def digests_beside(file: Path) -> dict[str, str]:
    return case_digests(cases_beside(file))


def with_tests_beside(
    file: Path, flags: Flags, problem: Problem | None, passed_over: tuple[str, ...]
) -> Flags:
    """Add the tests beside the file to the samples of `problem`, which the flags made."""
    beside, own = tests_beside(file), case_digests(problem.samples if problem else ())
    wanted: list[CaseFile] = []
    foreign: list[CaseFile] = []
    for case in beside.cases:
        digests = case_digests([case])
        if digests and digests.items() <= own.items():
            continue
        is_foreign = digests.keys() & passed_over or (problem and own and _breaks(problem, case))
        (foreign if is_foreign else wanted).append(case)
    if flags.tests and beside.suite and os.path.samefile(flags.tests, beside.suite):
        return flags
    if foreign and not flags.tests:
        print_notice(Notice("tests left out", place=_place(beside, foreign)))
    if wanted or (beside.suite and not beside.cases):
        print_notice(Notice("tests found", place=_place(beside, wanted)))
    if beside.suite and not (own or foreign):  # it may bring limits too
        return replace(flags, tests=beside.suite)
    return replace(flags, loose_tests=tuple(wanted))


def _place(beside: TestsBeside, cases: list[CaseFile]) -> str:
    if beside.suite and (len(cases) == len(beside.cases) or not all(c.input for c in cases)):
        return str(shown(beside.suite))
    return some(str(each.input) for each in cases)


def _breaks(problem: Problem, case: CaseFile) -> bool:
    """Whether the case is surely no input of this problem."""
    if problem.format is None or not problem.knowledge.is_complete:
        return False
    return not is_readable(problem.format, case_bytes(case)[0].decode(errors="replace"))
