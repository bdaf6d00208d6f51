"""Edits of operators and conditions."""

from collections.abc import Iterator

from tree_sitter import Node

from judge.source_edits import syntax
from judge.source_edits.context import Context
from judge.source_edits.edit import Edit
from judge.source_edits.places import is_stream
from judge.source_edits.syntax import Parsed, child, operators_of, parent_type

# For each operator: what it is most often mistaken for, and what else it could be.
_COMPARISONS = {
    "<": ("<=", "> >= == !="),
    "<=": ("<", "> >= == !="),
    ">": (">=", "< <= == !="),
    ">=": (">", "< <= == !="),
    "==": ("!=", "<= >= < >"),
    "!=": ("==", "<= >= < >"),
    "===": ("!==", "<= >= < >"),
    "!==": ("===", "<= >= < >"),
}
_OTHERS = {
    "and": ("or", ""),
    "or": ("and", ""),
    "&&": ("||", ""),
    "||": ("&&", ""),
    "in": ("not in", ""),
    "not in": ("in", ""),
    "+": ("-", "*"),
    "-": ("+", ""),
    "*": ("+", "/ // **"),
    "/": ("//", "% *"),
    "//": ("/", "% *"),
    "%": ("//", "/"),
    "**": ("*", ""),
    "&": ("|", "^ %"),
    "|": ("&", "^"),
    "^": ("|", "& **"),
    "<<": (">>", ""),
    ">>": ("<<", ""),
    "=": ("+=", "-= |= *="),
    "+=": ("-=", "= *="),
    "-=": ("+=", "="),
    "*=": ("+=", "="),
    "/=": ("//=", "%="),
    "//=": ("%=", ""),
    "%=": ("//=", "/="),
    "|=": ("&=", "= ^="),
    "&=": ("|=", "="),
    "^=": ("|=", "="),
    "++": ("--", ""),
    "--": ("++", ""),
}
_PYTHON_ONLY = ("//", "//=", "**")
_ORDERED = ("-", "/", "//", "%", "**", "<<", ">>")  # their operands cannot be exchanged freely


def other_operator(context: Context, node: Node) -> Iterator[Edit]:
    parsed = context.parsed
    if node.type not in syntax.BINARY | syntax.ASSIGNMENTS | {"update_expression"}:
        return
    for sign in () if is_stream(parsed, node) else operators_of(node):
        own = parsed.text(sign)
        likeliest, others = _COMPARISONS.get(own) or _OTHERS.get(own, ("", ""))
        if own == "=" and parent_type(node) in syntax.BRACKETS:
            yield from parsed.changes(sign, ["=="], 10)
        weight = 12 if own in ("<", "<=", ">", ">=") else 1.5 if own == "=" else 4.5
        for texts, share in (([likeliest], weight), (others.split(), weight / 2)):
            known = (t for t in texts if t and (parsed.family == "python" or t not in _PYTHON_ONLY))
            yield from parsed.changes(sign, known, share)


def other_operands(context: Context, node: Node) -> Iterator[Edit]:
    """Edits with one operand left out, the two exchanged, or the brackets set otherwise."""
    parsed, text = context.parsed, context.parsed.text
    if node.type in syntax.UNARY:
        yield from parsed.changes(node, [text(node.named_children[-1])], 2)
    if node.type not in syntax.BINARY or node.named_child_count != 2 or is_stream(parsed, node):
        return
    (left, right), sign = node.named_children, text(operators_of(node)[0])
    if sign in _COMPARISONS:
        return
    yield from parsed.changes(node, [text(left)], 7 if text(right) == "1" else 3)
    yield from parsed.changes(node, [text(right)], 1)
    if sign in _ORDERED:
        yield from parsed.changes(node, [f"{text(right)} {sign} {text(left)}"], 1.5)
    if right.type in syntax.BINARY and (last := child(right, "right")):
        regrouped = f"({_between(parsed, node, right.named_children[0])})"
        rest = parsed.code[right.named_children[0].end_byte : last.end_byte].decode()
        yield from parsed.changes(node, [regrouped + rest], 1)
    if left.type in syntax.BINARY and (inner := child(left, "right")):
        start = parsed.code[left.start_byte : inner.start_byte].decode()
        yield from parsed.changes(node, [f"{start}({_between(parsed, inner, node)})"], 1)


def _between(parsed: Parsed, first: Node, last: Node) -> str:
    return parsed.code[first.start_byte : last.end_byte].decode()


def other_condition(context: Context, node: Node) -> Iterator[Edit]:
    """These are seldom the fix, but the inputs that they put right tell which test is at fault."""
    parsed = context.parsed
    if parsed.is_loop_macro(node) or (condition := syntax.condition_of(node)) is None:
        return
    if node.type in syntax.LOOPS or condition.type == "declaration":
        return
    own = parsed.text(condition)
    yes, no, negated = (
        ("True", "False", "not ") if parsed.family == "python" else ("true", "false", "!")
    )
    constants = ["1", "0"] if parsed.family == "c" else [yes, no]  # C may have no `true`
    yield from parsed.changes(condition, constants, 2)
    yield from parsed.changes(condition, [f"{negated}({own})"], 0.5)
