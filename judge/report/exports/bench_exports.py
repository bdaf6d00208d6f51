"""A benchmark as JSON, CSV and Markdown."""

import csv
import io
import re

from judge.report.exports.json_report import Object, report_object
from judge.report.messages import bench_words, words
from judge.report.messages.bench_words import Table
from judge.report.messages.sentences import word
from judge.report.messages.words import Replay
from judge.report.safe import one_line
from judge.workflows.bench.results import Benchmark, TimedSolution

_MARKDOWN_SIGNS = re.compile(r"[\\`*\[\]|~$#!]|(?<![^\W_])_|_(?![^\W_])")
_CSV_COLUMNS = (
    "solution verdict rank family size is_slowest runs cpu_seconds spread_seconds memory_mb "
    "share_of_limit ratio start_up_seconds"
)


def benchmark_object(benchmark: Benchmark, replay: Replay) -> Object:
    whole = report_object(benchmark.report, replay)
    entries = {entry.name: entry for entry in benchmark.entries}
    return whole | {
        "results": [
            each | _extras(benchmark, entries[each["solution"]]) for each in whole["results"]
        ],
        "size": benchmark.size,
        "size_label": benchmark.workload.label(benchmark.size),
        "max_size": benchmark.workload.largest,
        "rounds": benchmark.rounds,
        "baseline": benchmark.baseline or None,
    }


def _extras(benchmark: Benchmark, entry: TimedSolution) -> Object:
    runtime, growth, change = benchmark.runtime(entry), entry.growth, entry.change
    return {
        "rank": entry.rank,
        "ratio": _rounded(entry.ratio),
        "spread_seconds": entry.slowest and _rounded(entry.slowest.spread),
        "share_of_limit": entry.slowest and _rounded(entry.share_of_limit),
        "start_up_seconds": runtime and _rounded(runtime.start_up),
        "families": {each.family: list(map(_rounded, each.seconds)) for each in entry.timings},
        "change": change
        and {
            "before": _rounded(change.before),
            "ratio": _rounded(change.ratio),
            "clear": change.clear,
        },
        "growth": growth
        and {
            "family": growth.family,
            "kind": growth.fit.kind,
            "exponent": growth.fit.exponent,
            "poor_fit": growth.fit.poor,
            "limit_size": growth.fit.limit_size,
            "extrapolated": growth.fit.extrapolated,
            "stopped_by": growth.stopped_by,
            "stopped_at": growth.stopped_at,
            "points": [[size, _rounded(seconds)] for size, seconds in growth.points],
        },
    }


def _rounded(number: float | None) -> float | None:
    return None if number is None else round(number, 5)


def csv_text(benchmark: Benchmark) -> str:
    """One row for each solution and family; a solution with no times has one row."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_CSV_COLUMNS.split())
    for entry in benchmark.entries:
        outcome, runtime = entry.outcome, benchmark.runtime(entry)
        head = [_cell(entry.name), "skipped" if outcome.skipped else outcome.verdict, entry.rank]
        for timing in entry.timings:
            is_slowest = timing == entry.slowest
            numbers = [
                timing.median,
                timing.spread,
                outcome.memory_mb,
                timing.median / outcome.limits.seconds,
                entry.ratio if is_slowest else None,
                runtime.start_up if runtime else None,
            ]
            place = [_cell(timing.family), benchmark.size, int(is_slowest), len(timing.seconds)]
            writer.writerow([*head, *place, *map(_rounded, numbers)])
        if not entry.timings:
            writer.writerow([*head, _cell(entry.failed_on), *[None] * 9])
    return text.getvalue()


def _cell(text: str) -> str:
    """A spreadsheet takes a cell that begins with one of these signs for a formula."""
    text = one_line(text)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text


def markdown_text(benchmark: Benchmark) -> str:
    notes = (
        *bench_words.footnotes(benchmark),
        *(f"Warning: {word(each)}." for each in benchmark.warnings),
    )
    sections = [
        f"**{_escaped(words.problem_name(benchmark.problem))}.** "
        + _escaped(bench_words.size_sentence(benchmark)),
        _markdown_table(bench_words.ranking_table(benchmark)),
        _markdown_table(bench_words.unranked_table(benchmark)),
        _markdown_table(bench_words.growth_table(benchmark)),
        "\n".join(f"- {_escaped(note)}" for note in notes),
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _markdown_table(table: Table) -> str:
    from tabulate import tabulate

    if not table.rows:
        return ""
    return tabulate(
        [list(map(_escaped, row)) for row in table.rows],
        list(map(_escaped, table.headers)),
        tablefmt="pipe",
        disable_numparse=True,
        colalign=["right" if k in table.right else "left" for k in range(len(table.headers))],
    )


def _escaped(text: str) -> str:
    text = one_line(text).replace("&", "&amp;").replace("<", "&lt;")
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", text)
