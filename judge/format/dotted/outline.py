"""A layout whose types are not known yet, and its spelling as format text."""

import re
from collections.abc import Callable, Collection, Iterator

from msgspec import Struct

from judge.format.text import literal
from judge.values import replace


class Field(Struct, frozen=True):
    name: str
    length: str = ""  # of an array; empty for a single value
    glued: bool = False  # its elements have no blanks between them
    first: str = "1"  # the subscript of its first element
    family: str = ""  # x for x1 and x2, which a statement may bound together as x_i
    separator: str | None = None  # where it is not the usual one for its type
    has_blanks: bool = False  # it is a text that takes the rest of its line


class Run(Struct, frozen=True):
    """Several fields in turn on one line: x_1 y_1 … x_N y_N."""

    count: str
    fields: tuple["Field | Run", ...]


Line = tuple[Field | Run | str, ...]  # a str is a literal word
GLUE = ""  # stands between two parts of a line that no blank separates


class Repeat(Struct, frozen=True):
    count: str
    bodies: tuple["Outline", ...]  # several are kinds of query
    first: str = "1"
    row: str = ""  # the name of the line's number, where a length depends on it
    until: str = ""  # the sentinel line or "EOF"; then `count` is a name that is not printed
    is_literal: bool = False  # `until` is a sentinel line, even if that line is "EOF"
    as_records: bool = False  # even a body of one line gets braces, so its values are no arrays
    is_parted: bool = False  # by a blank line between each two repetitions

    @property
    def sentinel(self) -> str:
        """The line that ends the repetition. Empty if it has a count, or ends with the input."""
        return self.until if self.is_literal or self.until != "EOF" else ""

    @property
    def matrix(self) -> Field | None:
        """The array, if each repetition is one line that holds nothing else."""
        match self.bodies:
            case [[[Field() as row]]] if row.length and not (
                self.row or self.until or self.is_parted
            ):
                return row
        return None


Outline = tuple[Line | Repeat, ...]


def lines(
    outline: Outline, within: tuple[Repeat, ...] = ()
) -> Iterator[tuple[Line, tuple[Repeat, ...]]]:
    """Each line in order, with the repetitions that it is in."""
    for item in outline:
        if isinstance(item, Repeat):
            for body in item.bodies:
                yield from lines(body, (*within, item))
        else:
            yield item, within


def repeats(outline: Outline) -> list[Repeat]:
    return [*dict.fromkeys(repeat for _, within in lines(outline) for repeat in within)]


def fields(
    outline: Outline, within: tuple[Repeat | Run, ...] = ()
) -> Iterator[tuple[Field, tuple[Repeat | Run, ...]]]:
    """Each field in order, with the repetitions that it is in."""
    for line, around in lines(outline):
        for part in line:
            if isinstance(part, Run):
                yield from fields((part.fields,), (*within, *around, part))
            elif isinstance(part, Field):
                yield part, (*within, *around)


def counts(outline: Outline) -> list[str]:
    """Every length, and every number of repetitions."""
    found = ([*(r.count for r in within), field.length] for field, within in fields(outline))
    return [count for each in found for count in each if count]


def edited(
    outline: Outline,
    edit: Callable[[Field], Field] = lambda field: field,
    edit_count: Callable[[str], str] = str,
    edit_row: Callable[[str], str] = str,
) -> Outline:
    def value(old: Field | Run) -> Field | Run:
        if isinstance(old, Run):
            return Run(edit_count(old.count), tuple(map(value, old.fields)))
        return edit(replace(old, length=edit_count(old.length)))

    def part(old: Field | Run | str) -> Field | Run | str:
        return old if isinstance(old, str) else value(old)

    def repeat(old: Repeat) -> Repeat:
        bodies = tuple(edited(body, edit, edit_count, edit_row) for body in old.bodies)
        return replace(old, count=edit_count(old.count), bodies=bodies, row=edit_row(old.row))

    return tuple(repeat(i) if isinstance(i, Repeat) else tuple(map(part, i)) for i in outline)


def as_format(outline: Outline, words: Collection[str] = (), between: str = "; ") -> str:
    """The arrays named in `words` hold strings, where any other holds numbers or characters.

    `between` separates the outermost items.
    """
    return between.join(
        _repeat(item, words) if isinstance(item, Repeat) else _line(item, words) for item in outline
    )


def literal_text(word: str) -> str:
    """A fixed word of a line, such as a query's kind. A plain number needs no quotes."""
    return word if re.fullmatch(r"0|-?[1-9][0-9]*", word) else literal(word)


def _line(line: Line, words: Collection[str]) -> str:
    parts = (_part(part, words, is_last=at == len(line)) for at, part in enumerate(line, 1))
    return " ".join(parts) or "blank line"


def _part(part: Field | Run | str, words: Collection[str], is_last: bool) -> str:
    if isinstance(part, str):
        return "+" if part == GLUE else literal_text(part)
    if isinstance(part, Run):
        inside = _line(part.fields, ())
        # Without braces, a run takes in the rest of its line.
        return f"[{part.count} on one line] " + (inside if is_last else f"{{ {inside} }}")
    if part.separator is not None:
        return f'{part.name}[{part.length}] separated by "{part.separator}"'
    if _is_run_of_words(part, words):
        return _part(Run(part.length, (Field(part.name),)), (), is_last)
    return f"{part.name}[{part.length}]" if part.length else part.name


def _is_run_of_words(field: Field, words: Collection[str]) -> bool:
    return bool(field.length) and field.name in words and not field.glued


def _repeat(repeat: Repeat, words: Collection[str]) -> str:
    if (row := repeat.matrix) and (row.separator is not None or not _is_run_of_words(row, words)):
        return _line((replace(row, name=f"{row.name}[{repeat.count}]"),), ())
    head = f"{repeat.row} in {repeat.count}" if repeat.row else repeat.count
    if repeat.until:
        head += f" until {literal(repeat.sentinel) if repeat.sentinel else 'EOF'}"
    if repeat.is_parted:
        head += " separated by blank lines"
    bodies = [
        _line(body[0], words)
        if len(body) == 1 and isinstance(body[0], tuple) and not repeat.as_records
        else f"{{ {as_format(body, words)} }}"
        for body in repeat.bodies
    ]
    return f"[{head}] {' | '.join(bodies)}"
