"""Starting the compiler on an edited file while the rest of judge is still being imported.

How a file is built follows from its problem, which takes a while to load. So it is built as it was
the last time. The run then finds that build in the cache; after a wrong guess it makes its own.
"""

import os
import pickle
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from judge.process.pool.pool import Pool
from judge.storage import cache_folder, write_atomically
from judge.values import replace

if TYPE_CHECKING:
    from judge.programs.sources import Source

_PLACES = 64  # files share so many records, which therefore do not pile up


def remember_build(source: "Source") -> None:
    """The record has the time of the file, so it shows whether that has been saved since."""
    with suppress(OSError):
        path, saved = os.path.abspath(source.path), source.path.stat().st_mtime_ns
        set_up = pickle.dumps(replace(source, text=""))
        write_atomically(_record(path), pickle.dumps((path, saved, set_up)))


@contextmanager
def building_early(files: Iterable[str | Path]) -> Iterator[None]:
    """Meanwhile, the first of these files that has been edited is built."""
    with ExitStack() as stack:
        if edited := next(filter(None, map(_edited, files)), None):
            pool = stack.enter_context(closing(Pool(1, ["judge.programs.rebuild"])))
            from judge.programs.rebuild import rebuild

            pool.prepare(ExitStack)
            pool.submit(rebuild, *edited)
        yield


def _edited(file: str | Path) -> tuple[str, bytes] | None:
    with suppress(Exception):  # the record is only a hint, and another release may have left it
        path, saved, set_up = pickle.loads(_record(os.path.abspath(file)).read_bytes())
        if path == os.path.abspath(file) and os.stat(path).st_mtime_ns != saved:
            return path, set_up
    return None


def _record(path: str) -> Path:
    return cache_folder() / "last-builds" / str(zlib.crc32(os.fsencode(path)) % _PLACES)
