"""The given solutions: the fewest inputs that break them, and how they do on the tests."""

import math
from collections.abc import Iterator, Sequence

from judge.errors import ProblemFailure
from judge.model import Result, Verdict
from judge.notices import Notice
from judge.problems.problem import Problem
from judge.results import Event, Progress
from judge.running.executors.executor import open_executor
from judge.search.judging import Judging
from judge.search.solution_state import SolutionState
from judge.tasks.export.breaking import Enough, breaking_inputs, fresh_result
from judge.tasks.export.candidates import Candidate
from judge.values import replace
from judge.workflows.export.choosing import fewest
from judge.workflows.export.gathering import Supply, deadline_for
from judge.workflows.stress import stress

_SECONDS = 5  # for each solution, on the small inputs
_BAD_ENDINGS = 5
_MOST_ROUNDS = 30  # of choosing, and then finding that a chosen input will not do


class Verdicts:
    """The results of fresh runs. Nothing is run twice."""

    def __init__(self, judging: Judging) -> None:
        self._judging = judging
        self._results: dict[tuple[SolutionState, Candidate], Result] = {}
        self._slow: set[SolutionState] = set()  # each has timed out with the machine to itself

    def failures(
        self, state: SolutionState, candidates: Sequence[Candidate], ends_at_timeout: bool = False
    ) -> dict[Candidate, Result]:
        found, jobs = dict[Candidate, Result](), self._judging.dispatcher.executor.jobs
        for place, each in enumerate(candidates):
            if (state, each) not in self._results:
                self._judging.progress("judging", state.solution.name)
                self._run(state, candidates[place : place + jobs])
            if (result := self._results[state, each]).verdict is not Verdict.AC:
                found[each] = result
            if ends_at_timeout and result.verdict is Verdict.TLE:
                break
        return found

    def _run(self, state: SolutionState, candidates: Sequence[Candidate]) -> None:
        dispatcher = self._judging.dispatcher
        new = [each for each in candidates if (state, each) not in self._results]
        calls = [(state.submission, (each.input, each.answer)) for each in new]
        results = [*dispatcher.in_order(fresh_result, calls)]
        for each, call, result in zip(new, calls, results, strict=True):
            if result.verdict is Verdict.TLE and len(new) > 1 and state not in self._slow:
                result = dispatcher.call(fresh_result, *call, alone=True)
            self._slow.update([state] if result.verdict is Verdict.TLE else [])
            self._results[state, each] = result


class Breaking:
    """Finds the fewest inputs that break the wrong solutions."""

    def __init__(
        self, judging: Judging, supply: Supply, verdicts: Verdicts, problem: Problem
    ) -> None:
        """`problem` is the one to search, which the judging's may be narrower than."""
        self._judging, self._supply, self._verdicts = judging, supply, verdicts
        self._problem = problem
        self._breaks: dict[Candidate, set[SolutionState]] = {}
        self.warnings: list[Notice] = []

    def fewest_inputs(
        self, wrong: Sequence[SolutionState], pool: Sequence[Candidate]
    ) -> list[Candidate]:
        """Those that break most come first."""
        self._screen(wrong, [each for each in pool if each.is_small])
        chosen = self._confirmed(wrong)
        if self._unbroken(wrong, chosen):
            self._try(self._unbroken(wrong, chosen), [each for each in pool if not each.is_small])
            chosen = self._confirmed(wrong)
        if self._unbroken(wrong, chosen):
            self._try(wrong, [*self._searched(self._unbroken(wrong, chosen))])
            chosen = self._confirmed(wrong)
        return sorted(chosen, key=lambda each: -len(self._breaks[each]))

    def _unbroken(
        self, wrong: Sequence[SolutionState], chosen: Sequence[Candidate]
    ) -> list[SolutionState]:
        return [state for state in wrong if not any(state in self._breaks[c] for c in chosen)]

    def _screen(self, wrong: Sequence[SolutionState], small: Sequence[Candidate]) -> None:
        judging, pairs = self._judging, [(each.input, each.answer) for each in small]
        calls = (
            (
                each.submission,
                pairs,
                Enough(math.inf, _BAD_ENDINGS, deadline_for(judging, _SECONDS)),
            )
            for each in wrong
        )
        results = judging.dispatcher.in_order(breaking_inputs, calls)
        for state in wrong:
            judging.progress("breaking", state.solution.name)
            for place in next(results):
                self._breaks.setdefault(small[place], set()).add(state)

    def _try(self, states: Sequence[SolutionState], candidates: Sequence[Candidate]) -> None:
        for state in states:
            for each in self._verdicts.failures(state, candidates):
                self._breaks.setdefault(each, set()).add(state)

    def _confirmed(self, wrong: Sequence[SolutionState]) -> list[Candidate]:
        """The fewest inputs, chosen again until fresh runs bear out what warm ones showed."""
        fit: list[Candidate] = []
        for _ in range(_MOST_ROUNDS):
            usable = (each for each in self._breaks if not self._supply.is_unfit(each))
            shortest = sorted(usable, key=lambda each: (len(each.input), each.input))
            expected = {each: self._breaks[each] for each in shortest}
            fit = self._supply.fit(chosen := fewest(expected))
            self._breaks |= {each: set() for each in fit}
            self._try(wrong, fit)
            if fit == chosen and all(self._breaks[each] == expected[each] for each in fit):
                break
        return [each for each in fit if self._breaks[each]]

    def _searched(self, states: Sequence[SolutionState]) -> Iterator[Candidate]:
        """A whole stress run, for the solutions that nothing at hand breaks."""
        dispatcher = self._judging.dispatcher
        names = ", ".join(each.solution.name for each in states)

        def listen(event: Event) -> None:
            if isinstance(event, Progress):
                dispatcher.listen(Progress("searching", 0, f"{names}, {event.cases:,} inputs"))

        problem = replace(self._problem, solutions=tuple(each.solution for each in states))
        try:
            with open_executor(dispatcher.executor.jobs) as executor:
                report = stress(problem, self._judging.options, executor, listen)
        except ProblemFailure as error:
            if error.input is not None:
                raise
            self.warnings.append(Notice("export: search failed", why=str(error)))
            return
        if report.interrupted:
            raise KeyboardInterrupt
        for outcome in (each for each in report.outcomes if each.failure):
            name, failure = outcome.solution.name, outcome.failure
            assert failure is not None
            shrinking = failure.shrinking
            # Where shrinking had no format, only the input that it began with is legal.
            input = shrinking.original if shrinking and shrinking.inferred else failure.input
            if not (answered := self._supply.answered(input)):
                self.warnings.append(Notice("export: failure has no answer", name=name))
            elif failure.is_doubtful:
                self.warnings.append(Notice("export: failure in doubt", name=name))
            yield from answered
