"""A benchmark's tables and sentences, shared by the terminal, Markdown and the page."""

from msgspec import Struct

from judge.inputs.families import Workload
from judge.model import Verdict
from judge.report.messages import words
from judge.report.messages.failure_words import annotated_verdict, meant_to_get, place
from judge.report.messages.sentences import word
from judge.workflows.bench.results import Benchmark, Growth, Standing, TimedSolution, Timing

INTERRUPTED = "Interrupted: this is what was measured so far."
BARS_CAPTION = "Median CPU time. The whiskers span the middle half of the runs."
CURVES_CAPTION = (
    "CPU time against n, both on log scales: a power is a straight line once it outgrows start-up."
)
FAMILIES_KEY = "Under each input: the CPU time, or the verdict that ended the comparison."


class Table(Struct, frozen=True):
    headers: list[str]
    rows: list[list[str]]
    right: tuple[int, ...]  # the columns of numbers


def _in_unit(seconds: float, like: float) -> str:
    """The bare number, in the unit and to the precision that suit a time of `like`."""
    if like >= 1:
        return f"{seconds:.2f}"
    return f"{seconds * 1000:.{1 if like < 0.01 else 0}f}"


def _unit(seconds: float) -> str:
    return "s" if seconds >= 1 else "ms"


def duration(seconds: float) -> str:
    return f"{_in_unit(seconds, seconds)} {_unit(seconds)}"


def with_spread(timing: Timing) -> str:
    median, spread = timing.median, timing.spread
    if len(timing.seconds) < 2:
        return duration(median)
    like = spread if median < 1 and spread < 0.001 else median  # so that it does not round to 0
    return f"{_in_unit(median, median)} ± {_in_unit(spread, like)} {_unit(median)}"


def size_sentence(benchmark: Benchmark) -> str:
    workload, size = benchmark.workload, benchmark.size
    if size == workload.largest:
        return f"Timed at {workload.label(size)}, the maximum."
    return (
        f"Timed at {workload.label(size)}; "
        f"--full times at the maximum, {workload.label(workload.largest)}."
    )


def ranking_table(benchmark: Benchmark) -> Table:
    """The solutions that passed, each on its slowest family."""
    headers = ["rank", "solution", "CPU time", "ratio", "of limit", "memory", "slowest on"]
    rows = [
        [
            "-" if entry.rank is None else f"{'=' * benchmark.is_tied(entry)}{entry.rank}",
            entry.name,
            with_spread(entry.slowest),
            "-" if entry.ratio is None else f"{entry.ratio:.2f}×",
            "<1%" if entry.share_of_limit < 0.005 else f"{entry.share_of_limit:.0%}",
            f"{entry.outcome.memory_mb:.0f} MB",
            entry.slowest.family,
            *([_change(entry)] if benchmark.baseline else []),
        ]
        for entry in benchmark.entries
        if entry.slowest
    ]
    against = [f"against {benchmark.baseline}"] if benchmark.baseline else []
    return Table([*headers, *against], rows, (0, 2, 3, 4, 5))


def _change(entry: TimedSolution) -> str:
    if (change := entry.change) is None:
        return "-"
    before = f"(was {duration(change.before)})"
    if not change.clear:
        return f"no clear change {before}"
    if change.ratio < 1:
        return f"{1 / change.ratio:.2f}× faster {before}"
    return f"{change.ratio:.2f}× slower {before}"


def unranked_table(benchmark: Benchmark) -> Table:
    rows = []
    for entry in benchmark.entries:
        if failure := entry.outcome.failure:
            rows.append(
                [entry.name, annotated_verdict(entry.outcome), failure.case or failure.stage]
            )
        elif entry.slowest is None:
            why = entry.outcome.skipped
            rows.append([entry.name, "skipped", word(why) if why else ""])
    return Table(["not ranked", "verdict", "on"], rows, ())


