"""Going through a script's commands once, to collect what it reads and what it requires."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress

from lark import Tree

from judge.describe.checktestdata.constraints import Constraints, Ordering
from judge.describe.checktestdata.draft import Draft
from judge.describe.checktestdata.layout import NEWLINE, SPACE, Loop, Piece
from judge.describe.checktestdata.patterns import read_pattern
from judge.describe.checktestdata.scope import Array, Index, Scope, Value
from judge.describe.checktestdata.syntax import (
    READS,
    Node,
    Unsupported,
    assigned,
    commands,
    quoted,
    reads_input,
    target,
)
from judge.describe.checktestdata.terms import Earlier, Term, combined, constant
from judge.format.dotted.outline import Field
from judge.values import replace

_MOST_KINDS, _MOST_VALUES = 12, 100
_USUAL_DECIMALS, _MOST_DECIMALS = 6, 18
_BLANKS = {"SPACE": SPACE, "NEWLINE": NEWLINE}


class Walker:
    def __init__(self, script: str, draft: Draft) -> None:
        self._script, self._draft = script, draft
        self._constraints = Constraints(draft)

    def block(self, nodes: list[Node], scope: Scope, guards: tuple[Node, ...] = ()) -> list[Piece]:
        pieces: list[Piece] = []
        for node in nodes:
            try:
                pieces += self._statement(node, scope, guards)
            except Unsupported as error:
                is_placed = str(error).startswith("line ")
                raise (
                    error if is_placed else Unsupported(f"line {node.meta.line} has {error}")
                ) from None
        return pieces

    def _statement(self, node: Node, scope: Scope, guards: tuple[Node, ...]) -> list[Piece]:
        match node:
            case Tree("command", ["ASSERT", test]):
                self._constraints.check(scope, test, guards, quoted(node, self._script))
            case Tree("command", [name, *_]) if name in READS:
                return self._read(node, scope)
            case Tree("command", ["STRING" | "SPACE" | "NEWLINE", *_]):
                return _literal(_fixed_text(node, scope))
            case Tree("set", assignments):
                for variable, value in (each.children for each in assignments):
                    scope.store(variable, _known(scope, value))
            case Tree("branch", [test, then, otherwise]):
                return self._branch(test, then, otherwise or Tree("block", []), scope, guards)
            case Tree("loop") if reads_input(node):
                loop = self._loop(node, scope)
                self._draft.is_narrowed |= loop.ends_line and loop.count.least < 1
                return [loop, NEWLINE] if loop.ends_line else [loop]
            case _:  # UNSET, EOF, or a loop that only checks
                checks = (
                    each for each in node.find_data("command") if each.children[0] == "ASSERT"
                )
                self._draft.unread += (quoted(each, self._script) for each in checks)
                _forget(scope, node)
        return []

    def _read(self, node: Node, scope: Scope) -> list[Piece]:
        if len(self._draft.names) > 2 * _MOST_VALUES:
            raise Unsupported("more values than a format takes")
        variable, choices = target(node), _choices(node, scope)
        pieces: list[Piece]
        if len(choices) == 1:
            value, pieces = constant(choices[0]), _literal(str(choices[0]))
        else:
            name = self._draft.new_name(str(variable.children[0]) if variable else "")
            value, pieces = Term(name, depth=len(scope.loops)), [Field(name)]
            read = self._string if node.children[0] == "REGEX" else self._number
            value = read(node, scope, value)
        if variable:
            scope.store(variable, value)
        return pieces

    def _number(self, node: Node, scope: Scope, value: Term) -> Term:
        command, *arguments = node.children
        low, high = map(scope.operand, arguments[:2])
        least = low.least if isinstance(low, Term) else -math.inf
        value = replace(value, least=least, is_real=command != "INT")
        for bound, is_lower in ((low, True), (high, False)):
            if isinstance(bound, Earlier):
                ordering = Ordering(bound, value, is_lower, quoted(node, self._script))
                self._constraints.orderings.append(ordering)
        chain = (each.text for each in (low, value, high) if isinstance(each, Term))
        self._draft.bounds.append(" <= ".join(chain))
        if value.is_real:
            self._draft.is_narrowed = True  # a number has other spellings, such as 1.50 or 15e-1
            most = scope.term(arguments[3]).value if command == "FLOATP" else _USUAL_DECIMALS
            if not isinstance(most, int):
                raise Unsupported("a number of decimals that varies")
            if most:
                self._draft.bounds.append(f"decimals({value.text}) <= {min(most, _MOST_DECIMALS)}")
        return value

    def _string(self, node: Node, scope: Scope, value: Term) -> Term:
        pattern = read_pattern(_text(scope, node.children[1]))
        self._draft.strings[value.text] = pattern
        if pattern.longest == math.inf:
            self._draft.unbounded.add(f"len({value.text})")
        if not (pattern.words or pattern.is_free):
            self._draft.unread.append(f"{value.text} matches {quoted(node, self._script)}")
        return value

    def _branch(
        self, test: Node, then: Node, otherwise: Node, scope: Scope, guards: tuple[Node, ...]
    ) -> list[Piece]:
        if reads_input(then) or reads_input(otherwise):
            condition = scope.condition(test)
            if condition.value is not None:
                return self.block((then if condition.value else otherwise).children, scope, guards)
            # Such as a line that is left out when its array is empty.
            if not re.fullmatch(r"0 < \w+|1 <= \w+", condition.text) or reads_input(otherwise):
                raise Unsupported("an IF that changes the layout")
            self._draft.is_narrowed = True
            self._draft.bounds.append(condition.text)
            return self.block(then.children, scope)
        # A guard is read again at each assertion, so what it names must not change until then.
        named = {str(each.children[0]) for each in test.find_data("variable")}
        ends = [scope.copy(), scope.copy()]
        for end, body, guard in zip(
            ends, (then, otherwise), (test, Tree("negated", [test])), strict=True
        ):
            is_stable = named.isdisjoint(assigned(body))
            self.block(body.children, end, (*guards, guard if is_stable else Tree("unknown", [])))
        for name in {*assigned(then), *assigned(otherwise)}:
            merged = _least_or_greatest(scope, test, *(end.values.get(name) for end in ends))
            ends[0].values.pop(name, None)
            ends[0].values |= {name: merged} if merged else {}
        scope.values = ends[0].values
        return []

    def _loop(self, node: Node, scope: Scope) -> Loop:
        kind, *index, head, separator, body = node.children
        loop = Loop(constant(0), _fixed_text(separator, scope) if separator else "")
        if str(kind).startswith("REP"):
            loop.count = scope.term(head)
            self._draft.is_narrowed |= loop.count.least < 0  # a format allows no negative count
        else:
            loop.until = _ending(head)
            loop.count = Term(self._draft.new_name("K"), least=1, depth=len(scope.loops))
            self._draft.bounds.append(f"1 <= {loop.count.text}")
            self._draft.unbounded.add(loop.count.text)
            self._draft.is_narrowed = True
        inner = Scope(dict(scope.values), (*scope.loops, loop))
        loop.assigned = [*assigned(body)]
        for name in set(loop.assigned):
            first = inner.values.pop(name, None)
            inner.values |= {name: Earlier(name, first)} if isinstance(first, Term) else {}
        for variable in index:
            inner.values[str(variable.children[0])] = Index(loop, len(inner.loops))
        statements = _without_separator(loop, body.children, inner)
        has_lines = any("NEWLINE" in commands(each) for each in statements)
        loop.is_inline = not has_lines and loop.separator != NEWLINE
        loop.row = "" if loop.is_inline else self._draft.new_name("row")

        outer_orderings, self._constraints.orderings = self._constraints.orderings, []
        kinds = [*_kinds(statements, inner)]
        for lead, rest, its in kinds or [([], statements, inner)]:
            loop.bodies.append([*lead, *self.block(rest, its)])
        if kinds:  # a column of one kind of line is no array of the script's
            _forget(inner, body)
        self._constraints.end_loop(inner)
        self._constraints.orderings = outer_orderings

        totals = (
            {} if kinds or scope.loops else dict(_totals(statements, loop.assigned, scope, inner))
        )
        _forget(scope, node)
        arrays = {n: v for n, v in inner.values.items() if isinstance(v, Array) and v.loop is loop}
        scope.values |= arrays | totals
        for variable in index:
            scope.store(variable, loop.count)
        return loop


def _known(scope: Scope, node: Node) -> Term | None:
    with suppress(Unsupported):
        return scope.term(node)
    return None


def _forget(scope: Scope, node: Node) -> None:
    for name in assigned(node):
        scope.values.pop(name, None)


def _text(scope: Scope, node: Node) -> str:
    if isinstance(value := scope.term(node).value, str):
        return value
    raise Unsupported("a string that is not fixed")


def _fixed_text(command: Node, scope: Scope) -> str:
    name, *arguments = command.children
    if name not in _BLANKS and (name != "STRING" or len(arguments) != 1):
        raise Unsupported("a separator that is not fixed")
    return _BLANKS.get(str(name)) or _text(scope, arguments[0])


def _literal(text: str) -> list[Piece]:
    return [*re.findall(r"[ \n]|[^ \n]+", text)]


def _choices(read: Node, scope: Scope) -> list[int | str]:
    """Every value that a read takes, if they are few."""
    with suppress(Unsupported):
        match read.children:
            case ["INT", first, last, *_]:
                low, high = scope.term(first).value, scope.term(last).value
                if isinstance(low, int) and isinstance(high, int) and high - low < _MOST_KINDS:
                    return [*range(low, high + 1)]
            case ["REGEX", regex, *_]:
                pattern = read_pattern(_text(scope, regex))
                return [] if pattern.is_narrowed else [*(pattern.words or ())]
    return []


def _kinds(statements: list[Node], scope: Scope) -> Iterator[tuple[list[Piece], list[Node], Scope]]:
    """For each value of the first read, if the layout depends on it: its text, and what follows."""
    if not statements or statements[0].data != "command" or not (variable := target(statements[0])):
        return
    branches = (each for node in statements for each in node.find_data("branch"))
    tests = (each.children[0] for each in branches if reads_input(each))
    choices = _choices(statements[0], scope)
    if len(choices) <= _MOST_KINDS and any(variable in t.find_data("variable") for t in tests):
        for choice in choices:
            its = scope.copy()
            its.store(variable, constant(choice))
            yield _literal(str(choice)), statements[1:], its


def _totals(
    statements: list[Node], changed: list[str], before: Scope, after: Scope
) -> Iterator[tuple[str, Value]]:
    """The variables that only SET(s = s + x) changes, each with its value after the loop."""
    for k, node in enumerate(statements):
        match node:
            case Tree("set", [Tree(_, [total, Tree("binary", [left, "+", right])])]) if (
                left == total
            ):
                name, added = str(total.children[0]), _known(after, right)
                later = {each for rest in statements[k:] for each in assigned(rest)}
                is_settled = later.isdisjoint(v.children[0] for v in right.find_data("variable"))
                first = _known(before, total)
                if first and added and added.depth and is_settled and changed.count(name) == 1:
                    summed = Term(f"sum({added.text})", is_real=added.is_real)
                    yield name, combined(summed, "+", first)


def _without_separator(loop: Loop, statements: list[Node], scope: Scope) -> list[Node]:
    """A blank that an IF leaves out before the first round or after the last is the separator."""
    if loop.separator or len(statements) < 2:
        return statements
    match statements[0]:
        case Tree("branch", [test, then, None]) if scope.is_past_first_round(test) and _blank(then):
            loop.separator = _blank(then)
            return statements[1:]
    match statements[-1]:
        case Tree("branch", [test, then, otherwise]) if (
            is_last := _last_round(test, scope)
        ) is not None:
            between, ending = (otherwise, then) if is_last else (then, otherwise)
            if _blank(between) and (ending is None or _blank(ending) == NEWLINE):
                loop.separator, loop.ends_line = _blank(between), ending is not None
                return statements[:-1]
    return statements


def _blank(block: Node | None) -> str:
    """What the block reads, if that is one blank or one line's end."""
    match block:
        case Tree("block", [Tree("command", [name])]):
            return _BLANKS.get(str(name), "")
    return ""


