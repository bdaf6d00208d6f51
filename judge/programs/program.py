"""A built program: its command, its environment and the files that it expects around it."""

import os
import posixpath
import re
import shutil
import sys
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from judge.model import Limits
from judge.process.backend import backend_name
from judge.process.sandbox import Launch
from judge.programs.caching.cache import tool_cache
from judge.programs.file_io.local_files import (
    MAX_PARENTS,
    LocalFile,
    local_files,
    looks_beside_itself,
)
from judge.programs.sources import MIRROR, Source, built_name
from judge.programs.toolchain import expand, minimal_environment

_SANITIZER_OPTIONS = {
    # Solutions never free their memory, and need not. A failed assertion aborts, and only the
    # stack that is then printed leads from the library to the user's line.
    "ASAN_OPTIONS": (
        "detect_leaks=0:handle_abort=1:quarantine_size_mb=64:print_legend=0:color=never"
    ),
    "UBSAN_OPTIONS": "print_stacktrace=1:color=never",
}
_NEEDS_SEMAPHORES = re.compile(r"\b(?:multiprocessing|ProcessPoolExecutor|sem_open|shm_open)\b")


class Program(Struct, frozen=True, dict=True):
    source: Source
    folder: Path  # the cache entry
    entry: str  # the file in `folder` that is run, or the JVM main class
    sanitized: bool
    runtime: str = ""  # where the first word of the run command was found
    refusal: str = ""  # the error that the site's compiler would give

    def command(self, limits: Limits) -> tuple[str, ...]:
        first, *rest = expand(self.source.language.run, self._values(limits))
        return (self.runtime or first, *rest)

    def environment(self, limits: Limits, scratch: Path) -> dict[str, str]:
        env = minimal_environment(scratch)
        if variables := self.source.language.env:
            env |= zip(variables, expand(variables.values(), self._values(limits)), strict=True)
        if self._uses_numba:
            env["NUMBA_CACHE_DIR"] = str(tool_cache("numba"))
        return env | _SANITIZER_OPTIONS if self.sanitized else env

    def launch(self, limits: Limits, scratch: Path, args: Sequence[str] = ()) -> Launch:
        """A run in `scratch`, which `lay_out` has prepared."""
        argv = (*self.command(limits), *args)
        env = self.environment(limits, scratch)
        return Launch(argv, scratch, env, limits, writable=self._writable)

    def working_folder(self, top: Path) -> Path:
        """Make a folder that is deep enough in `top` for names such as `../input.txt`."""
        (folder := top.joinpath(*["run"] * self.parents)).mkdir(parents=True)
        return folder

    def lay_out(
        self,
        scratch: Path,
        supplied: Collection[LocalFile],
        *,
        parents: int = 0,
        copy_of: bytes | None = None,
        streams: Sequence[Path] = (),
    ) -> None:
        """Make the supplied files, and the folders of the output files.

        With `copy_of`, an input file holds that and an output file is empty. Otherwise they are
        links to stdin and stdout, which serve any number of cases: symbolic on the Linux backend,
        and elsewhere hard links to a warm worker's `streams`.
        `parents` is how many folders above `scratch` belong to the run too.
        """
        if self._runs_from_scratch:
            shutil.copytree(self.folder, scratch, dirs_exist_ok=True)
        for file in self.local_files:
            path, is_supplied = scratch / file.name, file in supplied
            if file.name.count("../") > parents or os.path.lexists(path):
                continue
            with suppress(FileExistsError, NotADirectoryError):  # names that contradict each other
                if is_supplied or file.is_output:
                    path.parent.mkdir(parents=True, exist_ok=True)
                if not is_supplied:
                    continue
                if copy_of is not None:
                    path.write_bytes(b"" if file.is_output else copy_of)
                elif backend_name() == "linux":
                    path.symlink_to("/dev/stdout" if file.is_output else "/dev/stdin")
                elif streams:
                    os.link(streams[file.is_output], path)

    def with_own_name(self, text: bytes) -> bytes:
        """Make a message give the paths of the user's files, not of their copies in the cache."""
        paths = {**dict(self.source.originals), built_name(self.source): self.source.path}

        def original(found: re.Match[bytes]) -> bytes:
            name = posixpath.normpath(found[found.lastindex or 0].decode(errors="replace"))
            path = paths.get(name.replace("\\", "/"), name.removeprefix(MIRROR))
            return str(path).encode(errors="replace")

        return self._copy_name.sub(original, text) if text else text

    @cached_property
    def local_files(self) -> tuple[LocalFile, ...]:
        files = local_files(self.source.text, self.source.language.family)
        by_name = {file.name: file for file in (*files, *self.task_files)}
        return tuple(file for file in by_name.values() if not Path(file.name).anchor)

    @cached_property
    def task_files(self) -> list[LocalFile]:
        return self.source.task_files.named_in(self.source.text, self.source.language.family)

    @cached_property
    def parents(self) -> int:
        climbs = (file.name.count("../") for file in self.local_files)
        return min(max(climbs, default=0), MAX_PARENTS)

    @cached_property
    def _copy_name(self) -> re.Pattern[bytes]:
        folders = rb"(?:file://)?%s[/\\]" % re.escape(os.fsencode(self.folder))
        folders += rb"|/[\w/.-]{0,200}/judge-\w+/[\w/]{0,40}(?:\./)?|\./"
        own = re.escape(built_name(self.source).encode())
        names = (name for name, _ in self.source.originals if not name.startswith(MIRROR))
        escaped = (re.escape(name.encode(errors="replace")) for name in names)
        libraries = b"|".join(escaped).replace(b"/", rb"[/\\]") or b"(?!)"
        # With no folder, a library's name must have a line number: a program may print any word.
        return re.compile(
            rb'(?:%s)?(%s/[^:"\n]*)|(?:%s|\b)(%s)\b|(?:%s)(%s)\b|(?<![\w/.-])(%s)(?=:\d)'
            % (folders, MIRROR.encode(), folders, own, folders, libraries, libraries)
        )

    @cached_property
    def _runs_from_scratch(self) -> bool:
        """A script that looks for input.txt beside itself is run from a copy that has one."""
        is_script = self.entry == built_name(self.source)
        return is_script and bool(self.local_files) and looks_beside_itself(self.source.text)

    @cached_property
    def _writable(self) -> tuple[Path, ...]:
        needs_semaphores = self._uses_numba or _NEEDS_SEMAPHORES.search(self.source.text)
        caches = (tool_cache("numba"),) if self._uses_numba else ()
        return (*([Path("/dev/shm")] if needs_semaphores else []), *caches)

    @cached_property
    def _uses_numba(self) -> bool:
        """What it compiles is kept from run to run, as AtCoder keeps it."""
        return self.source.language.family == "python" and "numba" in self.source.text

    def _values(self, limits: Limits) -> dict[str, str]:
        language = self.source.language
        memory = min(limits.memory_mb, 16384)
        stack = int(max(1, min(language.stack_mb, memory / 2)))
        return {
            "python": sys.executable,
            "folder": "." if self._runs_from_scratch else str(self.folder),
            "entry": self.entry,
            "memory_mb": str(int(memory)),
            # A collector that knows its room clears garbage before that can pass the limit.
            "heap_mb": str(int(max(memory - language.runtime_mb, memory / 2, 8))),
            "stack_mb": str(stack),
            "stack_kb": str(stack * 1024),
        }
