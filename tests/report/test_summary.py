import pytest
from rich.cells import cell_len

from judge.model import Result, Verdict
from judge.report.terminal.lines import plain
from judge.report.terminal.summary import summary_lines
from judge.results import Matrix
from tests.report.reports import notice, outcome, report, wrong


def summary(*outcomes, **fields):
    return plain(summary_lines(report(*outcomes, **fields)))


def test_a_pass_says_what_it_is_worth():
    shown = summary(outcome(), warnings=(notice("nearly all answers are -1"),))
    for fact in (
        "1,201 inputs: 1 sample, 1,200 small",
        "all of up to 5 values",
        "mine.py took 0.50 s of its 2 s (25%) on large 3",
        '77 different; most often "-1" (50%), "4" (<1%)',
        "Seed     7",
        "warning: nearly all answers are -1",
    ):
        assert fact in shown
    assert shown.endswith("OK: no counterexample found for mine.py (1,201 inputs, 1.9 s)\n")
    assert "correct" not in shown


@pytest.mark.parametrize(
    ("judged", "fields", "row", "closing"),
    [
        (outcome(failure=wrong()), {}, "WA", "FAILED: WA in mine.py"),
        (
            outcome(failure=wrong(), expect="WA"),
            {},
            "WA (meant to fail)",
            "OK: 1 solution failed, as it is meant to",
        ),
        (outcome(failure=wrong(), expect="TLE"), {}, "WA (meant to get TLE)", "FAILED"),
        (outcome(expect="WA"), {}, "passed, but meant to get WA", "FAILED: nothing broke mine.py"),
        (outcome(expect="WA"), {"complete": False}, "passed, but meant to get WA", "OK"),
        (outcome(skipped=notice("needs g++")), {}, "skipped", "OK: nothing was judged; 1 skipped"),
        (
            outcome(cases={}),
            {"interrupted": True},
            "skipped",
            "Interrupted: nothing was judged; 1 skipped",
        ),
    ],
)
def test_each_state_of_a_solution(judged, fields, row, closing):
    lines = summary(judged, **fields).splitlines()
    assert lines[3].startswith(f"mine.py     {row}  ")
    assert lines[-1].startswith(closing)


def test_korean_names_are_aligned():
    rows = summary(outcome("미로 탈출.py"), outcome("bfs.py")).splitlines()[3:5]
    assert cell_len(rows[0]) == cell_len(rows[1])
    assert len(rows[0]) == len(rows[1]) - 4


def test_the_matrix_of_many_solutions_is_compact():
    passed, failed = Result(Verdict.AC), Result(Verdict.WA)
    groups = (
        (tuple(f"s{k}.py" for k in range(199)), (passed,) * 20),
        (("odd.py",), (passed,) * 6 + (failed,) + (passed,) * 13),
    )
    shown = summary(outcome(), matrix=Matrix((wrong(),) * 20, groups))
    assert f"199: {', '.join(groups[0][0])}" in shown
    assert "..... .W... ..... ....." in shown
    assert max(map(len, (line for line in shown.splitlines() if "199:" not in line))) <= 100
