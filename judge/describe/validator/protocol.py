"""Talking to a validator that is built with the stand-in header: requests in, traces out.

A *site* is a place in the validator's source that reads. Texts here are bytes decoded as Latin-1,
so that a position in one is a position in the other.
"""

import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from io import BytesIO
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from judge.values import replace

# The kinds of read.
INTEGER, REAL, WORD, LINE, LETTER, END = "i", "f", "w", "l", "c", "e"
INVENTED = "\1"  # among the tokens of a SiteConfig: leave this one to the site's strategy

_ACCEPTING_CODES = (0, 42)  # testlib's and Kattis's
_CRASHED, _TIMED_OUT, _LOST = 4, -1, -2
_MOST_TIMEOUTS = 3

T = TypeVar("T")
Serve = Callable[[bytes, float], bytes]  # from requests and a time limit to replies


class Strategy(IntEnum):
    """How a site invents a number, or the length of a string. It always keeps to its bounds."""

    SMALL = 0  # within the request's size of the simplest value
    PLAIN = 1  # small but at least 2, so that every loop is seen to repeat
    ANY = 2
    LOW = 3
    HIGH = 4
    SIZED = 5  # the argument
    COUNTING = 6  # the lowest value plus the argument, then one more each time
    RISING = 7  # a little more than this site's last value
    AFTER = 8  # a little more than the value that was read before it
    LIKE = 9  # the last value of the site that the argument names
    PICK = 10  # one of the pool


class SiteConfig(Struct, frozen=True):
    """How one site invents its values."""

    strategy: Strategy = Strategy.SMALL
    argument: int = 0
    letters: str = ""
    pool: tuple[str, ...] = ()
    tokens: tuple[str, ...] = ()  # these are read first, before any is invented


class Request(Struct, frozen=True):
    text: str | None = None  # the input to check. None: invent one
    seed: int = 0
    size: int = 5
    strategy: Strategy = Strategy.SMALL  # for the sites that are not in `configs`
    configs: Mapping[int, SiteConfig] = msgspec.field(default_factory=dict)
    keep_going: bool = False  # do not stop at a broken condition, so that all such are reported
    traced: int = 10**6  # so many reads of each site are reported
    finish_after: int = 200  # after so many reads, it prefers values that end an input, such as 0
    most_reads: int = 3000
    milliseconds: int = 1000


class Read(NamedTuple):
    site: int
    kind: str
    start: int
    token: str
    low: float  # for a string, these bound its length
    high: float
    name: str

    @property
    def value(self) -> int:
        """What it stands for in a formula: an integer's value, or a string's length."""
        return int(self.token) if self.kind == INTEGER else len(self.token)

    @property
    def line(self) -> int:
        """The line of the validator's source that made it."""
        return self.site // 1000


@dataclass(eq=False)
class Trace:
    """What one run did. A condition is an `ensure` by its number, or a site's bounds as -site."""

    request: Request
    code: int = _LOST
    text: str = ""
    reads: list[Read] = field(default_factory=list)
    read_count: int = 0
    checks: int = 0  # how often a condition held
    is_complete: bool = False  # it read to the end of the input
    refusal: str = ""  # the message with which it ended, if it has one
    ensures: dict[int, str] = field(default_factory=dict)  # the source of each one reached
    failures: dict[int, int] = field(default_factory=dict)  # the number of reads before each
    patterns: dict[int, tuple[str, str]] = field(
        default_factory=dict
    )  # by site, each with its alphabet
    digits: dict[int, tuple[int, int]] = field(
        default_factory=dict
    )  # by site: the fewest and most decimals

    @property
    def is_legal(self) -> bool:
        return self.exited_ok and self.is_complete and not self.failures

    @property
    def exited_ok(self) -> bool:
        return self.code in _ACCEPTING_CODES

    @property
    def has_crashed(self) -> bool:
        return self.code == _CRASHED

    @property
    def is_lost(self) -> bool:
        return self.code == _LOST

    @property
    def timed_out(self) -> bool:
        return self.code == _TIMED_OUT


