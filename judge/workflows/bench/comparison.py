"""A benchmark from start to end: build, choose a size, check, time in rounds, rank."""

import time
from dataclasses import dataclass, field, replace
from random import Random

from judge.errors import UsageError
from judge.model import Result, Verdict
from judge.problems.problem import PASSES, Problem, Solution
from judge.programs.languages import missing_toolchain
from judge.results import Failure, Listener, Outcome
from judge.running.executors.executor import Executor
from judge.running.job import limits_for
from judge.search.options import Options
from judge.workflows.bench import ranking, tasks
from judge.workflows.bench.ladder import climb
from judge.workflows.bench.results import (
    Benchmark,
    BenchPlan,
    Growth,
    Runtime,
    Standing,
    TimedSolution,
    Timing,
    Workload,
)
from judge.workflows.bench.session import Failed, Session, survey
from judge.workflows.bench.sizing import choose_size, families_to_repeat
from judge.workflows.bench.tasks import Sample

BUDGET = 60.0
FULL_BUDGET = 180.0
_STANDING_BUDGET = 6.5
_SETTLING_ROUNDS = 7  # a ranking that looks settled sooner may only be lucky
_MOST_ROUNDS = 60


@dataclass
class _Progress:
    """All that is known so far, so that Ctrl-C can report it."""

    problem: Problem
    session: Session
    started: float
    size: int
    skipped: dict[str, str] = field(default_factory=dict)
    runtimes: dict[str, Runtime] = field(default_factory=dict)
    samples: dict[tuple[str, str], list[Sample]] = field(default_factory=dict)
    repeated: list[str] = field(default_factory=list)  # the families of the rounds
    rounds: int = 0
    growths: dict[str, Growth] = field(default_factory=dict)


def bench(
    problem: Problem, plan: BenchPlan, options: Options, executor: Executor, listen: Listener
) -> Benchmark:
    """Ctrl-C gives what was measured so far, with `interrupted` set."""
    if not problem.solutions:
        raise UsageError(f"{problem.id} has no solutions to time")
    state = _begin(problem, options.seed, executor, listen)
    session = state.session
    session.options = options
    session.workload = _narrowed(session.workload, plan)
    budget = FULL_BUDGET if plan.full else BUDGET
    if options.seconds is not None:
        budget = options.seconds
    try:
        for solution in problem.solutions:
            _build(state, solution)
        if len(state.skipped) == len(problem.solutions):
            raise UsageError(f"nothing can be timed: {next(iter(state.skipped.values()))}")
        for language in dict.fromkeys(each.source.language for each in session.alive):
            session.tell("build", f"the start-up of {language.name}")
            state.runtimes[language.name] = session.call(tasks.measure_runtime, language)
        deadline = time.monotonic() + budget
        if plan.size is not None:
            state.size = plan.size
        elif not plan.full and len(session.alive) > 1:
            state.size = choose_size(session, problem, deadline)
        _compare(state, deadline)
        if plan.scale:
            _grow(state, time.monotonic() + budget)
    except KeyboardInterrupt:
        return replace(_conclude(state), interrupted=True)
    return _conclude(state)


