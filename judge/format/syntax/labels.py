"""Numbers that are printed as letters, as vertices often are: `named(u, v) == "A-Z"`."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise, product

from judge.format.expressions import Binary, Const
from judge.format.spec import Scope
from judge.format.syntax import alphabets
from judge.format.syntax.clauses import Claim
from judge.format.syntax.resolve import OutOfScope, Resolver, called
from judge.format.variables import Rule
from judge.values import replace


def set_labels(resolver: Resolver, claim: Claim) -> None:
    """The first letter is 1. A sign before it, as in ".A-Z", is 0."""
    written = resolver.constant(claim.right) if claim.op == "==" else None
    letters = alphabets.letters(written) if isinstance(written, str) else ()
    if not letters or any(letter.isspace() for letter in letters):
        raise resolver.text.error(claim.left, 'write it as named(u, v) == "A-Z"')
    labels = dict(enumerate(letters, int(letters[0].isalnum())))
    for arg, scope in product(called(claim.left).args, resolver.scopes_of(claim)):
        with suppress(OutOfScope):
            var = replace(resolver, scope=scope).whole(arg)
            if var is None or var.choices or var.decimals or var.width or var.role == "length":
                raise resolver.text.error(arg, "expected a plain number that is no length")
            if var.name in scope.vars:
                scope.redeclare(var, labels=labels)


def rules_on_labels(top: Scope) -> Iterator[tuple[Scope, Rule]]:
    """Only the numbers that have a letter can occur."""
    for var, scope in top.all_vars():
        ends = (Const(min(var.labels)), var.element, Const(max(var.labels))) if var.labels else ()
        for expr in (Binary("<=", *pair) for pair in pairwise(ends)):
            yield scope, Rule(expr, f"{var.name} is a letter", var.place, expr.arrays())
