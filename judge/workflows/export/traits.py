"""What sets an input apart: values at the ends of their ranges, their order, and its answer."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from judge.tasks.export.candidates import Candidate, Span

_MOST_PAIRED = 6  # variables
_FEW_ANSWERS = 12


class Trait(NamedTuple):
    kind: str  # a key of WEIGHTS
    which: tuple[object, ...]


# What covering one is worth, where breaking an edit is worth 1.
WEIGHTS = {
    "end": 0.3,
    "all at end": 0.3,
    "ends": 0.05,
    "order": 0.15,
    "answer": 0.6,
    "answer at end": 0.6,
    "size": 0.15,
}


def traits_of(candidates: Sequence[Candidate]) -> dict[Candidate, set[Trait]]:
    """A variable's ends are the lowest and the highest value that any candidate has."""
    ranges: dict[str, Span] = {}
    for name, (low, high) in (item for each in candidates for item in each.spans.items()):
        least, most = ranges.get(name, (low, high))
        ranges[name] = min(least, low), max(most, high)
    ranges = {name: span for name, span in ranges.items() if span[0] != span[1]}
    has_few = len({each.answer.strip() for each in candidates}) <= _FEW_ANSWERS
    starts = Counter(_first_word(each.answer) for each in candidates)
    common = {word for word, count in starts.items() if count * _FEW_ANSWERS > len(candidates)}
    # Of numbers, the longer is the higher.
    rank = {each: (len(each.answer), each.answer) for each in candidates}
    ends = [end(rank.values(), default=None) for end in (min, max)]
    return {
        each: {
            *(Trait("answer at end", (end,)) for end in ends if end == rank[each]),
            *_of_values(each.spans, ranges),
            Trait("answer", (each.answer.strip() if has_few else _kind(each.answer, common),)),
            Trait("size", (len(each.input).bit_length() // 2,)),
        }
        for each in candidates
    }


def _of_values(spans: Mapping[str, Span], ranges: Mapping[str, Span]) -> Iterator[Trait]:
    names, ends = [name for name in ranges if name in spans], list[tuple[str, int]]()
    for name in names:
        for side in (0, 1):
            if spans[name][side] == ranges[name][side]:
                ends.append((name, side))
                yield Trait("end", (name, side))
            if spans[name][1 - side] == ranges[name][side]:
                yield Trait("all at end", (name, side))
    paired = names[:_MOST_PAIRED]
    for pair in combinations((end for end in ends if end[0] in paired), 2):
        yield Trait("ends", pair)
    for one, other in combinations((n for n in paired if isinstance(spans[n][1], int)), 2):
        first, second = spans[one][1], spans[other][1]
        yield Trait("order", (one, other, (first > second) - (first < second)))


def _first_word(answer: bytes) -> bytes:
    return b"".join(answer[:40].split()[:1])


def _kind(answer: bytes, common: set[bytes]) -> object:
    """Common starts, such as NO or -1, count apart; the rest by sign, and by fitting 32 bits."""
    word = _first_word(answer)
    if word in common or word in (b"-1", b"0", b"1"):
        return word
    digits = word.removeprefix(b"-")
    return (digits != word, int(digits) >= 1 << 31) if digits.isdigit() else None
