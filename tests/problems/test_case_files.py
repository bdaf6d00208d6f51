import pytest

from judge.errors import UsageError
from judge.problems.case_files import case_bytes, read_cases
from judge.problems.problem import CaseFile
from judge.problems.readings import readings


def pairs(folder, names):
    for name in names.split():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)
    return [
        (case.input.read_text(), case.answer and case.answer.read_text())
        for case in read_cases(folder)
    ]


@pytest.mark.parametrize(
    ("input", "answer"),
    [
        ("test/sample-1.in", "test/sample-1.out"),
        ("data/secret/g/01.in", "data/secret/g/01.ans"),
        ("input.txt", "output.txt"),
        ("input1.txt", "output1.txt"),
        ("Input_1.TXT", "OUTPUT_1.txt"),
        ("1/input.txt", "1/output.txt"),
        ("in1.txt", "ans1.txt"),
        ("1_input.txt", "1_expected_output.txt"),
        ("예제.in.txt", "예제.out.txt"),
        ("task.in.1a", "task.out.1a"),
        ("in/1.txt", "out/1.txt"),
        ("input/input00.txt", "output/output00.txt"),
    ],
)
def test_layouts(tmp_path, input, answer):
    assert pairs(tmp_path, f"{input} {answer}") == [(input, answer)]


def test_natural_order_and_names(tmp_path):
    pairs(tmp_path, "10.in 2.in b/1.in input3.txt")
    assert [case.name for case in read_cases(tmp_path)] == ["2", "10", "b/1", "input3"]


def test_other_files_are_not_cases(tmp_path):
    assert pairs(tmp_path, "main.txt input.py a.out ._1.in .git/1.in 1.in.download info.txt") == []


def test_an_answer_file_beats_a_saved_output(tmp_path):
    assert pairs(tmp_path, "1.in 1.out 1.ans") == [("1.in", "1.ans")]


def test_an_input_without_an_answer_is_kept(tmp_path):
    assert pairs(tmp_path, "1.in 2.in 2.out") == [("1.in", None), ("2.in", "2.out")]


@pytest.mark.parametrize(
    ("names", "message"),
    [("1.in 2.out", r"2\.out is an answer without an input"), ("1.in input1.txt", "same case")],
)
def test_mismatched_files_are_refused(tmp_path, names, message):
    with pytest.raises(UsageError, match=message):
        pairs(tmp_path, names)


def test_a_missing_folder(tmp_path):
    with pytest.raises(UsageError, match="cannot read the folder"):
        read_cases(tmp_path / "absent")


def test_a_link_to_a_folder_above_is_not_followed(tmp_path):
    (tmp_path / "again").symlink_to(tmp_path)
    assert pairs(tmp_path, "1.in") == [("1.in", None)]


TEXT = " 가 1\n\n2\n"


@pytest.mark.parametrize(
    "saved",
    [
        *(TEXT.encode(codec) for codec in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp949")),
        *(TEXT.replace("\n", end).encode() for end in ("\r\n", "\r", "\r\r\n")),
        TEXT.rstrip().encode(),
        (TEXT + "\x1a").encode(),
    ],
)
def test_files_are_tidied_unless_verbatim(tmp_path, saved):
    path = tmp_path / "1.in"
    path.write_bytes(saved)
    assert case_bytes(CaseFile("1", path, path)) == (TEXT.encode(), TEXT.encode())
    assert case_bytes(CaseFile("1", path, verbatim=True)) == (saved, None)


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "cp949", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("text", ["33\n×\n", "6\n≤\n", "14\n네\n", "56\n→ 미로 가\n", ".#\n\n"])
def test_short_files_that_mislead_a_statistical_detector(tmp_path, text, codec):
    (path := tmp_path / "1.in").write_bytes(text.encode(codec))
    assert case_bytes(CaseFile("1", path))[0] == text.encode()


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "cp949", "utf-16"])
@pytest.mark.parametrize(
    "text", ["", "■□■\n□■□\n" * 400, "┌─┐\n│★│\n└─┘\n", "1 2\n" * 5000 + "끝\n"]
)
def test_files_without_prose_keep_their_text(tmp_path, text, codec):
    (path := tmp_path / "1.in").write_bytes(text.encode(codec))
    assert case_bytes(CaseFile("1", path))[0] == text.encode()


@pytest.mark.parametrize("saved", [b"1 2\n3 4\n\0\n", b"12 34\n" * 50 + b"\0\n"])
def test_a_stray_nul_does_not_make_a_file_utf_16(tmp_path, saved):
    (path := tmp_path / "1.in").write_bytes(saved)
    assert case_bytes(CaseFile("1", path))[0] == saved


def test_blanks_are_kept_and_give_a_second_reading(tmp_path):
    (path := tmp_path / "1.in").write_bytes(b"a \t\r\n\r\n \r\n")
    ways = readings(*case_bytes(CaseFile("1", path)), exact=False)
    assert [way.input for way in ways] == [b"a \t\n\n \n", b"a\n"]


def test_empty_stays_empty(tmp_path):
    (tmp_path / "1.out").write_bytes(b"")
    assert case_bytes(CaseFile("1", None, tmp_path / "1.out")) == (b"", b"")
