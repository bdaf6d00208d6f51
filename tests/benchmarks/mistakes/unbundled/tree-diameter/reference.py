# Searches from every vertex. O(N^2).
n = int(input())
graph = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    graph[u].append(v)
    graph[v].append(u)


def farthest(source):
    reached = [(source, 0, 0)]
    for here, parent, depth in reached:
        reached.extend((there, here, depth + 1) for there in graph[here] if there != parent)
    return reached[-1][2]


print(max(map(farthest, range(1, n + 1))))
