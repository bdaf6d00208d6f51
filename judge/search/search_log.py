"""What the search has covered. Batches are logged by position, whichever job finishes first."""

import math
from collections import Counter
from collections.abc import Sequence

from judge.format.generating.enumeration import size_is_value_count
from judge.inputs.plan import SearchPlan
from judge.inputs.stages import Stage
from judge.notices import Notice
from judge.problems.problem import Problem
from judge.search.solution_state import SolutionState
from judge.search.tally import Tally
from judge.tasks.batch import Batch, Summary

_MOST_ANSWERS, _FEW_ANSWERS = 1000, 30
_PLENTY = 15_000  # distinct inputs
# The search has run dry after this many positions with no new input. A user's generator takes a
# process for each, so it is given up on sooner.
_DRY_WITH_FORMAT, _DRY_WITH_VALIDATOR, _DRY_WITH_GENERATOR = 3000, 1000, 60
_UNANSWERED_WEIGHT = 0.1  # an unanswered input may be new, so it counts as a tenth of a position


class SearchLog:
    def __init__(
        self, tally: Tally, problem: Problem, wanted: int | None, may_go_stale: bool = False
    ) -> None:
        self.plan = SearchPlan({})  # until the search begins
        self.sequence = tally.begin_sequence()
        self.end: float = math.inf  # where the cases asked for, or all new inputs, have been had
        self.distinct = 0
        self.left_out = 0  # inputs that the reference did not answer
        self.rejected = 0  # inputs that a validator, or a bound on the answer, did not allow
        self.ran_dry = False
        self.answers: Counter[bytes] = Counter()  # by their keys, and not all of them
        self.answered = 0
        self._tally, self._problem, self._wanted = tally, problem, wanted or math.inf
        self._waiting: list[Batch] = []
        self._last_new = 0.0
        self._may_go_stale = may_go_stale
        self._plenty_at: int | None = None  # the position at which there were plenty of inputs
        self._last_news = 0  # the position of the latest new branch, or new one of few answers
        self._size_begins: dict[float, int] = {}  # the first position of each enumerated size

    @property
    def is_begun(self) -> bool:
        return bool(self.plan.streams)

    @property
    def is_enumerated(self) -> bool:
        """Every input that the constraints allow was made."""
        return math.inf in self._size_begins

    @property
    def exhausted(self) -> bool:
        """Every legal input was made."""
        return self.is_enumerated and self._problem.knowledge.is_complete

    @property
    def horizon(self) -> float:
        """How far batches are worth handing out: the cases still wanted, and room for repeats."""
        logged = len(self.sequence.marks)
        end = min(self.end, self._stale_at)
        return min(end, logged + (self._wanted - self.distinct) + (logged - self.distinct))

    @property
    def _stale_at(self) -> float:
        """Where a search with no budget of the user's has stopped finding anything new."""
        if self._plenty_at is None or not self._may_go_stale:
            return math.inf
        return max(self._plenty_at, 2 * self._last_news)

    def reopen(self, described: Problem) -> None:
        """The problem has got a description, so there are new inputs to be had."""
        self._problem = described
        if self.ran_dry and self.distinct < self._wanted:
            self.end, self.ran_dry, self._last_new = math.inf, False, len(self.sequence.marks)

    def enter(self, batch: Batch) -> None:
        """Log a batch. Batches may come in any order, and may overlap."""
        marks = self.sequence.marks
        self._waiting = sorted([*self._waiting, batch], key=lambda waiting: waiting.start)
        while self._waiting and self._waiting[0].start <= len(marks):
            batch = self._waiting.pop(0)
            self._last_news = max(self._last_news, batch.last_news)
            reach = self._tally.reach
            reach.add_compared(batch.reach)
            reach.most_bytes = max(reach.most_bytes, batch.largest_bytes)
            for position in range(len(marks), batch.stop):
                if position < self.end:
                    self._log(position, batch.summaries[position - batch.start])

    def enumerated(self, passed: Sequence[SolutionState]) -> Notice | None:
        """How far the exhaustive stage got, for the one of these solutions that lags most."""
        sequence, format = self.sequence, self._problem.format
        reached = min((sequence.reached.get(each, 0) for each in passed), default=sequence.furthest)
        begun = [size for size, at in self._size_begins.items() if at < reached]
        if format is None or not begun:
            return None
        size, partly = max(begun), bool(self.left_out or self._tally.disputed)
        if not self._problem.knowledge.is_complete:
            return (
                Notice("tried every described input") if size == math.inf and not partly else None
            )
        if size == math.inf:
            return Notice("tried every input", partly=partly)
        if not self.sequence.count(Stage.TINY, self._size_begins[size]):
            return Notice("tried some of the smallest")
        if size_is_value_count(format):
            return Notice("tried up to values", values=size - 1, partly=partly)
        return Notice("tried up to size", size=size - 1, partly=partly)

    def _log(self, position: int, summary: Summary) -> None:
        digest, answer, covered, unanswered = summary
        if covered is not None:
            self._size_begins.setdefault(covered, position)
        self._tally.printed |= bool(answer)
        if unanswered:
            self.left_out += 1
            self._last_new += 1 - _UNANSWERED_WEIGHT
        elif digest is None and covered is None:
            self.rejected += 1
        if self._tally.enter(self.sequence, self.plan.step_at(position)[0], digest):
            self.distinct, self._last_new = self.distinct + 1, position
            self._plenty_at = position if self.distinct == _PLENTY else self._plenty_at
            # The very smallest inputs have few answers, which would hide how varied the rest are.
            if covered is None or len(self.plan.streams) == 1:
                self.answered += 1
                if answer not in self.answers and len(self.answers) < _FEW_ANSWERS:
                    self._last_news = max(self._last_news, position)
                if answer in self.answers or len(self.answers) < _MOST_ANSWERS:
                    self.answers[answer] += 1
        dry_after = _DRY_WITH_FORMAT if self._problem.format else _DRY_WITH_GENERATOR
        if self._problem.derived and (self._problem.format or self._problem.derived.examples):
            dry_after = _DRY_WITH_VALIDATOR
        self.ran_dry = position - self._last_new > dry_after
        if self.ran_dry or self.exhausted or self.distinct == self._wanted:
            self.end = position + 1
