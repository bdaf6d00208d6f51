"""A solution while it is being judged."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from judge.inputs.stages import Stage
from judge.notices import Notice
from judge.problems.problem import Solution
from judge.results import Failure, Outcome, SlowestRecipe
from judge.running.job import Submission
from judge.tasks.suspects import Usage

_SLOW_ON_SMALL, _SLOW_ON_LARGE = 1.0, 4.0  # seconds for one run


@dataclass(eq=False)
class SolutionState:
    solution: Solution
    submission: Submission
    skipped: Notice | None = None
    suspected: bool = False  # it is not judged further until its suspect is cleared
    is_aside: bool = False  # it waits while others are judged
    is_slow: bool = False  # one of its runs has kept the others waiting
    failure: Failure | None = None
    slowest: Usage = field(default_factory=lambda: Usage(0, 0, ""))
    memory_mb: float = 0
    printed: bool = False
    hardest: SlowestRecipe | None = None
    checked: Counter[str] = field(default_factory=Counter)  # as in Outcome
    unchecked: dict[str, Notice] = field(default_factory=dict)

    @property
    def active(self) -> bool:
        return not (self.skipped or self.suspected or self.is_aside or self.failure)

    def record(self, usage: Usage | None, is_large: bool = False) -> None:
        if usage is not None:
            self.slowest = max(usage, self.slowest, key=lambda each: each.cpu_seconds)
            self.memory_mb = max(self.memory_mb, usage.memory_mb)
            self.is_slow |= usage.wall_seconds > (_SLOW_ON_LARGE if is_large else _SLOW_ON_SMALL)
            self.printed |= usage.printed
            if usage.recipe and usage.cpu_seconds >= (
                self.hardest.cpu_seconds if self.hardest else 0
            ):
                self.hardest = SlowestRecipe(usage.recipe, usage.case, usage.cpu_seconds)

    def outcome(self, cases: Mapping[Stage, int], interrupted: bool = False) -> Outcome:
        return Outcome(
            self.solution,
            self.submission.setup.limits,
            self.failure,
            self.skipped,
            cases,
            self.slowest.cpu_seconds,
            self.memory_mb,
            self.slowest.case,
            interrupted and not (self.skipped or self.failure),
            self.hardest,
            dict(+self.checked),
            dict(self.unchecked),
        )
