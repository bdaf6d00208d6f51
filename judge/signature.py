"""What a solution that is a function takes and gives, whatever its language."""

from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

# A linked list and a tree hold integers. "unknown" is what a source without types leaves.
Base = Literal["int", "float", "bool", "char", "string", "linked list", "tree", "void", "unknown"]


@dataclass(frozen=True)
class Type:
    base: Base = "unknown"
    depth: int = 0  # how many lists are around it: 2 for `int[][]`
    spelling: str = field(default="", compare=False)  # as the source has it

    @property
    def has_nodes(self) -> bool:
        return self.base in ("linked list", "tree")


class Parameter(Struct, frozen=True):
    name: str
    type: Type = Type()


class Signature(Struct, frozen=True):
    """A function. With `methods`, the constructor of a class that is driven by a list of calls."""

    name: str
    parameters: tuple[Parameter, ...]
    returns: Type = Type()
    methods: tuple["Signature", ...] = ()
    owner: str = ""  # the class that it is a method of
    first_k: bool = False  # it returns k, and its result is the first k items of its list

    @property
    def types(self) -> list[Type]:
        """All that it and its methods take and give."""
        own = [*(each.type for each in self.parameters), self.returns]
        return own + [type for method in self.methods for type in method.types]

    @property
    def names(self) -> frozenset[str]:
        """Those of all that a harness calls."""
        return frozenset(filter(None, (self.owner, self.name, *(m.name for m in self.methods))))

    @property
    def result_argument(self) -> int | None:
        """The position of the argument that the result is left in, if it is not returned."""
        if self.methods or not (self.first_k or self.returns.base == "void"):
            return None
        types = (each.type for each in self.parameters)
        changeable = (k for k, type in enumerate(types) if type.depth or type.has_nodes)
        return next(changeable, 0 if self.parameters else None)

    def __str__(self) -> str:
        return f"{self.name}({', '.join(each.name for each in self.parameters)})"
