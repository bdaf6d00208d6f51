"""Before the first case: builds, a time limit that has to be measured, and a description."""

import math
from collections.abc import Iterable
from functools import partial

from judge.checkers.kinds import Tool
from judge.errors import UsageError
from judge.inputs.stages import Stage
from judge.inputs.stored import read_case
from judge.model import Limits, Result, Verdict
from judge.notices import Notice
from judge.problems.derived import derivation_notices, with_derived
from judge.problems.own_statement import or_from_statement
from judge.problems.problem import Problem
from judge.programs.sources import Source
from judge.results import Failure
from judge.running.subject import limits_for
from judge.search.judging import Judging
from judge.search.solution_state import SolutionState
from judge.tasks.builds import (
    build_ahead,
    build_reference,
    build_solution,
    build_tool,
    derive_description,
)
from judge.tasks.timing import timed_seconds
from judge.values import replace


def build_for_samples(judging: Judging, searches: bool) -> None:
    """Build the solutions, and what else even a sample needs."""
    problem, dispatcher = judging.problem, judging.dispatcher
    for source in _sources_of([problem.checker, problem.interactor]):
        dispatcher.launch(build_tool, source)
    if problem.reference and not problem.interactor and (searches or not problem.complete_tests):
        dispatcher.launch(build_reference)
    build_solutions(judging, judging.active(), searches)


def build_solutions(judging: Judging, states: Iterable[SolutionState], searches: bool) -> None:
    """Build the solutions in parallel, before any clock starts, and wait for other builds too."""
    dispatcher = judging.dispatcher

    def built(state: SolutionState, message: str | None) -> None:
        if message is not None:
            failure = Failure(Result(Verdict.CE, message), Stage.BUILD, "build")
            judging.triage.report(state, failure)

    for state in states:
        dispatcher.launch(build_solution, state.submission, searches, then=partial(built, state))
    # A job that runs out of these gets ahead with the rest, but one stays free for the samples.
    ahead = _makers(judging.problem)[: dispatcher.executor.jobs - 1] if searches else []
    for source in ahead:
        dispatcher.launch(build_ahead, source, then=lambda _: ahead.pop())
    while left := dispatcher.busy - len(ahead):
        judging.progress(Stage.BUILD, f"{left} to go")
        dispatcher.advance()


def build_for_search(judging: Judging) -> None:
    """Build the generators and validators. A failure on a sample need not wait for them."""
    sources = _makers(judging.problem)[::-1]  # the first ones are under way already
    results = judging.dispatcher.in_order(build_tool, ((each,) for each in sources))
    for left in range(len(sources), 0, -1):
        judging.progress(Stage.BUILD, f"{left} to go")
        next(results)


def _makers(problem: Problem) -> list[Source]:
    return [*_sources_of(problem.validators), *problem.generators]


def _sources_of(tools: Iterable[object]) -> list[Source]:
    return [each.source for each in tools if isinstance(each, Tool) and each.protocol != "python"]


def apply_measured_limit(judging: Judging) -> Limits:
    """A package that states no time limit gets a multiple of its slowest timed run.

    The jobs' problem stays as it is: a solution's limits travel in its submission.
    """
    problem = judging.problem
    if problem.time_multiplier is None:
        return problem.limits
    runs: list[float] = []
    for file in problem.timed_cases:
        judging.progress(Stage.BUILD, f"timing the submissions on {file.name}")
        runs += judging.dispatcher.call(timed_seconds, read_case(Stage.SAMPLES, file), alone=True)
    if not runs:
        raise UsageError(f"no submission of {problem.id} could be timed; give a --time-limit")
    steps = max(1, math.ceil(max(runs) * problem.time_multiplier / problem.time_step))
    limits = replace(problem.limits, seconds=steps * problem.time_step)
    for each in judging.states:
        own = limits_for(
            replace(problem, limits=limits), each.solution.source, judging.options.sanitize
        )
        each.submission = each.submission.with_setup(limits=own)
    judging.dispatcher.note(Notice("measured limit", seconds=limits.seconds, slowest=max(runs)))
    return limits


def describe(judging: Judging) -> None:
    """Derive the description that the problem is waiting for, if it is, and say what came of it."""
    problem, dispatcher = judging.problem, judging.dispatcher
    if problem.derived is not None or problem.describer is None:
        return
    judging.progress(Stage.BUILD, f"a description from {problem.describer.source.name}")
    derived = or_from_statement(problem, dispatcher.call(derive_description))
    dispatcher.problem = problem = with_derived(problem, derived)
    judging.search.reopen(problem)
    dispatcher.note(*derivation_notices(problem))
