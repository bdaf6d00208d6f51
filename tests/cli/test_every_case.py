import json

import pytest

from tests.cli.desk import RIGHT, WRONG

CASES = {"1.in": "1\n-1\n", "1.out": "-1\n", "2.in": "1\n5\n", "2.out": "5\n"}
CASES |= {"3.in": "1\n-7\n", "3.out": "-7\n", "4.in": "2\n8 9\n"}
DEBUGS = "import sys\nprint('so far', file=sys.stderr)\n" + RIGHT
CPH = {"timeLimit": 3000, "memoryLimit": 64, "tests": [{"id": 1, "input": "1\n5", "output": "5"}]}
CARGO = """---
type: Batch
timelimit: 2s 500ms
match:
  Float:
    relative_error: 1e-6
    absolute_error: ~
cases:
  - name: sample1
    in: |
      1
      5
    out: |
      5.0000001
"""


def rows(report):
    return [(row["case"], row["verdict"], row["compared"]) for row in report["rows"]]


def test_every_case_has_a_row_even_after_a_failure(empty):
    empty.write({"wrong.py": WRONG, **CASES})
    report = empty.json("test wrong.py", 1)
    assert rows(report) == [
        ("1", "WA", True),
        ("2", "AC", True),
        ("3", "WA", True),
        ("4", "AC", False),
    ]
    assert report["results"][0]["failure"]["case"] == "1"
    screen = empty.run("test wrong.py", 1).stdout
    assert "expected  -1" in screen and "expected  -7" in screen
    assert "Output of 4\n  9\n" in screen
    assert "WA in wrong.py, which fails 2 of 4 cases" in screen


def test_stderr_of_a_pass_is_shown_on_request(empty):
    empty.write({"debugs.py": DEBUGS, **CASES})
    assert "so far" not in empty.run("test debugs.py --case 2.in").stdout
    assert "Stderr of 2.in\n  so far" in empty.run("test debugs.py --case 2.in --stderr").stdout


def test_a_lone_case_with_no_answer_shows_its_output_and_is_no_pass(empty):
    empty.write({"right.py": RIGHT, **CASES})
    done = empty.run("test right.py --case 4.in", 2)
    assert "Output of 4.in\n  9\n" in done.stdout and "nothing was compared" in done.stderr


def test_output_that_is_cut_is_kept_whole(empty):
    empty.write({"talks.py": "for k in range(40): print('at', k)\n" + RIGHT, **CASES})
    failure = empty.json("test talks.py --case 2.in", 1)["results"][0]["failure"]
    assert empty.read(failure["output_file"]).splitlines()[38:] == ["at 38", "at 39", "5"]
    assert failure["output_file"] in empty.run("test talks.py --case 2.in", 1).stdout


@pytest.mark.parametrize(
    ("output", "answer", "hint", "remedy"),
    [
        ("0.00", "0", "--tolerance 1e-6", "--tolerance 1e-6"),
        ("0.33331", "0.33333", "--tolerance 1e-4", "--compare absolute --tolerance 1e-4"),
        ("Yes", "YES", "--compare ignore-case", "--compare ignore-case"),
        ("2 1", "1 2", "--checker", None),
        ("n = 3\n6", "6", "print to stderr", None),
        ("10000001", "10000000", None, None),
        ("5\n6", "6", None, None),
        ("NO\nYES", "YES", None, None),
        ("0.5", "0.6", None, None),
    ],
)
def test_a_next_step_is_suggested_only_on_evidence(empty, output, answer, hint, remedy):
    empty.write({"f.py": f"print({output!r})", "1.in": "1\n", "1.out": answer})
    said = empty.json("test f.py --case 1.in", 1)["results"][0]["failure"]["hint"]
    assert hint in said if hint else said is None
    if remedy:
        empty.run(f"test f.py --case 1.in {remedy}")


def test_an_absolute_tolerance_allows_no_relative_error(empty):
    empty.write({"f.py": "print(1000000.5)", "1.in": "1\n", "1.out": "1000000"})
    empty.run("test f.py --case 1.in --tolerance 1e-6")
    empty.run("test f.py --case 1.in --tolerance 1e-6 --compare absolute", 1)


@pytest.mark.parametrize(
    ("solution", "files", "seconds"),
    [
        ("a.py", {"a.in1": "1\n5", "a.out1": "5", "b.in1": "1\n5", "b.out1": "6"}, 8),
        (
            "a.py",
            {"a.in": "1\n5", "a.ans": "5", "a.out": b"\x7fELF", "test/1.in": "", "test/1.out": "1"},
            8,
        ),
        ("a.py", {"test/sample-1.in": "1\n5", "test/sample-1.out": "5"}, 8),
        ("a.py", {"tests/a/1.in": "1\n5", "tests/a/1.out": "5", "tests/b/1.in": "?"}, 8),
        ("1000.py", {"1000_1.in": "1\n5", "1000_1.out": "5", "10001.in": "?"}, 8),
        ("풀이[1].py", {f".cph/.풀이[1].py_{'0' * 32}.prob": json.dumps(CPH)}, 11),
        ("src/bin/a.py", {"testcases/a.yml": CARGO}, 9.5),
    ],
)
def test_the_tests_beside_a_file_are_found(empty, solution, files, seconds):
    empty.write({solution: RIGHT, **files})
    report = empty.json(f"test '{solution}'")
    assert [row[1:] for row in rows(report)] == [("AC", True)]
    assert report["results"][0]["time_limit"] == seconds


def test_another_problems_tests_are_not_taken(empty):
    empty.write({"c.py": RIGHT, "a.py": RIGHT, "a.in1": "1\n5", "a.out1": "5", "b.in1": "1\n5"})
    assert "--tests DIR" in empty.run("test c.py", 2).stderr


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.prob", "{", "not valid JSON"),
        ("a.prob", '{"tests": [{"input": []}]}', "must be text"),
        ("a.yml", "type: Interactive", "type Batch"),
        ("a.yml", "type: Batch\nmatch: {Checker: {cmd: x}}\ncases: [{in: a, out: b}]", "--checker"),
        ("a.in", "1", "use --case"),
    ],
)
def test_a_file_of_tests_that_cannot_be_used_says_why(empty, name, text, message):
    empty.write({"a.py": RIGHT, name: text})
    assert message in empty.run(f"test a.py --tests {name}", 2).stderr
