# Scans the whole stack at each question. O(Q^2).
stack = []
for _ in range(int(input())):
    command, *argument = input().split()
    if command == "push":
        stack.append(int(argument[0]))
    elif command == "pop":
        del stack[-1:]
    else:
        print(min(stack, default=-1))
