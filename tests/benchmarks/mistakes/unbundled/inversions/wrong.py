# The mistake: updates of the Fenwick tree stop one short of its last cell.
n = int(input())
tree = [0] * (n + 1)
inversions = 0
for seen, value in enumerate(map(int, input().split())):
    inversions += seen
    i = value
    while i > 0:
        inversions -= tree[i]
        i -= i & -i
    i = value
    while i < n:
        tree[i] += 1
        i += i & -i
print(inversions)
