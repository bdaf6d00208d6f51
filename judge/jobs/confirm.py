"""Deciding a suspect in fresh processes, inside a job. Warm runs only search."""

from dataclasses import dataclass, replace

from judge.jobs.suspects import Entry, Suspect
from judge.model import Result, Verdict
from judge.running.job import Job

_SECOND_CHANCES = 6  # for a program that failed once to fail again


@dataclass(frozen=True)
class Cleared:
    result: Result
    warm_was_wrong: bool = False
    notes: tuple[str, ...] = ()


def confirm(job: Job, entry: Entry, suspect: Suspect) -> Suspect | Cleared:
    """The suspect with a fresh failing result and a fresh answer, or else why it is let off."""
    solution = job.problem.solutions[entry.index]
    answer, seen = suspect.answer, suspect.result
    if suspect.warm_answer:
        answer = job.answer(suspect.input, insist=True)
        if answer != suspect.answer and suspect.answer is not None:
            job.reference.agrees_fresh(suspect.input, suspect.answer)
            seen = None
    suspect = replace(suspect, answer=answer, warm_answer=False)
    timed_out = seen is not None and seen.verdict is Verdict.TLE
    if seen is not None and not (timed_out and Verdict.TLE not in solution.expected):
        return suspect
    first = judge_again(job, with_overtime(job, entry), suspect)
    if first.verdict is not Verdict.AC and first.verdict not in solution.tolerated:
        return replace(suspect, result=first)
    if (
        timed_out
        or first.verdict is not Verdict.AC
        or _warm_is_blameless(job, entry, suspect, first)
    ):
        return Cleared(first, notes=job.take_notes())
    for _ in range(_SECOND_CHANCES):
        result = judge_again(job, entry, suspect)
        if result.verdict not in (Verdict.AC, Verdict.TLE):
            return replace(suspect, result=result, nondeterministic=True)
    return Cleared(first, warm_was_wrong=True, notes=job.take_notes())


def with_overtime(job: Job, entry: Entry) -> Entry:
    """A TLE that nobody expects is worth measuring: it may be a near miss."""
    is_expected = Verdict.TLE in job.problem.solutions[entry.index].expected
    return replace(entry, limits=replace(entry.limits, overtime=not is_expected))


def judge_again(job: Job, entry: Entry, suspect: Suspect) -> Result:
    return job.judge(
        job.problem.solutions[entry.index].source,
        suspect.input,
        suspect.answer,
        sanitize=entry.sanitize,
        checker=suspect.checker,
        limits=entry.limits,
    )


def _warm_is_blameless(job: Job, entry: Entry, suspect: Suspect, fresh: Result) -> bool:
    """It was only slow, or it was the reference's warm answer that was off."""
    source, output = job.problem.solutions[entry.index].source, suspect.warm_output
    if entry.cold or not job.runs_warm(source, entry.sanitize):
        return True
    if suspect.stage == "saved":  # no warm run has seen it
        return True
    if output is None:
        if fresh.run is not None and fresh.run.wall_seconds > entry.patience:
            return True
        again = job.warm_outputs(source, entry.limits, [suspect.input], entry.limits.seconds)
        output = again[0] if again else None
    if output is None or suspect.answer is None:
        return output is not None
    return job.check(suspect.input, output, suspect.answer).verdict is Verdict.AC
