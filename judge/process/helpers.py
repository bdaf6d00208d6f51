"""What both slots need in order to start their helper process and their programs."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from judge.process.backend import Launch, LaunchError


def helper_command(module: str, *args: str) -> list[str]:
    """Run `main` of a module in this folder, on a bare interpreter that has not loaded `judge`."""
    code = (
        f"import sys; sys.path.append(sys.argv[1]); from process.{module} import main; "
        "sys.path.pop(); main()"
    )
    flags = "-ISB" if sys.dont_write_bytecode else "-IS"
    return [sys.executable, flags, "-c", code, str(Path(__file__).parent.parent), *args]


def make_scratch() -> Path:
    try:
        return Path(tempfile.mkdtemp(prefix="judge-")).resolve()
    except OSError as error:
        raise LaunchError(
            f"cannot make a scratch folder: {error.strerror}; set TMPDIR to a folder with room"
        ) from None


def resolved_argv(launch: Launch) -> list[str]:
    program, *args = launch.argv
    if os.path.dirname(program):
        return [os.path.join(launch.cwd, program), *args]
    found = shutil.which(program, path=launch.env.get("PATH"))
    if found is None:
        raise LaunchError(f"cannot start {program}: it is not on PATH")
    return [os.path.abspath(found), *args]
