"""A C or C++ source that tells its meter which line it is on."""

from collections.abc import Iterator

from tree_sitter import Node

from judge.source_edits import syntax
from judge.source_edits.insertions import Insertion, declared_first, with_insertions, wrap
from judge.source_edits.syntax import Parsed


def with_line_marks(parsed: Parsed) -> tuple[str, frozenset[int]]:
    """The marked text, and the lines that have a mark. Python's meter adds its own marks."""
    if parsed.family == "python":
        statements = (n for n in parsed.nodes if n.type.endswith(("_statement", "elif_clause")))
        return parsed.code.decode(), frozenset(syntax.row_of(each) + 1 for each in statements)
    marks = {node: [*_marks(parsed, node)] for node in parsed.nodes if not node.has_error}
    insertions = [each for its in marks.values() for each in its]
    text = with_insertions(parsed, [declared_first(parsed, "void judge_at(long);"), *insertions])
    return text, frozenset(syntax.row_of(node) + 1 for node, its in marks.items() if its)


def _marks(parsed: Parsed, node: Node) -> Iterator[Insertion]:
    is_statement = node.type.endswith("_statement") or node.type in syntax.LOOPS | {"declaration"}
    if not is_statement or node.type in syntax.BLOCKS or parsed.is_compile_time(node):
        return
    mark, is_macro = f"judge_at({syntax.row_of(node) + 1})", parsed.is_loop_macro(node)
    is_loop = is_macro or node.type in syntax.LOOPS
    if node.type in syntax.SIMPLE_STATEMENTS and not parsed.may_declare(node):
        yield from wrap(node, f"{{ {mark}; ", " }")
    elif (is_loop or node.type == "declaration") and _stands_alone(parsed, node):
        yield node.start_byte, 0, f"{mark}; "
    test = None if is_macro or node.type == "do_statement" else syntax.condition_of(node)
    if test and test.type not in syntax.BRACKETS | {"declaration"}:
        yield test.start_byte, 0, f"{mark}, "


def _stands_alone(parsed: Parsed, node: Node) -> bool:
    """Whether it is in a block, and is not the body of a macro that the parser was not shown."""
    before = node.prev_sibling
    is_in_block = syntax.parent_type(node) in syntax.BLOCKS and before is not None
    gap = parsed.code[before.end_byte : node.start_byte] if before else b""
    return is_in_block and not gap.strip()
