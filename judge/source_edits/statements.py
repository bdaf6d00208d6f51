"""Edits of whole statements, and of which block they belong to."""

from collections.abc import Iterator

from tree_sitter import Node

from judge.source_edits import syntax
from judge.source_edits.context import Context
from judge.source_edits.edit import Edit
from judge.source_edits.places import is_printing
from judge.source_edits.syntax import Parsed, ancestors, parent_type


def other_statement(context: Context, node: Node) -> Iterator[Edit]:
    """Edits that delete a statement, or put a jump in its place or after it."""
    parsed, own = context.parsed, context.parsed.text(node)
    if node.type not in syntax.SIMPLE_STATEMENTS or syntax.is_field(node, "condition"):
        return
    is_python = parsed.family == "python"
    end = "" if is_python else ";"
    leave = {"python": "exit()", "c": "exit(0);", "java": "System.exit(0);"}.get(parsed.family)
    if parsed.family == "c" and _function_name(parsed, node) == "main":
        leave = "return 0;"
    jumps = [f"break{end}", f"continue{end}"] if _is_in_loop(parsed, node) else []
    if node.type != "return_statement" or not parsed.is_typed:
        is_alone = node.parent is not None and node.parent.named_child_count == 1
        is_in_block = parent_type(node) in syntax.BLOCKS | {"module", "program"}
        nothing = "pass" if is_python and is_alone else "" if is_in_block else ";"
        is_suspect = context.seen.prints_too_much and is_printing(parsed, node)
        yield from parsed.changes(node, [nothing], 25 if is_suspect else 2)
    if is_python and context.seen.missing_word and node.type == "expression_statement":
        value = syntax.child(node.children[0], "right") or node
        is_last = node.next_named_sibling is None and not is_printing(parsed, node)
        yield from parsed.changes(node, [f"print({parsed.text(value)})"] * is_last, 4)
    if node.type in syntax.JUMPS or own.startswith(("exit(", "sys.exit(", "quit(")):
        yield from parsed.changes(node, [*jumps, *filter(None, [leave])], 4)
    elif node.type == "expression_statement" and _ends_a_branch(node):
        after = [*jumps, *filter(None, [leave])]
        yield from parsed.changes(node, (f"{own}{';' * is_python} {each}" for each in after), 1.5)
    elif node.type == "expression_statement" and syntax.is_field(node, "consequence"):
        after = [*jumps, *filter(None, [leave])]
        yield from parsed.changes(node, (f"{{ {own} {each} }}" for each in after), 1.5)


def other_keyword(context: Context, node: Node) -> Iterator[Edit]:
    parsed, before = context.parsed, node.prev_named_sibling
    if node.type == "if_statement" and parsed.first_word(node) == "if":
        if before and before.type == "if_statement" and not syntax.has_else(before):
            chained = "elif" if parsed.family == "python" else "else if"
            yield from parsed.changes(node.children[0], [chained], 3)
        if not syntax.child(node, "alternative"):
            yield from parsed.changes(node.children[0], ["while"], 1)
    elif node.type == "elif_clause":
        yield from parsed.changes(node.children[0], ["if"], 3)


def other_indentation(context: Context, node: Node) -> Iterator[Edit]:
    """A Python statement that belongs just outside its block, or at the end of the one above."""
    if context.parsed.family != "python" or node.type not in syntax.SIMPLE_STATEMENTS:
        return
    row, column = syntax.row_of(node), syntax.column_of(node)
    start, columns = node.start_byte - column, []
    if (margin := context.parsed.code[start : node.start_byte].decode()).strip():
        return
    for each in (node, *ancestors(node)) if node.prev_named_sibling else ():
        if each.next_named_sibling or each.type in syntax.FUNCTIONS:
            break
        if each.type in syntax.BLOCKS and each.parent:  # it ends this block, so it could follow it
            columns.append(syntax.column_of(each.parent))
    if (before := node.prev_named_sibling) and (
        body := syntax.child(before, "body", "consequence")
    ):
        columns += [syntax.column_of(body)] if syntax.row_of(body) > syntax.row_of(before) else []
    for to in columns:
        yield Edit(start, node.start_byte, (margin[:1] or " ") * to, row + 1, 1)


def _function_name(parsed: Parsed, node: Node) -> str:
    return next((parsed.name_of(a) for a in ancestors(node) if a.type in syntax.FUNCTIONS), "")


def _is_in_loop(parsed: Parsed, node: Node) -> bool:
    for each in ancestors(node):
        if each.type in syntax.LOOPS | syntax.FUNCTIONS or parsed.is_loop_macro(each):
            return each.type not in syntax.FUNCTIONS
    return False


def _ends_a_branch(node: Node) -> bool:
    block = node.parent
    if block is None or block.type not in syntax.BLOCKS or node.next_named_sibling:
        return False
    return parent_type(block) in ("if_statement", "elif_clause", "else_clause")
