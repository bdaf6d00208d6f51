"""Tokens as numbers, for the float comparison."""

import re

# Narrower than what float() takes, which includes `inf`, `nan` and `1_000`.
_NUMBER = re.compile(rb"[+-]?(?:\d++(?:\.\d*+)?|\.\d++)(?:[eE][+-]?\d++)?")
_NAN = re.compile(rb"(?<!\S)[+-]?nan(?:\(\w*+\))?(?!\S)", re.IGNORECASE)


def find_nan(data: bytes) -> int | None:
    """Where the first token that spells nan starts."""
    if (b"n" not in data and b"N" not in data) or b"nan" not in data.lower():
        return None
    found = _NAN.search(data)
    return found.start() if found else None


def is_close(actual: bytes, expected: bytes, absolute: float, relative: float) -> bool:
    """Whether both are decimal numbers, and within either tolerance of each other."""
    if not (_NUMBER.fullmatch(actual) and _NUMBER.fullmatch(expected)):
        return False
    got, wanted = float(actual), float(expected)
    excess = abs(got - wanted) - max(absolute, relative * abs(wanted))
    # Doubles decide unless their rounding could matter. After an overflow this is false too.
    if abs(excess) > 1e-14 * (abs(got) + abs(wanted)) + 1e-300:
        return excess < 0
    return _is_exactly_close(actual.decode(), expected.decode(), absolute, relative)


def _is_exactly_close(actual: str, expected: str, absolute: float, relative: float) -> bool:
    from decimal import MAX_EMAX, MIN_EMIN, Decimal, DecimalException, localcontext

    digits = len(actual) + len(expected) + 40
    try:
        with localcontext(prec=digits, Emax=MAX_EMAX, Emin=MIN_EMIN):
            got, wanted = Decimal(actual), Decimal(expected)
            allowed = max(Decimal(repr(absolute)), Decimal(repr(relative)) * abs(wanted))
            return abs(got - wanted) <= allowed
    except DecimalException:  # an exponent of some twenty digits
        return False
