"""Turning parse trees into expressions, with names looked up in a scope and types checked."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Literal

from lark import Token
from msgspec import Struct

from judge.format.expressions import (
    POSITION,
    RECORD_NUMBER,
    Binary,
    Call,
    Const,
    Counter,
    Each,
    Expr,
    Item,
    Member,
    Name,
    Over,
    combine,
)
from judge.format.spec import Scope, Step
from judge.format.syntax import alphabets, axes, line_kinds, positions, trees
from judge.format.syntax.clauses import Claim, claims, listed
from judge.format.syntax.trees import Node, Text, branches, tokens
from judge.format.variables import Var
from judge.values import replace

_CONDITIONS = ("chain", "member", "nonmember", "both", "either", "negated")
# The functions that are no constructs, with how each is written.
_FUNCTIONS = {name: f"{name}(A)" for name in ("len", "min", "max", "abs", "gcd")}
_FUNCTIONS["decimals"] = "decimals(x) <= 3"
# Formats may have variables of these names, and for them `kinds(N-1)` stays a product.
_YIELD_TO_VARIABLES = ("border", "earlier", "kinds")

# condition: stands alone, as `sorted(A)`. value: gives a number, as `sum(A)`.
# equation: is followed by `== x`, as `diagonal(G) == 0`; x becomes its last argument.
Form = Literal["condition", "value", "equation"]


class OutOfScope(Exception):
    """The constraint is about variables that this scope cannot see."""


class CallSyntax(Struct, frozen=True):
    """A call as it stands in the text. For any other node, the name is empty."""

    name: str
    args: list[Node]
    node: Node


def called(node: Node) -> CallSyntax:
    if node.data != "call":
        return CallSyntax("", [], node)
    return CallSyntax(str(tokens(node)[0]), branches(branches(node)[0]), node)


class ConstructSyntax(Struct, frozen=True):
    """All that parsing needs of a construct."""

    usage: str
    form: Form
    resolve: Callable[["Resolver", CallSyntax], Expr]
    is_last: bool = False  # it is read after all the other constraints, for it needs their bounds

    def fits(self, form: Form, call: CallSyntax) -> bool:
        most, optional = self.usage.count(",") + 1, self.usage.count("[,")
        has_enough = most - optional <= len(call.args) <= most
        return form == self.form and ("..." in self.usage or has_enough)


def variable_name(written: str, declared: frozenset[str]) -> str:
    """`A_i`, `A_{i,j}` and `Ai` are how statements write an element of A."""
    if written in declared:
        return written
    stem = re.sub(r"(_\{[a-z, ]+\}|_[ijk]{1,2}|[ij]{1,2})$", "", written)
    return stem if stem in declared else written


class Resolver(Struct, frozen=True):
    text: Text
    scope: Scope
    declared: frozenset[str]  # every name in the format, whatever its scope
    constructs: Mapping[str, ConstructSyntax]
    row: Var | None = None  # the array whose elements `i` counts
    from_zero: frozenset[str] = frozenset()  # the arrays whose every subscript counts from 0
    along: str = ""  # i or j, in a constraint on neighbours: `A[i]` is then one element of many

    def for_claim(self, claim: Claim, scope: Scope) -> "Resolver":
        return replace(self, scope=scope, along=positions.stepping_index(claim, self.declared))

    def scopes_of(self, claim: Claim) -> list[Scope]:
        return line_kinds.scopes_of(claim, self.scope, self.text)

    def kind(self, node: Node) -> str:
        """The number or word that starts some kind of line."""
        return line_kinds.known_kind(str(self.constant(node)), node, self.scope, self.text)

    def claim(self, claim: Claim) -> Expr:
        if claim.op == "holds":
            return self.condition(claim.left)
        if claim.op == "in":
            return self._member(claim.left, claim.right)
        call = called(claim.left)
        construct = None if self._is_product(claim.left) else self._construct("equation", call)
        if claim.op == "==" and construct:
            return construct.resolve(self, replace(call, args=[*call.args, claim.right]))
        arrays = (self._array_in(side) for side in (claim.left, claim.right))
        inner = replace(self, row=next(filter(None, arrays), self.row))
        left, right = inner.operand(claim.left), inner.operand(claim.right)
        left, right = self._spelt_like(left, right), self._spelt_like(right, left)
        if claim.right.data == "bars" and isinstance(left, Const) and claim.op != "!=":
            self._check_is_string(branches(claim.right)[0])
        if self.scope.kind(left) != self.scope.kind(right):
            kinds = f"{self.scope.kind(left)} with {self.scope.kind(right)}"
            raise self.text.error(claim.right, f"this compares {kinds}")
        found = Binary(claim.op, left, right)
        if not self.along and positions.has_stray_position(found, self.scope):
            raise self.text.error(claim.left, positions.ELEMENT_NEEDED)
        return found

    def _spelt_like(self, expr: Expr, other: Expr) -> Expr:
        """Beside a cell of a "01" grid, 0 is that character; beside a named vertex, "A" is 1."""
        if isinstance(expr, Const) and isinstance(other, Name | Each | Item):
            var = self.scope[other.name]
            if var.letters and str(expr.constant) in var.choices:
                return Const(str(expr.constant))
            for number, label in var.labels.items():
                if label == expr.constant:
                    return Const(number)
        return expr

    def _check_is_string(self, node: Node) -> None:
        """`1 <= |S|` is nearly always about a string. Read as a number it would pass unnoticed."""
        if (var := self.whole(node)) is not None and not var.is_word:
            letters = f'if {var.name} is a string, give its letters ({var.name} in "a-z")'
            raise self.text.error(node, f"{letters}; if it is a number, write abs({var.name})")

    def condition(self, node: Node) -> Expr:
        parts = branches(node)
        if node.data == "either":
            return Call("or", tuple(map(self.condition, parts)))
        if node.data == "negated":
            return Call("not", (self.condition(parts[0]),))
        if node.data == "nonmember":
            subjects = branches(parts[0])
            return Call("not", (Call("or", tuple(self._member(s, parts[1]) for s in subjects)),))
        if node.data in ("chain", "member", "both", "group", "operands"):
            return Call("and", tuple(map(self.claim, claims(node, self.text))))
        call = called(node)
        if construct := self._construct("condition", call):
            return construct.resolve(self, call)
        if call.name and not self._gives_value(call.name):
            raise self._misused(call)
        raise self.text.error(node, "this is not a condition; compare it, as in 1 <= N <= 100")

    def operand(self, node: Node) -> Expr:
        try:
            return self._operand(node)
        except ZeroDivisionError:
            raise self.text.error(node, "this divides by zero") from None
        except OverflowError as error:
            raise self.text.error(node, str(error)) from None

    def number(self, node: Node) -> Expr:
        expr = self.operand(node)
        if self.scope.kind(expr) != "a number":
            raise self.text.error(node, f"expected a number here, not {self.scope.kind(expr)}")
        return expr

    def constant(self, node: Node) -> Any:
        expr = self.operand(node)
        if not isinstance(expr, Const):
            raise self.text.error(node, "expected a constant here")
        return expr.constant

    def whole(self, node: Node) -> Var | None:
        """The variable, if the node is nothing but one: `A`, `A_i` or `A[i]`."""
        if node.data != "name" or not all(map(self._is_placeholder, branches(node))):
            return None
        counts = self._is_placeholder(node) or self._is_row_name(tokens(node)[0])
        return None if counts else self.variable(tokens(node)[0])

    def array(self, node: Node) -> Var:
        var = self.whole(node)
        if var is None or not var.shape:
            hint = 'expected an array, a column, or a string with its letters (S in "a-z")'
            raise self.text.error(node, hint)
        return var

    def element(self, var: Var, node: Node) -> Const:
        """A constant that the array can hold."""
        value = self._spelt_like(Const(self.constant(node)), var.element)
        assert isinstance(value, Const)
        fits = self.scope.kind(value) == self.scope.kind(var.element)
        if not fits or (var.choices and value.constant not in var.choices):
            raise self.text.error(node, f"{var.name} never holds this")
        return value

    def over(self, term: Callable[["Resolver"], Expr]) -> Over:
        """A term in every record of the first block whose variables it is about."""
        for block in self.scope.blocks():
            terms = tuple(replace(self, scope=body, row=None)._own(term) for body in block.bodies)
            if any(terms):
                return Over(block.name, terms)
        raise OutOfScope

    def _own(self, term: Callable[["Resolver"], Expr]) -> Expr | None:
        try:
            found = term(self)
        except OutOfScope:
            return None
        is_single = not found.arrays() and POSITION not in found.counters()
        return found if is_single and {*self.scope.keys} & {*found.names()} else None

    def variable(self, token: Token) -> Var:
        name = variable_name(token, self.declared)
        if (var := self.scope.find(name)) is not None:
            return var
        if name in self.declared:
            raise OutOfScope
        known = ", ".join(sorted(self.declared))
        raise self.text.error(token, f"{token} is not in the format, which has {known}")

    def _is_placeholder(self, node: Node) -> bool:
        return positions.is_placeholder(node, self.declared)

    def _array_in(self, node: Node) -> Var | None:
        for part in node.find_data("name"):
            var = self.scope.find(variable_name(tokens(part)[0], self.declared))
            if var and var.shape and not var.is_word:
                return var
        return None

    def _operand(self, node: Node) -> Expr:
        parts, words = branches(node), tokens(node)
        match node.data:
            case "number":
                return Const(trees.number(words[0]))
            case "string":
                return Const(str(words[0][1:-1]))
            case "name":
                return self._name(node)
            case "multiple":
                return combine("*", *self._factors(node))
            case "binary":
                return combine(trees.plain(words[0]), *map(self.number, parts))
            case "negative":
                return combine("-", Const(0), self.number(parts[0]))
            case "raised":
                exponent = Const(trees.superscript(words[0])) if words else self.number(parts[1])
                if self._is_product(parts[0]):  # 2N^2 and N(N-1)^2 raise only the last factor
                    first, last = self._factors(parts[0])
                    return combine("*", first, combine("**", last, exponent))
                return combine("**", self.number(parts[0]), exponent)
            case "bars":
                var = self.whole(parts[0])
                if var is not None and var.is_word:
                    return var.shape[0]
                return Call("abs", (self.number(parts[0]),))
            case "call" if self._is_product(node):
                return combine("*", *self._factors(node))
            case "call":
                return self._function(called(node))
            case "group" if parts[0].data not in _CONDITIONS:
                items = tuple(map(self.operand, branches(parts[0])))
                return items[0] if len(items) == 1 else Call("tuple", items)
        raise self.text.error(node, "expected a value here, not a condition")

    def _function(self, call: CallSyntax) -> Expr:
        args = listed(branches(call.node)[0], self.text)
        match call.name, len(args):
            case "len", 1:
                return self.array(args[0]).shape[0]
            case "min" | "max", 1:
                self.number(args[0])
                whole = Name(self.array(args[0]).name)
                return Call("least" if call.name == "min" else "most", (whole,))
            case ("min" | "max" | "gcd", _) | ("abs", 1):
                return Call(call.name, tuple(map(self.number, args)))
        if construct := self._construct("value", call):
            return construct.resolve(self, call)
        if call.name in self.constructs and not self._gives_value(call.name):
            raise self.text.error(call.node, f"{call.name}(...) is a condition, so it stands alone")
        raise self._misused(call)

    def _construct(self, form: Form, call: CallSyntax) -> ConstructSyntax | None:
        found = self.constructs.get(call.name)
        return found if found and found.fits(form, call) else None

    def _gives_value(self, name: str) -> bool:
        found = self.constructs.get(name)
        return found.form != "condition" if found else name in _FUNCTIONS

    def _misused(self, call: CallSyntax) -> Exception:
        usages = _FUNCTIONS | {name: each.usage for name, each in self.constructs.items()}
        if call.name in usages:
            return self.text.error(call.node, f"write it as {usages[call.name]}")
        known = ", ".join(sorted(usages))
        return self.text.error(call.node, f"there is no function {call.name}; there are {known}")

    def _is_product(self, node: Node) -> bool:
        """Whether it is a product written without a sign, as 2N or N(N-1)."""
        call = called(node)
        is_variable = call.name in self.declared or self._is_row_name(call.name)
        is_function = self._gives_value(call.name) and call.name not in _YIELD_TO_VARIABLES
        is_bracketed = is_variable and len(call.args) == 1 and not is_function
        return is_bracketed or node.data == "multiple"

    def _factors(self, node: Node) -> tuple[Expr, Expr]:
        token, (other,) = tokens(node)[0], branches(node)
        named = self._row_number(token) or self.variable(token).operand
        if self.scope.kind(named) != "a number":
            raise self.text.error(token, "expected a number here, not text")
        if node.data == "multiple":
            return self.number(other), named
        return named, self.number(listed(other, self.text)[0])

    def _is_row_name(self, name: str) -> bool:
        chain = self.scope.outwards()
        names = [scope.block.row_name for scope in chain if scope.block]
        names += [step.row_name for scope in chain[-1].scopes() for step in scope.steps]
        return bool(name) and name in names

    def _row_number(self, name: str) -> Counter | None:
        """The value of r in `[r in N]`. None if no row has this name."""
        for scope in self.scope.outwards():
            if scope.block and scope.block.row_name == name:
                return Counter(RECORD_NUMBER + scope.block.name, scope.block.count)
            for step in scope.steps:
                if isinstance(step, Step) and step.row_name == name:
                    return Counter(POSITION, step.shape[0])
        if self._is_row_name(name) and name != "i":
            raise OutOfScope
        return None

    def _name(self, node: Node) -> Expr:
        if not branches(node) and (number := self._row_number(tokens(node)[0])):
            return number
        if self.along and (neighbour := self._neighbour(node)):
            return neighbour
        if self._is_placeholder(node):
            return self._counter(node)
        if (var := self.whole(node)) is not None:
            return self.scope.operand(var)
        var = self.variable(tokens(node)[0])
        if len(branches(node)) != len(written := self.scope.axes_of(var.name)):
            raise self.text.error(node, f"{var.name} takes {len(written)} subscripts")
        subscripts = tuple(map(self.number, branches(node)))
        if any(each.counters() for each in subscripts):
            raise self.text.error(node, positions.NEIGHBOURS)
        bases = (0 if var.name in self.from_zero else self._base(each) for each in subscripts)
        return axes.item(var.name, written, subscripts, tuple(bases))

    def _neighbour(self, node: Node) -> Expr | None:
        """In a constraint on neighbours: `i`, or an element that it counts. Otherwise None."""
        if self._is_placeholder(node):
            return positions.EVERY_POSITION if tokens(node)[0] == self.along else None
        var = self.variable(tokens(node)[0])
        return positions.neighbour(node, var, self.along, self.declared, self.scope, self.text)

    def _base(self, subscript: Expr) -> int:
        """Subscripts count from 1, unless this one is 0 or a variable that may be."""
        if isinstance(subscript, Name | Each):
            var = self.scope[subscript.name]
            return 0 if var.least == 0 and var.role != "length" else 1
        return 0 if subscript == Const(0) else 1

    def _counter(self, node: Node) -> Expr:
        if tokens(node)[0] == "i" and self.row is not None and len(self.row.shape) == 1:
            (axis,) = self.scope.axes_of(self.row.name)
            return axes.numbered(Counter(POSITION, axis.length), axis)
        if tokens(node)[0] == "i" and self.row is None and self.scope.block is not None:
            return Counter(RECORD_NUMBER, self.scope.block.count)
        if tokens(node)[0] == "i" and self.text.part == "where":
            raise OutOfScope
        raise self.text.error(node, "only i counts, along an array or a repeated part")

    def _member(self, subject: Node, domain: Node) -> Expr:
        if domain.data == "interval":
            raise self.text.error(domain, "write this range with comparisons")
        var = self.whole(subject)
        choices = self.choices(domain)
        if var is not None and var.is_word and domain.data == "alphabet" and not self.along:
            return Call("letters", (Name(var.name), Const(choices)))
        expr = self.operand(subject)
        choices = tuple(self._spelt_like(Const(each), expr).value({}) for each in choices)
        if {self.scope.kind(Const(choice)) for choice in choices} != {self.scope.kind(expr)}:
            raise self.text.error(domain, "these choices mix text and numbers")
        return Member(expr, choices)

    def choices(self, domain: Node) -> tuple[Any, ...]:
        if domain.data == "alphabet":
            found: tuple[Any, ...] = alphabets.letters(tokens(domain)[0][1:-1])
        else:
            found = tuple(map(self.constant, listed(branches(domain)[0], self.text)))
        words = [choice for choice in found if isinstance(choice, str)]
        spaced = (word for word in words if word.split() != [word])
        if not found or any(word != " " or domain.data != "alphabet" for word in spaced):
            raise self.text.error(domain, "a choice can be neither empty nor hold a blank")
        if len(words) not in (0, len(found)):
            raise self.text.error(domain, "these choices mix text and numbers")
        return tuple(dict.fromkeys(found))
