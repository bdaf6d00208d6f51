"""Inputs from the user's own generators, and shrinking them when there is no format."""

import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from hashlib import blake2b

from judge.checkers.protocols import TOOL_LIMITS
from judge.checkers.tools import build_helper
from judge.errors import ProblemFailure
from judge.inputs.strategies import BATCH, examples, is_strategy, shrink_example
from judge.model import Verdict
from judge.programs.sources import Source
from judge.programs.verdicts import run_verdict
from judge.running.job import Job
from judge.shrink.draws import steered_source
from judge.shrink.smallest import tidied
from judge.shrink.without_format import Origin

_SEEDS_COMPARED = 12  # a generator with only two outputs is wrongly suspected once in 2,000 runs


def own_input(job: Job, generator: Source, seed: int, k: int) -> bytes:
    """Case k of a generator. ProblemFailure if it fails or its input is illegal."""
    input = _generated(job, generator, seed, k)
    if (objection := job.objection(input)) is None:
        return input
    # Strict validators refuse the blank that many generators leave at the end of a line.
    trimmed = _trimmed(input)
    if trimmed != input and job.objection(trimmed) is None:
        return trimmed
    how = "" if is_strategy(generator) else f" with seed {_own_seed(seed, k)}"
    raise ProblemFailure(f"{generator.path} made an illegal input{how}: {objection}", input)


def seed_warnings(job: Job, seed: int) -> list[str]:
    warnings = []
    for generator in job.problem.generators:
        if is_strategy(generator):
            continue
        first = _generated(job, generator, seed, 0)
        if _generated(job, generator, seed, 0) != first:
            warnings.append(
                f"{generator.name} ignores its seed: the same seed gave two different inputs, "
                "so this run cannot be repeated. Seed it from its first argument"
            )
        elif all(_generated(job, generator, seed, k) == first for k in range(1, _SEEDS_COMPARED)):
            warnings.append(
                f"{generator.name} ignores its seed: {_SEEDS_COMPARED} seeds gave the same input. "
                "Seed it from its first argument"
            )
    return warnings


def origin_of(job: Job, seed: int, made_by: tuple[Source, int] | None) -> Origin:
    """What the shrinker may use. `made_by` is the generator of the input, and its case number."""

    def is_legal(text: str) -> bool:
        try:
            return job.objection(text.encode()) is None
        except ProblemFailure:
            return False  # validators are seldom written for inputs this broken

    def answer(text: str) -> bytes:
        return job.reference.answers([text.encode()], cold=False)[0] or b""

    problem = job.problem
    origin = Origin(is_legal, bool(problem.validators), partial(_more_inputs, job, seed, made_by))
    if problem.reference and not (problem.interactor or job.reference.is_costly):
        origin = replace(origin, answer=answer)
    if made_by is None or made_by[0].language.family != "python":
        return origin
    generator, k = made_by
    if is_strategy(generator):
        replay = partial(shrink_example, generator, _own_seed(seed, k // BATCH))
        return replace(origin, shrink_strategy=replay)
    steered = replace(generator, text=steered_source(generator.text, generator.path.name))
    return replace(origin, steering=(partial(_run_steered, job, steered), _own_seed(seed, k)))


def _run_steered(job: Job, steered: Source, request: bytes) -> bytes:
    limits, outputs = replace(TOOL_LIMITS, seconds=2), None
    if job.runs_warm(steered):
        outputs = job.warm_outputs(steered, limits, [request], limits.seconds)
    if not outputs or outputs[0] is None:
        return job.runner.run(build_helper(steered), request, limits).stdout
    return outputs[0]


def _own_seed(seed: int, k: int) -> int:
    """It fits a 32-bit int. Neighbouring seeds would start some generators alike."""
    digest = blake2b(f"{seed} {k}".encode(), digest_size=8).digest()
    return int.from_bytes(digest) % (2**31 - 1) + 1


def _generated(job: Job, generator: Source, seed: int, k: int) -> bytes:
    if is_strategy(generator):
        batch = examples(generator, _own_seed(seed, k // BATCH))
        return tidied(batch[k % BATCH % len(batch)].encode(errors="replace"))
    argument = str(_own_seed(seed, k))
    run = job.runner.run(build_helper(generator), b"", TOOL_LIMITS, args=(argument,))
    result = run_verdict(run, TOOL_LIMITS, generator)
    if result.verdict is not Verdict.AC:
        raise ProblemFailure(f"{generator.path} failed with seed {argument}: {result.reason}")
    return tidied(run.stdout)


def _trimmed(input: bytes) -> bytes:
    return b"\n".join(line.rstrip() for line in input.rstrip().split(b"\n")) + b"\n"


def _more_inputs(
    job: Job, seed: int, origin: tuple[Source, int] | None, count: int, seconds: float
) -> list[str]:
    """Inputs that the search has not reached yet, from each generator in turn."""
    generators = job.problem.generators
    deadline = time.monotonic() + seconds
    start = origin[1] + 1 if origin else 0
    found = set()
    for k in range(count if generators else 0):
        if time.monotonic() > deadline:
            break
        # The counterexample in hand matters more than a generator that fails on another seed.
        with suppress(ProblemFailure, UnicodeDecodeError):
            input = _generated(job, generators[k % len(generators)], seed, start + k)
            found.add((_trimmed(input) if job.problem.validators else input).decode())
    return list(found)
