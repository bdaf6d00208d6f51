"""A pass is earned, and an accusation holds."""

import json
import signal
import subprocess
import sys

import pytest

from tests.cli.desk import FORMAT, QUICK, RIGHT, WRONG, read_until, verdicts
from tests.support import need

SUM = "print(sum(map(int, open(0).read().split())))\n"


def last_line(done):
    return done.stdout.splitlines()[-1]


@pytest.mark.parametrize("inputs", [FORMAT, "--gen gen.py"])
def test_two_programs_that_print_nothing_have_not_been_compared(empty, inputs):
    empty.write({"a.py": "def f(): 1", "b.py": "print()", "gen.py": "import sys; print(sys.argv)"})
    done = empty.run(f"stress a.py --against b.py {inputs} --cases 10 --stage small --jobs 1", 3)
    assert "prints anything" in done.stderr


def test_one_input_over_and_over_is_no_pass(desk):
    desk.write({"gen.py": "print(1); print(-0)", "right.py": RIGHT})
    error = desk.json("stress wrong.py --against right.py --gen gen.py", 3)["error"]
    assert "only 1 input" in error and "Seed it" in error


def test_the_last_line_says_what_a_pass_lacked(desk):
    desk.write({"mine.py": "# mine\n" + RIGHT})
    line = last_line(desk.run(f"stress largest mine.py {QUICK}"))
    assert line.startswith("OK") and "but no large input was tried; only 20 inputs" in line
    assert desk.json("stress largest mine.py --cases 200 --jobs 1")["gaps"] == []


def test_a_solution_that_was_interrupted_has_not_passed(desk):
    desk.write({"mine.py": "# mine\n" + RIGHT})
    with desk.start("stress largest mine.py --time 100 --json --jobs 1") as process:
        read_until(process.stderr, "trying small inputs")
        process.send_signal(signal.SIGINT)
        report = json.loads(process.communicate()[0])
    assert (report["exit_code"], report["results"]) == (130, [])
    assert "interrupted after" in report["skipped"][0]["reason"]


PAIRS = {
    # K numbers are taken from each end, so 2K <= N.
    "gen.py": (
        "import random, sys\nrandom.seed(sys.argv[1])\nn = random.randint(2, 9)\n"
        "print(n, random.randint(1, n // 2))\nprint(*random.choices(range(1, 50), k=n))"
    ),
    "brute.py": (
        "n, k, *a = map(int, open(0).read().split())\n"
        "print(sum(x for i, x in enumerate(a) if i < k or i >= n - k))"
    ),
    "wrong.py": "n, k, *a = map(int, open(0).read().split())\nprint(sum(a[:k]) + a[-1])",
    "fixed.py": "n, k, *a = map(int, open(0).read().split())\nprint(sum(a[:k] + a[-k:]))",
}
GENERATED = "--against brute.py --gen gen.py --cases 12 --seed 1 --jobs 1"


def test_a_guessed_input_is_marked_and_never_accuses_by_itself(empty):
    empty.write(PAIRS)
    (result,) = empty.json(f"stress wrong.py {GENERATED}", 1)["results"]
    failure = result["failure"]
    assert failure["input"].startswith("4 2\n") and failure["input_file"].endswith("-guessed.in")
    assert empty.replay(result)["failure"]["shrinking"]["inferred"]
    assert "it is a guess" in empty.run("test wrong.py --against brute.py", 1).stdout

    empty.write({failure["input_file"]: "3 2\n1 1 1\n"})  # as if the guess had been illegal
    for line in (f"stress fixed.py {GENERATED}", failure["replay"][6:].replace("wrong", "fixed")):
        assert "does not count" in empty.run(line).stderr
    (empty.folder / failure["shrinking"]["original_file"]).unlink()
    assert "does not count" in empty.run(f"stress fixed.py {GENERATED}").stderr


@pytest.mark.parametrize("drawing", ["1 / 0", "def draw(*_): return [lambda: 0]", "draw = 3"])
def test_a_broken_drawing_does_not_cost_the_counterexample(desk, drawing):
    desk.write({"generators/largest/draw.py": drawing})
    assert verdicts(desk.json(f"stress largest wrong.py {QUICK}", 1)) == {"wrong.py": "WA"}


