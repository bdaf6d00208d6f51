# With no walls, a walk is a series of Manhattan hops between S, the umbrellas and E. Dijkstra's
# algorithm keeps each (moves, health) label that no other at the same stop beats on both counts.
# O(N^2) to read the grid; the search sees only 12 stops.
import sys
from heapq import heappop, heappush

Place = tuple[int, int]


def fewest_moves(
    start: Place, goal: Place, umbrellas: list[Place], health: int, durability: int
) -> int:
    # Coming back to an umbrella is always dominated, so none needs marking as taken.
    best_health = dict.fromkeys([start, goal, *umbrellas], 0)
    heap = [(0, -health, start)]
    while heap:
        moves, negated_health, here = heappop(heap)
        health = -negated_health
        if here == goal:
            return moves
        if health <= best_health[here]:
            continue
        best_health[here] = health
        cover = 0 if here == start else durability - 1  # it rains on the umbrella's own cell
        for there in (goal, *umbrellas):
            distance = abs(here[0] - there[0]) + abs(here[1] - there[1])
            left = health - max(0, distance - 1 - cover)  # the last step costs no health
            if left > best_health[there]:
                heappush(heap, (moves + distance, -left, there))
    return -1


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
