"""judge export, through the real command."""

import signal
import subprocess
import sys

import pytest

from judge import api
from tests.cli.desk import FORMAT, RIGHT, WRONG, read_until
from tests.support import need

QUICK = "--seed 1 --jobs 1 --cases 60"
TASK = f"--against right.py {FORMAT} {QUICK}"
SKIPS_FIRST = "n = int(input())\nprint(max([*map(int, input().split())][n > 2 :]))\n"
CRASHES_ON_ONE = "input()\nprint(max(*map(int, input().split())))\n"
TESTLIB_CHECKER = """\
#include <fstream>
int main(int, char** argv) {
    long output, answer;
    if (!(std::ifstream(argv[2]) >> output)) return 2;
    std::ifstream(argv[3]) >> answer;
    return output != answer;
}
"""


@pytest.fixture
def task(empty):
    empty.write({"right.py": RIGHT, "wrong.py": WRONG})
    return empty


def contents(folder):
    files = (each for each in sorted(folder.rglob("*")) if each.is_file())
    return {each.relative_to(folder).as_posix(): each.read_text() for each in files}


def test_the_reference_alone_gives_legal_inputs_with_its_answers(task):
    report = task.json(f"export {TASK} --to '시험 set/a' --count 9")
    files = contents(task.folder / "시험 set/a")
    assert [*files] == [f"0{k}.{kind}" for k in range(1, 10) for kind in ("in", "out")]
    arrays = []
    for k in range(1, 10):
        length, *array = map(int, files[f"0{k}.in"].split())
        assert 1 <= length == len(array) <= 9 and max(map(abs, array)) <= 9
        assert files[f"0{k}.out"] == f"{max(array)}\n"
        arrays.append(tuple(array))
    assert len(set(arrays)) == 9 and {1, 9} <= {*map(len, arrays)}
    (as_min,) = (each for each in report["edits"] if each["edited"].startswith("print(min(map"))
    assert len({*arrays[int(as_min["broken_by"]) - 1]}) > 1
    assert (report["unread"], report["warnings"]) == ([], [])
    task.run("test wrong.py --tests '시험 set/a'", code=1)

    problem = api.load_problem(
        against=task.folder / "right.py", format="N; A[N]", where="1 <= N <= 9; -9 <= A <= 9"
    )
    again = api.export(problem, task.folder / "b", count=9, seed=1, cases=60, jobs=2)
    assert contents(task.folder / "b") == files
    assert again.edits == len(report["edits"]) and len(again.tests) == 9


def test_one_input_that_breaks_every_wrong_solution_is_enough(task):
    task.write({"crash.py": CRASHES_ON_ONE})
    shown = task.run(f"export wrong.py crash.py {TASK} --to a --count 1").stdout
    assert "wrong.py gets WA on 01" in shown and "crash.py gets RE on 01" in shown
    assert task.read("a/01.in").startswith("1\n-")


def test_a_solution_that_no_test_breaks_is_reported(task):
    task.write({"also.py": f"# the same\n{RIGHT}"})
    done = task.run(f"export also.py {TASK} --to a --count 2", code=1)
    assert "also.py is not broken by any test" in done.stdout
    assert len(contents(task.folder / "a")) == 4


def test_a_planted_edit_that_survives_is_shown_at_its_line(empty):
    empty.write({"right.py": "n = int(input())\nprint(n if n > 0 else 0)\n"})
    line = f"export --against right.py --format N --where '0 <= N <= 3' {QUICK} --to a"
    assert "right.py:2:14: survives: print(n if n >= 0 else 0)" in empty.run(line).stdout
    assert len(contents(empty.folder / "a")) == 8  # there are only four inputs


