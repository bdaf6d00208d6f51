"""Strings of a grammar: `grammar(S, "E = E+E | (E) | [a-z]")`, and `expression(S)`."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct

from judge.format.bounds import interval
from judge.format.constructs.base import Construct
from judge.format.constructs.numbers.sieves import Sieve, sift
from judge.format.constructs.strings.deriving import LONGEST, derive, has, lengths_of
from judge.format.constructs.strings.productions import (
    Grammar,
    Production,
    normalised,
    read_grammar,
)
from judge.format.constructs.strings.recognising import accepts, chart, parse_tree
from judge.format.expressions import Data, Expr, Name
from judge.format.spec import Scope
from judge.format.syntax.resolve import CallSyntax, Resolver
from judge.format.variables import Draw, Rule, Var

_DEPTH = 4  # how far below a part the shrinker looks for a smaller one to put in its place


class Derived(Construct, frozen=True):
    usages = ('grammar(S, "RULES")', "expression(S)")
    proposals = ("expression({string})",)
    is_last = True

    grammar: Grammar

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        var = resolver.array(call.args[0])
        if not var.is_word:
            raise resolver.text.error(call.args[0], 'expected a string, as in S in "a-z+()"')
        try:
            if call.name == "expression":
                productions = _of_expressions(var)
            else:
                productions = _written(resolver, var, resolver.constant(call.args[1]))
        except ValueError as error:
            raise resolver.text.error(call.args[-1], str(error)) from None
        return cls(call.name, (Name(var.name),), normalised(productions))

    def evaluate(self, letters: list[str]) -> bool:
        return accepts(self.grammar, letters)

    def plan(self, scope: Scope, rule: Rule) -> None:
        super().plan(scope, rule)
        sift(scope, scope[self.names()[0]].shape[0], _Lengths(self.grammar))

    def draw(self, draw: Draw) -> list[int] | None:
        if not has(lengths_of(self.grammar).of_symbol[0], draw.count):
            return None
        numbers = {letter: number for number, letter in enumerate(draw.var.choices)}
        return [numbers[letter] for letter in derive(self.grammar, draw.count, draw.rng)]

    def allows(self, var: Var, data: Data, before: list[Any], value: Any) -> bool:
        return chart(self.grammar, [*before, value]) is not None

    def deletions(self, values: list[Any]) -> Iterator[Sequence[int]]:
        for (start, end), (kept, after) in _replacements(self.grammar, "".join(values)):
            yield [*range(start, kept), *range(after, end)]


@lru_cache(maxsize=1)
def _replacements(grammar: Grammar, text: str) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    """Parts of the text, each with a smaller part inside it, or with none. Most saved first."""
    tree, found = parse_tree(grammar, text), {}
    for (_, start, end), inside in tree.items():
        found[(start, end), (start, start)] = end - start
        found[(0, len(text)), (start, end)] = len(text) - end + start
        for _ in range(_DEPTH):
            found |= {((start, end), (a, b)): end - start - b + a for _, a, b in inside}
            inside = tuple(part for span in inside for part in tree[span])
    return sorted(filter(found.__getitem__, found), key=found.__getitem__, reverse=True)


def _written(resolver: Resolver, var: Var, text: Any) -> list[Production]:
    productions = read_grammar(str(text))
    classes = (symbol for _, body in productions for symbol in body if isinstance(symbol, tuple))
    if strange := sorted({letter for each in classes for letter in each} - set(var.choices)):
        raise ValueError(f"{strange[0]!r} is neither a rule nor in the alphabet of {var.name}")
    # Checking an ambiguous grammar takes up to the cube of the length.
    if LONGEST < interval(var.shape[0], resolver.scope)[1] < math.inf:
        raise ValueError(f"a grammar is for strings of up to {LONGEST:,} letters")
    return productions


def _of_expressions(var: Var) -> list[Production]:
    """Letters and digits are operands, round brackets group, and other signs are operators."""
    operands = tuple(letter for letter in var.choices if letter.isalnum())
    operators = tuple(sign for sign in var.choices if sign not in (*operands, "(", ")"))
    if not operands or not operators or not set(operators).isdisjoint(" []{}"):
        raise ValueError('expected operands, operators and perhaps (), as in S in "a-z+*()"')
    whole, term = 0, 1
    found: list[Production] = [(whole, (term,)), (whole, (whole, operators, term))]
    found.append((term, (operands,)))
    if {"(", ")"} <= set(var.choices):
        found.append((term, (("(",), whole, (")",))))
    return found


class _Lengths(Sieve, Struct, frozen=True, dict=True):
    grammar: Grammar

    def seek(self, number: int, direction: int, data: Data) -> int | None:
        mask = lengths_of(self.grammar).of_symbol[0] | self.grammar.allows_empty
        end = number + LONGEST + 1 if direction > 0 else max(number - LONGEST, 0) - 1
        lengths = range(number, end, direction)
        return next((length for length in lengths if length >= 0 and has(mask, length)), None)
