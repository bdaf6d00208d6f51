"""The reference's answers: fresh and cached, or warm for the search."""

from __future__ import annotations

import contextlib
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from judge.errors import ProblemFailure, UsageError
from judge.model import MEGABYTE, Limits, Result, Run, Verdict
from judge.programs.build import CompileError
from judge.programs.sources import Source
from judge.storage import cache_folder, write_atomically

if TYPE_CHECKING:
    from judge.workflows.job import Job

_CACHE_FROM_BYTES = 20_000
_CACHE_BYTES = 200 * MEGABYTE
_CACHE_ENTRIES = 2_000
_BRUTE_SECONDS = 3.0
_BRUTE_SEARCH_SECONDS = 0.25  # the search lives on cheap cases, so there it gives up sooner
_SLOW_STARTERS = ("jvm", "node")
FEW_VALUES = 4


def _extent(input: bytes) -> tuple[int, int, int]:
    words = input.split()
    numbers = [word.lstrip(b"-") for word in words] if len(words) <= FEW_VALUES else []
    largest = max((int(each) for each in numbers if each.isdigit() and len(each) < 4), default=0)
    return len(words), max(map(len, words), default=0), largest


@dataclass
class Ceiling:
    """The extents, as (values, longest value, largest short number), that were too slow.

    The last is for inputs of a few values, where time can double from one number to the next.
    """

    points: list[tuple[int, int, int]] = field(default_factory=list)

    def covers(self, input: bytes, margin: float = 0.9) -> bool:
        if not self.points:
            return False
        values, longest, largest = _extent(input)
        return any(
            values >= many * margin
            and (longest > long or (longest == long and (values > FEW_VALUES or largest >= large)))
            for many, long, large in self.points
        )


class Reference:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.last_run: Run | None = None  # behind the latest answer, unless that was cached
        self._search_ceiling, self._ceiling = Ceiling(), Ceiling()

    @property
    def source(self) -> Source:
        if self.job.problem.reference is None:
            raise UsageError(f"{self.job.problem.id} has no reference; name one with --against")
        return self.job.problem.reference

    def generous_limits(self) -> Limits:
        """Its own, whatever the user asks of the solutions."""
        given = self.job.limits(self.source)
        return Limits(max(30, given.seconds * 5), max(2048, given.memory_mb), given.output_mb)

    def require_built(self) -> None:
        if isinstance(program := self.job.program(self.source), CompileError):
            raise ProblemFailure(
                f"the reference {self.source.name} does not compile:\n{program.message}"
            )

    def answer(
        self, input: bytes, *, searching: bool = False, cached: bool = True, insist: bool = False
    ) -> bytes | None:
        """With `insist`, a brute force is asked even if it was too slow for an input like this."""
        self.last_run = None
        if self.job.problem.interactor is not None:
            return b""
        path = self._cache_path(input) if len(input) >= _CACHE_FROM_BYTES else None
        if path and cached and (known := _read_cached(path)) is not None:
            return known
        answer = self._run(input, searching, insist)
        if path and answer is not None:
            _write_cached(path, answer)
        return answer

    def _run(self, input: bytes, searching: bool, insist: bool) -> bytes | None:
        self.require_built()
        limits, brute = self.generous_limits(), self.job.problem.brute_force
        ceiling = self._search_ceiling if searching else self._ceiling
        if brute:
            hopeless = ceiling.covers(input) or self._search_ceiling.covers(input, margin=3)
            if hopeless and not insist:
                return None
            start_up = 0.5 * (self.source.language.warm in _SLOW_STARTERS)
            seconds = _BRUTE_SEARCH_SECONDS if searching else _BRUTE_SECONDS
            limits = replace(limits, seconds=seconds + start_up)
        result = self.job.judge(self.source, input, None, limits=limits)
        if result.verdict is Verdict.AC and result.run is not None:
            self.last_run = result.run
            return result.run.stdout
        if brute and _outgrown(result):
            ceiling.points.append(_extent(input))
            return None
        raise self.failure(result, input)

    def failure(self, result: Result, input: bytes, where: str = "") -> ProblemFailure:
        message = f"the reference {self.source.name} failed{where}: {result.verdict}"
        message += f" ({result.reason})" if result.reason else ""
        stderr = result.run.stderr.decode("utf-8", "replace").strip() if result.run else ""
        return ProblemFailure("\n".join([message, *stderr.splitlines()[-6:]]), input)

    def runs_warm(self, cold: bool) -> bool:
        return not cold and self.job.problem.interactor is None and self.job.runs_warm(self.source)

    def answers(self, inputs: Sequence[bytes], cold: bool) -> list[bytes | None]:
        """For the search, which confirms with `answer` whatever it means to report."""
        found: list[bytes | None] = [None] * len(inputs)
        waiting = list(range(len(inputs)))
        patience = 0.1 if self.job.problem.brute_force else 2.0
        while waiting := [k for k in waiting if not self._search_ceiling.covers(inputs[k])]:
            outputs = None
            if self.runs_warm(cold):
                batch = [inputs[k] for k in waiting]
                outputs = self.job.warm_outputs(
                    self.source, self.generous_limits(), batch, patience
                )
            for k, output in zip(waiting, outputs or [None], strict=False):
                found[k] = self.answer(inputs[k], searching=True) if output is None else output
            waiting = waiting[len(outputs or [None]) :]
        return found

    def agrees_fresh(self, input: bytes, warm_answer: bytes) -> bool:
        """If not, it runs fresh from now on."""
        fresh = self.answer(input, cached=False)
        if fresh is None or self._same(input, warm_answer, fresh):
            return True
        self.require_steady(input, fresh)
        self.job.go_cold(self.source, "its warm and fresh answers differ")
        return False

    def require_steady(self, input: bytes, answer: bytes) -> None:
        again = self.answer(input, cached=False)
        if again is not None and not self._same(input, again, answer):
            message = f"the reference {self.source.name} is non-deterministic: its answer changes"
            raise ProblemFailure(message, input)

    def _same(self, input: bytes, output: bytes, answer: bytes) -> bool:
        return output == answer or self.job.check(input, output, answer).verdict is Verdict.AC

    def _cache_path(self, input: bytes) -> Path:
        source = self.source
        key = hashlib.sha256(repr((source.text, source.companions, source.language)).encode())
        key.update(input)
        return cache_folder() / "answers" / key.hexdigest()


def _outgrown(result: Result) -> bool:
    return result.verdict in (Verdict.TLE, Verdict.MLE) or "stack overflow" in result.reason


def _read_cached(path: Path) -> bytes | None:
    try:
        stored = path.read_bytes()
        path.touch()
    except OSError:
        return None
    checksum, answer = stored[:32], stored[32:]
    return answer if hashlib.sha256(answer).digest() == checksum else None


def _write_cached(path: Path, answer: bytes) -> None:
    with contextlib.suppress(OSError):  # the cache only saves time
        write_atomically(path, hashlib.sha256(answer).digest() + answer)
        entries = sorted(
            ((e.stat().st_mtime, e.stat().st_size, e) for e in path.parent.iterdir()), reverse=True
        )
        kept = 0
        for rank, (_, size, entry) in enumerate(entries):
            kept += size
            if kept > _CACHE_BYTES or rank >= _CACHE_ENTRIES:
                entry.unlink()
