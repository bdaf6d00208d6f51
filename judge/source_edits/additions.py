"""Edits that add what is missing around an expression."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from judge.source_edits import syntax
from judge.source_edits.context import Context
from judge.source_edits.edit import Edit
from judge.source_edits.places import (
    LOOSE,
    as_operand,
    is_operand,
    is_read,
    is_result,
    is_stream,
    signs,
)
from judge.source_edits.syntax import Parsed, child, operators_of, parent_type
from judge.source_edits.values import MODULI


def off_by_one(context: Context, node: Node) -> Iterator[Edit]:
    parsed = context.parsed
    if node.type in syntax.NUMBERS or not is_read(parsed, node):
        return
    outer = parsed.text(operators_of(node.parent)[0]) if is_operand(node) and node.parent else ""
    if outer in ("+", "-") or not context.names.may_be_number(node):
        return
    own, is_tight = as_operand(parsed, node), outer in ("*", "/", "//", "%", "**", "&")
    is_tight |= parent_type(node) in syntax.UNARY | {"cast_expression"}
    texts = (f"({own} {change})" if is_tight else f"{own} {change}" for change in ("+ 1", "- 1"))
    yield from parsed.changes(node, texts, 2.5 if outer else 4)


def something_missing(context: Context, node: Node) -> Iterator[Edit]:
    """A modulo, a floor at zero, a conversion, or keeping the better of two values."""
    parsed = context.parsed
    if node.type in syntax.NUMBERS or not is_read(parsed, node):
        return
    if not context.names.may_be_number(node):
        return
    own, library = parsed.text(node), "" if parsed.family in ("python", "c") else "Math."
    is_compound = node.type in syntax.BINARY
    if is_operand(node) and not is_compound and not is_stream(parsed, node.parent or node):
        return
    reduced = f"({own})" if is_compound or node.type in LOOSE else own
    yield from parsed.changes(node, (f"{reduced} % {each}" for each in context.moduli[:3]), 2)
    if parent_type(node) not in syntax.SUBSCRIPTS or is_compound:
        yield from parsed.changes(node, _with_extreme(parsed, "max", "0", own), 1)
        caps = context.names.numbers_at(node) if is_compound else ()
        capped = (
            text
            for cap in caps
            for f in ("min", "max")
            for text in _with_extreme(parsed, f, cap, own)
        )
        yield from parsed.changes(node, capped, 0.5)
        yield from parsed.changes(node, [f"{library}abs({own})"], 0.7)
    if is_result(parsed, node):
        whole = {"python": f"int({own})", "javascript": f"Math.floor({own})"}
        yield from parsed.changes(node, [whole.get(parsed.family, f"(long) {reduced}")], 2)
        known = (str(each) for each in MODULI if context.seen.has_large_numbers)
        yield from parsed.changes(node, (f"{reduced} % {each}" for each in known), 1)
        yield from parsed.changes(node, context.names.numbers_at(node) if is_compound else (), 1)
    if node.parent and node.parent.type in syntax.ASSIGNMENTS and "=" in signs(parsed, node.parent):
        for name in ("min", "max"):
            target = parsed.field(node.parent, "left")
            yield from parsed.changes(node, _with_extreme(parsed, name, target, own), 1.5)
    if is_compound and signs(parsed, node)[0] in ("/", "//"):
        top, bottom = (as_operand(parsed, each) for each in node.named_children[:2])
        less = int(bottom) - 1 if bottom.isdecimal() and len(bottom) < 20 else f"{bottom} - 1"
        rounded_up = f"({top} + {less}) {signs(parsed, node)[0]} {bottom}"
        yield from parsed.changes(node, [rounded_up], 3)


def _with_extreme(parsed: Parsed, name: str, one: str, other: str) -> list[str]:
    if parsed.family != "c":
        return [f"{'' if parsed.family == 'python' else 'Math.'}{name}({one}, {other})"]
    if b"namespace std" in parsed.code:  # C++ wants both of one type, unless it is told which
        return [f"{name}<long long>({one}, {other})"]
    is_repeatable = not re.search(r"\+\+|--|\w\(|[?=]", other)
    return [f"({other} {'>' if name == 'max' else '<'} {one} ? {other} : {one})"] * is_repeatable


def missing_term(context: Context, node: Node) -> Iterator[Edit]:
    """A sign, a factor of two, or a variable that is not added."""
    parsed = context.parsed
    is_whole = not is_operand(node) or is_stream(parsed, node.parent or node)
    if node.type in syntax.NUMBERS or not (is_whole and is_read(parsed, node)):
        return
    if not context.names.may_be_number(node):
        return
    own = as_operand(parsed, node)
    tight = f"({parsed.text(node)})" if node.type in syntax.BINARY | LOOSE else own
    half = "//" if parsed.family == "python" else "/"
    if parent_type(node) not in syntax.SUBSCRIPTS | {"subscript_argument_list"}:
        yield from parsed.changes(node, [f"-{tight}", f"{tight} * 2", f"{tight} {half} 2"], 0.6)
    if node.type in syntax.BINARY or is_result(parsed, node):
        names = context.names.numbers_at(node)
        yield from parsed.changes(node, (f"{own} {s} {n}" for n in names for s in "+-"), 1)


def other_order(context: Context, node: Node) -> Iterator[Edit]:
    """What a Python loop goes through, sorted, reversed or without repeats."""
    parsed = context.parsed
    if parsed.family == "python" and node.type in ("for_statement", "for_in_clause"):
        items = child(node, "right") or node
        own = parsed.text(items)
        others = () if own.startswith("range") else (f"sorted({own})", f"set({own})")
        yield from parsed.changes(items, [f"reversed({own})", *others], 1)


def reduced_sum(context: Context, node: Node) -> Iterator[Edit]:
    """`a += b` as `a = (a + b) % MOD`."""
    parsed = context.parsed
    if node.type not in syntax.ASSIGNMENTS or not (value := child(node, "right")):
        return
    if (sign := signs(parsed, node)[0]) in ("+=", "-=", "*="):
        target, added = parsed.field(node, "left"), parsed.text(value)
        added = f"({added})" if sign != "+=" and value.type in syntax.BINARY else added
        texts = (f"{target} = ({target} {sign[0]} {added}) % {m}" for m in context.moduli[:3])
        yield from parsed.changes(node, texts, 8 if context.seen.has_large_numbers else 1)
