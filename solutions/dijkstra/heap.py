# Dijkstra's algorithm with a binary heap. An improved vertex is pushed again, and its stale
# entries are skipped when they surface. O(M log M).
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
        if cost > distance[here]:
            continue
        for there, weight in graph[here]:
            if cost + weight < distance[there]:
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
