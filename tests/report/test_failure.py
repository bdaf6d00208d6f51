from pathlib import Path

import pytest

from judge.drawing import Cell, Graph, Grid, Table
from judge.model import Verdict
from judge.report.terminal.failure import failure_lines
from judge.report.terminal.lines import plain
from judge.results import Shrinking
from judge.values import replace
from tests.report.reports import SAVED, outcome, stopped, uncompiled, wrong

REPLAY = "judge test sum mine.py"


def screen(failure, expect="AC"):
    return plain(failure_lines(outcome("mine.py", failure, expect), REPLAY))


def test_the_whole_screen():
    start, wall = Cell("S", "start"), Cell("#", "wall")
    failure = wrong(
        stderr=b"n = 2\n",
        shrinking=Shrinking(b"9 " * 40, 412, minimal=True),
        pictures=(Grid([[start, wall]], [(start, "start")]), "No route."),
    )
    assert screen(failure).splitlines() == [
        "WA mine.py: line 1: expected 4, got -1",
        "Found on a small random input (case 41). "
        "Shrunk from 80 to 6 bytes; no smaller input fails.",
        *("", "Input", "2", "1 3"),
        *("", "  S #", "", "  S start", "", "  No route."),
        *("", "Output", "  expected  4", "  actual    -1"),
        *("", "Stderr", "  n = 2"),
        *("", f"Saved in {SAVED}", "Replay with", REPLAY),
    ]


def test_minimality_is_claimed_only_when_known():
    assert "no smaller" not in screen(wrong(shrinking=Shrinking(b"9 " * 40, 412)))


def test_an_inferred_shrink_shows_the_original_too():
    shrinking = Shrinking(b"3\n7 8 9\n", 5, inferred=True, original_file=Path("first.in"))
    shown = screen(wrong(shrinking=shrinking))
    assert "inferred" in shown
    assert "Original input (first.in)\n3\n7 8 9\n" in shown


@pytest.mark.parametrize(
    ("output", "answer", "mode", "expected", "actual"),
    [
        (b"1  2\n", b"1 2\n", "lines", "1·2", "1··2"),
        (b"1\t2\n", b"1 2\n", "lines", "1·2", r"1\t2"),
        (b"1 \n", b"1\n", "exact", "1", "1·"),
        (b"1\r\n", b"1\n", "exact", r"1\n", r"1\r\n"),
        (b"1", b"1\n", "exact", r"1\n", "1"),
        ("\ufeff1\n".encode(), b"1\n", "lines", "1", r"\ufeff1"),
        (b"", b"1\n", "lines", "1", "(no output)"),
        (b"1\n" * 9, b"1\n" * 9 + b"2\n", "lines", "2", "(the output ends)"),
        (b"1\n" * 9 + b"2\n", b"1\n" * 9, "lines", "(nothing more)", "2"),
        (b"\n1\n", b"1\n", "lines", "1", "(an empty line)"),
    ],
)
def test_invisible_differences_are_visible(output, answer, mode, expected, actual):
    shown = screen(wrong(output, answer, mode=mode))
    assert f"  expected  {expected}\n  actual    {actual}\n" in shown


def test_short_outputs_are_shown_side_by_side():
    assert screen(wrong(b"7\n1 3\n", b"7\n1 2 3\nend\n")).split("Output\n")[1].splitlines()[:4] == [
        "  expected    actual",
        "  7           7",
        "  1 2 3       1 3  ← first difference",
        "  end",
    ]


def test_a_look_alike_character_is_named():
    assert "U+2212 MINUS SIGN" in screen(wrong("\u22121\n".encode(), b"-1\n"))


@pytest.mark.parametrize(
    ("ours", "theirs", "mode"),
    [(b"5 ", b"5 ", "lines"), (b"5", b"5", "lines"), (b"5.000 ", b"5 ", "float")],
)
def test_a_long_line_is_shown_around_its_difference(ours, theirs, mode):
    lines = screen(wrong(ours * 9000 + b"7" + ours * 900, theirs * 9000 + b"6", mode=mode))
    expected, actual, caret = lines.split("First difference")[1].splitlines()[1:4]
    assert expected.endswith("6")
    assert actual[caret.index("^")] == "7"
    assert len(actual) <= 90


def test_a_large_input_is_abridged_with_its_path():
    shown = screen(wrong(input=(b"0 " * 1000 + b"\n") * 1000))
    assert f"1,000 lines, 1.9 MB; all of it is in {SAVED}" in shown
    assert len(shown) < 1000


def test_an_input_that_could_not_be_saved_is_shown_whole():
    data = "".join(f"{k}\n" for k in range(300))
    shown = screen(wrong(input=data.encode(), input_file=None))
    assert data in shown
    assert "not saved" in shown


def test_only_the_end_of_stderr_is_shown():
    shown = screen(wrong(stderr=b"first\n" + b"noise\n" * 500 + b"last\n"))
    assert "  last\n" in shown
    assert "first" not in shown


def test_a_declared_timeout_is_short_and_an_undeclared_one_is_not():
    failure = stopped(Verdict.TLE, "over 2 s")
    assert screen(failure, "TLE").splitlines() == [
        "TLE mine.py (meant to fail): over 2 s",
        "Found on a small random input (case 41).",
        REPLAY,
    ]
    assert "(meant to get WA)" in screen(failure, "WA")
    assert "Input\n2\n1 3\n" in screen(failure, "WA")


def test_a_compile_error_has_the_message_and_no_input():
    assert screen(uncompiled("a.c:1:3: error\n  ^")) == "CE mine.py\na.c:1:3: error\n  ^\n"


def test_nondeterminism_and_a_transcript():
    failure = wrong(nondeterministic=True, difference=None)
    shown = screen(replace(failure, result=replace(failure.result, transcript="> 5\n< less\n")))
    assert "Not deterministic" in shown
    assert "  > 5\n  < less\n" in shown


def test_graphs_and_tables():
    graph = Graph([(1, 2, "5"), (2, 3, "")], directed=True, routes={"best": [1, 2, 3]})
    shown = screen(wrong(pictures=(graph, Table(["step"], [["007"]]))))
    for line in ("1 ─(5)→ 2", "2 ─→ 3", "best  1 → 2 → 3", "007"):
        assert f"  {line}\n" in shown
