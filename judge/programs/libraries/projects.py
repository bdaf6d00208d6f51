"""A file of a Cargo package or a Go module, which is built with that project's dependencies.

Local dependencies are copied. Those from a registry must have been fetched, as a build has no
network.
"""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from judge.errors import UsageError
from judge.lexing import scan
from judge.model import MAX_SOURCE_BYTES
from judge.programs.languages import EDITION
from judge.programs.sources import MIRROR, Source, built_name, mirrored
from judge.storage import read_bytes, read_text
from judge.toml_files import parse_toml
from judge.values import replace

_MOST_FILES = 2000
_CARGO = {
    "compile": (
        "cargo",
        "rustc",
        "--release",
        "--offline",
        "--quiet",
        "--",
        "-Awarnings",
        "--emit=link={binary}",
    ),
    "compile_env": {"CARGO_TARGET_DIR": "{tool_cache}"},
    "compile_seconds": 300,
}
_GO_MODULE = {
    "compile": ("go", "build", "-mod=mod", "-o", "{binary}", "{source}"),
    "compile_env": {"GOCACHE": "{tool_cache}", "GOPROXY": "off", "GOTOOLCHAIN": "local"},
}
_Table = dict[str, Any]


def in_cargo_package(source: Source) -> Source:
    """The source in its Cargo package.

    Only the crates that it names are built: a contest's template lists dozens.
    """
    import tomlkit

    if (file := _above(source.path, "Cargo.toml")) is None:
        return source
    manifest = _manifest(file)
    package, crates = manifest.get("package", {}), _dependencies(manifest, file.parent)
    if os.path.isfile(file.parent / "src" / "lib.rs") and "name" in package:
        crates[manifest.get("lib", {}).get("name", package["name"])] = {
            "path": str(file.parent),
            "package": package["name"],
        }
    texts = [source.text, *(text.decode(errors="replace") for _, text in source.companions)]
    words = {word for text in texts for word in re.findall(r"\w+", scan(text, "rust").code)}
    edition = _edition(manifest, file)
    if not (used := {k: crate for k, crate in crates.items() if k.replace("-", "_") in words}):
        compile = tuple(
            f"{EDITION}{edition}" if edition and word.startswith(EDITION) else word
            for word in source.language.compile
        )
        return replace(source, language=replace(source.language, compile=compile))
    copies: dict[Path, bytes] = {}
    document = {
        "package": {
            "name": "submitted",
            "version": "0.0.0",
            "edition": edition or "2015",
        },
        "bin": [{"name": "submitted", "path": built_name(source)}],
        "dependencies": {name: _with_copy(crate, copies) for name, crate in used.items()},
        "workspace": {"exclude": [MIRROR]},
    }
    files = {"Cargo.toml": tomlkit.dumps(document).encode()}
    if os.path.isfile(lock := file.with_name("Cargo.lock")):
        files["Cargo.lock"] = read_bytes(lock, MAX_SOURCE_BYTES, "a lock file")
    return _in_project(source, _CARGO, file, files, copies)


def _edition(manifest: _Table, file: Path) -> str:
    """The package's Rust edition, or the one that it takes from its workspace.

    Empty if it has none.
    """
    edition = manifest.get("package", {}).get("edition", "")
    if isinstance(edition, dict):
        root = None if "workspace" in manifest else _above(file.parent, "Cargo.toml")
        workspace = (_manifest(root) if root else manifest).get("workspace", {})
        edition = workspace.get("package", {}).get("edition", "2021")
    if edition and not re.fullmatch(r"20\d\d", str(edition)):
        raise UsageError(f'{file}: `edition` must be a year, such as "2021"')
    return str(edition)


def _with_copy(crate: _Table, copies: dict[Path, bytes]) -> _Table:
    if "path" not in crate:
        return crate
    folder = Path(os.path.normpath(crate["path"]))
    if folder / "Cargo.toml" not in copies:
        copies |= _files_below(folder, (".rs", ".toml"))
        for each in _dependencies(_manifest(folder / "Cargo.toml"), folder).values():
            _with_copy(each, copies)
    return crate | {"path": mirrored(folder)}


