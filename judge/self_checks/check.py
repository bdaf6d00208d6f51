"""The Check seam: another build or another form of the input, and how the outputs must relate."""

import time
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import ClassVar

from judge.checkers.compare import compare
from judge.checkers.kinds import Comparison
from judge.errors import JudgeError, ProblemFailure
from judge.model import ABOUT_OUTPUT, Result, Verdict
from judge.notices import Notice
from judge.problems.problem import Problem
from judge.programs.crashes import printable
from judge.programs.program import Program
from judge.programs.sources import Source
from judge.results import Conflict, Failure
from judge.running.job import Job, Submission
from judge.running.subject import Observation, open_subject
from judge.values import replace

_ROUNDING = Comparison("float", 1e-6, 1e-6)
_TWIN_TIME, _TWIN_MEMORY = 3, 4  # times the solution's limits
_LONGEST_QUOTE = 40


@dataclass
class Runs:
    """Runs of a solution and of its twins. None is made twice, so a new one starts afresh."""

    job: Job
    submission: Submission
    conclusive: int = 0  # comparisons that had both outputs, so that a pass counts only those
    seconds_in_vain: float = 0.0  # spent on runs that ended badly
    _seen: dict[object, Observation] = field(default_factory=dict, init=False)

    @property
    def source(self) -> Source:
        return self.job.solution(self.submission).source

    def fresh(self) -> "Runs":
        is_fresh = self.submission.setup.cold
        return self if is_fresh else Runs(self.job, self.submission.with_setup(cold=True))

    def builds(self, twin: Source, sanitize: bool = False) -> bool:
        with suppress(JudgeError):  # a toolchain may lack what a twin needs
            return isinstance(self.job.programs.build(twin, sanitize), Program)
        return False

    def of(self, input: bytes, twin: Source | None = None, sanitize: bool = False) -> Observation:
        if (key := (input, twin, sanitize)) not in self._seen:
            job, setup = self.job, replace(self.submission.setup, sanitize=sanitize)
            if twin:
                seconds, memory = setup.limits.seconds, setup.limits.memory_mb
                limits = replace(
                    setup.limits, seconds=_TWIN_TIME * seconds, memory_mb=_TWIN_MEMORY * memory
                )
                setup = replace(setup, limits=limits)
            said = len(job.notices)
            subject = open_subject(job.problem, job.programs, twin or self.source, setup)
            began = time.monotonic()
            self._seen[key] = seen = subject.run([input])[0]
            self.seconds_in_vain += (time.monotonic() - began) * (seen.output is None)
            del job.notices[said:]  # how a twin runs is nothing to the user
        return self._seen[key]

    def wrong_answer(self, reason: str, input: bytes, twin: Source | None = None) -> Result:
        seen = self.of(input, twin).result
        return Result(Verdict.WA, reason, seen.run if seen else None)

    def differ(self, input: bytes, output: bytes | None, other: bytes | None) -> bool:
        """Whether the problem's own comparison shows that the two cannot both be right."""
        if output is None or other is None:
            return False
        self.conclusive += 1
        if output.split() == other.split():
            return False
        if compare(_ROUNDING, output, other).verdict is Verdict.AC and b"." in output + other:
            return False
        try:
            return self.job.check(input, output, other).verdict is not Verdict.AC
        except ProblemFailure:  # a checker may refuse `other` as an answer
            return False


class Check(ABC):
    name: ClassVar[str]
    compares_outputs: ClassVar[bool] = True
    # A right answer clears the solution, unless it may be right by luck.
    finds_luck: ClassVar[bool] = False
    needs_build: ClassVar[bool] = True

    @abstractmethod
    def applies(self, problem: Problem, source: Source) -> bool:
        """A quick look, in the main process."""

    @abstractmethod
    def obstacle(self, runs: Runs) -> Notice | None:
        """Build what is needed. The result says why the check cannot be made, if it cannot."""

    def reshaped(self, problem: Problem, input: bytes) -> bytes | None:
        """The legal input to try in place of this one. None if it could show nothing."""
        return input

    @abstractmethod
    def conflict(self, runs: Runs, input: bytes) -> Conflict | None:
        """How the solution disagrees with itself here. It depends only on the runs."""

    def may_explain(self, failure: Failure) -> bool:
        """Whether it is worth asking about a failure that was found in another way."""
        return failure.result.verdict in ABOUT_OUTPUT and failure.answer is not None

    def with_culprit(self, runs: Runs, input: bytes, conflict: Conflict) -> Conflict:
        """Name the variable, where that takes further work."""
        return conflict


def first_difference(one: bytes, other: bytes) -> tuple[str, str]:
    """Each output if it is short, or else the first word in which they differ."""
    texts = [b" ".join(each.split()) for each in (one, other)]
    if max(map(len, texts)) > _LONGEST_QUOTE:
        pairs = zip_longest(one.split(), other.split(), fillvalue=b"")
        texts = list(next((pair for pair in pairs if pair[0] != pair[1]), texts))
    first, second = (quote(text.decode(errors="replace")) or "nothing" for text in texts)
    return first, second


def quote(text: str) -> str:
    text = " ".join(text.split())
    return printable(text[:_LONGEST_QUOTE]) + "..." * (len(text) > _LONGEST_QUOTE)
