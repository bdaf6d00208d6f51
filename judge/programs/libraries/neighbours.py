"""The files that a program in another language names beside itself."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from judge.lexing import java_classes, scan
from judge.model import MAX_SOURCE_BYTES
from judge.programs.sources import Source, with_copies
from judge.storage import read_text
from judge.values import replace

_RELATIVE = {
    "javascript": re.compile(r"""(\b(?:require\s*\(|from|import)\s*["'])(\.\.?/[^"'\n\0]+)"""),
    "ruby": re.compile(r"""(\brequire_relative\s*\(?\s*["'])([^"'\n\0]+)"""),
}
_SUFFIXES = ("", ".js", ".ts", ".cjs", ".mjs", ".rb", "/index.js", "/index.ts")
_RUST_MODULE = re.compile(r"^[ \t]*(?:pub[ \t]+)?mod[ \t]+(\w+)[ \t]*;", re.MULTILINE)
_JAVA_MAIN = re.compile(r"\bvoid\s+main\s*\(")


def with_required_files(source: Source) -> Source:
    """Lay each required file beside the source, and point whatever names it there."""
    pattern, names, copies = _RELATIVE[source.language.family], dict[Path, str](), {}

    def redirected(text: str, folder: Path) -> str:
        def redirect(found: re.Match[str]) -> str:
            tried = (Path(os.path.normpath(folder / f"{found[2]}{suffix}")) for suffix in _SUFFIXES)
            if (path := next(filter(os.path.isfile, tried), None)) is None:
                return found[0]
            if path not in names:
                names[path] = name = f"{len(names) + 1}_{re.sub(r'[^A-Za-z0-9.]', '_', path.name)}"
                copies[name] = redirected(_text(path), path.parent).encode()
            return f"{found[1]}./{names[path]}"

        return pattern.sub(redirect, text)

    text = redirected(source.text, source.path.absolute().parent)
    companions = dict(source.companions) | dict(sorted(copies.items()))
    originals = {name: path for path, name in names.items()}
    return with_copies(replace(source, text=text), companions, originals)


def with_rust_modules(source: Source) -> Source:
    def named(text: str, folder: Path) -> Iterator[Path]:
        for name in _RUST_MODULE.findall(scan(text, "rust").code):
            yield from (folder / f"{name}.rs", folder / name / "mod.rs")

    def below(path: Path) -> Path:
        return path.parent if path.name == "mod.rs" else path.with_suffix("")

    return _with_files(source, named, below)


def with_java_classes(source: Source) -> Source:
    """A file with a `main` of its own is another solution."""
    own = {name for name, _ in java_classes(source.text)}
    own |= set(re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", source.text))

    def named(text: str, folder: Path) -> Iterator[Path]:
        for name in sorted(set(re.findall(r"\b[A-Z]\w*", scan(text, "java").code)) - own):
            path = folder / f"{name}.java"
            if os.path.isfile(path) and name in dict(java_classes(its := _text(path))):
                yield from () if _JAVA_MAIN.search(its) else (path,)

    return _with_files(source, named, lambda path: path.parent)


def _with_files(
    source: Source, named: Callable[[str, Path], Iterator[Path]], below: Callable[[Path], Path]
) -> Source:
    home, copies, originals = source.path.absolute().parent, dict(source.companions), {}
    pending = [(source.text, home)]
    while pending:
        for path in filter(os.path.isfile, named(*pending.pop())):
            if (
                name := path.relative_to(home).as_posix()
            ) not in copies and name != source.path.name:
                pending.append((_text(path), below(path)))
                copies[name] = pending[-1][0].encode()
                originals[name] = path
    return with_copies(source, copies, originals)


def _text(path: Path) -> str:
    return read_text(path, MAX_SOURCE_BYTES, "a source file")
