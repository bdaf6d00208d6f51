"""The tiny and small stages in the main process: handing out batches within the budget."""

import math
import time
from dataclasses import dataclass, field, replace
from functools import partial

from judge.jobs.batch import FEWEST_POSITIONS, Batch, Plan, Verdicts, search_batch
from judge.jobs.confirm import Cleared
from judge.search.evidence import ENOUGH_INPUTS
from judge.search.hunt import Contender, Hunt
from judge.search.tally import Ledger

DEFAULT_SECONDS = 10
_STRETCH = 3  # the default budget grows up to this many times while few inputs have been compared
WAVE = 12  # solutions searched together; it bounds the live warm workers
# Short batches report the first failures sooner; long ones waste less on being handed out.
_SHORT_BATCH_SECONDS, _LONG_BATCH_SECONDS = 0.1, 0.5
_FIRST_BATCH, _LARGEST_BATCH = 8, 2000
_ALLOWANCE_SECONDS = 1.5  # against the clock, a batch that proves slower than this is cut short


@dataclass(eq=False)
class _Track:
    """One solution's way along the positions. Those that keep pace share their batches."""

    contender: Contender
    assigned: int = 0
    passed: int = 0
    spent: float = 0
    cost: float = 0  # seconds a position, of late
    batch_size: int = _FIRST_BATCH
    round: int = 0  # grows when it is set back, which voids the batches under way
    arrived: dict[int, tuple[Verdicts, int]] = field(default_factory=dict)  # with the stop asked

    def set_back(self) -> None:
        self.assigned, self.batch_size = self.passed, _FIRST_BATCH
        self.round += 1
        self.arrived.clear()


def budget(hunt: Hunt) -> float:
    options = hunt.options
    if options.seconds is not None:
        return options.seconds
    entered = sum(not contender.skipped for contender in hunt.contenders)
    return math.inf if options.cases is not None else DEFAULT_SECONDS + entered - 1


class Search:
    def __init__(self, hunt: Hunt, plan: Plan) -> None:
        self.hunt = hunt
        self.plan = plan
        self.ledger = Ledger(hunt, plan)
        self._tracks = [_Track(contender) for contender in hunt.active()]
        self._shared_cost = plan.start_up.seconds * plan.start_up.is_costly
        self._under_way = 0

    def run(self) -> None:
        seconds = budget(self.hunt)
        for start in range(0, len(self._tracks), WAVE):
            wave = self._tracks[start : start + WAVE]
            self._run_wave(wave, seconds * len(wave) / len(self._tracks))

    def reached(self) -> int:
        """Bring the counts of cases to what was really judged, and return the furthest position."""
        for track in self._tracks:
            self._credit(track)
        furthest = max((track.passed for track in self._tracks), default=0)
        for stage, count in self.ledger.counts(furthest).items():
            self.hunt.evidence.cases[stage] = count
        return furthest

    def _credit(self, track: _Track) -> None:
        for stage, count in self.ledger.counts(track.passed).items():
            track.contender.cases[stage] = count

    def _run_wave(self, wave: list[_Track], seconds: float) -> None:
        hunt, began = self.hunt, time.monotonic()
        stage = " and ".join(name for name in ("tiny", "small") if getattr(self.plan, name))
        while any(track.contender.active for track in wave) or hunt.confirming:
            stretches = hunt.options.seconds is None and self.ledger.distinct < ENOUGH_INPUTS
            left = began + seconds * (_STRETCH if stretches else 1) - time.monotonic()
            # However short the budget, each solution gets one batch.
            waiting = [
                track
                for track in wave
                if track.contender.active
                and track.assigned < self.ledger.horizon
                and (left > 0 or not track.assigned)
            ]
            if waiting and hunt.busy <= hunt.executor.jobs:
                batch_seconds = min((time.monotonic() - began) / 5, _LONG_BATCH_SECONDS, left / 3)
                self._hand_out(waiting, max(batch_seconds, _SHORT_BATCH_SECONDS), left < math.inf)
            elif waiting or self._under_way or hunt.confirming:
                # Time that others spend on their failures is not taken from those still searched.
                held_up, since = waiting and hunt.held_up, time.monotonic()
                hunt.advance()
                seconds += time.monotonic() - since if held_up else 0
                hunt.progress(stage, f"{max(left, 0):.0f} s left" if left < math.inf else "")
            else:
                return

    def _hand_out(self, waiting: list[_Track], seconds: float, clocked: bool) -> None:
        # Against the clock, a slow solution is left behind rather than holding up the others.
        leader = min(waiting, key=lambda track: track.spent if clocked else track.assigned)
        pace = 4 * (leader.cost + self._shared_cost) + 0.001 if clocked else math.inf
        start = leader.assigned
        group = [track for track in waiting if track.assigned == start and track.cost <= pace]
        cost = self._shared_cost + sum(track.cost for track in group)
        size = (
            min(leader.batch_size, int(seconds / cost) + FEWEST_POSITIONS) if cost else _FIRST_BATCH
        )
        stop = int(min(start + size, self.ledger.horizon))
        for track in group:
            track.assigned, track.batch_size = stop, min(size * 3, _LARGEST_BATCH)
        rounds = [(track, track.round) for track in group]
        entries = [track.contender.entry for track in group]
        self._under_way += 1
        allowance = _ALLOWANCE_SECONDS if clocked else math.inf
        then = partial(self._take, rounds, stop)
        self.hunt.launch(search_batch, self.plan, start, stop, entries, allowance, then=then)

    def _take(self, rounds: list[tuple[_Track, int]], stop: int, batch: Batch) -> None:
        self._under_way -= 1
        self.hunt.note(batch.notes)
        self.ledger.enter(batch)
        size = max(batch.stop - batch.start, 1)
        self._shared_cost = (self._shared_cost + batch.shared_seconds / size) / 2
        for (track, round), verdicts in zip(rounds, batch.verdicts, strict=True):
            if round != track.round or not track.contender.active:
                continue
            track.spent += verdicts.seconds + batch.shared_seconds / len(rounds)
            if verdicts.stop < batch.stop and verdicts.suspect is None:
                track.cost = verdicts.seconds / max(verdicts.stop - batch.start, 1)
            elif batch.start > 2 * _FIRST_BATCH:  # the first batches pay for starting the workers
                track.cost = 0.7 * track.cost + 0.3 * verdicts.seconds / size
            track.arrived[batch.start] = (verdicts, stop)
            while track.contender.active and track.passed in track.arrived:
                self._follow(track, *track.arrived.pop(track.passed))

    def _follow(self, track: _Track, verdicts: Verdicts, stop: int) -> None:
        track.contender.record(verdicts.usage)
        track.passed = verdicts.stop
        if verdicts.stop >= self.ledger.end:
            return
        if verdicts.broken is not None:
            raise verdicts.broken
        if verdicts.suspect is not None:
            track.passed += 1
            self._credit(track)
            self.hunt.pursue(track.contender, verdicts.suspect, partial(self._resume, track))
        elif verdicts.stop < stop:
            track.set_back()

    def _resume(self, track: _Track, cleared: Cleared) -> None:
        contender, entry = track.contender, track.contender.entry
        if cleared.warm_was_wrong:
            # Its warm passes are worth no more than that warm failure was, so it starts again.
            reason = "its warm and fresh runs differ"
            self.hunt.note(
                [f"{contender.solution.name} runs in fresh processes, which is slower: {reason}"]
            )
            contender.entry, track.passed = replace(entry, cold=True), 0
        else:
            patience = min(entry.patience * 2, entry.limits.seconds)
            contender.entry = replace(entry, patience=patience)
        track.set_back()
