"""What a proposer of edits may know. The reference's source is not among it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from tree_sitter import Node

from judge.mending import syntax
from judge.mending.edit import Edit
from judge.mending.names import Names
from judge.mending.syntax import Parsed


@dataclass(frozen=True)
class Seen:
    """What runs have shown."""

    words: Sequence[str] = ()  # that the answers hold
    letters: Sequence[str] = ()  # that the counterexample's answer has, and the output lacks
    numbers: Sequence[int] = ()  # the input's limits
    has_large_numbers: bool = False  # in the counterexample, so that something may overflow
    never_passes: bool = False


@dataclass(frozen=True, eq=False)
class Context:
    parsed: Parsed
    names: Names
    seen: Seen

    @cached_property
    def moduli(self) -> list[str]:
        """Whatever the program takes a remainder by."""
        text = self.parsed.text
        return [
            *dict.fromkeys(
                text(node.named_children[-1])
                for node in self.parsed.nodes
                if node.type in syntax.BINARY | syntax.ASSIGNMENTS
                and any(text(sign) in ("%", "%=") for sign in syntax.operators_of(node))
            )
        ]

    def literals(self, types: frozenset[str]) -> list[str]:
        if types not in self._literals:
            found = (self.parsed.text(each) for each in self.parsed.nodes if each.type in types)
            self._literals[types] = [*dict.fromkeys(found)]
        return self._literals[types]

    @cached_property
    def _literals(self) -> dict[frozenset[str], list[str]]:
        return {}


Proposer = Callable[[Context, Node], Iterable[Edit]]
