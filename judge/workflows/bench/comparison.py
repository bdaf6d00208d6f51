"""A benchmark from start to end: build, choose a size, check, time in rounds, rank."""

import time
from dataclasses import dataclass, field
from random import Random

from judge.errors import UsageError
from judge.inputs.stages import Stage
from judge.model import OVER_LIMIT
from judge.notices import Notice
from judge.options import Options
from judge.problems.description import require_inputs
from judge.problems.problem import PASSES, Problem
from judge.problems.store.recipes import saved_recipes
from judge.results import Event, Listener, Note, Progress
from judge.running.executors.base import Executor
from judge.search.judging import begin_judging
from judge.search.preparation import build_solutions, describe
from judge.search.solution_state import SolutionState
from judge.tasks.timing import Runtime, find_workload, measure_runtime
from judge.values import replace
from judge.workflows.bench import ranking
from judge.workflows.bench.ladder import climb
from judge.workflows.bench.results import (
    Benchmark,
    BenchPlan,
    Growth,
    Standing,
    TimedSolution,
    Timing,
)
from judge.workflows.bench.sizing import choose_size, families_to_repeat
from judge.workflows.bench.stopwatch import Sample, Stopwatch, survey

_BUDGET, _FULL_BUDGET, _STANDING_BUDGET = 60.0, 180.0, 6.5
_SETTLING_ROUNDS = 7  # a ranking that looks settled sooner may only be lucky
_MOST_ROUNDS = 60
_MOST_RECIPES = 3  # the latest that the stage `slowest` has saved


@dataclass
class _Measured:
    """All that is known so far, so that Ctrl-C can report it."""

    stopwatch: Stopwatch
    started: float
    size: int
    runtimes: dict[str, Runtime] = field(default_factory=dict)
    samples: dict[tuple[SolutionState, str], list[Sample]] = field(default_factory=dict)
    repeated: list[str] = field(default_factory=list)  # the families of the rounds
    rounds: int = 0
    growths: dict[SolutionState, Growth] = field(default_factory=dict)


def bench(
    problem: Problem, plan: BenchPlan, options: Options, executor: Executor, listen: Listener
) -> Benchmark:
    """Ctrl-C gives what was measured so far, with `interrupted` set."""
    require_inputs(problem)
    measured = _begin(problem, options, executor, _only((Progress, Note), listen))
    stopwatch, judging = measured.stopwatch, measured.stopwatch.judging
    stopwatch.workload.check(plan.families, plan.size)
    if plan.families:
        families = tuple(dict.fromkeys(plan.families))
        stopwatch.workload = replace(stopwatch.workload, families=families)
    budget = _FULL_BUDGET if plan.full else _BUDGET
    budget = budget if options.seconds is None else options.seconds
    try:
        with judging.triage.reporting_at_any_end():
            build_solutions(judging, judging.active(), searches=False)
            for language in dict.fromkeys(c.solution.source.language for c in judging.active()):
                stopwatch.tell(Stage.BUILD, f"the start-up of {language.name}")
                measured.runtimes[language.name] = judging.dispatcher.call(
                    measure_runtime, language
                )
            deadline = time.monotonic() + budget
            if plan.size is not None:
                measured.size = plan.size
            elif not plan.full and len(stopwatch.alive) > 1:
                measured.size = choose_size(stopwatch, deadline)
            _compare(measured, deadline)
            if plan.scale:
                _grow(measured, time.monotonic() + budget)
    except KeyboardInterrupt:
        return replace(_conclude(measured), interrupted=True)
    return _conclude(measured)


