"""What is shown early, and how the stages share the time."""

import os
import signal

import pytest

from judge.checkers.kinds import Tool
from judge.format.parse import parse_format
from judge.model import Limits, Result, Verdict
from judge.options import Options
from judge.running.reference_budget import Effort, ReferenceBudget
from judge.search.budget import Budget
from judge.shrink.whole_tests import around_first_wrong
from judge.workflows.stress import shrink
from tests.cli.desk import Desk, read_until
from tests.workflows.arena import ALSO_RIGHT, READ, RIGHT

LARGE = "1 <= N <= 100000; 1 <= A <= 2"
DESCRIBED = "--against right.py --format 'N; A[N]' --where '1 <= N <= 99; 1 <= A <= 99'"
SPINS = "import time\nwhile {} and time.process_time() < 20: pass\n"


def test_a_failure_is_shown_before_it_is_shrunk_and_ctrl_c_keeps_the_best(tmp_path):
    waits = "import time\nif n < 4: time.sleep(20)\n"  # so shrinking cannot end
    (desk := Desk(tmp_path)).write(
        {"right.py": READ + waits + "print(max(a))\n", "mine.py": READ + "print(0)\n"}
        | {"1.in": "64\n" + "7 " * 63 + "7\n"}
    )
    with desk.start(f"shrink mine.py 1.in {DESCRIBED} --reference-time 20 --jobs 1") as judge:
        read_until(judge.stdout, "WA mine.py")
        read_until(judge.stdout, "Ctrl-C keeps the best so far")
        assert not [*tmp_path.glob(".judge/*/cases/*.in")]
        os.kill(judge.pid, signal.SIGINT)
        read_until(judge.stdout, "Saved in")
        assert judge.wait() == 130
    (saved,) = tmp_path.glob(".judge/*/cases/*.in")
    assert 4 <= int(saved.read_text().split()[0]) <= 64


def test_a_tle_is_shown_before_its_overtime_ends(tmp_path):
    (desk := Desk(tmp_path)).write({"right.py": RIGHT, "mine.py": READ + SPINS.format("True")})
    line = f"stress mine.py {DESCRIBED} --time-limit 0.3 --stage large --jobs 1"
    screen = desk.run(line, 1, early=True).stdout
    first, final = (line for line in screen.splitlines() if line.startswith("TLE"))
    assert "used over 0.3 s" in first and "used over 0.6 s" in final


def test_a_largest_input_is_tried_beside_the_first_small_ones(arena):
    slow = READ + SPINS.format("n > 90000") + "print(max(a))\n"
    ran = arena.run(arena.problem(slow, where=LARGE, limits=Limits(0.5, 256)), jobs=2)
    assert (ran.only.verdict, ran.only.failure.case) == (Verdict.TLE, "largest, random")
    assert ran.only.cases["large"] == 1 and ran.only.failure.answer


def test_a_solution_that_is_meant_to_be_wrong_is_not_called_slow_first(arena):
    wrong = "# judge: expect WA\n" + READ + SPINS.format("n > 90000") + "print(max(a) + (n == 7))\n"
    ran = arena.run(arena.problem(wrong, where=LARGE, limits=Limits(0.5, 256)), jobs=2)
    assert ran.only.verdict is Verdict.WA


@pytest.mark.parametrize("jobs", [1, 2])
def test_time_bounds_the_large_inputs_and_the_pass_says_so(arena, jobs):
    family = "import time\nMAX_SIZE = 9\ndef slow(n):\n    time.sleep(100)\nFAMILIES = [slow]\n"
    problem = arena.problem(ALSO_RIGHT, families=arena.source("worst.py", family))
    ran = arena.run(problem, jobs=jobs, seconds=0.5, stages=("small", "worst"))
    assert ran.only.verdict is Verdict.AC and "worst" not in ran.only.cases
    assert "large cut short" in [gap.code for gap in ran.report.gaps]


def test_time_bounds_the_making_of_a_largest_input(arena):
    checks = (
        "import time\ndef validate(text):\n    return not time.sleep(60 * (len(text) > 99999))\n"
    )
    validator = Tool(arena.source("validator.py", checks), "python")
    problem = arena.problem(ALSO_RIGHT, where=LARGE, validators=(validator,))
    ran = arena.run(problem, jobs=2, seconds=0.5, stages=("small", "large"))
    assert {"large cut short", "no largest input"} <= {gap.code for gap in ran.report.gaps}


LATE = "a == [5, 5, 5]"  # the large inputs have begun when the enumeration gets there


def test_a_reference_that_breaks_on_a_large_input_lets_the_search_finish(arena):
    reference = READ + "assert n < 100\nprint(max(a))\n"
    problem = arena.problem(READ + f"print(max(a) + ({LATE}))\n", reference)
    ran = arena.run(problem, jobs=2, stages=("tiny", "large"), seconds=100)
    assert ran.only.verdict is Verdict.WA and ran.only.cases["tiny"] > 5000


@pytest.mark.parametrize(("small", "size"), [(LATE, 3), ("False", 130)])
def test_a_large_failure_stands_only_if_the_small_inputs_find_none(arena, small, size):
    problem = arena.problem(READ + f"print(max(a) + (n >= 130 or {small}))\n")
    ran = arena.run(problem, jobs=2, stages=("tiny", "large"), seconds=100, cases=20_000)
    assert ran.found == ["mine.py"] and int(ran.only.failure.input.split()[0]) == size


def test_smaller_inputs_that_hang_do_not_keep_it_from_shrinking(arena):
    hangs = READ + SPINS.format("n > 2 and a[0] != a[1]") + "print(max(a[:5]))\n"
    ran = arena.run(arena.problem(hangs), b"8\n3 3 4 1 5 2 9 6\n", "1.in", workflow=shrink)
    assert ran.only.failure.input == b"6\n1 1 1 1 1 2\n"


def test_test_cases_are_dropped_with_their_known_answers():
    format = parse_format("T; [T] x", "1 <= T <= 9; 1 <= x <= 9")
    answer, output = b"a\nA\nb\nB\nc\nC\nd\nD\n", b"a\nA\nb\nB\nc\n?\nd\nD\n"
    assert [*around_first_wrong(format, b"4\n1\n2\n3\n4\n", answer, output)] == [
        (b"1\n3\n", b"c\nC\n"),
        (b"3\n1\n2\n3\n", answer[:12]),
    ]
    assert not [*around_first_wrong(format, b"3\n1\n2\n3\n", answer, output)]


def test_the_caps_of_a_slow_reference_do_not_keep_a_failure_from_shrinking():
    budget = ReferenceBudget(parse_format("n", "1 <= n <= 999"), 2, None)
    budget.excuses(b"100\n", Result(Verdict.TLE), Effort.SHORT)
    assert budget.rules_out(b"50\n", Effort.SHORT)
    with budget.reaching(b"60\n"):
        assert [budget.rules_out(n, Effort.SHORT) for n in (b"50\n", b"70\n")] == [False, True]


def test_the_time_left_never_rises():
    budget = Budget(Options(1), solutions=1)
    shown = [budget.countdown(left) for left in (10, 8, 30, 7, -1)]
    assert shown == ["10 s left", "8 s left", "8 s left", "7 s left", ""]
