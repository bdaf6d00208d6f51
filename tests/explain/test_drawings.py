"""What is drawn from a format, as the terminal and the page show it."""

from random import Random

import pytest
from rich.cells import cell_len

from judge.drawing import Graph, Grid, Intervals, Plane, Table, Tree
from judge.explain.drawings.described import described_drawing
from judge.format.generating.generate import generate
from judge.format.generating.style import Style
from judge.format.parse import parse_format
from judge.format.text import write
from judge.problems.problem import CaseFile, Problem
from judge.report.html.pages import write_stress_page
from judge.report.terminal.layout import indented
from judge.report.terminal.lines import plain
from judge.report.terminal.pictures import picture_lines
from judge.report.text_pictures.pictures import pictures_text
from judge.results import Shrinking
from judge.values import replace
from tests.cli.desk import Desk
from tests.format.cookbook import bundled, examples, recipes
from tests.report.browser import parse
from tests.report.reports import outcome, replay, report, wrong

BOOK = recipes() | bundled()
EDGES = "1 <= N, M <= 99; 1 <= u, v <= N"
KINDS = BOOK["Queries of several kinds"]
# Shapes that the cookbook lacks.
MORE = {
    "bare arrays": ("N M; u[M] v[M]", EDGES),
    "values": ("N M S; C[N]; [M] u v w", f"{EDGES}; 1 <= S <= N; |C|, |w| <= 10^18"),
    "words on edges": ("N M; [M] u v c", f'{EDGES}; c in "가-힣"; len(c) <= 30'),
    "weighted tree": (
        "N; C[N]; [N-1] u v w",
        "1 <= N <= 99; 1 <= u, v <= N; 0 <= C, w <= 10^18; tree(u, v)",
    ),
    "binary": (
        "N; [N] v l r",
        '1 <= N <= 26; 1 <= v <= N; 0 <= l, r <= N; named(v, l, r) == ".A-Z"; binary_tree(v, l, r)',
    ),
    "parents": ("N; P[N]; x", "1 <= N <= 50; -1 <= P < N; parents(P); 0 <= x < N"),
    "rows": (
        "H W; sr sc; [H] S",
        '1 <= H, W <= 50; 0 <= sr < H; 0 <= sc < W; S in ".#"; len(S) == W',
    ),
    "cells": ("H W K; [K] r c", "1 <= H, W <= 10^9; 0 <= K <= 99; 1 <= r <= H; 1 <= c <= W"),
    "far points": ("N; x[N]; y[N]", "0 <= N <= 99; |x|, |y| <= 10^18"),
    "far intervals": ("N; [N] s e w", "0 <= N <= 99; -10^18 <= s <= e <= 10^18; 1 <= w <= 9"),
    "queries in cases": (
        "T; [T] { N Q; [Q] 1 x | 2 x }",
        "0 <= T <= 9; 1 <= N <= 9; 0 <= Q <= 9; 1 <= x <= N",
    ),
}


def drawn(description, input, answer=None, output="", samples=(), **fields):
    failure = wrong(output.encode(), (answer or "").encode(), input=input.encode(), **fields)
    if answer is None:
        failure = replace(failure, answer=None, difference=None)
    cases = tuple(CaseFile("sample", None, written=each) for each in samples)
    problem = Problem("p", format=parse_format(*description), samples=cases)
    return described_drawing(problem, failure)


def body(description, input):
    """The lines of its one picture, without the caption."""
    (picture,) = drawn(description, input)
    return pictures_text([replace(picture, caption="")]).splitlines()


def table(*arguments, **fields):
    tables = [each for each in drawn(*arguments, **fields) if isinstance(each, Table)]
    return tables[0].rows if tables else None


def test_a_grid_marks_the_named_cells_and_keeps_their_values():
    assert body(BOOK["14923"], "2 3\n1 2\n2 3\n0 0 1\n0 1 0\n") == [
        "     1  2  3",
        "1 │  0 H0  1",
        "2 │  0  1 E0",
        "",
        "H row Hx = 1, column Hy = 2   E row Ex = 2, column Ey = 3",
    ]


