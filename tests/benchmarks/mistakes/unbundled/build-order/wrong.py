# The mistake: a task is queued when first reached, not when its last prerequisite is done.
import sys

n, m = map(int, input().split())
duration = [0, *map(int, input().split())]
after = [[] for _ in range(n + 1)]
waiting = set()
for _ in range(m):
    u, v = map(int, sys.stdin.readline().split())
    after[u].append(v)
    waiting.add(v)

end = duration.copy()
queue = [task for task in range(1, n + 1) if task not in waiting]
for task in queue:
    for later in after[task]:
        end[later] = max(end[later], end[task] + duration[later])
        if later in waiting:
            waiting.remove(later)
            queue.append(later)
print(max(end))
