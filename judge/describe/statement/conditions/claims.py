"""What a sentence claims about the values."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Constraint:
    text: str
    source: str = ""  # the sentence that stays unread if this cannot be kept
    is_assumed: bool = False


@dataclass
class Claims:
    """`lines` are constraints. The samples will say whether letters make a string or a word."""

    source: str
    lines: list[str] = field(default_factory=list)
    letters: list[tuple[str, str]] = field(default_factory=list)  # a name and part of its alphabet
    choices: list[tuple[str, str]] = field(default_factory=list)  # a name and a word that it may be
    legend: list[tuple[str, str]] = field(default_factory=list)  # and one whose meaning is given
    hints: list[str] = field(default_factory=list)  # constraints that the wording only suggests
    leftover: str = ""  # the words that no phrase took
    is_assumed: bool = False
    is_partial: bool = False  # something was recognised and could not be expressed


def bounded_names(claims: Sequence[Claims]) -> set[str]:
    """Those that stand on the smaller side of some comparison."""
    lines = (line for each in claims for line in each.lines)
    return {name for line in lines for name in re.findall(r"\w+(?=.*<)", line)}
