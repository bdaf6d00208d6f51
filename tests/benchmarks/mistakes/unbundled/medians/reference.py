import sys
from statistics import median_low

for line in sys.stdin.read().splitlines()[1::2]:
    print(median_low(map(int, line.split())))
