"""Whether a file still answers the problem of a remembered call, as people reuse file names."""

import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields
from itertools import islice
from pathlib import Path
from typing import Any

from judge.cli.flags import OF_THE_SEARCH, SET_UP, ProblemFlags
from judge.cli.pasted_text import given_flags
from judge.cli.remembered.calls import Call, written_at
from judge.cli.tests_beside import cases_beside, digests_beside
from judge.errors import JudgeError, UsageError
from judge.problems.assemble import Assembled, assemble, with_solutions
from judge.problems.case_files import case_bytes
from judge.problems.identity import (
    Tests,
    are_unrelated,
    case_digests,
    differ,
    is_revision,
    match,
)
from judge.problems.problem import CaseFile, Problem
from judge.problems.store.cases import credit_unsigned_answers
from judge.problems.store.snapshots import (
    Program,
    Snapshot,
    is_same_code,
    is_small_edit,
    source_text,
)
from judge.problems.workspace import find_workspace, from_workspace
from judge.values import replace

_MOST_SAMPLES, _MOST_BYTES = 12, 50_000
_COPYING_SECONDS = 0.2  # files that are copied together get dates this close


@dataclass(frozen=True)
class CallCheck:
    snapshot: Snapshot  # to keep with the call. It moves on only with what was shown
    doubt: str = ""  # why the call cannot be used


def take_snapshot(file: Path, assembled: Assembled, passed_over: tuple[str, ...] = ()) -> Snapshot:
    def copy(path: Path) -> Program:
        return Program(from_workspace(find_workspace(), path), source_text(path))

    reference, beside = assembled.problem.reference, digests_beside(file)
    return Snapshot(
        copy(file),
        copy(reference.path) if reference else Program(),
        assembled.identity,
        beside,
        tuple(each for each in passed_over if each in beside),
    )


def assemble_call(call: Call, given: Mapping[str, Any] | None = None) -> Assembled:
    known = {each.name for each in fields(ProblemFlags)}
    options = {key: v for key, v in {**call.options, **(given or {})}.items() if key in known}
    file = find_workspace() / call.snapshot.solution.file if call.snapshot else None
    return assemble(call.problem, replace(given_flags(**options), solution=file))


def check_call(
    file: Path, call: Call, given: Mapping[str, Any], has_rival: bool = False
) -> CallCheck:
    """Check that a call fits the file.

    `given` overrides its options; `has_rival` says that other options were typed since.
    """
    then, text = call.snapshot or Snapshot(), source_text(file)
    if is_same_code(then.solution.text, text):
        return CallCheck(then)
    try:
        assembled = assemble_call(call, given)
    except UsageError as error:
        return CallCheck(then, f"{file} has changed, and with its last options: {error}")
    now = take_snapshot(file, assembled, then.passed_over)
    is_edit = is_small_edit(then.solution.text, text)
    is_alone = _has_one_source(call) and not has_rival
    is_replaced = _is_replaced(then, now)
    is_rest_same = then.identity == now.identity or (is_alone and not is_replaced)
    has_new_tests = bool(now.beside.keys() - then.beside.keys() - now.identity.samples.keys())
    if is_edit and is_rest_same and not (has_new_tests or has_rival):
        return CallCheck(now)
    from judge.workflows.probe import DoesNotCompile

    # Where nothing of the old problem is left, the file has only to fit the new samples.
    known = Snapshot(identity=now.identity) if is_replaced else then
    try:
        if (is_alone or not is_replaced) and _gives_answers_of(known, file, assembled):
            return CallCheck(now)
    except DoesNotCompile:  # that is its verdict for any problem
        return CallCheck(then)
    what = "has changed, as have its tests or options" if is_edit else "was rewritten"
    return CallCheck(then, f"{file} {what}, so it may be for another problem now")


def check_reference(call: Call, given: Mapping[str, Any]) -> CallCheck:
    """Check that a call's reference still answers its problem: files may share a `brute.py`."""
    then = call.snapshot or Snapshot()
    old, path = then.reference.text, find_workspace() / then.reference.file
    if not old or not os.path.isfile(path):
        return CallCheck(then)
    text = source_text(path)
    if is_same_code(old, text) or is_small_edit(old, text):
        return CallCheck(then)
    from judge.workflows.probe import DoesNotCompile

    with suppress(UsageError, DoesNotCompile):  # the run will say what is wrong
        if _gives_answers_of(then, path, assemble_call(call, given)):
            return CallCheck(replace(then, reference=replace(then.reference, text=text)))
        why = f"the reference {path.name} was rewritten, so it may be for another problem now"
        return CallCheck(then, why)
    return CallCheck(then)


