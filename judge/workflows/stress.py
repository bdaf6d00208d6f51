"""The three ways to judge solutions: search for counterexamples, test stored cases, shrink one."""

import time
from collections.abc import Callable

from judge.errors import UsageError
from judge.inputs.plan import SearchPlan, measure_reference, plan_search, source_warnings
from judge.inputs.source import Case
from judge.inputs.stages import STAGES, Kind, Stage
from judge.model import OVER_LIMIT
from judge.notices import Notice
from judge.options import Options
from judge.problems.description import require_inputs
from judge.problems.problem import CaseFile, Problem
from judge.results import Listener, Report
from judge.running.executors.base import Executor
from judge.search.every_case import run_every_case
from judge.search.judging import Judging, begin_judging
from judge.search.large_inputs import LargeInputs
from judge.search.listed import run_cases, run_listings
from judge.search.preparation import build_for_search, describe
from judge.search.scheduler import Scheduler
from judge.search.self_checks import (
    SMALL_CASES,
    check_given,
    check_large,
    check_small,
    check_stored,
)
from judge.values import replace
from judge.workflows.lifecycle import run_workflow

_MOST_FOR_CHECKS = 4  # seconds


def stress(problem: Problem, options: Options, executor: Executor, listen: Listener) -> Report:
    stages = [stage for stage in STAGES.values() if options.runs(stage)]
    if generates := any(stage.is_generated for stage in stages):
        require_inputs(problem)
        _require_answers(problem)
    judging = begin_judging(problem, options, executor, listen, shrinks=True)
    if not (options.stages or problem.describer or plan_search(problem, options)):
        judging.warnings.append(Notice("nothing to generate from"))

    def steps() -> None:
        run_listings(judging, Kind.STORED)
        check_stored(judging)
        if generates and judging.active():
            build_for_search(judging)
        if generates:
            _in_turns(judging, lambda: _generated_stages(judging))
        if problem.has_no_answers and judging.search.is_begun:
            from judge.search.no_reference import compare_solutions

            compare_solutions(judging, judging.search.plan)

    is_full = len(stages) == len(STAGES) and options.seconds is None and options.cases is None
    # Corrected constraints may rule out every input that a known-bad solution fails on.
    return run_workflow(
        judging, steps, complete=is_full and not problem.provenance.correction, generates=generates
    )


def test(problem: Problem, options: Options, executor: Executor, listen: Listener) -> Report:
    judging = begin_judging(problem, options, executor, listen, shrinks=False)

    def steps() -> None:
        if options.every_case and judging.active():
            run_every_case(judging, *judging.active())
        else:
            run_listings(judging, Kind.STORED)
        check_stored(judging)

    return run_workflow(judging, steps, complete=problem.complete_tests)


def shrink(
    problem: Problem,
    input: bytes,
    name: str,
    options: Options,
    executor: Executor,
    listen: Listener,
) -> Report:
    _require_answers(problem)
    judging = begin_judging(problem, options, executor, listen, shrinks=True)

    def steps() -> None:
        describe(judging)
        run_cases(judging, [Case(Stage.GIVEN, name, input, file=CaseFile(name, None, given=True))])
        judging.triage.settle()
        check_given(judging, [Case(Stage.GIVEN, name, input)])
        for state in judging.states:
            failure = state.failure
            if state.active:
                judging.warnings.append(Notice("nothing to shrink", name=name))
            elif failure and failure.result.verdict in OVER_LIMIT:
                judging.warnings.append(Notice("too noisy to shrink", name=name))

    return run_workflow(judging, steps, complete=False)


def _require_answers(problem: Problem) -> None:
    """With no reference there are still crashes to find, if there is a way to make inputs."""
    makers = (problem.format, problem.generators, problem.validators, problem.families)
    if problem.has_no_answers and not any((*makers, problem.fixed_generators)):
        raise UsageError(
            "there is no reference to compare with, and nothing to make inputs from: "
            "pass --statement or --format, and --against FILE to check the answers too"
        )


def _in_turns(judging: Judging, stages: Callable[[], None]) -> None:
    """Judge in turns: solutions that prove slow wait until the others are done."""
    try:
        stages()
        if slow := [each for each in judging.set_aside if not each.failure]:
            judging.triage.settle()
            passed = [each.solution.name for each in judging.active()]
            names = [each.solution.name for each in slow]
            judging.dispatcher.note(Notice("others are done", passed=passed, names=names))
            for state in judging.states:
                state.is_aside = state not in slow
            stages()
    finally:
        for state in judging.states:
            state.is_aside = False


def _generated_stages(judging: Judging) -> None:
    large = LargeInputs(judging)
    _search(judging, large)
    large.finish()
    check_large(judging)
    if judging.active() and not judging.search.exhausted:
        from judge.search.slowest import search_slowest

        search_slowest(judging)


def _search(judging: Judging, large: LargeInputs) -> None:
    """A problem's own generators get their turn before any time goes to describing it."""
    options, has_opened = judging.options, judging.search.is_begun
    left = judging.budget.search_seconds(large.follow_the_search)
    plan = plan_search(judging.problem, options)
    if plan and plan.opening and not has_opened and (has_opened := bool(judging.active())):
        left -= Scheduler(judging, _prepared(judging, plan)).run(left, plan.opening)
    if judging.active():
        describe(judging)
    if (plan := plan_search(judging.problem, options)) and judging.active():
        scheduler = Scheduler(judging, _prepared(judging, plan, has_opened), beside=large.step)
        left -= scheduler.run(left, _before_checks(judging))
        began = time.monotonic()
        check_small(judging)
        # They take their time from the search's, but leave it most of that.
        left -= min(time.monotonic() - began, _MOST_FOR_CHECKS, left / 2)
        if judging.active() and judging.search.sequence.furthest >= _before_checks(judging):
            scheduler.run(left)


def _before_checks(judging: Judging) -> int:
    """The positions that are searched before the self-checks. A reference finds more than they."""
    return SMALL_CASES if judging.problem.has_no_answers else 25 * SMALL_CASES


def _prepared(judging: Judging, plan: SearchPlan, is_checked: bool = False) -> SearchPlan:
    """The plan, once its sources are checked and the reference's start-up is measured."""
    if not is_checked:
        judging.warnings.extend(judging.dispatcher.call(source_warnings, plan))
    return replace(plan, start_up=judging.dispatcher.call(measure_reference, judging.options))