def _dependencies(manifest: _Table, folder: Path) -> dict[str, _Table]:
    """Each dependency as a table, with an absolute `path` if it has one."""
    found = {}
    for name, crate in manifest.get("dependencies", {}).items():
        crate, start = {"version": crate} if isinstance(crate, str) else dict(crate), folder
        if crate.pop("workspace", False) and (root := _above(folder, "Cargo.toml")):
            shared = _manifest(root).get("workspace", {}).get("dependencies", {}).get(name, {})
            crate, start = (
                ({"version": shared} if isinstance(shared, str) else shared) | crate,
                root.parent,
            )
        found[name] = crate | ({"path": str(start / crate["path"])} if "path" in crate else {})
    return found


def _manifest(path: Path) -> _Table:
    try:
        return parse_toml(read_text(path, MAX_SOURCE_BYTES, "a manifest"))
    except ValueError as error:
        raise UsageError(f"{path}: {error}") from None


def in_go_module(source: Source) -> Source:
    if (file := _above(source.path, "go.mod")) is None:
        return source
    text = read_text(file, MAX_SOURCE_BYTES, "a manifest")
    module = found[1] if (found := re.search(r'^module\s+"?([^\s"]+)', text, re.MULTILINE)) else ""
    imported = [each.text for each in scan(source.text, "go").literals]
    known = (module, *re.findall(r"([\w.~/-]+)[ \t]+(?:v\d|=>)", text))
    if not any(f"{name}/".startswith(f"{each}/") for name in imported for each in known):
        return source
    copies: dict[Path, bytes] = {}

    def to_copy(local: re.Match[str]) -> str:
        copies.update(
            _files_below(folder := Path(os.path.normpath(file.parent / local[1])), (".go", ".mod"))
        )
        return f"=> {json.dumps(f'./{mirrored(folder)}', ensure_ascii=False)}"

    files = {"go.mod": re.sub(r"=>[ \t]*((?:\.\.?)?/\S*)", to_copy, text).encode()}
    own = _files_below(file.parent, (".go", ".sum"))
    # The other solutions of the module are not part of this one.
    own = {
        path: data for path, data in own.items() if not re.search(rb"^package main\b", data, re.M)
    }
    files |= {path.relative_to(file.parent).as_posix(): data for path, data in own.items()}
    found_source = _in_project(source, _GO_MODULE, file, files, copies)
    named = ((path.relative_to(file.parent).as_posix(), path) for path in own)
    libraries, originals = (*found_source.libraries, *own), (*found_source.originals, *named)
    return replace(found_source, libraries=libraries, originals=originals)


def _in_project(
    source: Source, way: _Table, manifest: Path, files: dict[str, bytes], copies: dict[Path, bytes]
) -> Source:
    files = files | {mirrored(path): data for path, data in copies.items()}
    language = replace(source.language, **way)
    return replace(
        source,
        language=language,
        companions=(*source.companions, *sorted(files.items())),
        libraries=(*source.libraries, manifest, *copies),
        originals=(*source.originals, *((mirrored(path), path) for path in copies)),
    )


def _above(path: Path, name: str) -> Path | None:
    return next(
        (f / name for f in Path(os.path.abspath(path)).parents if os.path.isfile(f / name)), None
    )


def _files_below(top: Path, suffixes: tuple[str, ...]) -> dict[Path, bytes]:
    def paths() -> Iterator[Path]:
        for folder, below, names in os.walk(top):
            below[:] = sorted(name for name in below if name != "target" and name[0] != ".")
            yield from (Path(folder, name) for name in sorted(names) if name.endswith(suffixes))

    if len(found := list(paths())) > _MOST_FILES:
        raise UsageError(f"{top} holds more than {_MOST_FILES:,} source files, the limit")
    return {path: read_bytes(path, MAX_SOURCE_BYTES, "a source file") for path in found}
