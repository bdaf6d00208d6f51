"""The state of one run in the main process, and the way from a suspect to a reported failure."""

from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from typing import Any, TypeVar

from judge.jobs.confirm import Cleared, confirm
from judge.jobs.explain import explain
from judge.jobs.suspects import Entry, Suspect, Usage, usage_of
from judge.model import Verdict
from judge.notices import Notice
from judge.problems.problem import Problem, Solution
from judge.results import Failure, Found, Listener, Note, Outcome, Progress
from judge.running.executors.executor import Executor
from judge.search.evidence import Evidence
from judge.search.options import Options
from judge.search.saving import save
from judge.search.seen import Seen

T = TypeVar("T")


@dataclass(eq=False)
class Contender:
    """One solution's progress."""

    solution: Solution
    entry: Entry
    skipped: str = ""
    suspected: bool = False  # it sits out, until it is cleared
    failure: Failure | None = None
    cases: Counter[str] = field(default_factory=Counter)
    slowest: Usage = field(default_factory=lambda: Usage(0, 0, ""))
    memory_mb: float = 0
    printed: bool = False

    @property
    def active(self) -> bool:
        return not (self.skipped or self.suspected or self.failure)

    def record(self, usage: Usage | None) -> None:
        if usage is not None:
            self.slowest = max(usage, self.slowest, key=lambda each: each.cpu_seconds)
            self.memory_mb = max(self.memory_mb, usage.memory_mb)
            self.printed |= usage.printed

    def outcome(self, interrupted: bool = False) -> Outcome:
        return Outcome(
            self.solution,
            self.entry.limits,
            self.failure,
            self.skipped,
            dict(+self.cases),
            self.slowest.cpu_seconds,
            self.memory_mb,
            self.slowest.case,
            interrupted and not (self.skipped or self.failure),
        )


class Hunt:
    def __init__(
        self,
        problem: Problem,
        options: Options,
        executor: Executor,
        listen: Listener,
        shrinks: bool,
    ) -> None:
        self.problem = problem
        self.options = options
        self.executor = executor
        self.listen = listen
        self.shrinks = shrinks
        self.contenders: list[Contender] = []
        self.seen = Seen()
        self.evidence = Evidence()
        self.warnings: list[str] = []
        self.confirming = 0
        self._confirming_alone = 0
        self.unexplained: dict[Contender, Failure] = {}  # confirmed, and being shrunk
        self._noted: set[Notice | str] = set()
        self._pending: dict[Future[Any], Callable[[Any], None]] = {}

    def active(self) -> list[Contender]:
        return [contender for contender in self.contenders if contender.active]

    @property
    def busy(self) -> int:
        return len(self._pending)

    @property
    def held_up(self) -> bool:
        """Confirming and shrinking leave no job for anything else."""
        taken = self.confirming + len(self.unexplained)
        return self._confirming_alone > 0 or taken >= self.executor.jobs

    def launch(
        self, task: Callable[..., T], *args: object, then: Callable[[T], None], alone: bool = False
    ) -> None:
        self._pending[self.executor.submit(task, *args, alone=alone)] = then

    def advance(self) -> None:
        """Wait a moment, and hand on whatever has finished."""
        done, _ = wait(self._pending, timeout=0.25, return_when=FIRST_COMPLETED)
        for future in [future for future in self._pending if future in done]:
            self._pending.pop(future)(future.result())

    def settle(self) -> None:
        """Wait until every suspect is cleared or reported."""
        while any(each.suspected and each.failure is None for each in self.contenders):
            self.advance()

    def progress(self, stage: str, detail: str = "") -> None:
        self.listen(Progress(stage, self.evidence.cases.total(), detail))

    def note(self, notes: Iterable[Notice | str]) -> None:
        for text in notes:
            if text not in self._noted:
                self._noted.add(text)
                self.listen(Note(text))

    def pursue(
        self,
        contender: Contender,
        suspect: Suspect,
        cleared: Callable[[Cleared], None] | None = None,
    ) -> None:
        """Confirm a suspect, then shrink and report it, while the others go on."""

        def decided(found: Suspect | Cleared) -> None:
            if isinstance(found, Suspect):
                self._explain(contender, found)
                return
            self.note(found.notes)
            contender.suspected = False
            contender.record(usage_of(found.result, suspect.case))
            if cleared is not None:
                cleared(found)

        def confirmed(found: Suspect | Cleared) -> None:
            self.confirming -= 1
            self._confirming_alone -= alone
            decided(found)

        contender.suspected = True
        result = suspect.result
        slow = result.verdict is Verdict.TLE if result else suspect.warm_output is None
        # Other jobs slow a run down, so it has the machine to itself before it is called TLE.
        alone = slow and Verdict.TLE not in contender.solution.expected
        if result is not None and not alone and not suspect.warm_answer:
            decided(suspect)
        else:
            self.confirming += 1
            self._confirming_alone += alone
            self.launch(confirm, contender.entry, suspect, then=confirmed, alone=alone)

    def _explain(self, contender: Contender, suspect: Suspect) -> None:
        def explained(found: tuple[Failure, tuple[str, ...]]) -> None:
            self.note(found[1])
            self.report(contender, found[0])

        # Kept at once, so that an interrupted run still reports it.
        assert suspect.result is not None
        self.unexplained[contender] = Failure(
            suspect.result,
            suspect.stage,
            suspect.case,
            suspect.input,
            suspect.answer,
            shrinking=suspect.shrinking,
            input_file=suspect.file,
        )
        self.launch(
            explain, contender.entry, suspect, self.options.seed, self.shrinks, then=explained
        )

    def report(self, contender: Contender, failure: Failure) -> None:
        self.unexplained.pop(contender, None)
        if failure.stage != "build":
            try:
                failure = save(self.options.store, failure)
            except OSError as error:
                self.note(
                    [f"cannot save counterexamples in {self.options.store}: {error.strerror}"]
                )
        contender.failure = failure
        contender.record(usage_of(failure.result, failure.case))
        self.listen(Found(contender.outcome()))
