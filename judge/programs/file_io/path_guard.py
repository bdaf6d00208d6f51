"""Keeping edited programs away from the user's files, where the system does not confine them.

An edit can reach code that the solution never runs, such as the branch under `if LOCAL:`. Paths
that lead out of the run's folder are therefore blanked, and a program that could leave the folder
in another way is not edited at all.
"""

import re
from collections.abc import Iterator
from pathlib import PurePath

from judge.lexing import Literal, Scan, line_number, scan
from judge.process.backend import confines_writes
from judge.programs.file_io.local_files import MAX_PARENTS, local_files
from judge.programs.sources import Source

_USES_FILES = re.compile(
    r"\b(?:\w*open(?:at|64|_s|Sync)?|creat|(?:basic_|w)?o?fstream|filebuf|filesystem|File\w*|Paths?"
    r"|RandomAccessFile|Print(?:Writer|Stream)|Formatter|pathlib|shutil|logging|sqlite3|fs"
    r"|save(?:z|txt|fig)?|tofile|remove\w*|unlink\w*|rename\w*|rmdir|truncate|os|require)\b"
)
_RUNS_COMMANDS = re.compile(
    r"\b(?:_?w?system|_?popen|(?:exec|spawn)[lv]p?e?|posix_spawnp?|startfile)\s*\("
    r"""(?!["'](?i:pause|cls|clear)["']\))"""
    r"|\b(?:subprocess|child_process|ProcessBuilder)\b|getRuntime\(\)\s*\.exec\b"
)
_FINDS_A_FOLDER = re.compile(
    r"\b(?:expanduser|expandvars|homedir|userInfo|getpw\w+|f?chdir|listRoots|pardir"
    r"|HOME(?:PATH)?|USERPROFILE|(?:LOCAL)?APPDATA)\b|\.home\b|\b(?:os|path)\.sep\b|File\.separator"
)
_OUTSIDE = re.compile(r"[/~]|\\\\|[A-Za-z]:[/\\]|(?:.*[/\\])?\.\.[/\\]|\.\.$")
_STREAM = re.compile(r"/dev/(?:std(?:in|out|err)|null)")
_WORD = re.compile(r"[^\W\d]{2}")
# What a path of only signs, such as "/" or "..", would have to be part of.
_JOINED = re.compile(r"(?i)open|stream|file|path|dir|folder|root|remove|unlink")


def without_outside_paths(source: Source, text: str) -> str:
    """An edited source with its outside paths blanked, so that it is safe to run here."""
    if confines_writes():
        return text
    for literal in _outside_paths(text, source.language.family):
        if _WORD.search(literal.text):
            blank = re.sub(r"""(?:\\.|[^"'\n])+""", "_", literal.text)
            text = text[: literal.start + 1] + blank + text[literal.end - 1 :]
    return text


def hazardous_line(source: Source) -> str | None:
    """The place, as `a.py:3`, of code that could harm the user's files even with paths blanked."""
    if confines_writes():
        return None
    family = source.language.family
    if (position := _hazard(source.text, family, is_disarmed=True)) is not None:
        return f"{source.path.name}:{line_number(source.text, position)}"
    for name, content in source.companions:
        text = content.decode(errors="replace")
        if (position := _hazard(text, family, is_disarmed=False)) is not None:
            return f"{PurePath(name).name}:{line_number(text, position)}"
    return None


def _hazard(text: str, family: str, is_disarmed: bool) -> int | None:
    scanned = scan(text, family)
    if found := _RUNS_COMMANDS.search(scanned.uncommented):
        return found.start()
    if _USES_FILES.search(scanned.code) and (found := _FINDS_A_FOLDER.search(scanned.uncommented)):
        return found.start()
    for literal in _outside_paths(text, family):
        if _WORD.search(literal.text):
            if not is_disarmed:
                return literal.start
        elif _JOINED.search(_line_of(scanned, literal)):
            return literal.start
    return None


def _outside_paths(text: str, family: str) -> Iterator[Literal]:
    """The literals that may lead out of the run's folder, last first."""
    scanned = scan(text, family)
    if not _USES_FILES.search(scanned.code):
        return
    names = (file.name for file in local_files(text, family))
    laid_out = {n for n in names if not PurePath(n).anchor and n.count("../") <= MAX_PARENTS}
    for literal in reversed(scanned.literals):
        path = literal.text.strip("\"'")  # a triple-quoted literal has kept some of its quotes
        is_suffix = scanned.code[: literal.start].rstrip().endswith("+")  # __dirname + "/in.txt"
        is_harmless = path[is_suffix:] in laid_out or _STREAM.fullmatch(path)
        is_import = re.match(r"\s*#\s*include", _line_of(scanned, literal))
        if _OUTSIDE.match(path) and not is_harmless and not is_import:
            yield literal


def _line_of(scanned: Scan, literal: Literal) -> str:
    start = scanned.code.rfind("\n", 0, literal.start) + 1
    return scanned.code[start : literal.end] + scanned.code[literal.end :].partition("\n")[0]
