"""The problem's own worst cases: the families in its worst.py, and generators of one input."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from judge.checkers.hooks import call_hook, load_hook
from judge.checkers.tools import build_helper
from judge.errors import ProblemFailure, UsageError
from judge.hard_inputs.recipe import Recipe
from judge.inputs.source import Case, InJob, Listing
from judge.inputs.stages import Stage
from judge.model import MAX_INPUT_BYTES, MEGABYTE, Limits, Verdict
from judge.problems.problem import Problem
from judge.programs.crashes import places_text
from judge.programs.sources import Source
from judge.programs.verdicts import run_verdict
from judge.running.job import Job

_GENERATOR_LIMITS = Limits(60, 2048, MAX_INPUT_BYTES / MEGABYTE)


@dataclass(frozen=True)
class Workload:
    """Families of inputs, each of which can be made at any size in a range."""

    families: tuple[str, ...]
    smallest: int
    largest: int
    pattern: str  # names a size, such as "{n}×{n}"
    constructed: bool  # from worst.py, and not derived from the format
    recipes: Mapping[str, Recipe] = field(default_factory=dict, hash=False)  # among the families

    @property
    def stage(self) -> Stage:
        return Stage.WORST if self.constructed else Stage.LARGE

    def label(self, size: int | str) -> str:
        is_count = isinstance(size, int) and not self.constructed
        return self.pattern.replace("{n}", f"{size:,}" if is_count else str(size))

    def check(self, families: tuple[str, ...], size: int | None) -> None:
        """Raise UsageError if the family or the size that the user chose is not available."""
        for family in families:
            if family not in self.families:
                known = "; ".join(self.families)
                raise UsageError(f"--family: there is no {family!r}; the families are: {known}")
        if size is not None and not self.smallest <= size <= self.largest:
            raise UsageError(f"the size must be from {self.smallest} to {self.largest}, not {size}")


class Families(Listing):
    def applies(self, problem: Problem) -> bool:
        return problem.families is not None

    def cases(self, problem: Problem, in_job: InJob) -> Iterator[Case]:
        workload = in_job(own_workload)
        for name in workload.families:
            make = partial(family_input, name=name, size=workload.largest)
            yield Case(self.stage, f"{name}, {workload.label(workload.largest)}", make)


class FixedGenerators(Listing):
    def applies(self, problem: Problem) -> bool:
        return bool(problem.fixed_generators)

    def cases(self, problem: Problem, in_job: InJob) -> Iterator[Case]:
        for source, answer in problem.fixed_generators:
            make = partial(_generated_input, source=source)
            yield Case(self.stage, source.name, make, answer.read_bytes() if answer else None)


def own_workload(job: Job) -> Workload:
    """What worst.py declares."""
    return Workload(
        tuple(_families(job)),
        _setting(job, "MIN_SIZE", int, 1),
        _setting(job, "MAX_SIZE", int),
        _setting(job, "SIZE_LABEL", str, "size {n}"),
        constructed=True,
    )


def family_input(job: Job, name: str, size: int) -> bytes:
    source = _worst_py(job)
    text = call_hook(source, _families(job)[name], size)
    if not isinstance(text, str):
        raise ProblemFailure(f"{source.path}: {name}({size}) must return the input as a string")
    return _checked(job, text.encode(), f"{name}({size}) in {source.path}")


def _worst_py(job: Job) -> Source:
    if job.problem.families is None:
        raise UsageError(f"{job.problem.id} has no worst-case families; add a worst.py")
    return job.problem.families


def _families(job: Job) -> dict[str, Callable[[int], str]]:
    listed = _setting(job, "FAMILIES", list | tuple)
    if not all(callable(family) and hasattr(family, "__name__") for family in listed):
        raise ProblemFailure(f"{_worst_py(job).path}: FAMILIES must list functions")
    return {family.__name__: family for family in listed}


def _setting(job: Job, name: str, kind: Any, default: Any = None) -> Any:
    value = getattr(load_hook(_worst_py(job)), name, default)
    if not isinstance(value, kind):
        raise ProblemFailure(f"{_worst_py(job).path} must define {name}")
    return value


def _generated_input(job: Job, source: Source) -> bytes:
    run = job.programs.runner.run(build_helper(source), b"", _GENERATOR_LIMITS)
    if (result := run_verdict(run, _GENERATOR_LIMITS, source)).verdict is not Verdict.AC:
        raise ProblemFailure(
            f"the generator {source.path} failed: {result.verdict} ({result.reason})"
            + places_text(result)
        )
    return _checked(job, run.stdout.rstrip(b"\r\n") + b"\n", str(source.path))


def _checked(job: Job, input: bytes, author: str) -> bytes:
    if (rejection := job.rejection(input)) is not None:
        raise ProblemFailure(f"{author} made an illegal input: {rejection}", input)
    return input
