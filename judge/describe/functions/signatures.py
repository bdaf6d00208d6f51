"""The signature that a statement's examples show."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct, field

from judge.describe.functions.page import Page
from judge.describe.statement.conditions.fitting import Misfit
from judge.signature import Base, Parameter, Signature, Type

_BASES: dict[type, Base] = {bool: "bool", int: "int", float: "float", str: "string"}
_DECLARED: dict[str, Base] = {"int": "int", "long": "int", "string": "string", "char": "char"}
_DECLARATION = re.compile(
    r"(?:public )?(?:(?P<returns>[\w<>\[\]]+) )?(?P<name>\w+)\((?P<parameters>[\w<>\[\], ]*)\)"
)
_TYPE = re.compile(r"(?:void|int|long|bool|boolean|[sS]tring|double|char|List<.*>)(?:\[\])*")


class Function(Struct, frozen=True):
    """What a description is made for."""

    signature: Signature
    shown: dict[str, list[Any]] = field(default_factory=dict)  # each parameter's examples

    @property
    def types(self) -> dict[str, Type]:
        """By name. Methods that share a parameter's name share its constraints."""
        functions = (self.signature, *self.signature.methods)
        return {each.name: each.type for function in functions for each in function.parameters}


def function_of(page: Page) -> Function:
    """Raises Misfit."""
    story = " ".join(page.story)
    if re.search(r"(?i)\bn-ary\b", story):
        raise Misfit("an n-ary tree has no form here")
    if page.names:
        rows = [each.arguments for each in page.examples]
        shown = {name: [row[k] for row in rows] for k, name in enumerate(page.names)}
        return Function(_signature("", page.names, shown, story), shown)
    calls = [call for each in page.examples for call in zip(*each.arguments, strict=True)]
    owner = calls[0][0]
    names = dict(_declarations(page.story, {method for method, _ in calls}))
    for method, given in calls:
        if method not in names or (given and not names[method]):
            names[method] = [f"{method}{k + 1}" for k in range(len(given))]
    shown = {name: [] for them in names.values() for name in them}
    for method, given in calls:
        if len(given) != len(names[method]):
            raise Misfit(f"the examples call {method} with other arguments than it takes")
        for name, value in zip(names[method], given, strict=True):
            shown[name].append(value)
    made = {method: _signature(method, them, shown, story) for method, them in names.items()}
    constructor = made.pop(owner)
    return Function(Signature(owner, constructor.parameters, methods=(*made.values(),)), shown)


def _declarations(story: Sequence[str], called: set[str]) -> Iterator[tuple[str, list[str]]]:
    """From lines such as "void put(int key, int value) Stores the value".

    A class has few examples, so a method may be only in the story.
    """
    for found in filter(None, map(_DECLARATION.match, story)):
        if found["name"] in called or _TYPE.fullmatch(found["returns"] or ""):
            yield found["name"], re.findall(r"(\w+) *(?:,|$)", found["parameters"])


def _signature(
    name: str, names: Sequence[str], shown: dict[str, list[Any]], story: str
) -> Signature:
    return Signature(name, tuple(Parameter(it, _type(it, shown[it], story)) for it in names))


def _type(name: str, values: list[Any], story: str) -> Type:
    depth, items = 0, values
    while items and all(isinstance(each, list) for each in items):
        depth, items = depth + 1, [inner for each in items for inner in each]
    kinds = {type(each) for each in items}
    is_root = re.search(r"(?i)root|tree", name) or re.search(r"\broots of\b", story)
    is_root = is_root and re.search(r"(?i)binary|\bBST\b|\bnodes?\b", story)
    if (
        depth == 1
        and kinds <= {int, type(None)}
        and (None in items or (is_root and "tree" in story))
    ):
        return Type("tree")
    if not values and (declared := re.search(rf"(\w+)((?:\[\])*) {name}\b *[,)]", story)):
        return Type(_DECLARED.get(declared[1].lower(), "unknown"), len(declared[2]) // 2)
    if kinds == {int, float}:
        kinds = {float}
    if len(kinds) > 1 or not kinds <= _BASES.keys():
        raise Misfit(f"the examples have values of several types in {name}")
    return Type(_BASES[kinds.pop()] if kinds else "int", depth)
