"""--keep, from the command line: what is added, and what later runs make of it."""

import subprocess

import pytest

from tests.cli.desk import FORMAT, QUICK, RIGHT, WRONG, read_until, verdicts

STRESS = f"stress a.py --against brute.py {FORMAT} {QUICK} --stage samples --stage saved"
FILES = {"a.py": WRONG, "brute.py": RIGHT}
OJ = {"test/sample-1.in": "2\n1 5\n", "test/sample-1.out": "5\n"}
OTHER_TASK = "import sys\nfor line in sys.stdin.readlines()[:1]:\n    sys.stdout.write(line * 2)\n"


def names(desk, pattern="a_*"):
    return sorted(path.name for path in desk.folder.glob(pattern))


def test_it_is_added_once_and_only_when_asked(empty):
    empty.write(FILES)
    done = empty.run(f"{STRESS} --keep", 1)
    assert "with its answer: a_1.in" in done.stderr
    assert (empty.read("a_1.in"), empty.read("a_1.ans")) == ("1\n-1\n", "-1\n")
    assert "already: a_1.in" in empty.run("test a.py --keep", 1).stderr
    for name in names(empty):
        (empty.folder / name).unlink()
    empty.run("stress a.py", 1)
    assert names(empty) == []


def test_after_the_fix_it_passes_and_the_options_still_hold(empty):
    empty.write(FILES | OJ)
    empty.run(f"{STRESS} --keep", 1)
    assert names(empty, "test/stress*") == ["stress-1.in", "stress-1.out"]
    empty.write({"a.py": WRONG.replace("0, ", "-99, ")})
    done = empty.run("test a.py")
    assert "as before" in done.stderr and done.stdout.count("stress-1") == 1


def test_it_does_not_prove_its_input_legal(empty):
    empty.write(FILES | OJ)
    empty.run(f"{STRESS} --tests test --keep", 1)
    positive = STRESS.replace("-9 <= A", "1 <= A")
    assert "no longer legal" in empty.run(f"{positive} --tests test").stderr


def test_a_corrected_reference_never_writes_over_it(empty):
    empty.write(FILES | OJ)
    empty.run(f"{STRESS} --tests test --keep", 1)
    empty.write({"brute.py": "# as the solution\n" + WRONG})
    empty.run(f"{STRESS} --tests test")
    assert empty.read("test/stress-1.out") == "-1\n"


def test_it_is_not_held_against_the_files_next_task(empty):
    empty.write(FILES)
    empty.run(f"{STRESS} --keep", 1)
    empty.write({"a.py": OTHER_TASK})
    assert "another problem" in empty.run("test a.py", 2).stderr
    empty.write({"test/sample-1.in": "x\n", "test/sample-1.out": "x\nx\n"})
    assert verdicts(empty.json("test a.py")) == {"a.py": "AC"}


def test_nor_against_a_next_task_that_is_spelt_out(empty):
    empty.write(FILES)
    empty.run(f"{STRESS} --keep", 1)
    empty.write({"a.py": OTHER_TASK, "other.py": "print(n := input()); print(n)\n"})
    empty.run(f"stress a.py --against other.py --format N --where '1 <= N <= 99' {QUICK}")
    assert "not running a_1.in" in empty.run("test a.py", 2).stderr


def test_a_crash_with_no_reference_is_kept_with_no_answer(empty):
    empty.write({"a.py": "input()\nprint(1 // int(input().split()[0]))\n"})
    assert "with no answer" in empty.run(f"stress a.py {FORMAT} {QUICK} --keep", 1).stderr
    assert names(empty) == ["a_1.in"]


def test_a_doubtful_input_is_not_kept(empty):
    statement = (
        "Input\nThe first line contains an integer N (1 ≤ N ≤ 9). It is guaranteed that N is lucky."
        "\nOutput\nPrint one integer.\nSample Input 1\n7\nSample Output 1\n0\n"
    )
    empty.write({"a.py": "print(1 // (int(input()) - 1))\n", "task.txt": statement})
    done = empty.run(f"stress a.py --statement task.txt {QUICK} --keep", 1)
    assert "may be illegal" in done.stderr and names(empty) == []


def test_a_problems_own_solutions_get_no_tests(desk):
    desk.write({"solutions/largest/wrong.py": WRONG})
    assert "was not added" in desk.run(f"stress largest {QUICK} --keep", 1).stderr
    assert names(desk, "solutions/largest/*") == ["right.py", "wrong.py"]


def test_watching_does_not_take_it_for_a_save(empty):
    empty.write(FILES | OJ)
    with empty.start(f"{STRESS} --tests test --keep --watch") as process:
        read_until(process.stderr, "added the counterexample")
        read_until(process.stderr, "atching")
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(1)
        empty.write({"a.py": "raise SystemExit(7)\n"})
        read_until(process.stdout, "WA a.py")
        assert "RE a.py" in next(line for line in process.stdout if line[:3] in ("WA ", "RE "))
