"""From text to parse trees, and the spellings that statements use."""

import contextlib
import re
from fractions import Fraction
from functools import cache
from pathlib import Path

from lark import Lark, Token, Tree, UnexpectedInput
from msgspec import Struct

from judge.format.errors import FormatError, Place
from judge.format.prose import rewrites
from judge.storage import cache_folder

Node = Tree[Token]
MAX_TEXT = 20_000
MAX_EXPRESSION_DEPTH = 100

_SPELLINGS = {
    "<=": ("≤", "≦", "⩽", r"\le", r"\leq", "does not exceed", "doesn't exceed", "is at most"),
    ">=": ("≥", "≧", "⩾", r"\ge", r"\geq", "is at least"),
    "!=": ("≠", r"\ne", r"\neq"),
    "==": ("=",),
    "<": (r"\lt",),
    ">": (r"\gt",),
    "-": ("−", "–"),
    "*": ("×", "·", "⋅", r"\times", r"\cdot"),
}
_PLAIN = {spelling: op for op, spellings in _SPELLINGS.items() for spelling in spellings}


class Text(Struct, frozen=True):
    """The `format` or the `where` of a problem."""

    part: str
    content: str

    def place(self, node: Node | Token) -> Place:
        at = node if isinstance(node, Token) else node.meta
        return self.place_at(getattr(at, "line", 1), getattr(at, "column", 1))

    def place_at(self, line: int, column: int) -> Place:
        return Place(self.part, line, column, self.content.split("\n")[line - 1])

    def error(self, node: Node | Token, message: str) -> FormatError:
        return FormatError(message, self.place(node))

    def quote(self, node: Node) -> str:
        return self.content[node.meta.start_pos : node.meta.end_pos].strip()


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    options = {"parser": "lalr", "start": ["layout", "where"], "propagate_positions": True}
    # Lark checks its cache against the grammar and rebuilds a stale or damaged one.
    with contextlib.suppress(OSError):
        cache_folder().mkdir(parents=True, exist_ok=True)
        return Lark(grammar, cache=str(cache_folder() / "grammar"), **options)
    return Lark(grammar, **options)


def parse(text: Text) -> Node:
    if len(text.content) > MAX_TEXT:
        raise FormatError(f"longer than {MAX_TEXT:,} characters", text.place_at(1, 1))
    try:
        tree = _parser().parse(text.content, "layout" if text.part == "format" else "where")
    except UnexpectedInput as error:
        raise _explain(text, error) from None
    level = [tree]
    for _ in range(MAX_EXPRESSION_DEPTH):
        level = [child for node in level for child in branches(node)]
    if level:
        raise text.error(level[0], f"nested more than {MAX_EXPRESSION_DEPTH} deep")
    return tree


def _explain(text: Text, error: UnexpectedInput) -> FormatError:
    token = getattr(error, "token", None)
    if token is not None and token.type == "$END":
        lines = text.content.rstrip().split("\n")
        what, at = "it ends too soon", len(text.content.rstrip())
        place = text.place_at(len(lines), len(lines[-1]) + 1)
    else:
        found = str(token if token is not None else getattr(error, "char", ""))
        is_break = found in ("\n", ";")
        what = "the line ends too soon" if is_break else f"did not expect {found!r} here"
        at, place = error.pos_in_stream or 0, text.place_at(error.line, error.column)
    hint = rewrites.hint(text.part, text.content, at)
    return FormatError(f"{what}; {hint}" if hint else what, place)


def call_node(function: str, args: list[Node], at: Node) -> Node:
    """`function(args)`, as if it were written in the place of `at`."""
    where = at.meta
    name = Token("NAME", function, where.start_pos, where.line, where.column)
    return Node("call", [name, Node("operands", [*args], where)], where)


def branches(node: Node) -> list[Node]:
    return [child for child in node.children if isinstance(child, Tree)]


def tokens(node: Node) -> list[Token]:
    return [child for child in node.children if isinstance(child, Token)]


def plain(operator: str) -> str:
    return _PLAIN.get(operator, str(operator))


def number(token: str) -> int | Fraction:
    """An int, or a Fraction when it is written as a decimal. `1.5e3` is an int."""
    value = Fraction(re.sub("[^-+.eE0-9]", "", token))
    written_as_decimal = "." in token and "e" not in token.lower()
    return value if written_as_decimal or value.denominator > 1 else int(value)


def superscript(token: str) -> int:
    return int("".join(str("⁰¹²³⁴⁵⁶⁷⁸⁹".index(digit)) for digit in token))
