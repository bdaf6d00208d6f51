"""A generator's output as an input."""

from judge.shrink import candidates


def tidied(input: bytes) -> bytes:
    return candidates.tidied(input.decode("latin-1")).encode("latin-1")
