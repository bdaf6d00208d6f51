"""The twin of a Java source: `int` becomes `long`, and is cast back wherever the library needs it.

Types are worked out from the declarations alone. Where that fails, the twin does not compile.
"""

import re
from collections import Counter

from tree_sitter import Node

from judge.lexing import scan
from judge.self_checks.widening.twin import SIGN_BIT, Place, Twin
from judge.source_edits import syntax
from judge.source_edits.syntax import child, is_field, parent_type

_WATCHER = """
final class JudgeWide {
    static final boolean[][] said = new boolean[%d][2];
    static long at(int place, long value) {
        if (value == (int) value) return value;
        int wraps = value >> 61 == value >> 63 ? 0 : 1;
        if (!said[place][wraps])
            System.err.print("judge: " + place + " " + (32 - 32 * wraps) + " " + value + "\\n");
        said[place][wraps] = true;
        return value;
    }
}
"""
_CALLABLES = ("method_declaration", "constructor_declaration")
_CALLS = ("method_invocation", "object_creation_expression", "explicit_constructor_invocation")
_FIXED_BY_LIBRARY = {"compareTo", "compare", "hashCode"}
_GIVES_INT = re.compile(
    r"size|length|nextInt|parseInt|intValue|read|\w*[iI]ndexOf|compare\w*|bitCount"
)
_GIVES_ELEMENT = re.compile(
    r"(?:get|poll|peek|pop|remove|first|last|floor|ceiling|higher|lower)\w*"
)
_KEEPS_TYPE = ("max", "min", "abs", "floorMod", "floorDiv")
_TAKES_LONG = re.compile(r"print(?:ln|f)?|append|format|String\.valueOf|Math\.\w+|Long\.\w+")
_RENAMED = {"mapToInt": "mapToLong", "comparingInt": "comparingLong"}
_WIDER_CALLS = ("Integer.compare", "Integer.max", "Integer.min", "Integer.toString")
_RANKS = {"char": 0, "byte": 0, "short": 0, "Character": 0, "Integer": 0, "int": 0}
_RANKS |= {"long": 1, "Long": 1, "float": 2, "double": 2, "Double": 2, "String": 3}
_LITERALS = {"character_literal": "char", "string_literal": "String"}


def widened(text: str) -> Twin | None:
    """None if the source relies on the width of its integers."""
    if SIGN_BIT.search(scan(text, "java").code):
        return None
    widener = _Widener(syntax.parse(text, "java"))
    wide = widener.written(widener.parsed.root)
    return Twin(wide + _WATCHER % len(widener.places), tuple(widener.places))


