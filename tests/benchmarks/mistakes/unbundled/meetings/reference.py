# Tries every subset, largest first. O(2^N N).
from itertools import combinations, pairwise

n = int(input())
meetings = sorted(tuple(map(int, input().split())) for _ in range(n))
for size in range(n, 0, -1):
    subsets = combinations(meetings, size)
    if any(all(a[1] <= b[0] for a, b in pairwise(subset)) for subset in subsets):
        print(size)
        break
