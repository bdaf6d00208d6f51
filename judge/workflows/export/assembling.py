"""The problem to export. Unlike one to judge, it may have no solution but its reference."""

from collections.abc import Sequence
from pathlib import Path

from judge.problems.assemble import (
    Assembled,
    assemble,
    assemble_with_solutions,
    for_generating,
    with_solutions,
)
from judge.problems.description import require_judges
from judge.problems.find import UnknownProblem
from judge.problems.flags import Flags
from judge.problems.problem import PASSES
from judge.problems.solutions import with_set_up, without_brute_force
from judge.values import replace


def assemble_for_export(name: str | None, paths: Sequence[Path], flags: Flags) -> Assembled:
    """`name` is a problem, or the first solution, or None if the flags say it all."""
    try:
        assembled = assemble(name, flags)
    except UnknownProblem:
        assert name is not None
        return for_generating(assemble_with_solutions(name, paths, flags))
    return with_any_solutions(assembled, paths)


def with_any_solutions(assembled: Assembled, paths: Sequence[Path]) -> Assembled:
    """With these solutions, or else with the problem's own, if it has any."""
    problem = assembled.problem
    if paths or without_brute_force(problem).solutions:
        return for_generating(with_solutions(assembled, paths))
    require_judges(problem)
    problem = with_set_up(problem, assembled.flags, assembled.languages)
    return for_generating(replace(assembled, problem=problem))


def right_names(assembled: Assembled) -> frozenset[str]:
    """The problem's own solutions that declare no fault. Any other is taken to be wrong."""
    passing = {each.name for each in assembled.problem.solutions if each.expected == PASSES}
    return assembled.variants & passing