class _Widener:
    def __init__(self, parsed: syntax.Parsed) -> None:
        self.parsed, self.places = parsed, list[Place]()
        self._variables: dict[str, list[tuple[Node, str]]] = {}  # each with its scope and type
        self._methods: dict[tuple[str, int], Node] = {}
        self._overloads: Counter[tuple[Node | None, tuple[str, int]]] = Counter()
        self._classes: set[str] = set()
        stack = [parsed.root]
        while stack:
            stack += (node := stack.pop()).named_children
            self._declare(node)

    def _declare(self, node: Node) -> None:
        field, name = self.parsed.field, self.parsed.field(node, "name")
        if node.type in _CALLABLES:
            self._methods[self._signature(node)] = node
            self._overloads[node.parent, self._signature(node)] += 1
        elif node.type in ("class_declaration", "record_declaration"):
            self._classes.add(name)
        elif node.type in ("variable_declarator", "formal_parameter", "enhanced_for_statement"):
            owner = node.parent if node.type == "variable_declarator" and node.parent else node
            scope = node if node.type == "enhanced_for_statement" else owner.parent or owner
            scope = scope.parent or scope if node.type == "formal_parameter" else scope
            kind = re.sub(r"\s", "", field(owner, "type") + field(node, "dimensions"))
            self._variables.setdefault(name, []).append((scope, kind))

    def _signature(self, node: Node) -> tuple[str, int]:
        listed = child(node, "parameters", "arguments")
        name = self.parsed.field(node, "name", "type").partition("<")[0]
        return name, listed.named_child_count if listed else 0

    def _keeps_signature(self, method: Node) -> bool:
        """Widened, it would override nothing any more, or clash with an overload."""
        signature, own = self._signature(method), self.parsed.text(method)
        is_overloaded = self._overloads[method.parent, signature] > 1
        return is_overloaded or signature[0] in _FIXED_BY_LIBRARY or own.startswith("@Override")

    def _own_method(self, call: Node) -> Node | None:
        receiver = child(call, "object")
        owner = self.type_of(receiver) or self.parsed.text(receiver) if receiver else "this"
        is_own = owner.partition("<")[0] in {"this", *self._classes}
        return self._methods.get(self._signature(call)) if is_own else None

    def type_of(self, node: Node) -> str:
        """The type in the source, or nothing if that is not known."""
        field, parts = self.parsed.field, node.named_children
        match node.type:
            case "identifier" | "field_access":
                name = field(node, "field") or self.parsed.text(node)
                known = self._variables.get(name, [])
                fields = [each for each in known if each[0].type == "class_body"]
                around = list(syntax.ancestors(node)) if node.type == "identifier" else []
                visible = [kind for a in around for scope, kind in known if scope == a]
                is_int = name == "length" or field(node, "object") == "Integer"
                return next(iter(visible or [kind for _, kind in fields]), "int" * is_int)
            case "array_access":
                return self.type_of(parts[0]).removesuffix("[]")
            case "cast_expression" | "object_creation_expression":
                return field(node, "type")
            case "parenthesized_expression" | "assignment_expression" | "update_expression":
                return self.type_of(parts[0])
            case "unary_expression":
                return self._common(parts)
            case "ternary_expression":
                return self._common(parts[1:])
            case "binary_expression":
                sign = field(node, "operator")
                is_number = sign in ("+", "-", "*", "/", "%", "&", "|", "^")
                return self._common(parts if is_number else parts[:1] * (sign[:2] in ("<<", ">>")))
            case "method_invocation":
                return self._returned(node)
        if node.type.endswith("integer_literal"):
            return "long" if self.parsed.text(node)[-1] in "lL" else "int"
        return _LITERALS.get(node.type, "")

    def _common(self, nodes: list[Node]) -> str:
        ranks = [_RANKS.get(self.type_of(each), 4) for each in nodes]
        return ("int", "long", "double", "String", "")[max(ranks, default=4)]

    def _returned(self, call: Node) -> str:
        name, receiver = self.parsed.field(call, "name"), child(call, "object")
        if method := self._own_method(call):
            return re.sub(r"\s", "", self.parsed.field(method, "type"))
        if name in _KEEPS_TYPE and (arguments := child(call, "arguments")):
            return self._common(arguments.named_children)
        if receiver and _GIVES_ELEMENT.fullmatch(name):
            held = re.fullmatch(r"\w+<(?:(\w+),)?(.*)>", self.type_of(receiver))
            return (held[1] if name.endswith("Key") and held[1] else held[2]) if held else ""
        return "int" if _GIVES_INT.fullmatch(name) else "char" * (name == "charAt")

    def written(self, node: Node) -> str:
        """The node's text in the twin."""
        code, text, at = self.parsed.code, "", node.start_byte
        for each in node.children:
            text, at = (
                text + code[at : each.start_byte].decode() + self.written(each),
                each.end_byte,
            )
        text += code[at : node.end_byte].decode()
        if node.type == "integral_type" and text == "int":
            return text if self._is_in_kept_signature(node) else "long"
        if node.type == "identifier" and text in _RENAMED:
            return _RENAMED[text]
        if not node.is_named or node.type.endswith("literal"):
            return text
        if node.type == "method_invocation" and self._callee(node) in _WIDER_CALLS:
            text = text.replace("Integer", "Long", 1)
        if shown := self._watched(node):
            self.places.append(Place(syntax.row_of(shown) + 1, self.parsed.text(shown)))
            cast = "(long) " * (node.type == "binary_expression")
            text = f" JudgeWide.at({len(self.places) - 1}, {cast}{text})"
        if self._orders(node):
            return f" Long.signum({text})"
        return f" (int) ({text})" if self._needs_int(node) else text

    def _is_in_kept_signature(self, node: Node) -> bool:
        for each in syntax.ancestors(node):
            if each.type in ("block", "constructor_body", *_CALLABLES):
                return each.type in _CALLABLES and self._keeps_signature(each)
        return False

    def _callee(self, call: Node) -> str:
        return f"{self.parsed.field(call, 'object')}.{self.parsed.field(call, 'name')}"

    def _watched(self, node: Node) -> Node | None:
        """What to quote, if the node gives an int that may have overflowed."""
        if parent_type(node) == "variable_declarator" and node.type == "method_invocation":
            name = child(node.parent or node, "name")
            return name if name and self.type_of(name) == "int" else None
        sign = self.parsed.field(node, "operator")
        grows = sign.rstrip("=") in ("+", "-", "*", "<<") and node.type != "unary_expression"
        if not (grows or node.type == "cast_expression") or self.type_of(node) != "int":
            return None
        if not re.search(r"[A-Za-z_]", re.sub(r"'.*?'", "", self.parsed.text(node))):
            return None  # a constant, which may be assigned to a char
        return child(node, "left") if node.type == "assignment_expression" else node

    def _orders(self, node: Node) -> bool:
        """Whether it is a difference that a comparator returns."""
        owner = self._returns_from(node)
        is_choice = node.type == "ternary_expression" and "-" in self.parsed.text(node)
        if owner is None or not (is_choice or self.parsed.field(node, "operator") == "-"):
            return False
        if owner.type == "lambda_expression":
            return self.parsed.field(owner, "parameters").count(",") == 1
        return self._signature(owner)[0] in ("compare", "compareTo")

    def _returns_from(self, node: Node) -> Node | None:
        if parent_type(node) == "lambda_expression" and is_field(node, "body"):
            return node.parent
        owners = (a for a in syntax.ancestors(node) if a.type in (*_CALLABLES, "lambda_expression"))
        return next(owners, None) if parent_type(node) == "return_statement" else None

    def _needs_int(self, node: Node) -> bool:
        parent, field = node.parent or node, self.parsed.field
        if is_field(node, "index") or parent.type == "dimensions_expr":
            return node.type not in ("line_comment", "block_comment")
        if owner := self._returns_from(node):
            is_kept = owner.type == "lambda_expression" or self._keeps_signature(owner)
            is_effect = node.type in ("assignment_expression", "update_expression", *_CALLS)
            is_narrow = is_kept or field(owner, "type") not in ("int", "long", "double")
            is_statement = is_effect and parent.type == "lambda_expression"
            return is_narrow and not is_statement and self.type_of(node) == "int"
        if parent.type == "argument_list" and parent.parent:
            is_narrow = not self._takes_long(parent.parent, parent.named_children.index(node))
        elif is_field(node, "value", "right") and parent.type in _STORES:
            target = child(parent, "name", "left") or node
            is_narrow = self.type_of(target) != "int" or self._is_kept_parameter(target)
            is_narrow &= self.type_of(target) in ("int", "Integer", "Object")
        else:
            is_narrow = parent_type(parent) == "switch_expression"
        return is_narrow and self.type_of(node) == "int"

    def _is_kept_parameter(self, name: Node) -> bool:
        method = next((a for a in syntax.ancestors(name) if a.type in _CALLABLES), None)
        listed = self.parsed.field(method, "parameters") if method else ""
        is_listed = self.parsed.text(name) in re.findall(r"\w+", listed)
        return method is not None and is_listed and self._keeps_signature(method)

    def _takes_long(self, call: Node, position: int) -> bool:
        if call.type not in _CALLS:
            return False
        if (method := self._own_method(call)) and (listed := child(method, "parameters")):
            kind = self.parsed.field(listed.named_children[position], "type")
            return kind in ("int", "long", "double") and not self._keeps_signature(method)
        name, count = self._signature(call)
        callee = self._callee(call)
        if callee in ("Arrays.fill", "Arrays.binarySearch") and position == count - 1:
            return self.type_of((child(call, "arguments") or call).named_children[0]) == "int[]"
        is_long = _TAKES_LONG.fullmatch(name) or _TAKES_LONG.fullmatch(callee)
        return bool(is_long) or callee in _WIDER_CALLS


_STORES = ("variable_declarator", "assignment_expression")
