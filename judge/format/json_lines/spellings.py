"""From LeetCode's spelling, such as `edges[i][0] < nums.length`, to the names of a layout."""

import re
from collections.abc import Iterator

from msgspec import Struct

from judge.format.json_lines.parsing import take_notation
from judge.format.json_lines.values import TREES, Value
from judge.format.syntax import trees
from judge.format.syntax.trees import Node, Text, branches, tokens

_HAS_NOTATION = re.compile(r"(?:^|[;\n])\s*json *:\s")
_PATH = re.compile(
    r"""#.*|"[^"\n]*"|'[^'\n]*'|"""
    r"(?P<len>\blen\( *)?(?<![\w.])(?P<name>[^\W\d]\w*)(?P<subscripts>(?:\[[^\[\]\n]*\])*)"
    r"(?(len) *\)|(?:(?P<length>\.(?:length|size)\b(?:\(\))?)|(?P<val>\.val\b))?)"
)


class _Lengths(Struct, frozen=True):
    around: tuple[str, ...]  # the counts of the repeated parts that a variable is in
    own: tuple[str, ...]


def in_layout_names(format: str, where: str) -> str:
    """Unchanged, unless the format has a `json:` line. Doing it twice changes nothing more."""
    if not _HAS_NOTATION.search(format) or len(where) > trees.MAX_TEXT:
        return where
    text = Text("format", format)
    tree = trees.parse(text)
    notation, _ = take_notation(tree, text) or ((), None)
    lengths = dict(reversed([*_lengths(tree, text, ())]))
    arguments = {each.name: each.value for each in notation if each.value.form != "calls"}
    parts = [part for each in notation for part in each.value.walk()]
    arguments |= {part.label: part for part in parts if part.label}
    nodes = [part.variables[0] for part in parts if part.form in TREES]
    nodes = nodes or [each.variables[0] for name, each in arguments.items() if name not in lengths]

    def plain(path: re.Match[str]) -> str:
        name, is_length = path["name"], bool(path["len"] or path["length"])
        if name is None:
            return path[0]
        subscripts = re.findall(r"\[ *(.*?) *\]", path["subscripts"])
        if path["val"] and name.lower() == "node" and nodes:
            return ", ".join(nodes)
        if name in lengths:  # a variable: its subscripts may start at those of its parameter
            own = lengths[name].own
            if not is_length:
                return name + path["subscripts"]
            return _bracketed(own[len(subscripts)]) if own[len(subscripts) :] else f"len({name})"
        if name in arguments and lengths.keys() >= {*arguments[name].variables}:
            return _part_of(arguments[name], subscripts, is_length, lengths)
        return path[0]

    return _PATH.sub(plain, where)


def _part_of(
    value: Value, subscripts: list[str], is_length: bool, lengths: dict[str, _Lengths]
) -> str:
    name, parts = value.variables[0], value.parts or ()
    around, own = lengths[name].around, lengths[name].own
    if value.form == "rows":
        depth = min(len(lengths[each].around + lengths[each].own) for each in value.variables)
        column, rest = subscripts[depth : depth + 1], subscripts[:depth] + subscripts[depth + 1 :]
        if is_length and len(subscripts) <= depth:
            return _bracketed([*(around + own)[:depth], str(len(parts))][len(subscripts)])
        chosen = [part for k, part in enumerate(parts) if column == [str(k)]] or parts
        return ", ".join(_part_of(part, rest, is_length, lengths) for part in chosen)
    if is_length:
        left = (around + own)[len(subscripts) :]
        return _bracketed(left[0]) if left else f"len({name})"
    # A subscript that only counts a repeated part is how the variable's name is read anyway.
    kept = (it for k, it in enumerate(subscripts) if k >= len(around) or it not in ("i", "j"))
    return name + "".join(f"[{each}]" for each in kept)


def _bracketed(length: str) -> str:
    return length if re.fullmatch(r"\w+|len\(\w+\)", length) else f"({length})"


def _lengths(node: Node, text: Text, around: tuple[str, ...]) -> Iterator[tuple[str, _Lengths]]:
    parts = branches(node)
    if node.data == "field":
        own = tuple(text.quote(part) for part in parts if part.data != "separator")
        yield str(tokens(node)[0]), _Lengths(around, own)
        return
    if node.data in ("repeat", "inline"):
        around, parts = (*around, text.quote(parts[0])), parts[1:]
    for part in parts:
        yield from _lengths(part, text, around)
