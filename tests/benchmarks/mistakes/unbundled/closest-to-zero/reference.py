# Looks at every pair. O(N^2).
from itertools import combinations

input()
print(min(abs(a + b) for a, b in combinations(map(int, input().split()), 2)))
