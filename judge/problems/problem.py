"""One Problem, whichever tool's folder it came from."""

import re
from functools import cached_property
from pathlib import Path

from msgspec import Struct, field

from judge.checkers.checktestdata import ScriptValidator
from judge.checkers.compare import JSON_TOLERANCE
from judge.checkers.kinds import Checker, Comparison, JsonComparison, Partial, Tool
from judge.checkers.stand_in import uses_stand_in
from judge.describe.validator.result import Derived
from judge.format.answers import broken_bound
from judge.format.spec import Format
from judge.model import Limits, Verdict
from judge.notices import Notice
from judge.problems.describer import choose_describer
from judge.problems.knowledge import Doubts, Knowledge, Provenance, knowledge_from
from judge.programs.file_io.task_files import TaskFiles
from judge.programs.sites.profiles import Site
from judge.programs.sources import Source
from judge.signature import Signature

ADHOC = "adhoc"
PASSES = frozenset({Verdict.AC})
DEFAULT_LIMITS = Limits(seconds=2.0, memory_mb=256)


class CaseFile(Struct, frozen=True):
    """A fixed input. Its files are read only when it is judged."""

    name: str
    input: Path | None  # None: the problem has no input
    answer: Path | None = None  # None: ask the reference
    checker: Checker | None = None  # in place of the problem's
    verbatim: bool = False  # give the bytes as they are, without tidying line ends
    given: bool = False  # the user named this file, and it has to be legal
    borrowed: bool = False  # it was saved under other options
    may_be_illegal: bool = False  # it counts only where a format or a validator accepts it
    original: "CaseFile | None" = None  # the generator's input that it was shrunk from
    written: tuple[str, str | None] | None = None  # an input and its answer that have no files
    notice: Notice | None = None  # what to say if it is judged

    @property
    def has_answer(self) -> bool:
        return self.answer is not None or bool(self.written and self.written[1] is not None)


class Solution(Struct, frozen=True):
    source: Source
    expected: frozenset[Verdict] = PASSES
    tolerated: frozenset[Verdict] = frozenset()  # failures to pass over on the way to `expected`
    named: bool = False  # the user named this very file, so it may not be skipped

    @property
    def name(self) -> str:
        return self.source.name


class Needs(Struct, frozen=True):
    """What a statement leaves for the user to supply: a checker, an interactor or a format."""

    many_answers: str = ""  # the sentence that allows several outputs
    interactive: bool = False
    no_format: str = ""  # why the layout could not be told


