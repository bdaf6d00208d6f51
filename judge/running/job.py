"""What every task gets: the problem, and the means to run its programs."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, TypeVar

from msgspec import Struct

from judge.checkers.kinds import Checker
from judge.checkers.tools import check, validate
from judge.describe.validator.result import Derived
from judge.errors import ProblemFailure
from judge.format.text import IllegalInput, allow_long_integers, read
from judge.model import Result
from judge.notices import Notice
from judge.problems.derived import with_derived
from judge.problems.problem import Problem, Solution
from judge.programs.file_io.path_guard import without_outside_paths
from judge.running.programs import Programs
from judge.running.reference import Reference
from judge.running.subject import Setup, Subject, open_subject
from judge.values import replace

T = TypeVar("T")

_WARM_BYTES = 100_000


class Submission(Struct, frozen=True):
    """A solution as a task gets it: its index among the problem's, and its limits."""

    index: int
    setup: Setup
    keeps_output: bool = False  # of the listed cases that it passes
    edited: str | None = None  # a text that is run in place of the solution's own

    def with_setup(self, **changes: Any) -> "Submission":
        return replace(self, setup=replace(self.setup, **changes))


class Job:
    def __init__(self, problem: Problem) -> None:
        allow_long_integers()
        self.problem = problem
        self.notices: list[Notice] = []  # they go to the main process with the task's result
        self.programs = Programs(self.notices)
        self.reference = Reference(problem, self.programs)
        self.cleanup = ExitStack()
        self.cleanup.callback(self.programs.close)
        self._kept: dict[object, Any] = {}

    def adopt(self, derived: Derived | None) -> None:
        """The one change that a problem can have during a run: it gets its description."""
        if derived is not None and self.problem.derived is None:
            self.problem = with_derived(self.problem, derived)
            self.reference = Reference(self.problem, self.programs)

    def close(self) -> None:
        self.cleanup.close()

    def take_notices(self) -> list[Notice]:
        taken, self.notices[:] = self.notices.copy(), []
        return taken

    def kept(self, make: Callable[["Job"], T]) -> T:
        """`make(job)`, made once in this job, for a module that keeps state from task to task."""
        if make not in self._kept:
            self._kept[make] = make(self)
        found: T = self._kept[make]
        return found

    def solution(self, submission: Submission) -> Solution:
        solution = self.problem.solutions[submission.index]
        if submission.edited is None:
            return solution
        text = without_outside_paths(solution.source, submission.edited)
        return replace(solution, source=replace(solution.source, text=text))

    def subject(self, submission: Submission) -> Subject:
        return open_subject(
            self.problem, self.programs, self.solution(submission).source, submission.setup
        )

    def check(
        self, input: bytes, output: bytes, answer: bytes, checker: Checker | None = None
    ) -> Result:
        return check(checker or self.problem.checker, self.programs.runner, input, output, answer)

    def rejection(self, input: bytes) -> str | None:
        """Why the problem's format or validators reject an input, if they do."""
        return self.format_rejection(input) or self.validators_rejection(input)

    def format_rejection(self, input: bytes) -> str | None:
        # A format that is derived from a validator may allow less than the validator does.
        if self.problem.format and (
            self.problem.derived is None or self.problem.provenance.correction
        ):
            try:
                read(self.problem.format, input.decode("utf-8", "replace"))
            except IllegalInput as error:
                return str(error)
        return None

    def validators_rejection(self, input: bytes) -> str | None:
        runner = self.programs.runner
        rejections = (validate(tool, runner, input) for tool in self.problem.validators)
        return next((rejection for rejection in rejections if rejection is not None), None)

    def seems_legal(self, input: bytes, may_be_strict: bool = False) -> bool:
        """Whether the validators accept it. Warm ones are asked, so this only searches.

        With `may_be_strict`, a refusal is not confirmed either: it may have been a crash.
        """
        try:
            return self._seems_legal(input, may_be_strict)
        except ProblemFailure:
            # Its author may have tried it only on what the generators make. Those inputs are
            # checked again with `rejection`, which reports the failure.
            if self.problem.derived and self.problem.generators:
                return False
            raise

    def _seems_legal(self, input: bytes, may_be_strict: bool) -> bool:
        if not (validators := self.problem.validators):
            return True
        if len(input) < _WARM_BYTES:
            said = [self.programs.validates_warm(each, input) for each in validators]
            if all(said) or (may_be_strict and False in said):
                return all(said)
        return self.validators_rejection(input) is None


def with_notices(
    job: Job, task: Callable[..., T], *args: object, derived: Derived | None = None
) -> tuple[T, list[Notice]]:
    """Run a task, and return with its result what it had to tell the user."""
    job.adopt(derived)
    return task(job, *args), job.take_notices()
