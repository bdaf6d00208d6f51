"""Which lengths of a function's arguments are one, as in `n == a.length == b.length`."""

import re
from collections.abc import Sequence

from judge.describe.constraints import Constraint
from judge.values import replace

Level = tuple[str, int]  # a parameter, and how many subscripts come before its `.length`
_LENGTH = re.compile(r"(\w+)((?:\[[^\[\]]*\])*)\.length|len\((\w+)((?:\[[^\[\]]*\])*)\)")
_EQUALS = r" *(?<![<>!=])==?(?!=) *"
_COMPARES = re.compile(r" *(<=?|>=?|!=|[≤≥≠]) *")


def levels_in(text: str) -> set[Level]:
    return {_level(found) for found in _LENGTH.finditer(text)}


def _level(found: re.Match[str]) -> Level:
    return found[1] or found[3], (found[2] or found[4] or "").count("[")


def equal_lengths(
    constraints: Sequence[Constraint], arrays: set[str]
) -> tuple[list[tuple[set[Level], list[str]]], list[Constraint]]:
    """The groups of equal lengths, each with what else it equals; and the constraints that remain.

    `arrays` names the parameters that have a length.
    """
    groups: list[tuple[set[Level], list[str]]] = []
    left = []
    for constraint in constraints:
        links = _COMPARES.split(constraint.text)
        for k, link in enumerate(links):
            if "," in re.sub(r"\(.*\)", "", link) and len(links) > 1:
                continue
            *firsts, last = sides = re.split(_EQUALS, link.strip())
            sides = [*(each for side in firsts for each in re.split(", *", side)), last]
            found = {side: _LENGTH.fullmatch(side) for side in sides}
            levels = {_level(each) for each in found.values() if each}
            others = [side for side, each in found.items() if not each]
            is_plain = all(re.fullmatch(r"\w+(?: *[+*-] *\w+)*", side) for side in others)
            if len(sides) > 1 and levels and is_plain and {name for name, _ in levels} <= arrays:
                groups = _merged(groups, levels, others)
                links[k] = next(side for side, each in found.items() if each)
        if len(links) > 1 or links[0] == constraint.text:
            left.append(replace(constraint, text=" ".join(links)))
    return groups, left


def _merged(
    groups: list[tuple[set[Level], list[str]]], levels: set[Level], others: list[str]
) -> list[tuple[set[Level], list[str]]]:
    apart = []
    for group in groups:
        if group[0] & levels or any(not it.isdecimal() and it in others for it in group[1]):
            levels, others = levels | group[0], [*dict.fromkeys([*group[1], *others])]
        else:
            apart.append(group)
    return [*apart, (levels, others)]
