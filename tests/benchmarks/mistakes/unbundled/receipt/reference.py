from decimal import Decimal

print(int(100 * sum(Decimal(input()) for _ in range(int(input())))))
