"""The twin of a C or C++ source: `int` has 64 bits, and `long long` 128.

Types and numbers are replaced word by word, so that macros are widened too. prelude.h supplies
what the library lacks for them.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from tree_sitter import Node

from judge.lexing import scan
from judge.self_checks.widening.twin import SIGN_BIT, Place, Twin
from judge.source_edits import syntax
from judge.source_edits.places import signs
from judge.source_edits.syntax import Parsed, child, parent_type

_DEPENDS_ON_WIDTH = re.compile(
    r"\b(?:sn?printf|sscanf|union|reinterpret_cast|bit_cast|asm|__int128\w*|__m\d{3}i?)\b"
    r"|\b(?:[cm]alloc|realloc|mem(?:set|cpy|move|cmp)|qsort)\s*\((?![^;]*sizeof)"
)
_WORDS = re.compile(
    r"^[ \t]*#[ \t]*(?:include|pragma|if|elif|line).*"
    r"|(?:\b\w+\s+)?\bmain\s*\([^)]*\)|\boperator\s*(?:\+\+|--)\s*\(\s*int\s*\)"
    r"|(?P<type>\b(?:(?:unsigned|signed|long|short|int|char|double)\b[ \t]*)+)"
    r"|(?P<long>\b(?:std::)?(?:int64_t|__int64)\b)"
    r"|(?<![\w.'])(?P<number>\.?\d(?:[eEpP][-+]|[\w.'])*)"
    r"|\b(?P<limit>(?:INT|LLONG|LONG|LONG_LONG|INT32|INT64)_M(?:AX|IN))\b"
    r"|(?<![\w.>])(?:std::)?(?P<call>f?printf|f?scanf|memset|qsort|l{0,2}abs)\b",
    re.MULTILINE,
)
_WHOLE_NUMBER = re.compile(r"(?i)(0x[\da-f']+|0b[01']+|[\d']+)(l*)")
_OPENING = re.compile(r"\s*#[ \t]*include[ \t]*<bits/stdc\+\+\.h>.*\n")
_UNSIGNED_64 = r"unsigned\s+long|long\s+unsigned|uint64_t"
_UNSIGNED_32 = r"(?<!long )unsigned\b(?!\s+(?:long|char|short))|\buint(?:32_t)?\b"
_CONSTANT_PARTS = ("array_declarator", "enumerator", "static_assert_declaration")
# Calls whose value was narrowed out of sight: a sum in its first value's type, or a stored element.
_NARROWED = re.compile(r"(?:std::)?(?:accumulate|reduce|inner_product)|.*\.(?:top|front|back)")


def widened(text: str, is_cpp: bool) -> Twin | None:
    """None if the source relies on the width of its integers."""
    parsed, code = syntax.parse(text, "c"), scan(text, "c").code
    if _DEPENDS_ON_WIDTH.search(code) or SIGN_BIT.search(code):
        return None
    products = [
        n for n in parsed.nodes if {"*", "<<"} & {*_signs(parsed, n)} and not _prints(parsed, n)
    ]
    narrow = _names_of_type(parsed, code, _UNSIGNED_32)
    if any(narrow & _words(parsed, each) for each in products):
        return None
    # Unsigned arithmetic wraps around by definition, so it is not watched.
    unsigned = _names_of_type(parsed, code, _UNSIGNED_64)
    places = [Place(line, "") for line in range(text.count("\n") + 2)]
    insertions: list[tuple[int, int, str]] = []
    for node in parsed.nodes:
        for at, shown, before, after in _watches(parsed, node):
            if _runs(parsed, node) and not unsigned & _words(parsed, node):
                number, order = len(places), len(insertions)
                places.append(Place(syntax.row_of(shown) + 1, parsed.text(shown)))
                # At one spot, inner brackets close first, and then outer ones open first.
                insertions.append((at.start_byte, order, before.replace("@", str(number))))
                insertions.append((at.end_byte, -order - 1, after.replace("@", str(number))))
    watched = bytearray(parsed.code)
    for position, _, inserted in sorted(insertions, reverse=True):
        watched[position:position] = inserted.encode()
    wide = _with_wide_words(watched.decode(), is_cpp)
    # A precompiled header serves only if it comes first.
    start = found.end() if (found := _OPENING.match(scan(wide, "c").uncommented)) else 0
    prelude = Path(__file__).with_name("prelude.h").read_text("utf-8")
    line = wide.count("\n", 0, start) + 1
    opening = f"#define JUDGE_PLACES {len(places)}\n{prelude}#line {line}\n"
    return Twin(wide[:start] + opening + wide[start:], tuple(places))


def _watches(parsed: Parsed, node: Node) -> Iterator[tuple[Node, Node, str, str]]:
    """What to wrap, what to quote in a report, and the two texts. `@` is the place's number."""
    own = _signs(parsed, node)
    is_statement = parent_type(node) == "expression_statement"
    is_call = node.type in syntax.CALLS and _NARROWED.fullmatch(parsed.field(node, "function"))
    is_cast = node.type == "cast_expression" and parsed.field(node, "type") == "int"
    grows = {"+", "-", "*", "<<"} & {*own} and not _prints(parsed, node)
    if node.type in syntax.ASSIGNMENTS and _is_discarded(node):
        yield node, child(node, "left") or node, " JUDGE_EFFECT(@, ", ")"
    elif own == [">>"] and is_statement and parsed.text(node).startswith(("cin", "std::cin")):
        inner: Node | None = node
        while inner and (target := child(inner, "right")):
            if not re.search(r"\+\+|--|\(|\n", parsed.text(target)):
                yield node, target, "", f", JUDGE_EFFECT(@, {parsed.text(target)})"
            inner = child(inner, "left")
    elif node.type == "declaration" and parent_type(node) == "compound_statement":
        for each in node.children_by_field_name("declarator"):
            name = child(each, "declarator")
            if each.type == "init_declarator" and name and name.type == "identifier":
                yield node, name, "", f" JUDGE_EFFECT(@, {parsed.text(name)});"
    elif node.type == "return_statement" and node.named_children:
        owners = (a for a in syntax.ancestors(node) if a.type in _BODIES)
        if (owner := next(owners, None)) and _returns_int(parsed, owner):
            yield (value := node.named_children[0]), value, " JUDGE_VALUE(@, (int)(", "))"
    elif (is_call or is_cast or grows) and not is_statement:  # `Node * next;` may be a declaration
        yield node, node, " JUDGE_VALUE(@, ", ")"


