"""The functions and classes at the top of a source, as they are written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from importlib import import_module

from msgspec import Struct
from tree_sitter import Language, Node, Parser

from judge.lexing import scan
from judge.values import replace

_GRAMMARS = {"python": "python", "c": "cpp", "java": "java", "javascript": "javascript"}
_CLASSES = {"class_definition", "class_declaration", "class_specifier", "struct_specifier"}
_FUNCTION_VALUES = {"function", "function_expression", "arrow_function"}
_FUNCTIONS = _FUNCTION_VALUES | {
    *("function_definition", "function_declaration", "method_definition"),
    *("method_declaration", "constructor_declaration"),
}
_CONSTRUCTORS = ("__init__", "constructor")
_WRAPPERS = {"decorated_definition", "lexical_declaration", "variable_declaration", "ERROR"}
_MAIN_GUARD = re.compile(r"\s*if\b.*\b(?:__name__|require\.main)\b")


class Declared(Struct, frozen=True):
    """A function. A constructor has the name of its class."""

    owner: str  # its class, if it has one
    name: str
    parameters: tuple[tuple[str, str], ...]  # each name, with its type if that is written
    returns: str
    body: str  # without comments and strings
    is_public: bool = True
    returns_a_value: bool = True


@dataclass
class Declarations:
    functions: list[Declared] = field(default_factory=list)
    top: str = ""  # the code that runs when a script is loaded
    guarded: str = ""  # the code that runs only when it is the main program


@lru_cache(maxsize=64)
def declarations(text: str, family: str) -> Declarations:
    grammar = Language(import_module(f"tree_sitter_{_GRAMMARS[family]}").language())
    found = Declarations()
    for node in _members(Parser(grammar).parse(text.encode(errors="replace")).root_node):
        if node.type in _CLASSES:
            found.functions += _methods(node, family)
        elif function := _function(node, "", family):
            found.functions.append(function)
        elif _MAIN_GUARD.match(code := scan(_text(node), family).code):
            found.guarded += f"{code}\n"
        elif not re.match(r"\s*(?:import|from|(?:module\.)?exports)\b", code):
            found.top += f"{code}\n"
    # A later definition replaces an earlier one, where there are no overloads.
    if family in ("python", "javascript"):
        found.functions = [*{(each.owner, each.name): each for each in found.functions}.values()]
    classes = {each.owner for each in found.functions}
    found.functions = [
        replace(each, owner=each.name) if each.name in classes and not each.owner else each
        for each in found.functions
    ]
    return found


def _members(node: Node) -> Iterator[Node]:
    for each in node.named_children:
        if each.type in _WRAPPERS or each.type.startswith(("preproc_if", "preproc_el")):
            yield from _members(each)
        elif each.type == "declaration" and (type := each.child_by_field_name("type")):
            yield type  # `class A {...} a;`
        elif "comment" not in each.type:
            yield each


def _methods(node: Node, family: str) -> Iterator[Declared]:
    owner, body = _field(node, "name"), node.child_by_field_name("body")
    is_open = node.type != "class_specifier"
    for each in _members(body) if body else ():
        if each.type == "access_specifier":
            is_open = _text(each).startswith("public")
        elif method := _function(each, owner, family):
            yield method if is_open else replace(method, is_public=False)


def _function(node: Node, owner: str, family: str) -> Declared | None:
    name, function = _field(node, "name") or _field(node, "property"), node
    if family == "javascript" and node.type not in _FUNCTIONS:  # `f = function`, in any form
        holder = node.named_children[0] if node.type == "expression_statement" else node
        value = holder.child_by_field_name("value") or holder.child_by_field_name("right")
        function = value or node
        prototype, _, name = (name or _field(holder, "left")).rpartition(".prototype.")
        owner = owner or prototype
    if function.type not in _FUNCTIONS or (body := function.child_by_field_name("body")) is None:
        return None
    head, returns = function, _field(function, "return_type") or _field(function, "type")
    while family == "c" and head.type != "function_declarator":
        if not head.named_children:
            return None
        returns += "*" * (head.type == "pointer_declarator")
        head = head.child_by_field_name("declarator") or head.named_children[-1]
    name = _field(head, "declarator") if family == "c" else name
    if not re.fullmatch(r"[\w$]+", name):
        return None
    modifiers = next((_text(each) for each in node.children if each.type == "modifiers"), "")
    parameters = [*_parameters(head, family)]
    if family == "python" and owner and "staticmethod" not in _decorators(node):
        parameters = parameters[1:]
    documented = _documented_types(node, body, family)
    is_private = "private" in modifiers or name.startswith("_")
    return Declared(
        owner,
        owner if name in _CONSTRUCTORS else name,
        tuple((each, type or documented.get(each, "")) for each, type in parameters),
        returns or documented.get("", ""),
        scan(_text(body), family).code,
        is_public=name in _CONSTRUCTORS or not is_private,
        returns_a_value=body.type not in ("block", "statement_block") or _returns_a_value(body),
    )


def _parameters(head: Node, family: str) -> Iterator[tuple[str, str]]:
    """Those that must be given."""
    if lone := _field(head, "parameter"):  # `x => ...`
        yield lone, ""
    listed = head.child_by_field_name("parameters")
    for each in listed.named_children if listed else ():
        text = scan(_text(each), family).code
        if each.type in ("parameter_declaration", "formal_parameter") and text != "void":
            text = " ".join(re.sub(r"\b(?:const|final)\b|&", " ", text).split())
            parts = re.fullmatch(r"(.*[ *>\]])([\w$]+)([ \[\]]*)", text)
            type, name, brackets = parts.groups() if parts else (text, "_", "")
            yield name, type.strip() + brackets.strip()
        elif each.type in ("identifier", "typed_parameter") and not text.startswith("*"):
            yield text.partition(":")[0].strip(), _field(each, "type")
        elif each.type in ("array_pattern", "object_pattern"):
            yield "_", ""


def _documented_types(node: Node, body: Node, family: str) -> dict[str, str]:
    """From JSDoc or a docstring, by parameter. The return type has no name."""
    if family == "python":
        found = re.findall(r"(?m)^\s*:(?:type +(\w+)|rtype) *: *(.*)", _text(body))
        return {name: re.split(r"\s+(?:Do not|#)", type)[0] for name, type in found}
    statement = node.parent if node.type == "variable_declarator" and node.parent else node
    comment = _text(statement.prev_named_sibling) if family == "javascript" else ""
    tags = re.findall(r"@(param|return)s? *\{(.*?)\} *([\w$]*)", comment * comment.startswith("/*"))
    return {name if tag == "param" else "": type for tag, type, name in tags}


def _returns_a_value(body: Node) -> bool:
    pending = [body]
    while pending:
        node = pending.pop()
        if node.type == "yield":
            return True
        if node.type == "return_statement":
            values = (each for each in node.named_children if each.type not in ("comment", "none"))
            if any(values):
                return True
        pending += (each for each in node.named_children if each.type not in _FUNCTIONS)
    return False


def _decorators(node: Node) -> str:
    siblings = node.parent.named_children if node.parent else ()
    return " ".join(_text(each) for each in siblings if each.type == "decorator")


def _field(node: Node, name: str) -> str:
    return _text(node.child_by_field_name(name))


def _text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""
