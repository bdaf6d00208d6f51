"""--why: try small edits of a solution, and name the lines where they help."""

import math
import time
from collections.abc import Mapping, Sequence
from random import Random

from judge.explain.causes.candidates import candidates
from judge.explain.causes.coverage import Reach
from judge.explain.causes.ranking import line_odds, ranked_lines
from judge.explain.causes.scope import obstacle_to_edits
from judge.explain.causes.screening import Score, Screened, score_edits
from judge.explain.causes.trials import Trial, drawn_trials
from judge.notices import Notice
from judge.programs.sources import source_line
from judge.results import Causes, Failure, LikelyLine
from judge.search.causes.fresh_search import FreshSearch, small_inputs
from judge.search.judging import Judging
from judge.search.solution_state import SolutionState
from judge.source_edits.edit import Edit
from judge.tasks.refine import result_or_note
from judge.values import replace

_MOST_LINES = 3
_SECONDS = {"python": 5.0, "javascript": 6.0, "java": 14.0, "c": 8.0}  # for trying edits
_MOST_SEARCHES = 4
_WORTH_A_BUILD = 1  # the least weight of an edit that cannot share one
_DRAWN, _DRAWING_SECONDS = 400, 0.6


def with_likely_lines(
    judging: Judging, state: SolutionState, failure: Failure, nearby: Sequence[Trial]
) -> Causes:
    source, causes = state.solution.source, failure.causes
    agreed, numbers = dict[Edit, int](), list[int]()
    if (shortfall := obstacle_to_edits(source, failure)) is None:
        inquiry = _EditSearch(judging, state, failure, nearby)
        agreed, numbers = inquiry.run(), ranked_lines(inquiry.odds())
        if not inquiry.search.is_possible:
            shortfall = Notice("why: no search")
        elif not agreed and inquiry.untried:
            untried, total = inquiry.untried, inquiry.proposed
            shortfall = Notice("why: out of time", tried=total - untried, total=total)
        elif not agreed:
            shortfall = Notice("why: no edit agrees")
    # Where it crashes is often only where an earlier mistake shows.
    if crashed_at := (causes.sanitized or failure.result).line:
        numbers.insert(1, crashed_at.number)
    lines = {
        edit.line: LikelyLine(line, edit.corrected_line(source.text), inputs)
        for edit, inputs in agreed.items()
        if (line := source_line(source, edit.line, edit.column(source.text)))
    }
    for line in filter(None, (source_line(source, number) for number in numbers)):
        lines.setdefault(line.number, LikelyLine(line))
    return replace(causes, lines=tuple(lines.values())[:_MOST_LINES], shortfall=shortfall)


class _EditSearch:
    """Searches the edits: the likeliest first, and the rest only if none of those passes."""

    def __init__(
        self, judging: Judging, state: SolutionState, failure: Failure, nearby: Sequence[Trial]
    ) -> None:
        self._judging, self._state, self._failure = judging, state, failure
        self._entry = state.submission.with_setup(sanitize=failure.is_sanitized)
        self._jobs = judging.dispatcher.executor.jobs
        self._trials = self._gather(nearby)
        usual = _SECONDS[state.solution.source.language.family]
        self._left = max(usual, judging.options.seconds or 0)
        self._searches = 0
        self.search = FreshSearch(judging, state, self._trials[0])
        self.scores: list[Score] = []
        self.coverage: Mapping[int, Reach] = {}
        self.proposed = self.untried = 0  # edits; and those of them that the time ran out for

    def run(self) -> dict[Edit, int]:
        """The edits that pass, best first, each with the number of inputs that it was tried on."""
        what = (candidates, self._entry, self._failure, self._trials, self._jobs)
        if (found := self._judging.dispatcher.call(result_or_note, "edit", *what)) is None:
            return {}
        turns, alone = found.turns, [edit for edit in found.alone if edit.weight >= _WORTH_A_BUILD]
        self.coverage, self.proposed = found.coverage, sum(map(len, (*turns, alone)))
        at_once = self._jobs * (1 if self._state.solution.source.language.family == "c" else 2)
        is_alone = True  # the two ways take turns
        while (turns or alone) and self._left > 0:
            if is_alone := bool(alone) and not (turns and is_alone):
                now, alone = [[edit] for edit in alone[:at_once]], alone[at_once:]
            else:
                now, turns = turns[: self._jobs], turns[self._jobs :]
            seconds = self._left / (2 if alone and not is_alone else 1)
            if screened := self._screen(now, is_alone, seconds):
                self.scores += screened.scores
                self.untried += screened.untried
            elif not is_alone:
                rest = [edit for turn in (*now, *turns, alone) for edit in turn]
                turns, alone = [], sorted(rest, key=lambda edit: -edit.weight)
            if agreed := self._those_that_stand(takes_patches=False):
                return agreed
        self.untried += sum(map(len, (*turns, alone)))
        return self._those_that_stand(takes_patches=True)

    def odds(self) -> dict[int, float]:
        return line_odds(self._state.solution.source.text, self.scores, self.coverage)

    def _gather(self, nearby: Sequence[Trial]) -> list[Trial]:
        """The trials: the counterexample first, and the others mixed."""
        judging, failure = self._judging, self._failure
        judging.progress("why", self._state.solution.name)
        plan = small_inputs(judging, judging.options.seed + 1)
        what = (drawn_trials, self._entry, plan, _DRAWN, _DRAWING_SECONDS)
        drawn = judging.dispatcher.call(result_or_note, "edit", *what) or []
        others = [each for each in dict.fromkeys([*nearby, *drawn]) if each.input != failure.input]
        Random(judging.options.seed).shuffle(others)
        return [Trial(failure.input, failure.answer, True), *others]

    def _screen(
        self, turns: Sequence[Sequence[Edit]], is_alone: bool, seconds: float
    ) -> Screened | None:
        self._judging.progress("why", f"trying edits of {self._state.solution.name}")
        began, common = time.monotonic(), (score_edits, self._entry, self._failure, self._trials)
        calls = (("edit", *common, each, seconds, is_alone) for each in turns)
        results = [*self._judging.dispatcher.in_order(result_or_note, calls)]
        self._left -= time.monotonic() - began
        if not (done := [each for each in results if each]):
            return None
        return Screened(
            [s for each in done for s in each.scores], sum(each.untried for each in done)
        )

    def _those_that_stand(self, takes_patches: bool) -> dict[Edit, int]:
        """The edits that pass. What refutes one is tried on the others before they are searched."""
        while self.search.is_possible and self._searches < _MOST_SEARCHES:
            odds, hopeful = self.odds(), [s.edit for s in self.scores if s.agrees]
            hopeful.sort(key=lambda e: (e.is_patch, -math.sqrt(e.weight) * odds[e.line]))
            best = {e.line: e for e in reversed(hopeful) if takes_patches or not e.is_patch}
            if not (finalists := [e for e in hopeful if best.get(e.line) == e][:_MOST_LINES]):
                break
            self._searches += 1
            agreed, refuting = self.search.run(finalists, self._searches)
            self._trials += refuting
            if agreed:
                return agreed
            others = [edit for edit in hopeful if edit not in finalists]
            again = self._screen([others], False, self._left) if others and refuting else None
            kept = set(others) if again is None else {s.edit for s in again.scores if s.agrees}
            self.scores = [replace(s, agrees=s.edit in kept) for s in self.scores]
        return {}
