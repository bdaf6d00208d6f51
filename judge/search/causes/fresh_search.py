"""The search that an edit must get through before it is shown."""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from judge.explain.causes.trials import Trial
from judge.format.generating.extremes import full_style, large_styles
from judge.format.generating.values import Spread
from judge.inputs.extremes import styled_input
from judge.inputs.plan import SearchPlan, plan_search
from judge.inputs.source import Case
from judge.inputs.stages import Stage
from judge.options import Options
from judge.problems.problem import Problem
from judge.running.job import Submission
from judge.search.evidence import ENOUGH_INPUTS
from judge.search.judging import Judging
from judge.search.solution_state import SolutionState
from judge.source_edits.edit import Edit
from judge.tasks.edit_checks import Misses, on_known, on_large, on_small
from judge.values import replace

_SMALL_SECONDS, _LARGE_SECONDS = 1.5, 2.5
_LONGEST_SECONDS = 8  # while too few inputs have been compared
_BATCH, _BATCH_SECONDS = 200, 0.3
_MOST_POSITIONS = 20_000
_MIDDLING_SIZE = 10_000  # values


def small_inputs(judging: Judging, seed: int) -> SearchPlan | None:
    """A search without the stage `guided`, which reads the reference's source."""
    options = Options(seed, stages=(Stage.TINY, Stage.SMALL), cold=judging.options.cold)
    plan = plan_search(judging.problem, options)
    return plan and replace(plan, start_up=judging.search.plan.start_up)


class FreshSearch:
    def __init__(self, judging: Judging, state: SolutionState, counterexample: Trial) -> None:
        self._judging, self._state, self._counterexample = judging, state, counterexample
        problem = judging.problem
        has_judge = not problem.has_no_answers or problem.checker_stands_alone
        self.is_possible = has_judge and small_inputs(judging, 0) is not None
        self._standing: dict[Edit, Submission] = {}
        self._refuting: list[Trial] = []

    def run(self, edits: Sequence[Edit], number: int) -> tuple[dict[Edit, int], list[Trial]]:
        """The edits that pass, each with a count of its inputs; and what refuted the others."""
        judging, state = self._judging, self._state
        judging.progress("why", f"testing an edit of {state.solution.name}")
        text, seed = state.solution.source.text, judging.options.seed + 1 + number
        self._standing = {
            edit: replace(state.submission, edited=edit.apply(text)) for edit in edits
        }
        self._refuting = []
        calls = [(submission, self._counterexample) for submission in self._standing.values()]
        self._take(edits, [*chain(*judging.dispatcher.in_order(on_known, calls))])
        passed = self._small(seed)
        passed += self._large(seed) if passed else 0
        return dict.fromkeys(self._standing if passed else (), passed), self._refuting

    def _take(self, edits: Sequence[Edit], misses: Misses) -> None:
        for edit, miss in zip(edits, misses, strict=True):
            if miss and self._standing.pop(edit, None):
                self._refuting.append(miss)

    def _small(self, seed: int) -> int:
        """The number of small inputs compared, or 0 if they were too few to tell anything."""
        plan, began, answers = (
            small_inputs(self._judging, seed),
            time.monotonic(),
            dict[bytes, bytes](),
        )
        asked: list[list[Edit]] = []

        def calls() -> Iterator[tuple[object, ...]]:
            for start in range(0, _MOST_POSITIONS, _BATCH):
                seconds = _SMALL_SECONDS if len(answers) >= ENOUGH_INPUTS else _LONGEST_SECONDS
                if not self._standing or time.monotonic() - began > seconds:
                    return
                asked.append([*self._standing])
                yield [*self._standing.values()], plan, range(start, start + _BATCH), _BATCH_SECONDS

        for k, (misses, some) in enumerate(self._judging.dispatcher.in_order(on_small, calls())):
            self._take(asked[k], misses)
            answers |= some
        has_run_out = len(asked) * _BATCH >= _MOST_POSITIONS
        # Where every answer is "No", an edit that always says so would get through.
        is_varied = len(set(answers.values())) > 1 or not any(answers.values())
        return len(answers) if is_varied and (len(answers) >= ENOUGH_INPUTS or has_run_out) else 0

    def _large(self, seed: int) -> int:
        deadline, asked, passed = time.time() + _LARGE_SECONDS, list[list[Edit]](), 0

        def calls() -> Iterator[tuple[object, ...]]:
            for case in _large_cases(self._judging.problem, seed):
                if not self._standing or time.time() > deadline:
                    return
                asked.append([*self._standing])
                yield [*self._standing.values()], case, deadline

        for k, misses in enumerate(self._judging.dispatcher.in_order(on_large, calls())):
            if misses is not None:
                self._take(asked[k], misses)
                passed += 1
        return passed


def _large_cases(problem: Problem, seed: int) -> Iterator[Case]:
    """Mostly cases of a middling size, highest values first: there is time for few large ones."""
    if problem.format is None or problem.reference is None:
        return
    styles = [
        replace(style, size=min(style.size, _MIDDLING_SIZE))
        for _, style in large_styles(problem.format)
    ]
    distinct = [style for k, style in enumerate(styles) if style not in styles[:k]]
    distinct.sort(key=lambda style: (style.spread == Spread("max"), style.size), reverse=True)
    for k, style in enumerate([*distinct[:3], full_style(problem.format), *distinct[3:]]):
        yield Case(Stage.LARGE, "", partial(styled_input, style=style, seed=f"{seed} {k}"))
