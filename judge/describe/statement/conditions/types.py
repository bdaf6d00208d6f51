"""Deciding which values are text, and spelling the layout accordingly."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from judge.describe.statement.conditions.claims import Claims
from judge.describe.statement.layout.matching import Seen
from judge.format.dotted.outline import Field, Outline, Repeat, as_format, edited, fields

_INTEGER = re.compile(r"0|-?[1-9][0-9]*")
_DECIMAL = re.compile(r"-?[0-9]+(?:\.([0-9]+))?")


@dataclass(frozen=True)
class Constraint:
    text: str
    source: str = ""  # the sentence that stays unread if this cannot be kept
    is_assumed: bool = False


def typed(
    outline: Outline, claims: Sequence[Claims], seen: Seen, called_text: set[str], can_reshape: bool
) -> tuple[str, list[Constraint]]:
    """The format, and the constraints. `called_text` were introduced as strings or words."""
    lines = [Constraint(line, each.source) for each in claims for line in each.lines]
    types, changed, words = [], {}, set()
    earlier: set[str] = set()
    for field, within in fields(outline):
        name, shown = field.name, seen.get(field.name, [])
        found = _type_of(field, claims, lines, shown, name in called_text)
        types += found
        if found and re.match(r'\w+ in "', found[0].text):
            is_alone = not within or isinstance(within[-1], Repeat)
            length = _exact_length(name, lines, earlier) if is_alone and not field.length else None
            if length and can_reshape and (not within or _is_whole_line(field, within[-1])):
                changed[name] = replace(field, length=length.text.partition(" == ")[2], glued=True)
                lines = [line for line in lines if line.text != length.text]
            elif field.length and not field.glued:
                words.add(name)
            if (
                name not in changed
                and not field.glued
                and not _is_measured(name, lines)
                and {*map(len, shown)} == {1}
            ):
                types.append(Constraint(f"len({name}) == 1"))
        else:
            if found and '{"' in found[0].text and field.length:
                words.add(name)
            elif field.glued:
                changed[name] = replace(field, separator="")
            lines = [replace(line, text=line.text.replace(f"len({name})", name)) for line in lines]
        earlier.add(name)
    return as_format(edited(outline, lambda f: changed.get(f.name, f)), words), [*types, *lines]


def _type_of(
    field: Field,
    claims: Sequence[Claims],
    lines: list[Constraint],
    shown: list[str],
    is_called_text: bool,
) -> list[Constraint]:
    name = field.name
    letters = [(part, each.source) for each in claims for n, part in each.letters if n == name]
    choices = [(word, each.source) for each in claims for n, word in each.choices if n == name]
    source = next((source for _, source in (*letters, *choices)), "")
    parts, words = [part for part, _ in letters], list(dict.fromkeys(word for word, _ in choices))
    are_letters = bool(words) and all(len(word) == 1 for word in words)
    is_long = field.glued or _is_measured(name, lines) or any(len(word) > 1 for word in shown)
    if parts or (are_letters and (is_long or (is_called_text and not shown))):
        characters = "".join(map(_letters_in, parts)) + "".join(w for w in words if len(w) == 1)
        return [Constraint(f"{name} in {_alphabet(characters)}", source)]
    if words:
        quote = "" if all(map(_INTEGER.fullmatch, words)) else '"'
        return [Constraint(f"{name} in {{{', '.join(quote + w + quote for w in words)}}}", source)]
    numbers = [_DECIMAL.fullmatch(word) for word in shown]
    if all(numbers) and any(number[1] for number in numbers if number):
        digits = {len(number[1] or "") for number in numbers if number}
        sign = "==" if len(digits) == 1 else "<="
        is_given = any(line.text.startswith(f"decimals({name})") for line in lines)
        return [] if is_given else [Constraint(f"decimals({name}) {sign} {max(digits)}", "", True)]
    is_bounded = any(
        re.search(rf"< ?=? {name}\b(?!\))|(?<![(|\w]){name} <", line.text) for line in lines
    )
    if not all(map(_INTEGER.fullmatch, shown)) or (is_called_text and not is_bounded):
        return [
            Constraint(f"{name} in {_alphabet(''.join(shown) or _letters_in('a-z'))}", "", True)
        ]
    return []


def _letters_in(part: str) -> str:
    """`a-z` stands for its letters."""
    return re.sub(r"(\w)-(\w)", lambda m: "".join(map(chr, range(ord(m[1]), ord(m[2]) + 1))), part)


def _alphabet(characters: str) -> str:
    """Quoted, with a dash last so that it makes no range."""
    written = ""
    ordered = sorted(set(characters) - {"-"})
    for _, run in groupby(
        enumerate(ordered), lambda pair: (ord(pair[1]) - pair[0], pair[1].isalnum())
    ):
        letters = "".join(letter for _, letter in run)
        written += (
            f"{letters[0]}-{letters[-1]}" if len(letters) > 4 and letters.isalnum() else letters
        )
    written += "-" * ("-" in characters)
    return f"'{written}'" if '"' in written else f'"{written}"'


def _is_measured(name: str, lines: Sequence[Constraint]) -> bool:
    return any(f"len({name})" in line.text or f"|{name}|" in line.text for line in lines)


def _exact_length(name: str, lines: Sequence[Constraint], earlier: set[str]) -> Constraint | None:
    for line in lines:
        found = re.fullmatch(rf"(?:len\({name}\)|\|{name}\|) == ([-+*^\w]+)", line.text)
        if found and {*re.findall(r"[A-Za-z]\w*", found[1])} <= earlier:
            return line
    return None


def _is_whole_line(field: Field, repeat: object) -> bool:
    return isinstance(repeat, Repeat) and any((field,) in body for body in repeat.bodies)
