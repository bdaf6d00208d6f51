"""A script's arithmetic, as text in the format language with what is known of its value."""

import math
import operator
from decimal import Decimal
from fractions import Fraction

from msgspec import Struct

from judge.describe.checktestdata.syntax import Unsupported
from judge.values import replace

Number = int | Fraction

_MOST_BITS = 12_000  # Python converts no more than 4,300 digits
_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_BINDING = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT, "%": _PRODUCT, "^": _POWER}
_PLAIN = {"+": operator.add, "-": operator.sub, "*": operator.mul}


class Term(Struct, frozen=True):
    text: str
    value: Number | str | None = None  # of a constant
    least: Number | float = -math.inf
    is_real: bool = False
    depth: int = 0  # how many loops are around the innermost value that it names
    binding: int = _ATOM
    shifted: "tuple[Term, int] | None" = None  # it is this term plus this constant


class Earlier(Struct, frozen=True):
    """What a variable held in the previous round of a loop, plus a constant."""

    name: str
    first: Term | None  # what it holds in the first round, unless that round is skipped
    offset: int = 0


def constant(value: Number | str) -> Term:
    if isinstance(value, str):
        return Term(quote(value), value)
    if max(abs(value.numerator), value.denominator).bit_length() > _MOST_BITS:
        raise Unsupported("a number of thousands of digits")
    text, binding = str(value), _PRODUCT if value.denominator > 1 else _ATOM
    if value.denominator > 1 and 10**18 % value.denominator == 0:
        text, binding = f"{Decimal(f'{value * 10**18}e-18'):f}".rstrip("0"), _ATOM
    return Term(text, value, value, isinstance(value, Fraction), 0, _SUM if value < 0 else binding)


def number(token: str) -> Term:
    if len(token) > _MOST_BITS // 4 or len(token.lower().partition("e")[2]) > 4:
        raise Unsupported("a number of thousands of digits")
    return constant(int(token) if token.isdigit() else Fraction(token))


def quote(text: str) -> str:
    if not (text.isascii() and text.isprintable()) or {*"\"'"} <= {*text}:
        raise Unsupported(f"the string {text!r}")
    return f"'{text}'" if '"' in text else f'"{text}"'


def combined(
    a: Term | Earlier, sign: str, b: Term | Earlier, any_sign: bool = False
) -> Term | Earlier:
    """With `any_sign`, the result is only compared with 0, so a remainder's sign is no matter."""
    if isinstance(a, Earlier) and isinstance(b, Term) and isinstance(b.value, int) and sign in "+-":
        return replace(a, offset=_PLAIN[sign](a.offset, b.value))
    if isinstance(a, Earlier) or isinstance(b, Earlier) or str in (type(a.value), type(b.value)):
        raise Unsupported("arithmetic on a string or an earlier value")
    if isinstance(a.value, Number) and isinstance(b.value, Number):
        return constant(_folded(a.value, sign, b.value))
    if sign in "+-" and b.value == 0:
        return a
    if a.shifted and sign in "+-" and isinstance(b.value, int):  # so that `r - 1 + 1` is `r`
        return _shifted(a.shifted[0], _PLAIN[sign](a.shifted[1], b.value))
    is_real, is_natural = a.is_real or b.is_real, a.least >= 0 and b.least >= 0
    # A script's division rounds towards 0, and a format's rounds down.
    if sign in "/%" and not (
        is_real or (a.least >= 0 and b.least > 0) or (any_sign and sign == "%")
    ):
        raise Unsupported("a division of values that may be negative")
    binding = _BINDING[sign]
    left = a.text if a.binding >= binding + (sign == "^") else f"({a.text})"
    right = b.text if b.binding > binding else f"({b.text})"
    text = f"{left} {'//' if sign == '/' and not is_real else sign} {right}"
    least: Number | float = 0 if is_natural and sign != "-" else -math.inf
    if sign == "+" or (sign == "*" and is_natural) or (sign == "-" and b.value is not None):
        least = -math.inf if -math.inf in (a.least, b.least) else _PLAIN[sign](a.least, b.least)
    shifted = (a, _PLAIN[sign](0, b.value)) if sign in "+-" and isinstance(b.value, int) else None
    return Term(text, None, least, is_real, max(a.depth, b.depth), binding, shifted)


def _shifted(term: Term, amount: int) -> Term | Earlier:
    return combined(term, "-" if amount < 0 else "+", constant(abs(amount)))


def _folded(a: Number, sign: str, b: Number) -> Number:
    if sign in _PLAIN:
        result: Number = _PLAIN[sign](a, b)
        return result
    if sign == "^":
        size = max(abs(a.numerator), a.denominator).bit_length() - 1
        if not isinstance(b, int) or not 0 <= b * max(size, 1) <= _MOST_BITS:
            raise Unsupported("a power that is negative or huge")
        power: Number = a**b
        return power
    if b == 0:
        raise Unsupported("a division by 0")
    quotient = int(Fraction(a, b)) if isinstance(a + b, int) else Fraction(a, b)
    return quotient if sign == "/" else a - b * quotient
