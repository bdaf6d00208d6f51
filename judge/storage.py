"""Reading people's files, and writing ours so that none is ever seen half-written."""

import math
import os
import re
import sys
from pathlib import Path
from typing import IO

from judge.errors import UsageError
from judge.model import MAX_INPUT_BYTES, MEGABYTE

_ENCODING_NAMES = {
    "utf_8": "UTF-8",
    "cp949": "CP949",
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16",
    "utf_16_be": "UTF-16",
    "latin_1": "Latin-1",
    "cp932": "Shift_JIS",
    "gb18030": "GBK",
}
# Lower is likelier. The second is for a reading that holds a Chinese or Japanese phrase: GBK read
# as CP949 has some by chance, and Latin-1 read as GBK has none.
_RANKS = {"utf_8": (0, 0), "cp949": (1, 2), "cp932": (3, 2), "gb18030": (3, 2)}
_CJK_PHRASE = re.compile("[ぁ-ヿ一-鿿]{2}")


def cache_folder() -> Path:
    """Where builds and reference answers go. It may not exist yet."""
    if chosen := os.environ.get("JUDGE_CACHE"):  # which may hold files of the user's too
        return Path(chosen, "judge-cache-v1").absolute()
    from platformdirs import user_cache_path

    return user_cache_path("judge", appauthor=False)


def write_atomically(path: Path, data: bytes, keeps_mode: bool = False) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.urandom(6).hex()}.partial")
    try:
        partial.write_bytes(data)
        if keeps_mode and path.exists():
            partial.chmod(path.stat().st_mode)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def try_lock(file: IO[bytes]) -> bool:
    """Lock a file until it is closed. False if another process has the lock."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def read_bytes(path: Path, limit: int, what: str) -> bytes:
    """Read a file that the user pointed at, or say why not."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > limit:
        raise UsageError(f"{path} is larger than {limit // MEGABYTE} MB, the limit for {what}")
    return data


def decode(data: bytes) -> tuple[str, str]:
    """The text of a file, and the name of its encoding."""
    from charset_normalizer import from_bytes

    # Every reading that fits, best first. Without `threshold`, a grid of signs would not be text.
    readings = from_bytes(
        data, cp_isolation=list(_ENCODING_NAMES), threshold=math.inf, preemptive_behaviour=False
    )
    # A test file has too little prose to rank: a UTF-8 "×" would be read as a Korean syllable.
    # NULs are the mark of UTF-16, so there the library's order stands.
    best = min(readings, key=lambda reading: _rank(str(reading), reading.encoding))
    return str(best), _ENCODING_NAMES[best.encoding]


def _rank(text: str, encoding: str) -> int:
    is_ranked = encoding in _RANKS and "\0" not in text
    return _RANKS[encoding][bool(_CJK_PHRASE.search(text))] if is_ranked else 2


def read_text(path: Path, limit: int = MAX_INPUT_BYTES, what: str = "a test file") -> str:
    """Read text however it was saved, with plain newlines."""
    return plain_text(read_bytes(path, limit, what))


def plain_text(data: bytes) -> str:
    text, _ = decode(data)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def tidied(output: str) -> str:
    """A generator's output, with the line ends that it gets when it is used as an input."""
    output = output.replace("\r\n", "\n")
    return output if output.endswith("\n") or not output else output + "\n"
