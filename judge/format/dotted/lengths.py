"""Adding up lengths that are written as text, such as `N-1` and `2M+1`."""

import re
from collections import Counter

_TERM = re.compile(r"([-+]?)((?:\([^()]*\)|\{[^{}]*\}|[^-+(){}])+)")


def terms(length: str) -> Counter[str]:
    """The factor of each term. That of the empty term is the constant."""
    found: Counter[str] = Counter()
    for sign, term in _TERM.findall(length.replace(" ", "")):
        factor, rest = "", term
        if match := re.fullmatch(r"(\d{1,18})(?:[×*]?([A-Za-z]\w*))?", term):
            factor, rest = match[1], match[2] or ""
        found[rest] += int(sign + (factor or "1"))
    return found


def total(*added: str, less: str = "0") -> str:
    """`total("N", "1", less="2")` is `N-1`."""
    found: Counter[str] = Counter()
    for length in added:
        found.update(terms(length))
    found.subtract(terms(less))
    in_order = sorted(found.items(), key=lambda item: (item[1] < 0, not item[0]))
    written = (_written(term, factor) for term, factor in in_order if factor)
    return "".join(written).removeprefix("+") or "0"


def span(first: str, last: str) -> str:
    """How many numbers there are from `first` to `last`."""
    return total(last, "1", less=first)


def spelt_out(length: str) -> str:
    """`N(N-1)/(2)` is `N*(N-1)/2`, and `2^{N}` is `2^N`."""
    text = length.translate(str.maketrans("{}×", "()*", " "))
    text = re.sub(r"(?<=[\w)])(?=\()|(?<=\))(?=\w)", "*", text)
    return re.sub(r"\((\w+)\)", r"\1", text)


def _written(term: str, factor: int) -> str:
    if term and abs(factor) == 1:
        return ("+" if factor > 0 else "-") + term
    return f"{factor:+}{'*' if term[:1].isdigit() else ''}{term}"
