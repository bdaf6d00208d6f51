"""What a job tells the main process about one solution: a suspect, or what a pass cost."""

from pathlib import Path

from msgspec import Struct

from judge.checkers.kinds import Checker
from judge.hard_inputs.recipe import Recipe
from judge.inputs.stages import Stage
from judge.model import Result
from judge.programs.sources import Source
from judge.results import Failure, Shrinking


class Suspect(Struct, frozen=True):
    """An input on which a solution seems to fail."""

    stage: Stage
    case: str
    input: bytes
    answer: bytes | None
    result: Result | None = None  # of a fresh run; None when only a warm one has been seen
    warm_output: bytes | None = None
    warm_answer: bool = False  # the answer too is yet to be confirmed
    checker: Checker | None = None
    generator: tuple[Source, int] | None = None  # the user's generator that made it, and its case
    file: Path | None = None  # it is in this file already, and needs no saving
    shrinking: Shrinking | None = None  # it was shrunk in an earlier run
    recipe: Recipe | None = None

    def failure(self, result: Result, nondeterministic: bool = False) -> Failure:
        """What the suspect becomes when a fresh run confirms it."""
        return Failure(
            result,
            self.stage,
            self.case,
            self.input,
            self.answer,
            shrinking=self.shrinking,
            nondeterministic=nondeterministic,
            input_file=self.file,
            checker=self.checker,
            recipe=self.recipe,
        )


class Usage(Struct, frozen=True):
    cpu_seconds: float
    memory_mb: float
    case: str
    printed: bool = False
    recipe: Recipe | None = None
    wall_seconds: float = 0
    result: Result | None = None  # only for a solution that keeps its output


def usage_of(result: Result, case: str, recipe: Recipe | None = None) -> Usage | None:
    if (run := result.run) is None:
        return None
    return Usage(
        run.cpu_seconds,
        run.memory_mb,
        case,
        bool(run.stdout[:4096].strip()),
        recipe,
        run.wall_seconds,
    )
