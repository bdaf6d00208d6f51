"""The bundled references against brute forces, and the problems' checkers and drawings."""

import io
import os
import runpy
import sys
from contextlib import redirect_stdout
from functools import cache
from itertools import combinations, islice
from pathlib import Path
from random import Random

import pytest

from judge.drawing import Graph
from tests.bundled import brute

ROOT = Path(__file__).parents[2]
REFERENCES = {"14923": "bfs.py", "22944": "labels.py", "dijkstra": "heap.py", "11779": "heap.py"}
RAIN_CASES = int(os.environ.get("JUDGE_RAIN_CASES", "3000"))


@cache
def hook(problem, file, name):
    return runpy.run_path(str(ROOT / "generators" / problem / file))[name]


def check(problem, text, output, answer):
    return hook(problem, "checker.py", "check")(text, output, answer)


def draw(problem, text, expected="", output=""):
    return hook(problem, "draw.py", "draw")(text, expected, output)


@cache
def compiled_reference(problem):
    path = ROOT / "solutions" / problem / REFERENCES[problem]
    return compile(path.read_text(encoding="utf-8"), str(path), "exec")


def reference(problem, text):
    """Runs in this process: thousands of interpreter starts would take minutes."""
    real_stdin, sys.stdin = sys.stdin, io.TextIOWrapper(io.BytesIO(text.encode()))
    try:
        with redirect_stdout(io.StringIO()) as output:
            exec(compiled_reference(problem), {"__name__": "__main__"})
    finally:
        sys.stdin = real_stdin
    return output.getvalue()


