# Breadth-first search, level by level, on one flat array whose border needs no bounds checks.
# O(NM). A cell reached with the wand in hand is closed to both kinds of walker.
import sys

OPEN, WALL = b"01"
SEEN_WITHOUT_WAND, CLOSED = b"23"


def fewest_moves(cells: bytearray, width: int, start: int, goal: int) -> int:
    cells[start] = CLOSED
    holding = [start]
    spent: list[int] = []
    moves = 0
    while holding or spent:
        if cells[goal] != OPEN:
            return moves
        next_holding, next_spent = [], []
        for here in holding:
            for there in (here + 1, here - 1, here + width, here - width):
                cell = cells[there]
                if cell != CLOSED:
                    cells[there] = CLOSED
                    if cell == WALL:
                        next_spent.append(there)
                    else:
                        next_holding.append(there)
        for here in spent:
            for there in (here + 1, here - 1, here + width, here - width):
                if cells[there] == OPEN:
                    cells[there] = SEEN_WITHOUT_WAND
                    next_spent.append(there)
        holding, spent = next_holding, next_spent
        moves += 1
    return -1


def main() -> None:
    read = sys.stdin.buffer.readline
    n, m = map(int, read().split())
    hx, hy = map(int, read().split())
    ex, ey = map(int, read().split())
    width = m + 2
    cells = bytearray([CLOSED]) * (width * (n + 2))
    for row in range(1, n + 1):
        cells[row * width + 1 : row * width + 1 + m] = read().translate(None, b" \r\n")
    print(fewest_moves(cells, width, hx * width + hy, ex * width + ey))


if __name__ == "__main__":
    main()
