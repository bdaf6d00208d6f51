"""Building scopes and variables from the `format` text."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from lark import Token

from judge.format.constructs.registry import spellings
from judge.format.expressions import Const, Expr, Name
from judge.format.spec import Block, Ending, Scope, Step
from judge.format.syntax.resolve import NotHere, Resolver
from judge.format.syntax.trees import Node, Text, branches, tokens
from judge.format.variables import Var

MAX_NESTING = 6
MAX_VARIABLES = 100


@dataclass(frozen=True)
class Layout:
    text: Text
    declared: frozenset[str]
    strings: frozenset[str]  # the names that have an alphabet
    orders: Iterator[int] = field(default_factory=count)

    def fill(self, scope: Scope, node: Node, depth: int = 0) -> Scope:
        items = branches(node) if node.data == "layout" else [node]
        if not items:
            raise self.text.error(node, "it is empty; describe the lines, as in 'N; A[N]'")
        if depth > MAX_NESTING:
            raise self.text.error(node, f"repeated parts nest at most {MAX_NESTING} deep")
        for item in items:
            last = scope.layout[-1] if scope.layout else None
            if isinstance(last, Step | Block) and last.ending == Ending():
                raise self.text.error(item, "nothing can follow a part that runs until EOF")
            if item.data == "line":
                self._line(scope, item)
            else:
                self._repeat(scope, item, depth)
        return scope

    def _line(self, scope: Scope, node: Node) -> None:
        line: list[Step | str] = []
        for part in branches(node):
            token = tokens(part)[0]
            if part.data == "literal":
                line.append(self._literal(token))
                continue
            shape = tuple(self._length(scope, length) for length in branches(part))
            if len(shape) > 2 or (len(shape) == 2 and len(node.children) > 1):
                hint = "a matrix has two lengths and its own lines; repeat it with [K] {...}"
                raise self.text.error(part, hint)
            counter = None
            if token in self.strings and not shape:
                counter = self._declare(scope, [token], (), hidden_as=f"len({token})")
                shape = (Name(counter.vars[0].name),)
            step = self._declare(scope, [token], shape)
            step.counter = counter
            if len(shape) == 2:
                scope.layout.append(step)
                return
            line.append(step)
        scope.layout.append(tuple(line))

    def _literal(self, token: Token) -> str:
        word = str(token[1:-1] if token.type == "STRING" else token)
        if word.split() != [word]:
            raise self.text.error(token, "a literal is one word")
        return word

    def _repeat(self, scope: Scope, node: Node, depth: int) -> None:
        length, *bodies = branches(node)
        counter = ending = None
        if bodies[0].data == "until":
            ending = self._ending(bodies.pop(0), depth)
            if length.data != "name" or branches(length):
                raise self.text.error(length, "name the unstated count, as in [K until EOF]")
            counter = self._declare(scope, tokens(length), (), hidden_as=str(tokens(length)[0]))
            for inner in (part for body in bodies for part in body.find_data("name")):
                if tokens(inner)[0] == tokens(length)[0]:
                    raise self.text.error(inner, "a length can use only values read before it")
        rows = self._length(scope, length)
        row_name = "".join(tokens(node))
        if row_name in self.declared:
            raise self.text.error(node, f"{row_name} is used twice; give the row another name")
        made: Step | Block | None = self._table(scope, rows, bodies, bool(row_name))
        if made is None:
            order = next(self.orders)
            made = Block(f"#{order}", rows, [], order, row_name=row_name)
            made.bodies += [self.fill(Scope(scope, made), body, depth + 1) for body in bodies]
            self._tell_apart(made, bodies)
            made.order = next(self.orders)  # it is known only once all its records are
            scope.steps.append(made)
        made.counter, made.ending, made.row_name = counter, ending, row_name
        scope.layout.append(made)

    def _ending(self, until: Node, depth: int) -> Ending:
        token = tokens(until)[0]
        if token.type == "STRING" and token[1:-1].split():
            return Ending(tuple(token[1:-1].split()))
        if token != "EOF" or depth > 0:
            hint = 'end it with a last line, such as "0 0", or at the top level with EOF'
            raise self.text.error(token, hint)
        return Ending()

    def _table(self, scope: Scope, rows: Expr, bodies: list[Node], named: bool) -> Step | None:
        """Lines of plain values are kept as columns, which is far quicker than records."""
        if len(bodies) > 1 or bodies[0].data != "line":
            return None
        fields = branches(bodies[0])
        names = [tokens(part)[0] for part in fields]
        if any(part.data == "literal" for part in fields):
            return None
        if not any(branches(part) for part in fields) and not self.strings & {*names}:
            return self._declare(scope, names, (rows,))
        if len(fields) == 1 and len(branches(fields[0])) == 1 and not named:
            trial = Scope(scope, Block("", rows, [], 0))
            width = self._length(trial, branches(fields[0])[0])
            if not width.counters():
                return self._declare(scope, names, (rows, width))
        return None

    def _tell_apart(self, block: Block, bodies: list[Node]) -> None:
        openers = []
        for scope, node in zip(block.bodies, bodies, strict=True):
            first = scope.layout[0]
            opener = first[0] if isinstance(first, tuple) else None
            if len(bodies) > 1 and (not isinstance(opener, str) or opener in openers):
                hint = "start each kind with its own number or quoted word: [Q] 1 i x | 2 l r"
                raise self.text.error(node, hint)
            openers.append(opener)

    def _length(self, scope: Scope, node: Node) -> Expr:
        try:
            length = Resolver(self.text, scope, self.declared, spellings()).number(node)
        except NotHere:
            raise self.text.error(node, "a length can use only values read before it") from None
        if length.arrays():
            raise self.text.error(node, "a length is one number, not an array")
        if isinstance(length, Const) and (length.constant < 0 or length.constant % 1):
            raise self.text.error(node, "a length is a whole number, 0 or more")
        return length

    def _declare(
        self, scope: Scope, names: list[Token], shape: tuple[Expr, ...], hidden_as: str = ""
    ) -> Step:
        step = Step([])
        for token in names:
            name = hidden_as or str(token)
            if any(inner.find(name) for inner in scope.scopes()):
                raise self.text.error(token, f"{token} is used twice; give this one another name")
            place, letters = self.text.place(token), not hidden_as and token in self.strings
            choices = ("",) if letters else ()  # the constraints give the real alphabet
            var = Var(name, place, next(self.orders), shape, bool(hidden_as), letters, choices)
            if var.order > MAX_VARIABLES:
                raise self.text.error(token, f"a format has at most {MAX_VARIABLES} variables")
            scope.vars[name] = var
            step.vars.append(var)
        scope.mark_lengths(shape)
        scope.steps.append(step)
        return step


def declared_names(tree: Node) -> frozenset[str]:
    names = [tokens(part)[0] for part in tree.find_data("field")]
    for repeat in tree.find_data("repeat"):
        length, second = branches(repeat)[:2]
        if second.data == "until" and length.data == "name":
            names.append(tokens(length)[0])
    return frozenset(map(str, names))
