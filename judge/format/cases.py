"""Inputs that are a list of test cases: telling them, and making one from some of its cases."""

import re
from collections.abc import Sequence

from judge.format.expressions import Data, Name
from judge.format.spec import Block, Format, Step

_COUNTS_TESTS = re.compile(r"(?i)t{1,2}|tc|(?:n|num)?_?(?:tests?|(?:test_?)?cases)")


def repeated_part(format: Format) -> Step | Block | None:
    """The block or table that is the whole input, but for its count.

    Its records may be test cases, or else the items of one.
    """
    if format.notation:
        return None
    *before, part = format.top.layout or [()]
    if isinstance(part, tuple) or len(part.shape) != 1 or not isinstance(part.shape[0], Name):
        return None
    lone = [name for name, var in format.top.vars.items() if not var.shape]
    is_all = lone == [part.shape[0].name] and all(isinstance(line, tuple) for line in before)
    others = [v for v in format.top.vars.values() if v.shape and v.name not in part.names]
    has_kinds = isinstance(part, Block) and len(part.bodies) > 1
    return part if is_all and not others and not has_kinds else None


def case_block(format: Format) -> Step | Block | None:
    """The repeated part, if its count has a name that test cases are counted by, such as T."""
    part = repeated_part(format)
    return part if part and counts_tests(part) else None


def counts_tests(part: Step | Block) -> bool:
    count = part.shape[0]
    return isinstance(count, Name) and bool(_COUNTS_TESTS.fullmatch(count.name))


def count_name(part: Step | Block) -> str:
    (name,) = part.shape[0].names()
    return name


def only_cases(data: Data, positions: Sequence[int]) -> Data:
    """An input that has a `repeated_part`, with these of its records. It may be illegal."""
    return {
        name: [value[k] for k in positions] if isinstance(value, list) else len(positions)
        for name, value in data.items()
    }
