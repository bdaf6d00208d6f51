# Breadth-first search over (row, column, wand used), one distance at a time.
# O(NM): each cell is visited at most twice, once with the wand and once without.
import sys


def unvisited(n: int, m: int) -> list[list[bool]]:
    """A border that counts as visited saves every bounds check."""
    edge = [True] * (m + 2)
    return [edge, *([True, *[False] * m, True] for _ in range(n)), edge]


def solve() -> int:
    read = sys.stdin.readline
    n, m = map(int, read().split())
    hx, hy = map(int, read().split())
    ex, ey = map(int, read().split())
    grid = ["", *(" " + "".join(read().split()) for _ in range(n))]  # counted from 1

    visited = [unvisited(n, m), unvisited(n, m)]
    visited[0][hx][hy] = True
    level = [(hx, hy, 0)]
    moves = 0
    while level:
        following = []
        for x, y, used in level:
            if x == ex and y == ey:
                return moves
            seen = visited[used]
            for r, c in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if seen[r][c]:
                    continue
                seen[r][c] = True
                if grid[r][c] == "0":
                    following.append((r, c, used))
                elif not used:
                    following.append((r, c, 1))
        level = following
        moves += 1
    return -1


if __name__ == "__main__":
    print(solve())
