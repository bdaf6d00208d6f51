"""Draws the maze with a best route and the wall that it breaks."""

from collections import deque
from itertools import pairwise

from judge.drawing import Cell, Grid, Picture

MAX_SIDE = 40

START = Cell("S", "start")
EXIT = Cell("E", "goal")
WALL = Cell("#", "wall")
OPEN = Cell(".")
BROKEN = Cell("*", "special")
ARROWS = {(0, 1): "→", (1, 0): "↓", (0, -1): "←", (-1, 0): "↑"}

Place = tuple[int, int]
State = tuple[Place, int]  # where the walker is, and how many walls it has broken


def best_route(walls: dict[Place, int], start: Place, goal: Place) -> list[Place]:
    """A shortest route, without the wand if that is as short. Empty if there is none."""
    routes: dict[State, list[Place]] = {(start, 0): [start]}
    queue = deque(routes)
    while queue:
        (row, column), broken = state = queue.popleft()
        for down, right in ARROWS:
            place = (row + down, column + right)
            if place not in walls:
                continue
            following = (place, broken + walls[place])
            if following[1] <= 1 and following not in routes:
                routes[following] = [*routes[state], place]
                queue.append(following)
    arrivals = [routes[goal, broken] for broken in (0, 1) if (goal, broken) in routes]
    return min(arrivals, key=len, default=[])


def describe(route: list[Place], broken: Place | None) -> str:
    if not route:
        return "There is no route, even with the wand."
    moves = "1 move" if len(route) == 2 else f"{len(route) - 1} moves"
    if broken is None:
        return f"The best route takes {moves} and needs no wand."
    return f"The best route takes {moves} and breaks the wall at {broken}."


def draw(input: str, expected: str, output: str) -> list[Picture]:
    *header, body = input.split(maxsplit=6)
    n, m, hx, hy, ex, ey = map(int, header)
    if max(n, m) > MAX_SIDE:
        return []
    walls = {(i // m + 1, i % m + 1): int(cell) for i, cell in enumerate(body.split())}
    route = best_route(walls, (hx, hy), (ex, ey))
    broken = next((place for place in route if walls[place]), None)

    cells = {place: WALL if wall else OPEN for place, wall in walls.items()}
    for here, there in pairwise(route):
        arrow = ARROWS[there[0] - here[0], there[1] - here[1]]
        cells[here] = BROKEN if here == broken else Cell(arrow, "route")
    cells[hx, hy], cells[ex, ey] = START, EXIT

    shown = cells.values()
    legend = [(START, "start"), (EXIT, "exit")]
    legend += [(WALL, "wall")] if WALL in shown else []
    legend += [(cell, "best route") for cell in shown if cell.role == "route"][:1]
    legend += [(BROKEN, "wall broken")] if broken else []
    rows = [[cells[row, column] for column in range(1, m + 1)] for row in range(1, n + 1)]
    return [Grid(rows, legend), describe(route, broken)]
