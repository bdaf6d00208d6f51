"""What a token or a line may be, found by putting other ones in its place in a legal input.

Many validators read any token at all and check it by hand, so the pattern alone says little.
"""

import re
import string
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal

from msgspec import Struct

from judge.describe.validator.fitting import bound_samples, fit, fit_bound, number_text
from judge.describe.validator.protocol import LINE, Oracle
from judge.describe.validator.source import Hints
from judge.describe.validator.variables import NoLayout, ObservedRead, Variable
from judge.format.syntax.alphabets import alphabet_text
from judge.format.text import literal

_VISIBLE = string.ascii_letters + string.digits + string.punctuation
_NUMBER = re.compile(r"-?(?:0|[1-9]\d*)(?:\.(\d+))?")
_WORDS = re.compile(r"\(?((?:\w|\\[^\w ]|[-/#.<>=!:@$%&~,])+(?:\||\)?$))+", re.A)
_MOST_DIGITS = 300  # a longer number is taken as a string
_UNCHECKED = 90  # with so many letters accepted, the validator does not look at them
_LONGEST = 2_000_000
_UNLIMITED = 2**31 - 1


class TextType(Struct, frozen=True):
    constraints: list[str]
    length: str | None = None  # if only one length is legal


class _Prober(Struct, frozen=True):
    oracle: Oracle
    legal: Sequence[ObservedRead]

    def accepted(self, tokens: Iterable[str], place: ObservedRead | None = None) -> list[str]:
        """Those of the tokens that keep a legal input legal. With no such input, all of them."""
        tokens = list(dict.fromkeys(tokens))
        if not self.legal:
            return tokens
        _, read, trace = place or self.legal[0]
        before, after = trace.text[: read.start], trace.text[read.start + len(read.token) :]
        traces = self.oracle.check([before + token + after for token in tokens], traced=0)
        return [token for token, its in zip(tokens, traces, strict=True) if its.is_legal]


def type_of_text(variable: Variable, oracle: Oracle, hints: Hints) -> TextType:
    """A word from a list, a number, or a string over an alphabet. Otherwise raises NoLayout."""
    legal = [each for each in variable.observed if each.trace.is_legal and each.read.token]
    prober = _Prober(oracle, sorted(legal, key=lambda each: len(each.trace.text)))
    pattern, letters = _pattern(variable)
    seen = list(dict.fromkeys(each.read.token for each in legal))
    words: list[str] = []
    if not letters and _WORDS.fullmatch(pattern):
        words = [re.sub(r"\\(.)", r"\1", word) for word in pattern.strip("()").split("|")]
    elif seen and {*seen} <= {*hints.words} and not prober.accepted([seen[0] + seen[0][-1]]):
        words = [*dict.fromkeys([*seen, *prober.accepted(hints.words)])]
    if words:
        return TextType([f"{variable.name} in {{{', '.join(map(literal, words))}}}"])
    if seen and all(map(_NUMBER.fullmatch, seen)) and (found := _number(variable, prober, hints)):
        return found
    if not letters and not (seen and all(map(str.isdecimal, seen))):
        raise NoLayout
    usable = _VISIBLE + " " * (variable.first.kind == LINE)
    alphabet = _alphabet([each for each in usable if each in (letters or string.digits)], prober)
    is_in = f"{variable.name} in {alphabet_text(alphabet)}"
    if length := _exact_length(variable, prober):
        return TextType([is_in], length)
    return TextType([is_in, *_lengths(variable, prober, hints, bool(letters))])


def _pattern(variable: Variable) -> tuple[str, str]:
    return variable.observed[0].trace.patterns.get(variable.first.site, ("", ""))


def _number(variable: Variable, prober: _Prober, hints: Hints) -> TextType | None:
    """Bounds that are literals of the source. None if it is rather a string of digits."""
    seen = [each.read.token for each in prober.legal]
    shown = {len(token.partition(".")[2]) for token in seen}
    digits, longest = max(shown), max(seen, key=len)
    if not digits and (_exact_length(variable, prober) or prober.accepted(["0" + longest])):
        return None
    if not digits and prober.accepted(["1" * (_MOST_DIGITS + 1)]):
        return None
    powers = {10**n for each in hints.numbers for n in (each, each + 1) if n <= _MOST_DIGITS}
    ends = {0, 1, *hints.numbers, *powers}
    ends = {sign * (each - less) for each in ends for sign in (1, -1) for less in (0, 1)}
    tail = "." * bool(digits) + "0" * digits
    values = [*map(Decimal, [*seen, *prober.accepted(f"{end}{tail}" for end in sorted(ends))])]
    low, high = (
        number_text(int(end)) if end == int(end) else f"{end:f}"
        for end in (min(values), max(values))
    )
    typed = [f"{low} <= {variable.name} <= {high}"]
    if digits:
        typed.append(f"decimals({variable.name}) {'==' if len(shown) == 1 else '<='} {digits}")
    return TextType(typed)


def _alphabet(allowed: Sequence[str], prober: _Prober) -> str:
    """The letters seen, and those that can take the place of the commonest one."""
    counts = Counter("".join(each.read.token for each in prober.legal))
    found = {letter for letter in counts if letter in allowed}
    if not prober.legal:
        found = {*allowed}
    elif unseen := [letter for letter in allowed if letter not in found]:
        common = counts.most_common(1)[0][0]
        place = max(prober.legal[:20], key=lambda each: each.read.token.count(common))
        token = place.read.token
        at = max(token.find(common, 1), token.find(common), 0)
        found |= {
            t[at]
            for t in prober.accepted((token[:at] + c + token[at + 1 :] for c in unseen), place)
        }
    given = "".join(s.read.token for s in prober.legal if s.trace.request.text is not None)
    if len(found) > _UNCHECKED and given:  # then the samples tell more than the validator
        kinds = (string.ascii_lowercase, string.ascii_uppercase, string.digits)
        found &= {*given, *"".join(kind for kind in kinds if {*kind} & {*given})}
    if not found:
        raise NoLayout
    return "".join(sorted(found - ({"'"} if '"' in found else set())))


def _exact_length(variable: Variable, prober: _Prober) -> str | None:
    is_fixed = all(each.read.low == each.read.high for each in variable.observed)
    if is_fixed and _pattern(variable)[1]:
        return fit(bound_samples(variable.observed, is_upper=False))
    for place in prober.legal[:3]:
        token = place.read.token
        if prober.accepted([token + token[-1], token + token, token[:-1]], place):
            return None
    lengths = [(each.scope, len(each.read.token)) for each in prober.legal]
    return fit(lengths) if lengths else None


def _lengths(variable: Variable, prober: _Prober, hints: Hints, is_plain: bool) -> list[str]:
    """The pattern's own bounds, or else the longest string that is accepted."""
    least = max(1, min(int(each.read.low) for each in variable.observed))
    highs = bound_samples(variable.observed, is_upper=True)
    if is_plain and highs[0][1] < _UNLIMITED and (bounds := fit_bound(highs, is_upper=True)):
        return [f"{least} <= {variable.term} <= {bound}" for bound in bounds]
    seen = [each.read.token for each in prober.legal] or ["?"]
    tried = {n + more for n in (*hints.numbers, 1000) for more in (-1, 0, 1) if 1 < n <= _LONGEST}
    longer = ((seen[0] * (n // len(seen[0]) + 1))[:n] for n in sorted(tried))
    most = max(map(len, [*seen, *prober.accepted(longer)]))
    # The last one tried is beyond every literal, so the validator sets no limit.
    most -= most == max(tried) and most > max(map(len, seen))
    return [f"{least} <= {variable.term} <= {number_text(most)}"]