class Oracle:
    """Runs the validator, many requests to a process, for as long as its time lasts."""

    def __init__(self, serve: Serve, seconds: float = math.inf) -> None:
        self._serve, self._deadline = serve, time.monotonic() + seconds
        self._timeouts = 0
        self._has_finished_a_run = False

    @property
    def seconds_left(self) -> float:
        return 0 if self.never_ends else self._deadline - time.monotonic()

    @property
    def never_ends(self) -> bool:
        return self._timeouts >= _MOST_TIMEOUTS and not self._has_finished_a_run

    def untimed(self, work: Callable[[], T]) -> T:
        """Do something else, which is not to count against the validator's time."""
        began = time.monotonic()
        result = work()
        self._deadline += time.monotonic() - began
        return result

    def ask(self, requests: Sequence[Request]) -> list[Trace]:
        """A trace for each request. It is empty where the run was lost, or the time was up."""
        traces: list[Trace] = []
        while (waiting := requests[len(traces) :]) and self.seconds_left > 0:
            if self._timeouts:  # a validator may loop if it keeps going after a broken condition
                waiting = [replace(each, keep_going=False) for each in waiting]
            seconds = min(self.seconds_left, 10 + max(r.milliseconds for r in waiting) / 500)
            replies = self._serve(b"".join(map(_encoded, waiting)), max(seconds, 0.1))
            traces += (new := [*_decoded(replies, waiting)] or [Trace(waiting[0])])
            self._timeouts += new[-1].timed_out
            self._has_finished_a_run |= any(each.is_complete for each in new)
        return [*traces, *map(Trace, requests[len(traces) :])]

    def check(self, texts: Sequence[str], *, traced: int = 10**6) -> list[Trace]:
        return self.ask([Request(text, keep_going=traced > 0, traced=traced) for text in texts])


def _encoded(request: Request) -> bytes:
    def counted(text: str) -> str:
        return f"{len(text)} {text}"

    numbers = (request.text is None, request.keep_going, request.traced, request.seed, request.size)
    limits = (request.strategy, request.finish_after, request.most_reads, request.milliseconds)
    parts = [*(str(int(each)) for each in (*numbers, *limits)), counted(request.text or "")]
    parts.append(str(len(request.configs)))
    for site, config in request.configs.items():
        parts += [f"{site} {config.strategy} {config.argument}", counted(config.letters)]
        for tokens in (config.tokens, config.pool):
            parts += [str(len(tokens)), *map(counted, tokens)]
    return " ".join([*parts, ""]).encode("latin-1", "replace")


def _decoded(replies: bytes, requests: Sequence[Request]) -> Iterator[Trace]:
    stream = BytesIO(replies)
    for request in requests:
        trace = Trace(request)
        try:
            _fill(trace, stream)
        except (ValueError, IndexError):
            return  # the replies were cut off
        if trace.code != _LOST:
            yield trace
        elif trace.text:  # with no fork, there is no parent to tell how the run ended
            yield replace(trace, code=0 if trace.is_complete else 3)


def _fill(trace: Trace, stream: BytesIO) -> None:
    reads = []
    while line := stream.readline():
        what, *parts = line.decode("latin-1").rstrip("\n").split(" ")
        if what == "read":
            reads.append(parts)
        elif what == "ensure":
            trace.ensures[int(parts[0])] = _from_hex(parts[1])
        elif what == "fail":
            trace.failures[int(parts[0])] = int(parts[1])
        elif what == "refusal":
            trace.refusal = _from_hex(parts[0])
        elif what == "pattern":
            trace.patterns[int(parts[0])] = (_from_hex(parts[1]), _from_hex(parts[2]))
        elif what == "digits":
            trace.digits[int(parts[0])] = (int(parts[1]), int(parts[2]))
        elif what == "text":
            ended, trace.read_count, trace.checks, size = map(int, parts)
            trace.is_complete, trace.text = bool(ended), stream.read(size).decode("latin-1")
        else:
            trace.code = int(parts[0])
            break
    for site, kind, start, end, low, high, name in reads:
        number = float if kind == REAL else int
        token, bounds = trace.text[int(start) : int(end)], (number(low), number(high))
        trace.reads.append(Read(int(site), kind, int(start), token, *bounds, _from_hex(name)))


def _from_hex(digits: str) -> str:
    return bytes.fromhex(digits).decode("latin-1")