def lines(*rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def random_maze(random):
    n, m, density = random.randint(2, 7), random.randint(2, 7), random.uniform(0.2, 0.8)
    cells = [[int(random.random() < density) for _ in range(m)] for _ in range(n)]
    ends = [divmod(index, m) for index in random.sample(range(n * m), 2)]
    for row, column in ends:
        cells[row][column] = 0
    return lines((n, m), *((row + 1, column + 1) for row, column in ends), *cells)


def rain_inputs(random):
    """Distinct grids rich in umbrellas, each at the healths where its answer changes."""
    seen = set()
    while True:
        n, durability = random.randint(4, 7), random.randint(1, 5)
        marks = "SE" + "U" * random.choice([1, 2, 2, 3, 3, 4, 4, 5, 6, 8, 10])
        cells = random.sample(marks.ljust(n * n, "."), n * n)
        start, goal = divmod(cells.index("S"), n), divmod(cells.index("E"), n)
        distance = abs(start[0] - goal[0]) + abs(start[1] - goal[1])
        if distance < n - 1:
            continue
        rows = [["".join(cells[row * n : row * n + n])] for row in range(n)]
        texts = [lines((n, health, durability), *rows) for health in range(1, distance + 1)]
        answers = [reference("22944", text) for text in texts]
        for i, text in enumerate(texts):
            if len(set(answers[max(0, i - 1) : i + 2])) > 1 and text not in seen:
                seen.add(text)
                yield text


def random_undirected(random):
    n = random.randint(2, 8)
    pairs = {(random.randrange(1, v), v) for v in range(2, n + 1)}
    pairs |= {pair for pair in combinations(range(1, n + 1), 2) if random.random() < 0.4}
    edges = [(*random.sample(pair, 2), random.randint(1, 6)) for pair in sorted(pairs)]
    return lines((n, len(edges)), *edges, random.sample(range(1, n + 1), 2))


def random_directed(random):
    n = random.randint(1, 7)
    walk = random.choices(range(1, n + 1), k=random.randint(2, 20))
    edges = [(walk[i - 1], walk[i], random.randint(0, 4)) for i in range(1, len(walk))]
    random.shuffle(edges)
    return lines([n], [len(edges)], *edges, (walk[0], walk[-1]))


def test_maze_reference_agrees_with_removing_each_wall():
    random = Random(1)
    for _ in range(500):
        text = random_maze(random)
        assert reference("14923", text) == brute.solve_14923(text), text


def test_rain_reference_agrees_with_the_full_state_search():
    for text in islice(rain_inputs(Random(2)), RAIN_CASES):
        assert reference("22944", text) == brute.solve_22944(text), text


@pytest.mark.parametrize(
    ("problem", "generate", "solve"),
    [
        ("dijkstra", random_undirected, brute.solve_dijkstra),
        ("11779", random_directed, brute.solve_11779),
    ],
)
def test_route_reference_prints_a_route_as_cheap_as_bellman_ford(problem, generate, solve):
    random = Random(3)
    for _ in range(500):
        text = generate(random)
        assert check(problem, text, reference(problem, text), solve(text)) is None, text


@pytest.mark.parametrize("problem", REFERENCES)
def test_sample_answers_agree_with_the_brute_force(problem):
    samples = sorted((ROOT / "generators" / problem / "samples").glob("*.in"))
    assert samples
    for sample in samples:
        answer = getattr(brute, f"solve_{problem}")(sample.read_text())
        assert sample.with_suffix(".out").read_text().startswith(answer), sample.name


# Two cheapest routes from 1 to 4, a dearer direct edge, and no edge between 2 and 3.
SQUARE = "4 5\n1 2 1\n4 2 2\n1 3 2\n3 4 1\n1 4 9\n1 4\n"
SQUARE_ANSWER = "3\n1 2 4\n"
# Likewise, but one-way, with parallel edges from 1 to 2 and a free loop at 3.
ONE_WAY = "4\n8\n1 2 5\n1 2 1\n1 2 7\n2 4 2\n1 3 2\n3 3 0\n3 4 1\n1 4 9\n1 4\n"
ONE_WAY_ANSWER = "3\n3\n1 2 4\n"
GARBAGE = ["", " \n", "no", "3 3 1 ２ 4", "3 3 1 ² 4", "3 3 1\xa02 4", "9" * 5000 + " 2 1 4", "\0"]


@pytest.mark.parametrize("output", [SQUARE_ANSWER, "3\n1 3 4\n", "3\r\n1 3 4 \r\n\r\n"])
def test_dijkstra_checker_accepts_any_cheapest_route(output):
    assert check("dijkstra", SQUARE, output, SQUARE_ANSWER) is None


@pytest.mark.parametrize("output", [ONE_WAY_ANSWER, "3\n3\n1 3 4\n", "3\n4\n1 3 3 4\n"])
def test_11779_checker_accepts_any_cheapest_route(output):
    assert check("11779", ONE_WAY, output, ONE_WAY_ANSWER) is None


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("3", "a distance and then a route"),
        ("3.0\n1 2 4", "holds '3.0'"),
        ("3\n1 2 4\ndone", "holds 'done'"),
        ("3\n4 2 1", "starts at 4, not at 1"),
        ("3\n1 2", "ends at 2, not at 4"),
        ("3\n1 2 4 0", "goes on after the route reaches 4"),
        ("3\n1 2 3 4", "from 2 to 3, but no edge"),
        ("3\n1 -7 4", "from 1 to -7, but no edge"),
        ("3\n1 4", "printed is 3, but the route's edges add up to 9"),
        ("4\n1 2 4", "printed is 4, but the route's edges add up to 3"),
        ("9\n1 4", "costs 9, but the cheapest costs 3"),
    ],
)
def test_dijkstra_checker_says_what_is_wrong(output, message):
    assert message in check("dijkstra", SQUARE, output, SQUARE_ANSWER)


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("3\n0", "a count of vertices and then a route"),
        ("3\n2\n1 2 4", "count printed is 2, but the route after it has length 3"),
        ("3\n3\n1 2 4 4", "count printed is 3, but the route after it has length 4"),
        ("3\n3\n4 2 1", "starts at 4, not at 1"),
        ("1\n2\n1 2", "ends at 2, not at 4"),
        ("3\n4\n1 2 1 4", "from 2 to 1, but no edge"),
        ("7\n3\n1 2 4", "printed is 7, but the route's cheapest edges add up to 3"),
        ("9\n2\n1 4", "costs 9, but the cheapest costs 3"),
    ],
)
def test_11779_checker_says_what_is_wrong(output, message):
    assert message in check("11779", ONE_WAY, output, ONE_WAY_ANSWER)


@pytest.mark.parametrize("output", GARBAGE, ids=range(len(GARBAGE)))
@pytest.mark.parametrize(
    ("problem", "text", "answer"),
    [("dijkstra", SQUARE, SQUARE_ANSWER), ("11779", ONE_WAY, ONE_WAY_ANSWER)],
    ids=["dijkstra", "11779"],
)
def test_garbage_is_rejected_briefly_and_left_undrawn(problem, text, answer, output):
    assert 0 < len(check(problem, text, output, answer)) < 120
    graph, *_ = draw(problem, text, answer, output)
    assert graph.routes["expected route (costs 3)"] == [1, 2, 4]
    assert all(1 <= vertex <= 4 for route in graph.routes.values() for vertex in route)


