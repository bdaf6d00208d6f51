"""Edits that add a statement or a test that was left out: a reset, a special case, an `else`."""

import re
from collections.abc import Iterable, Iterator

from tree_sitter import Node

from judge.source_edits import syntax
from judge.source_edits.context import Context
from judge.source_edits.edit import Edit
from judge.source_edits.places import READS_INPUT, is_printing, signs
from judge.source_edits.syntax import Parsed, ancestors, child, parent_type

_CONTAINER = re.compile(r"(?:std::)?(?:v\w*|\w*(?:map|set|string|list|deque))\b", re.IGNORECASE)
_ADAPTER = re.compile(r"(?:std::)?(?:\w*queue|stack)\b")  # these have no `clear`
_MOST_NAMES = 6


def missing_reset(context: Context, node: Node) -> Iterator[Edit]:
    """A variable gets its first value again, at the start of a loop's body or of a function."""
    parsed, owner = context.parsed, node.parent
    if node.type not in syntax.BLOCKS or owner is None or not (first := _statements(node)):
        return
    is_repeated = owner.type in syntax.LOOPS or parsed.is_loop_macro(owner)
    if owner.type in syntax.FUNCTIONS:
        is_repeated = parsed.family != "python" and parsed.name_of(owner) != "main"
    if not is_repeated:
        return
    inside = context.changed_by(node)
    for name, declared in context.names.declared_outside(node):
        if name in inside and (reset := _reset(parsed, name, declared)):
            yield from _before(parsed, first[0], [reset], 1.5)


def _reset(parsed: Parsed, name: str, declared: Node) -> str | None:
    """The statement that gives a variable the value that it was declared with."""
    if parsed.family == "python":
        own = parsed.text(declared)
        is_simple = parsed.field(declared, "left") == name and "\n" not in own
        return own if is_simple and declared.type == "assignment" and "input" not in own else None
    each = declared if declared.type == "variable_declarator" else None
    for part in declared.children_by_field_name("declarator"):
        each = part if parsed.name_of(part) == name else each
    if each is None:
        return None
    type, value = parsed.field(declared, "type"), child(each, "value")
    is_array = parsed.family == "c" and "[" in parsed.text(child(each, "declarator") or each)
    is_array |= each.type == "array_declarator"
    if _CONTAINER.match(type) and is_array:
        return f"for (auto &each : {name}) each.clear();"
    if is_array:
        return f"memset({name}, 0, sizeof {name});"
    if value and value.type in syntax.ARGUMENTS:
        return f"{name} = {type}{parsed.text(value)};"
    if value:
        return None if "\n" in parsed.text(value) else f"{name} = {parsed.text(value)};"
    if _CONTAINER.match(type):
        return f"{name}.clear();"
    return f"{name} = {{}};" if _ADAPTER.match(type) else f"{name} = 0;"


def special_case(context: Context, node: Node) -> Iterator[Edit]:
    """Just after the input is read: for one small value, print a fixed answer and stop."""
    parsed, seen, before = context.parsed, context.seen, node.prev_named_sibling
    while before and "comment" in before.type:
        before = before.prev_named_sibling
    is_top = parent_type(node) in syntax.BLOCKS | {"module"}
    if not (seen.answer and is_top and before and _is_one_read(parsed, before)):
        return
    if _is_one_read(parsed, node) or (leave := _leaving(parsed, node)) is None:
        return
    tests = [
        f"{name} == {value}"
        for name in context.names.numbers_at(node)
        if name in context.read
        for value in seen.small_values
    ]
    shown = _printing(parsed, seen.answer)
    shape = "if {}: {}; {}" if parsed.family == "python" else "if ({}) {{ {} {} }}"
    texts = [shape.format(test, shown, leave) for test in tests]
    yield from _before(parsed, node, texts, 0.05 * len(texts), is_patch=True)


def missing_output(context: Context, node: Node) -> Iterator[Edit]:
    """Where too little was printed: an `else` that prints, or a last statement that does."""
    parsed, word = context.parsed, context.seen.missing_word
    if not word or not is_printing(parsed, node):
        return
    shown, is_python = _printing(parsed, word), parsed.family == "python"
    if is_python and node.type in syntax.LOOPS | {"if_statement"} and not syntax.has_else(node):
        yield from _after(parsed, node, f"else: {shown}", 8 if node.type == "if_statement" else 4)
    body = child(node, "body") if node.type in syntax.FUNCTIONS else None
    for last in _statements(body or node)[-1:] if body or node.type == "module" else ():
        if last.type == "return_statement":
            yield from _before(parsed, last, [shown], 8)
        elif is_python:
            yield from _after(parsed, last, shown, 6)
        elif body:
            yield from _before(parsed, body.children[-1], [shown], 8)


