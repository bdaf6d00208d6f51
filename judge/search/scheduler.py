"""The search: handing out batches of positions to the jobs, for as long as the budget lasts."""

import math
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from judge.inputs.plan import SearchPlan
from judge.notices import Notice
from judge.search.evidence import ENOUGH_INPUTS
from judge.search.judging import Judging
from judge.search.solution_state import SolutionState
from judge.tasks.batch import FEWEST_POSITIONS, Batch, BatchProgress, run_batch
from judge.tasks.confirm import Cleared

_MOST_EXTENSION = 3  # the default budget grows up to this many times while few inputs are compared
_WAVE = 12  # solutions searched together; it bounds the live warm workers
# Short batches report the first failures sooner; long ones waste less on being handed out.
_SHORT_BATCH_SECONDS, _LONG_BATCH_SECONDS = 0.1, 0.5
_FIRST_BATCH, _LARGEST_BATCH = 8, 2000
_CUT_OFF_SECONDS = 1.5  # against the clock, a batch that proves slower than this is cut short


@dataclass(eq=False)
class _Track:
    """One solution's progress through the positions. Those that keep pace share their batches."""

    state: SolutionState
    assigned: int = 0  # positions handed out
    spent: float = 0
    cost: float = 0  # seconds for one position, in the latest batches
    batch_size: int = _FIRST_BATCH
    setbacks: int = 0  # a setback voids the batches that are under way
    # Results that wait for earlier ones, by their start: each with where its batch was to stop.
    arrived: dict[int, tuple[BatchProgress, int]] = field(default_factory=dict)

    def set_back(self, position: int) -> None:
        self.assigned, self.batch_size = position, _FIRST_BATCH
        self.setbacks += 1
        self.arrived.clear()


