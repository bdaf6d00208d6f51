# Compares the pattern at every position. O(NM).
text, pattern = input(), input()
print(sum(text.startswith(pattern, start) for start in range(len(text))))
