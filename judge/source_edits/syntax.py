"""A source as tree-sitter reads it, and the names that the four grammars give to the same thing."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module

from tree_sitter import Language, Node, Parser

from judge.signature import Signature
from judge.source_edits.edit import Edit
from judge.source_edits.macros import Macros

GRAMMARS = {"python": "python", "c": "cpp", "java": "java", "javascript": "javascript"}


def _types(names: str) -> frozenset[str]:
    return frozenset(names.split())


BINARY = _types("binary_expression binary_operator boolean_operator comparison_operator")
UNARY = _types("unary_expression unary_operator not_operator")
CHOICES = _types("conditional_expression ternary_expression")
CALLS = _types("call call_expression method_invocation")
ARGUMENTS = _types("argument_list arguments")
SUBSCRIPTS = _types("subscript subscript_expression array_access")
MEMBERS = _types("attribute field_expression field_access member_expression")
NUMBERS = _types(
    "integer float number number_literal decimal_integer_literal decimal_floating_point_literal"
)
STRINGS = _types("string string_literal char_literal character_literal")
ASSIGNMENTS = _types(
    "assignment augmented_assignment assignment_expression augmented_assignment_expression"
)
DECLARATORS = _types("init_declarator variable_declarator")
BRACKETS = _types("parenthesized_expression condition_clause")
JUMPS = _types("break_statement continue_statement")
SIMPLE_STATEMENTS = JUMPS | _types("expression_statement return_statement")
BLOCKS = _types("block compound_statement statement_block")
LOOPS = _types(
    "for_statement while_statement do_statement for_range_loop enhanced_for_statement "
    "for_in_statement"
)
FUNCTIONS = _types("function_definition function_declaration method_declaration method_definition")
CLASSES = _types("class_definition class_declaration class_specifier struct_specifier")
_NOT_CODE = _types(
    "comment line_comment block_comment import_statement import_from_statement import_declaration "
    "preproc_include type_definition alias_declaration using_declaration "
    "template_argument_list type annotation ERROR"
)
_FIRST_WORD = re.compile(rb"\s?(\w*)")
_CALLED_UNSEEN = re.compile(
    r"main|run|compare\w*|equals|hashCode|toString|constructor|__\w+|operator.*"
)


@dataclass(frozen=True, eq=False)
class Parsed:
    family: str
    code: bytes
    root: Node
    macros: Macros
    called: frozenset[str] = frozenset()  # the functions and classes that a harness calls

    @property
    def is_typed(self) -> bool:
        return self.family in ("c", "java")

    def text(self, node: Node | None) -> str:
        return self.code[node.start_byte : node.end_byte].decode() if node else ""

    def field(self, node: Node, *names: str) -> str:
        return self.text(child(node, *names))

    def changes(self, node: Node, texts: Iterable[str], weight: float) -> Iterator[Edit]:
        """An edit for each text in place of the node. They share the weight."""
        others = [text for text in dict.fromkeys(texts) if text != self.text(node)]
        if b"\n" not in self.code[node.start_byte : node.end_byte]:
            line = row_of(node) + 1
            for text in others:
                yield Edit(node.start_byte, node.end_byte, text, line, weight / len(others))

    def is_loop_macro(self, node: Node) -> bool:
        """The parser sees `rep(i, n) body` as `if (i, n) body`."""
        return node.type == "if_statement" and self.first_word(node) in self.macros.loops

    def first_word(self, node: Node) -> str:
        found = _FIRST_WORD.match(self.code, node.start_byte)
        return found[1].decode() if found else ""

    def may_declare(self, statement: Node) -> bool:
        return self.macros.may_declare(self.first_word(statement))

    def is_compile_time(self, node: Node) -> bool:
        """Whether the compiler may have to run it, so that it cannot depend on the run."""
        if self.family != "c" or b"conste" not in self.code:
            return False
        for each in (node, *ancestors(node)):
            body = child(each, "body" if each.type in FUNCTIONS else "condition")
            is_test = body is not None and node.start_byte < body.end_byte
            if body and is_test and b"conste" in self.code[each.start_byte : body.start_byte]:
                return True
        return False

    def name_of(self, definition: Node) -> str:
        while inner := child(definition, "name", "declarator"):
            definition = inner
        return self.text(definition)

    @property
    def nodes(self) -> list[Node]:
        """The code that may run."""
        return self._used_and_unused[0]

    def without_unused(self) -> str:
        """A Python text that compiles sooner, with all that may run still in its place."""
        code = bytearray(self.code)
        for node in self._used_and_unused[1]:
            if parent_type(node) != "decorated_definition":
                code[node.start_byte : node.end_byte] = b"pass".ljust(
                    node.end_byte - node.start_byte
                )
        return code.decode()

    @cached_property
    def _used_and_unused(self) -> tuple[list[Node], list[Node]]:
        """The nodes that may run; and the functions and classes that nothing names."""
        found: list[Node] = []
        waiting, named, stack = list[Node](), {*self.called, *self.macros.words_in_use}, [self.root]
        while stack:
            found.append(node := stack.pop())
            if node.type.endswith("identifier"):
                named.add(self.text(node))
            for each in reversed(node.named_children):
                if each.type in FUNCTIONS | CLASSES and not self.holds_main(each):
                    waiting.append(each)
                elif each.type not in _NOT_CODE:
                    stack.append(each)
            if not stack:
                stack = [each for each in waiting if self._is_wanted(each, named)]
                waiting = [each for each in waiting if each not in stack]
        return found, waiting

    def holds_main(self, definition: Node) -> bool:
        """Whether it is a Java class in which a run may begin."""
        if self.family != "java":
            return False
        is_called = definition.type in CLASSES and self.name_of(definition) in self.called
        return is_called or bool(re.search(r"void\s+main\b", self.text(definition)))

    def _is_wanted(self, definition: Node, named: set[str]) -> bool:
        name = self.name_of(definition)
        is_anonymous = definition.type in CLASSES and not child(definition, "name")
        return is_anonymous or name in named or bool(_CALLED_UNSEEN.fullmatch(name))


def parse(text: str, family: str, function: Signature | None = None) -> Parsed:
    code = text.encode(errors="replace")
    macros = Macros(code if family == "c" else b"")
    grammar = import_module(f"tree_sitter_{GRAMMARS[family]}")
    parser = Parser(Language(grammar.language()))
    root = parser.parse(macros.disguised() or code).root_node
    if family == "c" and root.has_error:
        root = min(root, parser.parse(macros.disguised(one_branch=True)).root_node, key=_unreadable)
    return Parsed(family, code, root, macros, function.names if function else frozenset())


def _unreadable(root: Node) -> int:
    """About how many bytes the grammar could make nothing of."""
    count, stack = 0, [root]
    while stack:
        if (node := stack.pop()).is_error or node.is_missing:
            count += 1 + node.end_byte - node.start_byte
        elif node.has_error:
            stack += node.children
    return count


def child(node: Node, *fields: str) -> Node | None:
    """The first of these fields that the node has."""
    return next(filter(None, map(node.child_by_field_name, fields)), None)


def row_of(node: Node) -> int:
    """The row, from 0.

    By index, as `Point.row` and `.column` corrupt memory in tree-sitter 0.26.0.
    """
    return node.start_point[0]


def column_of(node: Node) -> int:
    return node.start_point[1]


def ancestors(node: Node) -> Iterator[Node]:
    while node.parent:
        yield (node := node.parent)


def parent_type(node: Node) -> str:
    return node.parent.type if node.parent else ""


def is_field(node: Node, *fields: str) -> bool:
    """Whether a node is one of these fields of its parent."""
    return node.parent is not None and any(
        node in node.parent.children_by_field_name(name) for name in fields
    )


def unbracketed(node: Node) -> Node:
    while node.type in BRACKETS and node.named_child_count == 1:
        node = node.named_children[0]
    return node


def operators_of(node: Node) -> list[Node]:
    """The operators of an expression or assignment. Python's `a < b < c` has several."""
    return [each for each in node.children if not each.is_named]


def has_else(statement: Node) -> bool:
    last = statement.named_children[-1]
    return last.type == "else_clause" or (
        last.type != "elif_clause" and is_field(last, "alternative")
    )


def condition_of(node: Node) -> Node | None:
    """What a statement or a choice between two values tests."""
    if node.type == "if_clause":
        return node.named_children[0]
    if node.type == "conditional_expression" and not child(node, "condition"):  # Python's
        return node.named_children[1]
    found = child(node, "condition") if node.type != "switch_statement" else None
    if found and found.type == "expression_statement":  # in the `for` of older JavaScript grammars
        found = found.named_children[0]
    return unbracketed(found) if found and node.type != "switch_expression" else None
