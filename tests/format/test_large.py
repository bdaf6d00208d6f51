from random import Random

import pytest

from judge.format.functions import reach
from judge.format.generating.extremes import is_largest, large_styles, sized_styles
from judge.format.generating.generate import generate
from judge.format.generating.sizes import measure
from judge.format.parse import parse_format
from judge.format.text import is_readable, read, write
from judge.format.validate import is_legal
from judge.values import replace
from tests.format.cookbook import parsed


def made(format, name, **changes):
    data = generate(format, Random(1), replace(dict(large_styles(format))[name], **changes))
    assert is_legal(format, data)
    return data


def test_a_full_size_maze_reads_back():
    format = parsed("14923")
    data = made(format, "largest, random")
    assert data["N"] == data["M"] == 1000
    assert read(format, write(format, data)) == data


@pytest.mark.parametrize(("name", "most"), [("14923", 4), ("dijkstra", 12), ("11779", 12)])
def test_the_costly_styles_are_few_and_every_name_is_its_own(name, most):
    names = [label for label, _ in large_styles(parsed(name))]
    assert len(set(names)) == len(names)
    assert len(sized_styles(parsed(name))) <= most


def test_graphs_have_the_shape_that_they_are_named_for():
    format = parsed("11779")
    path = made(format, "largest, path, highest values")
    assert (path["A"], path["B"], path["m"], set(path["w"])) == (1, 1000, 999, {99_999})
    assert reach(path["u"], path["v"], 1) == list(range(1, 1001))
    assert set(made(format, "largest, star, highest values")["u"]) == {1}
    dense = made(format, "about 3,000 values, dense, random values")
    assert dense["m"] > dense["n"] ** 2 * 0.8
    parallel = made(format, "about 30,000 values, parallel, random values")
    assert len(set(zip(parallel["u"], parallel["v"], strict=True))) < parallel["m"] / 5


@pytest.mark.parametrize(("most", "reached"), [(100, set()), (1000, {"200", "600"})])
def test_a_name_claims_no_size_that_the_constraints_rule_out(most, reached):
    styles = large_styles(parse_format("N; A[N]", f"1 <= N <= {most}; 1 <= A <= 9"))
    assert {name.split()[1] for name, _ in styles if name.startswith("about")} == reached


def test_marks_reach_their_cap():
    grid = made(parsed("22944"), "largest, counts at their caps")["grid"]
    assert sum(row.count("U") for row in grid) == 10


def test_a_budget_goes_to_one_test_case_or_to_all():
    format = parse_format("T; [T] { N; A[N] }", "1 <= T <= 100; 1 <= N, A <= 900; sum(N) <= 900")
    key = format.top.blocks()[0].name
    assert [case["N"] for case in made(format, "largest, random")[key]] == [900]
    assert [case["N"] for case in made(format, "every count high")[key]] == [9] * 100


def test_a_cap_on_the_area_gives_a_square_and_both_strips():
    format = parse_format("N M; G[N][M]", '1 <= N, M <= 900; N * M <= 900; G in "01"')
    shapes = {(d["N"], d["M"]) for d in (made(format, name) for name, _ in large_styles(format))}
    assert {(30, 30), (1, 900), (900, 1)} <= shapes


@pytest.mark.parametrize(
    ("format", "where"),
    [
        ("N; A[N]", "N <= 3000; 1 <= A <= 10^9; A % 10 == 1; distinct(A)"),
        ("N; A[N]", "N <= 3000; 0 <= A <= 9; count(A, 0) == 1"),
        ("N; A[N]", "N <= 10^5; 1 <= A <= 10^9; sum(A) <= 3000"),
        ("N; A[N]", "N <= 3000; A in {0, 1}; sum(A) == 10"),
        ("N; [N] x y", "N <= 10^5; 1 <= x <= 50; 1 <= y <= 60; distinct(x, y)"),
        ("V N; [N] u v", "V <= 78; N <= 3000; 1 <= u < v <= V; distinct(u, v)"),
        ("V N; [N] u v", "2 <= V <= 99; N <= 3000; 1 <= u, v <= V; u + v <= V"),
    ],
)
def test_tight_constraints_hold_at_full_size(format, where):
    format = parse_format(format, f"N >= 1; {where}")
    for name, _ in sized_styles(format)[:2]:
        assert made(format, f"largest, {name}")["N"] == 3000


def test_an_input_with_a_count_held_low_is_not_the_largest():
    format = parse_format("N M; A[N]; B[M]", "1 <= N, M <= 1000; 1 <= A, B <= 9")
    assert is_largest(format, measure(format, made(format, "largest, random")))
    assert not is_largest(format, measure(format, made(format, "large but for N")))


def test_rows_as_long_as_they_are_many_reach_the_largest_size():
    format = parse_format("N; [N] row", '2 <= N <= 60; row in ".W"; len(row) == N')
    assert generate(format, Random(0), dict(large_styles(format))["largest, random"])["N"] == 60


def test_a_term_of_a_repeated_line_can_be_summed():
    format = parse_format("t; [t] n m", "1 <= t <= 100; 1 <= n, m <= 300; sum(n*m) <= 1000")
    assert is_readable(format, "2\n30 30\n10 10\n")
    assert not is_readable(format, "2\n30 30\n10 11\n")
    made(format, "largest, random")


@pytest.mark.parametrize(
    ("where", "repeats"), [("1 <= x <= 10^9", True), ("i <= x <= i + 10^5", False)]
)
def test_very_many_test_cases_repeat_only_where_their_place_does_not_matter(where, repeats):
    limits = "1 <= T <= 9000; 1 <= N <= 20000; sum(N) <= 20000; 1 <= A <= 9"
    format = parse_format("T; [T] { N x; A[N] }", f"{limits}; {where}")
    data = generate(format, Random(1), dict(large_styles(format))["every count high"])
    (records,) = (value for value in data.values() if isinstance(value, list))
    assert (len({*map(id, records)}) < 9000) is repeats
    assert sum(record["N"] for record in records) == 20000
    assert read(format, write(format, data)) == data