def test_a_package_is_read_back_with_each_submission_in_its_place(desk):
    validator = "def validate(text):\n    return text.split()[0] != '2' or text == '2\\n1 5\\n'\n"
    desk.write({"틀린.py": SKIPS_FIRST, "crash.py": CRASHES_ON_ONE, "valid.py": validator})
    desk.run(f"export largest 틀린.py crash.py --validator valid.py {QUICK} --to p --as kattis")
    files = contents(desk.folder / "p")
    assert files["data/sample/01.in"] == "2\n1 5\n"
    secret = [text for name, text in files.items() if "secret" in name and name.endswith(".in")]
    assert len(secret) == 19 and not any(text.startswith("2") for text in secret)
    results = desk.json("test p --jobs 1")["results"]
    assert {each["solution"]: each["verdict"] for each in results} == {
        "accepted/right.py": "AC",
        "wrong_answer/program.py": "WA",
        "run_time_error/crash.py": "RE",
    }
    main = desk.folder / "p/input_validators/valid/main.py"
    codes = [subprocess.run([sys.executable, main], input=t).returncode for t in (b"1 1", b"2 1 1")]
    assert codes == [42, 43]


@pytest.mark.parametrize(
    ("name", "text", "flags"),
    [
        ("check.py", "def check(input, output, answer):\n    return output == answer\n", ""),
        ("check.cpp", TESTLIB_CHECKER, "--protocol testlib"),
    ],
)
def test_a_checker_speaks_the_packages_protocol(task, name, text, flags):
    need("g++")
    task.write({name: text})
    task.run(f"export wrong.py {TASK} --checker {name} {flags} --to p --as kattis --count 2")
    results = task.json("test p --jobs 1")["results"]
    assert sorted(each["verdict"] for each in results) == ["AC", "WA"]


def test_inputs_that_may_be_illegal_are_called_so(task):
    description = (
        'version = 1\nformat = "N; A[N]"\nwhere = "1 <= N <= 9; -9 <= A <= 9"\n'
        'unread = ["A is pleasant"]\n'
        'samples = [{input = "5\\n1 2 2 6 7\\n"}, {input = "3\\n3 4 9\\n"}]\n'
    )
    task.write({"task.toml": description})
    done = task.run(f"export --description task.toml --against right.py {QUICK} --to a")
    files = contents(task.folder / "a")
    for text in (done.stdout, files["UNCHECKED.txt"]):
        assert "not known to be legal" in text and "A is pleasant" in text
    arrays = [[*map(int, files[f"{k:02}.in"].split()[1:])] for k in range(1, 21)]
    assert all(array == sorted(array) for array in arrays)  # as in both samples
    assert any(len(array) % 2 == 0 for array in arrays)  # two odd lengths are no rule


def test_an_input_on_which_the_reference_overflows_is_left_out(empty):
    need("gcc")
    square = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", n * n); }\n'
    empty.write({"right.c": square})
    line = f"export --against right.c --format N --where '1 <= N <= 10^5' {QUICK} --to a --count 4"
    assert "right.c overflows" in empty.run(line).stdout
    for k in range(1, 5):
        assert int(empty.read(f"a/0{k}.in")) ** 2 == int(empty.read(f"a/0{k}.out"))


def test_a_reference_that_fails_a_sample_writes_nothing(desk):
    desk.write({"generators/largest/samples/1.out": "6\n"})
    assert "failed on 1" in desk.run(f"export largest {QUICK} --to a", code=3).stderr
    assert not (desk.folder / "a").exists()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"{TASK} --to full", "full already has files, such as .keep"),
        (f"{TASK} --to right.py/a", "right.py is not a folder"),
        (f"{TASK} --to a --as zip", "plain or kattis, not zip"),
        (f"wrong.py {FORMAT} --to a", "name one with --against"),
        ("--against right.py --to a", "nothing to make inputs from"),
        (f"{TASK} --to a --interactor right.py --protocol kattis", "interactive"),
        (f"{TASK} --to a --as kattis --compare first", "needs a checker"),
        ("--against f.py --where '1 <= n <= 9' --to a --as kattis", "these are functions"),
    ],
)
def test_what_cannot_be_exported_is_refused(task, line, message):
    function = "class Solution:\n    def twice(self, n: int) -> int:\n        return 2 * n\n"
    task.write({"full/.keep": "mine", "f.py": function})
    assert message in task.run(f"export {line}", code=2).stderr
    assert not (task.folder / "a").exists() and contents(task.folder / "full") == {".keep": "mine"}


@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")
def test_ctrl_c_leaves_no_folder(task):
    with task.start(f"export {TASK} --cases 100000 --to a") as process:
        read_until(process.stderr, "making small inputs")
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    assert not (task.folder / "a").exists()