class Scheduler:
    def __init__(
        self,
        judging: Judging,
        plan: SearchPlan,
        clock: Callable[[], float] = time.monotonic,
        beside: Callable[[], int] = lambda: 0,
    ) -> None:
        """`beside` gives other work its turn, and returns the number of jobs that this takes."""
        self._judging, self._log, self._clock = judging, judging.search, clock
        self._log.plan = plan
        self._passed = self._log.sequence.reached
        self._shared_cost = plan.start_up.costly_seconds  # of drawing and answering a position
        self._beside = beside
        self._under_way: dict[Future[Any], list[_Track]] = {}
        self._stop = math.inf

    def run(self, seconds: float, stop: float = math.inf) -> float:
        """Search for so many seconds, or up to the position `stop`. Returns the seconds used."""
        self._stop, used = stop, 0.0
        tracks = [_Track(c, self._passed.setdefault(c, 0)) for c in self._judging.active()]
        for start in range(0, len(tracks), _WAVE):
            wave, later = tracks[start : start + _WAVE], len(tracks[start + _WAVE :])
            for_later = seconds * later / len(tracks) if later else 0
            used += self._run_wave(wave, seconds * len(wave) / len(tracks), for_later)
        return used

    def _run_wave(self, wave: list[_Track], seconds: float, for_later: float) -> float:
        judging, log, began = self._judging, self._log, self._clock()
        dispatcher, triage = judging.dispatcher, judging.triage
        jobs = dispatcher.executor.jobs
        while any(track.state.active for track in wave) or triage.confirming:
            taken, used = self._beside(), self._clock() - began
            if any(triage.confirming.values()):
                self._make_way()
            is_extended = judging.options.seconds is None and log.distinct < ENOUGH_INPUTS
            left = seconds * (_MOST_EXTENSION if is_extended else 1) - used
            # However short the budget, each solution gets one batch.
            waiting = [
                track
                for track in wave
                if track.state.active
                and track.assigned < min(log.horizon, self._stop)
                and (left > 0 or not track.assigned)
            ]
            # A batch in reserve keeps the jobs busy, but would hold up the work beside.
            if waiting and dispatcher.busy < jobs + (not taken):
                batch_seconds = min(used / 5, _LONG_BATCH_SECONDS, left / 3)
                self._hand_out(waiting, max(batch_seconds, _SHORT_BATCH_SECONDS), left < math.inf)
            elif waiting or self._under_way or triage.confirming:
                # Time that others spend on their failures is not taken from those still searched.
                # Nor, by default, is the share of the jobs that the work beside takes.
                lent = taken / jobs if judging.budget.is_default else 0
                lost = 1 if waiting and triage.takes_every_job else lent
                since = self._clock()
                dispatcher.advance()
                began += lost * (self._clock() - since)
                countdown = judging.budget.countdown(seconds + for_later - used)
                judging.progress(" and ".join(log.plan.streams), countdown)
            else:
                break
        return self._clock() - began

    def _hand_out(self, waiting: list[_Track], seconds: float, clocked: bool) -> None:
        # Against the clock, a slow solution is left behind rather than holding up the others.
        leader = min(waiting, key=lambda track: track.spent if clocked else track.assigned)
        pace = 4 * (leader.cost + self._shared_cost) + 0.001 if clocked else math.inf
        start, size = leader.assigned, _FIRST_BATCH
        group = [track for track in waiting if track.assigned == start and track.cost <= pace]
        if cost := self._shared_cost + sum(track.cost for track in group):
            size = min(leader.batch_size, int(seconds / cost) + FEWEST_POSITIONS)
        stop = int(min(start + size, self._log.horizon, self._stop))
        for track in group:
            track.assigned, track.batch_size = stop, min(size * 3, _LARGEST_BATCH)
        setbacks = {track: track.setbacks for track in group}
        future: Future[Any] = self._judging.dispatcher.launch(
            run_batch,
            self._log.plan,
            range(start, stop),
            [track.state.submission for track in group],
            _CUT_OFF_SECONDS if clocked else math.inf,
            then=lambda batch: self._take(future, setbacks, stop, batch),
        )
        self._under_way[future] = group

    def _make_way(self) -> None:
        """A run that needs the machine to itself does not wait for batches that nobody will use."""
        for future, group in list(self._under_way.items()):
            if not any(track.state.active for track in group):
                self._judging.dispatcher.abandon(future)
                del self._under_way[future]
                for track in group:
                    track.set_back(self._passed[track.state])

    def _take(self, future: Future[Any], group: dict[_Track, int], stop: int, batch: Batch) -> None:
        del self._under_way[future]
        self._log.enter(batch)
        size = max(batch.stop - batch.start, 1)
        self._shared_cost = (self._shared_cost + batch.shared_seconds / size) / 2
        for (track, setbacks), progress in zip(group.items(), batch.per_solution, strict=True):
            state = track.state
            if setbacks != track.setbacks:
                continue
            if not state.active:  # it may yet be cleared of what another stage suspects
                track.set_back(self._passed[state])
                continue
            track.spent += progress.seconds + batch.shared_seconds / len(group)
            if progress.stop < batch.stop and progress.suspect is None:
                track.cost = progress.seconds / max(progress.stop - batch.start, 1)
            elif batch.start > 2 * _FIRST_BATCH:  # the first batches pay for starting the workers
                track.cost = 0.7 * track.cost + 0.3 * progress.seconds / size
            track.arrived[batch.start] = (progress, stop)
            while state.active and self._passed[state] in track.arrived:
                self._follow(track, *track.arrived.pop(self._passed[state]))

    def _follow(self, track: _Track, progress: BatchProgress, stop: int) -> None:
        state = track.state
        state.record(progress.usage)
        self._passed[state] = progress.stop
        if progress.stop >= self._log.end:
            return
        if progress.broken is not None:
            raise progress.broken
        if progress.suspect is not None:
            self._passed[state] += 1  # it counts as judged, whichever way it is decided
            self._judging.triage.investigate(state, progress.suspect, partial(self._resume, track))
            return
        if progress.stop < stop:
            track.set_back(progress.stop)
        self._judging.put_aside_if_slow(state)

    def _resume(self, track: _Track, cleared: Cleared) -> None:
        state, submission = track.state, track.state.submission
        if cleared.warm_was_wrong:
            # Its warm passes are worth no more than that warm failure was, so it starts again.
            name, reason = state.solution.name, Notice("warm runs differ")
            self._judging.dispatcher.note(Notice("runs fresh", name=name, reason=reason))
            state.submission, self._passed[state] = submission.with_setup(cold=True), 0
        else:
            patience = min(submission.setup.patience * 2, submission.setup.limits.seconds)
            state.submission = submission.with_setup(patience=patience)
        track.set_back(self._passed[state])
        self._judging.put_aside_if_slow(state)