def test_a_grid_counts_as_its_coordinates_do():
    assert body(MORE["rows"], "2 2\n1 0\n.#\n..\n")[:3] == ["     0  1", "0 │  .  #", "1 │ S.  ."]


@pytest.mark.parametrize(
    ("format", "where", "input", "marked"),
    [
        ("H W; x y; g[H][W]", "1 <= x <= W; 1 <= y <= H", "2 2\n2 1", [(0, 1)]),
        ("H; x y; g[H][H]", "1 <= x, y <= H; g[y][x] == 0", "2\n2 1", [(0, 1)]),
        ("H; c r; g[H][H]", "1 <= r, c <= H", "2\n2 1", [(0, 1)]),
        ("H; K L; g[H][H]", "1 <= K, L <= H", "2\n2 1", []),
        ("H W K L; g[H][W]", "1 <= K <= H; 1 <= L <= W", "2 2 2 1", []),
        (
            "H K; [K] x y; g[H][H]",
            "1 <= K <= 9; 1 <= x, y <= H",
            "2 2\n1 2\n2 2",
            [(0, 1), (1, 1)],
        ),
    ],
)
def test_which_values_are_a_row_and_a_column(format, where, input, marked):
    sizes = "1 <= H, W <= 9" if "W" in format else "1 <= H <= 9"
    (grid,) = drawn((format, f"{sizes}; g in {{0, 1}}; {where}"), f"{input}\n0 0\n0 0\n")
    cells = ((r, c, cell) for r, row in enumerate(grid.rows) for c, cell in enumerate(row))
    assert [(r, c) for r, c, cell in cells if cell.text != "0"] == marked


def test_cells_with_no_grid_are_marked_on_an_empty_one():
    assert body(MORE["cells"], "2 2 2\n1 1\n2 2\n")[:3] == ["    1 2", "1 │ A .", "2 │ . A"]


def test_a_tree_has_its_weights_and_values():
    assert body(MORE["weighted tree"], "4\n5 0 17 3\n1 2 6\n3 1 120\n2 4 1\n") == [
        "      1 C=5",
        " ┌────┴────┐",
        "(6)      (120)",
        " 2 C=0     3 C=17",
        " │",
        "(1)",
        " 4 C=3",
    ]


def test_a_binary_tree_shows_on_which_side_an_only_child_is():
    assert body(MORE["binary"], "2\nA . .\nB . A\n") == ["  B", "┌─┴─┐", "·   A"]


@pytest.mark.parametrize(
    ("description", "input", "lines"),
    [
        (MORE["parents"], "3\n1 -1 1\n2\n", ["  1", "┌─┴─┐", "0   2 x"]),
        (BOOK["A tree by parents"], "3\n1 1\n", ["  1", "┌─┴─┐", "2   3"]),
        (("n; a[2..n]", "2 <= n <= 9; 1 <= a_i < i"), "3\n1 2\n", ["1", "│", "2", "│", "3"]),
        (("N; p[N]", "1 <= N <= 9; 0 <= p_i < i"), "2\n0 1\n", ["1", "│", "2"]),
        (("N; p[N]", "1 <= N <= 9; -1 <= p < N"), "2\n1 -1\n", ["1", "│", "0"]),
        (("N; par[N]", "1 <= N <= 9; 0 <= par <= N"), "2\n2 0\n", ["2", "│", "1"]),
    ],
)
def test_an_array_of_parents_is_a_tree(description, input, lines):
    assert body(description, input) == lines


def test_a_tree_that_is_too_wide_is_an_outline():
    star = "25\n" + "".join(f"1 {v}\n" for v in range(2, 26))
    assert body(BOOK["A tree"], star) == ["1", *(f"├ {v}" for v in range(2, 25)), "└ 25"]


def test_a_graph_has_loops_parallel_edges_and_named_and_isolated_vertices():
    assert body(BOOK["11779"], "3\n4\n1 2 5\n1 2 7\n2 2 3\n2 1 10\n1 2\n") == [
        " ┌─────10─────┐",
        " │ ┌───7────┐ │",
        " │ │ ┌─5──┐ │ │ ┌3┐",
        " ↓ │ │    ↓ ↓ │ │ ↓",
        "[  1  ]  [    2    ]  [3]",
        " A        B",
    ]


