# Follows every chain of tasks, in exponential time.
import sys

sys.setrecursionlimit(10000)
n, m = map(int, input().split())
duration = [0, *map(int, input().split())]
after = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v = map(int, input().split())
    after[u].append(v)


def longest_from(task):
    return duration[task] + max([longest_from(later) for later in after[task]], default=0)


print(max(map(longest_from, range(1, n + 1))))
