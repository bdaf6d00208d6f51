"""What one job process keeps between tasks: its runner, its builds and its warm workers."""

from collections import OrderedDict, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from judge.checkers.kinds import Checker
from judge.checkers.tools import check, validate
from judge.errors import UsageError
from judge.format.text import IllegalInput, allow_long_integers, read
from judge.model import MEGABYTE, Limits, Result, Run, Verdict
from judge.problems.problem import Problem
from judge.programs.build import CompileError, Program, build
from judge.programs.languages import allowed_limits, missing_toolchain
from judge.programs.runner import Runner
from judge.programs.sources import Source
from judge.programs.verdicts import run_verdict
from judge.programs.warm import WarmUnavailable, WarmWorker, can_run_warm
from judge.running.reference import Reference

MAX_WARM_WORKERS = 14
_WARM_OUTPUT_MB = 1  # many warm outputs are held at once, so a longer one is left to a fresh run
_SAMPLING_SHARE = 0.04  # of the search's time goes to rerunning passed cases in fresh processes


def limits_for(problem: Problem, source: Source, sanitize: bool = False) -> Limits:
    return allowed_limits(
        source.language,
        problem.limits,
        exact_time=problem.exact_time,
        exact_memory=problem.exact_memory,
        sanitized=sanitize,
    )


class Job:
    def __init__(self, problem: Problem) -> None:
        allow_long_integers()
        self.problem = problem
        self.runner = Runner()
        self.memo: dict[Any, Any] = {}  # for tasks that carry something over to the next one
        self._notes: list[str] = []
        self._programs: dict[tuple[Source, bool], Program | CompileError] = {}
        self._workers: OrderedDict[Source, WarmWorker] = OrderedDict()
        self._cold: set[Source] = set()
        self._sampling_debt: dict[Source, float] = defaultdict(float)

    def close(self) -> None:
        for worker in self._workers.values():
            worker.close()
        self.runner.close()

    def note(self, text: str) -> None:
        self._notes.append(text)

    def take_notes(self) -> tuple[str, ...]:
        notes, self._notes = tuple(self._notes), []
        return notes

    @cached_property
    def reference(self) -> Reference:
        return Reference(self)

    def answer(self, input: bytes, insist: bool = False) -> bytes | None:
        """The reference's answer from a fresh process. None if a brute force is too slow for it."""
        return self.reference.answer(input, insist=insist)

    def limits(self, source: Source, sanitize: bool = False) -> Limits:
        return limits_for(self.problem, source, sanitize)

    def program(self, source: Source, sanitize: bool = False) -> Program | CompileError:
        if (source, sanitize) not in self._programs:
            if missing := missing_toolchain(source.language):
                raise UsageError(f"{source.name} {missing}")
            self._programs[source, sanitize] = build(source, sanitize=sanitize)
        return self._programs[source, sanitize]

    def objection(self, input: bytes) -> str | None:
        """Why the problem's format or validators reject an input, if they do."""
        if self.problem.format is not None:
            try:
                read(self.problem.format, input.decode("utf-8", "replace"))
            except IllegalInput as error:
                return str(error)
        return self.validators_objection(input)

    def validators_objection(self, input: bytes) -> str | None:
        objections = (validate(tool, self.runner, input) for tool in self.problem.validators)
        return next((objection for objection in objections if objection is not None), None)

    def judge(
        self,
        source: Source,
        input: bytes,
        answer: bytes | None,
        *,
        sanitize: bool = False,
        checker: Checker | None = None,
        limits: Limits | None = None,
    ) -> Result:
        """Run in a fresh process. With no answer, AC means only that it ran cleanly."""
        program = self.program(source, sanitize)
        if isinstance(program, CompileError):
            return Result(Verdict.CE, program.message)
        limits = limits or self.limits(source, sanitize)
        if (interactor := self.problem.interactor) is not None:
            from judge.checkers.interactive import interact

            checker = checker or self.problem.checker
            return interact(interactor, checker, self.runner, program, limits, input, answer or b"")
        run = self.runner.run(program, input, limits)
        return self.verdict(source, run, limits, input, answer, checker)

    def verdict(
        self,
        source: Source,
        run: Run,
        limits: Limits,
        input: bytes,
        answer: bytes | None,
        checker: Checker | None = None,
    ) -> Result:
        result = run_verdict(run, limits, source)
        if result.verdict is Verdict.AC and answer is not None:
            result = self.check(input, run.stdout, answer, checker)
        if result.verdict is not Verdict.AC:
            # A failure is copied between processes and laid out, so it keeps a flood's start only.
            run = replace(run, stdout=run.stdout[: 2 * len(answer or b"") + MEGABYTE])
        return Result(result.verdict, result.reason, run)

    def check(
        self, input: bytes, output: bytes, answer: bytes, checker: Checker | None = None
    ) -> Result:
        return check(checker or self.problem.checker, self.runner, input, output, answer)

    def runs_warm(self, source: Source, sanitize: bool = False) -> bool:
        program = self.program(source, sanitize)
        usable = self.problem.interactor is None and source not in self._cold
        return usable and isinstance(program, Program) and can_run_warm(program)

    def warm_outputs(
        self, source: Source, limits: Limits, inputs: Sequence[bytes], patience: float
    ) -> list[bytes | None] | None:
        """The outputs up to the first case that ends badly. None if it cannot run warm."""
        try:
            return self._worker(source, limits).run(inputs, patience)
        except WarmUnavailable as reason:
            self.go_cold(source, str(reason))
            return None

    def warm_up(self, source: Source, limits: Limits) -> None:
        """Start its worker, without waiting for it."""
        try:
            self._worker(source, limits)
        except WarmUnavailable as reason:
            self.go_cold(source, str(reason))

    def _worker(self, source: Source, limits: Limits) -> WarmWorker:
        if source not in self._workers:
            if len(self._workers) >= MAX_WARM_WORKERS:
                self._workers.popitem(last=False)[1].close()
            program = self.program(source)
            assert isinstance(program, Program)
            limits = replace(limits, output_mb=min(limits.output_mb, _WARM_OUTPUT_MB))
            self._workers[source] = WarmWorker(program, limits)
        self._workers.move_to_end(source)
        return self._workers[source]

    def go_cold(self, source: Source, reason: str) -> None:
        self._cold.add(source)
        if source in self._workers:
            self._workers.pop(source).close()
        self.note(f"{source.name} runs in fresh processes, which is slower: {reason}")

    def sample_is_due(self, source: Source, searched_seconds: float) -> bool:
        self._sampling_debt[source] -= searched_seconds * _SAMPLING_SHARE
        return self._sampling_debt[source] <= 0

    def sampled(self, source: Source, run: Run | None) -> None:
        self._sampling_debt[source] = run.wall_seconds if run else 0