@pytest.mark.parametrize(
    ("where", "directed"),
    [
        ("", None),
        ("simple(u, v)", None),
        ("u < v", None),
        ("dag(u, v) or N > 1", None),
        ("connected(u, v)", False),
        ("dag(u, v)", True),
        ("connected(u, v); reachable(u, v, 1, N)", True),
    ],
)
def test_a_direction_is_claimed_only_where_it_is_given(where, directed):
    (graph,) = drawn(("N M; [M] u v", f"{EDGES}; {where}"), "3 3\n1 2\n2 3\n1 3\n")
    assert graph.directed is directed
    assert ("↓" in pictures_text([graph])) == bool(directed)
    assert ("does not say" in graph.caption) == (directed is None)


def test_two_arrays_are_edges_and_a_count_is_no_vertex():
    (graph,) = drawn(("N M K; u[M] v[M]", f"{EDGES}; 1 <= K <= N"), "3 2 2\n1 3 2 1\n")
    assert graph.edges == [(1, 2, ""), (3, 1, "")]
    assert [vertex.note for vertex in graph.vertices.values()] == ["", "", ""]


def test_ordered_ends_are_edges_by_their_names():
    (graph,) = drawn(("N M; [M] u v", "2 <= N, M <= 9; 1 <= u < v <= N"), "3 2\n1 3\n1 3\n")
    assert (graph.edges, list(graph.vertices)) == ([(1, 3, "")] * 2, [1, 2, 3])


def test_pairs_that_follow_a_graph_are_no_second_graph():
    format = ("N M; [N-1] a b; [M] u v", f"{EDGES}; 1 <= a, b <= N")
    assert [each.edges for each in drawn(format, "2 1\n1 2\n2 2\n")] == [[(1, 2, "")]]


def test_a_tangled_graph_is_listed():
    lines = body(MORE["values"], "3 13 1\n7 8 9\n" + "1 2 5\n" * 13)
    assert "".join(lines).count("1 ─(5)o 2") == 13
    assert lines[-1] == "1: S C=7    2: C=8    3: C=9 (no edges)"


def test_points_lie_on_a_lattice():
    assert body(BOOK["Distinct points"], "3\n0 0\n2 1\n1 0\n") == [
        "1 │ ·  ·  2",
        "0 │ 1  3  ·",
        "  └────────",
        "    0  1  2",
        "",
        "1 (0, 0)   2 (2, 1)   3 (1, 0)",
    ]


def test_points_far_apart_are_said_to_be_rounded():
    text = "\n".join(body(BOOK["Decimals"], "3\n0.5 0\n0.51 0\n99.99 0\n"))
    assert "0 │ *" in text and "2 (0.51, 0)" in text and "rounded" in text


def test_intervals_lie_over_a_line():
    assert body(BOOK["Intervals"], "2\n0 2\n2 3\n") == [
        "├───────────┤        0..2",
        "            ├─────┤  2..3",
        "┬─────┬─────┬─────┬",
        "0     1     2     3",
    ]
    (far,) = drawn(MORE["far intervals"], "2\n0 1000 7\n5 5 8\n")
    assert (far.ticks, far.spans) == (["0", "5", "1000"], [(0, 2, "0..1000  7"), (1, 1, "5..5  8")])
    assert "not to scale" in far.caption


def test_queries_stand_beside_their_answers():
    assert table(KINDS, "1 3\n5\n2 1 1\n1 1 8\n2 1 1\n", "5\n8\n", "5\n5\n") == [
        ["1", "2 1 1", "5", "5"],
        ["2", "1 1 8"],
        ["3", "2 1 1", "8", "5", "← first wrong"],
    ]


def test_kinds_that_the_counts_cannot_tell_apart_need_another_input():
    case = (KINDS, "1 2\n5\n1 1 8\n2 1 1\n", "8\n", "5\n")
    other = ("1 3\n5\n2 1 1\n1 1 8\n2 1 1\n", "5\n8\n")
    rows = [["1", "1 1 8"], ["2", "2 1 1", "8", "5", "← first wrong"]]
    assert table(*case) is None
    assert table(*case, samples=[other]) == rows
    original = Shrinking(other[0].encode(), 9, original_answer=other[1].encode())
    assert table(*case, shrinking=original) == rows


