"""The stages of large inputs, which take turns with the search when there is a clock.

The small inputs go first, as most faults show at once on them. Then a few of the largest look for a
broken limit, and soon all the large inputs are judged, smallest first, on half of the jobs.
"""

import math
import re
import time
from collections.abc import Sequence
from itertools import islice

from judge.errors import ProblemFailure
from judge.inputs.extremes import Extremes
from judge.inputs.from_recipes import is_plain
from judge.inputs.source import Case
from judge.inputs.stages import Kind
from judge.model import OVER_LIMIT, Verdict, digest
from judge.search.judging import Judging
from judge.search.listed import Share, Steps, finish, first_rounds, listing_steps
from judge.search.solution_state import SolutionState
from judge.tasks.limit_probe import Probed, probe_limits
from judge.tasks.suspects import Suspect
from judge.values import replace

# The search's head start, in positions or else in seconds: on the probes, and on the rest.
_BEFORE_PROBES, _BEFORE_THE_REST = (300, 0.4), (5000, 1.5)
_PROBING_SECONDS = 1.5  # after these, no further probe is begun
_MOST_PROBED = 2  # solutions
_MODEST = 4  # cases, of up to some thousands of values
_PROBES = [
    re.compile(name)
    for name in (
        "large(st)?, random",
        "every count high",
        "large(st)?, (highest values|empty)",
        "large(st)?, (ascending|path, .*)",
    )
]
_ABOUT_LIMITS = {Verdict.AC, *OVER_LIMIT}


class LargeInputs:
    def __init__(self, judging: Judging) -> None:
        self._judging, self._began = judging, time.monotonic()
        self._search_began = math.inf
        self._share = Share(jobs=0, reference_wait=judging.budget.reference_wait)
        self._steps = self._all_steps()
        self._broken: ProblemFailure | None = None

    @property
    def follow_the_search(self) -> bool:
        """Whether they must wait for its end, as there is no job to spare."""
        return self._judging.dispatcher.executor.jobs == 1

    def step(self) -> int:
        """Take a step beside the search, and return the number of jobs that are taken from it."""
        self._search_began = min(self._search_began, time.monotonic())
        self._share.jobs, self._share.taken = self._judging.dispatcher.executor.jobs // 2, 0
        try:
            next(self._steps, None)
        except ProblemFailure as error:
            # It is raised after the search, and only if that finds no failure.
            self._broken, self._share.taken = error, 0
        return self._share.taken

    def finish(self) -> None:
        self._judging.triage.release_held()
        if self._broken and self._judging.active():
            raise self._broken
        self._share.jobs = None
        finish(self._judging, self._steps)

    def _all_steps(self) -> Steps:
        judging = self._judging
        yield from self._wait_for_search(*_BEFORE_PROBES)
        rounds = first_rounds(judging, Kind.BUILT) if judging.hopeful() else []
        if rounds and isinstance(rounds[0][0], Extremes) and judging.budget.is_clocked:
            cases = list(rounds[0][1])
            yield from self._probe(cases)
            rounds[0] = rounds[0][0], cases if judging.budget.is_default else _telling_first(cases)
        yield from self._wait_for_search(*_BEFORE_THE_REST, needs_spare_job=True)
        self._share.deadline = judging.budget.large_deadline(self._began)
        yield from listing_steps(judging, rounds, self._share)

    def _wait_for_search(
        self, positions: int, seconds: float, needs_spare_job: bool = False
    ) -> Steps:
        judging = self._judging
        while self._share.jobs is not None:
            is_ahead = judging.search.sequence.furthest >= positions
            is_ahead |= time.monotonic() > self._search_began + seconds
            may_begin = is_ahead and not _any_meant_to_be_wrong(judging.active())
            has_job = self._share.jobs or not needs_spare_job
            if may_begin and has_job and judging.budget.is_clocked:
                return
            yield

    def _probe(self, cases: list[Case]) -> Steps:
        """Each input that is made takes the place of its case's way to make it."""
        judging, began = self._judging, time.monotonic()
        problem, dispatcher = judging.problem, judging.dispatcher
        deadline = judging.budget.large_deadline(self._began)
        if not is_plain(problem) or problem.knowledge.is_reference_untried:
            return
        for place in _likeliest_to_be_slow(cases):
            yield from self._while_confirming()
            states = judging.active()
            is_worth_it = 0 < len(states) <= _MOST_PROBED and not _any_meant_to_be_wrong(states)
            if not is_worth_it or time.monotonic() > began + _PROBING_SECONDS:
                return
            arrived: list[Probed] = []
            what = (cases[place], [each.submission for each in states])
            is_made: set[bool] = set()
            future = dispatcher.launch(
                probe_limits, *what, then=arrived.append, meanwhile=is_made.add
            )
            while not arrived:
                if not judging.hopeful() or (time.monotonic() > deadline and not is_made):
                    return dispatcher.abandon(future)
                self._share.taken = 1
                yield
            if (made := arrived[0].made) is not None:
                cases[place] = replace(cases[place], input=made)
            yield from self._while_confirming()
            for state, suspect in zip(states, arrived[0].suspects, strict=False):
                if suspect and state.active:
                    self._investigate(state, suspect)

    def _investigate(self, state: SolutionState, suspect: Suspect) -> None:
        """A probe counts as a case only if it fails, since it compares no answer."""
        tally = self._judging.tally
        sequence = tally.begin_sequence()
        tally.enter(sequence, suspect.stage, digest(b"probe " + suspect.input))
        sequence.reached[state] = 1
        self._judging.triage.investigate(state, suspect, lambda _: sequence.reached.clear())

    def _while_confirming(self) -> Steps:
        while self._judging.triage.confirming:
            yield


def _any_meant_to_be_wrong(states: Sequence[SolutionState]) -> bool:
    """Such a one may be slow too, and should be caught being wrong."""
    return not all(each.solution.expected <= _ABOUT_LIMITS for each in states)


def _likeliest_to_be_slow(cases: Sequence[Case]) -> list[int]:
    """The places of the first case of each of those kinds."""
    found = ((k for k, case in enumerate(cases) if kind.fullmatch(case.name)) for kind in _PROBES)
    return [place for places in found for place in islice(places, 1)]


def _telling_first(cases: Sequence[Case]) -> list[Case]:
    """Where time may run out, those come right after the first few, which are modest."""
    places = [*range(len(cases))]
    early = [*places[:_MODEST], *_likeliest_to_be_slow(cases)]
    return [cases[k] for k in dict.fromkeys([*early, *places])]
