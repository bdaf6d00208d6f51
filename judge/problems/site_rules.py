"""What a site decides where the problem leaves it open: the limits and the comparison."""

from judge.checkers.compare import FlowingLines, UnpaddedLines, parse_comparison
from judge.checkers.kinds import Checker, Comparison, Partial
from judge.checkers.partial.spelling import split_spelling
from judge.problems.problem import Problem
from judge.programs.sites.profiles import Comparing, site_named
from judge.values import replace

_COMPARISONS: dict[Comparing, Comparison] = {
    "flowing lines": FlowingLines(),
    "unpadded lines": UnpaddedLines(),
    "tokens": Comparison("tokens"),
    "tokens in any case": Comparison("tokens", ignore_case=True),
    "json": parse_comparison("json", None),
}


def with_site(problem: Problem, name: str | None) -> Problem:
    """`name` is that of --site, which holds over the site that was found."""
    site = problem.site if name is None else site_named(name)
    limits = problem.limits
    if site and site.memory_mb and not (problem.states_memory or problem.is_imported):
        limits = replace(limits, memory_mb=site.memory_mb)
    if site and site.seconds and not (problem.states_time or problem.is_imported):
        limits = replace(limits, seconds=site.seconds)
    return replace(problem, site=site, limits=limits)


def checker_on_site(problem: Problem) -> Checker:
    """A tolerance says nothing of letter case, nor `ignore-case` of spacing: the site does."""
    checker = problem.checker
    if problem.site is None or not isinstance(checker, Comparison):
        return checker
    if type(checker) not in (Comparison, Partial):
        return checker
    if split_spelling(problem.compare)[0] not in ("", "ignore-case", "float", "absolute"):
        return checker
    if problem.is_imported and checker.mode != "lines":  # a package has chosen it
        return checker
    usual = _COMPARISONS[problem.site.compare]
    ignore_case = checker.ignore_case or usual.ignore_case
    takes_spacing = checker.mode == "lines" and not isinstance(checker, Partial)
    return replace(usual if takes_spacing else checker, ignore_case=ignore_case)
