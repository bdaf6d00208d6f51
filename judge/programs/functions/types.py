"""A function's types: from their spelling, from another file's, or from names and use."""

import re

from judge.signature import Base, Parameter, Signature, Type
from judge.values import replace

_BASES: dict[Base, str] = {
    "float": "float|double|Float|Double",
    "char": "char|Character|character",
    "int": r"int|long|short|byte|unsigned|signed|u?int\d+_t|size_t|Integer|Long|Short|Byte"
    "|integer|number|Number|bigint|BigInt",
    "bool": "bool|boolean|Boolean",
    "string": "str|string|String|string_view",
    "linked list": "ListNode",
    "tree": "TreeNode",
    "void": "void|None|undefined",
    "unknown": r"Any|any|object|Object",
}
_LISTS = re.compile(
    r"\[\s*\]|\b(?:[Ll]ist|vector|[Dd]eque|ArrayList|LinkedList|Array|Sequence|Iterable|Iterator"
    r"|Collection|[Ss]et|[Tt]uple)\b"
)
_NOISE = re.compile(r"\b(?:\w+(?:\.|::)|Optional\b|Union\b|const\b|null\b)")
_TREE_NAME = re.compile(r"root\d?|\w+Root")
_LIST_NAME = re.compile(r"head\w?")
_FINER = {("int", "float"), ("string", "char")}


class Unsupported(Exception):
    """Its argument is the type."""


def read_type(spelling: str, code: str = "") -> Type:
    """`code` is that of a C++ source, for its aliases."""
    text = _NOISE.sub("", re.sub(r"\w+", lambda word: _unaliased(word[0], code), spelling))
    words = re.findall(r"\w+", _LISTS.sub("", text))
    bases = [
        next((b for b, names in _BASES.items() if re.fullmatch(names, w)), None) for w in words
    ]
    type = Type(depth=len(_LISTS.findall(text)), spelling=spelling)
    type = replace(type, base=next((base for base in _BASES if base in bases), "unknown"))
    if None in bases or ("*" in text and code and not type.has_nodes):
        raise Unsupported(spelling.strip("\"'"))
    return type


def _unaliased(word: str, code: str, depth: int = 0) -> str:
    pattern = (
        rf"#\s*define\s+{word}[ \t]+(.+)|\busing\s+{word}\s*=([^;]+)|\btypedef([^;]+)\b{word}\s*;"
    )
    if depth > 4 or (found := re.search(pattern, code)) is None:
        return word
    meaning = found[found.lastindex or 0]
    return re.sub(r"\w+", lambda each: _unaliased(each[0], code, depth + 1), meaning)


def with_types_of(own: Signature, other: Signature) -> Signature:
    """`own`, with what only the other knows about the same function."""
    if len(own.parameters) != len(other.parameters):
        return own
    theirs = {method.name: method for method in other.methods}
    pairs = zip(own.parameters, other.parameters, strict=True)
    return replace(
        own,
        parameters=tuple(Parameter(a.name, _finer(a.type, b.type)) for a, b in pairs),
        returns=_finer(own.returns, other.returns),
        methods=tuple(with_types_of(each, theirs.get(each.name, each)) for each in own.methods),
    )


def _finer(own: Type, other: Type) -> Type:
    is_vague = own.base == "unknown" and other.depth >= own.depth
    if is_vague or ((own.base, other.base) in _FINER and own.depth == other.depth):
        return replace(other, spelling=own.spelling)
    return own


def guessed_type(name: str, body: str, code: str) -> Type:
    """Only nodes have to be told from the JSON that stands for them. `code` is the whole source."""
    is_list, is_tree = (
        bool(re.search(each, code)) for each in (r"\.next\b", r"\.(?:left|right)\b")
    )
    name_pattern = re.escape(name)
    if re.search(rf"\b{name_pattern}\s*\[|\blen\({name_pattern}\)", body):
        holds_nodes = name == "lists" and is_list
        return Type("linked list", 1) if holds_nodes else Type()
    if re.search(rf"\b{name_pattern}\??\.next\b", body) or (_LIST_NAME.fullmatch(name) and is_list):
        return Type("linked list")
    if re.search(rf"\b{name_pattern}\??\.(?:left|right)\b", body):
        return Type("tree")
    if _TREE_NAME.fullmatch(name) and (is_tree or ".val" in code):
        return Type("tree")
    if re.search(rf"\b{name_pattern}\??\.val\b", body) or re.fullmatch(r"(?:l|list)\d", name):
        return Type("tree" if is_tree else "linked list" if is_list else "unknown")
    return Type("linked list", 1) if name == "lists" and is_list else Type()
