"""Gathering the local files that a generator or tool needs, so that its Source stands alone."""

import re
from pathlib import Path

from judge.checkers.stand_in import TESTLIB
from judge.errors import UsageError
from judge.model import MAX_SOURCE_BYTES
from judge.programs.sources import Source
from judge.storage import read_text
from judge.values import replace

_TESTLIB_FOLDERS = (".", "third_party/testlib", "testlib", "files", "include", "lib")
_SYSTEM_FOLDERS = ("/usr/local/include", "/usr/include")
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*(?:"([^"\n]+)"|<([^>\n]*testlib\.h)>)', re.M)
_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w, \t]+))", re.M)


class NoTestlib(UsageError):
    def __init__(self, file: Path) -> None:
        super().__init__(file)

    def __str__(self) -> str:
        return f"{self.args[0]} needs {TESTLIB}: put a copy beside it, or pass --testlib PATH"


def with_headers(source: Source, testlib: Path | None) -> Source:
    """Lay every local header beside the source, and point each #include there."""
    names: dict[Path, str] = {}
    companions = dict(source.companions)
    given = set(companions)

    def gather(text: str, file: Path) -> str:
        def redirect(include: re.Match[str]) -> str:
            wanted = include[1] or include[2]
            if wanted in given:
                return f'#include "{wanted}"'
            header = file.parent / wanted
            if header.name == TESTLIB and (testlib or not header.is_file()):
                header = _find_testlib(file, testlib)
            if not header.is_file():
                return include[0]  # a system header in quotes, or for the compiler to report
            header = header.resolve()
            if header not in names:
                name = TESTLIB if Path(wanted).name == TESTLIB else header.name
                if not name.endswith((".h", ".hpp", ".hh")):
                    name += ".h"  # an included .cpp file must not be compiled on its own too
                while name in given or name in names.values():
                    name = "_" + name
                names[header] = name
                included = read_text(header, MAX_SOURCE_BYTES, "a header")
                companions[name] = gather(included, header).encode()
            return f'#include "{names[header]}"'

        return _INCLUDE.sub(redirect, text)

    text = gather(source.text, source.path)
    return replace(source, text=text, companions=tuple(sorted(companions.items())))


def with_modules(source: Source) -> Source:
    """Lay the Python files that the source imports from its own folder beside it."""
    companions = dict(source.companions)
    pending = [source.text]
    while pending:
        for origin, listed in _IMPORT.findall(pending.pop()):
            for module in re.findall(r"(?:^|,)\s*(\w+)", origin or listed):
                file = source.path.with_name(f"{module}.py")
                if file.name not in companions and file != source.path and file.is_file():
                    pending.append(read_text(file, MAX_SOURCE_BYTES, "a source file"))
                    companions[file.name] = pending[-1].encode()
    return replace(source, companions=tuple(sorted(companions.items())))


def _find_testlib(file: Path, chosen: Path | None) -> Path:
    if chosen:
        header = chosen / TESTLIB if chosen.is_dir() else chosen
        if not header.is_file():
            raise UsageError(f"--testlib: there is no {header}")
        return header
    folders = [parent / usual for parent in file.resolve().parents for usual in _TESTLIB_FOLDERS]
    for folder in (*folders, *map(Path, _SYSTEM_FOLDERS)):
        if (folder / TESTLIB).is_file():
            return folder / TESTLIB
    raise NoTestlib(file)
