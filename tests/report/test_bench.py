import csv
import json

import pytest

from judge.report.exports.bench_exports import benchmark_object, csv_text, markdown_text
from judge.report.html.bench_page import write_bench_page
from judge.report.messages.bench_words import standing_sentence
from judge.report.terminal.bench import benchmark_lines
from judge.report.terminal.lines import plain
from judge.workflows.bench.results import Standing, TimedSolution
from tests.report.browser import open_page
from tests.report.reports import CONTROLS, HOSTILE, notice, outcome, replay, wrong
from tests.workflows.bench.examples import benchmark, timed

MARKUP = "</svg><img src=x><script>document.title=1</script>"
USUAL = benchmark(
    timed("a.py", 0.2),
    timed("b.py", 0.21, ratio=1.05),
    timed("c.py", 0.8, rank=3, ratio=4),
    TimedSolution(outcome("bad.py", wrong(), expect="WA"), failed_on="comb"),
    TimedSolution(outcome("far.kt", skipped=notice("needs kotlinc"))),
)


def test_the_terminal_shows_ranks_ties_size_and_growth():
    text = plain(benchmark_lines(USUAL, replay, 80))
    rows = [" ".join(line.split()) for line in text.splitlines()]
    assert "=1 b.py 210 ± 2 ms 1.05× 10% 9 MB snake" in rows
    assert "3 c.py 800 ± 8 ms 4.00× 40% 9 MB snake" in rows
    assert "bad.py WA (meant to fail) case 41" in rows
    assert "far.kt skipped needs kotlinc" in rows
    assert "Timed at 500×500; --full times at the maximum, 1000×1000." in rows
    assert (
        "c.py snake n^2.0, within the limit at 700×700, over it near 790×790 (extrapolated)" in rows
    )
    for expected in ("cannot be told apart", "Python 10 ms", "100 ms┤", "ccc"):
        assert expected in text


def test_names_and_output_cannot_drive_the_terminal():
    hostile = benchmark(timed(HOSTILE, 0.2), TimedSolution(outcome("x.py", wrong(b"\x1b[2J"))))
    text = plain(benchmark_lines(hostile, replay, 80))
    assert not set(CONTROLS) & set(text + csv_text(hostile) + markdown_text(hostile))
    assert text.endswith("FAILED: x.py\n")


def test_json_keeps_the_contract():
    whole = json.loads(json.dumps(benchmark_object(USUAL, replay)))
    assert [whole[key] for key in ("schema", "problem", "seed", "cases")] == [1, "sum", 7, 2]
    keys = ("solution", "verdict", "cpu_seconds", "memory_mb", "failure", "rank")
    assert [whole["results"][2][key] for key in keys] == ["c.py", "AC", 0.8, 9.1, None, 3]
    assert [each["rank"] for each in whole["results"]] == [1, 1, 3, None]
    assert whole["results"][3]["failure"]["expected_output"] == "4\n"


@pytest.mark.parametrize("name", ["=1+1.py", "+a.py", "-a.py", '@a,"b".py', " =a.py"])
def test_csv_cells_are_never_formulas(name):
    text = csv_text(benchmark(timed(name, 0.2), TimedSolution(outcome(name, wrong()))))
    rows = list(csv.DictReader(text.splitlines(), strict=True))
    assert [row["solution"] for row in rows] == [f"'{name}"] * 3
    assert [row["cpu_seconds"] for row in rows] == ["0.2", "0.1", ""]
    assert all(None not in (*row, *row.values()) for row in rows)


def test_markdown_keeps_names_as_text():
    text = markdown_text(benchmark(timed("__a|b<i>_c_d.py", 0.2)))
    assert r"| \_\_a\|b&lt;i>\_c_d.py |" in text


def test_standing_names_the_leader_and_the_ties():
    assert "ranks 3 of 3 on large 3: 800 ms; 4.0× the time of a.py" in standing_sentence(
        Standing("c.py", USUAL)
    )
    assert "level with b.py" in standing_sentence(Standing("a.py", USUAL))
    assert "it got WA" in standing_sentence(Standing("bad.py", USUAL))


def test_the_page_has_its_charts_and_shows_markup_as_text(tmp_path):
    failing = TimedSolution(outcome(f"bad{MARKUP}", wrong(MARKUP.encode())), failed_on="comb")
    shown = benchmark(timed(MARKUP, 0.2), timed(HOSTILE, 0.4, 2, 2), failing)
    write_bench_page(shown, replay, tmp_path / "page.html")
    page = open_page(tmp_path / "page.html")
    assert not page.find_all("script") + page.find_all("img") + page.find_all("link")
    assert page.find_all("title")[0].text.startswith("judge bench")
    (bars,), (curves,) = page.find_all(id="bars"), page.find_all(id="curves")
    widths = [float(each.attributes["width"]) for each in bars.find_all("rect", class_="rect")]
    assert widths[0] == pytest.approx(2 * widths[1], rel=0.05)
    assert len(bars.find_all(class_="ci")) == 2
    assert len(curves.find_all("circle", class_="dot")) == 14
    assert MARKUP[:20] in bars.text
    assert MARKUP[:20] in curves.text
    assert MARKUP in page.find_all(id="ranking")[0].text
    assert [each.text for each in page.find_all(id="verdicts")[0].find_all("a")] == ["WA"]
    assert MARKUP in [each.text for each in page.find_all("pre")]
