# Tries every simple path, dropping those that are already no shorter than the best one found.
# The mistake: it is right, but an open field has exponentially many simple paths.
# judge: expect TLE
import sys

STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))


def main() -> None:
    read = sys.stdin.readline
    n, m = map(int, read().split())
    hx, hy = map(int, read().split())
    ex, ey = map(int, read().split())
    grid = [read().split() for _ in range(n)]
    on_path = [[False] * m for _ in range(n)]
    best = n * m

    def walk(row: int, column: int, wands: int, moves: int) -> None:
        nonlocal best
        if moves >= best:
            return
        if row == ex - 1 and column == ey - 1:
            best = moves
            return
        on_path[row][column] = True
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < n and 0 <= c < m and not on_path[r][c]:
                if grid[r][c] == "0":
                    walk(r, c, wands, moves + 1)
                elif wands:
                    walk(r, c, 0, moves + 1)
        on_path[row][column] = False

    sys.setrecursionlimit(n * m + 1000)
    walk(hx - 1, hy - 1, 1, 0)
    print(best if best < n * m else -1)


if __name__ == "__main__":
    main()
