# Relabels a whole set at each merge. O(NM).
n, m = map(int, input().split())
label = list(range(n + 1))
for _ in range(m):
    kind, a, b = map(int, input().split())
    if kind == 0:
        old, new = label[a], label[b]
        label = [new if each == old else each for each in label]
    else:
        print("YES" if label[a] == label[b] else "NO")
