"""When the self-checks run, and on which inputs."""

import math
from collections.abc import Iterable, Iterator, Sequence

from judge.inputs.source import Case, listings
from judge.inputs.stages import Kind, Stage
from judge.search.judging import Judging
from judge.search.listed import first_rounds
from judge.values import replace

SMALL_CASES, _BATCH = 200, 25
_SMALL_SECONDS, _LARGE_SECONDS = 1.5, 2.0  # for each solution
# The names of the large inputs to try first, by their ends. Overflow needs the highest values.
_TELLING = ("largest, highest values", "large, highest values", "2,000 values", "largest, random")
_FIRST_INPUTS, _MOST_LARGE = 3, 12


def check_stored(judging: Judging) -> None:
    """The cases that a self-check may have saved, and those that the user named."""
    cases = (c for c in _stored(judging) if c.stage is Stage.SAVED or c.file.given)
    judging.triage.settle()
    check_given(judging, [c for c in cases if c.answer is None and not c.file.may_be_illegal])


def check_given(judging: Judging, cases: Sequence[Case]) -> None:
    _run(judging, cases, lacks_answers=True)


def check_small(judging: Judging) -> None:
    """The start of the search, and the samples. Where there are answers, only luck is left."""
    stop, lacks_answers = (
        min(SMALL_CASES, judging.search.sequence.furthest),
        judging.problem.has_no_answers,
    )
    batches = [range(start, min(start + _BATCH, stop)) for start in range(0, stop, _BATCH)]
    samples = [case for case in _stored(judging) if case.stage is Stage.SAMPLES][:_FIRST_INPUTS]
    _run(judging, [*samples, *batches], lacks_answers, _SMALL_SECONDS)


def _stored(judging: Judging) -> Iterator[Case]:
    return (case for _, cases in first_rounds(judging, Kind.STORED) for case in cases)


def check_large(judging: Judging) -> None:
    problem, options = judging.problem, judging.options
    if not (options.runs(Stage.LARGE) and judging.active()):
        return
    sources = listings(Stage.LARGE, problem, options)[:1]
    cases = [case for each in sources for case in each.cases(problem, judging.dispatcher.call)]
    missed = {name for stage, name in judging.tally.unanswered if stage.kind is Kind.BUILT}
    if judging.tally.is_cut_short:  # the rest may take long to make
        cases = [case for case in cases if case.name in judging.tally.listed]
    is_beyond = problem.has_no_answers or bool(missed)
    if missed:
        cases = [case for case in cases if case.name in missed] or cases

    def rank(case: Case) -> tuple[int, bool, bool]:
        telling = (k for k, end in enumerate(_TELLING) if case.name.endswith(end))
        return next(telling, len(_TELLING)), "highest" not in case.name, not case.is_largest

    cases = sorted(cases, key=rank)[: _MOST_LARGE if is_beyond else _FIRST_INPUTS]
    _run(judging, (replace(c, name=c.shown_name()) for c in cases), is_beyond, _LARGE_SECONDS)


def _run(
    judging: Judging, inputs: Iterable[Case | range], lacks_answers: bool, seconds: float = math.inf
) -> None:
    if judging.active() and (listed := list(inputs)):
        from judge.search.self_check_runs import run_checks

        run_checks(judging, listed, lacks_answers, seconds)
