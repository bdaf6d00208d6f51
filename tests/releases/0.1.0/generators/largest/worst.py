MAX_SIZE = 9


def ones(n):
    return f"{n}\n{' '.join('1' * n)}\n"


FAMILIES = [ones]
