"""Building scopes and variables from the `format` text."""

from collections.abc import Iterator
from itertools import count

from lark import Token
from msgspec import Struct, field

from judge.format.constructs.registry import spellings
from judge.format.expressions import POSITION, Const, Expr, Name, combine
from judge.format.prose import rewrites
from judge.format.spec import BLANK_LINE, Axis, Block, Cell, Ending, Scope, Step
from judge.format.syntax import glue
from judge.format.syntax.axes import plus
from judge.format.syntax.resolve import OutOfScope, Resolver
from judge.format.syntax.strings import Strings
from judge.format.syntax.trees import Node, Text, branches, tokens
from judge.format.variables import Var

MAX_NESTING = 6
MAX_VARIABLES = 100


class Layout(Struct, frozen=True):
    text: Text
    declared: frozenset[str]
    strings: Strings
    first: int | None = None  # the first subscript of an array that does not give its own
    one_letter: set[str] = field(default_factory=set)  # names with an alphabet that are no strings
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
                self._line(scope, item, depth)
            elif item.data == "blank":
                scope.layout.append(BLANK_LINE)
            else:
                scope.layout.append(self._repetition(scope, item, depth))
        return scope

    def _line(self, scope: Scope, node: Node, depth: int) -> None:
        parts = branches(node)
        if len(parts) == 1 and parts[0].data == "field" and len(_lengths(parts[0])) > 1:
            scope.layout.append(self._field(scope, parts[0]))
            return

        def declared(part: Node) -> Step | Block:
            if part.data == "inline":
                return self._repetition(scope, part, depth)
            if len(_lengths(part)) > 1:
                raise self.text.error(part, "a matrix has its own lines; put ';' around it")
            return self._field(scope, part)

        scope.layout.append(glue.line(self.text, node, declared))

    def _field(self, scope: Scope, node: Node) -> Step:
        token, counter = tokens(node)[0], None
        axes = tuple(self._axis(scope, length) for length in _lengths(node))
        shape = tuple(axis.length for axis in axes)
        if len(shape) > 3:
            raise self.text.error(node, "an array has at most 3 lengths; repeat it with [K] {...}")
        if len(shape) == 3:
            shape = (combine("*", *shape[:2]), shape[2])
        separator, blank_lines = glue.separators(node)
        if (separator is not None and not shape) or (blank_lines and len(shape) < 2):
            hint = 'write A[N] separated by "," or g[N][M] separated by blank lines'
            raise self.text.error(node, f"{token} has nothing to separate in this way; {hint}")
        if self._is_string(token) and not shape:
            counter = self._declare(scope, [token], (), hidden_as=f"len({token})")
            shape = (Name(counter.vars[0].name),)
        step = self._declare(scope, [token], shape)
        step.counter, step.axes = counter, axes or step.axes
        step.separator, step.blank_lines = separator, blank_lines
        return step

    def _is_string(self, name: str) -> bool:
        return name in self.strings.alphabets and name not in self.one_letter

    def _repetition(self, scope: Scope, node: Node, depth: int) -> Step | Block:
        length, *bodies = (part for part in branches(node) if part.data != "separator")
        is_inline, (separator, blank_lines) = node.data == "inline", glue.separators(node)
        if separator == "" or (blank_lines if is_inline else separator is not None):
            hint = 'write [N separated by blank lines] or [N on one line separated by ","]'
            raise self.text.error(node, hint)
        counter = ending = None
        if bodies[0].data == "until":
            ending = self._ending(bodies.pop(0), bodies, depth)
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
        for body in bodies:
            self._find_letters(body)
        made: Step | Block | None = None
        if len(bodies) == 1 and bodies[0].data == "line":
            made = self._table(scope, rows, bodies[0], row_name, is_inline)
            if made is None and not (is_inline or row_name):
                made = self._matrix(scope, rows, bodies[0])
        if made is None:
            made = self._block(scope, rows, bodies, row_name, depth)
        made.counter, made.ending, made.row_name = counter, ending, row_name
        made.blank_lines = blank_lines
        if is_inline:
            made.separator = separator
            self._check_inline(made, bodies[0])
        return made

    def _block(
        self, scope: Scope, rows: Expr, bodies: list[Node], row_name: str, depth: int
    ) -> Block:
        order = next(self.orders)
        block = Block(f"#{order}", rows, [], order, row_name=row_name)
        block.bodies += [self.fill(Scope(scope, block), body, depth + 1) for body in bodies]
        self._tell_apart(block, bodies)
        block.order = next(self.orders)  # it is known only once all its records are
        scope.steps.append(block)
        return block

    def _check_inline(self, made: Step | Block, body: Node) -> None:
        if isinstance(made, Block):
            line = made.bodies[0].layout[0]
            if not isinstance(line, tuple):
                raise self.text.error(body, "a matrix has its own lines, so it is not on one")
            if not made.bodies[0].literals and all(_lengths(part) for part in branches(body)):
                raise self.text.error(body, "arrays that share a line are one; write A[N*M]")

    def _ending(self, until: Node, bodies: list[Node], depth: int) -> Ending:
        token = tokens(until)[0]
        if token.type == "STRING" and token[1:-1].split():
            names = (tokens(part)[0] for body in bodies for part in body.find_data("field"))
            has_text = any(" " in self.strings.alphabets.get(name, "") for name in names)
            return Ending(tuple(token[1:-1].split()), has_text)
        if token != "EOF" or depth > 0:
            hint = 'end it with a last line, such as "0 0", or at the top level with EOF'
            raise self.text.error(token, hint)
        return Ending()

    def _lone_values(self, line: Node) -> tuple[list[Token], list[Token]]:
        """The numbers and the strings on a line that are no arrays."""
        fields = (part for part in branches(line) if part.data == "field" and not branches(part))
        names = [tokens(part)[0] for part in fields]
        numbers = [name for name in names if not self._is_string(name)]
        return numbers, [name for name in names if self._is_string(name)]

    def _find_letters(self, body: Node) -> None:
        """Beside numbers in a repeated line, a string of no stated length is one letter."""
        numbers, strings = self._lone_values(body) if body.data == "line" else ([], [])
        for name in strings if numbers else ():
            is_column = self.strings.is_one_letter(name) and self.strings.needs_columns({*numbers})
            if is_column or self.strings.is_unmeasured(name):
                self.one_letter.add(str(name))

    def _table(
        self, scope: Scope, rows: Expr, line: Node, row_name: str, is_inline: bool
    ) -> Step | None:
        """Lines of plain values are kept as columns, which is far quicker than records."""
        numbers, strings = self._lone_values(line)
        literals = [part for part in branches(line) if part.data == "literal"]
        is_glued = bool(tokens(line))
        if not numbers or len(numbers + strings) + len(literals) < len(branches(line)):
            return None
        if (literals and not (is_glued or is_inline)) or self.strings.needs_records({*numbers}):
            return None
        if strings and not self.strings.prefers_columns({*numbers}, scope):
            return None
        step = self._declare(scope, numbers, (rows,))
        if strings or is_glued or (is_inline and len(branches(line)) > 1):
            step.row = glue.line(self.text, line, lambda part: Cell(str(tokens(part)[0])))
        if strings:
            fields = (part for part in branches(line) if tokens(part)[0] in strings)
            step.strings = self._block(scope, rows, [Node("line", [*fields])], row_name, 0)
            step.strings.columns = step
        return step

    def _matrix(self, scope: Scope, rows: Expr, line: Node) -> Step | None:
        """`[N] A[M]`, where every row is as long as the others."""
        part, *others = branches(line)
        if others or part.data != "field" or len(_lengths(part)) != 1:
            return None
        across = self._axis(Scope(scope, Block("", rows, [], 0)), _lengths(part)[0])
        separator, blank_lines = glue.separators(part)
        if across.length.counters() or blank_lines:
            return None
        step = self._declare(scope, tokens(part), (rows, across.length))
        step.separator, step.axes = separator, (Axis(rows, self.first), across)
        return step

    def _tell_apart(self, block: Block, bodies: list[Node]) -> None:
        for kind, (opener, node) in enumerate(zip(block.openers, bodies, strict=True)):
            if len(bodies) > 1 and (opener is None or opener in block.openers[:kind]):
                hint = "start each kind with its own number or quoted word: [Q] 1 i x | 2 l r"
                raise self.text.error(node, hint)

    def _axis(self, scope: Scope, node: Node) -> Axis:
        if node.data != "span":
            return Axis(self._length(scope, node), self.first)
        first, last = (self._number(scope, end) for end in branches(node))
        if not isinstance(first, Const) or not isinstance(first.constant, int):
            hint = "a range of subscripts starts at a number; for A[l..r] write A[r-l+1]"
            raise self.text.error(node, hint)
        return Axis(self._as_length(plus(last, 1 - first.constant), node), first.constant)

    def _length(self, scope: Scope, node: Node) -> Expr:
        return self._as_length(self._number(scope, node), node)

    def _number(self, scope: Scope, node: Node) -> Expr:
        try:
            return Resolver(self.text, scope, self.declared, spellings()).number(node)
        except OutOfScope:
            raise self.text.error(node, "a length can use only values read before it") from None

    def _as_length(self, length: Expr, node: Node) -> Expr:
        if length.arrays() or POSITION in length.counters():
            raise self.text.error(node, "a length is one number, not an array")
        if isinstance(length, Const) and (length.constant < 0 or length.constant % 1):
            raise self.text.error(node, "a length is a whole number, 0 or more")
        return length

    def _declare(
        self, scope: Scope, names: list[Token], shape: tuple[Expr, ...], hidden_as: str = ""
    ) -> Step:
        step = Step([], axes=tuple(Axis(length, self.first) for length in shape))
        for token in names:
            name = hidden_as or str(token)
            if any(inner.find(name) for inner in scope.scopes()):
                # `M lines of u v` parses, as five values.
                hint = rewrites.hint("format", self.text.content, token.start_pos or 0)
                hint = hint or "give this one another name"
                raise self.text.error(token, f"{token} is used twice; {hint}")
            place, letters = self.text.place(token), not hidden_as and self._is_string(token)
            choices = ("",) if letters else ()  # the constraints give the real alphabet
            var = Var(name, place, next(self.orders), shape, bool(hidden_as), letters, choices)
            if var.order > MAX_VARIABLES:
                raise self.text.error(token, f"a format has at most {MAX_VARIABLES} variables")
            scope.vars[name] = var
            step.vars.append(var)
        scope.mark_lengths(shape)
        scope.steps.append(step)
        return step


def _lengths(field: Node) -> list[Node]:
    return [part for part in branches(field) if part.data != "separator"]


def declared_names(tree: Node) -> frozenset[str]:
    names = [tokens(part)[0] for part in tree.find_data("field")]
    for repeat in tree.find_data("repeat"):
        length, second = branches(repeat)[:2]
        if second.data == "until" and length.data == "name":
            names.append(tokens(length)[0])
    return frozenset(map(str, names))
