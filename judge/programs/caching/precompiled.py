"""Precompiled `bits/stdc++.h` and `testlib.h`, which are most of the time of a C++ build.

One stands for the lines that the source opens with, so nothing can have changed what it means.
The first build that could use one is a plain one, and leaves a request for it.
"""

import json
import os
import pickle
import re
import time
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct

from judge.process.backend import open_sandbox
from judge.process.folders import remove_tree
from judge.programs import toolchain
from judge.programs.caching import cache, dependencies
from judge.programs.caching.openings import heavy_openings
from judge.programs.languages import Language
from judge.programs.sources import MIRROR
from judge.storage import cache_folder, write_atomically

MOST_KEPT = 8  # of up to 130 MB each
_HEADER, _TESTLIB, _RECORD = "opening.h", "testlib.h", "read.json"
_MAY_BE_STANDARD = re.compile(r"\w+(?:\.h)?|(?:bits|sys|ext|debug)/.*")
_COMPILER = re.compile(r"(?:.*-)?(?:g|c|clang)\+\+(?:-\d+)?")  # a script might take no options


def headers_folder() -> Path:
    return cache_folder() / "headers"


def requests() -> list[Path]:
    return [path for path in cache.own_entries(headers_folder() / "wanted") if path.is_file()]


def made_headers() -> list[Path]:
    return [each for each in cache.own_entries(headers_folder()) if (each / _HEADER).is_file()]


class Precompiled(Struct, frozen=True):
    language: Language
    argv: Sequence[str]  # the build's own, without its sources and its output
    files: Mapping[str, bytes]

    @property
    def folder(self) -> Path:
        compiler = toolchain.fingerprint(toolchain.locate_tools(self.language).values())
        settings = (toolchain.environment_key(), self.language.compile_env, self.argv)
        return headers_folder() / cache.cache_key(compiler, settings, self.files)

    @property
    def arguments(self) -> tuple[str, ...]:
        return "-include", str(self.folder / _HEADER)

    def read_by_it(self) -> set[str] | None:
        """The files that went into it. None if it is not there, or one of them has changed."""
        folder = self.folder
        try:
            paths, state = json.loads((folder / _RECORD).read_bytes())
            os.utime(folder)
            return set(paths) if state == cache.cache_key(cache.state_of(paths)) else None
        except (OSError, ValueError, TypeError):
            return None

    def request(self) -> None:
        with suppress(OSError):
            if len(requests()) < MOST_KEPT:
                write_atomically(headers_folder() / "wanted" / self.folder.name, pickle.dumps(self))

    def discard(self) -> None:
        remove_tree(str(self.folder))

    def make(self) -> None:
        """Build the header.

        A failure is recorded as having read no file, so it is not tried again.
        """
        began, folder = time.time_ns(), self.folder
        self.discard()
        folder.mkdir(parents=True)
        for name, content in self.files.items():
            (folder / name).write_bytes(content)
        argv = [*self.argv, "-c", "-x", "c++-header", _HEADER, "-o", f"{_HEADER}.gch"]
        with closing(open_sandbox()) as sandbox:
            lists = toolchain.temporary_folder(sandbox)
            # The compiler's list is named by a path that leads up from a folder of the sandbox.
            (draft := sandbox.scratch / "build").mkdir()
            run = toolchain.run_tool(
                sandbox,
                self.language,
                [str(folder / word) if word.startswith(_HEADER) else word for word in argv],
                draft,
                dependencies.listing_variables(lists),
                also_writes=folder,
            )
            read = dependencies.find_dependencies(self.language, self.files, lists, False, argv[1:])
        outside = (path for path in read or () if not path.startswith(str(folder)))
        paths = [] if run.stopped or run.exit_code else sorted(outside)
        state = cache.state_of(paths)
        if not cache.changed_since(began, state):
            write_atomically(folder / _RECORD, json.dumps([paths, cache.cache_key(state)]).encode())


def precompiled_for(
    language: Language, files: Mapping[str, bytes], argv: Sequence[str]
) -> list[Precompiled]:
    """Those that are sure to mean the same, the best first. `files` has the source first."""
    if ".cpp" not in language.extensions or not _COMPILER.fullmatch(Path(argv[0]).stem):
        return []
    openings = heavy_openings(next(iter(files.values())).decode())
    return [*filter(None, (_of_opening(language, files, argv, each) for each in openings))]


def _of_opening(
    language: Language, files: Mapping[str, bytes], argv: Sequence[str], opening: Sequence[str]
) -> Precompiled | None:
    own = {_HEADER: "".join(f"{line}\n" for line in opening).encode()}
    if f'#include "{_TESTLIB}"' in opening:
        own[_TESTLIB] = files.get(_TESTLIB, b"")
        if b"define _TESTLIB_H_" not in own[_TESTLIB]:  # or the source's own line would repeat it
            return None
        parts = re.findall(r'#include "(.+)"', own[_TESTLIB].decode(errors="replace"))
        own |= {name: files[name] for name in parts if name in files and "/" not in name}
    # The folders of the user's own headers are left out, so none there may hide a standard one.
    searched = [word.removeprefix("-I") for word in argv if word.startswith(f"-I{MIRROR}/")]
    inside = (name.removeprefix(f"{each}/") for each in searched for name in files)
    if any(_MAY_BE_STANDARD.fullmatch(name) for name in inside if name not in files):
        return None
    pairs = zip(argv, [*argv[1:], ""], strict=True)
    argv = [word for word, after in pairs if MIRROR not in (after if word == "-iquote" else word)]
    return Precompiled(language, argv, own)