class Problem(Struct, frozen=True, dict=True):
    id: str
    limits: Limits = DEFAULT_LIMITS
    title: str = ""
    url: str = ""
    site: Site | None = None  # whose rules the solutions are built and timed by
    files: TaskFiles = field(default_factory=TaskFiles)  # in place of stdin and stdout
    exact_time: bool = False  # no language allowance is added
    exact_memory: bool = False
    states_time: bool = False  # its description gives the time limit
    states_memory: bool = False  # its description gives the memory limit
    reference: Source | None = None
    brute_force: bool = False  # the reference may be too slow for large inputs
    reference_seconds: float | None = None  # the user's time limit for the reference on each input
    other_references: tuple[Source, ...] = ()  # the right solutions that it came with
    is_imported: bool = False  # it is a library's or a package's, and not the user's own
    format: Format | None = None
    signature: Signature | None = None  # if its solutions are functions; see functions.py
    derived: Derived | None = None  # what the `describer` has shown, once it has been asked
    own_statement: Path | None = None  # a package's, for when nothing else describes its input
    samples: tuple[CaseFile, ...] = ()
    kept_tests: tuple[CaseFile, ...] = ()  # what --keep has added to the user's; no samples
    generators: tuple[Source, ...] = ()  # take a seed, or expose a Hypothesis strategy
    fixed_generators: tuple[tuple[Source, Path | None], ...] = ()  # one input each; its answer
    families: Source | None = None  # worst.py
    drawing: Source | None = None  # draw.py
    checker: Checker = field(default_factory=Comparison)
    compare: str = ""  # the mode that the user or the statement has named, if one has
    validators: tuple[Tool, ...] = ()
    interactor: Tool | None = None
    solutions: tuple[Solution, ...] = ()
    notes: tuple[Notice, ...] = ()  # what the user should know about how it was read
    provenance: Provenance = field(default_factory=Provenance)
    needs: Needs = Needs()
    # The samples are the problem's whole test set, so they must catch every known-bad solution.
    complete_tests: bool = False
    # When set, the time limit is the slowest run times this, rounded up to `time_step`.
    time_multiplier: float | None = None
    time_step: float = 1.0
    # Those runs, which stay the same whichever solutions and cases are chosen for judging.
    timed_sources: tuple[Source, ...] = ()
    timed_cases: tuple[CaseFile, ...] = ()

    @property
    def is_adhoc(self) -> bool:
        """Whether it was made of options. Its id then only names its folder in .judge/."""
        return bool(re.fullmatch(rf"{ADHOC}-[0-9a-f]{{6}}", self.id))

    @property
    def shown_id(self) -> str:
        return "this problem" if self.is_adhoc else self.id

    @property
    def reference_may_be_slow(self) -> bool:
        return self.brute_force or self.reference_seconds is not None

    @property
    def has_no_answers(self) -> bool:
        """Nothing can say what the answer to a generated input is."""
        return self.reference is None and self.interactor is None

    @property
    def checker_stands_alone(self) -> bool:
        """Whether the checker needs no answer. It then gets the output in the answer's place."""
        return self.has_no_answers and isinstance(self.checker, Tool)

    @cached_property
    def describer(self) -> Tool | None:
        """The validator that a description is to come from, or has come from."""
        if self.format and self.derived is None:
            return None
        return choose_describer(self.validators, bool(self.generators))

    @property
    def format_is_its_validator(self) -> bool:
        """The format is an exact translation of the only validator, which is slow to ask."""
        is_script = len(self.validators) == 1 and isinstance(self.describer, ScriptValidator)
        is_exact = self.derived is not None and self.derived.is_complete
        return is_script and is_exact and self.provenance.correction is None

    @property
    def awaits_description(self) -> bool:
        return self.derived is None and self.describer is not None

    @cached_property
    def knowledge(self) -> Knowledge:
        is_trusted = not (self.reference_may_be_slow or self.interactor)
        return knowledge_from(
            self.provenance,
            bounds_answer=self.bounds_answer,
            has_validator=bool(self.validators),
            has_samples=bool(self.samples),
            has_generators=bool(self.generators),
            has_trusted_reference=self.reference is not None and is_trusted,
            draws_from_validator=self.describer is not None,
        )

    @property
    def bounds_answer(self) -> bool:
        return bool(self.format and self.format.answer_bounds)

    def broken_bound(self, answer: bytes | None) -> str | None:
        """The constraint on the answer that a number in this text breaks, if one does."""
        if self.format is None or not self.bounds_answer or answer is None:
            return None
        bound = broken_bound(self.format, answer.decode(errors="replace"))
        return bound.text if bound else None

    @property
    def doubts(self) -> Doubts:
        return self.provenance.doubts

    @property
    def references(self) -> tuple[Source, ...]:
        others = (each for each in self.other_references if each != self.reference)
        return (self.reference, *others) if self.reference else ()

    @property
    def tolerance(self) -> float | None:
        checker = self.checker
        if isinstance(checker, Comparison) and checker.mode == "float":
            return checker.absolute or checker.relative or 0.0
        if isinstance(checker, JsonComparison) and checker.absolute != JSON_TOLERANCE:
            return checker.absolute
        return None

    @property
    def needs_interactor(self) -> bool:
        return self.needs.interactive or self.interactor is not None

    @property
    def needs_checker(self) -> bool:
        has_many = bool(self.needs.many_answers) or isinstance(self.checker, Tool | Partial)
        return has_many and not self.needs_interactor

    @property
    def lacks_interactor(self) -> bool:
        return self.needs.interactive and self.interactor is None

    @property
    def lacks_checker(self) -> bool:
        return self.needs_checker and isinstance(self.checker, Comparison)

    @property
    def is_compared_in_part(self) -> bool:
        """Several outputs are right, and only what they share is compared. That may be nothing."""
        return isinstance(self.checker, Partial) and self.interactor is None

    @property
    def compares_nothing(self) -> bool:
        checker = self.checker
        return isinstance(checker, Partial) and not checker.determined and not self.interactor

    def lacking(self) -> list[Notice]:
        """The programs without which no solution can be judged in full."""
        if self.lacks_checker:
            return [Notice("needs checker", sentence=self.needs.many_answers, parts=self.compare)]
        return [Notice("needs interactor")] if self.lacks_interactor else []

    def cautions(self) -> list[Notice]:
        """What a command that judges nothing should say of the description."""
        return [*self.remarks, *self.open_questions(), *self.lacking()]

    def open_questions(self) -> list[Notice]:
        """What its statement did not settle about the input."""
        why = self.needs.no_format
        return [*([Notice("no layout", why=why)] if why else []), *self.doubts.notices()]

    @property
    def remarks(self) -> tuple[Notice, ...]:
        """Where its constraints, or its validators, may not say what was meant."""
        names = (each.source.name for each in self.validators if uses_stand_in(each.source))
        stand_ins = (Notice("stand-in validates", name=name) for name in names)
        return (*(self.format.remarks if self.format else ()), *stand_ins)
