"""Inputs from the user's own generators, and shrinking them when there is no format."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from hashlib import blake2b

from judge.checkers.protocols import TOOL_LIMITS
from judge.checkers.tools import build_helper
from judge.errors import ProblemFailure
from judge.inputs.shrink import Fails, Shrunk, shrink, shrink_text
from judge.model import Verdict
from judge.programs.sources import Source
from judge.programs.verdicts import run_verdict
from judge.workflows.draws import shrink_draws
from judge.workflows.job import Job
from judge.workflows.smallest import Smallest, text_size, tidied
from judge.workflows.strategies import BATCH, examples, is_strategy, shrink_example

_SEEDS_COMPARED = 12  # a generator with only two outputs is wrongly suspected once in 2,000 runs
_SAMPLES = 100  # inputs that the structure is inferred from; each costs a process
_ANSWERS_SEEN = 60
_FEW_VALUES, _FEW_BYTES = 16, 48
_SAMPLE_BYTES = 1 << 18  # inference reads about this much, besides the failing input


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


def shrink_without_format(
    job: Job,
    input: bytes,
    fails: Fails,
    *,
    seed: int,
    origin: tuple[Source, int] | None,
    effort: int,
    seconds: float,
) -> tuple[Shrunk, bool]:
    """A smaller failing input, and whether it is a guess, which no seed of the generator made.

    `origin` is the generator that made the input, and its case number.
    """
    search = Smallest(job, input.decode(errors="replace"), fails, seconds)
    if search.best.encode() != input:
        return Shrunk(search.best, 0, False), False  # it is not text
    validated = bool(job.problem.validators)
    inferred = False
    if origin and is_strategy(origin[0]):
        search.most_steps = max(effort, 500)
        shrink_example(origin[0], _own_seed(seed, origin[1] // BATCH), search.fails_alone)
    elif (
        origin
        and not validated
        and shrink_draws(job, origin[0], _own_seed(seed, origin[1]), search)
    ):
        inferred = search.best.encode() != input
    else:
        samples = _more_inputs(job, seed, origin, _SAMPLES, seconds / 3)
        _take_smallest_failing(search, samples)
        if validated or not _is_easy_to_read(search.best):
            inferred = _shrink_by_inference(job, search, samples, effort)
        if validated and search.seconds_left:
            seconds = search.seconds_left
            search.adopt(shrink_text(search.best, search.fails, effort=effort, seconds=seconds))
    return Shrunk(search.best, search.steps, False), inferred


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
    return sorted(found, key=text_size)


def _take_smallest_failing(search: Smallest, samples: list[str]) -> None:
    before = search.best
    size = text_size(before)
    waiting = [text for text in samples if text_size(text) < size]
    while waiting and search.best == before and (answers := search.fails(waiting[:16])):
        del waiting[: len(answers)]


def _is_easy_to_read(text: str) -> bool:
    """Then a smaller input that may be illegal is a bad trade."""
    return len(text.split()) <= _FEW_VALUES and len(text) <= _FEW_BYTES


def _shrink_by_inference(job: Job, search: Smallest, samples: list[str], effort: int) -> bool:
    from judge.inputs.infer import infer_format
    from judge.inputs.infer.habits import habits

    validated = bool(job.problem.validators)
    start, room, chosen = search.best, _SAMPLE_BYTES, []
    for text in samples:
        if (room := room - len(text)) >= 0:
            chosen.append(text)
    format = infer_format([start, *chosen], validated=validated) if search.seconds_left else None
    if format is None:
        return False
    if not validated:
        tests = (habits(format, [start, *chosen]), _has_usual_answer(job, [start, *chosen]))
        search.is_plausible = lambda text: all(test(text) for test in tests)
    seconds = search.seconds_left * (0.7 if validated else 1)
    # A validator costs a process for each candidate, which warm runs do not.
    effort = min(effort, 1000) if validated else effort
    search.adopt(shrink(format, start, search.fails, effort=effort, seconds=seconds))
    return search.best != start


def _has_usual_answer(job: Job, samples: list[str]) -> Callable[[str], bool]:
    """If no sample's answer is -1 or "impossible", the problem may promise that there is one."""
    if job.problem.reference is None or job.problem.interactor or job.reference.is_costly:
        return lambda text: True

    def kinds(text: str) -> set[bytes]:
        (answer,) = job.reference.answers([text.encode()], cold=False)
        words = (answer or b"").split() or [b""]
        return {re.sub(rb"[0-9.]*[1-9][0-9.]*", b"1", word) for word in words}

    seen = [kinds(text) for text in samples[:_ANSWERS_SEEN]]
    usual = set().union(*seen)
    is_free_text = len(usual) > len(seen) // 4
    return lambda text: is_free_text or kinds(text) <= usual
