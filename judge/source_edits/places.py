"""What part an expression plays where it stands."""

import re

from tree_sitter import Node

from judge.source_edits import syntax
from judge.source_edits.syntax import Parsed, is_field, operators_of, parent_type

LOOSE = syntax.CHOICES | {"comparison_operator", "boolean_operator", "lambda"}  # bind less than +
READS_INPUT = re.compile(
    r"\binput\b|stdin|\bcin\b|scanf|[rR]ead(?:[lL]ine|File)|System\.in|\bnext[A-Z(]|[tT]okenizer"
)
PRINTS = re.compile(r"print|\bcout\b|\bputs\b|putchar|console\.log")


def is_printing(parsed: Parsed, node: Node) -> bool:
    return bool(PRINTS.search(parsed.text(node)))


def is_stream(parsed: Parsed, node: Node) -> bool:
    """Whether a node is C++'s `cin >> a` or `cout << a`, which only look like shifts."""
    while node.type in syntax.BINARY:
        node = node.named_children[0]
    return parsed.text(node).removeprefix("std::") in ("cin", "cout", "cerr")


def is_read(parsed: Parsed, node: Node) -> bool:
    """Whether a node is an expression whose value is used."""
    above = parent_type(node)
    if above in syntax.BINARY:
        is_flowing = node.parent is not None and is_stream(parsed, node.parent)
        return not is_flowing or (is_field(node, "right") and is_result(parsed, node))
    if above in syntax.ARGUMENTS and _is_assigned_by_call(parsed, node):
        return False
    if above in syntax.SUBSCRIPTS:
        return node.prev_sibling is not None
    if above in syntax.ASSIGNMENTS | syntax.DECLARATORS:
        return is_field(node, "right", "value") and node.type not in syntax.ARGUMENTS
    if above in ("expression_list", "tuple", "list"):
        return node.parent is not None and not is_field(node.parent, "left")
    if above == "comma_expression":  # of a loop macro, whose first argument is its counter
        return is_field(node, "right") or parent_type(node.parent or node) == above
    return above in syntax.ARGUMENTS | syntax.CHOICES | syntax.UNARY | {
        *("subscript_argument_list", "slice", "return_statement", "dimensions_expr"),
        *("cast_expression", "interpolation"),
    } or (above == "list_comprehension" and is_field(node, "body"))


def _is_assigned_by_call(parsed: Parsed, argument: Node) -> bool:
    """C++ templates have functions such as `read(n, m)` and `chmax(best, x)`."""
    call = argument.parent and argument.parent.parent
    name = parsed.field(call, "function") if call and parsed.family == "c" else ""
    is_first = argument.prev_named_sibling is None
    return bool(re.fullmatch(r"read|in(?:put)?|scanf?|swap|tie", name)) or (
        is_first and bool(re.fullmatch(r"c[hk]k?m(?:in|ax)", name))
    )


def is_result(parsed: Parsed, node: Node) -> bool:
    """Whether an expression is printed or returned."""
    if node.parent is None or node.parent.parent is None:
        return False
    if node.parent.type in syntax.ARGUMENTS:
        return bool(re.search("print|log$", parsed.field(node.parent.parent, "function", "name")))
    is_printed = is_operand(node) and is_stream(parsed, node.parent)
    return parent_type(node) == "return_statement" or (
        is_printed and ">>" not in signs(parsed, node.parent)
    )


def is_operand(node: Node) -> bool:
    return parent_type(node) in syntax.BINARY


def signs(parsed: Parsed, node: Node) -> list[str]:
    return [parsed.text(each) for each in operators_of(node)]


def as_operand(parsed: Parsed, node: Node) -> str:
    """A node's text, in brackets if `+` would otherwise take only a part of it."""
    is_bitwise = node.type in syntax.BINARY and signs(parsed, node)[0] in (
        "<<",
        ">>",
        "&",
        "|",
        "^",
    )
    return f"({parsed.text(node)})" if is_bitwise or node.type in LOOSE else parsed.text(node)
