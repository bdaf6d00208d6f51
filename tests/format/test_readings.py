"""A constraint is read as it is meant, or a remark says how it was read."""

import string
from random import Random

import pytest

from judge.format.generating.extremes import sized_styles
from judge.format.generating.generate import Unsatisfied, generate
from judge.format.parse import parse_format
from judge.format.text import IllegalInput, read, write
from judge.model import MAX_INPUT_BYTES
from judge.problems.parts import read_format
from judge.report.messages.sentences import word
from judge.shrink import shrink
from tests.format.cookbook import bundled, recipes

ROWS = "1 <= N <= 50; 0 <= K < {0}; 1 <= A < {0}; distinct(A)"


def is_legal(format, text):
    try:
        read(format, text)
    except IllegalInput:
        return False
    return True


@pytest.mark.parametrize(
    ("bound", "at_three"),
    [("2N^2", 18), ("2N²", 18), ("4N**3", 108), ("N(N-1)^2", 12), ("(2N)^2", 36), ("2^{2N}", 64)],
)
def test_a_power_takes_only_the_factor_before_it(bound, at_three):
    format = parse_format("N M", f"1 <= N <= 9; 0 <= M <= {bound}")
    assert is_legal(format, f"3 {at_three}") and not is_legal(format, f"3 {at_three + 1}")
    assert format.remarks == ()


@pytest.mark.parametrize(
    ("written", "letters", "has_remark"),
    [
        *((f"a{dash}z", string.ascii_lowercase, False) for dash in ("-", "–", "~", "..", "…")),
        ("A−F0—9", "ABCDEF0123456789", False),
        ("[a-z]", string.ascii_lowercase, True),
        ("[0-9a-c]+", "0123456789abc", True),
        ("!-~", string.digits + string.ascii_letters + string.punctuation, False),
        ("가-힣", "".join(map(chr, range(0xAC00, 0xD7A4))), False),
        ("а-д", "абвгд", False),
        ("+-*/", "+-*/", False),
        ("[()]", "[()]", False),
        ("a-c-", "abc-", False),
        *((each, each, True) for each in ("+-/", "z-a", "A-z", "[01]", "x,y", r"\d")),
    ],
    ids=lambda value: str(value)[:10],
)
def test_alphabets(written, letters, has_remark):
    format = parse_format("S", f'S in "{written}"; len(S) <= 9')
    assert set(format.top["S"].choices) == set(letters)
    assert bool(format.remarks) == has_remark


@pytest.mark.parametrize(
    ("where", "legal", "illegal", "remark"),
    [
        ("A[0] == 1; A[N-1] == 2", "1 9 2|9 9 9", "1 2 9|9 9 9", ""),
        ("A[0] == 1; A[1] == 2", "1 2 9|9 9 9", "1 9 2|9 9 9", ""),
        ("A[1] == 1; A[N] == 2", "1 9 2|9 9 9", "9 1 2|9 9 9", ""),
        ("A[N-1] < A[N]", "9 1 2|9 9 9", "1 2 1|9 9 9", ""),
        ("A[0] == 1; B[N-1] == 2", "1 9 9|9 9 2", "1 9 9|9 2 9", "of B count from 0"),
        ("A[N-1] == 2", "9 2 9|9 9 9", "9 9 2|9 9 9", "of A count from 1"),
        ("A[0] == 1; A[N] == 2", "1 9 2|9 9 9", "1 2 9|9 9 9", "some from 1"),
    ],
)
def test_an_array_has_one_base(where, legal, illegal, remark):
    format = parse_format("N; A[N]; B[N]", f"2 <= N <= 5; 1 <= A, B <= 9; {where}")
    assert is_legal(format, "3\n" + legal.replace("|", "\n"))
    assert not is_legal(format, "3\n" + illegal.replace("|", "\n"))
    assert [remark in word(each) for each in format.remarks] == [True] * bool(remark)


def test_the_corners_of_a_grid_counted_from_zero():
    where = '2 <= N, M <= 4; g in ".#"; g[0][0] == "."; g[N-1][M-1] == "."'
    format = parse_format("N M; g[N][M]", where)
    assert {generate(format, Random(seed))["g"][-1][-1] for seed in range(40)} == {"."}