def test_saved_cases_are_replayed_whatever_options_found_them(empty):
    empty.write({"generators/p/problem.toml": "version = 1", "mine.py": WRONG, "fixed.py": RIGHT})
    empty.write({"brute.py": "print(0)"})  # the first brute force is mistaken
    empty.run(f"stress p fixed.py --against brute.py {FORMAT} {QUICK}", 1)
    empty.write({"brute.py": "# corrected\n" + RIGHT})
    empty.run(f"stress p mine.py --against brute.py {FORMAT} --cases 50 --jobs 1", 1)
    assert verdicts(empty.json("test p mine.py fixed.py", 1)) == {"mine.py": "WA", "fixed.py": "AC"}


@pytest.mark.parametrize("text", ["2\n1 50\n", "3\n1 2\n"])
def test_an_illegal_case_is_refused_and_not_saved(desk, text):
    desk.write({"x.in": text})
    assert "x.in is not a legal input" in desk.run("test largest wrong.py --case x.in", 2).stderr
    assert not (desk.folder / ".judge").exists()


@pytest.mark.parametrize(
    ("input", "answer", "program", "note"),
    [
        ("0\n\n", "0", "input(); print(len(input()))", "AC as it is written"),
        ("0", "0", "input(); print(len(input()))", "AC with an empty last line"),
        ("ab \r\n", "3", "print(len(input()))", "AC as it is written"),
        ("ab \r\n", "2", "print(len(input()))", "AC without its trailing blanks"),
        ("1\n2\n\n", "3", "print(sum(map(int, open(0))))", "AC without its trailing blanks"),
        ("1\u30002\n", "2", "print(len(input().split(' ')))", "U+3000"),
        ("1 2\n", "1\u200b 2", "print(input())", "U+200B"),
        ("\ufeff1 2 \r\n", "3", SUM, ""),
    ],
)
def test_a_solution_that_is_right_on_some_reading_passes(empty, input, answer, program, note):
    empty.write({"t/1.in": input, "t/1.out": answer, "mine.py": program, "wrong.py": "print(9)"})
    done = empty.run("test mine.py wrong.py --tests t --jobs 1 --json", 1)
    assert verdicts(json.loads(done.stdout)) == {"mine.py": "AC", "wrong.py": "WA"}
    assert note in done.stderr and ("note:" in done.stderr) == bool(note)
    empty.run("test mine.py --tests t --jobs 1")  # no saved copy accuses it either


def test_exact_keeps_blanks_but_not_the_way_a_file_was_saved(empty):
    empty.write({"t/1.in": "", "t/1.out": "\ufeffa \r\nb"})
    empty.write({"a.py": "print('a \\nb')", "b.py": "print('a\\nb')"})
    report = empty.json("test a.py b.py --tests t --compare exact --jobs 1", 1)
    assert verdicts(report) == {"a.py": "AC", "b.py": "PE"}


def test_a_near_miss_is_told_from_a_blow_up(empty):
    burn = "import time\nwhile time.process_time() < {}: pass\nprint(1)"
    empty.write({"near.py": burn.format(0.42), "far.py": burn.format(9), "brute.py": "print(1)"})
    given = "--against brute.py --format X --where '1 <= X <= 9' --stage large --time-limit 0.3"
    near, far = (r["failure"] for r in empty.json(f"stress near.py far.py {given}", 1)["results"])
    assert near["reason"].startswith("used 0.4") and far["reason"].startswith("used over 0.6 s")
    assert near["caveats"] == []  # a random input is not built to be hard


def test_a_cached_answer_follows_the_references_headers(empty, monkeypatch):
    need("gcc")
    monkeypatch.setenv("CPATH", "lib")
    reference = '#include <stdio.h>\n#include <v.h>\nint main() { printf("%d", V); }'
    empty.write({"ref.c": reference, "mine.py": "print(1)", "x.in": "7 " * 20_000 + "7\n"})
    for value, code in ((1, 0), (2, 1)):
        empty.write({"lib/v.h": f"#define V {value}"})
        empty.run("test mine.py --against ref.c --case x.in --jobs 1", code)


@pytest.mark.parametrize("debug", [[], ["--debug"]])
def test_an_internal_error_has_its_own_exit_code(desk, debug):
    broken = "import judge.problems.find as f; f.load = None; import judge.cli.main as m; m.main()"
    command = [sys.executable, "-c", broken, "list", "largest", "--json", *debug]
    done = subprocess.run(command, cwd=desk.folder, capture_output=True, text=True)
    assert done.returncode == json.loads(done.stdout)["exit_code"] == 4
    assert "internal error" in done.stderr and ("Traceback" in done.stderr) == bool(debug)
