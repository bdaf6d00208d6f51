"""Copying a solution into its problem's folder of solutions."""

import os
from pathlib import Path

from judge.errors import UsageError
from judge.model import MAX_SOURCE_BYTES
from judge.problems.assemble import Assembled, with_solutions
from judge.problems.workspace import check_writable, shown
from judge.storage import read_bytes, write_atomically


def add_solution(assembled: Assembled, file: Path, force: bool) -> Path:
    """Return where the copy is."""
    problem, location = assembled.problem, assembled.location
    assert location is not None
    with_solutions(assembled, [file])  # nothing is copied if it could not be judged
    if not location.solution_folders:
        raise UsageError(f"solutions/{location.id} belongs to another problem of the same name")
    if file.name.startswith("."):
        raise UsageError(f"{file} would be a hidden file among the solutions: rename it")
    data = read_bytes(file, MAX_SOURCE_BYTES, "a source file")
    copy = shown(location.solution_folders[-1] / file.name)
    check_writable(copy)
    if os.path.lexists(copy):
        if copy.resolve() == file.resolve():
            return copy
        if problem.reference and copy.resolve() == problem.reference.path.resolve():
            raise UsageError(f"{copy} is the problem's reference: give your file another name")
        if not force:
            raise UsageError(f"{copy} already exists: pass --force to replace it")
    write_atomically(copy, data)
    return copy
