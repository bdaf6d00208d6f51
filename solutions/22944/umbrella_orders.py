# Backtracks over the orders of umbrellas, and drops an arrival if an earlier one at the same
# umbrella had no more moves and no less health. Without that pruning it tries all 10! orders
# whenever E is out of reach; with it, reading the grid in O(N^2) dominates.
import sys

Place = tuple[int, int]


def fewest_moves(
    start: Place, goal: Place, umbrellas: list[Place], health: int, durability: int
) -> int:
    arrivals: dict[Place, list[tuple[int, int]]] = {stop: [] for stop in (goal, *umbrellas)}

    def walk(here: Place, moves: int, health: int, cover: int) -> None:
        for there, earlier in arrivals.items():
            distance = abs(here[0] - there[0]) + abs(here[1] - there[1])
            total = moves + distance
            left = health - max(0, distance - 1 - cover)
            # This also rules out an umbrella that the current walk has already taken.
            if left <= 0 or any(m <= total and h >= left for m, h in earlier):
                continue
            earlier.append((total, left))
            if there != goal:
                walk(there, total, left, durability - 1)

    walk(start, 0, health, 0)
    return min((moves for moves, _ in arrivals[goal]), default=-1)


def main() -> None:
    read = sys.stdin.readline
    n, health, durability = map(int, read().split())
    places: dict[str, list[Place]] = {"S": [], "E": [], "U": []}
    for row in range(n):
        for column, cell in enumerate(read().strip()):
            if cell != ".":
                places[cell].append((row, column))
    print(fewest_moves(places["S"][0], places["E"][0], places["U"], health, durability))


if __name__ == "__main__":
    main()
