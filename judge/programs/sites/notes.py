"""What a file relies on that its site does differently, and that a run here cannot imitate."""

import re
import sys
from collections.abc import Iterator

from judge.lexing import is_under_if, line_number, scan
from judge.notices import Notice
from judge.programs.sites.builds import packages_used
from judge.programs.sites.profiles import Site
from judge.programs.sources import Source

_TYPE_WORDS = re.compile(r"(?:\b(?:long|int|unsigned|signed|const|double)\b[ \t]*)++")
_SIZED_AS_LONG = re.compile(
    r"\b(?:U?LONG_MAX|LONG_MIN|__builtin_(?:popcount|clz|ctz|ffs|parity)l)\b"
    r"|\b(?:atol|stou?l|strtou?l|labs|lround)(?=\s*\()|\b\d+[uU]?[lL](?=\s*(?:<<|\*))"
)
_LONG_FORMAT = re.compile(r"(?<!%)%[-+ 0-9]{0,5}l[diu]")
_ALIAS = re.compile(r"\s*(?:#\s*define\s+(\w+)|using\s+(\w+)\s*=|typedef\b[^;]*\b(\w+)\s*;)")
_FIRST_PARAMETER = re.compile(r"\w\s+(\w+)\s*\(\s*$")
_SMALL_RANDOM = re.compile(r"(?<![\w.>])(?:rand\s*\(\s*\)|random_shuffle\b)")
_OWN_RAND = re.compile(r"\b(?:int|long|ll|unsigned|auto|define|mt19937\w*)\s+rand\b")
_UNIX_ONLY = {
    "c": re.compile(r"<sys/(?:resource|mman|wait)\.h>|\b(?:get|put)c(?:har)?_unlocked\b"),
    "python": re.compile(r"\b(?:import|from) +(?:resource|fcntl)\b|\bos\.fork\b|\bSIGALRM\b"),
}


def site_notes(source: Source, site: Site | None) -> Iterator[Notice]:
    yield from _about_long(source, site)
    if site is None:
        return
    for package in sorted(packages_used(source) - {*site.packages}):
        yield Notice("site lacks package", site=site.name, package=package)
    code = scan(source.text, source.language.family).uncommented
    if "ONLINE_JUDGE" in code and "ONLINE_JUDGE" not in site.defines:
        yield Notice("site lacks define", site=site.name)
    if site.python_is_pypy and source.language.key == "python":
        yield Notice("site runs PyPy", site=site.name)
    if site.windows and sys.platform != "win32":
        yield from _about_windows(source, site)


def _about_long(source: Source, site: Site | None) -> Iterator[Notice]:
    is_narrow_here, is_narrow_there = sys.platform == "win32", bool(site and site.windows)
    if source.language.family != "c" or is_narrow_here == is_narrow_there:
        return
    if (use := min(_uses_of_long(source.text), default=None)) is None:
        return
    if site and is_narrow_there:
        line = line_number(source.text, use[0])
        yield Notice("site has narrow long", site=site.name, line=line, code=use[1])
    else:
        yield Notice("long has 32 bits")


def _uses_of_long(text: str) -> Iterator[tuple[int, str]]:
    """The first place of each kind whose meaning depends on the width of `long`, with its code."""
    scanned = scan(text, "c")
    types = (each for each in _TYPE_WORDS.finditer(scanned.code) if _is_plain_long(each[0]))
    for found in (types, _SIZED_AS_LONG.finditer(scanned.code)):
        if use := next((each for each in found if not _is_idle(scanned.code, each)), None):
            yield use.start(), " ".join(use[0].split())
    for literal in scanned.literals:
        if use := _LONG_FORMAT.search(literal.text):
            yield literal.start, use[0]
            return


def _is_plain_long(type: str) -> bool:
    return type.split().count("long") == 1 and "double" not in type


def _is_idle(code: str, use: re.Match[str]) -> bool:
    """Whether a use of `long` is unused: templates hold aliases, and overloads for every type."""
    before = code[max(0, use.start() - 200) : use.start()].rpartition("\n")[2]
    line = before + code[use.start() : use.end() + 200].partition("\n")[0]
    if (alias := _ALIAS.match(line)) and line.count(";") <= 1:
        name = alias[alias.lastindex or 0]
        return len(re.findall(rf"\b{name}\b", code)) == 1
    function = _FIRST_PARAMETER.search(before)
    wider = r"\s*\(\s*(?:const |unsigned )*(?:long long|u?ll)\b"
    return bool(function and re.search(rf"\b{function[1]}{wider}", code))


def _about_windows(source: Source, site: Site) -> Iterator[Notice]:
    family = source.language.family
    code = scan(source.text, family).code
    if family == "c" and not _OWN_RAND.search(code):
        uses = (each for each in _SMALL_RANDOM.finditer(code) if not _is_idle(code, each))
        if use := next(uses, None):
            yield Notice("site has small rand", site=site.name, line=line_number(code, use.start()))
    use = _UNIX_ONLY[family].search(code) if family in _UNIX_ONLY else None
    if use and not is_under_if(code[: use.start()]) and not _is_idle(code, use):
        line = line_number(code, use.start())
        yield Notice("site is not Unix", site=site.name, line=line, code=use[0])
