"""Turning a script's ranges and assertions into constraints.

A constraint is made only where the script implies it, so that no legal input is lost unnoticed.
"""

from dataclasses import dataclass, field

from lark import Tree
from msgspec import Struct

from judge.describe.checktestdata.draft import Draft
from judge.describe.checktestdata.layout import keep_rows_apart
from judge.describe.checktestdata.scope import Array, Scope, comparison, junction, negation
from judge.describe.checktestdata.syntax import Node, Unsupported
from judge.describe.checktestdata.terms import Earlier, Term, combined, constant

_ORDERS = {
    (True, 0): "sorted",
    (True, 1): "increasing",
    (False, 0): "nonincreasing",
    (False, 1): "decreasing",
}


class Ordering(Struct, frozen=True):
    """`value` is at least `earlier`, or at most."""

    earlier: Earlier
    value: Term
    is_rising: bool
    words: str


@dataclass
class Constraints:
    draft: Draft
    # Those of the innermost loop. Only at its end is it known what each earlier value was.
    orderings: list[Ordering] = field(default_factory=list)

    def check(self, scope: Scope, node: Node, guards: tuple[Node, ...], words: str) -> None:
        """An assertion, which is made only if all of its `guards` hold."""
        if node.data == "both":
            for part in node.children:
                self.check(scope, part, guards, words)
            return None
        try:
            match node:
                case Tree("call", ["UNIQUE", *variables]):
                    return self._distinct(scope, variables, guards, words)
                case Tree("comparison", [left, str(sign), right]) if sign[0] in "<>":
                    low, high = map(
                        scope.operand, (left, right) if sign[0] == "<" else (right, left)
                    )
                    if isinstance(low, Earlier) or isinstance(high, Earlier):
                        return self._guarded_order(scope, low, high, "=" not in sign, guards, words)
            test = scope.condition(node)
            for guard in reversed(guards):
                test = junction(negation(scope.condition(guard)), False, test)
            self._add(scope, test, words)
        except Unsupported:
            self.draft.unread.append(words)

    def _add(self, scope: Scope, test: Term, words: str) -> None:
        if test.value == 1:
            return
        # One that names nothing of its loop does not apply when that loop has no rounds.
        if test.value == 0 or test.depth < len(scope.loops):
            raise Unsupported(words)
        left, _, right = test.text.replace(" <= ", " < ").replace(" == ", " < ").partition(" < ")
        if limited := self.draft.unbounded & {left, *([right] if " == " in test.text else [])}:
            self.draft.unbounded -= limited
            self.draft.bounds.append(test.text)
        else:
            self.draft.conditions[test.text] = words

    def _distinct(
        self, scope: Scope, variables: list[Node], guards: tuple[Node, ...], words: str
    ) -> None:
        found = [scope.values.get(str(each.children[0])) for each in variables]
        arrays = [each for each in found if isinstance(each, Array)]
        if not arrays or len(arrays) < len(found):
            raise Unsupported(words)
        loop, around = arrays[0].loop, arrays[0].around
        # An older checktestdata refuses UNIQUE of an empty array, so scripts ask first.
        harmless = [f"{k} {loop.count.text}" for k in ("0 <", "1 <", "1 <=", "2 <=")]
        harmless.append(f"{loop.count.text} != 0")
        is_guarded = any(scope.condition(each).text not in harmless for each in guards)
        is_kept = all(loop.assigned.count(str(each.children[0])) == 1 for each in variables)
        is_beside = len(scope.loops) == len(around) or (scope.loops[-1] is loop and is_kept)
        if is_guarded or not is_beside or any(each.loop is not loop for each in arrays):
            raise Unsupported(words)
        keep_rows_apart(around)
        elements = [each.element.text for each in arrays]
        pair = elements[0][4:-1]
        ends = pair.split(", ")
        has_no_loops = {" != ".join(ends), " != ".join(ends[::-1])} & self.draft.conditions.keys()
        if sorted(elements) == [f"max({pair})", f"min({pair})"] and has_no_loops:
            self.draft.conditions[f"simple({pair})"] = words
        else:
            self.draft.conditions[f"distinct({', '.join(elements)})"] = words

    def _guarded_order(
        self,
        scope: Scope,
        low: Term | Earlier,
        high: Term | Earlier,
        is_strict: bool,
        guards: tuple[Node, ...],
        words: str,
    ) -> None:
        if not all(map(scope.is_past_first_round, guards)):
            raise Unsupported(words)
        is_rising = isinstance(low, Earlier)
        earlier, value = (low, high) if is_rising else (high, low)
        if not (isinstance(earlier, Earlier) and isinstance(value, Term)):
            raise Unsupported(words)
        offset = earlier.offset + (is_strict if is_rising else -is_strict)
        if value.is_real and is_strict:
            raise Unsupported(words)
        earlier = Earlier(earlier.name, None if guards else earlier.first, offset)
        self.orderings.append(Ordering(earlier, value, is_rising, words))

    def end_loop(self, scope: Scope) -> None:
        """`scope` is that at the end of the loop's body."""
        for each in self.orderings:
            earlier, value, last = each.earlier, each.value, scope.values.get(each.earlier.name)
            is_same = value == (last.element if isinstance(last, Array) else last)
            gap = earlier.offset if each.is_rising else -earlier.offset
            is_column = value.text in self.draft.names and value.depth == len(scope.loops)
            if not (is_same and is_column and gap >= 0):
                self.draft.unread.append(each.words)
                continue
            if earlier.first:
                limit = combined(earlier.first, "+", constant(earlier.offset))
                assert isinstance(limit, Term)
                self.draft.bounds.append(
                    comparison(limit, "<=" if each.is_rising else ">=", value).text
                )
            keep_rows_apart(scope.loops[:-1])
            order = _ORDERS[each.is_rising, min(gap, 1)]
            self.draft.conditions[f"{order}({value.text})"] = each.words
            self.draft.unread += [each.words] if gap > 1 else []
