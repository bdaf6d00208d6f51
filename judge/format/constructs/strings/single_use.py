"""`at_most_once(S, "A-Z")`: none of these letters is repeated, while the others may be."""

from typing import Any

from judge.format.constructs.base import Construct
from judge.format.expressions import Const, Data, Expr, Name
from judge.format.syntax import alphabets
from judge.format.syntax.resolve import CallSyntax, Resolver
from judge.format.variables import Var


class AtMostOnce(Construct, frozen=True):
    usages = ('at_most_once(S, "A-Z")',)
    late = True

    @classmethod
    def resolve(cls, resolver: Resolver, call: CallSyntax) -> Expr:
        var, written = resolver.array(call.args[0]), resolver.constant(call.args[1])
        letters = alphabets.letters(written) if isinstance(written, str) else ()
        if not var.is_word or not letters or not set(letters) <= set(var.choices):
            raise resolver.text.error(call.node, "expected a string, and letters of its alphabet")
        return cls(call.name, (Name(var.name), Const(letters)))

    def evaluate(self, values: list[str], letters: tuple[str, ...]) -> bool:
        return all(values.count(letter) <= 1 for letter in letters)

    def impose(self, var: Var, data: Data, values: list[Any]) -> None:
        """A repeat becomes the first of the letters that is unused, or else any other letter."""
        letters, present, seen = self.args[1].value(data), set(values), set()
        unused = [letter for letter in reversed(letters) if letter not in present]
        other = next((letter for letter in var.choices if letter not in letters), None)
        for k, letter in enumerate(values):
            if letter in seen:
                values[k] = unused.pop() if unused else other or letter
            elif letter in letters:
                seen.add(letter)

    def allows(self, var: Var, data: Data, before: list[Any], value: Any) -> bool:
        return value not in before or value not in self.args[1].value(data)
