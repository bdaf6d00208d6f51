"""Making one input, as a run with the same problem and seed would make it."""

import math
from collections.abc import Callable
from contextlib import closing
from itertools import count

from judge.errors import UsageError
from judge.format.generating.extremes import FULL_SIZE
from judge.format.generating.style import Style
from judge.inputs.extremes import styled_input
from judge.inputs.families import family_input, own_workload
from judge.inputs.from_recipes import legal_recipe_input
from judge.inputs.own_generators import OPENING
from judge.inputs.plan import measure_reference
from judge.inputs.source import Case, draw, listings, streams
from judge.inputs.stages import Kind, Stage
from judge.notices import Notice
from judge.options import Options
from judge.problems.derived import derivation_notices, described
from judge.problems.problem import Problem
from judge.problems.store.cases import Store
from judge.problems.store.recipes import saved_recipes
from judge.programs.languages import missing_toolchain
from judge.running.job import Job
from judge.values import replace

# Steps in a row that give no input. An enumeration has many, and they cost no process.
_MOST_EMPTY, _MOST_EMPTY_ENUMERATING = 100, 100_000


def generate(
    problem: Problem,
    stage: str,
    seed: int,
    index: int,
    family: str | None,
    size: int | None,
    tell: Callable[[Notice], None] = lambda notice: None,
    store: Store | None = None,
) -> bytes:
    """Make one input. With a family or a size, it is one that no stage makes."""
    stage, options = Stage(stage), Options(seed)
    is_own = stage is Stage.SMALL and size is None and problem.generators and index < OPENING
    if problem.awaits_description and not (is_own or stage is Stage.WORST):
        problem = described(problem)
        if problem.derived and problem.derived.obstacle:
            tell(*derivation_notices(problem))
    if problem.bounds_answer and not _can_ask_reference(problem):
        problem = replace(problem, reference=None)
        tell(Notice("answer needs reference"))
    with closing(Job(problem)) as job:
        if family is not None or (stage is Stage.WORST and size is not None):
            found: bytes | None = _of_family(job, family, index, size)
        elif stage is Stage.SLOWEST:
            found = _of_saved_recipe(job, store, index, size, seed)
        elif size is not None:
            _require(problem.format, problem, stage)
            found = styled_input(job, Style(size), f"{seed} {index}")
        elif stage.kind is Kind.SEARCHED:
            found = _drawn(job, stage, options, index)
        else:
            found = _listed(job, stage, options, index)
        if found is not None and stage is not Stage.SAMPLES and _breaks_answer_bound(job, found):
            found = None
    if found is None:
        raise UsageError(f"{problem.shown_id} has no such input in the {stage} stage")
    for notice in job.notices:
        tell(notice)
    return found


def _can_ask_reference(problem: Problem) -> bool:
    return problem.reference is not None and not missing_toolchain(problem.reference.language)


def _breaks_answer_bound(job: Job, input: bytes) -> bool:
    if job.problem.bounds_answer and job.problem.reference:
        job.reference.ask_briefly(input)
    return bool(job.reference.found_illegal(input))


def _drawn(job: Job, stage: Stage, options: Options, index: int) -> bytes | None:
    """Where the search got no legal input, this gives the next that it did get."""
    problem = job.problem
    sources = streams(stage, problem, options)
    _require(sources, problem, stage)
    is_needed = any(each.asks_reference and each.takes(problem, index) for each in sources)
    if is_needed and _can_ask_reference(problem):
        job.reference.expect(measure_reference(job, options))
    else:
        job.notices += [Notice("input needs reference")] if is_needed else []
        sources = [each for each in sources if not each.asks_reference]
    fruitless = illegal = 0
    for k in count(index):  # a case's step is never less than its number
        drawn = draw(job, sources, k)
        if drawn.input and drawn.number >= index and _breaks_answer_bound(job, drawn.input):
            if (illegal := illegal + 1) < _MOST_EMPTY:  # each has cost a process
                continue
            break
        is_wanted = drawn.input is not None and drawn.number >= index
        if is_wanted and not (problem.derived and job.validators_rejection(drawn.input or b"")):
            return drawn.input
        fruitless = 0 if drawn.input is not None else fruitless + 1
        most = _MOST_EMPTY if drawn.covered is None else _MOST_EMPTY_ENUMERATING
        if drawn.covered == math.inf or fruitless >= most:
            break
    return None


def _listed(job: Job, stage: Stage, options: Options, index: int) -> bytes | None:
    """Past the end of the list, it starts again with the next seed."""

    def cases(seed: int) -> list[Case]:
        sources = listings(stage, job.problem, replace(options, seed=seed))
        return [case for each in sources for case in each.cases(job.problem, lambda f: f(job))]

    _require(first := cases(options.seed), job.problem, stage)
    laps, place = divmod(index, len(first))
    return cases(options.seed + laps)[place].make(job)


def _of_family(job: Job, family: str | None, index: int, size: int | None) -> bytes:
    workload = own_workload(job)
    _require(workload.families, job.problem, Stage.WORST)
    name = family or workload.families[index % len(workload.families)]
    workload.check((name,), size)
    return family_input(job, name, workload.largest if size is None else size)


def _of_saved_recipe(
    job: Job, store: Store | None, index: int, size: int | None, seed: int
) -> bytes | None:
    _require(job.problem.format, job.problem, Stage.SLOWEST)
    if not (recipes := [*saved_recipes(store, job.problem.format).values()]):
        raise UsageError("no slowest input is saved for this format yet: `judge stress` finds one")
    return legal_recipe_input(job, recipes[index % len(recipes)], size or FULL_SIZE, seed).input


def _require(found: object, problem: Problem, stage: Stage) -> None:
    if not found and stage is Stage.WORST:
        raise UsageError(f"{problem.shown_id} has no worst-case families; add a worst.py")
    if not found:
        raise UsageError(f"{problem.shown_id} has no format to make this input from")
