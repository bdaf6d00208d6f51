"""The program's variables: where each can be used, and which of them may hold a number."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from tree_sitter import Node

from judge.source_edits import syntax
from judge.source_edits.syntax import Parsed, ancestors, child, is_field, parent_type

# The field that holds what a node declares or first assigns.
_BINDERS = {
    **dict.fromkeys(("assignment", "for_statement", "for_in_clause", "for_in_statement"), "left"),
    **dict.fromkeys(("variable_declarator", "formal_parameter", "enhanced_for_statement"), "name"),
    **dict.fromkeys(("declaration", "parameter_declaration", "for_range_loop"), "declarator"),
    **dict.fromkeys(("function_definition", "function_declaration"), "parameters"),
    "preproc_def": "name",
}
_PYTHON_SCOPES = {"function_definition", "module"}
_SCOPES = syntax.BLOCKS | syntax.LOOPS | syntax.FUNCTIONS | {"class_body", "lambda_expression"}
_NUMBER_TYPE = re.compile(
    r"(?:const |unsigned |long )*"
    r"(?:u?int\w*|long|u?ll|short|char|double|float|unsigned|size_t|auto|var|i64|)"
)
_SIZE = re.compile(r"len\(\w+\)|\w+\.(?:size\(\)|length(?:\(\))?)")
_ITERATOR = re.compile(r"^[\w.\[\]]*(?:(?:lower|upper)_bound\(.*\)|\.r?(?:begin|end)\(\))$")
_LONGEST_TERM = 16


@dataclass(frozen=True)
class _Binding:
    at: int  # it can be used from here on
    scope: Node
    type: str
    declaration: Node


class Names:
    def __init__(self, parsed: Parsed) -> None:
        self._parsed = parsed
        self._bindings: dict[str, list[_Binding]] = {}
        self._depths: Counter[str] = Counter()  # the most subscripts that a name is given
        self._objects: set[str] = set()  # expressions that have members, or a length
        self._aliases = _number_aliases(parsed)
        for node in parsed.nodes:
            self._learn(node)
        short = (n for n in parsed.nodes if n.end_byte - n.start_byte <= _LONGEST_TERM)
        terms = {parsed.text(n): n for n in short if n.type != "identifier" and self.is_term(n)}
        self._terms = [text for text, node in terms.items() if self.may_be_number(node)]

    def is_variable(self, node: Node) -> bool:
        """Whether this is a use of one, and no declaration or member that is spelt alike."""
        is_label = is_field(node, "name", "attribute", "field", "declarator", "function")
        return (
            node.type == "identifier" and not is_label and self._parsed.text(node) in self._bindings
        )

    def is_term(self, node: Node) -> bool:
        """A variable, an element such as `a[i]`, or a length."""
        if node.type in syntax.CALLS | syntax.MEMBERS:
            is_called = is_field(node, "function")
            return not is_called and bool(_SIZE.fullmatch(self._parsed.text(node)))
        return node.type in syntax.SUBSCRIPTS or self.is_variable(node)

    def may_be_number(self, node: Node) -> bool:
        """Guess whether an expression is a number. This only spares edits that could not run."""
        node, text = syntax.unbracketed(node), self._parsed.text(node)
        if node.type == "identifier":
            return self._is_number(text)
        if node.type in syntax.SUBSCRIPTS:
            name, depth = self._base(node)
            is_slice = any(each.type == "slice" for each in node.named_children)
            return depth == self._depths[name] and text not in self._objects and not is_slice
        if node.type in syntax.BINARY:
            sign = self._parsed.text(syntax.operators_of(node)[0])
            is_sum = sign in ("+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^")
            return is_sum and all(map(self.may_be_number, node.named_children))
        if node.type in syntax.MEMBERS:
            return text not in self._objects and not text.startswith("System.")
        if node.type in syntax.CALLS and _ITERATOR.search(text):
            return False
        others = syntax.NUMBERS | syntax.CALLS | syntax.CHOICES
        is_negative = node.type in syntax.UNARY and text.startswith("-")
        return is_negative or node.type in others | {"cast_expression"}

    def like(self, node: Node) -> list[str]:
        """The variables that could stand in for this one."""
        own = self._parsed.text(node)
        return [
            name
            for name in self._bindings
            if self._is_visible(name, node)
            and self._is_number(name) == self._is_number(own)
            and (self._is_number(own) or self._type(name) == self._type(own))
        ]

    def numbers_at(self, node: Node) -> list[str]:
        return [
            name
            for name in self._bindings
            if self._is_number(name) and self._is_visible(name, node)
        ]

    def declared_outside(self, block: Node) -> Iterator[tuple[str, Node]]:
        """The variables that a block inherits, each with the last declaration before it."""
        for name, bindings in self._bindings.items():
            at = block.start_byte
            earlier = [b for b in bindings if b.scope.start_byte <= b.at <= at < b.scope.end_byte]
            if earlier:
                yield name, max(earlier, key=lambda each: each.at).declaration

    def terms_at(self, node: Node) -> list[str]:
        """The elements and lengths that the program spells out, and that can be used here."""
        return [
            term
            for term in self._terms
            if all(
                self._is_visible(word, node)
                for word in re.findall(r"\w+", term)
                if word in self._bindings
            )
        ]

    def _learn(self, node: Node) -> None:
        parsed = self._parsed
        if node.type in syntax.SUBSCRIPTS:
            name, depth = self._base(node)
            self._depths[name] = max(self._depths[name], depth)
        elif node.type in syntax.MEMBERS or node.type == "method_invocation":
            self._objects.add(parsed.field(node, "object", "argument"))
        elif node.type in syntax.CALLS and parsed.field(node, "function") == "len":
            self._objects.add(parsed.field(node, "arguments")[1:-1])
        elif (
            node.type in syntax.DECLARATORS and _ITERATOR.search(parsed.field(node, "value"))
        ) or node.type in ("array_declarator", "pointer_declarator"):
            self._objects.add(parsed.name_of(node))
        elif node.type in ("for_statement", "for_in_clause", "for_range_loop"):
            self._objects.add(parsed.field(node, "right"))
        elif parsed.is_loop_macro(node) and (arguments := syntax.condition_of(node)):
            counter = child(arguments, "left") or arguments
            self._bind(counter, _Binding(arguments.end_byte, node, "int", node))
        for declared in node.children_by_field_name(_BINDERS.get(node.type, "")):
            holder = node.parent if node.type == "variable_declarator" and node.parent else node
            if node.type == "preproc_def" and not parsed.macros.is_number(parsed.text(declared)):
                continue
            type = parsed.field(holder, "type")
            binding = _Binding(_end_of(node, declared), self._scope(declared), type, node)
            for each in _identifiers(declared):
                self._bind(each, binding)

    def _bind(self, name: Node, binding: _Binding) -> None:
        if (text := self._parsed.text(name)) != "_":
            self._bindings.setdefault(text, []).append(binding)

    def _scope(self, declared: Node) -> Node:
        around = list(ancestors(declared))
        if parent_type(declared) == "for_in_clause":
            return around[1]
        kinds = _PYTHON_SCOPES if self._parsed.family == "python" else _SCOPES
        return next((each for each in around if each.type in kinds), self._parsed.root)

    def _is_visible(self, name: str, node: Node) -> bool:
        at = node.start_byte
        return any(
            each.scope.start_byte <= at < each.scope.end_byte
            and (each.at <= at or self._may_be_set_later(each.scope, node))
            for each in self._bindings[name]
        )

    def _may_be_set_later(self, scope: Node, use: Node) -> bool:
        """Whether a variable may have a value at a place above its declaration."""
        if self._parsed.is_typed:
            return scope.type == "class_body"
        inner = takewhile(lambda each: each != scope, ancestors(use))
        is_deferred = any(each.type in syntax.FUNCTIONS | {"lambda"} for each in inner)
        return is_deferred or scope.type not in _PYTHON_SCOPES

    def _type(self, name: str) -> str:
        return (
            self._bindings[name][0].type if self._parsed.is_typed and name in self._bindings else ""
        )

    def _is_number(self, name: str) -> bool:
        is_plain = name in self._bindings and not self._depths[name] and name not in self._objects
        type = self._type(name)
        return is_plain and (type in self._aliases or bool(_NUMBER_TYPE.fullmatch(type)))

    def _base(self, node: Node) -> tuple[str, int]:
        depth = 0
        while node.type in syntax.SUBSCRIPTS:
            node, depth = node.named_children[0], depth + 1
        return self._parsed.text(node), depth


def _number_aliases(parsed: Parsed) -> set[str]:
    """The program's own names for types of numbers, such as `lint`."""
    text = parsed.code.decode() if parsed.family == "c" else ""
    named = re.findall(r"(?m)(?:\busing|#\s*define)\s+(\w+)[ \t=]+(\w[\w ]*?)\s*(?:;|//|$)", text)
    named += [(name, type) for type, name in re.findall(r"typedef\s+([\w ]+) (\w+)\s*;", text)]
    return {name for name, type in named if _NUMBER_TYPE.fullmatch(type.strip())}


def _end_of(binder: Node, declared: Node) -> int:
    """The end of the declaration, with the value that it gives."""
    return (child(binder, "value", "right") or declared).end_byte


def _identifiers(declared: Node) -> Iterator[Node]:
    """The names in `a, (b, c)` or `*p[10] = q`, but none in `a[i]` or `self.x`."""
    if declared.type == "identifier":
        yield declared
    elif declared.type not in syntax.SUBSCRIPTS | syntax.MEMBERS | {"function_declarator", "type"}:
        inner = child(declared, "declarator", "name")
        for each in [inner] if inner else declared.named_children:
            yield from _identifiers(each)
