"""Names for an inferred format that a person is to read: N and A in place of x2 and x3."""

import re
from collections.abc import Callable
from functools import partial
from itertools import chain, count

from judge.format.spec import Format

_NAME_OR_QUOTE = re.compile(r""""[^"\n]*"|'[^'\n]*'|\w+""")


def renaming(format: Format) -> Callable[[str], str]:
    """It puts the new names into any text about this format."""
    spare = (f"v{k}" for k in count(1))
    sizes, arrays, strings, others = (
        chain(letters, spare) for letters in ("NMKQL", "ABCDEFGH", "STUVW", "xyzabcd")
    )
    names: dict[str, str] = {}
    for var in format.variables():
        if var.name not in names and re.search(rf"\b{re.escape(var.name)}\b", format.text):
            kind = strings if var.is_word else arrays if var.shape else others
            names[var.name] = next(sizes if var.role == "length" else kind)
    return partial(_NAME_OR_QUOTE.sub, lambda found: names.get(found[0], found[0]))
