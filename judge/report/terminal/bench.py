"""A benchmark in the terminal."""

import shutil
import sys

from judge.report.messages import bench_words, words
from judge.report.messages.bench_words import Table, standing_sentence
from judge.report.messages.sentences import word
from judge.report.messages.words import Replay
from judge.report.safe import one_line
from judge.report.terminal.failure import failure_lines
from judge.report.terminal.lines import BAD, FAINT, STRONG, WARNING, Line, Span, show, table, width
from judge.workflows.bench.results import Benchmark, Standing


def show_benchmark(benchmark: Benchmark, replay: Replay) -> None:
    show(benchmark_lines(benchmark, replay, shutil.get_terminal_size((100, 24)).columns))


def show_warnings(benchmark: Benchmark) -> None:
    """For when stdout holds an export."""
    show(_warnings(benchmark), sys.stderr)


def benchmark_lines(benchmark: Benchmark, replay: Replay, columns: int) -> list[Line]:
    report = benchmark.report
    surprises = [each for each in report.outcomes if not report.is_fine(each)]
    ranking = _table(bench_words.ranking_table(benchmark))
    sections: list[list[Line]] = [
        *(failure_lines(outcome, replay(outcome)) for outcome in surprises),
        *map(_table, _in_strips(bench_words.family_table(benchmark), columns)),
        [Span(one_line(bench_words.size_sentence(benchmark)), STRONG), *ranking] if ranking else [],
        _table(bench_words.unranked_table(benchmark)),
        [Span(one_line(note), FAINT) for note in bench_words.footnotes(benchmark)],
        _growth_plot(benchmark, columns),
        _table(bench_words.growth_table(benchmark)),
        _warnings(benchmark),
    ]
    if benchmark.interrupted:
        sections.append([Span(bench_words.INTERRUPTED, WARNING)])
    elif surprises:
        failed = words.some((each.solution.name for each in surprises), 3)
        sections.append([Span(one_line(f"FAILED: {failed}"), BAD)])
    return [line for section in sections if section for line in ("", *section)]


def _table(content: Table) -> list[Line]:
    return table(content.headers, content.rows, content.right)


def _in_strips(content: Table, columns: int) -> list[Table]:
    """A wide table as several that fit, each with the first column again."""
    if len(content.headers) < 3:
        return []
    cells = list(zip(content.headers, *content.rows, strict=True))
    widths = [max(width(each[0]) + 2, *map(width, each)) + 2 for each in cells]
    strips = [[0]]
    for column in range(1, len(cells)):
        if len(strips[-1]) > 1 and sum(widths[k] for k in (*strips[-1], column)) > columns:
            strips.append([0])
        strips[-1].append(column)
    return [
        Table(
            [content.headers[k] for k in strip],
            [[row[k] for k in strip] for row in content.rows],
            tuple(range(1, len(strip))),
        )
        for strip in strips
    ]


def _growth_plot(benchmark: Benchmark, columns: int) -> list[Line]:
    if not any(entry.growth and entry.growth.points for entry in benchmark.entries):
        return []
    from judge.report.terminal.bench_charts import terminal_plot

    return terminal_plot(benchmark, min(max(columns, 40), 100))


def _warnings(benchmark: Benchmark) -> list[Line]:
    return [[Span("warning: ", WARNING), one_line(word(each))] for each in benchmark.warnings]


def show_standing(result: Standing) -> None:
    show([one_line(standing_sentence(result))])
