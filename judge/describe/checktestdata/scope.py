"""The values of a script's variables at one place in it, and its expressions over them."""

import operator
from dataclasses import dataclass, field

from lark import Tree
from msgspec import Struct

from judge.describe.checktestdata.layout import Loop, keep_rows_apart
from judge.describe.checktestdata.syntax import Node, Unsupported, string_value
from judge.describe.checktestdata.terms import Earlier, Term, combined, constant, number
from judge.values import replace

_COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


class Array(Struct, frozen=True):
    """Element k is what `element` stood for in round k of `loop`."""

    element: Term
    loop: Loop
    around: tuple[Loop, ...]


class Index(Struct, frozen=True):
    """The variable of a REPI or a WHILEI, which counts from 0."""

    loop: Loop
    depth: int


Value = Term | Earlier | Array | Index


@dataclass
class Scope:
    """A variable whose value is not known has no entry."""

    values: dict[str, Value] = field(default_factory=dict)
    loops: tuple[Loop, ...] = ()

    def copy(self) -> "Scope":
        return replace(self, values=dict(self.values))

    def store(self, variable: Node, value: Term | Earlier | None) -> None:
        name, subscripts = str(variable.children[0]), variable.children[1:]
        is_element = len(subscripts) == 1 and self.is_index(subscripts[0])
        self.values.pop(name, None)
        if value and not subscripts:
            self.values[name] = value
        elif isinstance(value, Term) and is_element and value.depth == len(self.loops):
            self.values[name] = Array(value, self.loops[-1], self.loops[:-1])

    def is_index(self, node: Node) -> bool:
        """Whether it is the variable of the innermost loop."""
        match node:
            case Tree("variable", [str(name)]) if isinstance(found := self.values.get(name), Index):
                return found.loop is self.loops[-1]
        return False

    def is_past_first_round(self, node: Node) -> bool:
        match node:
            case Tree("comparison", [left, sign, Tree("number", [bound])]) if self.is_index(left):
                return f"{sign} {bound}" in ("> 0", "!= 0", ">= 1")
        return False

    def term(self, node: Node, any_sign: bool = False) -> Term:
        if isinstance(found := self.operand(node, any_sign), Earlier):
            raise Unsupported("a value from an earlier round of a loop")
        return found

    def operand(self, node: Node, any_sign: bool = False) -> Term | Earlier:
        match node:
            case Tree("number", [token]):
                return number(str(token))
            case Tree("string", [token]):
                return constant(string_value(str(token)))
            case Tree("negative", [_, inner]):
                return combined(constant(0), "-", self.term(inner))
            case Tree("binary", [left, sign, right]):
                return combined(self.operand(left), str(sign), self.operand(right), any_sign)
            case Tree("call", ["STRLEN", inner]):
                string = self.term(inner)
                if isinstance(string.value, str):
                    return constant(len(string.value))
                return Term(f"len({string.text})", least=0, depth=string.depth)
            case Tree("variable", [name, *subscripts]):
                return self._variable(str(name), subscripts)
        raise Unsupported("a test where a value belongs")

    def _variable(self, name: str, subscripts: list[Node]) -> Term | Earlier:
        match self.values.get(name), subscripts:
            case (Term() | Earlier()) as value, []:
                return value
            case Index(loop, depth), [] if not loop.is_inline or loop is self.loops[-1]:
                loop.is_counted = True
                keep_rows_apart(self.loops[:-1] if loop.is_inline else ())
                # Alone, it would not show which array or kind of line a constraint is about.
                row = Term("i" if loop.is_inline else loop.row, least=1, depth=depth - 1)
                return combined(row, "-", constant(1))
            case Array(element, loop), [at] if self.is_index(at) and loop is self.loops[-1]:
                return element
            case _, [Tree("binary", [at, "-", Tree("number", ["1"])])] if self.is_index(at):
                return Earlier(name, None)
        raise Unsupported(f"the value of {name}")

    def condition(self, node: Node) -> Term:
        """A constant one has the value 0 or 1."""
        match node:
            case Tree("comparison", [left, sign, right]):
                is_zero_test = sign in ("==", "!=") and right == Tree("number", ["0"])
                return comparison(self.term(left, is_zero_test), str(sign), self.term(right))
            case Tree("negated", [inner]):
                return negation(self.condition(inner))
            case Tree("both" | "either", [left, right]):
                return junction(self.condition(left), node.data == "both", self.condition(right))
        raise Unsupported("a test that looks at the input or at a whole array")


def comparison(a: Term, sign: str, b: Term) -> Term:
    is_text = isinstance(a.value, str), isinstance(b.value, str)
    if a.value is not None and b.value is not None and is_text[0] == is_text[1]:
        return constant(int(_COMPARE[sign](a.value, b.value)))
    if sign in (">", ">="):
        a, sign, b = b, sign.replace(">", "<"), a
    return Term(f"{a.text} {sign} {b.text}", depth=max(a.depth, b.depth))


def negation(test: Term) -> Term:
    if test.value is not None:
        return constant(int(not test.value))
    return Term(f"not ({test.text})", depth=test.depth)


def junction(a: Term, is_both: bool, b: Term) -> Term:
    for known, other in ((a, b), (b, a)):
        if known.value is not None:
            return other if bool(known.value) == is_both else known
    text = f"({a.text}) {'and' if is_both else 'or'} ({b.text})"
    return Term(text, depth=max(a.depth, b.depth))
