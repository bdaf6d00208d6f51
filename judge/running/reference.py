"""The reference's answers: fresh and cached, or warm for the search."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from judge.errors import ProblemFailure, UsageError
from judge.model import Limits, Result, Run, Verdict, digest
from judge.programs.build import CompileError, Program
from judge.programs.sources import Source
from judge.running.allowance import Allowance, Effort, StartUp
from judge.running.answer_cache import answer_path, read_answer, write_answer
from judge.running.ceilings import Sizes

if TYPE_CHECKING:
    from judge.running.job import Job

_COSTLY_SECONDS, _SLOWEST_RUNTIME_SECONDS = 0.25, 1.5
_WARM_PATIENCE, _TRUSTED_WARM_PATIENCE = 0.1, 2.0
_REMEMBERED = 50  # answers that took long


class Reference:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.last_run: Run | None = None  # behind the latest answer, unless that was cached
        self.is_costly = False
        self._remembered: dict[bytes, bytes] = {}

    @cached_property
    def allowance(self) -> Allowance | None:
        """None for a reference that must answer every input."""
        problem = self.job.problem
        if problem.reference is None or not problem.reference_may_be_slow:
            return None
        limit = self.job.limits(self.source).seconds
        return Allowance(problem.format, limit, problem.reference_seconds)

    def reach(self) -> Sizes:
        return self.allowance.reach() if self.allowance else {}

    @property
    def source(self) -> Source:
        if self.job.problem.reference is None:
            raise UsageError(f"{self.job.problem.id} has no reference; name one with --against")
        return self.job.problem.reference

    def generous_limits(self) -> Limits:
        """Its own, whatever the user asks of the solutions."""
        given = self.job.limits(self.source)
        return Limits(max(30, given.seconds * 5), max(2048, given.memory_mb), given.output_mb)

    def program(self) -> Program:
        if isinstance(program := self.job.program(self.source), CompileError):
            raise ProblemFailure(
                f"the reference {self.source.name} does not compile:\n{program.message}"
            )
        return program

    def measure_start_up(self, smallest: bytes, cold: bool) -> StartUp:
        if self.answer(smallest, cached=False) is None or self.last_run is None:
            return StartUp()
        seconds = max(self.last_run.cpu_seconds, self.last_run.wall_seconds)
        # A warm worker saves a runtime's start, from its second case on, but not the program's.
        if _COSTLY_SECONDS < seconds < _SLOWEST_RUNTIME_SECONDS and self.runs_warm(cold):
            twice = [smallest, smallest]
            outputs = self.job.warm_outputs(self.source, self.generous_limits(), twice, seconds / 3)
            if outputs and None not in outputs:
                return StartUp(seconds)
        return StartUp(seconds, is_costly=seconds > _COSTLY_SECONDS)

    def expect(self, start_up: StartUp) -> None:
        """Take over what some job has measured."""
        self.is_costly = start_up.is_costly
        if self.allowance and self.allowance.start_up is None:
            self.allowance.start_up = start_up.seconds

    def answer(
        self,
        input: bytes,
        effort: Effort = Effort.LONG,
        *,
        cached: bool = True,
        insist: bool = False,
    ) -> bytes | None:
        """With `insist`, a brute force is asked even if it was too slow for an input like this."""
        self.last_run = None
        if self.job.problem.interactor is not None:
            return b""
        path = answer_path(self.program(), input)
        known = self._remembered.get(digest(input)) if cached else None
        if cached and known is None and path:
            known = read_answer(path)
        if known is not None or (not insist and self._rules_out(input, effort)):
            return known
        if (run := self._run(input, effort)) is None:
            return None
        if path:
            write_answer(path, run.stdout)
        elif run.wall_seconds > _WARM_PATIENCE:
            self._remembered[digest(input)] = run.stdout
            if len(self._remembered) > _REMEMBERED:
                del self._remembered[next(iter(self._remembered))]
        self.last_run = run
        return run.stdout

    def _rules_out(self, input: bytes, effort: Effort) -> bool:
        return self.allowance is not None and self.allowance.rules_out(input, effort)

    def _run(self, input: bytes, effort: Effort) -> Run | None:
        limits, allowance = self.generous_limits(), self.allowance
        if allowance:
            limits = replace(limits, seconds=allowance.seconds(effort))
        result = self.job.judge(self.source, input, None, limits=limits)
        if result.verdict is Verdict.AC:
            if allowance:
                allowance.record_answer(input, result.run)
            return result.run
        if allowance and allowance.excuses(input, result, effort):
            return None
        raise self.failure(result, input)

    def failure(self, result: Result, input: bytes, where: str = "") -> ProblemFailure:
        message = f"the reference {self.source.name} failed{where}: {result.verdict}"
        message += f" ({result.reason})" if result.reason else ""
        stderr = result.run.stderr.decode("utf-8", "replace").strip() if result.run else ""
        return ProblemFailure("\n".join([message, *stderr.splitlines()[-6:]]), input)

    def runs_warm(self, cold: bool) -> bool:
        usable = not cold and not self.is_costly and self.job.problem.interactor is None
        return usable and self.job.runs_warm(self.source)

    def answers(
        self, inputs: Sequence[bytes], cold: bool, effort: Effort = Effort.SHORT
    ) -> list[bytes | None]:
        """For the search, which confirms with `answer` whatever it means to report."""
        found: list[bytes | None] = [None] * len(inputs)
        waiting = list(range(len(inputs)))
        patience = _TRUSTED_WARM_PATIENCE
        if self.allowance:
            patience = _WARM_PATIENCE + (self.allowance.start_up or 0) / 2
        while waiting := [k for k in waiting if not self._rules_out(inputs[k], effort)]:
            outputs = None
            if self.runs_warm(cold):
                batch = [inputs[k] for k in waiting]
                outputs = self.job.warm_outputs(
                    self.source, self.generous_limits(), batch, patience
                )
            for k, output in zip(waiting, outputs or [None], strict=False):
                if output is not None and self.allowance:
                    self.allowance.record_answer(inputs[k])
                found[k] = self.answer(inputs[k], effort) if output is None else output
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
