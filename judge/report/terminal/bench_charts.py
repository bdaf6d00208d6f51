"""A benchmark's charts: characters for the terminal, SVG for the page."""

import math
import re
from collections.abc import Iterable
from itertools import cycle
from string import ascii_lowercase
from typing import Any

from judge.report.html.pages import chart as inline_chart
from judge.report.html.pages import chart_style
from judge.report.messages.bench_words import duration, with_spread
from judge.report.safe import one_line
from judge.report.terminal.lines import FAINT, STRONG, Line, Span
from judge.workflows.bench.results import Benchmark

Curves = list[tuple[str, list[tuple[float, float]]]]

# Mid tones, which show on light and on dark.
_COLOURS = (
    *("#3b82f6", "#e8710a", "#16a34a", "#e0457b", "#9061f9", "#0ea5b7"),
    *("#b59a00", "#dc3d2e", "#7c8797", "#a9714b", "#c04fd6", "#6fa80f"),
)
_LEAST_SECONDS = 1e-4
_ANSI_STYLE = re.compile(r"\x1b\[[\d;]*m")


def _curves(benchmark: Benchmark) -> Curves:
    """In powers of ten, because neither library's log scale puts its ticks at round numbers."""
    return [
        (
            one_line(entry.name),
            [
                (math.log10(max(size, 1)), math.log10(max(seconds, _LEAST_SECONDS)))
                for size, seconds in entry.growth.points
            ],
        )
        for entry in benchmark.entries
        if entry.growth and entry.growth.points
    ]


def _ticks(logs: Iterable[float]) -> list[float]:
    """Round numbers from just below these values to just above them."""
    low, high = min(logs := list(logs)), max(logs)
    steps = (1, 2, 5) if high - low < 2.5 else (1, 3) if high - low < 4.5 else (1,)
    powers = range(math.floor(low) - 1, math.ceil(high) + 2)
    ticks = [power + math.log10(step) for power in powers for step in steps]
    first = max(tick for tick in ticks if tick <= low + 1e-9)
    last = min(tick for tick in ticks if tick >= high - 1e-9 and tick > first)
    return [tick for tick in ticks if first <= tick <= last]


def _axes(curves: Curves) -> tuple[dict[float, str], dict[float, str]]:
    points = [point for _, points in curves for point in points]
    sizes = {tick: f"{10**tick:,.0f}" for tick in _ticks(x for x, _ in points)}
    times = {tick: _round_time(10**tick) for tick in _ticks(y for _, y in points)}
    return sizes, times


def _round_time(seconds: float) -> str:
    return f"{seconds:g} s" if seconds > 0.999 else f"{seconds * 1000:g} ms"


def terminal_plot(benchmark: Benchmark, columns: int) -> list[Line]:
    """Each curve is drawn with its own letter, so it can be read without colour."""
    import plotext

    curves = _curves(benchmark)
    sizes, times = _axes(curves)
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
    *rows, x_labels = _ANSI_STYLE.sub("", plotext.build()).rstrip().split("\n")
    colours = dict(zip(ascii_lowercase, cycle(_COLOURS)))
    lines: list[Line] = [[Span("CPU time against n", STRONG), Span(" (log-log)", FAINT)]]
    for row in rows:
        label, *plot = re.split("(?=[┤│┌└])", row, maxsplit=1)
        lines.append([label, *(Span(sign, colours.get(sign, FAINT)) for sign in "".join(plot))])
    key: list[Line] = [
        [Span(f"  {letter} ", colours[letter]), name] for letter, (name, _) in lettered
    ]
    return [*lines, x_labels, *key]


def bars_svg(benchmark: Benchmark) -> str:
    """Median times, with whiskers over the middle half of the runs."""
    import pygal

    timed = [(entry.name, entry.slowest) for entry in reversed(benchmark.entries) if entry.slowest]
    if not timed:
        return ""
    chart = pygal.HorizontalBar(
        **_settings(height=70 + 34 * len(timed)),
        show_legend=False,
        truncate_label=32,
        range=(0, max(max(timing.quartiles[1] for _, timing in timed), _LEAST_SECONDS)),
        value_formatter=lambda seconds: _round_time(seconds) if seconds else "0",
    )
    chart.x_labels = [one_line(name) for name, _ in timed]
    bars = [
        {
            "value": timing.median,
            "ci": dict(zip(("low", "high"), timing.quartiles, strict=True)),
            "label": with_spread(timing),
        }
        for _, timing in timed
    ]
    chart.add("CPU time", bars)
    return inline_chart(chart)


def growth_svg(benchmark: Benchmark) -> str:
    import pygal

    if not (curves := _curves(benchmark)):
        return ""
    sizes, times = _axes(curves)
    chart = pygal.XY(
        **_settings(height=max(420, 60 + 24 * len(curves))),
        truncate_legend=28,
        show_x_guides=True,
        xrange=(min(sizes), max(sizes)),
        range=(min(times), max(times)),
        value_formatter=lambda log: duration(10**log),
        x_value_formatter=lambda log: f"{10**log:,.0f}",
    )
    chart.x_labels = [{"value": tick, "label": label} for tick, label in sizes.items()]
    chart.y_labels = [{"value": tick, "label": label} for tick, label in times.items()]
    for name, points in curves:
        chart.add(name, points)
    return inline_chart(chart)


def _settings(height: int) -> dict[str, Any]:
    style = chart_style()
    style.ci_colors = ("var(--text)",)
    return {"style": style, "width": 900, "height": height, "margin": 12, "max_scale": 8}
