"""A format to print for a problem that has none: from its validator, or its generators' inputs."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing

from judge.describe.examples import MIN_SAMPLES, MOST_BYTES, infer_with_doubts
from judge.describe.examples.series import MOST_DIGITS
from judge.errors import UsageError
from judge.inputs.own_generators import generated_quickly
from judge.notices import Notice
from judge.problems.derived import described
from judge.problems.knowledge import Doubts, Provenance
from judge.problems.problem import Problem
from judge.running.job import Job
from judge.values import replace

_MOST_INPUTS, _ENOUGH_BYTES, _SECONDS = 100, 1 << 18, 10
_LONGEST_INPUT = MOST_BYTES // MIN_SAMPLES
_PATIENCE = 6  # a generator is given up once so many more of its inputs are too large than not


def with_derived_format(problem: Problem) -> Problem:
    """Away from its validator, the conditions that the format lacks are unread ones."""
    problem = described(problem)
    if not (problem.derived and problem.format):
        return problem
    doubts = replace(problem.doubts, unread=(*problem.doubts.unread, *problem.derived.unread))
    provenance = replace(problem.provenance, doubts=doubts)
    return replace(problem, provenance=provenance, needs=replace(problem.needs, no_format=""))


def with_inferred_format(problem: Problem, word: Callable[[Notice], str]) -> Problem:
    """The problem with an inferred format.

    Its doubts become unread conditions, which are text: `word` gives them their sentences.
    """
    inputs, were_too_large = _inputs(problem)
    names = " and ".join(each.name for each in problem.generators)
    if len(inputs) < MIN_SAMPLES and were_too_large:
        raise UsageError(
            f"the layout cannot be told: that takes {MIN_SAMPLES} inputs of at most "
            f"{_LONGEST_INPUT >> 10} KB, and those of {names} are too large. "
            "Make it print smaller ones, or pass --format and --where"
        )
    if len(inputs) < MIN_SAMPLES:
        raise UsageError(
            f"the layout cannot be told: that takes {MIN_SAMPLES} different inputs, and {names} "
            f"gave {len(inputs)}. Seed it from its first argument, or pass --format and --where"
        )
    found = infer_with_doubts(inputs, widen=False)
    is_long = sum(map(len, inputs)) > _ENOUGH_BYTES
    if found is None and is_long and len(inputs) > MIN_SAMPLES:
        inputs = sorted(inputs, key=len)[:MIN_SAMPLES]
        found = infer_with_doubts(inputs, widen=False)
    if found is None:
        limits = f", or they have too many lines or a number of over {MOST_DIGITS:,} digits"
        raise UsageError(
            f"the layout cannot be told: none fits the {len(inputs)} inputs of {names}"
            f"{limits * is_long}. Pass --format and --where"
        )
    format, doubts = found
    in_general = word(Notice("only what was seen", inputs=len(inputs), names=names))
    unread = (*problem.doubts.unread, in_general, *map(word, doubts))
    provenance = Provenance(doubts=Doubts(unread), is_narrowed=True)
    needs = replace(problem.needs, no_format="")
    return replace(problem, format=format, provenance=provenance, needs=needs, derived=None)


def _inputs(problem: Problem) -> tuple[list[str], bool]:
    """Distinct inputs, from each generator in turn, and whether any were left out as too large."""
    generators, deadline = problem.generators, time.monotonic() + _SECONDS
    found: dict[str, None] = {}
    usable, too_large = Counter[int](), Counter[int]()  # by a generator's turn
    with closing(Job(problem)) as job:
        for k in range(_MOST_INPUTS):
            case, turn = divmod(k, len(generators))
            if too_large[turn] >= usable[turn] + _PATIENCE:
                continue
            text = generated_quickly(job, generators[turn], 0, case).decode(errors="replace")
            if len(text) > _LONGEST_INPUT:
                too_large[turn] += 1
            else:
                usable[turn] += 1
                found[text] = None
            is_late = time.monotonic() > deadline and k + 1 >= 2 * MIN_SAMPLES
            is_enough = sum(map(len, found)) > _ENOUGH_BYTES and usable.total() >= 2 * MIN_SAMPLES
            if is_late or is_enough:
                break
    return list(found), bool(too_large)