def further_test(context: Context, node: Node) -> Iterator[Edit]:
    """A condition that forgets a case: `c and n > 1`, `c or n == 1`."""
    parsed = context.parsed
    if parsed.is_loop_macro(node) or (condition := syntax.condition_of(node)) is None:
        return
    if condition.type in syntax.BRACKETS | {"declaration"} or node.type == "for_statement":
        return
    both, either = ("and", "or") if parsed.family == "python" else ("&&", "||")
    own = parsed.text(condition)
    is_loose = condition.type in syntax.CHOICES | syntax.ASSIGNMENTS or (
        condition.type in syntax.BINARY and either in signs(parsed, condition)
    )
    names = _nearest_names(context, condition)
    values = context.seen.small_values
    narrower = [f"{n} != {v}" for n in names for v in values] + [f"{n} > 0" for n in names]
    narrower += [f"{a} {s} {b}" for a in names[:3] for b in names if a != b for s in ("<", "<=")]
    tight = f"({own})" if is_loose else own
    yield from parsed.changes(condition, (f"{tight} {both} {each}" for each in narrower), 2)
    if node.type not in syntax.LOOPS:
        wider = [f"{n} == {v}" for n in names for v in values]
        wider += [f"{a} == {b}" for k, a in enumerate(names) for b in names[:k]]
        yield from parsed.changes(condition, (f"{own} {either} {each}" for each in wider), 1.5)


def _nearest_names(context: Context, node: Node) -> list[str]:
    """The numbers that can be used here: its own first, then those of the input."""
    own = set(re.findall(r"\w+", context.parsed.text(node)))
    names = context.names.numbers_at(node)
    return sorted(names, key=lambda name: (name not in own, name not in context.read))[:_MOST_NAMES]


def _statements(block: Node) -> list[Node]:
    return [each for each in block.named_children if "comment" not in each.type]


def _is_one_read(parsed: Parsed, node: Node) -> bool:
    is_simple = node.type == "expression_statement" or node.type.endswith("declaration")
    return is_simple and bool(READS_INPUT.search(parsed.text(node)))


def _leaving(parsed: Parsed, node: Node) -> str | None:
    """The statement that ends the work on one test case from here."""
    for each in ancestors(node):
        if each.type in syntax.LOOPS or parsed.is_loop_macro(each):
            return "continue" if parsed.family == "python" else "continue;"
        if each.type in syntax.FUNCTIONS:
            is_void = parsed.family != "c" or parsed.field(each, "type") == "void"
            return "return" if parsed.family == "python" else "return;" if is_void else "return 0;"
    return "exit()" if parsed.family == "python" else None


def _printing(parsed: Parsed, word: str) -> str:
    if parsed.family == "c":
        return f'cout << "{word}\\n";' if b"cout" in parsed.code else f'puts("{word}");'
    shape = {"python": 'print("{}")', "java": 'System.out.println("{}");'}
    return shape.get(parsed.family, 'console.log("{}");').format(word)


def _margin(parsed: Parsed, node: Node) -> str | None:
    """The blanks before it, if it is the first thing on its line."""
    margin = parsed.code[node.start_byte - syntax.column_of(node) : node.start_byte].decode()
    return None if margin.strip() else margin


def _before(
    parsed: Parsed, node: Node, statements: Iterable[str], weight: float, is_patch: bool = False
) -> Iterator[Edit]:
    margin, texts, at = _margin(parsed, node), [*statements], node.start_byte
    if margin is None and parsed.family == "python":
        return
    deeper = "    " if node.type == "}" and margin is not None else ""
    for text in texts:
        added = f"{text} " if margin is None else f"{deeper}{text}\n{margin}"
        yield Edit(at, at, added, syntax.row_of(node) + 1, weight / len(texts), is_patch)


def _after(parsed: Parsed, node: Node, statement: str, weight: float) -> Iterator[Edit]:
    """A new line below the node's last."""
    if (margin := _margin(parsed, node)) is not None:
        at = parsed.code.find(b"\n", node.end_byte) + 1 or len(parsed.code)
        is_ended = parsed.code[at - 1 : at] == b"\n"
        text = f"{margin}{statement}\n" if is_ended else f"\n{margin}{statement}"
        yield Edit(at, at, text, parsed.code.count(b"\n", 0, at) + 1, weight)
