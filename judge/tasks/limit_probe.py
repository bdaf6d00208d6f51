"""A quick look for a broken limit on one of the largest inputs, with no wait for the reference."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from judge.errors import ProblemFailure
from judge.inputs.source import Case, MadeInput
from judge.model import OVER_LIMIT
from judge.process.pool.job_process import send_interim
from judge.running.job import Job, Submission
from judge.tasks.listed_case import named_as_made
from judge.tasks.suspects import Suspect


class Probed(NamedTuple):
    made: MadeInput | None = None  # to be judged in full when its turn comes
    suspects: Sequence[Suspect | None] = ()  # one for each solution


def probe_limits(job: Job, case: Case, submissions: Sequence[Submission]) -> Probed:
    """Whatever else goes wrong is left to the case's own turn, after smaller ones."""
    with suppress(ProblemFailure):
        made = case.made(job)
        if made.input is not None:
            send_interim(True)  # what is left is to run the solutions
            name = named_as_made(job, case, made)
            return Probed(made, [_suspect(job, case, name, made.input, s) for s in submissions])
    return Probed()


def _suspect(
    job: Job, case: Case, name: str, input: bytes, submission: Submission
) -> Suspect | None:
    problem, result = job.problem, job.subject(submission).judge(input, None)
    if result.verdict not in OVER_LIMIT or result.verdict in job.solution(submission).tolerated:
        return None
    answer = job.reference.ask_briefly(input) if problem.reference else None
    # Where the input may be illegal, an answer is a witness that is worth a longer wait.
    needs_answer = problem.reference and (problem.bounds_answer or not problem.knowledge.is_sound)
    if answer is None and needs_answer:
        return None
    return Suspect(case.stage, name, input, answer, result, recipe=case.recipe)
