# Breadth-first search that carries the wand in the queue. O(NM).
# The mistake: `visited` lacks the wand, so a walker who has spent it shuts out one who has not.
# judge: expect WA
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

    visited = unvisited(n, m)
    visited[hx][hy] = True
    level = [(hx, hy, 0)]
    moves = 0
    while level:
        following = []
        for x, y, used in level:
            if x == ex and y == ey:
                return moves
            for r, c in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if visited[r][c]:
                    continue
                if grid[r][c] == "0":
                    visited[r][c] = True
                    following.append((r, c, used))
                elif not used:
                    visited[r][c] = True
                    following.append((r, c, 1))
        level = following
        moves += 1
    return -1


if __name__ == "__main__":
    print(solve())
