"""What a validator's source text hints at: its literals, and what its variables stand for.

Nothing here has to be right. Each hint is tried against the validator before it is used.
"""

import re
from collections import defaultdict
from functools import cached_property

from msgspec import Struct

_STRING, _LETTER = r'"(?:[^"\\\n]|\\.)*"', r"(?<![0-9])'(?:[^'\\\n]|\\.)'"
_LITERAL_OR_COMMENT = re.compile(rf"{_STRING}|{_LETTER}|//[^\n]*|/\*.*?\*/", re.S)
_SUBSCRIPTS = r"(?:\[[^\]\n]*\])*"
_TARGET = rf"(\w+){_SUBSCRIPTS}(?:\.(\w+))?"
_READ = re.compile(rf"(?:{_TARGET}\s*=\s*|(\w+)\.\w+_back\()?(?:\([\w ]+\)\s*)?inf\s*\.\s*read")
_OPEN_READ = r"\binf\s*\.\s*read(?!Eo|Space)(\w+\s*\(\s*|\w+s\s*\([^,;]*)\)\s*[;),]"
_ASSIGNMENT = re.compile(
    r"(?<![\w.\]])(\w+)\s*=(?!=)\s*((?:[^;,(){}]|\((?:[^;()]|\([^;()]*\))*\))+)"
)
_DEFINE = re.compile(r"^\s*#\s*define\s+(\w+)[ \t]+(.+)", re.M)
_COPY = re.compile(
    rf"(\w+)(?:\[[^\]\n]*\])+\s*=\s*(\w+)\s*;|(\w+){_SUBSCRIPTS}\.push_back\((\w+)\)"
    r"|for\s*\([^;:()]*?(\w+)\s*:\s*(\w+)\s*\)"
)
_ADDITION = re.compile(r"(\w+)\s*\+=\s*([^;]+);")
_COUNTING = re.compile(r"\+\+\s*(\w+)|(\w+)\s*\+\+")


class Hints(Struct, frozen=True, dict=True):
    text: str

    @cached_property
    def code(self) -> str:
        """Without comments, but with every line in its place."""

        def kept(found: re.Match[str]) -> str:
            return "\n" * found[0].count("\n") if found[0][0] == "/" else found[0]

        return re.sub(r"(?<=\d)'(?=\d{3})", "", _LITERAL_OR_COMMENT.sub(kept, self.text))

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The string literals that could be tokens of an input."""
        code = re.sub(r"#\s*include.*|inf\s*\.\s*read[^;]*", "", self.code)
        found = (each[1:-1] for each in re.findall(rf"{_STRING}|{_LETTER}", code) if each[0] == '"')
        return tuple(dict.fromkeys(w for w in found if re.fullmatch(r"[!-$&-\[\]-~]{1,30}", w)))

    @cached_property
    def letters(self) -> str:
        """Those of the character literals."""
        found = re.findall(rf"{_STRING}|{_LETTER}", self.code)
        return "".join(
            dict.fromkeys(each[1] for each in found if len(each) == 3 and each[0] == "'")
        )

    @cached_property
    def numbers(self) -> tuple[int, ...]:
        """The whole numbers that it holds, in patterns too, from the least."""
        found = re.findall(r"(?<![\w.])(\d{1,30})(?:\.0*)?(?:e(\d{1,2}))?", self.code)
        return tuple(sorted({int(digits) * 10 ** int(power or 0) for digits, power in found}))

    @cached_property
    def definitions(self) -> dict[str, list[str]]:
        """What is assigned to each name, reads and loop counters apart."""
        found = defaultdict(list)
        code = re.sub(_STRING, '""', self.code)
        for name, value in (*_DEFINE.findall(code), *_ASSIGNMENT.findall(code)):
            if "inf." not in value and name not in self.counters and name not in self.sums:
                found[name].append(value.strip())
        return dict(found)

    @cached_property
    def sums(self) -> dict[str, str]:
        """What is added to each running total."""
        return dict(_ADDITION.findall(self.code))

    @cached_property
    def counters(self) -> frozenset[str]:
        return frozenset(first or second for first, second in _COUNTING.findall(self.code))

    @cached_property
    def copies(self) -> list[tuple[str, str]]:
        """Pairs of names for the same values: an array and what goes into it, or comes out."""
        pairs = ([*filter(None, groups)] for groups in _COPY.findall(self.code))
        return [(first, second) for first, second in pairs]

    def variables_on(self, line: int) -> list[str]:
        """For each read of a value on this line, the name that it is kept under, or ""."""
        text = "".join(self.code.split("\n")[line - 1 : line])
        reads = _READ.finditer(text)
        values = (r for r in reads if not text[r.end() :].startswith(("Space", "Eo")))
        return [each[2] or each[1] or each[3] or "" for each in values]

    @property
    def has_open_read(self) -> bool:
        """Whether it reads some value with neither a range nor a pattern."""
        return bool(re.search(_OPEN_READ, self.code))

    @property
    def reads_anything(self) -> bool:
        return bool(re.search(r"\binf\s*\.\s*read(?!Eo|Space)", self.code))
