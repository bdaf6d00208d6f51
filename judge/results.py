"""What the workflows return, and the events that they emit on the way."""

from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec import Struct, field

from judge.checkers.compare import Difference
from judge.checkers.kinds import Checker
from judge.drawing import Picture
from judge.hard_inputs.recipe import Recipe
from judge.inputs.stages import Stage
from judge.model import Limits, Result, SourceLine, Verdict
from judge.notices import Notice
from judge.problems.knowledge import Doubts
from judge.problems.problem import Problem, Solution


class Shrinking(Struct, frozen=True):
    original: bytes
    steps: int  # inputs tried
    minimal: bool = False  # every smaller legal input was tried, and none fails
    inferred: bool = False  # the result may be illegal, so the original is kept too
    original_file: Path | None = None
    original_answer: bytes | None = None


class Growth(Struct, frozen=True):
    """How the cost of a recipe grows with its largest dimension, where that could be measured."""

    example: bytes  # a small instance; empty if there is none
    dimension: str = ""
    power: float = 0
    over_from: int = 0  # about where the dimension takes it past the limit


class SlowestRecipe(Struct, frozen=True):
    """The recipe that a solution was slowest on."""

    recipe: Recipe
    words: str
    cpu_seconds: float


class OutputFiles(Struct, frozen=True):
    """The files that hold what a run printed, where that is too long to be shown whole."""

    stdout: Path | None = None
    stderr: Path | None = None


class Facts(Struct, frozen=True):
    """What holds in every failing input that was tried."""

    facts: tuple[Notice, ...]
    tried: int
    failing: int
    is_exact: bool  # and no passing input has them all
    is_proven: bool  # every legal input was tried


class LikelyLine(Struct, frozen=True):
    line: SourceLine
    # The line as corrected, perhaps with a new one beside it. A fresh search has not refuted it.
    edit: str | None = None
    agreed_on: int = 0  # inputs of that search


class BusiestLine(Struct, frozen=True):
    """Where a solution that is too slow does most of its work."""

    line: SourceLine
    grows_with: tuple[str, ...] = ()  # variables of the input


class Conflict(Struct, frozen=True):
    """How a solution disagrees with itself on one input."""

    check: str  # the name of the self-check
    result: Result
    # Two outputs, each with a label, the more credible one first. A crash has none.
    sides: tuple[tuple[str, bytes], ...] = ()


class Causes(Struct, frozen=True):
    """What is found out about a failure after it has been shown."""

    sanitized: Result | None = None  # the crash that sanitizers make of it
    facts: Facts | None = None
    lines: tuple[LikelyLine, ...] | None = None  # best first; None without --why
    shortfall: Notice | None = None  # why --why has no edit to suggest
    conflict: Conflict | None = None
    busiest: BusiestLine | None = None


class Failure(Struct, frozen=True):
    """A confirmed counterexample. For CE the stage is BUILD and there is no input."""

    result: Result
    stage: Stage
    case: str  # which one: a sample's name, "case 41", "snake, 1000×1000"
    input: bytes = b""
    answer: bytes | None = None  # None: the reference was too slow, or there is none
    difference: Difference | None = None
    shrinking: Shrinking | None = None
    pictures: tuple[Picture, ...] = ()
    nondeterministic: bool = False  # fresh runs on this input do not all agree
    input_file: Path | None = None  # None: it could not be saved
    checker: Checker | None = None  # the case's own, in place of the problem's
    doubts: Doubts = field(default_factory=Doubts)  # what to check the input against
    is_like_samples: bool = False  # it keeps what they share, in what the doubts are about
    recipe: Recipe | None = None  # the recipe of the input as it was found
    growth: Growth | None = None
    hint: Notice | None = None  # the next step, if this may be no mistake at all
    is_sanitized: bool = False  # it shows in a build with sanitizers
    kept: OutputFiles = field(default_factory=OutputFiles)
    causes: Causes = Causes()
    conflict: Conflict | None = None  # if a self-check found it; it then has no answer

    @property
    def is_doubtful(self) -> bool:
        """Too little suggests that the input meets what was left unread, assumed or unchecked.

        It takes two witnesses: being like the samples, and a reference that could answer it.
        """
        is_vouched_for = self.is_like_samples and self.answer is not None
        return bool(self.doubts.answer) or (bool(self.doubts) and not is_vouched_for)

    @property
    def is_guessed(self) -> bool:
        """Whether the input was shrunk with no format, and so may be illegal."""
        return self.shrinking is not None and self.shrinking.inferred


