"""Random strings of a grammar, of exactly the length wanted."""

from functools import cache, lru_cache
from random import Random

from msgspec import Struct

from judge.format.constructs.strings.productions import Grammar
from judge.format.generating.values import below

LONGEST = 1000  # lengths are worked out this far, and beyond it taken to repeat in twos


class Lengths(Struct, frozen=True):
    """Bit n of each mask is set if it can give n letters."""

    of_symbol: list[int]
    of_pair: dict[tuple[int, int], int]


def has(mask: int, length: int) -> bool:
    return mask >> _folded(length) & 1 == 1


def _folded(length: int) -> int:
    return length if length <= LONGEST else LONGEST - (length - LONGEST) % 2


@lru_cache(maxsize=32)
def lengths_of(grammar: Grammar) -> Lengths:
    masks = [2 * bool(letters) for letters in grammar.letters]
    mirrored = [0] * len(masks)  # bit k says whether it can give `length - k` letters
    of_pair = {pair: 0 for pairs in grammar.pairs for pair in pairs}
    for length in range(2, LONGEST + 1):
        latest = (mask >> (length - 1) for mask in masks)
        mirrored = [(old | bit) << 1 for old, bit in zip(mirrored, latest, strict=True)]
        for first, second in of_pair:
            of_pair[first, second] |= bool(masks[first] & mirrored[second]) << length
        for symbol, pairs in enumerate(grammar.pairs):
            for pair in pairs:
                masks[symbol] |= of_pair[pair]
    return Lengths(masks, of_pair)


def derive(grammar: Grammar, length: int, rng: Random) -> list[str]:
    """The grammar must have a string of this length. Each string favours other productions."""
    lengths, letters = lengths_of(grammar), []
    weights = {pair: 20 ** rng.random() for pair in lengths.of_pair}
    few, lean = rng.choice((2, 3, None, None)), rng.choice((0, 0, 0, 1, -1))
    classes = dict.fromkeys(each for classes in grammar.letters for each in classes)
    used = {each: rng.sample(each, min(few or len(each), len(each))) for each in classes}

    @cache
    def options(symbol: int, size: int) -> tuple[list[tuple[int, int]], list[float]]:
        pairs = [pair for pair in grammar.pairs[symbol] if has(lengths.of_pair[pair], size)]
        return pairs, [weights[pair] for pair in pairs]

    todo = [(0, length)] if length else []
    while todo:
        symbol, size = todo.pop()
        if size == 1:
            letters.append(rng.choice(used[rng.choice(grammar.letters[symbol])]))
            continue
        first, second = rng.choices(*options(symbol, _folded(size)))[0]
        cut = _split(lengths.of_symbol[first], lengths.of_symbol[second], size, rng, lean)
        todo += [(second, size - cut), (first, cut)]
    return letters


def _split(first: int, second: int, size: int, rng: Random, lean: int) -> int:
    """A length for the first part. `lean` prefers a short first (1) or second (-1) part."""
    shortest, longest = 1, size - 1
    if first.bit_length() < LONGEST:  # it gives nothing longer
        longest = min(longest, first.bit_length() - 1)
    if second.bit_length() < LONGEST:
        shortest = max(shortest, size - second.bit_length() + 1)
    start = {1: shortest, -1: longest}.get(lean) or shortest + below(rng, longest - shortest + 1)
    for distance in range(size):
        for cut in (start - distance, start + distance):
            if 0 < cut < size and has(first, cut) and has(second, size - cut):
                return cut
    raise AssertionError("the pair was chosen for having this length")
