"""Small inputs with their answers, each known to pass or to fail."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from judge.errors import ProblemFailure
from judge.explain.causes.scope import LARGEST_INPUT
from judge.inputs.plan import SearchPlan
from judge.model import Verdict
from judge.problems.case_files import case_bytes
from judge.running.job import Job, Submission
from judge.running.reference_budget import Effort
from judge.running.subject import Observation, Subject
from judge.values import replace

_CHUNK = 25


class Trial(NamedTuple):
    input: bytes
    answer: bytes | None
    fails: bool


def run_trials(
    job: Job, submission: Submission, inputs: Sequence[bytes], deadline: float
) -> list[Trial]:
    """Run inputs warm, leaving out those that get no answer or no verdict in good time."""
    limits = replace(submission.setup.limits, seconds=min(submission.setup.limits.seconds, 1))
    subject, trials = job.subject(submission.with_setup(limits=limits)), list[Trial]()
    for start in range(0, len(inputs), _CHUNK):
        if time.monotonic() > deadline:
            break
        cases = _answered(job, submission, inputs[start : start + _CHUNK])
        with suppress(ProblemFailure):
            for (input, answer), seen in zip(
                cases, subject.run_all([c[0] for c in cases]), strict=True
            ):
                trials.append(Trial(input, answer, not passes(subject, seen, input, answer)))
                if time.monotonic() > deadline:
                    break
    return trials


def passes(subject: Subject, seen: Observation, input: bytes, answer: bytes | None) -> bool:
    result = subject.compare(seen, input, answer)
    return result is not None and result.verdict is Verdict.AC


def _answered(
    job: Job, submission: Submission, inputs: Sequence[bytes]
) -> list[tuple[bytes, bytes | None]]:
    try:
        answers = job.reference.answers(inputs, submission.setup.cold, Effort.EASY)
    except ProblemFailure:  # the verdict stands, whatever the reference makes of other inputs
        return (
            [] if len(inputs) == 1 else [c for i in inputs for c in _answered(job, submission, [i])]
        )
    cases = zip(inputs, answers, strict=True)
    return [case for case in cases if case[1] is not None or job.problem.has_no_answers]


def drawn_trials(
    job: Job, submission: Submission, plan: SearchPlan | None, positions: int, seconds: float
) -> list[Trial]:
    """The samples, and the start of a search."""
    deadline, inputs, trials = time.monotonic() + seconds, list[bytes | None](), list[Trial]()
    subject = job.subject(submission)
    with suppress(ProblemFailure):
        for input, answer in map(case_bytes, job.problem.samples[:20]):
            if answer is not None and len(input) < LARGEST_INPUT:
                trials.append(
                    Trial(
                        input, answer, not passes(subject, subject.run([input])[0], input, answer)
                    )
                )
        for position in range(positions if plan else 0):
            if plan and time.monotonic() < deadline - seconds / 2:
                inputs.append(plan.draw(job, position).input)
    small = [each for each in dict.fromkeys(inputs) if each and len(each) < LARGEST_INPUT]
    return trials + run_trials(job, submission, small, deadline + seconds)
