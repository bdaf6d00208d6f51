"""Arrays whose layout says how they are numbered."""

from itertools import product
from random import Random

import pytest

from judge.format.errors import FormatError
from judge.format.generating.enumeration import tiny_inputs
from judge.format.generating.generate import generate
from judge.format.parse import parse_format
from judge.format.text import IllegalInput, read, write


@pytest.mark.parametrize("bound", ["1 <= p_i < i", "1 <= p[i] <= i - 1"])
def test_i_runs_from_the_first_subscript(bound):
    format = parse_format("n; p[2..n]", f"n == 4; {bound}")
    found = [data["p"] for _, data in tiny_inputs(format) if data is not None]
    assert sorted(found) == [list(each) for each in product([1], [1, 2], [1, 2, 3])]
    assert format.top["p"].into == "n"
    with pytest.raises(IllegalInput):
        read(format, "4\n1 3 1\n")


@pytest.mark.parametrize(
    ("layout", "element", "text"),
    [
        ("A[2..4]", "A[3]", "0 1 0\n"),
        ("A[0..2]", "A[2]", "0 0 1\n"),
        ("A[-1...1]", "A[0]", "0 1 0\n"),
        ("A[0..1][1..2]", "A[1][1]", "0 0\n1 0\n"),
        ("[2] A[0..1]", "A[1][1]", "0 1\n0 0\n"),
        ("A[2][2][2]", "A[2][1][2]", "0 0\n0 0\n0 1\n0 0\n"),
        ("A[2][2][2]", "A[0][1][1]", "0 0\n0 1\n0 0\n0 0\n"),
        ("A[0..1][0..1][0..1]", "A[1][1][1]", "0 0\n0 0\n0 0\n0 1\n"),
    ],
)
def test_a_subscript_names_the_right_element(layout, element, text):
    format = parse_format(layout, f"0 <= A <= 1; {element} == 1; sum(A) == 1")
    assert write(format, generate(format, Random(0))) == text
    assert format.remarks == ()


def test_one_corner_of_a_box_shows_how_the_other_counts():
    where = "2 <= N <= 5; 0 <= A <= 9; A[0][1][1] == 4; A[N-1][N-1][N-1] == 5"
    rows = generate(parse_format("N; A[N][N][N]", where), Random(0))["A"]
    assert (rows[1][1], rows[-1][-1]) == (4, 5)


def test_a_numbered_array_is_as_long_as_a_plain_one():
    format = parse_format("n; p[2..n]; w[n-1]", "2 <= n <= 9; 1 <= p <= w <= 9")
    assert read(format, "3\n1 5\n2 5\n") == {"n": 3, "p": [1, 5], "w": [2, 5]}


@pytest.mark.parametrize(
    ("layout", "where", "words"),
    [
        ("l r; A[l..r]", "", r"write A\[r-l\+1\]"),
        ("A[5..2]", "", "0 or more"),
        ("A[0..2]; B[1..3]", "A_i < B_i", "start at different subscripts"),
        ("A[2][2][2]", "A[1][1] == 0", "takes 3 subscripts"),
    ],
)
def test_what_cannot_be_numbered_is_refused(layout, where, words):
    with pytest.raises(FormatError, match=words):
        parse_format(layout, where)