def standing(problem: Problem, name: str, executor: Executor, listen: Listener) -> Standing:
    """Rank one solution, on the family where it is slowest, among those expected to pass."""
    newcomer = next(each for each in problem.solutions if each.name == name)
    rivals = [each for each in problem.solutions if each != newcomer and each.expected == PASSES]
    if not rivals or (problem.families is None and problem.format is None):
        return Standing(name, None)
    problem = replace(problem, solutions=(newcomer, *rivals))
    state = _begin(problem, 0, executor, listen)
    session, deadline = state.session, state.started + _STANDING_BUDGET
    _build(state, newcomer)
    workload = session.workload
    look = survey(session, max(workload.largest // 8, workload.smallest), "ranking", 1.5)
    if session.alive and look.samples:
        _, family = max(look.samples, key=lambda key: look.samples[key].seconds)
        session.workload = replace(workload, families=(family,))
        builds_end = (time.monotonic() + deadline) / 2
        # Interpreted rivals cost nothing to build, so they come first.
        for rival in sorted(rivals, key=lambda each: bool(each.source.language.compile)):
            if time.monotonic() < builds_end or len(session.solutions) < 2:
                _build(state, rival)
            else:
                state.skipped[rival.name] = "no time to build it"
        state.size = choose_size(session, problem, deadline)
        _compare(state, deadline)
    return Standing(name, _conclude(state))


def _begin(problem: Problem, seed: int, executor: Executor, listen: Listener) -> _Progress:
    started = time.monotonic()
    executor.prepare(problem)
    workload = executor.submit(tasks.find_workload, seed).result()
    return _Progress(problem, Session(executor, listen, workload, seed), started, workload.largest)


def _narrowed(workload: Workload, plan: BenchPlan) -> Workload:
    for family in plan.families:
        if family not in workload.families:
            known = "; ".join(workload.families)
            raise UsageError(f"--family: there is no {family!r}; the families are: {known}")
    if plan.size is not None and not workload.smallest <= plan.size <= workload.largest:
        raise UsageError(
            f"cannot time at size {plan.size}: "
            f"sizes run from {workload.smallest} to {workload.largest}"
        )
    return replace(workload, families=tuple(dict.fromkeys(plan.families)) or workload.families)


def _build(state: _Progress, solution: Solution) -> None:
    session = state.session
    if missing := missing_toolchain(solution.source.language):
        if solution.named:
            raise UsageError(f"{solution.name} {missing}")
        state.skipped[solution.name] = missing
        return
    session.tell("build", solution.name)
    if (message := session.call(tasks.compile_error, solution.source)) is not None:
        failure = Failure(Result(Verdict.CE, message), "build", "")
        session.failures[solution.name] = Failed(failure)
    session.solutions.append(solution)


def _compare(state: _Progress, deadline: float) -> None:
    session = state.session
    # The survey checks every family, and is the warm-up for those that are timed again.
    first = survey(session, state.size, "checking")
    if not session.alive:
        return
    if not first.lengths:
        raise UsageError(f"found no legal input of {session.workload.label(state.size)}")
    state.samples = {key: [sample] for key, sample in first.samples.items()}
    state.repeated = families_to_repeat(session, first, deadline - time.monotonic())
    order, last_round = Random(session.seed), 0.0
    while session.alive and state.rounds < _MOST_ROUNDS:
        started = time.monotonic()
        if state.rounds >= ranking.FEWEST_ROUNDS and started + last_round > deadline:
            break
        _run_round(state, order)
        last_round = time.monotonic() - started
        if state.rounds >= _SETTLING_ROUNDS and ranking.is_settled(_deciding_times(state)):
            break


def _run_round(state: _Progress, order: Random) -> None:
    """Only whole rounds count, so that every time has its pair."""
    session, taken = state.session, {}
    for family in state.repeated:
        label = session.workload.label(state.size)
        session.tell("timing", f"round {state.rounds + 1}, {family}, {label}")
        for solution in order.sample(session.alive, len(session.alive)):
            taken[solution.name, family] = session.measure(solution, family, state.size)
    earlier = state.samples if state.rounds else {}
    state.samples |= {key: [*earlier.get(key, ()), sample] for key, sample in taken.items()}
    state.rounds += 1


def _timings(state: _Progress, name: str) -> tuple[Timing, ...]:
    return tuple(
        Timing(family, tuple(sample.seconds for sample in samples))
        for (owner, family), samples in state.samples.items()
        if owner == name
    )


def _slowest(state: _Progress, name: str) -> Timing | None:
    repeated = (each for each in _timings(state, name) if each.family in state.repeated)
    return max(repeated, key=lambda timing: timing.median, default=None)


def _deciding_times(state: _Progress) -> dict[str, tuple[float, ...]]:
    slowest = {each.name: _slowest(state, each.name) for each in state.session.alive}
    return {name: timing.seconds for name, timing in slowest.items() if timing}


def _grow(state: _Progress, deadline: float) -> None:
    """Each solution climbs the family that it is slowest on, or that it ran out of room on."""
    session, climbers = state.session, []
    for solution in session.solutions:
        if failed := session.failures.get(solution.name):
            if failed.failure.result.verdict in (Verdict.TLE, Verdict.MLE):
                climbers.append((solution, failed.family))
        elif slowest := _slowest(state, solution.name):
            climbers.append((solution, slowest.family))
    for done, (solution, family) in enumerate(climbers):
        now = time.monotonic()
        start_up = state.runtimes[solution.source.language.name].start_up or 0
        limit = limits_for(state.problem, solution.source).seconds
        turn_ends = now + (deadline - now) / (len(climbers) - done)
        state.growths[solution.name] = climb(session, solution, family, start_up, limit, turn_ends)


def _conclude(state: _Progress) -> Benchmark:
    session, times = state.session, _deciding_times(state)
    ranks = ranking.rank(times) if state.rounds >= ranking.FEWEST_ROUNDS else {}
    entries = [_entry(state, each, ranks.get(each.name)) for each in state.problem.solutions]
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
        state.problem,
        session.seed,
        time.monotonic() - state.started,
        session.workload,
        state.size,
        tuple(entries),
        tuple(state.runtimes.values()),
        len(session.cases),
        state.rounds,
        tuple(
            dict.fromkeys((*map(str, state.problem.remarks), *session.warnings, *_unchecked(state)))
        ),
    )


def _entry(state: _Progress, solution: Solution, rank: int | None) -> TimedSolution:
    session, name = state.session, solution.name
    judged = {session.workload.stage: len(session.judged.get(name, ()))}
    outcome = Outcome(solution, limits_for(state.problem, solution.source), cases=judged)
    growth = state.growths.get(name)
    if failed := session.failures.get(name):
        outcome = replace(
            outcome,
            failure=failed.failure,
            cpu_seconds=failed.seconds,
            memory_mb=failed.memory_mb,
            slowest_case=failed.failure.case,
        )
        return TimedSolution(outcome, growth=growth, failed_on=failed.family)
    if (slowest := _slowest(state, name)) is None:
        return TimedSolution(replace(outcome, skipped=state.skipped.get(name, "not timed")))
    own = (each for (owner, _), some in state.samples.items() if owner == name for each in some)
    outcome = replace(
        outcome,
        cpu_seconds=slowest.median,
        memory_mb=max(sample.memory_mb for sample in own),
        slowest_case=f"{slowest.family}, {session.workload.label(state.size)}",
    )
    return TimedSolution(outcome, _timings(state, name), slowest, rank, growth=growth)


def _unchecked(state: _Progress) -> list[str]:
    session = state.session
    unchecked = [pick for pick, made in session.inputs.items() if made and not made.checked]
    if not unchecked:
        return []
    if state.problem.reference is None:
        return ["output was not checked: the problem has no reference"]
    least = session.workload.label(min(pick.size for pick in unchecked))
    return [f"output was not checked where the reference is too slow, which starts at {least}"]
