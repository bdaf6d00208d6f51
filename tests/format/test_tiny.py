from itertools import islice, product
from math import comb

import pytest

from judge.format.generating.enumeration import tiny_inputs
from judge.format.parse import parse_format
from judge.format.text import write
from tests.format.cookbook import parsed


def texts(format, *most_values):
    found = [write(format, d) for _, d in tiny_inputs(format, *most_values) if d is not None]
    assert len(set(found)) == len(found)
    return found


def test_there_are_1008_mazes_of_up_to_6_cells():
    assert len(texts(parsed("14923"), 6 + 6)) == 1008


@pytest.mark.parametrize(
    ("format", "where", "count"),
    [
        ("N; P[N]", "1 <= N <= 5; permutation(P)", 1 + 2 + 6 + 24 + 120),
        ("A[3]", "-2 <= A <= 4; increasing(A)", comb(7, 3)),
        ("A[3]", "1 <= A <= 6; nonincreasing(A)", comb(8, 3)),
        ("A[3]", "1 <= A <= 9; sum(A) == 8", comb(7, 2)),
        ("N; [N-1] u v", "N == 4; 1 <= u < v <= N; tree(u, v)", 4**2 * 6),
        ("N; P[N-1]", "N == 6; 1 <= P <= i", 120),
        ("[3] u v", "1 <= u, v <= 3; distinct(u, v); dag(u, v)", 6 * 6),
        ("G[3][3]", "0 <= G <= 4; symmetric(G); diagonal(G) == 1", 5**3),
        ("G[2][2]", 'G in ".#S"; count(G, "S") == 1', 4 * 8),
        ("G[2][3]", 'G in ".U"; count(G, "U") <= 2', 1 + 6 + 15),
        ("S", 'S in "a-e"; |S| <= 3', 5 + 25 + 125),
        ("x", "-1 < x <= 1; decimals(x) == 1", 20),
        ("T; [T] { N; A[N] }", "1 <= T, N <= 9; A in {0, 1}; sum(N) <= 3", 2 + 2 * 4 + 4 * 8),
        ('[2] "add" x | "pop"', "1 <= x <= 5", 6 * 6),
        ('[K until "0 0"] a b', "K <= 2; 0 <= a, b <= 1", 1 + 3 + 9),
        ("N; A[N // 4]", "0 <= N <= 11; A in {0, 1}", 4 + 4 * 2 + 4 * 4),
        ("N; A[5 - N]", "1 <= N <= 5; A in {0, 1}", 31),
        ("N M; G[N][M]", "0 <= N <= 20; M == 0; G in {0, 1}", 21),
        ("A[300]", "A in {0, 1}; count(A, 1) == 1", 300),
    ],
)
def test_it_gives_as_many_inputs_as_there_are(format, where, count):
    assert len(texts(parse_format(format, where))) == count


@pytest.mark.parametrize(
    ("where", "holds"),
    [
        ("a + b < c", lambda a, b, c: a + b < c),
        ("a - 2c > b", lambda a, b, c: a - 2 * c > b),
        ("a * b <= c", lambda a, b, c: a * b <= c),
        ("a >= 1; a * c <= 3", lambda a, b, c: a >= 1 and a * c <= 3),
        ("a, b >= 1; a / b < c", lambda a, b, c: min(a, b) >= 1 and a < b * c),
        ("c >= 1; a / c >= b", lambda a, b, c: c >= 1 and a >= b * c),
        ("|a - c| <= b", lambda a, b, c: abs(a - c) <= b),
        ("max(a, b) < c", lambda a, b, c: max(a, b) < c),
        ("a // 2 == c; b % 3 == 1", lambda a, b, c: a // 2 == c and b % 3 == 1),
        ("a == 0 or c % a == 0", lambda a, b, c: a == 0 or c % a == 0),
        ("c == a ^ 2 - b", lambda a, b, c: c == a * a - b),
    ],
)
def test_solving_for_bounds_loses_no_input(where, holds):
    format = parse_format("a b c", f"-3 <= a, b, c <= 4; {where}")
    expected = {f"{a} {b} {c}\n" for a, b, c in product(range(-3, 5), repeat=3) if holds(a, b, c)}
    assert set(texts(format)) == expected


def test_a_cap_on_values_does_not_cap_their_magnitude():
    format = parse_format("N; A[N]", "1 <= N <= 1000; 1 <= A <= 30")
    assert len(texts(format, 3)) == 30 + 30 * 30


def test_it_ends_when_the_vertices_need_more_edges_than_fit():
    format = parse_format("N M; [M] u v", "2 <= N, M <= 10^5; 1 <= u < v <= N; connected(u, v)")
    assert len(texts(format, 6)) == 1 + 3 * 2


def test_it_claims_no_size_beyond_inputs_too_long_to_list():
    found = list(islice(tiny_inputs(parse_format("A[5000]", "A in {0, 1}")), 10))
    assert len(found) == 10
    assert all(data is None and size <= 5000 for size, data in found)
