"""Timed runs, one at a time, and the verdicts that they lead to."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from judge.model import Verdict
from judge.problems.problem import Solution
from judge.results import Failure, Listener, Progress
from judge.running.executors.executor import Executor
from judge.search.options import Options
from judge.search.saving import save
from judge.workflows.bench import tasks
from judge.workflows.bench.results import Workload
from judge.workflows.bench.tasks import Pick, Prepared, Sample

T = TypeVar("T")


@dataclass(frozen=True)
class Failed:
    failure: Failure
    family: str = ""
    seconds: float = 0
    memory_mb: float = 0


@dataclass
class Session:
    executor: Executor
    listen: Listener
    workload: Workload
    seed: int
    options: Options = field(default_factory=lambda: Options(0))  # for where failures are saved
    solutions: list[Solution] = field(default_factory=list)  # those that were built
    failures: dict[str, Failed] = field(default_factory=dict)  # the first of each
    warnings: list[str] = field(default_factory=list)
    inputs: dict[Pick, Prepared | None] = field(default_factory=dict)
    judged: dict[str, set[Prepared]] = field(default_factory=dict)  # by solution
    surveyed: dict[tuple[str, str, int], tuple[Sample, float]] = field(default_factory=dict)

    @property
    def alive(self) -> list[Solution]:
        return [each for each in self.solutions if each.name not in self.failures]

    @property
    def cases(self) -> set[Prepared]:
        return set().union(*self.judged.values())

    def call(self, task: Callable[..., T], *args: object) -> T:
        return self.executor.submit(task, *args).result()

    def tell(self, stage: str, detail: str) -> None:
        self.listen(Progress(stage, len(self.cases), detail))

    def prepare(self, family: str, size: int) -> Prepared | None:
        pick = Pick(self.workload, family, size, self.seed)
        if pick not in self.inputs:
            self.inputs[pick] = self.call(tasks.prepare, pick)
        return self.inputs[pick]

    def measure(self, solution: Solution, family: str, size: int) -> Sample:
        """One fresh, checked run on a prepared input. A solution's first failure is its verdict."""
        pick, name = Pick(self.workload, family, size, self.seed), solution.name
        sample = self.call(tasks.time_once, solution.source, pick)
        timed_out = sample.failure is not None and sample.failure.result.verdict is Verdict.TLE
        if timed_out and Verdict.TLE not in solution.expected and name not in self.failures:
            sample = self.call(tasks.time_once, solution.source, pick, True)
            if sample.failure is None:
                self.warnings.append(f"{name} exceeded the time limit in one run on {pick.label}")
        if prepared := self.inputs[pick]:
            self.judged.setdefault(name, set()).add(prepared)
        if sample.failure is not None and name not in self.failures:
            failure = self._saved(sample.failure)
            self.failures[name] = Failed(failure, family, sample.seconds, sample.memory_mb)
        return sample

    def _saved(self, failure: Failure) -> Failure:
        try:
            return save(self.options.store, failure)
        except OSError as error:
            store = self.options.store
            self.warnings.append(f"cannot save counterexamples in {store}: {error.strerror}")
            return failure


@dataclass(frozen=True)
class Survey:
    """Every solution once on every family, at one size."""

    size: int
    samples: dict[tuple[str, str], Sample]  # by solution and family; only those that passed
    walls: dict[tuple[str, str], float]  # what each of them cost the benchmark
    preparing: float  # seconds spent on inputs and answers
    lengths: dict[str, int]  # of each family's input


def survey(session: Session, size: int, stage: str, seconds: float = math.inf) -> Survey:
    """No further family is begun once the runs that passed have taken `seconds`."""
    samples, lengths, preparing = {}, {}, 0.0
    walls: dict[tuple[str, str], float] = {}
    for family in session.workload.families:
        if not session.alive or (walls and preparing + sum(walls.values()) > seconds):
            break
        session.tell(stage, f"{family}, {session.workload.label(size)}")
        started = time.monotonic()
        prepared = session.prepare(family, size)
        preparing += time.monotonic() - started
        if prepared is None:
            continue
        lengths[family] = prepared.length
        for solution in session.alive:
            key = solution.name, family, size
            if key not in session.surveyed:
                started = time.monotonic()
                sample = session.measure(solution, family, size)
                session.surveyed[key] = sample, time.monotonic() - started
            if session.surveyed[key][0].failure is None:
                samples[key[:2]], walls[key[:2]] = session.surveyed[key]
    return Survey(size, samples, walls, preparing, lengths)
