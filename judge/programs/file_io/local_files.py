"""The files that a source opens in place of stdin and stdout, such as input.txt."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product

from msgspec import Struct

from judge.lexing import Literal, Scan, is_under_if, line_number, scan
from judge.values import replace

MAX_FILES = 16
MAX_PARENTS = 4  # folders above a run's own that belong to it too, for ../input.txt
STDIN = "dev/stdin"  # a real judge runs in a folder where this leads to stdin
_OPENS_FILES = re.compile(r"open|fstream|File|Path|ReadStream|read_to_string|read_text", re.I)
_FILE_NAME = re.compile(r"(?i)[^\n%*?<>|{}]*[\w)]\.(?:txt|in|inp|input|dat|out|output|ans)")
_ENDING = re.compile(r"(?:%s|\$?\{\w*\})?\.(?:in|inp|out)")
_MODES = ("r", "w", "rb", "wb", "rt", "wt", "a", "__main__", "utf8", "fs")
_BARE_NAME = re.compile(r"(?i)(?:\./)?(?:in|input|stdin|out|output)\d*")
_CALL_BEFORE = re.compile(r"(?i)(?:open|stream(?: \w+)?|File\w*)\s*\(\s*$")
_WRITER_BEFORE = re.compile(
    r"(?:ofstream[\w\s]*|Writer|OutputStream|PrintStream|(?:write|append)File\w*|[Cc]reate)"
    r"\s*[({]\s*(?:(?:new\s+)?File\s*\(\s*)?$"
)
_WRITE_MODE_AFTER = re.compile(r"""\s*,\s*(?:mode\s*=\s*)?["'][wax]""")
_READ_MODE_AFTER = re.compile(r"""\s*,\s*(?:mode\s*=\s*)?["']r""")
_OUTPUT_NAME = re.compile(r"(?i)(?<![a-z])out|output|\.ans$|answer|result|expected|출력")
_LOG_NAME = re.compile(r"(?i)debug|dbg|trace|(?<![a-z])(?:logs?|(?:std|c)?err(?:ors?)?)(?![a-z])")
_STDERR = re.compile(r"\b(?:[sS]tderr|STDERR|cerr|clog|setErr|SetError)\b")
_DIRECTION = re.compile(r"(?i)input|output|inp|in|out|\.ans$|입력|출력")
_SOURCE_FOLDER = re.compile(r"__dirname|__file__|import\.meta|sys\.path\[0\]")
_ASKS_WHERE_IT_RUNS = re.compile(
    r"ONLINE_JUDGE|\bBOJ\b|platform|os\.name|[eE]xists|is_?[fF]ile|[gG]etenv|environ"
    r"|process\.env|argv\s*[\[).]|args\.length|getProperty|isatty|os\.Stat|\bcfg\b"
)
_CONDITION = re.compile(r"\b(?:if(?!\s+__name__)|else|elif|try|except|catch)\b|\?|&&|\|\|")


class LocalFile(Struct, frozen=True):
    name: str  # as the program passes it to the system
    is_output: bool
    line: int
    conditional: bool  # it seems to be opened only on the author's machine


@lru_cache(maxsize=32)
def local_files(text: str, family: str) -> tuple[LocalFile, ...]:
    if not _OPENS_FILES.search(text):
        return ()
    scanned = scan(text, family)
    if not _OPENS_FILES.search(scanned.code):
        return ()
    found: dict[str, LocalFile] = {}
    private = set()  # written by the program for itself, such as a log
    logs = set()  # named like a log, which a task may be too
    for literal in (*scanned.literals, *_glued(scanned)):
        before = scanned.code[max(0, literal.start - 80) : literal.start]
        name = _file_name(literal.text, before)
        if name is None or name in found:
            continue
        written = _WRITER_BEFORE.search(before) or _WRITE_MODE_AFTER.match(text, literal.end)
        is_output = bool(_OUTPUT_NAME.search(posixpath.basename(name)))
        if is_output and _READ_MODE_AFTER.match(text, literal.end):
            is_output = False
        if (written and not is_output) or (is_output and _is_for_stderr(scanned, literal)):
            private.add(name)
        if is_output and _LOG_NAME.search(name):
            logs.add(name)
        line = line_number(text, literal.start)
        found[name] = LocalFile(name, is_output, line, _is_conditional(scanned, literal))
        if len(found) == MAX_FILES:
            break
    files = [file for name, file in found.items() if name not in private]
    answers = answer_files(files, [file for file in files if not file.is_output])
    return tuple(file for file in files if file.name not in logs or file in answers)


