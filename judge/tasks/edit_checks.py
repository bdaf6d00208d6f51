"""Looking for an input on which an edited solution fails too."""

import time
from collections.abc import Sequence

from judge.errors import JudgeError, ProblemFailure
from judge.explain.causes.trials import Trial
from judge.inputs.plan import SearchPlan
from judge.inputs.source import Case
from judge.model import OVER_LIMIT, Verdict
from judge.running.job import Job, Submission
from judge.tasks.batch import run_batch
from judge.values import replace

# For each edited solution: None if it passed, or else the input that it failed.
Misses = list[Trial | None]


def on_known(job: Job, submission: Submission, trial: Trial) -> Misses:
    """Try an edit on a known input in a fresh process, which also builds it."""
    try:
        passed = job.subject(submission).judge(trial.input, trial.answer).verdict is Verdict.AC
        job.subject(submission).runs_warm()
    except JudgeError:
        passed = False
    return [None if passed else trial]


def on_small(
    job: Job, submissions: Sequence[Submission], plan: SearchPlan, positions: range, seconds: float
) -> tuple[Misses, dict[bytes, bytes]]:
    """Try edits on small inputs. Also gives the start of each answer, by its input's digest."""
    batch = run_batch(job, plan, positions, submissions, seconds)
    suspects = [each.suspect for each in batch.per_solution]
    stop = min((each.stop for each in batch.per_solution if not each.suspect), default=batch.start)
    answers = {
        digest: answer for digest, answer, *_ in batch.summaries[: stop - batch.start] if digest
    }
    return [Trial(each.input, each.answer, True) if each else None for each in suspects], answers


def on_large(
    job: Job, submissions: Sequence[Submission], case: Case, deadline: float
) -> Misses | None:
    """Try edits on a large input; None if nothing was compared.

    A slow solution's edit may be slow too.
    """
    try:
        if time.time() > deadline or (input := case.make(job)) is None:
            return None
        if (answer := job.reference.ask_briefly(input)) is None:
            return None
        misses: Misses = []
        for submission in submissions:
            limits = replace(
                submission.setup.limits, seconds=min(submission.setup.limits.seconds, 1.5)
            )
            quick = submission.with_setup(limits=limits)
            verdict = job.subject(quick).judge(input, answer).verdict
            if verdict in OVER_LIMIT:
                own = job.subject(replace(quick, edited=None)).judge(input, None)
                if own.verdict is not Verdict.AC or (own.run and own.run.cpu_seconds > 0.5):
                    return None
            misses.append(None if verdict is Verdict.AC else Trial(input, answer, True))
    except ProblemFailure:
        return None
    return misses