_BODIES = ("function_definition", "lambda_expression")


def _is_discarded(node: Node) -> bool:
    """Whether nothing uses its value, as in `a += b, c += d;`."""
    while node.parent and node.parent.type == "comma_expression":
        node = node.parent
    return parent_type(node) == "expression_statement" or syntax.is_field(node, "update")


def _returns_int(parsed: Parsed, function: Node) -> bool:
    declarator = child(function, "declarator")
    is_plain = declarator is not None and declarator.type == "function_declarator"
    return is_plain and parsed.field(function, "type") == "int"


def _runs(parsed: Parsed, node: Node) -> bool:
    """Whether it is worked out at run time, in code that was parsed well."""
    around = list(syntax.ancestors(node))
    is_constant = any(
        each.type in _CONSTANT_PARTS
        or (each.type == "declaration" and re.match(r"static|constexpr", parsed.text(each)))
        or (parent_type(each) == "case_statement" and syntax.is_field(each, "value"))
        or (parent_type(each).startswith("preproc") and syntax.is_field(each, "condition"))
        for each in (node, *around)
    )
    is_inside = any(each.type == "compound_statement" for each in around)
    return is_inside and not (is_constant or node.has_error)


def _signs(parsed: Parsed, node: Node) -> list[str]:
    return list(signs(parsed, node)) if node.type in syntax.BINARY else []


def _prints(parsed: Parsed, node: Node) -> bool:
    return bool(re.match(r"(?:std::)?(?:cout|cerr)\b", parsed.text(node)))


def _words(parsed: Parsed, node: Node) -> set[str]:
    return set(re.findall(r"\w+", parsed.text(node)))


def _names_of_type(parsed: Parsed, code: str, pattern: str) -> set[str]:
    """The other names of a type, and the variables and functions that have it."""
    aliases = re.findall(
        rf"typedef\s+(?:{pattern})[\w \t]*?(\w+)\s*;|(?:define|using)\s+(\w+)[ \t=]+(?:{pattern})",
        code,
    )
    names = {name for each in aliases for name in each if name}
    has_type = re.compile("|".join([pattern, *(rf"\b{name}\b" for name in names)]))
    for node in parsed.nodes:
        if has_type.search(parsed.field(node, "type")):
            names.update(map(parsed.name_of, node.children_by_field_name("declarator")))
    return names


def _with_wide_words(text: str, is_cpp: bool) -> str:
    code = scan(text, "c").code
    macros = dict(re.findall(r"#[ \t]*define[ \t]+(\w+)(.*)", code))
    longs = tuple(f"{name} " for name, body in macros.items() if body.split()[-1:] == ["long"])
    own = {*re.findall(r"\b(?:int|long|ll|LL|double|void|T)\s+(\w+)\s*\(", code), *macros}

    def wide(found: re.Match[str]) -> str | None:
        if words := (found["type"] or "").split():
            if {*words} - {"signed", "long", "int"} or words == ["signed"]:
                return None
            if words[0] in macros and words[0] != "long":  # as after `#define int long long`
                return "int judge_long " if "long" in words else None
            if "long" not in words and longs and code.endswith(longs, 0, found.start()):
                return ""  # `ll int`
            return "judge_long " if "long" in words else "judge_int "
        if number := _WHOLE_NUMBER.fullmatch(found["number"] or ""):
            digits = number[1].replace("'", "")
            is_long = number[2] or int(digits, 10 if digits.isdigit() else 0) >= 2**31
            return f"((judge_long){number[0]})" if is_long else f"{number[0]}LL"
        if (limit := found["limit"]) and limit not in macros:
            return f"(({'judge_int' if re.match('INT(32)?_', limit) else 'judge_long'}){limit})"
        if (call := found["call"]) and call not in own and not (is_cpp and call == "abs"):
            return "judge_abs" if call.endswith("abs") else f"judge_{call}"
        return "judge_long" if found["long"] else None

    parts, position = [], 0
    for found in _WORDS.finditer(code):
        if (new := wide(found)) is not None:
            # The blanks after a type may stand for a comment or a string.
            parts += [text[position : found.start()], new]
            position = found.start() + len(found[0].rstrip())
    return "".join(parts) + text[position:]
