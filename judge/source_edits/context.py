"""What a proposer of edits may know. The reference's source is not among it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tree_sitter import Node

from judge.source_edits import syntax
from judge.source_edits.edit import Edit
from judge.source_edits.names import Names
from judge.source_edits.places import READS_INPUT, signs
from judge.source_edits.syntax import Parsed

_CHANGE = re.compile(
    r"(\w+)(?:\[[^=;\n]*\])?\s*(?:[-+*/|&^]?=(?!=)|\+\+|--|\.(?:p[ubo]|e[mbx]|a[dp]|ins|upd)\w*\()"
    r"|(?:\+\+|--|heappush\(|\bchm\w\w\()(\w+)"
)


@dataclass(frozen=True)
class Observations:
    """What runs have shown."""

    words: Sequence[str] = ()  # that the answers hold
    letters: Sequence[str] = ()  # that the counterexample's answer has, and the output lacks
    numbers: Sequence[int] = ()  # the input's limits
    has_large_numbers: bool = False  # in the counterexample, so that something may overflow
    never_passes: bool = False
    answer: str = ""  # the counterexample's, if it is one short word
    small_values: Sequence[int] = (0, 1)  # that a special case may be about
    missing_word: str = ""  # of that answer, where the output is too short
    prints_too_much: bool = False
    crashes_at: int = 0  # the line, if it crashes with or without sanitizers
    # The share of the failing inputs that reach a statement's line, where that is known.
    reached: Mapping[int, float] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Context:
    parsed: Parsed
    names: Names
    seen: Observations

    @cached_property
    def moduli(self) -> list[str]:
        """Whatever the program takes a remainder by."""
        text = self.parsed.text
        return [
            *dict.fromkeys(
                text(node.named_children[-1])
                for node in self.parsed.nodes
                if node.type in syntax.BINARY | syntax.ASSIGNMENTS
                and {"%", "%="} & {*signs(self.parsed, node)}
            )
        ]

    @cached_property
    def numbers(self) -> list[str]:
        return self._texts(syntax.NUMBERS)

    @cached_property
    def strings(self) -> list[str]:
        return self._texts(syntax.STRINGS)

    @cached_property
    def summed(self) -> set[str]:
        """The variables that grow by `+=` or `*=`, which are the likeliest to overflow."""
        return set(re.findall(r"(\w+)(?:\[[^=;]*\])?\s*[-+*]=", self.parsed.code.decode()))

    @cached_property
    def read(self) -> set[str]:
        """The words of the statements that read the input."""
        statements = re.split(r"[;\n]", self.parsed.code.decode())
        return {
            w for each in filter(READS_INPUT.search, statements) for w in re.findall(r"\w+", each)
        }

    def changed_by(self, node: Node) -> set[str]:
        """The variables that some code may change, itself or in the functions that it names."""
        text, words = self.parsed.text(node), set[str]()
        waiting = [each for each in self.parsed.nodes if each.type in syntax.FUNCTIONS]
        while words != (words := set(re.findall(r"\w+", text))):
            called = [each for each in waiting if self.parsed.name_of(each) in words]
            waiting = [each for each in waiting if each not in called]
            text += "".join(map(self.parsed.text, called))
        return {before or after for before, after in _CHANGE.findall(text)}

    def _texts(self, types: frozenset[str]) -> list[str]:
        found = (self.parsed.text(each) for each in self.parsed.nodes if each.type in types)
        return [*dict.fromkeys(found)]


Proposer = Callable[[Context, Node], Iterable[Edit]]
