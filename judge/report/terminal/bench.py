"""A benchmark in the terminal."""

import re
import sys
from itertools import cycle
from string import ascii_lowercase

from judge.report.charts import axes, growth_curves
from judge.report.messages import bench_words, words
from judge.report.messages.bench_words import Table, standing_sentence
from judge.report.messages.sentences import word
from judge.report.messages.words import Replay
from judge.report.safe import one_line
from judge.report.terminal.failure import failure_lines
from judge.report.terminal.layout import GAP, column_widths, heading, sections, table, tagged
from judge.report.terminal.lines import BAD, FAINT, WARNING, Line, Prose, Span, show
from judge.report.writing import terminal_columns
from judge.workflows.bench.results import Benchmark, Standing

# Mid tones, which show on light and on dark.
_COLOURS = (
    *("#3b82f6", "#e8710a", "#16a34a", "#e0457b", "#9061f9", "#0ea5b7"),
    *("#b59a00", "#dc3d2e", "#7c8797", "#a9714b", "#c04fd6", "#6fa80f"),
)


def show_benchmark(benchmark: Benchmark, replay: Replay) -> None:
    show(benchmark_lines(benchmark, replay, terminal_columns()))


def show_warnings(benchmark: Benchmark) -> None:
    """Show only the warnings, when stdout holds an export."""
    show(tagged("warning", map(word, benchmark.warnings)), sys.stderr)


def show_standing(standing: Standing) -> None:
    show([Prose(one_line(standing_sentence(standing)))])


def benchmark_lines(benchmark: Benchmark, replay: Replay, columns: int) -> list[Line]:
    report = benchmark.report
    surprises = [each for each in report.outcomes if not report.is_fine(each)]
    ranking = _table(bench_words.ranking_table(benchmark))
    lines = sections(
        [heading(bench_words.size_sentence(benchmark)), *ranking] if ranking else [],
        _table(bench_words.unranked_table(benchmark)),
        [Prose(one_line(note), FAINT) for note in bench_words.footnotes(benchmark)],
        *map(_table, _in_strips(bench_words.family_table(benchmark), columns)),
        _growth_plot(benchmark, min(columns, 100)),
        _table(bench_words.growth_table(benchmark)),
        *(failure_lines(outcome, replay(outcome)) for outcome in surprises),
        tagged("warning", map(word, benchmark.warnings)),
    )
    if benchmark.interrupted:
        lines += ["", Span(bench_words.INTERRUPTED, WARNING)]
    elif surprises:
        failed = words.some((each.solution.name for each in surprises), 3)
        lines += ["", Span(one_line(f"FAILED: {failed}"), BAD)]
    return lines


def _table(content: Table) -> list[Line]:
    # A table with no numbers ends in a column of sentences.
    return table(content.headers, content.rows, content.right, None if content.right else -1)


def _in_strips(content: Table, columns: int) -> list[Table]:
    """A wide table as several that fit, each with the first column again."""
    if len(content.headers) < 3:
        return []
    widths = [each + GAP for each in column_widths(content.headers, content.rows)]
    strips = [[0]]
    for column in range(1, len(widths)):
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
    """Each curve is drawn with its own letter, so it can be read without colour."""
    if not (curves := growth_curves(benchmark)):
        return []
    import plotext

    sizes, times = axes(curves)
    plotext.clear_figure()
    plotext.limit_size(False, False)
    plotext.plot_size(columns, 22)
    lettered = list(zip(cycle(ascii_lowercase), curves))
    for letter, (_, points) in lettered:
        plotext.plot(*zip(*points, strict=True), marker=letter)
    plotext.xlim(min(sizes), max(sizes))
    plotext.ylim(min(times), max(times))
    plotext.xticks(list(sizes), list(sizes.values()))
    plotext.yticks(list(times), list(times.values()))
    *rows, x_labels = plotext.uncolorize(plotext.build()).rstrip().split("\n")
    colours = dict(zip(ascii_lowercase, cycle(_COLOURS)))
    lines = [heading("CPU time against n", "(log-log)")]
    for row in rows:
        label, *plot = re.split("(?=[┤│┌└])", row, maxsplit=1)
        lines.append([label, *(Span(sign, colours.get(sign, FAINT)) for sign in "".join(plot))])
    key = [(Span(f"  {letter} ", colours[letter]), name) for letter, (name, _) in lettered]
    return [*lines, x_labels, *key]
