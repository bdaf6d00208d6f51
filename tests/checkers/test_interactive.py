import os

import pytest

from judge.checkers import interactive
from judge.checkers.interactive import interact
from judge.checkers.kinds import Comparison
from judge.checkers.tools import build_helper
from judge.errors import ProblemFailure
from judge.model import Limits
from judge.programs.runner import Runner
from judge.programs.sources import read_source

LIMITS = Limits(seconds=0.3, memory_mb=256, output_mb=1)

# Guess the number in the input, from 1 to 100, in seven tries.
GUESS = """
import sys
def end(code, message=""):
    sys.stderr.write(message)
    sys.exit(code)
secret = int(open(sys.argv[1]).read())
for tries in range(1, 8):
    line = sys.stdin.readline()
    if not line:
        end(REJECT, "no guess")
    if not 1 <= int(line) <= 100:
        end(REJECT, "out of range")
    print("=" if int(line) == secret else "+" if int(line) < secret else "-", flush=True)
    if int(line) == secret:
        if ACCEPT == 0:
            open(sys.argv[2], "w").write(str(tries))
        end(ACCEPT)
end(REJECT, "too many guesses")
"""
KATTIS = "ACCEPT, REJECT = 42, 43" + GUESS
TESTLIB = "ACCEPT, REJECT = 0, 1" + GUESS
SEARCH = """
low, high = 1, 100
while True:
    print(guess := (low + high) // 2, flush=True)
    if (reply := input()) == "=":
        break
    low, high = (guess + 1, high) if reply == "+" else (low, guess - 1)
"""
SPIN = "import time\nwhile time.process_time() < 5: pass\n"
SLOW_START = "import time\ntime.sleep(0.8)\n"


@pytest.fixture(params=["default", "portable"])
def backend(request, monkeypatch):
    if request.param == "portable":
        monkeypatch.setenv("JUDGE_BACKEND", "portable")


@pytest.fixture
def play(tool, write, languages):
    runners = []

    def play(solution, interactor=KATTIS, protocol="kattis", checker=None, limits=LIMITS):
        if not runners:
            runners.append(Runner())
        program = build_helper(read_source(write("solution.py", solution), languages))
        judge = tool("interactor", interactor, protocol)
        return interact(
            judge, checker or Comparison(), runners[0], program, limits, b"37\n", b"3\n"
        )

    yield play
    for runner in runners:
        runner.close()


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize(
    ("solution", "verdict", "reason"),
    [
        pytest.param(SEARCH, "AC", "", id="right"),
        pytest.param("print(37)", "AC", "", id="gone before the reply"),
        pytest.param("print(0, flush=True); input()", "WA", "out of range", id="wrong, then EOF"),
        pytest.param("print(0, flush=True); 1 / 0", "WA", "out of range", id="wrong, then crash"),
        pytest.param("print(0, flush=True)\n" + SPIN, "WA", "out of range", id="wrong, then hang"),
        pytest.param("print(1)", "WA", "no guess", id="gives up"),
        pytest.param("print('1\\n' * 400_000)", "WA", "too many", id="never reads"),
        pytest.param("print(1, flush=True); 1 / 0", "RE", "ZeroDivisionError", id="crash"),
        pytest.param(SEARCH + "1 / 0", "RE", "ZeroDivisionError", id="right, then crash"),
        pytest.param(SEARCH + SPIN, "TLE", "", id="right, then hang"),
        pytest.param(SPIN, "TLE", "", id="hang"),
        pytest.param(SEARCH + "print('x' * 3_000_000)", "OLE", "", id="right, then flood"),
        pytest.param("import os; print(50); os.read(0, 1)", "TLE", "flushed", id="never flushes"),
    ],
)
def test_verdict(play, solution, verdict, reason):
    result = play(solution)
    assert result.verdict == verdict
    assert reason in result.reason
    assert result.run is not None


@pytest.mark.skipif(not os.path.exists("/proc/self"), reason="only Linux tells what was read")
def test_a_rejection_counts_even_if_the_solution_crashed_long_before(play):
    assert play("print(0, flush=True); 1 / 0", SLOW_START + KATTIS).verdict == "WA"


def test_a_crash_counts_even_if_the_output_was_closed_long_before(play):
    solution = "import os, time\nos.close(1)\ntime.sleep(0.8)\n1 / 0"
    assert play(solution).verdict == "RE"


def test_a_crash_is_not_blamed_on_an_interactor_that_cannot_take_eof(play):
    assert play("1 / 0", "input(); exit(42)").verdict == "RE"


@pytest.mark.usefixtures("backend")
def test_both_sides_may_write_more_than_a_pipe_holds_before_reading(play):
    interactor = (
        "import sys\nprint('y' * 500_000, flush=True)\nexit(42 if sys.stdin.read() else 43)"
    )
    assert play("print('x' * 500_000)", interactor).verdict == "AC"


def test_the_transcript_and_the_run(play):
    result = play("import sys; sys.stderr.write('debug')" + SEARCH)
    assert result.transcript == "> 50\n< -\n> 25\n< +\n> 37\n< =\n"
    assert (result.run.stdout.split(), result.run.stderr) == ([b"50", b"25", b"37"], b"debug")


def test_a_long_transcript_keeps_its_ends_and_no_escape_codes(play):
    interactor = "for _ in range(1000): print(input(), flush=True)\ninput()\nexit(43)"
    solution = "for i in range(1000): print(i, flush=True); input()\nprint('\\x1b' + 'x' * 9999)"
    lines = play(solution, interactor, limits=Limits(5, 256)).transcript.splitlines()
    assert lines[:2] == ["> 0", "< 0"]
    assert "... 1921 more lines" in lines
    assert lines[-2:] == ["< 999", r"> \x1b" + "x" * 199 + "..."]


def test_a_checker_judges_what_a_testlib_interactor_wrote(play, tool):
    text = "def check(input, output, answer): return int(output) <= int(answer) or 'slow'"
    checker = tool("checker", text)
    assert play(SEARCH, TESTLIB, "testlib", checker).verdict == "AC"
    result = play("print(1, 2, 3, 37, sep='\\n')", TESTLIB, "testlib", checker)
    assert (result.verdict, result.reason) == ("WA", "slow")
    assert play("print(0)", TESTLIB, "testlib", checker).reason == "out of range"


@pytest.mark.parametrize(
    ("interactor", "message"),
    [
        ("input(); 1 / 0", "ZeroDivisionError"),
        ("input()", "exited with 0"),
        ("import time; time.sleep(20)", "hangs"),
    ],
)
def test_a_broken_interactor_is_not_the_solutions_fault(play, interactor, message, monkeypatch):
    monkeypatch.setattr(interactive, "NOTICE_SECONDS", 0.2)
    with pytest.raises(ProblemFailure, match=message) as failure:
        play(SEARCH, interactor)
    assert failure.value.input == b"37\n"
    assert play(SEARCH).verdict == "AC"
