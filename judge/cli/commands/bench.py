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
    option,
)
from judge.cli.judging import problem_to_judge, run_options, start_jobs
from judge.cli.output import print_notice
from judge.cli.remembered.recall import Request, with_remembered_options
from judge.errors import UsageError
from judge.notices import Notice

if TYPE_CHECKING:
    from judge.problems.assemble import Assembled
    from judge.report.messages.words import Replay
    from judge.workflows.bench import Benchmark


@dataclass(frozen=True)
class BenchFlags:
    """What is timed, and for how long."""

    full: Annotated[bool, Option("--full", help="Time at the maximum size.")] = False
    size: int | None = option("N", "Time at this size. Default: the largest that fits --time.")
    family: list[str] | None = option("NAME", "Time only on this worst case. Repeatable.")
    scale: Annotated[bool, Option("--scale", help="Also fit how time grows with size.")] = False
    save: str | None = option("NAME", "Keep the times under a name.")
    baseline: str | None = option("NAME", "Compare with saved times, at their size.")
    time: float | None = option(
        "SECONDS", "How long to take. Default: 60, or 180 with --full.", (0, 10**7)
    )
    seed: Seed = None
    jobs: int | None = option("N", "Ignored: timed runs never overlap.", (1, 1024))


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
    """Rank solutions by their time on large inputs.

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
        from judge.cli.report_files import check_report_files
        from judge.report.terminal.screen import Screen
        from judge.workflows import bench as workflow
        from judge.workflows.bench import records

        assembled = problem_to_judge(
            with_remembered_options(Request("bench", problem, paths or (), flags)), variant
        )
        check_report_files([exports.html], assembled.languages)
        if how.save is not None:
            records.record_path(_store_folder(assembled), how.save)
        record = None
        if how.baseline is not None:
            record = records.load_record(_store_folder(assembled), how.baseline)
        seed = record.seed if record and how.seed is None else how.seed
        size = record.size if record and how.size is None and not how.full else how.size
        plan = workflow.BenchPlan(how.full, size, tuple(how.family or ()), how.scale)
        options = run_options(assembled, RunFlags(seed=seed, time=how.time))
        replay = Replay(assembled, options)
        with Screen(replay, quiet=bool(printed)) as screen:
            screen.header(
                assembled.problem, options.seed, assembled.is_redescribed, options.sanitize
            )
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
        print_notice(Notice("benchmark not saved", name=name))
    else:
        print_notice(
            Notice("benchmark saved", path=shown_path(save_record(store, name, benchmark)))
        )
