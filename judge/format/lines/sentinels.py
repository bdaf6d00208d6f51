"""The rule that no record starts with a line that looks like the sentinel after the last."""

from collections.abc import Iterator

from judge.format.expressions import Binary, Call, Const, Data, Expr, Name
from judge.format.lines.printing import line_text, printer, rows_of
from judge.format.spec import Block, Line, Scope, Step
from judge.format.variables import Rule, Var


class _PrintedLine(Call, frozen=True):
    """The text of a line. Its arguments name all that is on it."""

    line: Line

    def value(self, data: Data) -> str:
        return line_text(self.line, data)


class _PrintedRow(Call, frozen=True):
    """The text of a table's row. Its arguments are the fields, in order."""

    table: Step

    def value(self, data: Data) -> str:
        words = {}
        for (name, var), arg in zip(self.table.fields.items(), self.args, strict=True):
            words[name] = [(str if var.letters else printer(var))(arg.value(data))]
        return next(rows_of(self.table, words))


def unlike_sentinel(scope: Scope, repeated: Step | Block) -> Iterator[tuple[Scope, Rule]]:
    if not repeated.ending or not (sentinel := repeated.ending.sentinel) or not repeated.counter:
        return
    text = f"only the last line is {' '.join(sentinel)}"
    for home, expr in _differences(scope, repeated, sentinel):
        shown = (var for name in expr.names() if (var := home.find(name)))
        place = next(shown, repeated.counter.vars[0]).place
        yield home, Rule(expr, text, place, expr.arrays())


def _differences(
    scope: Scope, repeated: Step | Block, sentinel: tuple[str, ...]
) -> Iterator[tuple[Scope, Expr]]:
    whole = Const(" ".join(sentinel))
    if isinstance(repeated, Step) and repeated.row:
        home = repeated.strings.bodies[0] if repeated.strings else scope
        fields = tuple(map(home.operand, repeated.fields.values()))
        yield home, Binary("!=", _PrintedRow("word", fields, repeated), whole)
    elif isinstance(repeated, Step):
        yield scope, _by_values(repeated.vars, sentinel)
    for body in repeated.bodies if isinstance(repeated, Block) else ():
        if not isinstance(line := body.layout[0], tuple):
            continue
        steps = [part for part in line if isinstance(part, Step)]
        lone = [step.vars[0] for step in steps if not step.shape or step.vars[0].is_word]
        parts = [part for part in line if isinstance(part, Step | Block)]
        is_plain = all(isinstance(part, Step | str) for part in line)
        if parts and not (is_plain and not any(step.row or step.separator for step in steps)):
            names = tuple(Name(name) for part in parts for name in _names(part))
            yield body, Binary("!=", _PrintedLine("word", names, line), whole)
        elif lone and " " in lone[0].choices:
            yield body, Binary("!=", lone[0].operand, whole)
        elif lone and isinstance(line[0], Step):
            yield body, _by_values(lone, sentinel)


def _names(part: Step | Block) -> list[str]:
    return part.names + (part.strings.names if isinstance(part, Step) and part.strings else [])


def _by_values(fields: list[Var], sentinel: tuple[str, ...]) -> Expr:
    pairs = [
        (var.operand, Const(_value(word, var))) for var, word in zip(fields, sentinel, strict=False)
    ]
    return Binary("!=", *(Call("tuple", side) for side in zip(*pairs, strict=True)))


def _value(word: str, var: Var) -> int | str:
    if var.labels:
        return next((number for number, label in var.labels.items() if label == word), word)
    is_integer = not var.is_text and word.isascii() and word.removeprefix("-").isdigit()
    return int(word) if is_integer else word
