"""Choosing names for the variables of a draft layout, and putting them in place of others."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain, count

from judge.format.dotted.outline import Outline, edited
from judge.values import replace

_NAME_OR_STRING = re.compile(r""""[^"\n]*"|'[^'\n]*'|[^\W\d]\w*""")


def free_name(wanted: Sequence[str], taken: Collection[str]) -> str:
    """The first of `wanted` that is not taken, or else the first with a number after it."""
    numbered = (f"{wanted[0]}{number}" for number in count(2))
    return next(name for name in chain(wanted, numbered) if name not in taken)


@lru_cache(maxsize=1024)
def names_in(text: str) -> frozenset[str]:
    """The names of variables and functions in some format text."""
    return frozenset(word for word in _NAME_OR_STRING.findall(text) if word[0] not in "\"'")


def renamed(names: Mapping[str, str], text: str) -> str:
    return _NAME_OR_STRING.sub(lambda found: names.get(found[0], found[0]), text)


def renamed_outline(names: Mapping[str, str], outline: Outline) -> Outline:
    rename = partial(renamed, names)
    return edited(outline, lambda field: replace(field, name=rename(field.name)), rename, rename)
