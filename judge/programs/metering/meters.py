"""The metered copy of a source, and the reading that it prints."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec import Struct

from judge.programs.metering.python_source import metered_text
from judge.programs.sources import Source
from judge.values import replace

_WRAPPED = ("memmove", "memcpy", "memset", "strlen", "memcmp", "malloc", "free")
MOST_LINES = 4095  # that meter.c has a place for
_READING = re.compile(rb"\x01meter ([0-9 ]+)\x01")


class Pace(Struct, frozen=True):
    most_steps: int  # a metered run stops after these, in about a quarter of a second
    steps_per_second: float  # of the program itself, roughly


PACES = {"c": Pace(60_000_000, 5e8), "python": Pace(1_500_000, 1.5e7)}  # by language family


class Reading(Struct, frozen=True):
    steps: Mapping[int, int]  # by place in the program
    depth: int  # of the stack, in the language's own unit
    memory: int  # roughly the most bytes that it had allocated

    @property
    def total(self) -> int:
        return sum(self.steps.values())


def metered_copies(source: Source, by_line: bool = False) -> Iterator[Source]:
    """Instrumented copies of a source, the best first. There are none for most languages.

    `by_line` makes the places the lines. A C source has to tell them, by calls of `judge_at`.
    """
    language = source.language
    if (pace := PACES.get(language.family)) is None:
        return
    if language.family == "python":
        if text := metered_text(source.text, pace.most_steps, by_line):
            yield replace(source, text=text)
    elif language.extensions:
        meter = (
            f"judge_meter{language.extensions[0]}",
            Path(__file__).with_name("meter.c").read_bytes(),
        )
        counting: tuple[str, ...] = ("-DJUDGE_BY_LINE",) if by_line else ()
        counting += ("-fsanitize-coverage=trace-pc", f"-DJUDGE_MOST_STEPS={pace.most_steps}")
        wrapping = ("-DJUDGE_WRAP", "-Wl," + ",".join(f"--wrap={name}" for name in _WRAPPED))
        for flags in (counting + wrapping, counting):
            yield replace(
                source, flags=source.flags + flags, companions=(*source.companions, meter)
            )


def reading_in(output: bytes | None) -> Reading | None:
    """The counts in a metered run's output. None if it ended before it could print them."""
    if (found := _READING.search(output or b"")) is None:
        return None
    depth, memory, *counts = map(int, found[1].split())
    return Reading(dict(zip(counts[::2], counts[1::2], strict=False)), depth, memory)
