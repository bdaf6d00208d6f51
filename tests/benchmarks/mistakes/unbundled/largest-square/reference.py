# Tries every corner and every side.
n, m = map(int, input().split())
rows = [input() for _ in range(n)]
side = 0
for top in range(n):
    for left in range(m):
        while top + side < n and all(
            row[left : left + side + 1] == "1" * (side + 1) for row in rows[top : top + side + 1]
        ):
            side += 1
print(side * side)
