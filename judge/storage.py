"""Reading people's files, and writing ours so that none is ever seen half-written."""

import codecs
import os
from pathlib import Path

from judge.errors import UsageError
from judge.model import MAX_INPUT_BYTES, MEGABYTE


def cache_folder() -> Path:
    """Where builds and reference answers go. It may not exist yet."""
    if chosen := os.environ.get("JUDGE_CACHE"):
        return Path(chosen).absolute()
    from platformdirs import user_cache_path

    return user_cache_path("judge", appauthor=False)


def write_atomically(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.urandom(6).hex()}.partial")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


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
    """The text and the name of its encoding: the first of UTF-16, UTF-8, CP949, Latin-1 that fits.

    A misread test file is a wrong verdict, and these files have too little prose for a statistical
    detector. docs/architecture.md has the comparison with libraries.
    """
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace"), "UTF-16"
    head = data[:200]
    for zeros, codec in ((head[1::2], "utf-16-le"), (head[0::2], "utf-16-be")):
        if len(head) >= 4 and zeros.count(0) * 2 > len(zeros):
            return data.decode(codec, "replace"), "UTF-16"
    for codec, name in (("utf-8-sig", "UTF-8"), ("cp949", "CP949")):
        try:
            return data.decode(codec), name
        except UnicodeDecodeError:
            continue
    return data.decode("latin-1"), "Latin-1"


def read_text(path: Path, limit: int = MAX_INPUT_BYTES, what: str = "a test file") -> str:
    """Read text however it was saved, with plain newlines."""
    text, _ = decode(read_bytes(path, limit, what))
    return text.replace("\r\n", "\n").replace("\r", "\n")
