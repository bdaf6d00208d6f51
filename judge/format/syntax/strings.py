"""What the constraints show of the strings, before any name is looked up.

The layout depends on it: a row with strings is kept as records, as columns, or partly as each.
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from judge.format.spec import Scope
from judge.format.syntax.clauses import Claim
from judge.format.syntax.resolve import called, variable_name
from judge.format.syntax.trees import Node, branches, tokens

# These give the same whether a row's number is a record's own or a column's element.
_FOR_EITHER = ("abs", "gcd", "decimals", "width", "sum", "distinct")


class Strings(Struct, frozen=True):
    claims: Sequence[Claim]
    declared: frozenset[str]
    alphabets: dict[str, str]  # as written, by the name of each variable that has one

    @classmethod
    def of(cls, claims: Sequence[Claim], declared: frozenset[str]) -> "Strings":
        alphabets = {
            variable_name(tokens(claim.left)[0], declared): tokens(claim.right)[0][1:-1]
            for claim in claims
            if claim.op == "in" and claim.right.data == "alphabet" and claim.left.data == "name"
        }
        return cls(claims, declared, alphabets)

    def is_unmeasured(self, name: str) -> bool:
        """Whether this is a string without blanks of whose length nothing is said."""
        is_word = " " not in self.alphabets.get(name, " ")
        return is_word and all(self.measured(node) != name for node in self._nodes())

    def is_one_letter(self, name: str) -> bool:
        """Whether `len(name) == 1` is all that treats it as a string."""
        others = [claim for claim in self.claims if self.one_letter(claim) != name]
        for node in self._nodes(others):
            takes = name in map(self._name, called(node).args) or self.measured(node) == name
            if takes or (self._name(node) == name and self._is_subscripted(node)):
                return False
        return len(others) < len(self.claims) and " " not in self.alphabets[name]

    def one_letter(self, claim: Claim) -> str:
        """The name in `len(name) == 1`, or nothing for any other claim."""
        is_one = claim.op == "==" and claim.right.data == "number" and tokens(claim.right) == ["1"]
        return self.measured(claim.left) if is_one else ""

    def measured(self, node: Node) -> str:
        """The name in `len(name)` or `|name|`."""
        if node.data == "bars":
            return self._name(branches(node)[0])
        return self._name(called(node).args[0]) if called(node).name == "len" else ""

    def needs_columns(self, numbers: set[str]) -> bool:
        """Whether some constraint takes one of a row's numbers for a whole column."""
        for node in self._nodes():
            call = called(node)
            of_values = call.name in ("min", "max") and len(call.args) > 1
            if self._name(node) in numbers and self._is_subscripted(node):
                return True
            of_columns = not of_values and call.name not in (*_FOR_EITHER, *self.declared)
            if of_columns and not numbers.isdisjoint(map(self._name, call.args)):
                return True
        return False

    def needs_records(self, numbers: set[str]) -> bool:
        """Whether some constraint sums a term of a row, as `sum(n*m)` does."""
        terms = (called(node).args[0] for node in self._nodes() if called(node).name == "sum")
        parts = (part for term in terms if term.data != "name" for part in term.iter_subtrees())
        return not numbers.isdisjoint(map(self._name, parts)) and not self.needs_columns(numbers)

    def prefers_columns(self, numbers: set[str], scope: Scope) -> bool:
        return self.needs_columns(numbers) or self._gains_by_columns(numbers, scope)

    def _gains_by_columns(self, numbers: set[str], scope: Scope) -> bool:
        """Whether there is a `distinct` that columns can build, and all else keeps its meaning."""
        scalars = {v.name for s in scope.outwards() for v in s.vars.values() if not v.shape}
        gains = False
        for claim in self.claims:
            nodes = list(self._nodes([claim]))
            names = {self._name(node) for node in nodes if node.data == "name"}
            if names.isdisjoint(numbers):
                continue
            calls = [call for call in map(called, nodes) if call.name]
            is_direct = all(self._name(arg) in numbers for call in calls for arg in call.args)
            if not is_direct or not names <= numbers | scalars | {"i"}:
                return False
            gains |= any(call.name == "distinct" for call in calls)
        return gains

    def _nodes(self, claims: Sequence[Claim] | None = None) -> Iterator[Node]:
        for claim in self.claims if claims is None else claims:
            yield from claim.left.iter_subtrees()
            yield from claim.right.iter_subtrees()

    def _name(self, node: Node) -> str:
        return variable_name(tokens(node)[0], self.declared) if node.data == "name" else ""

    def _is_subscripted(self, node: Node) -> bool:
        return any(self._name(part) != "i" for part in branches(node))