class Row(Struct, frozen=True):
    """One stored case, in a run that shows them all. Long texts are cut to their start."""

    name: str
    result: Result
    is_compared: bool  # it has an answer, or a checker that needs none
    kept: OutputFiles = field(default_factory=OutputFiles)
    failure: Failure | None = None  # for the first few that fail
    has_free_part: bool = False  # it differs from the answer only in what was not compared


class Disagreement(Struct, frozen=True):
    """An input on which solutions print different things, with nothing to say which is right."""

    input: bytes
    sides: tuple[tuple[tuple[str, ...], bytes], ...]  # the solutions' names, and their output
    input_file: Path | None = None


class Outcome(Struct, frozen=True):
    solution: Solution
    limits: Limits  # with the language's allowance
    failure: Failure | None = None
    skipped: Notice | None = None  # why it was not run at all
    cases: Mapping[Stage, int] = field(default_factory=dict)  # distinct inputs judged, by stage
    cpu_seconds: float = 0.0  # the most that a fresh run took
    memory_mb: float = 0.0
    slowest_case: str = ""
    unfinished: bool = False  # the run was interrupted while it was still being judged
    hardest: SlowestRecipe | None = None
    checked: Mapping[str, int] = field(default_factory=dict)  # inputs, by self-check
    unchecked: Mapping[str, Notice] = field(default_factory=dict)  # why one could not be made

    @property
    def verdict(self) -> Verdict:
        return self.failure.result.verdict if self.failure else Verdict.AC

    @property
    def as_declared(self) -> bool:
        return self.verdict in self.solution.expected


class Coverage(Struct, frozen=True):
    """How much a pass is worth."""

    cases: Mapping[Stage, int] = field(default_factory=dict)  # distinct inputs, by stage
    tiny: Notice | None = None  # how far the exhaustive stage got
    answers: tuple[tuple[str, int], ...] = ()  # the commonest in the search, abridged, with counts
    answered: int = 0  # out of this many
    distinct_answers: int = 0  # counted up to 1,000
    recipes: int = 0  # recipes that were scored


class Matrix(Struct, frozen=True):
    """Each counterexample tried on every solution."""

    inputs: tuple[Failure, ...]
    # Solutions that fail on the same inputs with the same outputs: their names, and their results.
    groups: tuple[tuple[tuple[str, ...], tuple[Result, ...]], ...]


class Report(Struct, frozen=True):
    problem: Problem
    seed: int
    seconds: float
    outcomes: tuple[Outcome, ...]
    coverage: Coverage
    complete: bool  # so thorough that every known-bad solution had to be caught
    warnings: tuple[Notice, ...] = ()  # for the summary; notes emitted on the way are not repeated
    matrix: Matrix | None = None
    interrupted: bool = False
    gaps: tuple[Notice, ...] = ()  # what the passes lacked
    notes: tuple[Notice, ...] = ()  # notes that were emitted on the way
    rows: tuple[Row, ...] = ()
    disagreements: tuple[Disagreement, ...] = ()

    @property
    def cases(self) -> int:
        return sum(self.coverage.cases.values())

    def is_fine(self, outcome: Outcome) -> bool:
        not_exposed = outcome.failure is None and (self.interrupted or not self.complete)
        return bool(outcome.skipped) or outcome.as_declared or not_exposed

    @property
    def exit_code(self) -> int:
        is_fine = all(map(self.is_fine, self.outcomes)) and not self.disagreements
        return 130 if self.interrupted else int(not is_fine)


class Progress(Struct, frozen=True):
    stage: str  # a stage, or some other step of the work
    cases: int
    detail: str = ""


class Note(Struct, frozen=True):
    notice: Notice


class Preliminary(Struct, frozen=True):
    """A failure that is certain, but takes a while to shrink or to measure. `Found` follows."""

    outcome: Outcome


class Found(Struct, frozen=True):
    outcome: Outcome


class Settled(Struct, frozen=True):
    """No failure will change any more, so all can be shown while their causes are looked for."""

    outcomes: tuple[Outcome, ...]


class Explained(Struct, frozen=True):
    outcome: Outcome


Event = Progress | Note | Preliminary | Found | Row | Settled | Explained
Listener = Callable[[Event], None]
