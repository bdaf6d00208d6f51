"""Timed runs, one at a time. A run that fails is investigated as in any other judging."""

import math
import time
from dataclasses import dataclass, field

from msgspec import Struct

from judge.inputs.families import Workload
from judge.model import Result, Verdict
from judge.notices import Notice
from judge.results import Progress
from judge.search.judging import Judging
from judge.search.solution_state import SolutionState
from judge.tasks.suspects import Suspect
from judge.tasks.timing import InputChoice, Prepared, prepare, time_once


class Sample(Struct, frozen=True):
    verdict: Verdict
    seconds: float = 0
    memory_mb: float = 0


@dataclass
class Stopwatch:
    judging: Judging
    workload: Workload
    failed_on: dict[SolutionState, str] = field(default_factory=dict)  # the family
    inputs: dict[InputChoice, Prepared | None] = field(default_factory=dict)
    judged: dict[SolutionState, set[Prepared]] = field(default_factory=dict)
    surveyed: dict[tuple[SolutionState, str, int], tuple[Sample, float]] = field(
        default_factory=dict
    )

    @property
    def alive(self) -> list[SolutionState]:
        return self.judging.active()

    @property
    def cases(self) -> set[Prepared]:
        return set().union(*self.judged.values())

    def tell(self, step: str, detail: str) -> None:
        self.judging.dispatcher.listen(Progress(step, len(self.cases), detail))

    def prepare(self, family: str, size: int) -> Prepared | None:
        pick = self._pick(family, size)
        if pick not in self.inputs:
            self.inputs[pick] = self.judging.dispatcher.call(prepare, pick)
        return self.inputs[pick]

    def measure(self, state: SolutionState, family: str, size: int) -> Sample:
        """One fresh, checked run on a prepared input. A solution's first failure is its verdict."""
        pick = self._pick(family, size)
        found = self.judging.dispatcher.call(time_once, state.submission, pick)
        if prepared := self.inputs[pick]:
            self.judged.setdefault(state, set()).add(prepared)
        result = self._decide(state, found, family) if isinstance(found, Suspect) else found
        if result.run is None:
            return Sample(result.verdict)
        return Sample(result.verdict, result.run.cpu_seconds, result.run.memory_mb)

    def _decide(self, state: SolutionState, suspect: Suspect, family: str) -> Result:
        assert suspect.result is not None
        if state.failure:  # it is only climbing to see where it fails
            return suspect.result
        if cleared := self.judging.triage.decide(state, suspect):
            name = state.solution.name
            self.judging.warnings.append(Notice("timed out once", name=name, case=suspect.case))
            return cleared.result
        self.failed_on[state] = family
        return suspect.result

    def _pick(self, family: str, size: int) -> InputChoice:
        return InputChoice(self.workload, family, size, self.judging.options.seed)


class Survey(Struct, frozen=True):
    """Every solution once on every family, at one size."""

    size: int
    samples: dict[
        tuple[SolutionState, str], Sample
    ]  # by solution and family; only those that passed
    walls: dict[tuple[SolutionState, str], float]  # what each of them cost the benchmark
    preparing: float  # seconds spent on inputs and answers
    lengths: dict[str, int]  # of each family's input


def survey(stopwatch: Stopwatch, size: int, stage: str, seconds: float = math.inf) -> Survey:
    """No further family is begun once the runs that passed have taken `seconds`."""
    samples, lengths, preparing = {}, {}, 0.0
    walls: dict[tuple[SolutionState, str], float] = {}
    for family in stopwatch.workload.families:
        if not stopwatch.alive or (walls and preparing + sum(walls.values()) > seconds):
            break
        stopwatch.tell(stage, f"{family}, {stopwatch.workload.label(size)}")
        started = time.monotonic()
        prepared = stopwatch.prepare(family, size)
        preparing += time.monotonic() - started
        if prepared is None:
            continue
        lengths[family] = prepared.length
        for state in stopwatch.alive:
            key = state, family, size
            if key not in stopwatch.surveyed:
                started = time.monotonic()
                sample = stopwatch.measure(state, family, size)
                stopwatch.surveyed[key] = sample, time.monotonic() - started
            if stopwatch.surveyed[key][0].verdict is Verdict.AC:
                samples[key[:2]], walls[key[:2]] = stopwatch.surveyed[key]
    return Survey(size, samples, walls, preparing, lengths)
