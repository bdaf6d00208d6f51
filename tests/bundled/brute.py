"""Slow, literal solvers for the bundled problems, sharing no method with their references."""

from collections import deque
from math import inf


def neighbours(row, column):
    return (row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)


def solve_14923(text):
    """Removes each wall in turn and floods what is left."""
    _, m, hx, hy, ex, ey, *cells = map(int, text.split())
    walls = {(i // m + 1, i % m + 1): cell for i, cell in enumerate(cells)}
    floor = {place for place, wall in walls.items() if not wall}

    def flood(passable):
        reached, moves = {(hx, hy)}, 0
        while (ex, ey) not in reached:
            wider = reached | ({near for p in reached for near in neighbours(*p)} & passable)
            if wider == reached:
                return inf
            reached, moves = wider, moves + 1
        return moves

    best = min([flood(floor), *(flood(floor | {wall}) for wall in walls.keys() - floor)])
    return f"{-1 if best == inf else best}\n"


def solve_22944(text):
    """Breadth-first search over (cell, health, durability, umbrellas taken), with no pruning."""
    _, full_health, full_durability, *rows = text.split()
    grid = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
    start = next(place for place, cell in grid.items() if cell == "S")
    moves = {(start, int(full_health), 0, frozenset()): 0}
    queue = deque(moves)
    while queue:
        state = queue.popleft()
        for place in neighbours(*state[0]):
            if place not in grid:
                continue
            if grid[place] == "E":
                return f"{moves[state] + 1}\n"
            _, health, durability, taken = state
            if grid[place] == "U" and place not in taken:
                durability, taken = int(full_durability), taken | {place}
            if durability > 0:
                durability -= 1
            else:
                health -= 1
            following = (place, health, durability, taken)
            if health > 0 and following not in moves:
                moves[following] = moves[state] + 1
                queue.append(following)
    return "-1\n"


def cheapest_cost(text, *, directed):
    """Bellman-Ford."""
    n, _, *numbers, source, target = map(int, text.split())
    edges = list(zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True))
    if not directed:
        edges += [(v, u, weight) for u, v, weight in edges]
    cost = [inf] * (n + 1)
    cost[source] = 0
    for _ in range(n - 1):
        for u, v, weight in edges:
            cost[v] = min(cost[v], cost[u] + weight)
    return f"{cost[target]}\n"


def solve_dijkstra(text):
    """The distance alone, without a route."""
    return cheapest_cost(text, directed=False)


def solve_11779(text):
    """The cost alone, without a route."""
    return cheapest_cost(text, directed=True)
