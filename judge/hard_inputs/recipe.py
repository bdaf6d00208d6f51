"""A recipe: for some parts of an input, which entry of the catalogue makes them."""

from typing import NamedTuple

from msgspec import Struct


class Part(NamedTuple):
    slot: str  # such as "order A"
    entry: str  # such as "organ_pipe"
    args: tuple[int, ...] = ()


class Recipe(Struct, frozen=True, order=True):
    """Whatever it has no part for is random, and as large as the size allows."""

    parts: tuple[Part, ...] = ()

    def with_parts(self, *parts: Part) -> "Recipe":
        return Recipe(tuple(sorted({part.slot: part for part in (*self.parts, *parts)}.values())))

    def without(self, slot: str) -> "Recipe":
        return Recipe(tuple(part for part in self.parts if part.slot != slot))
