"""Where a statement was not understood in full: keeping the inputs like its samples."""

from contextlib import suppress
from random import Random

from judge.describe.likeness import likeness_to
from judge.format.generating.generate import Unsatisfied, generate
from judge.format.spec import Format
from judge.problems.case_files import small_samples
from judge.problems.problem import Problem
from judge.values import replace

_TRIES = 5
# Every test would keep a coincidence of the samples, such as a prime N, so it takes some evidence.
_FEWEST_VALUES = 8


def like_its_samples(problem: Problem) -> Problem:
    """With the narrowest format that inputs can be made for. That does not make them legal."""
    if problem.knowledge.is_sound or problem.format is None or problem.generators:
        return problem
    samples = [each.decode(errors="replace") for each in small_samples(problem)]
    doubts = problem.doubts
    likeness = likeness_to(samples, problem.format, doubts.unread, doubts.assumed, _FEWEST_VALUES)
    formats = filter(_can_generate, likeness.formats if likeness else ())
    return replace(problem, format=next(formats, problem.format))


def _can_generate(format: Format) -> bool:
    for seed in range(_TRIES):
        with suppress(Unsatisfied):
            generate(format, Random(seed))
            return True
    return False