def test_counts_that_agree_by_chance_make_no_table():
    ranges = (BOOK["Range queries"], "2 2\n5 4\n1 2\n2 2\n", "9\n4\n", "9\n5\n")
    assert table(*ranges)
    assert table(*ranges, samples=[("2 1\n5 4\n1 2\n", "9\n4\n")]) is None
    assert table(BOOK["Distinct points"], "3\n2 0\n1 0\n0 0\n", "3\n2\n1\n", "3\n1\n2\n") is None
    assert table(("N M; [M] u v", EDGES), "3 3\n1 2\n2 3\n1 3\n", "0\n1\n1\n", "0\n1\n2\n") is None
    assert table(KINDS, "1 3\n5\n2 1 1\n1 1 8\n1 1 9\n", "9\n", "8\n") is None


def test_lines_that_follow_the_data_are_queries_if_no_other_count_fits():
    format = ("N M; A[N]; [M] i j", "1 <= N, M, A <= 9; 1 <= i <= j <= N")
    assert (
        table(format, "1 3\n5\n" + "1 1\n" * 3, "5\n5\n5\n", "5\n5\n0\n")[2][-1] == "← first wrong"
    )
    assert table(format, "3 3\n5 5 5\n" + "1 1\n" * 3, "5\n5\n5\n", "5\n5\n0\n") is None


@pytest.mark.parametrize("answer", ["2\n1 1\n2 2\n", "2\n1\n3\n", "YES\n1 1\n2 2\n"])
def test_a_list_with_a_heading_is_not_paired_with_as_many_lines_of_the_input(answer):
    format = (
        "q; [q] { t; n; [n] s }",
        't in "a-z"; s in "a-z"; 1 <= q, n <= 10; 1 <= len(t) <= 100; 1 <= len(s) <= 10',
    )
    assert table(format, "1\nabcd\n3\nab\nbcd\nc\n", answer, "-1\n") is None
    assert table(format, "1\nabcd\n3\nab\nbcd\nc\n", "0\n1\n2\n", "-1\n")


def test_an_output_with_other_lines_is_paired_only_while_it_is_right():
    case = (BOOK["Range queries"], "1 2\n5\n1 1\n1 1\n", "5\n5\n")
    assert table(*case, "debug\n5\n5\n") == [["1", "1 1", "5"], ["2", "1 1", "5"]]
    assert table(*case, "5\n")[1] == ["2", "1 1", "5", "(nothing)", "← first wrong"]


def test_of_many_test_cases_the_first_wrong_one_is_drawn():
    input = "4\n" + "2\n0 1\n2 1\n" * 4
    tree, cases = drawn(BOOK["A tree in each test case"], input, "1\n1\n1\n1\n", "1\n1\n0\n0\n")
    assert tree.caption.startswith("Case 3.")
    assert cases.rows[cases.marked] == ["3", "2 / 0 1 / 2 1", "1", "0", "← first wrong"]


def test_queries_within_test_cases_are_numbered_by_case():
    input = "2\n1 2\n1 1\n2 1\n1 2\n2 1\n2 1\n"
    rows = table(MORE["queries in cases"], input, "1\n2\n3\n", "1\n2\n4\n")
    assert [row[:3] for row in rows] == [
        ["1", "1 1"],
        ["1", "2 1", "1"],
        ["2", "2 1", "2"],
        ["2", "2 1", "3"],
    ]


