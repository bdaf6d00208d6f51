"""The words that people put around a description."""

import time
from itertools import islice

import pytest

from judge.format.errors import FormatError
from judge.format.generating.enumeration import tiny_inputs
from judge.format.parse import parse_format
from judge.format.text import IllegalInput, read, write

ARRAY = "N; A[N]", "1 <= N <= 3; 0 <= A <= 3"
POINTS = "N; [N] x y", "1 <= N <= 2; 0 <= x, y <= 1"
GRID = "H W; A[H][W]", "1 <= H, W <= 2; 0 <= A <= 2"
CASES = "t; [t] { n; a[n] }", "1 <= t, n <= 3; 1 <= a <= 2"
WORDS = "N; [N] S", '1 <= N <= 2; S in "ab"; len(S) <= 2'
QUERIES = "Q; [Q] 1 x | 2 x", "1 <= Q, x <= 2"
ROWS = "N; [N] K A[K]", "1 <= N, K <= 2; 0 <= A <= 2"


def parsed(base, constraint):
    return parse_format(base[0], f"{base[1]}; {constraint}")


def inputs(format):
    found = (data for _, data in tiny_inputs(format) if data is not None)
    return [write(format, data) for data in islice(found, 150)]


@pytest.mark.parametrize(
    ("base", "typed", "plain"),
    [
        (ARRAY, "All values are integers", ""),
        (ARRAY, "All values in the input are integers.", ""),
        (ARRAY, "all input values are integers; $N$ is an integer", ""),
        (ARRAY, "N and A_i are integers; All A_i are integers", ""),
        (ARRAY, "1 ≤ A_i ≤ N (1 ≤ i ≤ N)", "1 <= A <= N"),
        (ARRAY, r"$A_i \le 2$ $(1 \le i \le N)$.", "A <= 2"),
        (ARRAY, "A[i] <= 2 (0 <= i < N)", "A <= 2"),
        (ARRAY, "A_i <= i for 1 <= i <= N", "A_i <= i"),
        (ARRAY, "A_i <= 2 for all i", "A <= 2"),
        (ARRAY, "A_i <= 2 for each i (1 <= i <= N)", "A <= 2"),
        (ARRAY, "A_i ≠ A_j (i ≠ j)", "distinct(A)"),
        (ARRAY, "A[j] != A[i] for all 1 <= i < j <= N", "distinct(A)"),
        (ARRAY, "A_i < A_{i+1} (1 <= i < N)", "increasing(A)"),
        (ARRAY, "A_{i − 1} >= A_i (2 <= i <= N)", "nonincreasing(A)"),
        (ARRAY, "A[i] <= A[i+1] (1 <= i <= N-1)", "sorted(A)"),
        (QUERIES, "kind 2: x_i <= 1 (1 <= i <= Q)", "kind 2: x <= 1"),
        (ARRAY, "sum of A is at least 3", "sum(A) >= 3"),
        (POINTS, "(x_i, y_i) != (x_j, y_j) (1 <= i < j <= N)", "distinct(x, y)"),
        (WORDS, "S_i != S_j (1 <= i < j <= N)", "distinct(S)"),
        (WORDS, "sum of |S| over all tests <= 3", "sum(len(S)) <= 3"),
        (GRID, "A_{i,j} <= 1 (1 <= i <= H, 1 <= j <= W)", "A <= 1"),
        (ROWS, "A_{i,j} <= 1 (1 <= i <= N, 1 <= j <= K_i)", "A <= 1"),
        (("N; p[2..N]", "2 <= N <= 4; 1 <= p"), "p_i < i (2 <= i <= N)", "p_i < i"),
        (("A[1][1][2]", "0 <= A"), "A[i][j][k] <= 2", "A <= 2"),
        (CASES, "sum of n <= 3", "sum(n) <= 3"),
        (CASES, "sum of n + 1 <= 5, 2 <= t", "sum(n + 1) <= 5; 2 <= t"),
        (
            CASES,
            "It is guaranteed that the sum of $n$ over all test cases does not exceed $3$.",
            "sum(n) <= 3",
        ),
    ],
)
def test_a_phrase_means_its_plain_constraint(base, typed, plain):
    assert inputs(parsed(base, typed)) == inputs(parsed(base, plain))


def test_a_sum_over_all_test_cases_is_not_the_sum_in_each():
    text = "2\n1\n2\n1\n2\n"
    assert read(parsed(CASES, "sum of a <= 3"), text)["t"] == 2
    with pytest.raises(IllegalInput, match="sum of a over all test cases <= 3"):
        read(parsed(CASES, "sum of a over all test cases <= 3"), text)


def test_the_words_of_a_phrase_are_still_names():
    where = "1 <= all, of, over, The, is <= 2; sum == of; for == 1; all < 2 or (is < 2)"
    assert inputs(parse_format("all of over The is sum for", where))[0] == "1 1 1 1 1 1 1\n"


