"""The bounds that are assumed where a statement gives none. They aim at staying legal."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from judge.describe.statement.conditions.claims import Constraint
from judge.describe.statement.layout.matching import Seen
from judge.format.errors import Unbounded
from judge.format.spec import Format

_SMALL = 9  # without a sample, small positive numbers are those that the fewest problems forbid


def missing_bounds(
    lack: Unbounded, seen: Seen, kept: Sequence[Constraint], sizes: Sequence[str]
) -> Iterator[Constraint]:
    """The best first. `sizes` has the first size of the input, and the values after it."""
    name = re.escape(lack.name)
    shown = _numbers(lack.name, seen)
    if not lack.upper:
        yield _assumed(f"{min(shown, key=Fraction, default=1)} <= {lack.name}")
        return
    for line in kept:  # N ≤ 9 follows from N*M ≤ 9 or sum(N) ≤ 9, unless something is negative
        part = re.search(rf"(?:^|[ *+]|sum\(){name}(?!\w)[\w*+)]* [<=]= ([\w^*]+)$", line.text)
        if part and "-" not in line.text and " or " not in line.text:
            yield Constraint(f"{lack.name} <= {part[1]}", is_assumed=line.is_assumed)
    lows = (re.match(rf"(\d{{1,18}}) <=? (\w+, )*{name}(?!\w)", line.text) for line in kept)
    above_lows = _SMALL - 1 + max([1, *(int(low[1]) for low in lows if low)])
    most = max(shown, key=Fraction, default=str(above_lows))
    # It may be an index. If no sample says otherwise, it stays within the first size.
    if lack.name in sizes[1:] and above_lows == _SMALL:
        yield _assumed(f"{lack.name} <= min({sizes[0]}, {most})")
    yield _assumed(f"{lack.name} <= {most}")


def unsaid_minimums(format: Format, seen: Seen, kept: Sequence[Constraint]) -> list[Constraint]:
    """A length may be 0 in a format, but a statement that allows that says so."""
    said = "\n".join(line.text for line in kept)
    return [
        _assumed(f"1 <= {var.name}")
        for var in format.variables()
        if var.role == "length" and var.least == 0 and var.name.isidentifier()
        if not re.search(rf"<=? (\w+, )*{var.name}(,| <|$)|(?<!\w){var.name} [>=i]", said, re.M)
        if "0" not in _numbers(var.name, seen)
    ]


def _numbers(name: str, seen: Seen) -> list[str]:
    """Those that the samples have for a variable, or for the length of one."""
    inner = name.removeprefix("len(").removesuffix(")")
    words = [word if inner == name else str(len(word)) for word in seen.get(inner, [])]
    return [word for word in words if re.fullmatch(r"-?[0-9]{1,40}(\.[0-9]{1,18})?", word)]


def _assumed(text: str) -> Constraint:
    return Constraint(text, is_assumed=True)
