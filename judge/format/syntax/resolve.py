"""Turning parse trees into expressions, with names looked up in a scope and types checked."""

import re
from dataclasses import dataclass, replace
from typing import Any

from lark import Token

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
    combine,
)
from judge.format.spec import Scope, Step, Var
from judge.format.syntax import alphabets, trees
from judge.format.syntax.calls import VALUES, NotHere, bars, called, diagonal, function, structure
from judge.format.syntax.clauses import Claim, claims, listed
from judge.format.syntax.trees import Node, Text, branches, tokens

_CONDITIONS = ("chain", "member", "nonmember", "both", "either", "negated")


def variable_name(written: str, declared: frozenset[str]) -> str:
    """`A_i`, `A_{i,j}` and `Ai` are how statements write an element of A."""
    if written in declared:
        return written
    stem = re.sub(r"(_\{[a-z, ]+\}|_[ijk]{1,2}|[ij]{1,2})$", "", written)
    return stem if stem in declared else written


@dataclass(frozen=True)
class Resolver:
    text: Text
    scope: Scope
    declared: frozenset[str]  # every name in the format, whatever its scope
    row: Var | None = None  # the array whose elements `i` counts
    from_zero: frozenset[str] = frozenset()  # the arrays whose every subscript counts from 0

    def claim(self, claim: Claim) -> Expr:
        if claim.op == "holds":
            return self.condition(claim.left)
        if claim.op == "in":
            return self._member(claim.left, claim.right)
        if (found := diagonal(self, claim)) is not None:
            return found
        arrays = (self._array_in(side) for side in (claim.left, claim.right))
        inner = replace(self, row=next(filter(None, arrays), self.row))
        left, right = inner.operand(claim.left), inner.operand(claim.right)
        if claim.right.data == "bars" and isinstance(left, Const) and claim.op != "!=":
            self._check_is_string(branches(claim.right)[0])
        if self.kind(left) != self.kind(right):
            kinds = f"{self.kind(left)} with {self.kind(right)}"
            raise self.text.error(claim.right, f"this compares {kinds}")
        found = Binary(claim.op, left, right)
        lengths = {self.scope[name].shape for name in found.arrays()}
        for part in found.walk():
            if isinstance(part, Counter) and part.key == POSITION and (part.last,) not in lengths:
                raise self.text.error(claim.left, "compare i with an element, as in P_i <= i")
        return found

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
        if node.data == "call" and (found := structure(self, node)) is not None:
            return found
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
        if self.kind(expr) != "a number":
            raise self.text.error(node, f"expected a number here, not {self.kind(expr)}")
        return expr

    def constant(self, node: Node) -> Any:
        expr = self.operand(node)
        if not isinstance(expr, Const):
            raise self.text.error(node, "expected a constant here")
        return expr.constant

    def kind(self, expr: Expr) -> str:
        if isinstance(expr, Call) and expr.function == "tuple":
            return f"({', '.join(map(self.kind, expr.args))})"
        sample: Any = 0
        if isinstance(expr, Const):
            sample = expr.constant
        elif isinstance(expr, Name | Each | Item):
            sample = (self.scope[expr.name].choices or (0,))[0]
        elif isinstance(expr, Call) and expr.function == "word":
            sample = ""
        return "text" if isinstance(sample, str) else "a number"

    def whole(self, node: Node) -> Var | None:
        """The variable, if the node is nothing but one: `A`, `A_i` or `A[i]`."""
        if node.data != "name" or not all(map(self._is_placeholder, branches(node))):
            return None
        counts = self._is_placeholder(node) or self._is_row_name(tokens(node)[0])
        return None if counts else self.variable(tokens(node)[0])

    def variable(self, token: Token) -> Var:
        name = variable_name(token, self.declared)
        if (var := self.scope.find(name)) is not None:
            return var
        if name in self.declared:
            raise NotHere
        known = ", ".join(sorted(self.declared))
        raise self.text.error(token, f"{token} is not in the format, which has {known}")

    def _is_placeholder(self, node: Node) -> bool:
        if node.data != "name" or branches(node):
            return False
        return tokens(node)[0] in ("i", "j") and tokens(node)[0] not in self.declared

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
                return bars(self, parts[0])
            case "call" if self._is_product(node):
                return combine("*", *self._factors(node))
            case "call":
                return function(self, node)
            case "group" if parts[0].data not in _CONDITIONS:
                items = tuple(map(self.operand, branches(parts[0])))
                return items[0] if len(items) == 1 else Call("tuple", items)
        raise self.text.error(node, "expected a value here, not a condition")

    def _is_product(self, node: Node) -> bool:
        """Written without a sign, as 2N or N(N-1)."""
        name, args = called(node)
        is_variable = name in self.declared or self._is_row_name(name)
        return node.data == "multiple" or (is_variable and name not in VALUES and len(args) == 1)

    def _factors(self, node: Node) -> tuple[Expr, Expr]:
        token, (other,) = tokens(node)[0], branches(node)
        named = self._row_number(token) or self.use(self.variable(token))
        if self.kind(named) != "a number":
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
        """For r in `[r in N]`. None if no row has this name."""
        for scope in self.scope.outwards():
            if scope.block and scope.block.row_name == name:
                return Counter(RECORD_NUMBER + scope.block.name, scope.block.count)
            for step in scope.steps:
                if isinstance(step, Step) and step.row_name == name:
                    return Counter(POSITION, step.shape[0])
        if self._is_row_name(name) and name != "i":
            raise NotHere
        return None

    def use(self, var: Var) -> Expr:
        if var.is_word:
            return Call("word", (Name(var.name),))
        return Each(var.name) if var.shape else Name(var.name)

    def _name(self, node: Node) -> Expr:
        if not branches(node) and (number := self._row_number(tokens(node)[0])):
            return number
        if self._is_placeholder(node):
            return self._counter(node)
        if (var := self.whole(node)) is not None:
            return self.use(var)
        var = self.variable(tokens(node)[0])
        if len(branches(node)) != len(var.shape):
            raise self.text.error(node, f"{var.name} takes {len(var.shape)} subscripts")
        subscripts = tuple(map(self.number, branches(node)))
        if any(isinstance(part, Counter) for each in subscripts for part in each.walk()):
            raise self.text.error(node, "to relate neighbours, use sorted(A) or increasing(A)")
        bases = (0 if var.name in self.from_zero else self._base(each) for each in subscripts)
        return Item(var.name, subscripts, tuple(bases))

    def _base(self, subscript: Expr) -> int:
        """Subscripts count from 1, unless this one is 0 or a variable that may be."""
        if isinstance(subscript, Name | Each):
            var = self.scope[subscript.name]
            return 0 if var.least == 0 and var.role != "length" else 1
        return 0 if subscript == Const(0) else 1

    def _counter(self, node: Node) -> Expr:
        if tokens(node)[0] == "i" and self.row is not None and len(self.row.shape) == 1:
            return Counter(POSITION, self.row.shape[0])
        if tokens(node)[0] == "i" and self.row is None and self.scope.block is not None:
            return Counter(RECORD_NUMBER, self.scope.block.count)
        if tokens(node)[0] == "i" and self.text.part == "where":
            raise NotHere
        raise self.text.error(node, "only i counts, along an array or a repeated part")

    def _member(self, subject: Node, domain: Node) -> Expr:
        if domain.data == "interval":
            raise self.text.error(domain, "write this range with comparisons")
        var = self.whole(subject)
        choices = self.choices(domain)
        if var is not None and var.is_word and domain.data == "alphabet":
            return Call("letters", (Name(var.name), Const(choices)))
        expr = self.operand(subject)
        if {self.kind(Const(choice)) for choice in choices} != {self.kind(expr)}:
            raise self.text.error(domain, "these choices mix text and numbers")
        return Member(expr, choices)

    def choices(self, domain: Node) -> tuple[Any, ...]:
        if domain.data == "alphabet":
            found: tuple[Any, ...] = alphabets.letters(tokens(domain)[0][1:-1])
        else:
            found = tuple(map(self.constant, listed(branches(domain)[0], self.text)))
        words = [choice for choice in found if isinstance(choice, str)]
        if not found or any(word.split() != [word] for word in words):
            raise self.text.error(domain, "a choice can be neither empty nor hold a blank")
        if len(words) not in (0, len(found)):
            raise self.text.error(domain, "these choices mix text and numbers")
        return tuple(dict.fromkeys(found))
