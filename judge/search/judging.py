"""One run as the main process holds it: the problem, the solutions and the parts at work."""

from msgspec import Struct, field

from judge.errors import UsageError
from judge.notices import Notice
from judge.options import Options
from judge.problems.problem import Problem
from judge.process.backend import why_portable
from judge.programs.libraries.gather import missing_to_run
from judge.programs.sites.notes import site_notes
from judge.programs.sources import portability_notes
from judge.results import Disagreement, Listener, Outcome, Progress, Row
from judge.running.executors.base import Executor
from judge.running.job import Submission
from judge.running.subject import Setup, limits_for
from judge.search.budget import Budget
from judge.search.dispatcher import Dispatcher
from judge.search.search_log import SearchLog
from judge.search.solution_state import SolutionState
from judge.search.tally import Tally
from judge.search.triage import Triage

_PATIENCE = 0.5  # seconds for a warm case, at first


class Judging(Struct, frozen=True):
    options: Options
    states: tuple[SolutionState, ...]
    dispatcher: Dispatcher
    tally: Tally
    search: SearchLog
    triage: Triage
    budget: Budget
    warnings: list[Notice] = field(default_factory=list)  # for the summary
    rows: list[Row] = field(default_factory=list)
    disagreements: list[Disagreement] = field(default_factory=list)
    set_aside: list[SolutionState] = field(default_factory=list)

    @property
    def problem(self) -> Problem:
        return self.dispatcher.problem

    def active(self) -> list[SolutionState]:
        return [state for state in self.states if state.active]

    def unbroken(self) -> list[SolutionState]:
        """The active ones, less those that are only searched for a smaller failure."""
        return [state for state in self.active() if state not in self.triage.held]

    def hopeful(self) -> bool:
        """Whether some solution is still judged, or may be again once its suspect is cleared."""
        return bool(self.triage.confirming or self.unbroken())

    def outcome(self, state: SolutionState, interrupted: bool = False) -> Outcome:
        return state.outcome(self.tally.cases(state), interrupted)

    def progress(self, stage: str, detail: str = "") -> None:
        """Report progress. Among several solutions, name those that are being waited for."""
        awaited = self.triage.pending or [each for each in self.set_aside if each.active]
        names = [each.solution.name for each in awaited[:2] if len(self.states) > 1]
        names = [name for name in names if name not in detail.split(", ")]
        self.dispatcher.listen(
            Progress(stage, self.tally.entered, ", ".join(filter(None, [*names, detail])))
        )

    def put_aside_if_slow(self, state: SolutionState) -> None:
        """A solution whose runs take long would hold up the others, so it comes after them."""
        is_first_turn = not any(each.active for each in self.set_aside)
        is_slow = state.active and state.is_slow and state not in self.triage.held
        if is_slow and is_first_turn and any(not each.is_slow for each in self.active()):
            state.is_aside = True
            self.set_aside.append(state)
            self.dispatcher.note(Notice("slow solution", name=state.solution.name))


def begin_judging(
    problem: Problem, options: Options, executor: Executor, listen: Listener, shrinks: bool
) -> Judging:
    """Register each solution that can be run here, and send the problem to the jobs."""
    dispatcher, tally = Dispatcher(problem, executor, listen), Tally()
    dispatcher.note(*problem.notes, *problem.open_questions())
    if why := why_portable():
        dispatcher.note(Notice("portable backend", why=why))
    states = tuple(_enter(problem, options, k, dispatcher) for k in range(len(problem.solutions)))
    if not any(state.active for state in states):
        raise UsageError(
            f"{problem.shown_id} has no solution that can be run here; name a file to judge"
        )
    executor.prepare(problem)
    triage = Triage(problem, dispatcher, tally, options, shrinks)
    budget = Budget(options, sum(not state.skipped for state in states))
    search = SearchLog(tally, problem, options.cases, may_go_stale=budget.is_default)
    return Judging(options, states, dispatcher, tally, search, triage, budget)


def _enter(problem: Problem, options: Options, index: int, dispatcher: Dispatcher) -> SolutionState:
    solution = problem.solutions[index]
    limits = limits_for(problem, solution.source, options.sanitize)
    setup = Setup(limits, options.sanitize, options.cold, min(_PATIENCE, limits.seconds))
    state = SolutionState(solution, Submission(index, setup, options.every_case))
    if missing := missing_to_run(solution.source):
        if solution.named:
            raise UsageError(f"{solution.name} {missing}")
        state.skipped = Notice("lacks toolchain", missing=missing)
        dispatcher.note(Notice("skipped", name=solution.name, why=state.skipped))
    elif not problem.complete_tests:  # a package's judge has its own rules for file names
        site = problem.site
        notes = portability_notes(solution.source, site is None or site.needs_class_main)
        for note in (*notes, *site_notes(solution.source, site)):
            dispatcher.note(Notice("about a solution", name=solution.name, note=note))
    return state
