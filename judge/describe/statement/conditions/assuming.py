"""The bounds that are assumed where a statement gives none. They aim at staying legal."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from judge.describe.constraints import (
    BOUNDS,
    Constraint,
    Term,
    assumed,
    bounds,
    constant,
)
from judge.describe.names import names_in
from judge.describe.statement.layout.matching import Seen
from judge.format.errors import Unbounded
from judge.format.spec import Format

_SMALL = 9  # without a sample, small positive numbers are those that the fewest problems forbid


def missing_bounds(
    lack: Unbounded,
    seen: Seen,
    kept: Sequence[Constraint],
    suggested: Sequence[Constraint],
    sizes: Sequence[str],
) -> Iterator[Constraint]:
    """The best first, whereas `suggested` has the best last.

    `sizes` has the first size of the input, and the values after it.
    """
    # Where l is at most r, a bound on r serves both.
    above = (high.text for low, _, high in bounds(kept) if low.text == lack.name and lack.upper)
    name = next(filter(seen.__contains__, above), lack.name)
    shown = _numbers(name, seen)
    lows = [low.text for low, _, high in bounds(kept) if high.text == name]
    yield from _around_exception(lack, kept)
    for line in reversed(suggested):
        own = [b for b in bounds([line]) if (b.left if lack.upper else b.right).text == name]
        is_range = len(line.comparisons) > 1
        if own and (lack.upper or not is_range) and _admits(line, name, shown):
            yield assumed(str(own[0]) if lows else line.text)
    if not lack.upper:
        yield from _as_factor(name, kept)
        if _marks_with_minus_one(shown):
            yield assumed(f"-1 <= {name}")
        yield assumed(f"{_least(name, shown, kept)} <= {name}")
        return
    for line in kept:
        for left, sign, right in line.comparisons:
            if sign in (*BOUNDS, "==") and _is_at_least(left, name) and name not in right.names:
                yield Constraint(f"{name} <= {right.text}", is_assumed=line.is_assumed)
    above_lows = _SMALL - 1 + max([1, *(int(low) for low in lows if low.isdecimal())])
    most = max(shown, key=Fraction, default=str(above_lows))
    # It may be an index. If no sample says otherwise, it stays within the first sizes.
    stated = names_in(" ".join(line.text for line in kept if not line.is_assumed))
    may_be_index = name in sizes[1:] and sizes[0] in stated and above_lows == _SMALL
    if may_be_index and not any(word[0] == "-" for word in shown):
        if sizes[1] in stated and name not in sizes[:2]:
            yield assumed(f"{name} <= min({sizes[0]}, {sizes[1]}, {most})")
        yield assumed(f"{name} <= min({sizes[0]}, {most})")
    yield assumed(f"{name} <= {most}")


def _around_exception(lack: Unbounded, kept: Sequence[Constraint]) -> Iterator[Constraint]:
    """`1 <= p <= n or p == -1` bounds p, though neither half does alone."""
    name = re.escape(lack.name)
    for line in kept:
        span = re.search(rf"(?:^| or )(\d+) <= {name} (<=? \S+)(?:$| or )", line.text)
        other = re.search(rf"(?:^| or ){name} == (-\d+|0)(?:$| or )", line.text)
        if span and other and line.text.count(" or ") == 1:
            bound = f"{lack.name} {span[2]}" if lack.upper else f"{other[1]} <= {lack.name}"
            yield Constraint(bound, is_assumed=line.is_assumed)


def _admits(line: Constraint, name: str, shown: Sequence[str]) -> bool:
    """Whether the samples are within its constant ends. If not, it is about something else."""
    numbers = [*map(Fraction, shown)]
    for left, _, right in bounds([line]):
        low, high = (constant(end.text) if not end.names else None for end in (left, right))
        if any((low is not None and n < low) or (high is not None and n > high) for n in numbers):
            return False
    return True


def _marks_with_minus_one(shown: Sequence[str]) -> bool:
    """Where -1 recurs and nothing else is negative, it stands for something, such as "none"."""
    negative = [word for word in shown if word.startswith("-")]
    return len(negative) > 1 and {*negative} == {"-1"} and len({*shown}) > 2


def _least(name: str, shown: Sequence[str], kept: Sequence[Constraint]) -> str:
    """1 or 0, as most statements say. Samples that go below 0 suggest a symmetric range."""
    least = min(shown, key=Fraction, default="1")
    if Fraction(least) >= 0:
        return "1" if Fraction(least) >= 1 else "0" if Fraction(least) == 0 else least
    highs = (high.text for low, _, high in bounds(kept) if low.text == name and not high.names)
    wide = (high for high in highs if (constant(high) or 0) >= -Fraction(least))
    return next((f"-({high})" if {*high} & {*"+-"} else f"-{high}" for high in wide), least)


def _as_factor(name: str, kept: Sequence[Constraint]) -> Iterator[Constraint]:
    """`1 <= N*M` is how statements say that both are positive."""
    for low, _, product in bounds(kept):
        if low.text.isdecimal() and int(low.text) and name in product.text.split("*"):
            yield Constraint(f"1 <= {name}")


def _is_at_least(term: Term, name: str) -> bool:
    """As N*M and sum(N) are at least N, unless something is negative."""
    only_grows = {*term.text}.isdisjoint("-/%") and term.function in ("", "sum", "len")
    return (
        only_grows
        and term.text != name
        and bool(re.search(rf"(?:^|[*+ ]|sum\(){re.escape(name)}(?![\w[])", term.text))
    )


def unsaid_minimums(format: Format, seen: Seen, kept: Sequence[Constraint]) -> list[Constraint]:
    """A length may be 0 in a format, but a statement that allows that says so."""
    comparisons = [each for line in kept for each in line.comparisons]
    said = {(right if sign in BOUNDS else left).text for left, sign, right in comparisons}
    return [
        next(_as_factor(var.name, kept), assumed(f"1 <= {var.name}"))
        for var in format.variables()
        if var.role == "length" and var.least == 0 and var.name.isidentifier()
        if var.name not in said and "0" not in _numbers(var.name, seen)
    ]


def unsaid_gaps(seen: Seen, kept: Sequence[Constraint]) -> list[Constraint]:
    """Between a -1 that is assumed to be a mark and the true values, 0 is seldom allowed."""
    gaps = (
        assumed(f"{name} != 0")
        for name, shown in seen.items()
        if assumed(f"-1 <= {name}") in kept and _marks_with_minus_one(shown) and "0" not in shown
    )
    return [each for each in gaps if each not in kept]


def _numbers(name: str, seen: Seen) -> list[str]:
    """Those that the samples have for a variable, or for the length of one."""
    inner = name.removeprefix("len(").removesuffix(")")
    words = [word if inner == name else str(len(word)) for word in seen.get(inner, [])]
    return [word for word in words if re.fullmatch(r"-?[0-9]{1,40}(\.[0-9]{1,18})?", word)]
