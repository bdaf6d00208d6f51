"""What the twins of all languages share.

A twin watches the values at numbered places. It writes `judge: PLACE BITS VALUE` to stderr when one
first leaves the width that the source gives it, and `judge: PLACE 0 0` when one outgrows the twin
too, as a hash or a random number does at any width.
"""

import re
from typing import NamedTuple

from msgspec import Struct

_REPORT = re.compile(rb"judge: (\d+) (\d+) (-?\d+)\n")
# Constants that are meant to be negative, or all ones, and are so only at their own width.
SIGN_BIT = re.compile(
    r"(?i)\b0x[89a-f][\da-f]{7}(?:[\da-f]{8}l*)?\b|\b1l*\s*<<\s*(?:31|63)\b(?!\)\s*-)"
)


class Place(NamedTuple):
    line: int
    text: str  # the expression or the variable; empty where only the line is known


class Overflow(NamedTuple):
    place: Place
    bits: int
    value: int


class Twin(Struct, frozen=True):
    text: str
    places: tuple[Place, ...]

    def overflows(self, stderr: bytes) -> list[Overflow]:
        """In the order of their first time, without the lines where the twin wraps around too."""
        found = [
            Overflow(self.places[int(k)], int(bits), int(value))
            for k, bits, value in _REPORT.findall(stderr)
            if int(k) < len(self.places)
        ]
        wrapping = {each.place.line for each in found if not each.bits}
        return [each for each in found if each.place.line not in wrapping]
