"""The scheduler's use of time, with jobs that are only simulated and a clock that they move."""

import math
from concurrent.futures import Future
from dataclasses import dataclass

import pytest

from judge.inputs.plan import plan_search
from judge.model import Result, Verdict, digest
from judge.options import Options
from judge.running.executors.base import Executor
from judge.search.judging import begin_judging
from judge.search.scheduler import Scheduler
from judge.tasks.batch import Batch, BatchProgress
from judge.tasks.confirm import Cleared
from judge.tasks.suspects import Suspect


@dataclass
class Pace:
    """How a simulated solution behaves."""

    seconds: float = 0.001  # for each case
    wrong_at: float = math.inf
    only_warm: bool = False  # its fresh runs are right
    shrinking: float = 0  # seconds


class InlineExecutor(Executor):
    """Finishes one task at each wait: the oldest, or else the newest."""

    def __init__(self, paces, jobs, newest_first):
        self.paces, self.jobs, self.now = paces, jobs, 0.0
        self._next, self._waiting = -1 if newest_first else 0, []

    def prepare(self, problem):
        pass

    def close(self):
        pass

    def submit(self, wrapper, task, *args, alone=False):
        self._waiting.append((Future(), getattr(self, task.__name__), args))
        return self._waiting[-1][0]

    def wait(self, futures):
        future, task, args = self._waiting.pop(self._next)
        future.set_result((task(*args), []))

    def run_batch(self, plan, positions, entries, seconds):
        steps = [(digest(b"%d" % at), b"%d" % at, None, False) for at in positions]
        progress = [self._progress(plan, positions, entry, seconds) for entry in entries]
        return Batch(positions.start, steps, progress, 0, 0, {})

    def confirm(self, entry, suspect):
        if self.paces[entry.index].only_warm:
            return Cleared(Result(Verdict.AC), warm_was_wrong=True)
        return suspect.failure(Result(Verdict.WA))

    def refine(self, entry, failure, *how):
        self.now += self.paces[entry.index].shrinking
        return failure

    def _progress(self, plan, positions, entry, seconds):
        pace, began = self.paces[entry.index], self.now
        for at in positions:
            if self.now - began > seconds:
                return BatchProgress(at, self.now - began)
            self.now += pace.seconds
            if at == pace.wrong_at and not (pace.only_warm and entry.setup.cold):
                suspect = Suspect(plan.step_at(at)[0], str(at), b"", b"", warm_output=b"?")
                return BatchProgress(at, self.now - began, suspect=suspect)
        return BatchProgress(positions.stop, self.now - began)


@pytest.fixture
def search(arena):
    def run(*paces, jobs=1, newest_first=False, **options):
        """Each solution's count of cases, each one's failing position, and the time taken."""
        problem = arena.problem({f"{k}.py": "" for k in range(len(paces))})
        options = Options(1, stages=("small",), **options)
        executor = InlineExecutor(paces, jobs, newest_first)
        judging = begin_judging(problem, options, executor, lambda event: None, shrinks=True)
        Scheduler(judging, plan_search(problem, options), lambda: executor.now).run(
            judging.budget.search_seconds()
        )
        judging.triage.settle()
        counts = [judging.tally.cases(each).total() for each in judging.states]
        return counts, [c.failure and int(c.failure.case) for c in judging.states], executor.now

    return run


@pytest.mark.parametrize(("solutions", "budget"), [(1, 10), (3, 12), (20, 29)])
def test_the_default_budget_grows_with_the_solutions(search, solutions, budget):
    counts, _, seconds = search(*[Pace()] * solutions)
    assert seconds == pytest.approx(budget, rel=0.05)
    assert min(counts) > 0.8 * max(counts)


def test_the_default_budget_is_extended_while_few_inputs_are_compared(search):
    assert search(Pace(0.2))[0][0] in range(100, 110)
    assert search(Pace(1))[2] == pytest.approx(30, abs=5)
    assert 10 <= search(Pace(0.2), seconds=10)[2] < 12  # batches under way are finished


def test_even_no_time_gives_each_solution_a_batch(search):
    assert all(search(Pace(), Pace(0.5), seconds=0)[0])


def test_shrinking_one_failure_does_not_use_up_the_others_budget(search):
    (alone,), _, _ = search(Pace(), seconds=2)
    (_, beside), failures, _ = search(Pace(wrong_at=3, shrinking=40), Pace(), seconds=2)
    assert failures == [3, None]
    assert beside > 0.9 * alone


def test_against_the_clock_a_slow_solution_is_left_behind(search):
    (quick, slow), _, _ = search(Pace(0.001), Pace(0.1), seconds=20)
    assert quick > 20 * slow > 0


@pytest.mark.parametrize("jobs", [1, 2, 8])
@pytest.mark.parametrize("newest_first", [False, True])
def test_with_a_number_of_cases_the_order_of_results_changes_nothing(search, jobs, newest_first):
    paces = Pace(0.1), Pace(wrong_at=321), Pace(wrong_at=500), Pace(wrong_at=77, only_warm=True)
    counts, failures, _ = search(*paces, jobs=jobs, newest_first=newest_first, cases=500)
    assert (counts, failures) == ([500, 322, 500, 500], [None, 321, None, None])


def test_a_default_search_stops_when_plenty_of_inputs_have_shown_nothing_new(search):
    (cases,), _, seconds = search(Pace(0.0001))
    assert 15_000 <= cases < 20_000 and seconds < 2
    assert search(Pace(0.0001), seconds=3)[0][0] > 25_000
