"""Writing a test set into a folder: all of it, or nothing."""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from judge.errors import UsageError
from judge.workflows.export.results import TestSet

Files = dict[str, bytes]  # by their paths in the folder


def plain_files(test_set: TestSet) -> Files:
    files = {f"{test.name}.in": test.input for test in test_set.tests}
    return files | {f"{test.name}.out": test.answer for test in test_set.tests}


def require_empty(folder: Path) -> None:
    """The folder must be empty, or else one that can be made."""
    nearest = next(each for each in (folder, *folder.absolute().parents) if os.path.lexists(each))
    if not os.path.isdir(nearest):
        raise UsageError(f"{nearest} is not a folder")
    if not os.access(nearest, os.W_OK | os.X_OK | (os.R_OK if nearest == folder else 0)):
        raise UsageError(f"cannot write in {nearest}: permission denied")
    if nearest == folder and (names := os.listdir(folder)):
        raise UsageError(
            f"{folder} already has files, such as {min(names)}: name a new or an empty folder"
        )


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """The files are written into a hidden folder inside it, and moved up once all are whole."""
    require_empty(folder)
    made = [each for each in (folder, *folder.parents) if not os.path.lexists(each)]
    partial, moved = folder / f".{os.urandom(6).hex()}.partial", list[str]()
    try:
        for name, data in files.items():
            (partial / name).parent.mkdir(parents=True, exist_ok=True)
            (partial / name).write_bytes(data)
        for name in os.listdir(partial):
            moved.append(name)
            (partial / name).rename(folder / name)
        partial.rmdir()
    except BaseException as error:
        for name in moved:
            with suppress(OSError):
                (folder / name).rename(partial / name)
        shutil.rmtree(partial, ignore_errors=True)
        for each in made:
            with suppress(OSError):
                each.rmdir()
        if isinstance(error, OSError):
            raise UsageError(f"cannot write in {folder}: {error.strerror}") from None
        raise
