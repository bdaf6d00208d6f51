"""Splitting constraints into single claims: `1 <= N, M <= 9` makes four."""

import re
from itertools import pairwise

from lark import Token
from msgspec import Struct

from judge.format.syntax.trees import Node, Text, branches, plain, tokens
from judge.values import replace

_AMBIGUOUS = "this comma is ambiguous"


class Claim(Struct, frozen=True):
    """`left op right`. With "in", right is a domain; with "holds", left is a whole condition."""

    op: str
    left: Node
    right: Node
    kinds: Token | None = None  # `kind 1, 2:` if it is about some kinds of line only


def claims(node: Node, text: Text) -> list[Claim]:
    parts = branches(node)
    if node.data in ("both", "operands"):
        return [claim for part in parts for claim in claims(part, text)]
    if node.data == "by_kind":
        return [replace(claim, kinds=tokens(node)[0]) for claim in claims(parts[0], text)]
    if node.data in ("group", "ranged"):  # a range of subscripts claims nothing of its own
        return claims(parts[0], text)
    if node.data == "member":
        return [claim for subject in branches(parts[0]) for claim in _in(subject, parts[1], text)]
    if node.data == "chain":
        return _chain(node, text)
    return [Claim("holds", node, node)]


def listed(operands: Node, text: Text) -> list[Node]:
    """The items between brackets, where `1,100` could as well be two of them."""
    items = branches(operands)
    for item in items:
        for number in item.find_data("number"):
            token = tokens(number)[0]
            if _could_be_several(token):
                one, several = token.replace(",", ""), token.replace(",", ", ")
                raise text.error(token, f"{_AMBIGUOUS}: write {one} or {several}")
    return items


def _could_be_several(number: str) -> bool:
    return re.search("[0-9],[0-9]", number) is not None and ",0" not in number


def _in(subject: Node, domain: Node, text: Text) -> list[Claim]:
    if domain.data != "interval":
        return [Claim("in", subject, domain)]
    ends = listed(branches(domain)[0], text)
    if len(ends) != 2:
        raise text.error(domain, 'write a range as [1, 9], choices as {1, 5, 9}, letters as "a-z"')
    return [Claim("<=", ends[0], subject), Claim("<=", subject, ends[1])]


def _chain(node: Node, text: Text) -> list[Claim]:
    ops = [plain(token) for token in tokens(node)]
    groups = [branches(operands) for operands in branches(node)]
    # Each group closes the comparison on its left and opens the one on its right.
    sides = [(group, group) for group in groups]
    for k in range(1, len(groups) - 1):
        for token in tokens(groups[k][0]) if groups[k][0].data == "number" else ():
            if _could_be_several(token):  # N <= 10,100 <= M
                raise text.error(token, f"{_AMBIGUOUS}: leave it out, or use ';' in its place")
        if len(groups[k]) > 1 and _starts_anew(groups, ops, k, text):
            sides[k] = (groups[k][:1], groups[k][1:])
    if set(ops) == {"=="} and all(len(group) == 1 for group in groups):
        # In `a == b == 1` each is held to the constant, so that each can be built on its own.
        *others, anchor = sorted((group[0] for group in groups), key=lambda n: n.data == "number")
        if anchor.data == "number":
            return [Claim("==", other, anchor) for other in others]
    return [
        Claim(op.replace(">", "<"), right, left) if ">" in op else Claim(op, left, right)
        for op, ((_, lefts), (rights, _)) in zip(ops, pairwise(sides), strict=True)
        for left in lefts
        for right in rights
    ]


def _starts_anew(groups: list[list[Node]], ops: list[str], k: int, text: Text) -> bool:
    """Whether a comma parts two constraints, as in `N <= 9, 1 <= M`, or lists operands."""
    group = groups[k]
    has_constant = any(not _mentions_variable(item) for item in group)
    if has_constant and len(group) == 2:
        return True
    neighbours = {text.quote(item) for item in groups[k - 1] + groups[k + 1]}
    repeats = any(text.quote(item) in neighbours for item in group)
    if has_constant or repeats or ops[k - 1][0] != ops[k][0]:
        raise text.error(group[1], f"{_AMBIGUOUS}: to start another constraint, use ';'")
    return False


def _mentions_variable(node: Node) -> bool:
    return any(part.data in ("name", "multiple") for part in node.iter_subtrees())
