"""Boundary cases: bisect one number of a small input until the reference's answer changes."""

from functools import cache
from random import Random

from judge.format.edits.knobs import knobs
from judge.inputs.cases import as_input, random_data
from judge.running.allowance import Effort
from judge.running.job import Job

_BELOW, _ABOVE = 64, 1 << 40  # how far from the simplest value a boundary is looked for


def boundary_pair(job: Job, seed: int, number: int, cold: bool) -> tuple[bytes, bytes] | None:
    """Two inputs that differ by 1 in one number, and in their answers."""
    assert job.problem.format is not None
    rng = Random(f"{seed} boundary {number}")
    data = random_data(job, rng, held=Effort.EASY)
    knob = None if data is None else knobs(job.problem.format, data, rng)
    if knob is None:
        return None

    @cache
    def probe(value: int) -> tuple[bytes | None, bytes | None]:
        input = as_input(job, knob.at(value))
        return input, None if input is None else job.reference.answers([input], cold, Effort.EASY)[
            0
        ]

    centre = min(max(0, knob.low), knob.high)
    low, high = max(knob.low, centre - _BELOW), min(knob.high, centre + _ABOVE)
    at_low, at_high = probe(low)[1], probe(high)[1]
    if at_low is None or at_low == at_high:
        return None
    # Either where the answer first changes, or where it settles on its final value.
    settles = at_high is not None and rng.random() < 0.5

    def beyond(value: int) -> bool:
        return probe(value)[1] == at_high if settles else probe(value)[1] != at_low

    stride = 1  # small inputs have low boundaries, so gallop upward before halving
    while high - low > 1:
        middle = min(low + stride, (low + high) // 2)
        low, high = (low, middle) if beyond(middle) else (middle, high)
        stride *= 2
    before, after = probe(low)[0], probe(high)[0]
    return None if before is None or after is None else (before, after)


def has_knobs(job: Job) -> bool:
    format = job.problem.format
    if format is None or job.problem.interactor is not None or job.problem.generators:
        return False
    if job.reference.is_costly:  # a pair takes dozens of its answers
        return False
    return any(var.role == "value" and not var.choices for var in format.variables())
