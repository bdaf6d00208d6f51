"""Scoring recipes for one solution, at modest sizes: by counted work if possible, else by time."""

import math
import time
from collections.abc import Sequence

from msgspec import Struct

from judge.format.spec import Format
from judge.hard_inputs.initial_recipes import far_apart
from judge.hard_inputs.recipe import Recipe
from judge.hard_inputs.slots import full_size, slots_of
from judge.inputs.from_recipes import hints_of, recipe_input
from judge.model import MEGABYTE, Verdict
from judge.programs.metering.hash_tables import cpp_buckets, python_capacities
from judge.programs.metering.meters import Reading
from judge.running.job import Job, Submission
from judge.running.meter import Meter, open_meter
from judge.values import replace

_TINY = 6
_COUNTED_SIZES, _TIMED_SIZES = (1600, 400, 100), (16_000, 2000, 250)
_QUICK_SECONDS = 0.15  # for a timed probe of an ordinary input
_LARGEST_RESERVE = 1 << 23


class ProbeSettings(Struct, frozen=True):
    """How one solution's probes are taken."""

    submission: Submission
    is_counted: bool
    size: int
    seed: int


class Score(Struct, frozen=True):
    seconds: float  # that the input should take at the largest size: a guess, good for ranking
    depth: int = 0
    memory: int = 0
    has_failed: bool = False  # the probe crashed or was stopped, so this is worth a real run


def calibrate(job: Job, submission: Submission, seed: int) -> ProbeSettings:
    """The largest of the modest sizes at which an ordinary input is cheap."""
    meter = _meter(job, ProbeSettings(submission, True, _TINY, seed))
    for size in _COUNTED_SIZES if meter else ():
        reading = _reading(job, meter, Recipe(), size, seed)
        if meter and reading and reading.total - meter.fixed_steps < meter.pace.most_steps / 8:
            return ProbeSettings(submission, True, size, seed)
    for size in _TIMED_SIZES:
        settings = ProbeSettings(submission, False, size, seed)
        found = [_timed(job, settings, Recipe(), size) for _ in range(2)][-1]  # the first warms up
        if found and not found.has_failed and found.seconds < _QUICK_SECONDS * _scale(job, size):
            break
    return settings


def score_all(
    job: Job, settings: ProbeSettings, recipes: Sequence[Recipe], size: int, seconds: float
) -> list[Score | None]:
    """Score recipes; None for one with no legal input. The list stops short when the time is up."""
    deadline, scores = time.monotonic() + seconds, []
    for recipe in recipes:
        scores.append((_counted if settings.is_counted else _timed)(job, settings, recipe, size))
        if time.monotonic() > deadline:
            break
    return scores


def simplified(
    job: Job, settings: ProbeSettings, recipe: Recipe, score: Score, target: str
) -> Recipe:
    """The recipe without the parts that add little to `target`, so that its description is true."""
    for part in recipe.parts if settings.is_counted else ():
        other = _counted(job, settings, shorter := recipe.without(part.slot), settings.size)
        is_as_bad = other and getattr(other, target) >= 0.9 * getattr(score, target)
        recipe = shorter if other and is_as_bad and other.has_failed >= score.has_failed else recipe
    return recipe


def anti_hash_recipes(job: Job, submission: Submission) -> list[tuple[Recipe, bool]]:
    """Recipes against hash tables, each with whether a probe can see what it costs."""
    format, source, runner = _format(job), job.solution(submission).source, job.programs.runner
    slots = slots_of(format).values()
    keys = [s for s in slots if "one_bucket" in s.entries and s.var.most > 1000]
    keys = [slot for slot in keys if slot.var.role == "value"] or keys
    if not keys:
        return []
    sizes = [int(slot.var.most) for slot in slots if slot.aspect == "size"][:1]
    wanted = [*sizes, *(2 * n for n in sizes), *sorted(job.kept(hints_of).numbers)[::-1][:2]]
    buckets, reserved = cpp_buckets(
        source, runner, (n for n in wanted if 99 < n < _LARGEST_RESERVE)
    )
    of_dict, of_set = python_capacities(source, runner)
    aims = [("one_bucket", buckets), ("dict_chain", of_dict), ("set_chain", of_set)]
    aims += [("multiples", (each,)) for each in dict.fromkeys(reserved)]
    base = far_apart(format)
    return [
        (base.with_parts(*(slot.part(name, *args) for slot in keys)), name == "one_bucket")
        for name, args in aims
        if args
    ]


def _format(job: Job) -> Format:
    assert job.problem.format is not None
    return job.problem.format


def _scale(job: Job, size: int) -> float:
    return max(full_size(_format(job)) / size, 1)


def _meter(job: Job, settings: ProbeSettings) -> Meter | None:
    smallest = recipe_input(job, Recipe(), _TINY, settings.seed) or b""
    return open_meter(
        job, job.solution(settings.submission).source, smallest, settings.submission.setup.cold
    )


def _reading(job: Job, meter: Meter | None, recipe: Recipe, size: int, seed: int) -> Reading | None:
    input = recipe_input(job, recipe, size, seed)
    return meter.read([input])[0] if meter and input else None


def _counted(job: Job, settings: ProbeSettings, recipe: Recipe, size: int) -> Score | None:
    """Each place in the program is taken to go on growing as it does from a quarter of the size."""
    meter, scale = _meter(job, settings), _scale(job, size)
    if meter is None or (input := recipe_input(job, recipe, size, settings.seed)) is None:
        return None
    if (large := meter.read([input])[0]) is None:
        return Score(0, has_failed=True)
    small = _reading(job, meter, recipe, size // 4, settings.seed) if scale > 1 else None
    before, steps = small.steps if small else large.steps, 0.0
    for place, count in large.steps.items():
        # A small count says little of growth.
        growth = min(count / max(before.get(place, 0), 1), 20 if count > size / 4 else 4)
        growth = 4 if 3.5 < growth < 5 else growth  # that much is chance, which would be blown up
        steps += count * scale ** math.log(max(growth, 1), 4)
    if is_stopped := large.total > meter.pace.most_steps:
        steps = max(steps, large.total * scale, (small.total if small else 0) * (4 * scale) ** 2)
    return Score(steps / meter.pace.steps_per_second, large.depth, large.memory, is_stopped)


def _timed(job: Job, settings: ProbeSettings, recipe: Recipe, size: int) -> Score | None:
    """Score by time: first warm, as a runtime's start would drown it, and the second time fresh."""
    if (input := recipe_input(job, recipe, size, settings.seed)) is None:
        return None
    patience = min(settings.submission.setup.limits.seconds, 1)
    subject, scale = (
        job.subject(settings.submission.with_setup(patience=patience)),
        _scale(job, size),
    )
    began = time.perf_counter()
    if size == settings.size and (outputs := subject.warm_outputs([input])):
        return Score((time.perf_counter() - began) * scale, has_failed=outputs[0] is None)
    limits = replace(subject.setup.limits, seconds=patience)
    result = job.subject(settings.submission.with_setup(limits=limits)).judge(input, None)
    seconds, memory = (result.run.cpu_seconds, result.run.memory_mb) if result.run else (0, 0)
    return Score(seconds * scale, 0, int(memory * MEGABYTE), result.verdict is not Verdict.AC)
