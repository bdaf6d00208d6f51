import random
import sys

random.seed(sys.argv[1])
n = random.randint(1, 3)
print(n)
print(*(random.randint(-9, 3) for _ in range(n)))
