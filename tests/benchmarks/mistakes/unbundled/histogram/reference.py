# Tries every run of bars. O(N^2).
from itertools import accumulate

while (line := input().split()) != ["0"]:
    n, *heights = map(int, line)
    print(
        max(
            width * lowest
            for start in range(n)
            for width, lowest in enumerate(accumulate(heights[start:], min), 1)
        )
    )