@pytest.mark.parametrize(
    ("description", "input"),
    [
        *((BOOK[name], examples()[name]) for name in ("An array", "A permutation", "Strings")),
        (BOOK["One item a line"], examples()["One item a line"]),
        (BOOK["A list of words"], "2\nab\ncd\n"),
        (BOOK["A tree"], "3\n1 2\n1 2\n"),
        (BOOK["A tree"], "three\n"),
        (BOOK["A tree"], "40\n" + "".join(f"1 {v}\n" for v in range(2, 41))),
        (BOOK["A matrix"], "1 40\n" + "100 " * 40 + "\n"),
        (("N W; [N] a b", "1 <= N, W <= 9; 1 <= a, b <= W"), "2 3\n1 2\n2 3\n"),
        (("N M; [M] a b", "1 <= N, M <= 9; 1 <= a < b <= N"), "3 2\n1 2\n2 3\n"),
        (("N Q; [Q] a b", "1 <= N, Q <= 9; 1 <= a, b <= N"), "3 2\n1 2\n2 3\n"),
        (("N M; [M] t u v", f"{EDGES}; t in {{0, 1}}"), "3 2\n0 1 2\n1 2 3\n"),
        (("N; A[N]; B[N]", "1 <= N <= 9; 1 <= A, B <= N"), "2\n1 2\n2 1\n"),
        (("N; [N] x y z", "1 <= N, x, y, z <= 9"), "2\n1 2 3\n2 1 3\n"),
        (("T; [T] l r", "1 <= T <= 9; 1 <= l <= r <= 9"), "2\n1 2\n2 3\n"),
    ],
)
def test_nothing_is_drawn_that_adds_nothing_or_may_mislead(description, input):
    assert drawn(description, input) == []


def test_no_drawing_of_any_format_raises_or_passes_80_columns(tmp_path):
    random, kinds, outcomes = Random(1), set(), []
    for name, description in (BOOK | MORE).items():
        problem = Problem("p", format=parse_format(*description))
        for size in (4, 8, 12, 24, 48, 200):
            input = write(problem.format, generate(problem.format, random, Style(size))).encode()
            for count in (2, 3, 4) if size <= 12 else (3,):
                answer, output = (f"{sign * 30}\n".encode() * count for sign in "9\x1b")
                failure = wrong(output, answer, input=input)
                pictures = described_drawing(problem, failure)
                for picture in pictures:
                    kinds.add(type(picture))
                    lines = plain(indented(picture_lines(picture))).splitlines()
                    assert max(map(cell_len, lines), default=0) <= 80, (name, input)
            outcomes.append(outcome(failure=replace(failure, pictures=tuple(pictures))))
    assert kinds == {Grid, Tree, Graph, Plane, Intervals, Table, str}
    write_stress_page(report(*outcomes), replay, tmp_path / "page.html")
    page = parse((tmp_path / "page.html").read_text("utf-8"))
    labels = {each.attributes["aria-label"] for each in page.find_all("svg", role="img")}
    assert labels == {"grid", "tree", "graph", "points", "intervals"}


@pytest.fixture
def desk(tmp_path):
    """With a solution that crashes on a tree of three vertices."""
    desk = Desk(tmp_path)
    desk.write({"mine.py": "assert int(input()) < 3\n"})
    return desk


def test_the_command_draws_a_crash_in_the_terminal_the_page_and_the_json(desk, monkeypatch):
    line = "stress mine.py --format '{}' --where '{}' --stage tiny --jobs 1".format(*BOOK["A tree"])
    drawing = desk.json(line, 1)["results"][0]["failure"]["drawing"]
    assert drawing == "The tree, hung from vertex 1.\n\n  1\n┌─┴─┐\n2   3\n"
    assert "    1\n  ┌─┴─┐\n  2   3\n" in desk.run(f"{line} --html page.html", 1).stdout
    (tree,) = parse(desk.read("page.html")).find_all("svg", **{"aria-label": "tree"})
    assert sorted(vertex.text for vertex in tree.find_all(class_="vertex")) == ["1", "2", "3"]
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "    1\n  +-+-+\n  2   3\n" in desk.run(line, 1).stdout


@pytest.mark.parametrize(("returned", "drawing"), [("[]", None), ("['mine']", "mine\n")])
def test_a_problems_own_drawing_wins(desk, returned, drawing):
    toml = 'version = 1\nreference = "right.py"\nformat = "{}"\nwhere = "{}"\n'.format(
        *BOOK["A tree"]
    )
    desk.write({"generators/t/problem.toml": toml, "solutions/t/right.py": "print()\n"})
    desk.write({"generators/t/draw.py": f"def draw(input, expected, output): return {returned}\n"})
    failure = desk.json("stress t mine.py --stage tiny --jobs 1", 1)["results"][0]["failure"]
    assert failure["drawing"] == drawing