def _last_round(test: Node, scope: Scope) -> bool | None:
    """True if the test holds in the last round only, and False if it holds in all the others."""
    match test:
        case Tree("comparison", [left, "<" | "!=" | "==" as sign, right]):
            match left, right:
                case (at, Tree("binary", [count, "-", one])) | (
                    Tree("binary", [at, "+", one]),
                    count,
                ):
                    is_count = _known(scope, count) == scope.loops[-1].count
                    if is_count and scope.is_index(at) and one == Tree("number", ["1"]):
                        return str(sign) == "=="
    return None


def _ending(test: Node) -> str:
    match test:
        case Tree("negated", [Tree("call", ["ISEOF"])]):
            return "EOF"
        case Tree("negated", [Tree("call", ["MATCH", _])]):
            return ""
    raise Unsupported("a WHILE loop that neither the input's end nor a fixed line ends")


def _least_or_greatest(
    scope: Scope, test: Node, then: Value | None, otherwise: Value | None
) -> Value | None:
    """A variable's value after IF(a < b) has set it to one of the two, and ELSE to the other."""
    if isinstance(then, Array) and isinstance(otherwise, Array):
        element = _least_or_greatest(scope, test, then.element, otherwise.element)
        return replace(then, element=element) if isinstance(element, Term) else None
    if not (isinstance(then, Term) and isinstance(otherwise, Term) and test.data == "comparison"):
        return None
    left, compare, right = test.children
    sign = str(compare)
    sides = [_known(scope, left), _known(scope, right)]
    if sign[0] not in "<>" or sides not in ([then, otherwise], [otherwise, then]):
        return None
    function = "min" if (sides[0] == then) == (sign[0] == "<") else "max"
    return Term(
        f"{function}({', '.join(sorted([then.text, otherwise.text]))})",
        is_real=then.is_real or otherwise.is_real,
        depth=max(then.depth, otherwise.depth),
    )