def answer_files(files: Iterable[LocalFile], inputs: Iterable[LocalFile]) -> list[LocalFile]:
    """The outputs that are named after one of the inputs, as barn.out is after barn.in."""
    tasks = {_task_of(file) for file in inputs}
    return [file for file in files if file.is_output and _task_of(file) in tasks]


def _task_of(file: LocalFile) -> str:
    return _DIRECTION.sub("", posixpath.basename(file.name)).strip(".")


def _is_for_stderr(scanned: Scan, literal: Literal) -> bool:
    """Whether the statement that names the file also names the error stream."""
    before = re.split(r"[;\n]", scanned.code[max(0, literal.start - 80) : literal.start])[-1]
    after = re.split(r"[;\n)]", scanned.code[literal.end : literal.end + 80])[0]
    statement = before.rpartition(")")[2] + after
    return bool(_STDERR.search(statement)) and "stdout" not in statement.lower()


def _glued(scanned: Scan) -> Iterator[Literal]:
    """The names that `task + ".in"` could make, where the task is a word of the source."""
    endings = [each for each in scanned.literals if _ENDING.fullmatch(each.text)]
    words = (each.text for each in scanned.literals if re.fullmatch(r"\w{1,40}", each.text))
    stems = [word for word in dict.fromkeys(words) if word not in _MODES]
    for stem, ending in product(stems, endings):
        yield replace(ending, text=stem + ending.text[ending.text.rindex(".") :])


def builds_a_file_name(text: str, family: str) -> int | None:
    """The line on which the name of an input file is put together, if there is one."""
    literals = scan(text, family).literals if _OPENS_FILES.search(text) else ()
    return next((line_number(text, e.start) for e in literals if _ENDING.fullmatch(e.text)), None)


def looks_beside_itself(text: str) -> bool:
    """Whether the source finds files from its own folder rather than the current one."""
    return bool(_SOURCE_FOLDER.search(text))


def _file_name(literal: str, before: str) -> str | None:
    if len(literal) > 200 or "\0" in literal:
        return None
    name = re.sub(r"^\$?\{[^{}]*\}/", "", literal).replace("\\\\", "\\")
    if name.startswith("/") and before.rstrip().endswith("+"):  # __dirname + "/input.txt"
        name = name[1:]
    plausible = (
        posixpath.normpath(name) == STDIN
        or _FILE_NAME.fullmatch(name)
        or (_BARE_NAME.fullmatch(name) and _CALL_BEFORE.search(before))
    )
    return posixpath.normpath(name) if plausible else None


def _is_conditional(scanned: Scan, literal: Literal) -> bool:
    if _ASKS_WHERE_IT_RUNS.search(scanned.code) or "ONLINE_JUDGE" in scanned.uncommented:
        return True
    above = scanned.code[: literal.start]
    if is_under_if(above):
        return True
    *earlier, start = above.split("\n")
    if _CONDITION.search(start + scanned.code[literal.end :].partition("\n")[0]):
        return True
    indent = len(start) - len(start.lstrip())
    for line in reversed(earlier):  # the line that opens this block
        if line.strip() not in ("", "{") and len(line) - len(line.lstrip()) < indent:
            return bool(_CONDITION.search(line))
    return False
