# Breadth-first search that carries the wand in the queue. O(NM).
# The mistake: `visited` lacks the wand, so a walker who has spent it shuts out one who has not.
# judge: expect WA
import sys
from collections import deque


def fewest_moves(grid: list[list[str]], start: tuple[int, int], goal: tuple[int, int]) -> int:
    n, m = len(grid), len(grid[0])
    goal_row, goal_column = goal
    visited = [[False] * m for _ in range(n)]
    visited[start[0]][start[1]] = True
    queue = deque([(*start, 0, 0)])
    while queue:
        row, column, used, moves = queue.popleft()
        if row == goal_row and column == goal_column:
            return moves
        moves += 1
        for r, c in ((row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)):
            if r < 0 or c < 0 or r == n or c == m or visited[r][c]:
                continue
            if grid[r][c] == "0":
                visited[r][c] = True
                queue.append((r, c, used, moves))
            elif not used:
                visited[r][c] = True
                queue.append((r, c, 1, moves))
    return -1


def main() -> None:
    read = sys.stdin.readline
    n, _ = map(int, read().split())
    hx, hy = map(int, read().split())
    ex, ey = map(int, read().split())
    grid = [read().split() for _ in range(n)]
    print(fewest_moves(grid, (hx - 1, hy - 1), (ex - 1, ey - 1)))


if __name__ == "__main__":
    main()
