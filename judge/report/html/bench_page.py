"""A benchmark as one self-contained page."""

from pathlib import Path

from judge.report.html.pages import write_page
from judge.report.messages import bench_words
from judge.report.messages.words import Replay
from judge.report.terminal.bench_charts import bars_svg, growth_svg
from judge.workflows.bench.results import Benchmark


def write_bench_page(benchmark: Benchmark, replay: Replay, path: Path) -> None:
    write_page(
        path,
        "bench.html",
        benchmark=benchmark,
        report=benchmark.report,
        replay=replay,
        bench_words=bench_words,
        bars=bars_svg(benchmark),
        curves=growth_svg(benchmark),
    )