def test_checkers_blame_an_answer_that_the_output_beats():
    with pytest.raises(ValueError, match="costs 3, less than the answer's 9"):
        check("dijkstra", SQUARE, SQUARE_ANSWER, "9\n1 4\n")
    with pytest.raises(ValueError, match="costs 3, less than the answer's 9"):
        check("11779", ONE_WAY, ONE_WAY_ANSWER, "9\n2\n1 4\n")


def as_text(grid):
    return ["".join(cell.text for cell in row) for row in grid.rows]


def test_maze_drawing_shows_the_route_and_the_broken_wall():
    grid, caption = draw("14923", "4 2\n1 2\n4 2\n0 0\n0 1\n0 1\n1 0\n")
    assert as_text(grid) == ["↓S", "↓#", "→*", "#E"]
    assert [cell.text for cell, _ in grid.legend] == ["S", "E", "#", "↓", "*"]
    assert caption == "The best route takes 5 moves and breaks the wall at (3, 2)."


def test_maze_drawing_has_as_many_moves_as_the_answer():
    random = Random(4)
    for _ in range(200):
        text = random_maze(random)
        grid, caption = draw("14923", text)
        drawn = sum(cell.role in ("route", "special") for row in grid.rows for cell in row)
        moves = -1 if "no route" in caption else drawn + 1
        assert moves == int(reference("14923", text)), text


def test_rain_drawing_lists_health_and_umbrella_at_each_step():
    grid, table = draw("22944", "4 1 3\nUS.E\n....\n....\n....\n")
    assert [cell.text for cell in grid.rows[0]] == ["U→", "S←→", "→", "E"]
    assert as_text(grid)[1:] == ["....", "....", "...."]
    assert table.rows == [
        ["0", "(1, 2)", "1", "-", "start"],
        ["1", "(1, 1)", "1", "2", "takes an umbrella"],
        ["2", "(1, 2)", "1", "1", ""],
        ["3", "(1, 3)", "1", "-", ""],
        ["4", "(1, 4)", "1", "-", "exit"],
    ]


def moves_by_arrows(grid):
    """Walk as a reader does: from S to E, taking each cell's arrows in turn."""
    texts = {(r, c): cell.text for r, row in enumerate(grid.rows) for c, cell in enumerate(row)}
    arrows = {place: list(text.lstrip("SEU.")) for place, text in texts.items()}
    steps = {"→": (0, 1), "↓": (1, 0), "←": (0, -1), "↑": (-1, 0)}
    place, moves = next(place for place, text in texts.items() if text[0] == "S"), 0
    while texts[place] != "E":
        down, right = steps[arrows[place].pop(0)]
        place, moves = (place[0] + down, place[1] + right), moves + 1
    assert not any(arrows.values())
    return moves


def test_rain_drawing_shows_a_shortest_walk_that_survives():
    for text in islice(rain_inputs(Random(5)), 300):
        grid, walk = draw("22944", text)
        answer = reference("22944", text).strip()
        if answer == "-1":
            assert walk == "No walk reaches the exit alive."
        else:
            assert walk.rows[-1][0] == str(moves_by_arrows(grid)) == answer, text
            assert all(int(health) > 0 for _, _, health, _, _ in walk.rows), text


def test_route_drawings_give_real_costs_and_missing_edges():
    assert draw("dijkstra", "2 1\n2 1 7\n1 2\n", "7\n1 2\n", "7\n1 1 2\n") == [
        Graph(
            [(2, 1, "7")],
            routes={
                "expected route (costs 7)": [1, 2],
                "printed route (no edge between 1 and 1)": [1, 1, 2],
            },
        )
    ]
    (graph,) = draw("11779", ONE_WAY, ONE_WAY_ANSWER, "3\n2\n1 4\n")
    assert graph.directed
    assert list(graph.routes) == ["expected route (costs 3)", "printed route (costs 9)"]


@pytest.mark.parametrize("problem", REFERENCES)
def test_large_inputs_are_not_drawn(problem):
    family = hook(problem, "worst.py", "FAMILIES")[0]
    assert draw(problem, family(50)) == []
