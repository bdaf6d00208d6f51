"""Trying a checker on outputs that cannot be right."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from msgspec import Struct

from judge.errors import ProblemFailure
from judge.inputs.plan import SearchPlan
from judge.model import Verdict
from judge.problems.case_files import case_bytes
from judge.running.job import Job, Submission
from judge.running.reference_budget import Effort

NONSENSE = "#?!"

_SAMPLES, _POSITIONS, _ENOUGH_CASES, _SECONDS = 3, 24, 8, 1.5


class Laxness(Struct, frozen=True):
    output: str  # that the checker accepts in place of an answer: "" or NONSENSE
    silent: tuple[int, ...] = ()  # the solutions that print nothing on any of the inputs tried


def find_laxness(
    job: Job, plan: SearchPlan, positions: int, submissions: Sequence[Submission]
) -> Laxness | None:
    """Try the checker on a few samples, and on inputs among the `positions` that were judged."""
    deadline, inputs, accepted = time.monotonic() + _SECONDS, [], set()
    with suppress(ProblemFailure):  # the run itself has met no such failure
        for input, answer in islice(_answered(job, plan, positions, deadline), _ENOUGH_CASES):
            inputs.append(input)
            accepted |= {each for each in ("", NONSENSE) if _accepts(job, input, each, answer)}
    if "" not in accepted:
        return Laxness(NONSENSE) if accepted else None
    return Laxness("", tuple(each.index for each in submissions if _is_silent(job, each, inputs)))


def _answered(
    job: Job, plan: SearchPlan, positions: int, deadline: float
) -> Iterator[tuple[bytes, bytes]]:
    """Inputs whose answer is not blank. The first one is looked for however long it takes."""

    def cases() -> Iterator[tuple[bytes | None, bytes | None]]:
        samples = (each for each in job.problem.samples if each.checker is None)
        yield from map(case_bytes, islice(samples, _SAMPLES))
        yield from ((plan.draw(job, at).input, None) for at in range(min(positions, _POSITIONS)))

    seen: set[bytes] = set()
    for input, answer in cases():
        if input is not None and input not in seen:
            if answer is None and job.problem.reference:
                (answer,) = job.reference.answers([input], plan.cold, Effort.EASY)
            if answer and answer.strip():
                seen.add(input)
                yield input, answer
        if seen and time.monotonic() > deadline:
            return


def _accepts(job: Job, input: bytes, output: str, answer: bytes) -> bool:
    with suppress(ProblemFailure):  # many checkers crash on what they cannot parse
        printed = f"{output}\n".encode() if output else b""
        return job.check(input, printed, answer).verdict is Verdict.AC
    return False


def _is_silent(job: Job, submission: Submission, inputs: Sequence[bytes]) -> bool:
    runs = (job.subject(submission).judge(input, None).run for input in inputs)
    return all(run and not run.stdout.strip() for run in runs)
