"""A benchmark's page, with its charts as inline SVG."""

from pathlib import Path
from typing import Any

import pygal
from markupsafe import Markup
from pygal.etree import etree
from pygal.style import Style

from judge.report.charts import LEAST_SECONDS, axes, growth_curves, round_time
from judge.report.html.pages import write_page
from judge.report.messages.bench_words import duration, with_spread
from judge.report.messages.words import Replay
from judge.report.safe import one_line
from judge.workflows.bench.results import Benchmark

_SERIES_COLOURS = 10  # --series-0 and so on in base.css


class _PageStyle(Style):  # type: ignore[misc]
    """Takes its colours from the page, so that a chart suits light and dark."""

    background = plot_background = "transparent"
    foreground = foreground_strong = "var(--text)"
    foreground_subtle = "var(--faint)"
    guide_stroke_color = major_guide_stroke_color = "var(--line)"
    font_family = "system-ui, sans-serif"
    label_font_size = major_label_font_size = 12
    opacity = opacity_hover = "1"
    colors = tuple(f"var(--series-{k})" for k in range(_SERIES_COLOURS))
    value_colors = ("var(--text)",) * _SERIES_COLOURS
    ci_colors = ("var(--text)",)


_SETTINGS = pygal.Config(style=_PageStyle(), width=900, margin=12, max_scale=8, js=())


def write_bench_page(benchmark: Benchmark, replay: Replay, path: Path) -> None:
    charts = {"bars": _bars(benchmark), "curves": _growth(benchmark)}
    write_page(path, "bench.html", benchmark.report, replay, benchmark=benchmark, **charts)


def _bars(benchmark: Benchmark) -> str:
    """Median times, with whiskers over the middle half of the runs."""
    timed = [(entry.name, entry.slowest) for entry in reversed(benchmark.entries) if entry.slowest]
    if not timed:
        return ""
    chart = pygal.HorizontalBar(
        _SETTINGS,
        height=70 + 34 * len(timed),
        show_legend=False,
        truncate_label=32,
        range=(0, max(max(timing.quartiles[1] for _, timing in timed), LEAST_SECONDS)),
        value_formatter=lambda seconds: round_time(seconds) if seconds else "0",
    )
    chart.x_labels = [one_line(name) for name, _ in timed]
    bars = []
    for _, timing in timed:
        whiskers = dict(zip(("low", "high"), timing.quartiles, strict=True))
        bars.append({"value": timing.median, "ci": whiskers, "label": with_spread(timing)})
    chart.add("CPU time", bars)
    return _inline(chart)


def _growth(benchmark: Benchmark) -> str:
    if not (curves := growth_curves(benchmark)):
        return ""
    sizes, times = axes(curves)
    chart = pygal.XY(
        _SETTINGS,
        height=max(420, 60 + 24 * len(curves)),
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
    return _inline(chart)


def _inline(chart: Any) -> Markup:
    """The chart's SVG without its scripts."""
    root = chart.render_tree()
    for parent in list(root.iter()):
        for child in list(parent):
            if str(child.tag).endswith("script"):
                parent.remove(child)
    return Markup(etree.tostring(root, encoding="unicode"))
