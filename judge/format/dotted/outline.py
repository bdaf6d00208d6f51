"""A layout whose types are not known yet, and its spelling as format text."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Field:
    name: str
    length: str = ""  # of an array; empty for a single value
    glued: bool = False  # its elements have no blanks between them
    first: str = "1"  # the subscript of its first element
    family: str = ""  # x for x1 and x2, which a statement may bound together as x_i
    separator: str | None = None  # where it is not the usual one for its type


@dataclass(frozen=True)
class Run:
    """Several fields in turn on one line: x_1 y_1 … x_N y_N."""

    count: str
    fields: tuple[Field, ...]


Line = tuple[Field | Run | str, ...]  # a str is a literal word


@dataclass(frozen=True)
class Repeat:
    count: str
    bodies: tuple["Outline", ...]  # several are kinds of query
    first: str = "1"
    row: str = ""  # the name of the line's number, where a length depends on it
    until: str = ""  # the sentinel line or "EOF"; then `count` is a name that is not printed


Outline = tuple[Line | Repeat, ...]


def fields(
    outline: Outline, within: tuple[Repeat | Run, ...] = ()
) -> Iterator[tuple[Field, tuple[Repeat | Run, ...]]]:
    """Each field in order, with the repetitions that it is in."""
    for item in outline:
        if isinstance(item, Repeat):
            for body in item.bodies:
                yield from fields(body, (*within, item))
            continue
        for part in item:
            if isinstance(part, Run):
                yield from ((field, (*within, part)) for field in part.fields)
            elif isinstance(part, Field):
                yield part, within


def counts(outline: Outline) -> list[str]:
    """Every length, and every number of repetitions."""
    found = ([*(r.count for r in within), field.length] for field, within in fields(outline))
    return [count for each in found for count in each if count]


def edited(
    outline: Outline, edit: Callable[[Field], Field], edit_count: Callable[[str], str] = str
) -> Outline:
    def field(old: Field) -> Field:
        return edit(replace(old, length=edit_count(old.length)))

    def part(old: Field | Run | str) -> Field | Run | str:
        if isinstance(old, Run):
            return Run(edit_count(old.count), tuple(map(field, old.fields)))
        return field(old) if isinstance(old, Field) else old

    def repeat(old: Repeat) -> Repeat:
        bodies = tuple(edited(body, edit, edit_count) for body in old.bodies)
        return replace(old, count=edit_count(old.count), bodies=bodies)

    return tuple(repeat(i) if isinstance(i, Repeat) else tuple(map(part, i)) for i in outline)


def as_format(outline: Outline, words: Collection[str] = ()) -> str:
    """The arrays named in `words` hold strings, where any other holds numbers or characters."""
    return "; ".join(
        _repeat(item, words) if isinstance(item, Repeat) else _line(item, words) for item in outline
    )


def _line(line: Line, words: Collection[str]) -> str:
    return " ".join(_part(part, words) for part in line)


def _part(part: Field | Run | str, words: Collection[str]) -> str:
    if isinstance(part, str):
        return part if re.fullmatch(r"-?[0-9]+", part) else f'"{part}"'
    if isinstance(part, Run):
        return f"[{part.count} on one line] {_line(part.fields, ())}"
    if part.separator is not None:
        return f'{part.name}[{part.length}] separated by "{part.separator}"'
    if part.length and part.name in words and not part.glued:
        return f"[{part.length} on one line] {part.name}"
    return f"{part.name}[{part.length}]" if part.length else part.name


def _repeat(repeat: Repeat, words: Collection[str]) -> str:
    head = f"{repeat.row} in {repeat.count}" if repeat.row else repeat.count
    if repeat.until:
        head += " until EOF" if repeat.until == "EOF" else f' until "{repeat.until}"'
    bodies = [
        _line(body[0], words)
        if len(body) == 1 and isinstance(body[0], tuple)
        else f"{{ {as_format(body, words)} }}"
        for body in repeat.bodies
    ]
    is_matrix = re.fullmatch(r'(\w+)(\[[^\]]*\](?: separated by "[^"]*")?)', " | ".join(bodies))
    if is_matrix and head == repeat.count:
        return f"{is_matrix[1]}[{head}]{is_matrix[2]}"
    return f"[{head}] {' | '.join(bodies)}"
