"""Mazes built to be slow or extreme. Cells are (row, column), counted from 0."""

from random import Random

MIN_SIZE = 5
MAX_SIZE = 1000
SIZE_LABEL = "{n}×{n}"

OPEN, WALL = "0", "1"
Maze = list[list[str]]
Place = tuple[int, int]


def filled(size: int, cell: str) -> Maze:
    return [[cell] * size for _ in range(size)]


def as_input(maze: Maze, start: Place, goal: Place) -> str:
    lines = [f"{len(maze)} {len(maze[0])}"]
    for row, column in (start, goal):
        maze[row][column] = OPEN
        lines.append(f"{row + 1} {column + 1}")
    lines.extend(" ".join(row) for row in maze)
    return "\n".join(lines) + "\n"


def seal_last_corner(maze: Maze) -> Place:
    """Puts two layers of wall round the bottom right cell, and returns that cell."""
    for up, left in ((0, 1), (1, 0), (0, 2), (1, 1), (2, 0)):
        maze[-1 - up][-1 - left] = WALL
    return len(maze) - 1, len(maze[0]) - 1


def sealed_exit(size: int) -> str:
    """An exit behind two walls, so every cell is searched both with the wand and without."""
    maze = filled(size, OPEN)
    maze[0][1] = WALL  # lets the wand be spent at once
    return as_input(maze, (0, 0), seal_last_corner(maze))


def open_field(size: int) -> str:
    """No walls, corner to corner: the most shortest paths."""
    return as_input(filled(size, OPEN), (0, 0), (size - 1, size - 1))


def snake(size: int) -> str:
    """One corridor winding through half the cells; the wand skips only one bend."""
    maze = filled(size, OPEN)
    for row in range(1, size, 2):
        maze[row] = [WALL] * size
        maze[row][-1 if row % 4 == 1 else 0] = OPEN
    last_row = (size - 1) // 2 * 2
    return as_input(maze, (0, 0), (last_row, size - 1 if last_row % 4 == 0 else 0))


def spiral(size: int) -> str:
    """One corridor coiling from a corner to the centre."""
    maze = filled(size, WALL)
    row = column = 0
    down, right = 0, 1
    for length in [size - 1, *(side for side in range(size - 1, 0, -2) for _ in range(2))]:
        for _ in range(length):
            row, column = row + down, column + right
            maze[row][column] = OPEN
        down, right = right, -down
    return as_input(maze, (0, 0), (row, column))


def comb(size: int) -> str:
    """Long dead ends hanging from the top row, with a wall to try at every step."""
    teeth = [WALL if column % 2 else OPEN for column in range(size)]
    maze = [[OPEN] * size, *(teeth.copy() for _ in range(size - 1))]
    return as_input(maze, (size - 1, 0), (size - 1, size - 1))


def checkerboard(size: int) -> str:
    """Every other cell is a wall: the most walls that touch open cells, and no way out."""
    pattern = [OPEN, WALL] * size
    maze = [pattern[row % 2 : row % 2 + size] for row in range(size)]
    return as_input(maze, (0, 0), (size - 1, size - 1))


def one_useful_wall(size: int) -> str:
    """A field of pillars that waste the wand, cut by a barrier with one thin spot."""
    maze = filled(size, OPEN)
    for row in range(1, size - 3, 2):
        maze[row][1::2] = [WALL] * (size // 2)
    maze[-3] = [WALL] * size
    maze[-2] = [WALL] * (size - 1) + [OPEN]
    maze[-4][-1] = OPEN
    return as_input(maze, (0, 0), (size - 1, 0))


def scattered_walls(size: int) -> str:
    """Random walls, a start in the centre and a sealed exit: the widest frontier."""
    random = Random(size).random
    maze = [[WALL if random() < 0.1 else OPEN for _ in range(size)] for _ in range(size)]
    return as_input(maze, (size // 2, size // 2), seal_last_corner(maze))


def zigzag_strip(length: int) -> Maze:
    """Two rows, with walls jutting from each in turn, and one that blocks both near the end."""
    maze = [[WALL if step % 4 == jut else OPEN for step in range(length)] for jut in (1, 3)]
    maze[0][-2] = maze[1][-2] = WALL
    return maze


def two_rows(size: int) -> str:
    """A zigzag only two rows high, which exposes mixed-up N and M."""
    return as_input(zigzag_strip(size), (0, 0), (1, size - 1))


def two_columns(size: int) -> str:
    """A zigzag only two columns wide, which exposes mixed-up N and M."""
    maze = [list(pair) for pair in zip(*zigzag_strip(size), strict=True)]
    return as_input(maze, (0, 0), (size - 1, 1))


FAMILIES = [
    sealed_exit,
    open_field,
    snake,
    spiral,
    comb,
    checkerboard,
    one_useful_wall,
    scattered_walls,
    two_rows,
    two_columns,
]
