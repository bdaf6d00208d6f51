"""Our stand-in for testlib.h: it validates, logs a validator's reads, and generates input."""

from functools import cache, lru_cache
from pathlib import Path

from judge.model import Limits
from judge.programs.build import CompileError, Program, build
from judge.programs.runner import Runner
from judge.programs.sources import Source
from judge.values import replace

TESTLIB = "testlib.h"
HEADER = Path(__file__).with_name(TESTLIB)

_REQUESTS, _REPLIES = "judge-requests", "judge-replies"
# Deriving mostly waits for the compiler, so it is first tried with all that makes that quick.
_QUICK, _THOROUGH = ("-O0", "-w", "-std=gnu++17", "-DSTAND_IN_LIGHT"), ("-O0", "-w")


@cache
def _files() -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in sorted(HEADER.parent.glob("*.h"))}


def with_stand_in(source: Source) -> Source:
    """The source with the stand-in in place of the testlib.h that lies beside it."""
    return replace(source, companions=tuple(sorted((dict(source.companions) | _files()).items())))


def uses_stand_in(source: Source) -> bool:
    return (TESTLIB, _files()[TESTLIB]) in source.companions


@lru_cache(maxsize=8)
def build_stand_in(validator: Source) -> Program | CompileError:
    source = with_stand_in(validator)
    built = build(source, extra_args=_QUICK)
    return build(source, extra_args=_THOROUGH) if isinstance(built, CompileError) else built


def serve(
    runner: Runner, program: Program, requests: bytes, seconds: float, args: tuple[str, ...] = ()
) -> bytes:
    """The validator's replies to as many of the requests as it gets through."""
    limits = Limits(seconds, memory_mb=2048, output_mb=256)
    runner.run(program, b"", limits, args=args, files={_REQUESTS: requests}, collect=(_REPLIES,))
    return runner.collected.get(_REPLIES, b"")
