# Dijkstra's algorithm with a binary heap, marking vertices as breadth-first search does.
# O(M + N log N). The mistake: a vertex is final when first pushed, so a cheaper way in is ignored.
# judge: expect WA
import sys
from heapq import heappop, heappush

INF = 10**18


def main() -> None:
    numbers = map(int, sys.stdin.buffer.read().split())
    n, m = next(numbers), next(numbers)
    graph: list[list[tuple[int, int]]] = [[] for _ in range(n + 1)]
    for _ in range(m):
        u, v, weight = next(numbers), next(numbers), next(numbers)
        graph[u].append((v, weight))
        graph[v].append((u, weight))
    source, target = numbers

    distance = [INF] * (n + 1)
    previous = [0] * (n + 1)
    distance[source] = 0
    heap = [(0, source)]
    while heap:
        cost, here = heappop(heap)
        for there, weight in graph[here]:
            if distance[there] == INF:
                distance[there] = cost + weight
                previous[there] = here
                heappush(heap, (cost + weight, there))

    route = [target]
    while route[-1] != source:
        route.append(previous[route[-1]])
    print(distance[target])
    print(*reversed(route))


if __name__ == "__main__":
    main()
