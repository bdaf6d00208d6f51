"""Grids built to be slow or extreme. Cells are (row, column), counted from 0."""

from collections.abc import Sequence

MIN_SIZE = 12
MAX_SIZE = 500
SIZE_LABEL = "{n}×{n}"

MAX_HEALTH = 10_000
MAX_DURABILITY = 5_000

Place = tuple[int, int]


def as_input(
    size: int, health: int, durability: int, umbrellas: Sequence[Place] = (), start: Place = (0, 0)
) -> str:
    """The exit is always the bottom right corner."""
    grid = [["."] * size for _ in range(size)]
    for row, column in umbrellas:
        grid[row][column] = "U"
    grid[start[0]][start[1]] = "S"
    grid[-1][-1] = "E"
    return f"{size} {health} {durability}\n" + "".join("".join(row) + "\n" for row in grid)


def corner_to_corner(size: int) -> int:
    return 2 * (size - 1)


def far_corners(size: int) -> str:
    """Opposite corners, no umbrella and health to spare: the most walks."""
    return as_input(size, MAX_HEALTH, MAX_DURABILITY)


def chain_of_ten(size: int) -> str:
    """Ten umbrellas down the diagonal, and too little health to miss any."""
    gap = corner_to_corner(size) // 11
    umbrellas = [(k * gap // 2, (k * gap + 1) // 2) for k in range(1, 11)]
    return as_input(size, corner_to_corner(size) - 10 * gap, gap, umbrellas)


def cluster_out_of_reach(size: int) -> str:
    """Ten umbrellas that can be taken in any order, none of which reaches the exit."""
    near = [(row, column) for row in range(4) for column in range(4) if 0 < row + column < 4]
    durability = size // 2
    return as_input(size, corner_to_corner(size) - 4 - durability, durability, [*near, (2, 2)])


def umbrella_behind(size: int) -> str:
    """The only way out starts by walking away from the exit, then retraces its steps."""
    offset = size // 4
    return as_input(size, 2 * offset, MAX_DURABILITY, [(0, 0)], start=(offset, offset))


def detours(size: int) -> str:
    """Each umbrella trades a detour for health, so many walkers cross every cell."""
    gap = size // 11
    umbrellas = [(k * gap, k % 2 * (gap // 4 + 1)) for k in range(1, 11)]
    return as_input(size, MAX_HEALTH, gap, umbrellas)


def just_enough_health(size: int) -> str:
    """The walker reaches the far corner with one point of health."""
    return as_input(size, corner_to_corner(size), 1)


def one_health_short(size: int) -> str:
    """The walker dies one step from the far corner."""
    return as_input(size, corner_to_corner(size) - 1, 1)


FAMILIES = [
    far_corners,
    chain_of_ten,
    cluster_out_of_reach,
    umbrella_behind,
    detours,
    just_enough_health,
    one_health_short,
]
