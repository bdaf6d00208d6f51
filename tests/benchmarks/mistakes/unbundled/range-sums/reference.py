# Adds up each range afresh. O(NQ).
n, q = map(int, input().split())
values = list(map(int, input().split()))
for _ in range(q):
    left, right = map(int, input().split())
    print(sum(values[left - 1 : right]))
