"""Rewriting idioms that are right on a judge, where only one of it and this system is Windows."""

import ast
import re
import warnings
from collections.abc import Iterator

from judge.lexing import scan

_I64 = re.compile(r"(?<!%)(%[-+ #*.0-9]{0,9})I64(?=[diuoxX])")
_OWN_INT64 = re.compile(r"\b(?:define|using)\s+__int64\b|\b__int64\s*;")
_THREAD_MODULES = ("threading", "_thread")
# CPython's thread_nt.h refuses a stack of 256 MB or more.
_CAPPED = b"(lambda size=0, real=%s: real(size if size < 255 << 20 else 255 << 20))"


def without_dev_stdin(text: str, family: str) -> str:
    """The source with descriptor 0 in place of each string "/dev/stdin"."""
    for literal in reversed(scan(text, family).literals):
        if literal.text == "/dev/stdin":
            before = re.sub(r"\b[rRbBuUfF]{1,2}\Z", "", text[: literal.start])
            text = f"{before}0{text[literal.end :]}"
    return text


def with_standard_int64(text: str) -> str:
    """A C source with `%lld` for Microsoft's `%I64d`, and `long long` for its `__int64`."""
    if "I64" not in text and "__int64" not in text:
        return text
    scanned = scan(text, "c")
    edits = [
        (each.start, each.end, _I64.sub(r"\1ll", text[each.start : each.end]))
        for each in scanned.literals
    ]
    if not _OWN_INT64.search(scanned.code):
        edits += [(*each.span(), "long long") for each in re.finditer(r"\b__int64\b", scanned.code)]
    pieces, done = [], 0
    for start, end, new in sorted(edits):
        pieces += [text[done:start], new]
        done = end
    return "".join(pieces) + text[done:]


def with_capped_stack(text: str) -> str:
    """A Python source in which `threading.stack_size`, by any name, asks for 255 MB at most."""
    if "stack_size" not in text:
        return text
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # the build reports it
        return text
    lines = text.encode(errors="replace").split(b"\n")  # a node's columns count bytes
    for use in sorted(_uses(tree), key=lambda node: -node.col_offset):
        if use.end_lineno == use.lineno:
            line, start, end = lines[use.lineno - 1], use.col_offset, use.end_col_offset
            lines[use.lineno - 1] = line[:start] + _CAPPED % line[start:end] + line[end:]
    return b"\n".join(lines).decode()


def _uses(tree: ast.Module) -> Iterator[ast.expr]:
    """The expressions that stand for the function, and not for a namesake of the user's."""
    modules, functions, own = set(), set(), set()
    for node in ast.walk(tree):
        match node:
            case ast.alias(name, asname) if name in _THREAD_MODULES:
                modules.add(asname or name)
            case ast.ImportFrom(module, names) if module in _THREAD_MODULES:
                functions |= {
                    n.asname or "stack_size" for n in names if n.name in ("stack_size", "*")
                }
            case ast.FunctionDef(name) | ast.arg(name) | ast.Name(name, ast.Store()):
                own.add(name)
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Load()) if name in functions - own:
                yield node
            case ast.Attribute(ast.Name(name), "stack_size", ast.Load()) if name in modules:
                yield node
            case ast.Attribute(ast.Call(_, [ast.Constant(imported)]), "stack_size", ast.Load()):
                yield from [node] if imported in _THREAD_MODULES else []  # __import__("threading")
