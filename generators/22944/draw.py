"""Draws the grid with a best walk, and lists its health and umbrella at each step."""

from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import pairwise

from judge.drawing import COLUMNS, Cell, Grid, Picture, Table

MAX_SIDE = 40
MAX_NUMBERED_SIDE = 16
MAX_TABLE_ROWS = 16

MARKS = {
    "S": (Cell("S", "start"), "start"),
    "E": (Cell("E", "goal"), "exit"),
    "U": (Cell("U", "special"), "umbrella"),
}
ARROWS = {(0, 1): "→", (1, 0): "↓", (0, -1): "←", (-1, 0): "↑"}

Place = tuple[int, int]


@dataclass(frozen=True)
class Step:
    place: Place
    health: int
    umbrella: int
    event: str = ""


def best_stops(marks: dict[Place, str], health: int, durability: int) -> list[Place]:
    """The start, the umbrellas and the exit of a shortest walk. Empty if there is none."""
    start = next(place for place, mark in marks.items() if mark == "S")
    best_health = dict.fromkeys(marks, 0)
    heap = [(0, -health, [start])]
    while heap:
        moves, negated_health, stops = heappop(heap)
        here, health = stops[-1], -negated_health
        if marks[here] == "E":
            return stops
        if health <= best_health[here]:
            continue
        best_health[here] = health
        cover = durability - 1 if marks[here] == "U" else 0
        for there in marks:
            distance = abs(here[0] - there[0]) + abs(here[1] - there[1])
            left = health - max(0, distance - 1 - cover)
            if left > best_health[there]:
                heappush(heap, (moves + distance, -left, [*stops, there]))
    return []


def cells_along(stops: list[Place]) -> list[Place]:
    cells = stops[:1]
    for stop in stops[1:]:
        while cells[-1] != stop:
            row, column = cells[-1]
            if row != stop[0]:
                cells.append((row + (1 if row < stop[0] else -1), column))
            else:
                cells.append((row, column + (1 if column < stop[1] else -1)))
    return cells


def walk(cells: list[Place], marks: dict[Place, str], health: int, durability: int) -> list[Step]:
    untaken = {place for place, mark in marks.items() if mark == "U"}
    umbrella = 0
    steps = [Step(cells[0], health, umbrella, "start")]
    for place in cells[1:-1]:
        event = ""
        if place in untaken:
            untaken.remove(place)
            umbrella, event = durability, "takes an umbrella"
        if umbrella:
            umbrella -= 1
        else:
            health -= 1
        steps.append(Step(place, health, umbrella, event))
    return [*steps, Step(cells[-1], health, umbrella, "exit")]


def as_table(steps: list[Step]) -> Table:
    """A long walk keeps only the steps where something happens."""
    rows = [
        [str(move), str(step.place), str(step.health), str(step.umbrella or "-"), step.event]
        for move, step in enumerate(steps)
        if step.event or len(steps) <= MAX_TABLE_ROWS
    ]
    return Table(["move", "cell", "health", "umbrella", "event"], rows)


def as_grid(size: int, marks: dict[Place, str], route: list[Place]) -> Grid:
    """A cell keeps its letter, and gets one arrow for each time that the walk leaves it."""
    cells = {place: MARKS[mark][0] for place, mark in marks.items()}
    arrows = [ARROWS[there[0] - here[0], there[1] - here[1]] for here, there in pairwise(route)]
    for place, arrow in zip(route, arrows, strict=False):
        before = cells.get(place, Cell("", "route"))
        cells[place] = Cell(before.text + arrow, before.role)
    legend = [entry for mark, entry in MARKS.items() if mark in marks.values()]
    order = " (a cell's arrows in turn)" if len(set(route)) < len(route) else ""
    legend += [(Cell(arrow, "route"), f"best walk{order}") for arrow in arrows[:1]]
    span = range(1, size + 1)
    rows = [[cells.get((row, column), Cell(".")) for column in span] for row in span]
    return Grid(rows, legend, first=(1, 1) if size <= MAX_NUMBERED_SIDE else None)


def fits(grid: Grid) -> bool:
    columns = zip(*grid.rows, strict=True)
    return sum(max(len(cell.text) for cell in column) + 1 for column in columns) - 1 <= COLUMNS


def draw(input: str, expected: str, output: str) -> list[Picture]:
    tokens = input.split()
    size, health, durability = map(int, tokens[:3])
    if size > MAX_SIDE:
        return []
    marks = {
        (row, column): mark
        for row, line in enumerate(tokens[3:], 1)
        for column, mark in enumerate(line, 1)
        if mark != "."
    }
    route = cells_along(best_stops(marks, health, durability))
    grid = as_grid(size, marks, route)
    shown = [grid] if fits(grid) else []
    if not route:
        return [*shown, "No walk reaches the exit alive."]
    return [*shown, as_table(walk(route, marks, health, durability))]
