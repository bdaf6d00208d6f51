# Merges the smaller set into the larger. O(M + N log N).
for _ in range(int(input())):
    n, m = map(int, input().split())
    group = [[v] for v in range(n + 1)]
    count = n
    for _ in range(m):
        small, large = sorted((group[int(v)] for v in input().split()), key=len)
        if small is not large:
            count -= 1
            large += small
            for v in small:
                group[v] = large
    print(count)
