"""Before the first case: toolchains, builds, and a time limit that has to be measured."""

import math
from dataclasses import replace
from functools import partial

from judge.checkers.kinds import Tool
from judge.errors import UsageError
from judge.jobs.single_case import FixedCase, build_reference, build_solution, build_tool
from judge.jobs.suspects import Entry
from judge.model import Result, Verdict
from judge.notices import Notice
from judge.programs.languages import missing_toolchain
from judge.programs.sources import Source, portability_notes
from judge.results import Failure
from judge.running.job import Job, limits_for
from judge.search.hunt import Contender, Hunt
from judge.search.listed import stored_cases


def enter_solutions(hunt: Hunt) -> None:
    problem, options = hunt.problem, hunt.options
    hunt.note((*problem.notes, *problem.remarks))
    for index, solution in enumerate(problem.solutions):
        limits = limits_for(problem, solution.source, options.sanitize)
        entry = Entry(index, limits, options.sanitize, options.cold)
        entry = replace(entry, patience=min(entry.patience, limits.seconds))
        missing = missing_toolchain(solution.source.language)
        if missing and solution.named:
            raise UsageError(f"{solution.name} {missing}")
        hunt.contenders.append(Contender(solution, entry, skipped=missing or ""))
        if missing:
            hunt.note([f"skipped {solution.name}: it {missing}"])
        elif not problem.complete_tests:  # a package's judge has its own rules for file names
            hunt.note(
                Notice("about a solution", name=solution.name, note=note)
                for note in portability_notes(solution.source)
            )
    if not hunt.active():
        raise UsageError(f"{problem.id} has no solution that can be run here; name a file to judge")


def build_all(hunt: Hunt, generates: bool) -> None:
    """Side by side, and before the clock of the search starts."""
    problem = hunt.problem

    def built(contender: Contender, message: str | None) -> None:
        if message is not None:
            hunt.report(contender, Failure(Result(Verdict.CE, message), "build", "build"))

    tools = [problem.checker, problem.interactor, *(problem.validators if generates else ())]
    helpers: list[Tool | Source] = [
        t for t in tools if isinstance(t, Tool) and t.protocol != "python"
    ]
    helpers += problem.generators if generates else ()
    for helper in helpers:
        hunt.launch(build_tool, helper, then=lambda _: None)
    needs_reference = generates or not problem.complete_tests
    if problem.reference and not problem.interactor and needs_reference:
        hunt.launch(build_reference, then=lambda _: None)
    for contender in hunt.active():
        hunt.launch(build_solution, contender.entry, generates, then=partial(built, contender))
    while hunt.busy:
        hunt.progress("build", f"{hunt.busy} to go")
        hunt.advance()


def measure_time_limit(hunt: Hunt) -> None:
    """A package that states no time limit gets a multiple of its slowest timed run."""
    problem = hunt.problem
    if problem.time_multiplier is None:
        return
    runs: list[float] = []
    for case in stored_cases("samples", problem.timed_cases):
        hunt.progress("build", f"timing the submissions on {case.name}")
        runs += hunt.executor.submit(_timed_seconds, case, alone=True).result()
    if not runs:
        raise UsageError(f"no submission of {problem.id} could be timed; give a --time-limit")
    slowest = max(runs)
    steps = max(1, math.ceil(slowest * problem.time_multiplier / problem.time_step))
    seconds = steps * problem.time_step
    hunt.problem = replace(problem, limits=replace(problem.limits, seconds=seconds))
    for contender in hunt.contenders:
        limits = limits_for(hunt.problem, contender.solution.source, hunt.options.sanitize)
        contender.entry = replace(contender.entry, limits=limits)
    hunt.note([f"the time limit is {seconds:g} s, from the slowest timed run ({slowest:.2f} s)"])


def _timed_seconds(job: Job, case: FixedCase) -> list[float]:
    """A wrong answer or a crash counts too; a run that never ends can set no limit."""
    assert isinstance(case.input, bytes)
    results = (
        job.judge(source, case.input, case.answer, checker=case.checker)
        for source in job.problem.timed_sources
    )
    return [each.run.cpu_seconds for each in results if each.run and each.verdict != Verdict.TLE]
