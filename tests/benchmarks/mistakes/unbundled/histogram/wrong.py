# The mistake: a bar's rectangle never reaches left over the taller bars that it popped.
while (line := input().split()) != ["0"]:
    stack = []
    best = 0
    for position, height in enumerate([*map(int, line[1:]), 0]):
        while stack and stack[-1][1] > height:
            start, tall = stack.pop()
            best = max(best, tall * (position - start))
        stack.append((position, height))
    print(best)
