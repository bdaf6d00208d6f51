"""A smaller failure for a solution that runs out of time or memory on a small input.

That is usually an endless loop, which a far smaller input shows too. Shrinking step by step would
wait out the limit at every step, so smaller inputs are tried from the smallest up, and only the
first that fails is waited for.
"""

from dataclasses import replace
from itertools import islice
from random import Random

from judge.inputs.style import small_style
from judge.inputs.tiny import tiny_inputs
from judge.model import Verdict
from judge.workflows.batch import output_verdict
from judge.workflows.cases import as_input, random_data
from judge.workflows.confirm import judge_again, with_overtime
from judge.workflows.job import Job
from judge.workflows.suspects import Entry, Suspect

_TINY_STEPS, _RANDOM_INPUTS, _BATCH = 1500, 1000, 100


def smaller_failure(job: Job, entry: Entry, suspect: Suspect) -> Suspect:
    """A confirmed failure, of any verdict, on fewer values; or else the suspect itself."""
    source = job.problem.solutions[entry.index].source
    if entry.cold or not job.runs_warm(source, entry.sanitize):
        return suspect
    inputs = _smaller_inputs(job, len(suspect.input.split()))
    for start in range(0, len(inputs), _BATCH):
        batch = inputs[start : start + _BATCH]
        outputs = job.warm_outputs(source, entry.limits, batch, entry.patience) or []
        answers = job.reference.answers(batch[: len(outputs)], entry.cold)
        for input, output, answer in zip(batch, outputs, answers, strict=False):
            wrong = output is None or (
                answer is not None and output_verdict(job, input, output, answer) != Verdict.AC
            )
            if wrong:
                smaller = replace(suspect, input=input, answer=job.answer(input))
                result = judge_again(job, with_overtime(job, entry), smaller)
                # If it passes it is only slow, and will be no quicker on larger inputs.
                return suspect if result.verdict is Verdict.AC else replace(smaller, result=result)
    return suspect


def _smaller_inputs(job: Job, values: int) -> list[bytes]:
    if job.problem.format is None:
        return []
    rng = Random(0)
    found = [data for _, data in islice(tiny_inputs(job.problem.format, values - 1), _TINY_STEPS)]
    for _ in range(_RANDOM_INPUTS):
        size = rng.randint(1, min(values, 40))
        found.append(random_data(job, rng, replace(small_style(rng), size=size)))
    inputs = dict.fromkeys(filter(None, (as_input(job, data) for data in found)))
    return sorted((i for i in inputs if len(i.split()) < values), key=lambda i: len(i.split()))
