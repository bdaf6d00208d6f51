"""A smaller failure for a solution that runs out of time or memory on a small input.

That is usually an endless loop, which a far smaller input shows too. Shrinking step by step would
wait out the limit at every step, so smaller inputs are tried from the smallest up, and only the
first that fails is waited for.
"""

from collections.abc import Sequence
from dataclasses import replace

from judge.jobs.batch import output_verdict
from judge.jobs.confirm import judge_again, with_overtime
from judge.jobs.suspects import Entry, Suspect
from judge.model import Verdict
from judge.running.job import Job
from judge.shrink.from_below import first_smaller


def smaller_failure(job: Job, entry: Entry, suspect: Suspect) -> Suspect:
    """A confirmed failure, of any verdict, on fewer values; or else the suspect itself."""
    source, format = job.problem.solutions[entry.index].source, job.problem.format
    if format is None or entry.cold or not job.runs_warm(source, entry.sanitize):
        return suspect

    def fails(texts: Sequence[str]) -> list[bool]:
        batch = [text.encode() for text in texts]
        outputs = job.warm_outputs(source, entry.limits, batch, entry.patience) or []
        answers = job.reference.answers(batch[: len(outputs)], entry.cold)
        return [
            (
                output is None
                or (answer is not None and output_verdict(job, input, output, answer) != Verdict.AC)
            )
            and job.validators_objection(input) is None
            for input, output, answer in zip(batch, outputs, answers, strict=False)
        ]

    if (text := first_smaller(format, suspect.input.decode(errors="replace"), fails)) is None:
        return suspect
    smaller = replace(suspect, input=text.encode(), answer=job.answer(text.encode()))
    result = judge_again(job, with_overtime(job, entry), smaller)
    # If it passes it is only slow, and will be no quicker on larger inputs.
    return suspect if result.verdict is Verdict.AC else replace(smaller, result=result)
