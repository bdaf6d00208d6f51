"""Making the input for case k of a stage, inside a job. It depends on the seed and k alone."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from itertools import islice
from random import Random
from typing import Any

from judge.checkers.hooks import call_hook, load_hook
from judge.checkers.tools import build_helper
from judge.errors import ProblemFailure, UsageError
from judge.format.expressions import Data
from judge.format.generating.enumeration import tiny_inputs
from judge.format.generating.extremes import large_styles
from judge.format.generating.generate import Unsatisfied, generate
from judge.format.generating.style import Style
from judge.format.text import write
from judge.model import MAX_INPUT_BYTES, MEGABYTE, Limits, Verdict
from judge.programs.sources import Source
from judge.programs.verdicts import run_verdict
from judge.running.allowance import Effort, StartUp
from judge.running.job import Job

_GENERATOR_LIMITS = Limits(60, 2048, MAX_INPUT_BYTES / MEGABYTE)
_TRIES_TO_FIT = 4
_TINY_STEPS = 30


def _families(job: Job) -> dict[str, Callable[[int], str]]:
    if job.problem.families is None:
        return {}
    listed = _setting(job, "FAMILIES", list | tuple)
    if not all(callable(family) and hasattr(family, "__name__") for family in listed):
        raise ProblemFailure(f"{job.problem.families.path}: FAMILIES must list functions")
    return {family.__name__: family for family in listed}


def _setting(job: Job, name: str, kind: Any, default: Any = None) -> Any:
    assert job.problem.families is not None
    value = getattr(load_hook(job.problem.families), name, default)
    if not isinstance(value, kind):
        raise ProblemFailure(f"{job.problem.families.path} must define {name}")
    return value


def family_names(job: Job) -> list[str]:
    return list(_families(job))


def family_range(job: Job) -> tuple[int, int]:
    return _setting(job, "MIN_SIZE", int, 1), _setting(job, "MAX_SIZE", int)


def size_label(job: Job, size: int) -> str:
    return str(_setting(job, "SIZE_LABEL", str, "size {n}")).replace("{n}", str(size))


def family_input(job: Job, name: str, size: int) -> bytes:
    source = job.problem.families
    assert source is not None
    text = call_hook(source, _families(job)[name], size)
    if not isinstance(text, str):
        raise ProblemFailure(f"{source.path}: {name}({size}) must return the input as a string")
    return _checked(job, text.encode(), f"{name}({size}) in {source.path}")


def _checked(job: Job, input: bytes, maker: str) -> bytes:
    if (objection := job.objection(input)) is not None:
        raise ProblemFailure(f"{maker} made an illegal input: {objection}", input)
    return input


def fixed_generator_input(job: Job, source: Source) -> bytes:
    run = job.runner.run(build_helper(source), b"", _GENERATOR_LIMITS)
    if (result := run_verdict(run, _GENERATOR_LIMITS, source)).verdict is not Verdict.AC:
        raise ProblemFailure(
            f"the generator {source.path} failed: {result.verdict} ({result.reason})"
        )
    return _checked(job, run.stdout.rstrip(b"\r\n") + b"\n", str(source.path))


def as_input(job: Job, data: Data | None) -> bytes | None:
    """The text of values that fit the format, unless a validator asks for more than it does."""
    if data is None or job.problem.format is None:
        return None
    input = write(job.problem.format, data).encode()
    return None if job.problem.validators and job.validators_objection(input) else input


def random_data(
    job: Job, rng: Random, style: Style | None = None, held: Effort | None = None
) -> Data | None:
    """With `held`, from the part of the format that the reference can answer with that effort."""
    format = job.problem.format
    if held and job.reference.allowance:
        format = job.reference.allowance.held_format(held) or format
    assert format is not None
    try:
        return generate(format, rng, style)
    except Unsatisfied:
        return None  # loading the problem has shown that this is not the rule


def styled_input(job: Job, style: Style, seed: int | str) -> bytes | None:
    return as_input(job, random_data(job, Random(f"{seed} large"), style))


def answerable_input(job: Job, name: str, style: Style, seed: str) -> bytes | None:
    """A large input in this style, with the reference's slow variables as high as it can bear."""
    allowance = job.reference.allowance
    for _ in range(_TRIES_TO_FIT):
        if allowance is None or (format := allowance.held_format(Effort.SHORT)) is None:
            return None
        its_style = dict(large_styles(format)).get(name, style)
        input = as_input(job, random_data(job, Random(seed), its_style, Effort.SHORT))
        if input is None or job.reference.answer(input, Effort.SHORT) is not None:
            return input
    return None


