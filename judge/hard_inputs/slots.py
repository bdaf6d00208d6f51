"""Slots: the parts of a format that a recipe can set, such as "order A". Also recipes in words."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from typing import Literal

from msgspec import Struct

from judge.format.bounds import element_count, interval
from judge.format.generating.extremes import FULL_SIZE
from judge.format.spec import Block, Format, Scope, Step
from judge.format.variables import Var
from judge.hard_inputs.catalogue import (
    arrays,
    graphs,
    grids,
    hashing,
    numbers,
    orders,
    queries,
    strings,
)
from judge.hard_inputs.catalogue.pattern_set import Pattern
from judge.hard_inputs.recipe import Part, Recipe

Aspect = Literal["size", "number", "values", "order", "twist", "shape", "ends", "edges", "kinds"]

_LINES = {**numbers.NUMBERS, **arrays.VALUES, **strings.WORDS, **hashing.HASHING}
_CONSTANTS = {name: _LINES[name] for name in ("lowest", "highest", "middle", "exactly")}
_TEXTS = {
    **strings.WORDS,
    **{name: _LINES[name] for name in ("highest", "consecutive", "periodic", "few", "same_hash")},
}
_GRID_ORDERS = {name: orders.ORDERS[name] for name in ("upside_down", "backwards")}


class Slot(Struct, frozen=True, eq=False):
    key: str
    aspect: Aspect
    owner: Var | Block  # for a graph, the column of its edges' tails
    scope: Scope
    label: str  # what a report calls it
    entries: Mapping[str, Pattern]

    @property
    def var(self) -> Var:
        assert isinstance(self.owner, Var)
        return self.owner

    def part(self, entry: str, *args: int) -> Part:
        return Part(self.key, entry, args)


@lru_cache(maxsize=8)
def slots_of(format: Format) -> dict[str, Slot]:
    """The format's slots by key, in the order of the input."""
    found: dict[str, Slot] = {}
    for scope in format.top.scopes():
        for aspect, owner, label, entries in _choices(scope):
            key = f"{aspect} {owner.name}"
            while key in found:  # two kinds of query may use one name
                key += "'"
            found[key] = Slot(key, aspect, owner, scope, label + _of_kind(scope), entries)
    return found


_Choice = tuple[Aspect, Var | Block, str, Mapping[str, Pattern]]


def _choices(scope: Scope) -> Iterator[_Choice]:
    for step in scope.steps:
        if isinstance(step, Block):
            if len(step.bodies) > 1:
                yield "kinds", step, "the queries", queries.KINDS
            continue
        if graph := step.graph:
            shapes = graphs.TREES if is_tree(step) or graph.forest else graphs.GRAPHS | graphs.TREES
            label = f"{graph.tail.name}, {graph.head.name}"
            yield "shape", graph.tail, label, shapes
            yield "ends", graph.tail, label, graphs.EDGE_ENDS
            yield "edges", graph.tail, label, graphs.EDGE_ORDERS
        for var in step.vars:
            is_structure = graph and graph.connected and var in (graph.tail, graph.head)
            if var.span[0] < var.span[1] and not is_structure:
                yield from _choices_for(var, is_repeated=scope.block is not None)


def _choices_for(var: Var, is_repeated: bool) -> Iterator[_Choice]:
    if var.is_dimension and not var.shape:
        label = "the number of lines" if var.hidden and "(" not in var.name else var.name
        yield "size", var, label, numbers.SIZES
    elif len(var.shape) == 2:
        yield "values", var, var.name, {**_CONSTANTS, **grids.GRIDS}
        yield "order", var, var.name, _GRID_ORDERS
    elif var.shape or is_repeated:
        yield "values", var, var.name, _TEXTS if var.choices else _LINES
        yield "order", var, var.name, orders.ORDERS
        yield "twist", var, var.name, orders.TWISTS
    else:
        yield "number", var, var.name, _CONSTANTS if var.choices else numbers.NUMBERS


def _of_kind(scope: Scope) -> str:
    if scope.block is None or len(scope.block.bodies) == 1:
        return ""
    return f" of query {scope.block.openers[scope.block.bodies.index(scope)]}"


def is_tree(step: Step) -> bool:
    """Whether a graph's edges are connected, and counted by its vertices alone."""
    graph = step.graph
    return bool(graph and graph.connected and {*step.shape[0].names()} <= {*graph.last.names()})


def fits(format: Format, recipe: Recipe) -> bool:
    slots = slots_of(format)
    for part in recipe.parts:
        if part.slot not in slots or (entry := slots[part.slot].entries.get(part.entry)) is None:
            return False
        if bool(part.args) != bool(entry.takes) or (entry.takes == "period" and part.args[0] < 0):
            return False
    return True


def in_words(format: Format, recipe: Recipe) -> str:
    """Such as "S: all equal; P: all equal, but for the last; len(P): half of its most"."""
    parts = {part.slot: part for part in recipe.parts}
    used = (slot for slot in slots_of(format).values() if slot.key in parts)
    phrases = (
        f"{label}: {', '.join(_phrase(slot, parts[slot.key]) for slot in its)}"
        for label, its in groupby(used, key=lambda slot: slot.label)
    )
    return "; ".join(phrases) or "random values"


def _phrase(slot: Slot, part: Part) -> str:
    words = slot.entries[part.entry].words.format(*part.args)
    if slot.aspect != "values":
        return words
    is_mended = slot.var.distinct or any(each.has("repair") for each in slot.var.plan.builders)
    always = "always " if part.entry in numbers.NUMBERS else ""
    return f"{always}{words}{' as far as is legal' if is_mended else ''}"


@lru_cache(maxsize=8)
def full_size(format: Format) -> int:
    """A size from which on no input of the format gets much larger."""

    def most_values(scope: Scope) -> float:
        arrays = (var for var in scope.vars.values() if var.shape)
        total: float = sum(interval(element_count(var), scope)[1] for var in arrays)
        for block in scope.blocks():
            total += interval(block.count, scope)[1] * max(map(most_values, block.bodies))
        return total + len(scope.vars)

    return int(min(most_values(format.top), FULL_SIZE))
