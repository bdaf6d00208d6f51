"""How small realistic failures become, and at what cost."""

from collections import deque
from heapq import heappop, heappush
from random import Random

import pytest

from judge.format.generating.generate import generate
from judge.format.generating.style import Style
from judge.format.parse import parse_format
from judge.format.text import read, write
from judge.shrink import shrink
from tests.bundled.brute import neighbours, solve_14923, solve_22944, solve_dijkstra
from tests.format.cookbook import parsed


class Counted:
    def __init__(self, fails):
        self.fails, self.calls, self.characters = fails, 0, 0

    def __call__(self, texts):
        self.calls += len(texts)
        self.characters += sum(map(len, texts))
        return [self.fails(text) for text in texts]


def numbers(text):
    return list(map(int, text.split()))


def first_failing(format, fails, seed, size=60):
    rng = Random(seed)
    texts = (write(format, generate(format, rng, Style(size))) for _ in range(5000))
    return next(filter(fails, texts))


def wrong_maze(state=lambda cell, used: (cell, used), wands=1, moves=neighbours):
    def fails(text):
        _, m, hx, hy, ex, ey, *cells = numbers(text)
        walls = {(k // m + 1, k % m + 1): wall for k, wall in enumerate(cells)}
        queue, seen = [((hx, hy), 0, 0)], {state((hx, hy), 0)}
        for cell, used, steps in queue:
            if cell == (ex, ey):
                return steps != int(solve_14923(text))
            for near in filter(walls.__contains__, moves(*cell)):
                if (spent := used + walls[near]) <= wands and state(near, spent) not in seen:
                    seen.add(state(near, spent))
                    queue.append((near, spent, steps + 1))
        return int(solve_14923(text)) != -1

    return fails


@pytest.mark.parametrize("seed", range(4))
def test_the_missing_wand_dimension_ends_at_eight_cells_with_a_proof(seed):
    format, fails = parsed("14923"), wrong_maze(state=lambda cell, used: cell)
    counted = Counted(fails)
    shrunk = shrink(format, first_failing(format, fails, seed), counted)
    data = read(format, shrunk.text)
    assert (data["N"] * data["M"], shrunk.minimal) == (8, True)
    assert counted.calls < 2500


@pytest.mark.parametrize(
    "fails",
    [
        wrong_maze(wands=0),
        wrong_maze(wands=2),
        wrong_maze(moves=lambda *cell: neighbours(*cell)[:3]),
        wrong_maze(state=lambda cell, used: (cell[0] * 5 + cell[1], used)),
    ],
    ids=["no wand", "two wands", "never left", "short stride"],
)
def test_other_maze_mistakes_need_little_effort(fails):
    format = parsed("14923")
    for seed in range(3):
        shrunk = shrink(format, first_failing(format, fails, seed), Counted(fails), effort=200)
        data = read(format, shrunk.text)
        assert data["N"] * data["M"] <= 12


def prunes_by_sum(text):
    _, health, durability, *rows = text.split()
    grid = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
    start = next(place for place in grid if grid[place] == "S")
    best, queue = {start: int(health)}, deque([(start, int(health), 0, 0)])
    while queue:
        place, health, umbrella, moves = queue.popleft()
        for near in filter(grid.__contains__, neighbours(*place)):
            if grid[near] == "E":
                return moves + 1 != int(solve_22944(text))
            cover = int(durability) if grid[near] == "U" else umbrella
            left = (health, cover - 1) if cover else (health - 1, 0)
            if left[0] and sum(left) > best.get(near, 0):
                best[near] = sum(left)
                queue.append((near, *left, moves + 1))
    return int(solve_22944(text)) != -1


def test_health_and_grid_shrink_together():
    rows = [".U....E..", "." * 9, "U........", *["." * 9] * 3, ".S.......", *["." * 9] * 2]
    start = "\n".join(["9 7 3", *rows, ""])
    assert prunes_by_sum(start)
    shrunk = shrink(parsed("22944"), start, Counted(prunes_by_sum), effort=1500)
    assert int(shrunk.text.split()[0]) <= 6


def final_when_pushed(text):
    _, _, *cells, source, target = numbers(text)
    edges = list(zip(cells[::3], cells[1::3], cells[2::3], strict=True))
    edges += [(v, u, w) for u, v, w in edges]
    costs, heap = {source: 0}, [(0, source)]
    while heap:
        cost, vertex = heappop(heap)
        for u, v, w in edges:
            if u == vertex and v not in costs:
                costs[v] = cost + w
                heappush(heap, (cost + w, v))
    return costs[target] != int(solve_dijkstra(text))


@pytest.mark.parametrize("seed", range(4))
def test_a_connected_graph_contracts_to_a_triangle(seed):
    format = parsed("dijkstra")
    start = first_failing(format, final_when_pushed, seed, size=200)
    shrunk = shrink(format, start, Counted(final_when_pushed), effort=0)
    assert shrunk.text.startswith("3 3\n")


def has_a_fork(text):
    ends = numbers(text)[1:]
    return any(ends.count(vertex) >= 3 for vertex in ends)


ARRAY = ("N; A[N]", "1 <= N <= 10^5; 1 <= A <= 10^9")


@pytest.mark.parametrize(
    ("spec", "start", "fails", "smallest"),
    [
        (ARRAY, "3\n5 987654321 7\n", lambda t: max(numbers(t)) > 123456, "1\n123457\n"),
        (ARRAY, "3\n777 5 777\n", lambda t: len({*numbers(t)[1:]}) < numbers(t)[0], "2\n1 1\n"),
        (ARRAY, "4\n10 20 30 40\n", lambda t: sum(numbers(t)[1:]) == 100, "1\n100\n"),
        (
            ("A B", "1 <= A, B <= 10^18"),
            "900000000000000007 900000000000000000\n",
            lambda t: numbers(t)[0] - numbers(t)[1] == 7,
            "8 1\n",
        ),
        (("A", "0 <= A < 10^1000"), "7" * 999, lambda t: int(t) >= 2**64, f"{2**64}\n"),
        (
            ("N; P[N]", "1 <= N <= 99; permutation(P)"),
            "6\n2 6 1 4 5 3\n",
            lambda t: (p := numbers(t)[1:]) not in (sorted(p), sorted(p)[::-1]) and p[-1] > p[0],
            "3\n1 3 2\n",
        ),
        (
            ("S", 'S in "()"; 1 <= len(S) <= 99'),
            "(()((())()))\n",
            lambda t: t.count("(") == t.count(")") and "(((" in t and t[0] == "(",
            "((()))\n",
        ),
        (
            ("N; [N-1] u v", "1 <= N <= 99; 1 <= u, v <= N; tree(u, v)"),
            "7\n1 2\n2 3\n3 4\n4 5\n4 6\n6 7\n",
            has_a_fork,
            "4\n1 2\n1 3\n1 4\n",
        ),
        (
            ("N; g[N][N]", '1 <= N <= 99; g in ".#"'),
            "5\n...##\n.....\n.....\n.....\n.....\n",
            lambda t: "##" in t,
            "2\n##\n..\n",
        ),
    ],
    ids=["threshold", "equal", "sum", "difference", "long", "order", "brackets", "tree", "square"],
)
def test_the_descent_alone_reaches_the_simplest_input(spec, start, fails, smallest):
    assert fails(start)
    assert shrink(parse_format(*spec), start, Counted(fails), effort=0).text == smallest


def maze(rows):
    return f"{len(rows)} {len(rows[0])}\n1 1\n1 2\n" + "".join(" ".join(r) + "\n" for r in rows)


def test_a_failure_planted_in_a_large_maze_costs_a_few_full_runs():
    rows = ["0" * 400] * 400
    rows[199] = "0" * 198 + "1011" + "0" * 198
    start, counted = maze(rows), Counted(lambda text: "1 0 1 1" in text)
    assert len(shrink(parsed("14923"), start, counted, effort=0).text.split()) == 6 + 8
    assert counted.characters < 10 * len(start)


def test_it_gives_up_on_a_large_input_that_cannot_shrink():
    start = maze(["0" * 500, "01" * 250] * 250)
    counted = Counted(lambda text: False)
    assert shrink(parsed("14923"), start, counted, effort=0).text == start
    assert counted.characters < 20 * len(start)


def test_a_size_threshold_is_found_exactly():
    start = "5000\n" + "7 " * 5000
    counted = Counted(lambda text: len(text.split()) > 1235)
    shrunk = shrink(parse_format(*ARRAY), start, counted, effort=0)
    assert numbers(shrunk.text) == [1235] + [1] * 1235
