"""A test is added after the others, in the layout of the tool that they belong to."""

import json
import os
from pathlib import Path

import msgspec
import pytest

from judge.errors import UsageError
from judge.problems.case_files import case_bytes
from judge.problems.loaders.suites import beside
from judge.problems.loaders.suites.adding import add_test
from judge.programs.languages import load_languages
from tests.cli.desk import Desk

INPUT, ANSWER = b"2\n#. -1\n", b"-1\n"
PROB = f".cph/.a.py_{'0' * 32}.prob"
SUITE, RUST = "testcases/a.yml", "src/bin/a.rs"


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Desk(tmp_path)


def files(desk):
    found = filter(Path.is_file, desk.folder.rglob("*"))
    return {path.relative_to(desk.folder).as_posix(): path.read_bytes() for path in found}


def add(desk, solution="a.py", input=INPUT, answer=ANSWER):
    """Add it twice, and check that it is read once, after the tests that were there."""

    def cases():
        return [case_bytes(case) for case in beside.tests_beside(Path(solution)).cases]

    desk.write({solution: ""})
    before, arguments = cases(), (Path(solution), None, input, answer, load_languages(desk.folder))
    assert add_test(*arguments).written and not add_test(*arguments).written
    assert cases() == [*before, (input, answer)]


@pytest.mark.parametrize(
    ("solution", "there", "new"),
    [
        ("a.py", "", "a_1.in a_1.ans"),
        ("a.py", "a_1.in a_1.ans a_3.in", "a_4.in a_4.ans"),
        ("a.py", "a_1.in", "a_2.in a_2.ans"),
        ("a.py", "a_1.in a_1.ans a_2.out", "a_3.in a_3.ans"),
        ("a.py", "a_input0.txt a_output0.txt b_input7.txt", "a_input1.txt a_output1.txt"),
        ("main.py", "main_input9.txt", "main_input10.txt main_output10.txt"),
        ("a.py", "test/sample-1.in test/sample-1.out", "test/stress-1.in test/stress-1.out"),
        ("a.py", "test/sample-1.in test/stress-1.in", "test/stress-2.in test/stress-2.out"),
        ("a.py", "tests/a/09.in tests/a/09.ans", "tests/a/10.in tests/a/10.ans"),
        ("a.py", "a/in/01.txt a/out/01.txt", "a/in/02.txt a/out/02.txt"),
        ("a.py", "a/input/1.txt", "a/input/2.txt a/output/2.txt"),
        ("a.py", "a.in1 a.out1", "a.in2 a.out2"),
        ("a.py", "input.txt output.txt", "input_2.txt output_2.txt"),
        ("1000.py", "1000.in 1000.out", "1000_2.in 1000_2.out"),
        ("1.py", "test/1.in test/1.out test/2.in", "test/3.in test/3.out"),
        ("풀이/문제[1].py", "", "풀이/문제[1]_1.in 풀이/문제[1]_1.ans"),
        ("sample.py", "sample_1.in sample_1.ans", "sample_2.in sample_2.ans"),
    ],
)
def test_files_continue_their_pattern(desk, solution, there, new):
    desk.write({name: f"{name}\n" for name in there.split()} | {solution: ""})
    before = files(desk)
    add(desk, solution)
    assert files(desk) == before | dict(zip(new.split(), (INPUT, ANSWER), strict=True))


def test_with_no_answer_there_is_no_answer_file(desk):
    add(desk, answer=None)
    assert files(desk).keys() == {"a.py", "a_1.in"}


def test_cph_keeps_what_judge_does_not_know_and_gets_a_new_id(desk):
    test = {"id": 2**52, "input": "한", "output": "1", "note": [1]}
    desk.write({PROB: json.dumps({"\ud800": "조", "tests": [test], "local": True}), "a.py": ""})
    os.chmod(PROB, 0o600)
    before = json.loads(desk.read(PROB))
    add(desk)
    new = {"input": INPUT.decode(), "output": "-1\n", "id": 2**52 + 1}
    assert json.loads(desk.read(PROB)) == before | {"tests": [*before["tests"], new]}
    assert os.name == "nt" or os.stat(PROB).st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("table", "numbers"),
    [({0: {"input": "1\n"}, 4: {"input": "2\n"}}, [0, 4, 5]), ([{"input": "1\n"}], [1, 2])],
)
def test_competitests_single_file_keeps_its_numbers(desk, table, numbers):
    desk.write({"a.testcases": msgspec.msgpack.encode(table)})
    add(desk)
    assert list(msgspec.msgpack.decode(files(desk)["a.testcases"])) == numbers


HEAD = "---\ntype: Batch  # mine\nmatch: Lines\nunknown: [1]\n"
CASE = "cases:\n  - name: sample1\n    in: |\n      1\n    out: |\n      #.#\n"
NEW = "  - name: stress1\n    in: |\n      2\n      #. -1\n    out: |\n      -1\n"
TAIL = "\n# the rest\nextend: []\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (CASE + TAIL, CASE + NEW + TAIL),
        (CASE, CASE + NEW),
        ("cases: []  # none\n" + TAIL, "cases:  # none\n" + NEW + TAIL),
        ("cases:\n" + TAIL, "cases:\n" + NEW + TAIL),
        ("extend: []", "extend: []\ncases:\n" + NEW),
        (CASE.replace("out: |", "out: |+") + TAIL, None),
        ("cases:\n- {name: stress1, in: '1'}  # short\n", None),
        ("cases: [{in: '1'}]\n", None),
    ],
)
@pytest.mark.parametrize("windows", [False, True])
def test_cargo_competes_yaml_only_gains_text(desk, before, after, windows):
    def saved(text):
        return (f"\ufeff{HEAD}{text}".replace("\n", "\r\n") if windows else HEAD + text).encode()

    desk.write({SUITE: saved(before)})
    add(desk, RUST)
    now = files(desk)[SUITE]
    if after:
        assert now == saved(after)
    else:
        rest = iter(now)
        assert all(byte in rest for byte in saved(before))


@pytest.mark.parametrize("input", [b" 1\n", b"1\n\n", b"a\tb: 'c'\n", "한\n".encode(), b"1\n\n2\n"])
def test_yaml_holds_any_text(desk, input):
    desk.write({SUITE: HEAD + CASE.replace("1", "7")})
    add(desk, RUST, input)


@pytest.mark.parametrize(
    ("there", "input", "why"),
    [
        ({PROB: '{"tests": ['}, INPUT, "not valid JSON"),
        ({PROB: '{"tests": []}'}, b"1 " * 60_000, "larger than 100,000 bytes"),
        ({PROB: '{"tests": []}'}, b"\xff\n", "not UTF-8"),
        ({"a.testcases": b"\xc1"}, INPUT, "no file of CompetiTest's"),
        ({"1.in": "1\n", "2.py": ""}, INPUT, "would not be found"),
    ],
    ids=["damaged", "large", "binary", "not msgpack", "another solution's name"],
)
def test_a_refusal_changes_nothing(desk, there, input, why):
    desk.write(there | {"a.py": ""})
    before = files(desk)
    with pytest.raises(UsageError, match=why):
        add_test(Path("a.py"), None, input, ANSWER, load_languages(desk.folder))
    assert files(desk) == before
