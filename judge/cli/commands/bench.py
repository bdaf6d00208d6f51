"""judge bench"""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from judge.cli.flags import (
    Html,
    Json,
    Paths,
    ProblemFlags,
    ProblemName,
    RunFlags,
    Seed,
    Variants,
    between,
)
from judge.cli.judging import check_report_file, problem_to_judge, run_options, start_jobs
from judge.cli.output import tell
from judge.errors import UsageError
from judge.notices import Notice

if TYPE_CHECKING:
    from judge.problems.assemble import Assembled
    from judge.report.messages.words import Replay
    from judge.workflows.bench import Benchmark, BenchPlan
    from judge.workflows.bench.records import Record


@dataclass(frozen=True)
class BenchFlags:
    """What is timed, and for how long."""

    full: Annotated[bool, Option("--full", help="Time at the maximum size.")] = False
    size: Annotated[
        int | None,
        Option(metavar="N", help="Time at this size. Default: the largest that fits the budget."),
    ] = None
    family: Annotated[
        list[str] | None, Option(metavar="NAME", help="Time only on this family. Repeatable.")
    ] = None
    scale: Annotated[bool, Option("--scale", help="Also fit how time grows with size.")] = False
    save: Annotated[str | None, Option(metavar="NAME", help="Keep the times under a name.")] = None
    baseline: Annotated[
        str | None, Option(metavar="NAME", help="Compare with saved times, at their size.")
    ] = None
    time: Annotated[
        float | None,
        Option(
            metavar="SECONDS",
            callback=between(0, 10**7),
            help="The budget. Default: 60, or 180 with --full.",
        ),
    ] = None
    seed: Seed = None
    jobs: Annotated[
        int | None,
        Option(metavar="N", callback=between(1, 1024), help="Ignored: timed runs never overlap."),
    ] = None


@dataclass(frozen=True)
class Exports:
    json: Json = False
    csv: Annotated[bool, Option("--csv", help="Print CSV in place of the tables.")] = False
    markdown: Annotated[bool, Option("--markdown", help="Print the tables as Markdown.")] = False
    html: Html = None


def bench(
    problem: ProblemName,
    paths: Paths = None,
    *,
    variant: Variants = None,
    how: BenchFlags,
    exports: Exports,
    flags: ProblemFlags,
) -> int:
    """Compare time and memory on the problem's worst cases.

    \b
    Examples:
      judge bench 14923
      judge bench 14923 --scale --html bench.html
      judge bench 14923 mine.py --save before
      judge bench 14923 mine.py --baseline before
    """
    printed = exports.json + exports.csv + exports.markdown
    if printed > 1:
        raise UsageError("choose one of --json, --csv and --markdown")
    if how.full and how.size is not None:
        raise UsageError("choose one of --full and --size")
    with start_jobs(RunFlags(jobs=1)) as executor:
        from judge.cli.replay import Replay
        from judge.report.terminal.screen import Screen
        from judge.workflows import bench as workflow
        from judge.workflows.bench import records

        assembled = problem_to_judge(problem, paths, flags, variant)
        if exports.html:
            check_report_file(exports.html, assembled)
        if how.save is not None:
            records.record_path(_store_folder(assembled), how.save)
        record = None
        if how.baseline is not None:
            record = records.load_record(_store_folder(assembled), how.baseline)
        seed = record.seed if record and how.seed is None else how.seed
        options = run_options(assembled, RunFlags(seed=seed, time=how.time))
        replay = Replay(assembled, options)
        with Screen(replay, quiet=bool(printed)) as screen:
            screen.header(assembled.problem, options.seed)
            plan = _plan(how, record)
            benchmark = workflow.bench(assembled.problem, plan, options, executor, screen.listen)
    if record:
        benchmark = records.with_baseline(benchmark, record)
    _present(benchmark, replay, exports)
    if how.save is not None:
        _save(benchmark, _store_folder(assembled), how.save)
    return benchmark.report.exit_code


def _store_folder(assembled: "Assembled") -> Path:
    if assembled.store is None:
        raise UsageError("saved benchmarks need a workspace: work in a folder of your own")
    return assembled.store.folder


def _plan(how: BenchFlags, baseline: "Record | None") -> "BenchPlan":
    from judge.workflows.bench import BenchPlan

    size = baseline.size if baseline and how.size is None and not how.full else how.size
    return BenchPlan(how.full, size, tuple(how.family or ()), how.scale)


def _present(benchmark: "Benchmark", replay: "Replay", exports: Exports) -> None:
    from judge.report.exports import bench_exports
    from judge.report.exports.json_report import emit
    from judge.report.terminal.bench import show_benchmark, show_warnings
    from judge.report.terminal.output import emit_bytes

    if exports.json:
        emit(bench_exports.benchmark_object(benchmark, replay))
    elif exports.csv or exports.markdown:
        export = bench_exports.csv_text if exports.csv else bench_exports.markdown_text
        emit_bytes(export(benchmark).encode())
    else:
        show_benchmark(benchmark, replay)
    if exports.json or exports.csv or exports.markdown:
        show_warnings(benchmark)
    if exports.html:
        from judge.report.html.bench_page import write_bench_page

        write_bench_page(benchmark, replay, exports.html)


def _save(benchmark: "Benchmark", store: Path, name: str) -> None:
    from judge.report.messages.words import shown_path
    from judge.workflows.bench.records import save_record

    if benchmark.interrupted or not benchmark.ranked:
        tell(Notice("benchmark not saved", name=name))
    else:
        tell(Notice("benchmark saved", path=shown_path(save_record(store, name, benchmark))))
