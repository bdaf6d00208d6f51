"""C and C++ headers. They are copied with their whole paths, so no #include has to change."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.lexing import scan
from judge.model import MAX_SOURCE_BYTES
from judge.programs.sources import Source, mirrored
from judge.storage import read_text
from judge.values import replace

_INCLUDE = re.compile(
    r'(?:#[ \t]*include|__has_include[ \t]*\()[ \t]*([<"])([^<>"\n\0]{1,200})[>"]'
)
_VARIABLES = {"c": ("CPATH", "C_INCLUDE_PATH"), "cpp": ("CPATH", "CPLUS_INCLUDE_PATH")}
_ATCODER_FOLDERS = ("ac-library", "lib/ac-library", "library/ac-library", ".")
_MOST_HEADERS = 300  # more, as in Boost, are read where they are


def with_headers(source: Source, include: Sequence[Path]) -> Source:
    home, named = Path(os.path.realpath(source.path)).parent, [each.resolve() for each in include]
    folders = [*named, *_from_environment(source)]
    if "atcoder/" in source.text:
        folders += _atcoder_library(home)
    headers = _gathered(source, home, folders)
    searched = [each for each in [*folders, home] if any(each in h.parents for h in headers)]
    if len(headers) > _MOST_HEADERS or any("include_next" in text for text in headers.values()):
        where_they_are = [f"-I{each}" for each in dict.fromkeys([*named, *searched])]
        flags = ("-iquote", str(home), *where_they_are)
        return replace(source, flags=source.flags + flags, libraries=tuple(headers))
    copies = {mirrored(path): text.encode() for path, text in headers.items()}
    flags = tuple(f"-I{mirrored(each)}" for each in searched)
    if headers:
        copies[f"{mirrored(home)}/.here"] = b""  # for "../", its own folder has to exist
        flags = ("-iquote", mirrored(home), *flags)
    # A header that a macro names cannot be seen from here.
    flags += tuple(word for each in named for word in ("-idirafter", str(each)))
    return replace(
        source,
        companions=(*source.companions, *sorted(copies.items())),
        flags=source.flags + flags,
        libraries=tuple(headers),
        originals=tuple((mirrored(path), path) for path in headers),
    )


def _gathered(source: Source, home: Path, folders: Sequence[Path]) -> dict[Path, str]:
    headers: dict[Path, str] = {}
    pending, given = [(home, source.text)], dict(source.companions)
    while pending and len(headers) <= _MOST_HEADERS:
        folder, text = pending.pop()
        for opening, name in _INCLUDE.findall(scan(text, "c").uncommented):
            # A file beside the source that is called `queue` is a program, and no header.
            beside = [home] if "/" in name and not name.startswith("bits/") else []
            places = [*([folder] if opening == '"' else []), *folders, *beside]
            found = (Path(os.path.normpath(place / name)) for place in places)
            path = next(filter(os.path.isfile, found), None)
            if path and path not in headers and name not in given and not os.path.isabs(name):
                headers[path] = read_text(path, MAX_SOURCE_BYTES, "a header")
                pending.append((path.parent, headers[path]))
    return headers


def _from_environment(source: Source) -> Iterator[Path]:
    for name in _VARIABLES.get(source.language.key, ("CPATH",)):
        yield from (
            Path(each).resolve() for each in os.environ.get(name, "").split(os.pathsep) if each
        )


def _atcoder_library(home: Path) -> list[Path]:
    above = (home, *home.parents, Path(os.path.expanduser("~")), Path("/opt"))
    places = (folder / usual for folder in above for usual in _ATCODER_FOLDERS)
    return [place for place in places if os.path.isfile(place / "atcoder" / "all")][:1]
