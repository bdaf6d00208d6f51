"""Writing a report where the user asked for it."""

from pathlib import Path

from judge.errors import UsageError
from judge.storage import write_atomically


def write_report(path: Path, data: bytes) -> None:
    try:
        if path.is_symlink() or (path.exists() and not path.is_file()):
            path.write_bytes(data)  # such as /dev/stdout, which must not be replaced
        else:
            write_atomically(path, data)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None
