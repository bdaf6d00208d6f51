"""The Subject seam: a program under test, whichever way it runs.

`run` is for searching, and is as quick as the program allows. `judge` is for deciding, and always
starts a fresh process. A further way of running is a subclass, and a line in `open_subject`.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from judge.checkers.kinds import Checker, Tool
from judge.checkers.tools import check
from judge.model import MEGABYTE, Limits, Result, Verdict
from judge.problems.problem import Problem
from judge.programs.build import CompileError, Program
from judge.programs.languages import allowed_limits
from judge.programs.sources import Source
from judge.programs.verdicts import overtime_alarm, run_verdict
from judge.programs.warm import WarmUnavailable, WarmWorker
from judge.running.programs import Programs
from judge.values import replace


class Setup(Struct, frozen=True):
    """How a program is run."""

    limits: Limits
    sanitize: bool = False
    cold: bool = False
    patience: float = 0.5  # how long a warm case may take before it is left to a fresh process


class Observation(NamedTuple):
    """What one run showed, before any comparing."""

    output: bytes | None  # None: it ended badly
    result: Result | None = None  # the verdict and the cost, which only a fresh run has


class Subject(Struct, frozen=True):
    """A program that gets a fresh process for each input."""

    problem: Problem
    programs: Programs
    source: Source
    setup: Setup
    on_overtime: Callable[[Result], object] | None = None  # hears of a TLE before its run ends

    def runs_warm(self) -> bool:
        """Whether it runs warm.

        If so, its worker has been started, though it may not be ready yet.
        """
        return False

    def warm_outputs(self, inputs: Sequence[bytes]) -> list[bytes | None]:
        """The outputs up to the first bad ending, which is None. Empty unless it runs warm."""
        return []

    def begin(self, inputs: Sequence[bytes]) -> None:
        """A hint that these inputs come next, so that it can run them while the caller is busy."""

    def run(self, inputs: Sequence[bytes]) -> list[Observation]:
        """Observations of the first inputs: at least one, and none after a bad ending."""
        return [*map(Observation, self.warm_outputs(inputs))] or [self._run_fresh(inputs[0])]

    def has_hung(self, last: Observation) -> bool:
        """Whether the latest `run` ended by running out of time."""
        return last.result is not None and last.result.verdict is Verdict.TLE

    def run_all(self, inputs: Sequence[bytes]) -> Iterator[Observation]:
        """An observation for each input. Nothing more is run once the caller stops asking."""
        while inputs:
            yield from (observations := self.run(inputs))
            inputs = inputs[len(observations) :]

    def judge(self, input: bytes, answer: bytes | None, checker: Checker | None = None) -> Result:
        """Judge in a fresh process.

        With no answer, AC means only that it ran cleanly, unless a checker stands alone.
        """
        result = self.compare(self._run_fresh(input, answer, checker), input, answer, checker)
        assert result is not None
        return result

    def compare(
        self, seen: Observation, input: bytes, answer: bytes | None, checker: Checker | None = None
    ) -> Result | None:
        """The result of an observation.

        None after a warm run's bad ending, which needs a fresh run.
        """
        checker, result = checker or self.problem.checker, seen.result
        is_judgeable = answer is not None or self.problem.checker_stands_alone
        if seen.output is not None and is_judgeable:
            if result is None and seen.output == answer and _is_known_to_accept(checker, answer):
                return Result(Verdict.AC)
            checked = check(checker, self.programs.runner, input, seen.output, answer)
            result = replace(checked, run=result.run) if result else checked
        if result is None:
            return None if seen.output is None else Result(Verdict.AC)
        if result.run is None or result.verdict is Verdict.AC:
            return result
        # A failure is copied between processes and laid out, so it keeps a flood's start only.
        kept = result.run.stdout[: 2 * len(answer or b"") + MEGABYTE]
        return replace(result, run=replace(result.run, stdout=kept))

    def _run_fresh(
        self, input: bytes, answer: bytes | None = None, checker: Checker | None = None
    ) -> Observation:
        program = self.programs.build(self.source, self.setup.sanitize)
        if isinstance(program, CompileError):
            return Observation(None, Result(Verdict.CE, program.message))
        return observation_of(self._execute(program, input, answer, checker))

    def _execute(
        self, program: Program, input: bytes, answer: bytes | None, checker: Checker | None
    ) -> Result:
        limits = self.setup.limits
        alarm = overtime_alarm(limits, self.on_overtime) if self.on_overtime else None
        run = self.programs.runner.run(program, input, limits, alarm=alarm)
        return run_verdict(run, limits, self.source)


class WarmSubject(Subject, frozen=True):
    """A program that runs case after case in one process, for as long as that works."""

    def runs_warm(self) -> bool:
        return bool(self._worker())

    def begin(self, inputs: Sequence[bytes]) -> None:
        if worker := self._worker():
            worker.begin(inputs)

    def warm_outputs(self, inputs: Sequence[bytes]) -> list[bytes | None]:
        worker = self._worker()
        try:
            return worker.run(inputs, self.setup.patience) if worker else []
        except WarmUnavailable as reason:
            self.programs.go_cold(self.source, str(reason))
            return []

    def has_hung(self, last: Observation) -> bool:
        worker = self._worker() if last == Observation(None) else None
        return worker.has_stalled if worker else super().has_hung(last)

    def _worker(self) -> WarmWorker | None:
        return self.programs.worker(self.source, self.setup.limits, self.setup.sanitize)


class InteractiveSubject(Subject, frozen=True):
    """A program that talks to the problem's interactor, which also gives the verdict."""

    def compare(
        self, seen: Observation, input: bytes, answer: bytes | None, checker: Checker | None = None
    ) -> Result | None:
        return seen.result

    def _execute(
        self, program: Program, input: bytes, answer: bytes | None, checker: Checker | None
    ) -> Result:
        from judge.checkers.interactive import interact

        problem, runner, limits = self.problem, self.programs.runner, self.setup.limits
        assert problem.interactor is not None
        checker = checker or problem.checker
        return interact(problem.interactor, checker, runner, program, limits, input, answer or b"")


def open_subject(problem: Problem, programs: Programs, source: Source, setup: Setup) -> Subject:
    kind = InteractiveSubject if problem.interactor else Subject if setup.cold else WarmSubject
    return kind(problem, programs, source, setup)


def observation_of(result: Result) -> Observation:
    is_clean = result.verdict is Verdict.AC
    return Observation(result.run.stdout if result.run and is_clean else None, result)


def limits_for(problem: Problem, source: Source, sanitize: bool = False) -> Limits:
    """The problem's limits, with the allowance of the source's language."""
    return allowed_limits(
        source.language,
        problem.limits,
        exact_time=problem.exact_time,
        exact_memory=problem.exact_memory,
        sanitized=sanitize,
    )


def _is_known_to_accept(checker: Checker, answer: bytes | None) -> bool:
    """A checker program costs a process, and the listed cases show that it accepts the answers."""
    return (
        isinstance(checker, Tool) and checker.protocol != "python" and bool((answer or b"").strip())
    )
