# The mistake: a binary fraction just under a whole number of cents is truncated.
print(sum(int(float(input()) * 100) for _ in range(int(input()))))
