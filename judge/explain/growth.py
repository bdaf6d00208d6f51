"""For an input from a recipe that passes a limit: a small instance, and how the cost grows."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from judge.format.spec import Format
from judge.format.text import values_by_variable
from judge.hard_inputs.generate import generate_from_recipe
from judge.hard_inputs.recipe import Recipe
from judge.hard_inputs.slots import full_size
from judge.inputs.random_inputs import as_input
from judge.model import OVER_LIMIT, Verdict
from judge.results import Failure, Growth
from judge.running.job import Job, Submission
from judge.running.meter import open_meter
from judge.values import replace

_EXAMPLE_SIZES, _LONGEST_EXAMPLE = (24, 12, 6), 400
_MEASURABLE = 1 / 5  # of the limit; no larger input is run once one has cost this much


class _Rung(NamedTuple):
    input: bytes
    sizes: dict[str, int]  # of the dimensions
    cost: float  # the share of the limit that it took


def growth_of_cost(job: Job, submission: Submission, failure: Failure) -> list[Growth]:
    format, recipe, verdict = job.problem.format, failure.recipe, failure.result.verdict
    if format is None or recipe is None or verdict not in OVER_LIMIT:
        return []
    examples = (
        as_input(job, generate_from_recipe(format, recipe, size)) for size in _EXAMPLE_SIZES
    )
    example = next((each for each in examples if each and len(each) < _LONGEST_EXAMPLE), b"")
    rungs = list(_climb(job, submission, format, recipe, verdict))
    if len(rungs) < 2 or rungs[-1].cost < _MEASURABLE / 4:
        return [Growth(example)]
    before, last = rungs[-2:]
    name = max(
        last.sizes, key=lambda n: (last.sizes[n] > before.sizes[n], last.sizes[n]), default=""
    )
    if not name or last.sizes[name] <= before.sizes[name]:
        return [Growth(example)]
    start_up = min(rung.cost for rung in rungs) if len(rungs) > 2 else 0
    ratio = (last.cost - start_up) / max(before.cost - start_up, 0.002)
    counted = _counted_power(job, submission, rungs, name) if verdict is Verdict.TLE else None
    power = counted or math.log(max(ratio, 1), last.sizes[name] / max(before.sizes[name], 1))
    if power < 0.5:
        return [Growth(example)]
    to_go = max((1 - start_up) / max(last.cost - start_up, 0.002), 1) ** (1 / power)
    return [Growth(example, name, power, int(last.sizes[name] * to_go))]


def _climb(
    job: Job, submission: Submission, format: Format, recipe: Recipe, verdict: Verdict
) -> Iterator[_Rung]:
    limits, size = submission.setup.limits, 16
    subject = job.subject(submission.with_setup(limits=replace(limits, overtime=False)))
    while size < 2 * full_size(format):
        data = generate_from_recipe(format, recipe, size)
        input = as_input(job, data)
        if data and input and (run := subject.judge(input, None).run):
            sizes: dict[str, int] = {}
            for var, value in values_by_variable(format.top, data):
                if var.is_dimension and not var.shape:
                    sizes[var.name] = max(sizes.get(var.name, 0), value)
            is_time = verdict is Verdict.TLE
            cost = run.cpu_seconds / limits.seconds if is_time else run.memory_mb / limits.memory_mb
            yield _Rung(input, sizes, 1 if run.stopped else cost)
            if run.stopped or (cost > _MEASURABLE and size > 64):
                return
        size *= 4 if 64 <= size < 1000 else 2


def _counted_power(job: Job, submission: Submission, rungs: list[_Rung], name: str) -> float | None:
    """The growth exponent of the program's busiest place, on the two largest metered inputs."""
    meter = open_meter(job, job.solution(submission).source, rungs[0].input, submission.setup.cold)
    counted = []
    for rung in rungs if meter else ():
        reading = meter.read([rung.input])[0] if meter else None
        if not (meter and reading) or reading.total > meter.pace.most_steps:
            break
        counted.append((rung.sizes.get(name, 0), max(reading.steps.values(), default=1)))
    if len(counted) < 3 or not 0 < counted[-2][0] < counted[-1][0]:
        return None
    (smaller, fewer), (larger, more) = counted[-2:]
    power = math.log(more / fewer, larger / smaller)
    return power if power > 1.3 else None  # else the cost is hidden from the meter
