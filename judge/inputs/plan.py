"""The search as one sequence of positions, at which the searched stages take turns."""

from collections.abc import Iterator, Mapping
from contextlib import nullcontext, suppress
from functools import cached_property
from itertools import islice

from msgspec import Struct, field

from judge.errors import ProblemFailure
from judge.inputs.own_generators import OPENING
from judge.inputs.source import DrawnInput, Stream, draw, streams
from judge.inputs.stages import Kind, Stage
from judge.notices import Notice
from judge.options import Options
from judge.problems.problem import Problem
from judge.running.job import Job
from judge.running.reference_budget import StartUp

_TINY_STEPS, _SMALL_STEPS = 30, 5  # how far to look for an input to measure the reference on


class SearchPlan(Struct, frozen=True, dict=True):
    streams: Mapping[Stage, list[Stream]]
    cold: bool = False
    start_up: StartUp = field(default_factory=StartUp)  # the reference's
    opening: int = 0  # so many positions are the own generators', which need no description

    def step_at(self, position: int) -> tuple[Stage, int]:
        if position < self.opening:
            return Stage.SMALL, position
        turns, place = divmod(position - self.opening, len(self._turn))
        stage, share, first = self._turn[place]
        return stage, turns * share + first

    def draw(self, job: Job, position: int, easy: bool = False) -> DrawnInput:
        stage, k = self.step_at(position)
        return draw(job, self.streams[stage], k, easy)

    @cached_property
    def _turn(self) -> list[tuple[Stage, int, int]]:
        """For each place in a turn: its stage, that one's share, and its step in the first turn."""
        return [
            (stage, stage.share, offset + self.opening * (stage is Stage.SMALL))
            for stage in self.streams
            for offset in range(stage.share)
        ]


def plan_search(problem: Problem, options: Options) -> SearchPlan | None:
    """Plan the search. None if there is nothing to search."""
    stages = (stage for stage in Stage if stage.kind is Kind.SEARCHED and options.runs(stage))
    found = {stage: some for stage in stages if (some := streams(stage, problem, options))}
    has_opening = Stage.SMALL in found and problem.describer and problem.generators
    opening = min(OPENING, (options.cases or 2 * OPENING) // 2) if has_opening else 0
    return SearchPlan(found, options.cold, opening=opening) if found else None


def source_warnings(job: Job, plan: SearchPlan) -> list[Notice]:
    return [w for some in plan.streams.values() for stream in some for w in stream.warnings(job)]


def measure_reference(job: Job, options: Options) -> StartUp:
    """Measure the reference's start-up on the smallest input at hand."""

    def first_inputs(stage: Stage, steps: int) -> Iterator[bytes]:
        sources = streams(stage, job.problem, options)
        return filter(None, (draw(job, sources, k, easy=True).input for k in range(steps)))

    inputs = []
    with suppress(ProblemFailure):  # the search meets it again, in its turn
        inputs = [*islice(first_inputs(Stage.TINY, _TINY_STEPS), 1)]
        inputs = inputs or [*first_inputs(Stage.SMALL, _SMALL_STEPS)]
    if inputs and job.problem.interactor is None:
        with nullcontext() if job.problem.reference_may_be_slow else suppress(ProblemFailure):
            return job.reference.measure_start_up(min(inputs, key=len), options.cold)
    return StartUp()
