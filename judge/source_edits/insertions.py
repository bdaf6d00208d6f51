"""Putting many pieces of text into a source at once."""

import re
from collections.abc import Iterable

from tree_sitter import Node

from judge.lexing import scan
from judge.source_edits.syntax import Parsed

# Where; an order among insertions there that closes inner parts and opens outer ones first; what.
Insertion = tuple[int, float, str]
_OPENING = re.compile(r"(?:\s*#[ \t]*include.*\n)*\s*(?=\S)")


def wrap(node: Node, before: str, after: str, is_outer: bool = False) -> list[Insertion]:
    size = node.end_byte - node.start_byte + is_outer / 2
    return [(node.start_byte, 1 / size, before), (node.end_byte, -1 / size, after)]


def declared_first(parsed: Parsed, declaration: str) -> Insertion:
    """After the `#include`s that open a C source, so that a precompiled header still serves."""
    opening = _OPENING.match(scan(parsed.code.decode("latin-1"), "c").uncommented)
    return opening.end() if opening else 0, 0, f"{declaration}\n"


def with_insertions(parsed: Parsed, insertions: Iterable[Insertion]) -> str:
    pieces, done = list[str](), 0
    for at, _, text in sorted(insertions):
        pieces += (parsed.code[done:at].decode(), text)
        done = at
    return "".join(pieces) + parsed.code[done:].decode()
