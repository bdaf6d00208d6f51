"""A compiler's message, with each place in it rewritten as `path:line:col: message`."""

import re
from collections.abc import Callable

from judge.programs import columns
from judge.programs.sources import Source, own_files, source_line

# In each pattern, PLACE stands for a path of the user's and a line number. `what` is the message,
# and `quote` and `caret` are the quoted line and the blanks before the mark below it.
_PLACE = r"(?P<path>PATHS)[:(](?P<line>\d+)"
_QUOTED = r"(?P<quote>.*)\n(?P<caret>[ \t]*)\^.*"
_DIAGNOSTICS = {
    "c": r"^PLACE:(?P<column>\d+): (?P<what>.*)"
    r"(?P<excerpt>\n(?: *\d+ \| )?(?P<quote>.*)\n(?: +\| )?(?P<caret>[ ~]*)\^.*)?",
    "python": r'^ *File "(?P<path>PATHS)", line (?P<line>\d+)'
    r"(?P<excerpt>\n(?P<quote> .*)(?:\n(?P<caret>[ \t]*)\^.*)?)?\n(?P<what>\w.*)",
    "java": rf"^PLACE: (?P<what>.*)(?P<excerpt>\n{_QUOTED})?",
    "kotlin": r"^(?:e: )?PLACE:(?P<column>\d+):? (?P<what>.*)",
    "javascript": r"^PLACE(?P<excerpt>\n(?P<quote>.*)\n(?:(?P<caret>[ \t]*)\^)?.*)\n+"
    r"(?P<what>\w*Error.*)(?:\n +at .*)*(?:\n+Node\.js v.*)?",
    "typescript": r"^\S+ \[ERROR\] (?P<what>.*)\n\n +PLACE:\d+:"
    r"(?P<excerpt>\n *\d+ │ (?P<quote>.*)\n +╵ (?P<caret> *)[\^~].*)?",
    "rust": r"^(?P<what>\w.*)\n *--> PLACE:(?P<column>\d+)$",
    "go": r"^PLACE(?::(?P<column>\d+))?: (?P<what>.*)",
    "csharp": r"^PLACE,(?P<column>\d+)\): (?P<what>.*)",
    "ruby": rf"^(?:.*ruby: )?PLACE: (?P<what>.*)(?P<excerpt>\n{_QUOTED})?",
}
_COLUMN_UNITS: dict[str, Callable[[str, int], int]] = {
    "c": columns.from_cells,
    "go": columns.from_bytes,
}


def with_standard_places(message: str, source: Source) -> str:
    """The message must already name the user's files, not their copies."""
    kind = "typescript" if "[ERROR]" in message else source.language.family
    files = {str(each.path): each for each in own_files(source).values()}
    pattern = _DIAGNOSTICS.get(kind, "(?!)").replace("PLACE", _PLACE)

    def rewritten(found: re.Match[str]) -> str:
        parts, file = found.groupdict(), files[found["path"]]
        line = source_line(file, int(found["line"]))
        # An error at the end of the file may be in a harness that follows it.
        line = line or source_line(file, file.text.rstrip().count("\n") + 1)
        assert line is not None
        column = min(_column(kind, line.text, parts) or line.column, len(line.text) + 1)
        return f"{line.path}:{line.number}:{column}: {found['what']}{parts.get('excerpt') or ''}"

    paths = "|".join(map(re.escape, files))
    message = re.sub(pattern.replace("PATHS", paths), rewritten, message, flags=re.MULTILINE)
    return _own_place_first(message, paths) if kind == "c" else message


def _own_place_first(message: str, paths: str) -> str:
    """An error in a library's template starts in its header, where an editor would jump to."""
    error = re.search(r"(?m)^(.*?):\d+:\d+: (error: .*)", message)
    own = re.search(rf"(?m)^(?:{paths}):\d+:\d+: (?= +required from|note: in inst)", message)
    if not (error and own) or re.fullmatch(paths, error[1]):
        return message
    return f"{own[0]}{error[2]}\n{message}"


def _column(kind: str, line: str, parts: dict[str, str | None]) -> int:
    """A caret is trusted before a number, which GCC and Clang count differently."""
    quote, caret = parts.get("quote"), parts.get("caret")
    if quote is not None and caret is not None:
        at = len(caret) + 1
        at = columns.from_cells(quote, at) if kind == "c" else at
        if column := columns.from_excerpt(line, quote, at):
            return column
    column = int(parts.get("column") or 0)
    return _COLUMN_UNITS[kind](line, column) if column and kind in _COLUMN_UNITS else column