@pytest.mark.parametrize(
    ("where", "remark"),
    [
        ("A_i <= A_i+1", "always holds"),
        ("A[i] - 1 < A[i]", "always holds"),
        ("|A_i - A_i + 1| <= 5", "always holds"),
        ("A != 1 or A != 2", "always holds"),
        ("A_i + A_i+1 <= 10", "names no neighbour"),
        ("N <= 2^2N", "the exponent is all of 2N"),
        ("sum(A) <= 2⋅105", "write 10^5"),
        ("N <= 1", "N can only be 1"),
        ("sum(A) <= N", "A can only be 1"),
    ],
)
def test_what_is_probably_a_slip_gets_a_remark(where, remark):
    format = read_format("N; A[N]", f"1 <= N <= 9; 1 <= A <= 9; {where}")
    assert any(remark in word(each) for each in format.remarks), format.remarks


@pytest.mark.parametrize(
    "where", ["N == 5", "N <= 100", "A <= 2*A - 3", "A != 1 or N > 4", "A_i <= i", "N*N <= 50"]
)
def test_what_is_plainly_meant_gets_none(where):
    assert read_format("N; A[N]", f"1 <= N <= 9; 1 <= A <= 9; {where}").remarks == ()


def test_no_recipe_or_bundled_problem_gets_one():
    remarks = {name: read_format(*texts).remarks for name, texts in (recipes() | bundled()).items()}
    assert remarks == dict.fromkeys(remarks, ())


def test_the_two_meanings_of_i_are_pointed_out():
    format = read_format("N; [N] K A[K]", ROWS.format("i"))
    assert format.stuck == {"K": "0"}
    said = word(format.remarks[0])
    assert "i is the position in A" in said and "[r in N]" in said


@pytest.mark.parametrize("name", ["r", "i"])
def test_a_row_can_be_named(name):
    format = read_format(f"N; [{name} in N] K A[K]", ROWS.format(name))
    assert format.remarks == ()
    assert is_legal(format, "3\n0\n1 1\n2 2 1\n") and not is_legal(format, "3\n0\n1 2\n0\n")
    texts = [write(format, generate(format, Random(seed))) for seed in range(20)]

    def fails(texts):
        return [any(line.startswith("2 ") for line in text.split("\n")) for text in texts]

    found = shrink(format, max(texts, key=len), fails, effort=200)
    assert found.text == "3\n0\n0\n2 1 2\n"


@pytest.mark.parametrize(
    ("layout", "where", "legal", "illegal"),
    [
        ("N; [r in N] p", "1 <= p <= r", "2\n1\n2\n", "2\n2\n1\n"),
        ("N; [r in N] p[r]", "1 <= p <= 2r", "2\n2\n4 4\n", "2\n3\n1 1\n"),
        ("N; [t in N] { [2] { p } }", "p == t", "2\n1\n1\n2\n2\n", "2\n1\n2\n1\n2\n"),
    ],
)
def test_a_rows_name_holds_in_tables_lengths_and_inner_parts(layout, where, legal, illegal):
    format = parse_format(layout, f"1 <= N <= 9; {where}")
    assert is_legal(format, legal) and not is_legal(format, illegal)
    assert is_legal(format, write(format, generate(format, Random(1))))


@pytest.mark.parametrize(
    ("layout", "where"),
    [("N; A[N]", "1 <= A <= 10^1000"), ("N; [N] { A }", f'A in {{"{"x" * 900}", "y"}}')],
    ids=["numbers", "words"],
)
def test_long_values_make_for_fewer_of_them(layout, where):
    format = parse_format(layout, f"1 <= N <= 10^6; {where}")
    count = generate(format, Random(1), sized_styles(format)[0][1])["N"]
    assert 10_000 < count < MAX_INPUT_BYTES / 1001


def test_a_format_with_no_input_within_the_size_limit_is_refused():
    with pytest.raises(Unsatisfied, match="256 MB"):
        read_format("A[10^6]", "1 <= A <= 10^1000")
