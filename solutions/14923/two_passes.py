# One wandless search from the start and one from the exit. Each enters walls but never leaves
# them, so the best route meets in the cell with the least sum of the two distances. O(NM).
import sys
from collections import deque

UNREACHED = 10**9


def distances(cells: str, width: int, source: int) -> list[int]:
    distance = [UNREACHED] * len(cells)
    distance[source] = 0
    queue = deque([source])
    while queue:
        here = queue.popleft()
        moves = distance[here] + 1
        for there in (here + 1, here - 1, here + width, here - width):
            if distance[there] == UNREACHED and cells[there] != "#":
                distance[there] = moves
                if cells[there] == "0":
                    queue.append(there)
    return distance


def main() -> None:
    read = sys.stdin.readline
    n, m = map(int, read().split())
    hx, hy = map(int, read().split())
    ex, ey = map(int, read().split())
    width = m + 2
    rows = ["#" + "".join(read().split()) + "#" for _ in range(n)]
    cells = "#" * width + "".join(rows) + "#" * width
    from_start = distances(cells, width, hx * width + hy)
    from_exit = distances(cells, width, ex * width + ey)
    best = min(a + b for a, b in zip(from_start, from_exit, strict=True))
    print(best if best < UNREACHED else -1)


if __name__ == "__main__":
    main()
