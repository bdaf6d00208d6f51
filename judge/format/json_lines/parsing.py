"""Reading the `json:` line of a format, and holding it against the layout."""

from collections.abc import Iterator

from judge.format.json_lines.nesting import call_block, depth_of, passed
from judge.format.json_lines.values import FORMS, TREES, Argument, Notation, Value
from judge.format.spec import Scope
from judge.format.syntax.trees import Node, Text, branches, tokens
from judge.values import replace


def take_notation(layout: Node, text: Text) -> tuple[Notation, Node] | None:
    """Remove the `json:` line from the layout's tree, and return it."""
    lines = list(layout.find_data("json"))
    if not lines:
        return None
    if len(lines) > 1 or layout.children[-1] is not lines[0]:
        raise text.error(lines[0], "the json: line comes once, at the end")
    layout.children.pop()
    return tuple(_argument(node, text) for node in branches(lines[0])), lines[0]


def _argument(node: Node, text: Text) -> Argument:
    value = _value(branches(node)[0], text)
    if not tokens(node) and len(value.variables) != 1:
        raise text.error(node, f"give it the name of its parameter, as in edges = {value}")
    return Argument(str(tokens(node)[0]) if tokens(node) else value.variables[0], value)


def _value(node: Node, text: Text) -> Value:
    name, parts = str(tokens(node)[0]), tuple(_part(part, text) for part in branches(node))
    if node.data == "variable":
        return Value(name)
    if name not in FORMS:
        raise text.error(node, f"unknown form {name}; use one of {', '.join(FORMS)}")
    is_plain = name in ("rows", "calls") or not any(part.form for part in parts)
    if FORMS[name] not in (None, len(parts)) or not is_plain or not (parts or name == "calls"):
        raise text.error(node, f"{name} takes {FORMS[name] or 'some'} variable(s)")
    return Value(name, parts)


def _part(node: Node, text: Text) -> Value:
    return replace(_value(branches(node)[0], text), label="".join(tokens(node)[:1]))


def tree_rules(notation: Notation) -> Iterator[str]:
    """The constraints that make the second column of each tree its shape."""
    for value in (part for each in notation for part in each.value.walk()):
        if value.form in TREES:
            held, slot = value.variables
            yield f"level_order({slot}, {held})" if value.form == "tree" else f"level_order({slot})"


def check_notation(notation: Notation, top: Scope, node: Node, text: Text) -> None:
    """An input's text must give back all of its values."""
    if fault := next(_faults(notation, top), None):
        raise text.error(node, fault)


def _faults(notation: Notation, top: Scope) -> Iterator[str]:
    values = [part for each in notation for part in each.value.walk()]
    named = [value.name for value in values if not value.form]
    declared = {var.name: var for var, _ in top.all_vars()}
    yield from (f"{name} is not in the layout" for name in named if name not in declared)
    yield from (f"{name} is written twice" for name in named if named.count(name) > 1)
    if any(value.form == "calls" for value in values):
        block = call_block(top)
        if len(notation) > 1 or notation[0].value.form != "calls" or block is None:
            yield 'calls() stands alone, after a last line such as [q] "push" x | "pop"'
            return
        named += (var.name for body in block.bodies for var in passed(body))
    elif any(len(block.bodies) > 1 for block in top.all_blocks()):
        yield "lines of several kinds are written as calls()"
    for var, scope in top.all_vars():
        lengths = (length for step in scope.steps for length in step.shape)
        is_length = any({*length.names()} == {var.name} for length in lengths)
        if var.name not in named and not is_length:
            yield f"{var.name} is not written, and is no length"
        if len(scope.axes_of(var.name)) > 2 or var.width or var.labels:
            yield f"{var.name} has no form in JSON; for three lengths, repeat a matrix"
    for value in values:
        first = declared[value.variables[0]] if value.variables else None
        if value.form in TREES:
            depths = {depth_of(top, part) for part in value.parts or ()}
            if depths != {1} or not (first and first.shape):
                yield f"{value} takes two columns, as of [n] val slot"
        elif value.form == "chars" and not (first and first.letters):
            yield f"{value} takes a variable that has an alphabet"
        elif value.form == "bools" and not (first and first.choices in ((0, 1), (1, 0))):
            yield f"{value} needs `{first and first.name} in {{0, 1}}`"
