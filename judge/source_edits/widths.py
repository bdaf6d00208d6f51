"""Edits against overflow in C, C++ and Java: a wider type or product, or a longer array."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from judge.source_edits import syntax
from judge.source_edits.context import Context
from judge.source_edits.edit import Edit
from judge.source_edits.places import signs

_DECLARATIONS = (
    *("declaration", "local_variable_declaration", "field_declaration"),
    *("parameter_declaration", "formal_parameter"),
)
_LONGEST_ARRAY = 1_000_001
_WIDE_CAST = {"c": "(long long)", "java": "(long)"}
_WIDER = {
    "c": {"int": "long long", "float": "double"},
    "java": {
        "int": "long",
        "float": "double",
        "Integer": "Long",
        "nextInt": "nextLong",
        "parseInt": "parseLong",
    },
}


def wider_type(context: Context, node: Node) -> Iterator[Edit]:
    parsed, wider = context.parsed, _WIDER.get(context.parsed.family)
    if not (wider and context.seen.has_large_numbers):
        return
    if node.type in syntax.FUNCTIONS and parsed.name_of(node) != "main":
        node = syntax.child(node, "type") or node
    elif node.type not in _DECLARATIONS:
        return
    own = parsed.text(node)
    if "int" in parsed.macros.names:  # `#define int long long`
        wider = {"float": "double"}
    widened = re.sub(r"(?<!long )\b\w+", lambda word: wider.get(word[0], word[0]), own)
    is_counter = syntax.parent_type(node) == "for_statement"
    names = set(re.findall(r"[A-Za-z_]\w*", own))
    yield from parsed.changes(
        node, [widened], 0.5 if is_counter else 9 if names & context.summed else 4
    )


def longer_arrays(context: Context, node: Node) -> Iterator[Edit]:
    """Every size in a declaration or a constant, made as large as a limit of the input."""
    parsed, seen = context.parsed, context.seen
    own = parsed.text(node).rstrip()
    if parsed.family != "c" or node.type not in ("declaration", "preproc_def") or "\n" in own:
        return
    name = parsed.name_of(node)
    is_size = re.search(rf"\w\s*\[{re.escape(name)}\b", parsed.code.decode()) and (
        node.type == "preproc_def" or "const" in own
    )
    size = re.compile(r"(?<=[\s=])\d+\b(?![.'])" if is_size else r"(?<=\[)\d+(?=\])")
    if not size.search(own):
        return
    crashing = parsed.code.decode().split("\n")[seen.crashes_at - 1] if seen.crashes_at else ""
    is_blamed = {*re.findall(r"(\w+)\s*\[", own)} & {*re.findall(r"\w+", crashing)}
    weight = 40 if is_blamed else 12 if seen.crashes_at else 1
    limit = max((each for each in seen.numbers if each <= _LONGEST_ARRAY), default=0)

    def longer(old: re.Match[str]) -> str:
        length = int(old[0])
        wanted = limit + 9 if limit >= length else min(100 * length, _LONGEST_ARRAY)
        return str(max(3 * length, 0 if "][" in own else wanted))

    text = size.sub(longer, own)
    start = node.start_byte
    yield Edit(start, start + len(own.encode()), text, syntax.row_of(node) + 1, weight)


def wider_operand(context: Context, node: Node) -> Iterator[Edit]:
    parsed = context.parsed
    if not (parsed.is_typed and context.seen.has_large_numbers and node.type in syntax.BINARY):
        return
    left, sign = node.named_children[0], signs(parsed, node)[0]
    if (
        sign in ("*", "+", "<<")
        and left.type not in syntax.BINARY
        and context.names.may_be_number(node)
    ):
        cast = _WIDE_CAST[parsed.family]
        yield from parsed.changes(left, [f"{cast} {parsed.text(left)}"], 3 if sign == "+" else 10)


def whole_power(context: Context, node: Node) -> Iterator[Edit]:
    """`pow` gives a double, which loses the last digits of whatever it is added to."""
    parsed = context.parsed
    if (
        parsed.is_typed
        and node.type in syntax.CALLS
        and parsed.field(node, "function", "name") == "pow"
    ):
        yield from parsed.changes(node, [f"{_WIDE_CAST[parsed.family]} {parsed.text(node)}"], 6)
