"""What the search has covered, kept in the order of positions so that jobs cannot change it."""

import math
from collections import Counter

from judge.format.generating.enumeration import size_is_value_count
from judge.jobs.batch import Batch, Plan
from judge.results import Coverage
from judge.search.hunt import Hunt

_NOTHING, _TINY, _SMALL = range(3)
_MAX_ANSWERS = 1000


class Ledger:
    def __init__(self, hunt: Hunt, plan: Plan) -> None:
        self.hunt = hunt
        self.plan = plan
        self.end: float = math.inf  # where the cases asked for, or all new inputs, have been had
        self._new = bytearray()  # by position: the stage of an input not met before
        self._waiting: list[Batch] = []
        self.distinct = 0
        self._last_new = 0.0
        self._tiny_from: dict[int | None, int] = {}  # the position at which each size begins
        self._answers: Counter[bytes] = Counter()
        self._answered = 0
        # A user's generator takes a process for each input, so it is given up on sooner.
        self._stale_after = 3000 if hunt.problem.format else 60

    @property
    def horizon(self) -> float:
        """How far batches are worth handing out: the cases still wanted, and room for repeats."""
        wanted = (self.hunt.options.cases or math.inf) - self.distinct
        return min(self.end, 2 * len(self._new) - self.distinct + wanted)

    def enter(self, batch: Batch) -> None:
        self._waiting.append(batch)
        self._waiting.sort(key=lambda waiting: waiting.start)
        while self._waiting and self._waiting[0].start <= len(self._new):
            self._extend(self._waiting.pop(0))

    def _extend(self, batch: Batch) -> None:
        evidence = self.hunt.evidence
        evidence.extend_reach(batch.reach)
        evidence.largest_bytes = max(evidence.largest_bytes, batch.largest_bytes)
        for position in range(len(self._new), batch.stop):
            if position >= self.end:
                return
            digest, tiny = batch.digests[position - batch.start], position in batch.tiny_sizes
            if tiny:
                self._tiny_from.setdefault(batch.tiny_sizes[position], position)
            new = digest is not None and self.hunt.seen.add(digest)
            self._new.append((_TINY if tiny else _SMALL) if new else _NOTHING)
            evidence.printed |= bool(batch.answers[position - batch.start])
            if position in batch.unanswered:
                evidence.left_out += 1
                self._last_new += 0.9  # a new input may yet come, but patience is not endless
            elif digest is None and not tiny:
                evidence.rejected += 1
            if new:
                self.distinct, self._last_new = self.distinct + 1, position
                evidence.cases["tiny" if tiny else "small"] += 1
                if not tiny or not self.plan.small:
                    self._tally(batch.answers[position - batch.start])
            stale = position - self._last_new > self._stale_after
            if stale or None in self._tiny_from or self.distinct == self.hunt.options.cases:
                self.end, evidence.ran_dry = position + 1, stale
                evidence.exhausted = None in self._tiny_from

    def _tally(self, answer: bytes) -> None:
        self._answered += 1
        if answer in self._answers or len(self._answers) < _MAX_ANSWERS:
            self._answers[answer] += 1

    def counts(self, stop: int) -> dict[str, int]:
        """The distinct inputs before a position."""
        return {"tiny": self._new.count(_TINY, 0, stop), "small": self._new.count(_SMALL, 0, stop)}

    def coverage(self, stop: int) -> Coverage:
        commonest = [
            (" ".join(answer.decode("utf-8", "replace").split()), count)
            for answer, count in self._answers.most_common(4)
        ]
        # Batches under way when the last solution failed went further than anyone was judged.
        if self.hunt.problem.interactor is not None or not self.hunt.active():
            return Coverage(tiny=self._tiny_reach(stop))
        reach = self._tiny_reach(stop)
        return Coverage({}, reach, tuple(commonest), self._answered, len(self._answers))

    def _tiny_reach(self, stop: int) -> str:
        format = self.hunt.problem.format
        begun = [size for size, position in self._tiny_from.items() if position < stop]
        if format is None or not begun:
            return ""
        but = " that the reference answered" if self.hunt.evidence.left_out else ""
        if None in begun:
            return f"every legal input{but}"
        finished = max(filter(None, begun), default=0) - 1
        if not self.counts(self._tiny_from.get(finished + 1, 0))["tiny"]:
            return "only some of the very smallest inputs"
        if size_is_value_count(format):
            return f"every input of up to {finished} values{but}"
        return f"every input up to size {finished}{but} (values, plus steps from the simplest)"
