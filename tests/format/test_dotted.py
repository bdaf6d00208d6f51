"""Layouts and constraints that are typed with dots, as a statement shows them."""

import pytest

from judge.format.dotted.typed import without_dots
from judge.format.errors import FormatError
from judge.format.parse import parse_format
from judge.format.text import IllegalInput, read


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("N; A_1 A_2 ... A_N", "N; A[N]"),
        ("N; A[1] A[2] ... A[N]", "N; A[N]"),
        ("N; p_2 … p_N", "N; p[2..N]"),
        (r"N; A_0 \ldots A_{N-1}", "N; A[0..N-1]"),
        ("N M; u_1 v_1; ⋮; u_M v_M", "N M; [M] u v"),
        ("N\nS_1\n:\nS_N", "N; [N] S"),
        (r"H W; A_{1,1} ... A_{1,W}; \vdots; A_{H,1} ... A_{H,W}", "H W; A[H][W]"),
        ("T; [T] { N; A_1 … A_N }", "T; [T] { N; A[N] }"),
        ("N; A_1 ... A_N; B[N]", "N; A[N]; B[N]"),
        ('N; [N] "..." x  # and so on...', 'N; [N] "..." x  # and so on...'),
    ],
)
def test_a_layout_is_folded(typed, plain):
    assert without_dots(typed, "")[0] == plain


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("A_1 + ... + A_N <= 9", "sum(A) <= 9"),
        ("1 <= A_1, ..., A_N <= 9", "1 <= A <= 9"),
        ("A_1 < … < A_N", "increasing(A)"),
        ("1 <= A_1 <= A_2 <= ... <= A_N <= 9", "1 <= A <= 9; sorted(A)"),
    ],
)
def test_a_series_is_its_array(typed, plain):
    assert without_dots("N; A[N]", typed)[1] == plain


def test_a_series_over_part_of_an_array_is_refused():
    with pytest.raises(FormatError):
        parse_format("N K; A[N]", "1 <= K <= N <= 5; 1 <= A <= 5; A_1 + ... + A_K <= 3")


@pytest.mark.parametrize("typed", ["N; A_1 ...", "N; ... A_N", "N; A_1 ... B_N"])
def test_dots_that_stand_for_nothing_clear_are_refused(typed):
    with pytest.raises(FormatError, match=r"write it as A_1 \.\.\. A_N"):
        parse_format(typed, "")


def test_the_parser_takes_dots():
    format = parse_format("N; A_1 ... A_N", "1 <= N, A_i <= 5; A_1 + ... + A_N <= 6")
    assert read(format, "2\n1 5\n")["A"] == [1, 5]
    with pytest.raises(IllegalInput):
        read(format, "2\n2 5\n")
