"""What helps to shrink an input that has no format: generators, validators and answers."""

import time
from contextlib import suppress
from functools import partial

from judge.checkers.protocols import TOOL_LIMITS
from judge.checkers.tools import build_helper
from judge.errors import ProblemFailure
from judge.inputs.hypothesis_files.strategies import Strategies, is_strategy
from judge.inputs.hypothesis_files.strategy_process import BATCH
from judge.inputs.own_generators import generated_quickly, own_seed, trimmed
from judge.inputs.validator_reads import Reader, has_reads
from judge.programs.sources import Source
from judge.running.job import Job
from judge.running.subject import Setup, WarmSubject
from judge.shrink.draws import steered_source
from judge.shrink.reads import SteeredValidator
from judge.shrink.without_format import ShrinkAids
from judge.values import replace

_STEERED = Setup(replace(TOOL_LIMITS, seconds=2), patience=2)


def shrink_aids_for(job: Job, seed: int, made_by: tuple[Source, int] | None) -> ShrinkAids:
    """`made_by` is the generator of the failing input, and its case number."""

    def is_legal(text: str) -> bool:
        try:
            input = text.encode()
            return not job.format_rejection(input) and job.seems_legal(input, may_be_strict=True)
        except ProblemFailure:
            return False  # validators are seldom written for inputs this broken

    def answer(text: str) -> bytes:
        return job.reference.answers([text.encode()], cold=False)[0] or b""

    problem, start = job.problem, made_by[1] + 1 if made_by else 0
    more_inputs = partial(_more_inputs, job, seed, start)
    origin = ShrinkAids(is_legal, bool(problem.validators), more_inputs, is_stored=made_by is None)
    if problem.reference and not (problem.interactor or job.reference.is_costly):
        origin = replace(origin, answer=answer)
    if has_reads(problem):
        origin = replace(origin, reads=SteeredValidator(job.kept(Reader).oracle))
    if made_by is None or made_by[0].language.family != "python":
        return origin
    generator, k = made_by
    if is_strategy(generator):
        replay = partial(job.kept(Strategies).shrink, generator, own_seed(seed, k // BATCH))
        return replace(origin, shrink_strategy=replay)
    steered = replace(generator, text=steered_source(generator.text, generator.path.name))
    return replace(origin, steering=(partial(_run_steered, job, steered), own_seed(seed, k)))


def _run_steered(job: Job, steered: Source, request: bytes) -> bytes:
    """Run a Python generator with dictated draws. Even after a crash, its output is of use."""
    outputs = WarmSubject(job.problem, job.programs, steered, _STEERED).warm_outputs([request])
    if outputs and outputs[0] is not None:
        return outputs[0]
    return job.programs.runner.run(build_helper(steered), request, _STEERED.limits).stdout


def _more_inputs(job: Job, seed: int, start: int, count: int, seconds: float) -> list[str]:
    """Inputs that the search has not reached yet, from each generator in turn."""
    generators, deadline, found = job.problem.generators, time.monotonic() + seconds, set()
    for k in range(count if generators else 0):
        if time.monotonic() > deadline:
            break
        # The counterexample in hand matters more than a generator that fails on another seed.
        with suppress(ProblemFailure, UnicodeDecodeError):
            input = generated_quickly(job, generators[k % len(generators)], seed, start + k)
            found.add((trimmed(input) if job.problem.validators else input).decode())
    return list(found)
