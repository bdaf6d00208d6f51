"""Which lines the failing inputs reach, and which the passing ones do."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from judge.explain.causes.trials import Trial
from judge.running.job import Job, Submission
from judge.running.line_meter import open_line_meter

_MOST_FAILING, _MOST_PASSING = 16, 32
_SECONDS = 0.6  # for each of the two


class Reach(NamedTuple):
    """The shares of the inputs on which a line is run."""

    failing: float
    passing: float


def coverage(job: Job, submission: Submission, trials: Sequence[Trial]) -> dict[int, Reach]:
    """By line. It is empty if that cannot be counted for the counterexample, the first trial."""
    meter = open_line_meter(job, job.solution(submission).source, submission.setup.cold)
    if meter is None:
        return {}

    def runs(inputs: Sequence[bytes]) -> list[set[int]]:
        found, deadline = list[set[int]](), time.monotonic() + _SECONDS
        for start in range(0, len(inputs), 4):
            found += [{*each.steps} for each in meter.read(inputs[start : start + 4]) if each]
            if time.monotonic() > deadline:
                break
        return found

    if not (failing := runs([trials[0].input])):
        return {}
    failing += runs([each.input for each in trials[1:] if each.fails][:_MOST_FAILING])
    passing = runs([each.input for each in trials if not each.fails][:_MOST_PASSING])
    return {
        line: Reach(
            *(sum(line in run for run in its) / max(len(its), 1) for its in (failing, passing))
        )
        for line in meter.lines
    }
