"""Alphabets as constraints spell them, with ranges such as `a-z`."""

import re
from itertools import groupby

_SHORTEST_RANGE = 5


def letters_in(written: str) -> str:
    def spread(found: re.Match[str]) -> str:
        return "".join(map(chr, range(ord(found[1]), ord(found[2]) + 1)))

    return re.sub(r"(\w)-(\w)", spread, written)


def alphabet(letters: str) -> str:
    """Quoted, and with a dash last, where it makes no range."""
    written = ""
    ordered = enumerate(sorted(set(letters) - {"-"}))
    for _, pairs in groupby(ordered, lambda pair: (ord(pair[1]) - pair[0], pair[1].isalnum())):
        run = "".join(letter for _, letter in pairs)
        written += f"{run[0]}-{run[-1]}" if len(run) >= _SHORTEST_RANGE and run.isalnum() else run
    written += "-" * ("-" in letters)
    return f"'{written}'" if '"' in written else f'"{written}"'
