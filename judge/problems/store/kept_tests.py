"""Which of a user's tests `--keep` added: an empty file for each in .judge/.kept-v1/.

Another tool's layout has no room for such a mark. Unlike a sample, a kept test does not show that
its input is legal, nor which problem this is.
"""

import os
from collections.abc import Iterable
from pathlib import Path

from judge.problems.case_files import case_bytes
from judge.problems.identity import case_digests
from judge.problems.problem import CaseFile
from judge.problems.workspace import STORE, find_workspace, hide_from_git, is_installed
from judge.storage import write_atomically
from judge.values import replace


def mark_as_kept(case: CaseFile) -> None:
    """Raises OSError."""
    if not is_installed(folder := _folder()):
        hide_from_git(folder.parent)
        write_atomically(folder / _mark(case), b"")


def kept_among(cases: Iterable[CaseFile]) -> tuple[CaseFile, ...]:
    """A test whose input or answer has been edited since is the user's own."""
    folder = _folder()
    marks = set(os.listdir(folder)) if os.path.isdir(folder) else ()
    return tuple(case for case in cases if marks and _mark(case) in marks)


def without_files(case: CaseFile) -> CaseFile:
    """The case as text, so that a new answer of the reference is never written over the user's."""
    input, answer = case_bytes(case)
    written = input.decode(), None if answer is None else answer.decode()
    return replace(case, input=None, answer=None, written=written)


def _folder() -> Path:
    return find_workspace() / STORE / ".kept-v1"


def _mark(case: CaseFile) -> str:
    return "".join(f"{input}-{answer}" for input, answer in case_digests([case]).items())
