"""The lines at the top of a C++ source that a precompiled header can stand for.

The compiler reads the header and then the whole source, so it meets these lines twice. Only lines
that change nothing the second time are taken: guarded system headers, and settings.
"""

import re

from judge.lexing import scan

_SYSTEM = r"(?:bits/\w+\+*\.h|ext/[\w/.]+|sys/\w+\.h|\w+(?:\.h)?)"
_REPEATABLE = re.compile(
    rf"""\s*(
        \#[ \t]*include[ \t]*(?:<{_SYSTEM}>|"testlib\.h")
        | \#[ \t]*pragma[ \t]+GCC[ \t]+(?:optimize|target)[ \t]*\(?[\w \t",.=-]+\)?
        | \#[ \t]*define[ \t]+(?:_GLIBCXX_DEBUG|_USE_MATH_DEFINES|_CRT_SECURE_NO_WARNINGS)
        | using[ \t]+namespace[ \t]+std[ \t]*;
    )[ \t]*$""",
    re.MULTILINE | re.VERBOSE,
)
_NAMED = re.compile(r'#[ \t]*include[ \t]*[<"](.*)[>"]')
_WORTH_ONE = ("bits/stdc++.h", "bits/extc++.h", "testlib.h")
_WORTH_ADDING = re.compile(r"ext/.*|\w+intrin\.h")
# Any other may be the user's own, and have no guard.
_STANDARD = re.compile(
    r"(?:bits|ext|sys)/.*|\w+intrin\.h|testlib\.h|unistd\.h"
    r"|c?(?:assert|ctype|float|inttypes|limits|math|stddef|stdint|stdio|stdlib|string|time)(?:\.h)?"
    r"|algorithm|array|bit|bitset|chrono|complex|deque|fstream|functional|iomanip|iostream|iterator"
    r"|list|map|memory|numeric|optional|queue|random|ranges|set|sstream|stack|tuple|type_traits"
    r"|unordered_map|unordered_set|utility|vector"
)


def heavy_openings(text: str) -> list[list[str]]:
    """The opening up to its last heavy header, then the shorter one that more sources share."""
    uncommented, lines, at = scan(text, "c").uncommented, list[str](), 0
    ends: list[int] = []  # after each heavy header
    while found := _REPEATABLE.match(uncommented, at):
        name = included[1] if (included := _NAMED.fullmatch(found[1])) else None
        # A comment that ends in a backslash goes on in the next line.
        is_continued = re.search(r"(?:\\|\?\?/)\s*$", text[at : found.end()], re.MULTILINE)
        # GCC builds other code if it meets an `optimize` twice that comes after a `target`.
        is_upsetting = "optimize" in found[1] and any("target" in line for line in lines)
        if is_continued or is_upsetting or (name and not _STANDARD.fullmatch(name)):
            break
        line = re.sub(r"#[ \t]*include[ \t]*", "#include ", found[1].strip())
        lines, at = [*lines, line], found.end()
        if name and (name in _WORTH_ONE or (ends and _WORTH_ADDING.fullmatch(name))):
            ends.append(len(lines))
    return [lines[:end] for end in dict.fromkeys([*ends[-1:], *ends[:1]])]
