# The mistake: meetings that end together are not ordered by their starts.
import sys

n = int(input())
meetings = [tuple(map(int, sys.stdin.readline().split())) for _ in range(n)]
held = free_from = 0
for start, end in sorted(meetings, key=lambda meeting: meeting[1]):
    if start >= free_from:
        held += 1
        free_from = end
print(held)
