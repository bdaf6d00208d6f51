"""`palindrome(S)`: a string or a line of values that reads the same backwards."""

from collections.abc import Iterator, Sequence
from typing import Any

from judge.format.constructs.base import Construct
from judge.format.expressions import Data
from judge.format.validate import length_of
from judge.format.variables import Var


class Palindrome(Construct, frozen=True):
    usages = ("palindrome(S)",)
    proposals = ("palindrome({sequence})",)
    late = True

    def evaluate(self, values: list[Any]) -> bool:
        return values == values[::-1]

    def impose(self, var: Var, data: Data, values: list[Any]) -> None:
        for position, value in var.fixed_values(data).items():
            values[-1 - position] = value
        half = len(values) // 2
        values[len(values) - half :] = values[:half][::-1]

    def allows(self, var: Var, data: Data, before: list[Any], value: Any) -> bool:
        mirror = length_of(var.shape[0], data) - 1 - len(before)
        return mirror >= len(before) or bool(before[mirror] == value)

    def deletions(self, values: list[Any]) -> Iterator[Sequence[int]]:
        """Ever smaller parts of the first half, each with its mirror image."""
        half = (len(values) + 1) // 2
        for level in range(1, half.bit_length()):
            width = half >> level
            for start in range(0, half, width):
                part = range(start, min(start + width, half))
                yield sorted({*part, *(len(values) - 1 - k for k in part)})
