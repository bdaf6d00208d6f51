"""With no reference: comparing the solutions with each other."""

import math
import time
from collections.abc import Iterator
from contextlib import suppress

from judge.inputs.plan import SearchPlan
from judge.inputs.source import listings
from judge.inputs.stages import Stage
from judge.model import Verdict
from judge.problems.answer_doubts import answer_doubt
from judge.problems.problem import PASSES
from judge.problems.store.cases import save_case
from judge.search.judging import Judging
from judge.tasks.no_reference import (
    Inputs,
    confirm_disagreement,
    find_disagreements,
)
from judge.tasks.suspects import Suspect
from judge.values import replace

_PEER_SECONDS, _PEER_BATCH, _MOST_DISAGREEMENTS = 5, 100, 3
_MIDDLE_CASES, _LARGEST_CASES = 4, 2


def compare_solutions(judging: Judging, plan: SearchPlan) -> None:
    """Solutions that are meant to be right must agree, though none is known to be."""
    options, dispatcher = judging.options, judging.dispatcher
    submissions = [each.submission for each in judging.active() if each.solution.expected == PASSES]
    if len(submissions) < 2 or judging.problem.checker_stands_alone:
        return
    seconds = _PEER_SECONDS if options.seconds is None else options.seconds / 2
    deadline = math.inf if options.cases and options.seconds is None else time.monotonic() + seconds
    inputs = _inputs(judging, judging.search.sequence.furthest, deadline)
    found: dict[object, Suspect] = {}
    for compared, some in dispatcher.in_order(
        find_disagreements, ((submissions, plan, each) for each in inputs)
    ):
        judging.tally.compared_with_peers += compared
        judging.progress("comparing the solutions")
        found |= {split: case for split, case in some.items() if split not in found}
        if len(found) >= _MOST_DISAGREEMENTS:
            break
    calls = [(submissions, case, options.seed) for case in found.values()][:_MOST_DISAGREEMENTS]
    for each in filter(None, dispatcher.in_order(confirm_disagreement, calls)):
        if all({*dict(each.sides)} != {*dict(known.sides)} for known in judging.disagreements):
            with suppress(OSError):
                file = save_case(options.store, (each.input, None)).input if options.store else None
                each = replace(each, input_file=file)
            judging.disagreements.append(each)
    if judging.disagreements and (doubt := answer_doubt(judging.problem, None, Verdict.WA, None)):
        judging.warnings.append(doubt)


def _inputs(judging: Judging, positions: int, deadline: float) -> Iterator[Inputs]:
    """The start of the search, and then a few of the large inputs."""
    for start in range(0, positions, _PEER_BATCH):
        yield range(start, min(start + _PEER_BATCH, positions))
        if time.monotonic() > deadline:
            break
    problem, options = judging.problem, judging.options
    for source in listings(Stage.LARGE, problem, options)[:1] if options.runs(Stage.LARGE) else ():
        cases = list(source.cases(problem, judging.dispatcher.call))
        yield from cases[:_MIDDLE_CASES]
        largest = [case for case in cases[_MIDDLE_CASES:] if case.is_largest]
        yield from (replace(case, name=case.shown_name()) for case in largest[:_LARGEST_CASES])