def family_table(benchmark: Benchmark) -> Table:
    """Milliseconds for each solution on each family."""
    timed = [entry for entry in benchmark.entries if entry.timings]
    families = list(dict.fromkeys(each.family for entry in timed for each in entry.timings))
    rows = []
    for entry in timed:
        cells = {
            each.family: _in_unit(each.median, min(each.median, 0.5)) for each in entry.timings
        }
        rows.append([entry.name, *(cells.get(family, "-") for family in families)])
    return Table(["CPU time in ms", *families], rows, tuple(range(1, len(families) + 1)))


def growth_table(benchmark: Benchmark) -> Table:
    rows = [
        [entry.name, entry.growth.family, growth_sentence(entry.growth, benchmark.workload)]
        for entry in benchmark.entries
        if entry.growth
    ]
    return Table(["solution", "on", f"growth at {benchmark.workload.label('n')}"], rows, ())


def growth_sentence(growth: Growth, workload: Workload) -> str:
    fit, label = growth.fit, workload.label
    shape = {
        "power": f"n^{fit.exponent or 0:.1f}",
        "exponential": "exponential",
        "flat": "too quick to measure",
        "unknown": "too few sizes to tell",
    }[fit.kind]
    parts = [shape + (" (poor fit)" if fit.poor and fit.kind != "unknown" else "")]
    if growth.stopped_by not in (None, Verdict.TLE):
        parts.append(f"{growth.stopped_by} at {label(growth.stopped_at or 0)}")
    elif fit.limit_size is not None and not fit.extrapolated:
        near = "near" if growth.points else "already at"
        parts.append(f"over the limit {near} {label(_rounded(fit.limit_size))}")
    elif growth.points:
        parts.append(f"within the limit at {label(growth.points[-1][0])}")
        if fit.limit_size is not None and not fit.poor and fit.limit_size <= 5 * workload.largest:
            parts.append(f"over it near {label(_rounded(fit.limit_size))} (extrapolated)")
    return ", ".join(parts)


def _rounded(size: int) -> int:
    return round(size, min(2 - len(str(size)), 0))


def footnotes(benchmark: Benchmark) -> list[str]:
    notes = []
    if benchmark.ranked:
        notes.append(
            f"Each time is the median of {words.count(benchmark.rounds, 'run')} on that solution's "
            "slowest input, ± half the interquartile range."
        )
    if any(map(benchmark.is_tied, benchmark.ranked)):
        notes.append("Solutions marked = share a rank: their times cannot be told apart.")
    if start_ups := [
        f"{each.language} {duration(each.start_up)}"
        for each in benchmark.runtimes
        if each.start_up is not None
    ]:
        notes.append(f"Start-up, included in the times: {', '.join(start_ups)}.")
    limits = {
        f"{entry.outcome.solution.source.language.name} {entry.outcome.limits.seconds:g} s": None
        for entry in benchmark.entries
        if not entry.outcome.skipped
    }
    if limits:
        notes.append(f"Time limits: {', '.join(limits)}.")
    notes += [
        f"{entry.name} is {meant_to_get(entry.outcome)}, but it passes these inputs."
        for entry in benchmark.entries
        if entry.slowest and not entry.outcome.as_declared
    ]
    return notes


def standing_sentence(result: Standing) -> str:
    if (benchmark := result.benchmark) is None:
        return f"{result.name} is not ranked: that needs large inputs and another passing solution."
    own = next(entry for entry in benchmark.entries if entry.name == result.name)
    if failure := own.outcome.failure:
        return f"{own.name} is not ranked: it got {own.outcome.verdict} on {place(failure)}."
    others = [entry for entry in benchmark.ranked if entry is not own]
    if own.rank is None or not others:
        return f"{own.name} is not ranked: no other solution could be timed beside it."
    facts = [duration(own.outcome.cpu_seconds)]
    if own.rank > 1:
        facts.append(f"{own.ratio:.1f}× the time of {others[0].name}")
    if level := [entry.name for entry in others if entry.rank == own.rank]:
        facts.append(f"level with {words.some(level, 3)}")
    if untimed := [entry.name for entry in benchmark.entries if entry.rank is None]:
        facts.append(f"not compared with {words.some(untimed, 3)}")
    return (
        f"{own.name} ranks {own.rank} of {len(others) + 1} on {own.outcome.slowest_case}: "
        f"{'; '.join(facts)}. `judge bench` compares them in full."
    )