def with_snapshot(file: Path, call: Call, is_latest: bool) -> Call:
    """The call with a snapshot, which version 1 lacks.

    A file no newer than the record is as the latest call saw it.
    """
    if call.snapshot:
        return call
    try:
        assembled = assemble_call(call)
    except UsageError:  # one of its files is gone
        assembled = assemble_call(Call())
    if assembled.store:
        credit_unsigned_answers(assembled.store)
    now, flags = take_snapshot(file, assembled), assembled.flags
    date = written_at(find_workspace(), file) + _COPYING_SECONDS

    def is_newer(*paths: Path | None) -> bool:
        return any(path and os.path.getmtime(path) > date for path in paths)

    problem = assembled.problem
    tests = flags.tests if flags.tests and os.path.isfile(flags.tests) else None
    if is_newer(flags.statement, flags.description, tests, *(c.answer for c in problem.samples)):
        now = replace(now, identity=replace(now.identity, samples={}))
    if problem.reference and is_newer(problem.reference.path):
        now = replace(now, reference=Program())
    if is_newer(file) or not is_latest:
        now = replace(now, solution=Program(), beside={})
    return replace(call, snapshot=now)


def _has_one_source(call: Call) -> bool:
    """Whether all that the call says of the problem is in one place, such as a folder of tests."""
    said = call.options.keys() - {*SET_UP, *OF_THE_SEARCH}
    if call.problem is not None:
        return not said
    return len(said) == 1 and said <= {"statement", "description", "tests"}


def _is_replaced(then: Snapshot, now: Snapshot) -> bool:
    """Whether the call's folder, statement or tests now hold another problem."""
    old, new = then.identity, now.identity
    if old.name:
        return not is_revision(old, new)
    if old.samples and new.samples:
        return are_unrelated(old.samples, new.samples)
    return differ(old.statement, new.statement) and differ(old.layout, new.layout)


def _gives_answers_of(then: Snapshot, file: Path, assembled: Assembled) -> bool:
    """Compare the file with the samples and programs of a snapshot. Raises DoesNotCompile."""
    from judge.workflows.probe import agrees, answers, some_inputs

    with suppress(JudgeError):
        problem = with_solutions(assembled, [file]).problem
        beside = () if problem.samples else _cases_beside(file, then)
        samples = [*_unchanged(problem.samples or beside, then.identity.samples or then.beside)]
        examples = [*islice((each for each in samples if each[1] is not None), _MOST_SAMPLES)]
        inputs = some_inputs(problem)
        # One short answer may be right by chance. Tests beside a file may be another problem's.
        is_weak = bool(inputs) and bool(beside or (then.reference.text and len(examples) == 1))
        if examples and not is_weak and agrees(problem, examples, are_samples=True):
            return True
        inputs = inputs or [input for input, _ in samples[:_MOST_SAMPLES]]
        if problem.interactor:
            is_same = match(then.identity.interactor, assembled.identity.interactor)
            return is_same and agrees(problem, [(each, None) for each in inputs])
        for old in (then.reference, then.solution) if inputs else ():
            known = answers(_with_copy(assembled, old), inputs) if old.text else []
            if known and agrees(problem, known):
                return True
            if known and match(then.identity.reference, assembled.identity.reference):
                break  # the reference still stands, and the old solution would need a build
    return False


def _cases_beside(file: Path, then: Snapshot) -> tuple[CaseFile, ...]:
    return tuple(
        case
        for case in cases_beside(file)
        if case_digests([case]).keys().isdisjoint(then.passed_over)
    )


def _unchanged(cases: tuple[CaseFile, ...], known: Tests) -> Iterator[tuple[str, str | None]]:
    for case in cases:
        is_small = all(os.path.getsize(f) <= _MOST_BYTES for f in (case.input, case.answer) if f)
        if is_small and case_digests([case]).items() <= known.items():
            input, answer = ((each or b"").decode(errors="replace") for each in case_bytes(case))
            yield input, answer or None


def _with_copy(assembled: Assembled, program: Program) -> Problem:
    """The problem with the copy as its one solution. It finds its libraries where they were."""
    original = find_workspace() / program.file
    if source_text(original) == program.text:  # it is built already
        return with_solutions(assembled, [original]).problem
    include = [*filter(os.path.isdir, [original.parent]), *(assembled.flags.include or ())]
    assembled = replace(assembled, flags=replace(assembled.flags, include=include))
    with tempfile.TemporaryDirectory() as folder:
        (copy := Path(folder, original.name or "copy")).write_bytes(
            program.text.encode(errors="replace")
        )
        return with_solutions(assembled, [copy]).problem