def standing(problem: Problem, name: str, executor: Executor, listen: Listener) -> Standing:
    """Rank one solution, on the family where it is slowest, among those expected to pass."""
    newcomer = next(each for each in problem.solutions if each.name == name)
    others = [each for each in problem.solutions if each != newcomer and each.expected == PASSES]
    if not others or (problem.families is None and problem.format is None):
        return Standing(name, None)
    problem = replace(problem, solutions=(newcomer, *others))
    measured = _begin(problem, Options(0), executor, _only((Progress,), listen))
    stopwatch, deadline = measured.stopwatch, measured.started + _STANDING_BUDGET
    judging, workload = stopwatch.judging, stopwatch.workload
    rivals = [each for each in judging.states[1:] if each.active]
    for rival in rivals:
        rival.skipped = Notice("not built")
    build_solutions(judging, judging.active(), searches=False)
    look = survey(stopwatch, max(workload.largest // 8, workload.smallest), "ranking", 1.5)
    if stopwatch.alive and look.samples:
        _, family = max(look.samples, key=lambda key: look.samples[key].seconds)
        stopwatch.workload = replace(workload, families=(family,))
        builds_end = (time.monotonic() + deadline) / 2
        # Interpreted rivals cost nothing to build, so they come first.
        rivals.sort(key=lambda each: bool(each.solution.source.language.compile))
        for rival in rivals:
            if time.monotonic() < builds_end or rival is rivals[0]:
                rival.skipped = None
                build_solutions(judging, [rival], searches=False)
        measured.size = choose_size(stopwatch, deadline)
        _compare(measured, deadline)
    return Standing(name, _conclude(measured))


def _only(kinds: tuple[type[Event], ...], listen: Listener) -> Listener:
    """Failures are shown below the table, and not as they are found."""
    return lambda event: listen(event) if isinstance(event, kinds) else None


def _begin(problem: Problem, options: Options, executor: Executor, listen: Listener) -> _Measured:
    started = time.monotonic()
    # A run that fails has no time to rank, so no failure can be passed over here.
    strict = tuple(replace(each, tolerated=frozenset()) for each in problem.solutions)
    problem = replace(problem, solutions=strict)
    judging = begin_judging(problem, options, executor, listen, shrinks=problem.has_no_answers)
    if problem.families is None:
        describe(judging)
    workload = judging.dispatcher.call(find_workload, options.seed)
    saved = saved_recipes(options.store, judging.problem.format)
    names = {recipe: f"slowest for {name}" for name, recipe in reversed(saved.items())}
    recipes = {names[recipe]: recipe for recipe in [*dict.fromkeys(saved.values())][:_MOST_RECIPES]}
    workload = replace(workload, families=(*workload.families, *recipes), recipes=recipes)
    return _Measured(Stopwatch(judging, workload), started, workload.largest)


def _compare(measured: _Measured, deadline: float) -> None:
    stopwatch = measured.stopwatch
    # The survey checks every family, and is the warm-up for those that are timed again.
    first = survey(stopwatch, measured.size, "checking")
    if not stopwatch.alive:
        return
    if not first.lengths:
        raise UsageError(f"found no legal input of {stopwatch.workload.label(measured.size)}")
    measured.samples = {key: [sample] for key, sample in first.samples.items()}
    measured.repeated = families_to_repeat(stopwatch, first, deadline - time.monotonic())
    order, last_round = Random(stopwatch.judging.options.seed), 0.0
    while stopwatch.alive and measured.rounds < _MOST_ROUNDS:
        started = time.monotonic()
        if measured.rounds >= ranking.FEWEST_ROUNDS and started + last_round > deadline:
            break
        _run_round(measured, order)
        last_round = time.monotonic() - started
        if measured.rounds >= _SETTLING_ROUNDS and ranking.is_settled(_deciding_times(measured)):
            break


def _run_round(measured: _Measured, order: Random) -> None:
    """Only whole rounds count, so that every time has its pair."""
    stopwatch, taken = measured.stopwatch, {}
    for family in measured.repeated:
        label = stopwatch.workload.label(measured.size)
        stopwatch.tell("timing", f"round {measured.rounds + 1}, {family}, {label}")
        for state in order.sample(stopwatch.alive, len(stopwatch.alive)):
            taken[state, family] = stopwatch.measure(state, family, measured.size)
    earlier = measured.samples if measured.rounds else {}
    measured.samples |= {key: [*earlier.get(key, ()), sample] for key, sample in taken.items()}
    measured.rounds += 1


def _timings(measured: _Measured, state: SolutionState) -> tuple[Timing, ...]:
    return tuple(
        Timing(family, tuple(sample.seconds for sample in samples))
        for (owner, family), samples in measured.samples.items()
        if owner is state
    )


def _slowest(measured: _Measured, state: SolutionState) -> Timing | None:
    repeated = (each for each in _timings(measured, state) if each.family in measured.repeated)
    return max(repeated, key=lambda timing: timing.median, default=None)


def _deciding_times(measured: _Measured) -> dict[str, tuple[float, ...]]:
    slowest = {each.solution.name: _slowest(measured, each) for each in measured.stopwatch.alive}
    return {name: timing.seconds for name, timing in slowest.items() if timing}


def _grow(measured: _Measured, deadline: float) -> None:
    """Time each solution at growing sizes of the family that it is slowest on, or failed on."""
    stopwatch, climbers = measured.stopwatch, []
    for state in stopwatch.judging.states:
        if state.failure:
            if state.failure.result.verdict in OVER_LIMIT:
                climbers.append((state, stopwatch.failed_on[state]))
        elif slowest := _slowest(measured, state):
            climbers.append((state, slowest.family))
    for done, (state, family) in enumerate(climbers):
        now = time.monotonic()
        start_up = measured.runtimes[state.solution.source.language.name].start_up or 0
        turn_ends = now + (deadline - now) / (len(climbers) - done)
        measured.growths[state] = climb(stopwatch, state, family, start_up, turn_ends)


def _conclude(measured: _Measured) -> Benchmark:
    stopwatch, judging, times = (
        measured.stopwatch,
        measured.stopwatch.judging,
        _deciding_times(measured),
    )
    ranks = ranking.rank(times) if measured.rounds >= ranking.FEWEST_ROUNDS else {}
    entries = [_entry(measured, each, ranks.get(each.solution.name)) for each in judging.states]
    entries.sort(
        key=lambda each: (not each.slowest, each.rank, each.slowest and each.slowest.median)
    )
    if ranks:
        fastest = max(entries[0].outcome.cpu_seconds, 1e-6)
        entries = [
            replace(entry, ratio=entry.outcome.cpu_seconds / fastest) if entry.rank else entry
            for entry in entries
        ]
    return Benchmark(
        judging.problem,
        judging.options.seed,
        time.monotonic() - measured.started,
        stopwatch.workload,
        measured.size,
        tuple(entries),
        tuple(measured.runtimes.values()),
        len(stopwatch.cases),
        measured.rounds,
        tuple(dict.fromkeys((*judging.problem.remarks, *judging.warnings, *_unchecked(stopwatch)))),
    )


def _entry(measured: _Measured, state: SolutionState, rank: int | None) -> TimedSolution:
    stopwatch, growth = measured.stopwatch, measured.growths.get(state)
    outcome = state.outcome({stopwatch.workload.stage: len(stopwatch.judged.get(state, ()))})
    if state.failure:
        return TimedSolution(outcome, growth=growth, failed_on=stopwatch.failed_on.get(state, ""))
    if (slowest := _slowest(measured, state)) is None:
        return TimedSolution(replace(outcome, skipped=outcome.skipped or Notice("not timed")))
    own = (each for (c, _), some in measured.samples.items() if c is state for each in some)
    outcome = replace(
        outcome,
        cpu_seconds=slowest.median,
        memory_mb=max(sample.memory_mb for sample in own),
        slowest_case=f"{slowest.family}, {stopwatch.workload.label(measured.size)}",
    )
    return TimedSolution(outcome, _timings(measured, state), slowest, rank, growth=growth)


def _unchecked(stopwatch: Stopwatch) -> list[Notice]:
    sizes = [pick.size for pick, made in stopwatch.inputs.items() if made and not made.checked]
    if not sizes:
        return []
    if stopwatch.judging.problem.reference is None:
        return [Notice("output unchecked")]
    return [Notice("output partly unchecked", size=stopwatch.workload.label(min(sizes)))]
