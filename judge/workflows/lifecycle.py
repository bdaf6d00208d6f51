"""The life cycle of a run: build, do the command's own steps, and report whatever ended it."""

import time
from collections.abc import Callable

from judge.errors import UsageError
from judge.notices import Notice
from judge.problems.store.recipes import save_recipes
from judge.results import Report
from judge.search import evidence
from judge.search.cross_check import check_reference_against_solutions, cross_check
from judge.search.judging import Judging
from judge.search.lax_checker import warn_if_checker_is_lax
from judge.search.preparation import apply_measured_limit, build_for_samples
from judge.values import replace


def run_workflow(
    judging: Judging, steps: Callable[[], None], *, complete: bool, generates: bool = False
) -> Report:
    """Run a command's steps. `complete` is as in Report. Ctrl-C gives a report too."""
    began, interrupted, matrix, limits = time.monotonic(), False, None, judging.problem.limits
    judging.dispatcher.note(*judging.problem.remarks)
    try:
        with judging.triage.reporting_at_any_end():
            build_for_samples(judging, searches=generates)
            limits = apply_measured_limit(judging)
            steps()
            judging.triage.settle()
            if judging.options.cross_check:
                matrix = cross_check(judging)
            else:
                check_reference_against_solutions(judging)
            warn_if_checker_is_lax(judging)
    except KeyboardInterrupt:
        interrupted = True
    outcomes = tuple(judging.outcome(each, interrupted) for each in judging.states)
    if judging.options.causes and not interrupted and any(each.failure for each in outcomes):
        try:
            from judge.search.causes.find import find_causes

            find_causes(judging, searches=judging.triage.shrinks)
        except KeyboardInterrupt:  # no solution is left unfinished by this one
            interrupted = True
        outcomes = tuple(map(judging.outcome, judging.states))
    _save_hardest(judging)
    has_passes = bool(judging.active()) and not interrupted
    if has_passes:
        evidence.require_some_case(judging)
        if generates and all(each.as_declared or not each.failure for each in outcomes):
            evidence.require_enough(judging)
    return Report(
        replace(judging.problem, limits=limits),
        judging.options.seed,
        time.monotonic() - began,
        outcomes,
        evidence.coverage(judging),
        complete,
        (*judging.warnings, *evidence.warnings(judging)),
        matrix,
        interrupted,
        tuple(evidence.gaps(judging, generates)) if has_passes else (),
        tuple(judging.dispatcher.notes),
        tuple(judging.rows),
        tuple(judging.disagreements),
    )


def _save_hardest(judging: Judging) -> None:
    store, format = judging.options.store, judging.problem.format
    failed_first = sorted(judging.states, key=lambda each: not each.failure)
    found = {each.solution.name: each.hardest.recipe for each in failed_first if each.hardest}
    if store and format and found:
        try:
            save_recipes(store, format, found)
        except (OSError, UsageError) as error:
            reason = getattr(error, "strerror", None) or str(error)
            judging.dispatcher.note(Notice("cannot save", folder=store.folder, reason=reason))
