"""The InputSource seam: case k of a stage depends on the problem, the seed and k alone.

A source is a Listing if it has a few cases, each worth a fresh process, and a Stream if it has an
endless supply of small ones. To add one, write the class in a module here and name it in `stages`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, ClassVar, NamedTuple

from msgspec import Struct

from judge.format.generating.extremes import name_as_measured
from judge.format.generating.sizes import Size
from judge.hard_inputs.recipe import Recipe
from judge.inputs.stages import Stage
from judge.notices import Notice
from judge.options import Options
from judge.problems.problem import CaseFile, Problem
from judge.programs.sources import Source
from judge.running.job import Job

InJob = Callable[[Callable[[Job], Any]], Any]  # runs a function in a job, and waits for its result

_NO_FILE = CaseFile("", None, verbatim=True)


@dataclass(frozen=True)
class InputSource:
    """A source of inputs.

    It is pickled with each task, so state between cases goes in `job.kept`.
    """

    stage: Stage
    options: Options

    def applies(self, problem: Problem) -> bool:
        return problem.format is not None


class MadeInput(NamedTuple):
    """An input, with its size if that was measured while its values were at hand."""

    input: bytes | None  # None if the problem allows no such input
    size: Size | None = None
    is_lowered: bool = False  # its values were held down, to keep the bounds on the answer


class Case(Struct, frozen=True):
    """One input of a Listing."""

    stage: Stage
    name: str
    # A large one is made in its job.
    input: bytes | MadeInput | Callable[[Job], MadeInput | bytes | None]
    answer: bytes | None = None  # None: ask the reference
    file: CaseFile = _NO_FILE  # where it was read, which says how far it can be trusted
    original: "Case | None" = None  # the legal input that it was shrunk from
    is_largest: bool = False  # meant to be the largest; only a measurement shows that it is
    recipe: Recipe | None = None  # its recipe, if the stage `slowest` made it
    only_for: int | None = None  # the place of the one solution that is judged on it

    @property
    def is_own(self) -> bool:
        """Whether the case came with the problem, or from the user."""
        return self.stage not in (Stage.SAVED, Stage.LARGE, Stage.SLOWEST)

    def shown_name(self, is_largest: bool = False) -> str:
        return name_as_measured(self.name, is_largest) if self.stage is Stage.LARGE else self.name

    def make(self, job: Job) -> bytes | None:
        """Make the input. None if the problem allows no such input."""
        return self.made(job).input

    def made(self, job: Job) -> MadeInput:
        found = self.input(job) if callable(self.input) else self.input
        return found if isinstance(found, MadeInput) else MadeInput(found)


class Listing(InputSource, ABC):
    @abstractmethod
    def cases(self, problem: Problem, in_job: InJob) -> Iterator[Case]:
        """One round of cases. This runs in the main process, which starts no program itself."""

    def observe(self, unanswered: Collection[str]) -> "Listing | None":
        """The source of a further round, given the cases that the reference was too slow for.

        It is asked only once the whole round is judged, so the number of jobs cannot change it.
        """
        return None


class DrawnInput(NamedTuple):
    """One step of a Stream."""

    input: bytes | None  # None: this step gave no legal input
    number: int  # of the case within its stage, as `judge gen --index` takes it
    generator: tuple[Source, int] | None = None  # the user's own that made it, and its case
    # Only an enumeration sets this: it has given every input of a smaller size. inf at its end.
    covered: float | None = None
    is_news: bool = False  # it took a solution down a new branch


class Stream(InputSource, ABC):
    asks_reference: ClassVar[bool] = False  # its inputs depend on the reference's answers

    def takes(self, problem: Problem, k: int) -> bool:
        """A stage's streams share its steps: each goes to the first that takes it and draws."""
        return True

    @abstractmethod
    def draw(self, job: Job, k: int, easy: bool) -> DrawnInput | None:
        """Make step k. With `easy`, it replaces an input that the reference was too slow for."""

    def warnings(self, job: Job) -> list[Notice]:
        """What is wrong with the source itself. It is asked once, before the search."""
        return []


def listings(stage: Stage, problem: Problem, options: Options) -> list[Listing]:
    return [each for each in _sources(stage, problem, options) if isinstance(each, Listing)]


def streams(stage: Stage, problem: Problem, options: Options) -> list[Stream]:
    return [each for each in _sources(stage, problem, options) if isinstance(each, Stream)]


def draw(job: Job, sources: list[Stream], k: int, easy: bool = False) -> DrawnInput:
    """Step k of the stage that has these streams."""
    for source in sources:
        if source.takes(job.problem, k) and (drawn := source.draw(job, k, easy)):
            return drawn
    return DrawnInput(None, k)


def _sources(stage: Stage, problem: Problem, options: Options) -> list[InputSource]:
    made = (resolve_name(f"judge.inputs.{name}")(stage, options) for name in stage.sources)
    return [source for source in made if source.applies(problem)]