@pytest.mark.parametrize(
    ("base", "typed", "words"),
    [
        (ARRAY, "A_i <= 2 (2 <= i <= N)", "not that of all A"),
        (ARRAY, "A_i <= 2 (1 <= i < N)", "not that of all A"),
        (ARRAY, "A_i < A_{i+1} (2 <= i < N)", "not that of all A"),
        (GRID, "A_{i,j} <= 1 (1 <= i, j <= H)", "not that of all A"),
        (ARRAY, "A_i <= i (0 <= i < N)", "write (i-1) for i; or write A[0..N-1] in the format"),
        (("N; P[N-1]", "N <= 9"), "1 <= P_i < i (2 <= i <= N)", "write P[2..N]"),
        (ARRAY, "A_i <= 2 (1 <= i)", "write the range as"),
        (("i; A[3]", ""), "A_i <= 2 (1 <= i <= 3)", "write the range as"),
        (ARRAY, "A_i < A_j (i < j)", "sorted(A)"),
        (POINTS, "x_i != y_j (i != j)", "every two positions"),
        (GRID, "A_i != A_j (i != j)", "every two positions"),
        (ROWS, "A_i != A_j (1 <= i < j <= N)", "not that of all A"),
        (POINTS, "sum of x, y <= 9", "write sum(x), sum(y)"),
        (ARRAY, "answer is an integer", "answer is not in the format"),
        (ARRAY, "N/2 is an integer", "did not expect"),
    ],
)
def test_a_phrase_that_would_change_its_meaning_is_refused(base, typed, words):
    with pytest.raises(FormatError) as caught:
        parsed(base, typed)
    assert words in caught.value.message


def suggested(format, where):
    with pytest.raises(FormatError) as caught:
        parse_format(format, where)
    return caught.value.message.rpartition("write ")[2]


@pytest.mark.parametrize(
    ("typed", "rewrite"),
    [
        ("M lines of u v", "[M] u v"),
        ("M-1 lines: u, v", "[M-1] u v"),
        ("(u v) * M", "[M] u v"),
        ("{u v}[M]", "[M] u v"),
        ("u v (M lines)", "[M] u v"),
        ("for i in range(M): u v", "[M] u v"),
        ("[1..M] u v", "[M] u v"),
        ("[M] (u, v)", "[M] u v"),
        ("[M times] u v", "[M] u v"),
        ("N integers", "A[N]"),
        ("A[N,M]", "A[N][M]"),
        ("A(N)", "A[N]"),
        ("A[0:N]", "A[N]"),
        ("u,v", 'u + "," + v'),
        ("(u, v)", '"(" + u + "," + v + ")"'),
    ],
)
def test_a_line_is_given_a_rewrite_that_parses(typed, rewrite):
    assert suggested(f"N M; {typed}; K", "") == rewrite
    names = "A" if "A" in rewrite else "u, v"
    parse_format(f"N M; {rewrite}; K", f"1 <= N, M, K, {names} <= 9")


@pytest.mark.parametrize(
    ("typed", "rewrite"),
    [
        ("N is an integer between 1 and 10^5.", "1 <= N <= 10^5"),
        ("N in 1..100", "1 <= N <= 100"),
        ("N in range(1, 5)", "1 <= N < 5"),
        ("$N$ is even", "N % 2 == 0"),
        ("N is a multiple of 3", "N % 3 == 0"),
        ("N is 1, 2 or 4", "N in {1, 2, 4}"),
        ("S is either L or R.", 'S in {"L", "R"}'),
        ("A is a permutation of 1..N", "permutation(A)"),
        ("All A_i are pairwise distinct", "distinct(A_i)"),
        ("A is strictly decreasing", "decreasing(A)"),
        ("A is sorted in non-decreasing order", "sorted(A)"),
        ("A is sorted in descending order", "nonincreasing(A)"),
        ("S consists of lowercase English letters and digits", 'S in "a-z0-9"'),
        ("S in a-z", 'S in "a-z"'),
    ],
)
def test_a_constraint_is_given_a_rewrite_that_parses(typed, rewrite):
    assert suggested("N; A[N]; S", f"N <= 9; {typed}; A <= 9") == rewrite
    of_s = "len(S) <= 3" if 'S in "' in rewrite else "" if "S" in rewrite else "S == 1"
    parse_format("N; A[N]; S", f"1 <= N, A <= 9; {rewrite}; {of_s}")


@pytest.mark.parametrize(
    "line", ["a, " * 6000, "a " * 99 + "?", "a" * 19000 + " ?", "a and " * 3000]
)
def test_a_long_line_is_refused_quickly(line):
    started = time.process_time()
    for format, where in ((line, ""), ("N", line)):
        with pytest.raises(FormatError):
            parse_format(format, where)
    assert time.process_time() - started < 5