def measure_reference(job: Job, seed: int, cold: bool) -> StartUp:
    """On the smallest input at hand."""
    inputs = []
    with suppress(ProblemFailure):  # the search meets it again, in its turn
        if job.problem.format is not None:
            steps = islice(tiny_inputs(job.problem.format), _TINY_STEPS)
            inputs = [*islice(filter(None, (as_input(job, data) for _, data in steps)), 1)]
        inputs = inputs or [*filter(None, (small_input(job, seed, k) for k in range(5)))]
    if inputs and job.problem.interactor is None:
        with nullcontext() if job.problem.reference_may_be_slow else suppress(ProblemFailure):
            return job.reference.measure_start_up(min(inputs, key=len), cold)
    return StartUp()


def own_generator(job: Job, k: int) -> tuple[Source, int] | None:
    """The user's generator that makes small case k, with its own count of cases."""
    generators = job.problem.generators
    if not generators or (job.problem.format is not None and k % 2 == 0):
        return None
    turn = k if job.problem.format is None else k // 2
    return generators[turn % len(generators)], turn // len(generators)


def small_input(job: Job, seed: int, k: int, held: Effort | None = None) -> bytes | None:
    if (own := own_generator(job, k)) is not None:
        from judge.inputs.own_generators import own_input

        return own_input(job, own[0], seed, own[1])
    return as_input(job, random_data(job, Random(f"{seed} small {k}"), held=held))


def tiny_step(job: Job, k: int) -> tuple[int, Data | None] | None:
    """Step k of the enumeration, or None past its end."""
    assert job.problem.format is not None
    reached, steps = job.memo.get("tiny", (0, None))
    if steps is None or k < reached:
        reached, steps = 0, tiny_inputs(job.problem.format)
    job.memo["tiny"] = (k + 1, steps)
    return next(islice(steps, k - reached, None), None)


def generated_input(
    job: Job, stage: str, seed: int, k: int, family: str | None = None, size: int | None = None
) -> bytes:
    """One input for `judge gen`."""
    problem, found = job.problem, None
    if family is not None or stage == "worst":
        return _one_family(job, family, k, size)
    if problem.format is None and (stage != "small" or size or not problem.generators):
        raise UsageError(f"{problem.id} has no format to make this input from")
    if stage == "large" or size is not None:
        assert problem.format is not None
        styles = [Style(size)] if size else [style for _, style in large_styles(problem.format)]
        found = styled_input(job, styles[k % len(styles)], f"{seed} {k}")
    elif stage == "tiny":
        assert problem.format is not None
        legal = (as_input(job, data) for _, data in tiny_inputs(problem.format))
        found = next(islice(filter(None, legal), k, None), None)
    else:
        found = next(filter(None, (small_input(job, seed, k + n) for n in range(100))), None)
    if found is None:
        raise UsageError(f"{problem.id} has no such input in the {stage} stage")
    return found


def _one_family(job: Job, family: str | None, k: int, size: int | None) -> bytes:
    if not (names := family_names(job)):
        raise UsageError(f"{job.problem.id} has no worst-case families; add a worst.py")
    if family is not None and family not in names:
        raise UsageError(f"there is no family {family}; there are {', '.join(names)}")
    low, high = family_range(job)
    if size is not None and not low <= size <= high:
        raise UsageError(f"the size must be from {low} to {high}")
    return family_input(job, family or names[k % len(names)], high if size is None else size)
