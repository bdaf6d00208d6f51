"""From the sequence of what a script reads to an Outline."""

from dataclasses import dataclass, field

from judge.describe.checktestdata.syntax import Unsupported
from judge.describe.checktestdata.terms import Term
from judge.format.dotted.outline import GLUE, Field, Outline, Repeat, Run
from judge.values import replace

SPACE, NEWLINE = " ", "\n"


@dataclass
class Loop:
    count: Term
    separator: str = ""
    ends_line: bool = False  # its last round also reads a NEWLINE
    is_inline: bool = False  # it stays on one line
    bodies: list[list["Piece"]] = field(default_factory=list)  # several are kinds of line
    assigned: list[str] = field(default_factory=list)  # a variable for each assignment in it
    row: str = ""
    until: str | None = None  # "EOF", or empty for the line that follows the loop
    spare_row: str = ""  # a name that keeps its rows from being read as one matrix
    is_counted: bool = False  # a constraint uses its row's number


Piece = Field | Loop | str  # a str is a blank, a line's end or a literal word
_Part = Field | Run | str


def keep_rows_apart(around: tuple[Loop, ...]) -> None:
    """In a matrix, a constraint on an array would be about all of its rows together."""
    for loop in around[-1:]:
        loop.spare_row = loop.row


class Layout:
    def __init__(self, pieces: list[Piece]) -> None:
        self.is_exact = True
        self.outline = self._lines(pieces)

    def _lines(self, pieces: list[Piece]) -> Outline:
        items: list[tuple[_Part, ...] | Repeat] = []
        line: list[Piece] = []
        rest = pieces[::-1]
        while rest:
            piece = rest.pop()
            if isinstance(piece, Loop) and not piece.is_inline:
                if line:
                    raise Unsupported("a loop over lines that starts within a line")
                items.append(self._repeat(piece, rest))
            elif piece == NEWLINE:
                items.append(self._line(line))
                line = []
            else:
                line.append(piece)
        if line:
            raise Unsupported("a line that no NEWLINE ends")
        return tuple(items)

    def _repeat(self, loop: Loop, rest: list[Piece]) -> Repeat:
        """It takes from `rest`, which is reversed, what belongs to the loop's last line."""
        bodies, until = loop.bodies, loop.until
        if loop.separator:
            if loop.separator != NEWLINE or not rest or rest.pop() != NEWLINE:
                raise Unsupported("a separator between lines")
            bodies = [[*body, NEWLINE] for body in bodies]
            self.is_exact &= loop.count.least >= 1  # or else an empty line is left
        if until == "":
            while rest and isinstance(word := rest[-1], str) and rest.pop() != NEWLINE:
                until += word
            if not until:
                raise Unsupported("a WHILE loop that no fixed line ends")
        outlines = tuple(map(self._lines, bodies))
        is_one_array = [len(line) if isinstance(line, tuple) else 0 for line in outlines[0]] == [1]
        row = loop.row if loop.is_counted else loop.spare_row if is_one_array else ""
        return Repeat(
            loop.count.text, outlines, row=row, until=until or "", is_literal=loop.until == ""
        )

    def _line(self, pieces: list[Piece]) -> tuple[_Part, ...]:
        parts: list[_Part] = []
        is_spaced = True
        for piece in pieces:
            if piece == SPACE and not is_spaced:
                is_spaced = True
                continue
            if piece == SPACE:
                raise Unsupported("a blank at the start of a line, or after another")
            part: _Part
            if isinstance(piece, Loop):
                part, is_spaced = self._array(piece, is_spaced, bool(parts))
            else:
                part = piece
            parts += [part] if is_spaced else [GLUE, part]
            is_spaced = False
        if parts and is_spaced:
            raise Unsupported("a blank at the end of a line")
        return tuple(parts)

    def _array(self, loop: Loop, is_spaced: bool, is_preceded: bool) -> tuple[Field | Run, bool]:
        """The array, and whether a blank comes before it."""
        (body, *others), separator = loop.bodies, loop.separator
        if body[:1] == [SPACE] and not (separator or is_spaced):  # a blank before each value
            body, separator, is_spaced = body[1:], SPACE, True
        else:  # the blank before it stays even if it is empty, and a format would drop that
            self.is_exact &= loop.count.least >= 1 or not is_preceded
        parts = self._line(body)
        values = tuple(part for part in parts if isinstance(part, Field) and not part.length)
        if others or loop.until is not None or not parts or values != parts:
            raise Unsupported("a loop within a line that reads more than plain values")
        if len(values) > 1 and separator == SPACE:
            return Run(loop.count.text, values), is_spaced
        if len(values) > 1:
            raise Unsupported("groups of values that no blank separates")
        return replace(values[0], length=loop.count.text, separator=separator), is_spaced
