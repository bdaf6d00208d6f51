"""The ways to read a test file that someone typed, pasted or saved.

Blanks at the end of a line may be data or an accident, and nothing in the file tells which.
"""

import re
import unicodedata

from msgspec import Struct

from judge.checkers.compare import trim_lines

_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff]")


class Reading(Struct, frozen=True):
    input: bytes
    answer: bytes | None
    how: str = "as it is written"


def readings(input: bytes, answer: bytes | None, exact: bool) -> list[Reading]:
    """The distinct readings, from as written to tidiest. An `exact` answer has only one reading."""
    tidy = _trimmed(input)
    found = [Reading(input, answer), Reading(tidy, answer, "without its trailing blanks")]
    text = (input + (b"" if exact else answer or b"")).decode(errors="replace")
    if odd := not text.isascii() and (_ODD_SPACE.search(text) or _INVISIBLE.search(text)):
        plain_answer = answer if exact or answer is None else _plain(answer)
        name = f"{unicodedata.name(odd[0]).lower()} (U+{ord(odd[0]):04X})"
        found.append(
            Reading(_trimmed(_plain(input)), plain_answer, f"once every {name} is tidied away")
        )
    return list({(each.input, each.answer): each for each in reversed(found)}.values())[::-1]


def with_empty_line(reading: Reading) -> Reading | None:
    """An empty array after a count of 0 is an empty last line, which many editors remove."""
    if not re.search(rb"(?:\A|\s)0(?: [^\n]*)?\n\Z", reading.input[-200:]):
        return None
    return Reading(reading.input + b"\n", reading.answer, "with an empty last line")


def _trimmed(data: bytes) -> bytes:
    return trimmed + b"\n" if (trimmed := trim_lines(data)) else b""


def _plain(data: bytes) -> bytes:
    return _INVISIBLE.sub("", _ODD_SPACE.sub(" ", data.decode(errors="replace"))).encode()
