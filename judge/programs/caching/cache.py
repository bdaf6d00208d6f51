"""The build cache. An entry appears whole or not at all, and is checked each time it is used."""

import contextlib
import hashlib
import json
import os
import re
import stat
import tempfile
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from judge.errors import UsageError
from judge.process.folders import remove_tree
from judge.storage import cache_folder, try_lock

_FORMAT = 4
_MANIFEST = ".manifest"
_ABANDONED_SECONDS = 600
_DEPENDS_ON = "depends on"

T = TypeVar("T")
Files = Mapping[str, tuple[bytes, bool]]  # content, and whether it is executable


class Cached(Struct, frozen=True):
    folder: Path
    facts: dict[str, str]


def cache_key(*parts: object) -> str:
    return hashlib.sha256(ascii((_FORMAT, parts)).encode()).hexdigest()[:32]


def own_entries(folder: Path, digits: int = 32) -> list[Path]:
    """What may be deleted from a folder of the cache: only what is named by a key, and no link."""
    is_key = re.compile(f"[0-9a-f]{{{digits}}}").fullmatch
    try:
        with os.scandir(folder) as entries:
            return sorted(Path(e.path) for e in entries if is_key(e.name) and not e.is_symlink())
    except OSError:
        return []


def is_build(folder: Path) -> bool:
    return (folder / _MANIFEST).is_file()


def find(key: str) -> Cached | None:
    for root in _roots(create=False):
        if entry := _verified(root / "builds" / key):
            with contextlib.suppress(OSError):
                os.utime(entry.folder)  # what was used longest ago is removed first
            return entry
    return None


def store(key: str, files: Files, facts: dict[str, str]) -> Cached:
    return _in_a_writable_root(lambda root: _publish(root / "builds" / key, files, facts))


def find_build(key: str) -> Cached | None:
    """The build of this key whose dependencies are still as they were."""
    while (entry := find(key)) and _DEPENDS_ON in entry.facts:
        key = _next_key(key, entry)
    return entry


def store_build(
    key: str, dependencies: set[str] | None, began_ns: int, files: Files, facts: dict[str, str]
) -> Cached:
    """Keep a build for `find_build`, unless what went into it is unknown or changed meanwhile.

    Dependencies are known only after a build. So the entry under `key` just lists them, and the
    build goes under a second key that covers their state. When an edited header brings in further
    ones, the entry under that key is another such list.
    """
    missing = set(dependencies or ())
    while dependencies is not None:
        listing = {_DEPENDS_ON: json.dumps(sorted(missing))}
        entry = find(key) or (store(key, {}, listing) if missing else None)
        if entry and _DEPENDS_ON in entry.facts:
            missing -= set(json.loads(entry.facts[_DEPENDS_ON]))
            key = _next_key(key, entry)
        elif changed_since(began_ns, state_of(dependencies)):
            break
        else:
            return entry or store(key, files, facts)
    return store(os.urandom(16).hex(), files, facts)


def _next_key(key: str, listing: Cached) -> str:
    paths = json.loads(listing.facts[_DEPENDS_ON])
    return cache_key(key, paths, state_of(paths))


@contextlib.contextmanager
def claimed(name: str, patience: float) -> Iterator[bool]:
    """Lock a piece of work, waiting up to `patience`. False if another process still holds it."""
    with contextlib.ExitStack() as held:
        is_ours, deadline = True, time.monotonic() + patience
        with contextlib.suppress(OSError):  # with no lock, the work is merely done twice
            (locks := cache_folder() / "locks").mkdir(parents=True, exist_ok=True)
            lock = held.enter_context(open(locks / name, "ab"))
            while not (is_ours := try_lock(lock)) and time.monotonic() < deadline:
                time.sleep(0.01)
        yield is_ours


def tool_cache(name: str) -> Path:
    """A lasting folder for a compiler that keeps a cache of its own."""

    def make(root: Path) -> Path:
        (folder := root / "tools" / name).mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        return folder

    return _in_a_writable_root(make)


def state_of(paths: Iterable[str]) -> list[tuple[int, int, int] | None]:
    """The files' state, which changes once any is edited, replaced, made or removed."""
    stats = map(_stat, paths)
    return [each and (each.st_size, each.st_mtime_ns, each.st_ctime_ns) for each in stats]


def changed_since(began_ns: int, states: Iterable[tuple[int, int, int] | None]) -> bool:
    return any(state and state[2] >= began_ns for state in states)


def _stat(path: str) -> os.stat_result | None:
    try:
        return os.stat(path)
    except (OSError, ValueError):
        return None


def _in_a_writable_root(write: Callable[[Path], T]) -> T:
    errors = []
    for root in _roots(create=True):
        try:
            return write(root)
        except OSError as error:
            errors.append(error)
    raise UsageError(
        f"cannot write to the build cache {cache_folder()}: {errors[0].strerror}; "
        "free some space, or set JUDGE_CACHE to another folder"
    )


def _roots(create: bool) -> Iterator[Path]:
    """The user's cache, then a private temporary one for when that is full or read-only."""
    yield cache_folder()
    user = os.getuid() if hasattr(os, "getuid") else None
    try:
        spare = Path(tempfile.gettempdir(), f"judge-cache-{user or 0}")
        if create:
            spare.mkdir(mode=0o700, exist_ok=True)
        info = spare.lstat()
    except OSError:
        return
    # Programs are run from it, so nobody else may have made it.
    if stat.S_ISDIR(info.st_mode) and (
        user is None or (info.st_uid == user and not info.st_mode & 0o022)
    ):
        yield spare


def _verified(folder: Path) -> Cached | None:
    try:
        checksum, _, body = (folder / _MANIFEST).read_bytes().partition(b"\n")
        if int(checksum) != zlib.crc32(body):
            return None
        facts, files = json.loads(body)
        for name, (crc, executable) in files.items():
            path = folder / name
            if zlib.crc32(path.read_bytes()) != crc:
                return None
            if executable and not path.stat().st_mode & stat.S_IXUSR:
                return None
    except (OSError, ValueError):
        return None
    return Cached(folder, facts)


def _publish(folder: Path, files: Files, facts: dict[str, str]) -> Cached:
    staging = folder.parent / ".staging"
    staging.mkdir(parents=True, exist_ok=True)
    _sweep(staging)
    draft, damaged = (staging / os.urandom(8).hex() for _ in range(2))
    try:
        draft.mkdir()
        for name, (content, executable) in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(content)
            if executable:
                (draft / name).chmod(0o755)
        listing = {name: (zlib.crc32(data), runs) for name, (data, runs) in files.items()}
        body = json.dumps([facts, listing]).encode()
        (draft / _MANIFEST).write_bytes(b"%d\n%s" % (zlib.crc32(body), body))
        try:
            draft.rename(folder)
        except OSError:
            if entry := _verified(folder):  # another judge was first
                return entry
            with contextlib.suppress(FileNotFoundError):
                folder.rename(damaged)
            try:
                draft.rename(folder)
            except OSError:
                if entry := _verified(folder):
                    return entry
                raise
        return Cached(folder, facts)
    finally:
        _discard(draft)
        _discard(damaged)


def _sweep(staging: Path) -> None:
    """Remove the drafts of judges that were killed while they wrote one."""
    for path in own_entries(staging, digits=16):
        with contextlib.suppress(OSError):
            if time.time() - path.lstat().st_mtime > _ABANDONED_SECONDS:
                _discard(path)


def _discard(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        remove_tree(str(path))
    else:
        path.unlink(missing_ok=True)
