"""Telling code from comments and strings, well enough to look for a few things in a source."""

import re
from functools import lru_cache

from msgspec import Struct

_DOUBLE = r'"(?:\\.|[^"\\\n])*+"'
_SINGLE = r"'(?:\\.|[^'\\\n])*+'"
_CHARACTER = r"'(?:\\[^\n]\w*+|[^'\\\n])'"  # not a Rust lifetime, nor the mark in 1'000'000
_TRIPLE = r'""".*?(?:"""|\Z)'
_BACKTICK = r"`[^`]*+`"
_SLASHES = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
_STRINGS = {
    "python": (_TRIPLE, r"'''.*?(?:'''|\Z)", _DOUBLE, _SINGLE),
    "javascript": (_DOUBLE, _SINGLE, _BACKTICK),
    "go": (_DOUBLE, _CHARACTER, _BACKTICK),
    "java": (_TRIPLE, _DOUBLE, _CHARACTER),
    "kotlin": (_TRIPLE, _DOUBLE, _CHARACTER),
    "c": (_DOUBLE, _CHARACTER),
    "rust": (_DOUBLE, _CHARACTER),
}


class Literal(Struct, frozen=True):
    text: str  # without its quotes
    start: int
    end: int


class Scan(Struct, frozen=True):
    """`code` and `uncommented` keep the source's length and lines, with spaces for what is cut."""

    code: str  # without comments and strings
    uncommented: str
    literals: tuple[Literal, ...]


@lru_cache(maxsize=32)
def scan(text: str, family: str) -> Scan:
    comment = "#[^\n]*" if family in ("python", "ruby") else _SLASHES
    strings = "|".join(_STRINGS.get(family, (_DOUBLE, _SINGLE)))
    code, uncommented, literals = [], [], []
    position = 0
    for match in re.finditer(f"(?P<comment>{comment})|{strings}", text, re.DOTALL):
        before, found = text[position : match.start()], match[0]
        blank = "\n".join(" " * len(line) for line in found.split("\n"))
        code += [before, blank]
        uncommented += [before, blank if match["comment"] else found]
        if not match["comment"]:
            literals.append(Literal(found[1:-1], *match.span()))
        position = match.end()
    rest = text[position:]
    return Scan("".join(code) + rest, "".join(uncommented) + rest, tuple(literals))


def line_number(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def is_under_if(above: str) -> bool:
    """Whether what follows this C code is inside an #if."""
    directives = re.findall(r"^[ \t]*#[ \t]*(if|endif)", above, re.MULTILINE)
    return directives.count("if") > directives.count("endif")


def java_classes(text: str) -> list[tuple[str, bool]]:
    """Each top-level type of a Java source, and whether it is public."""
    classes, depth, public = [], 0, False
    pattern = r"[{}]|\bpublic\b|(?<![.\w$])(?:class|interface|enum|record)\s+([\w$]+)"
    for match in re.finditer(pattern, scan(text, "java").code):
        if match[0] in "{}":
            depth += 1 if match[0] == "{" else -1
        elif depth == 0 and match[1]:
            classes.append((match[1], public))
            public = False
        elif depth == 0:
            public = True
    return classes
