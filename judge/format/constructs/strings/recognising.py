"""Earley's algorithm: whether a grammar gives a string, and by which parts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from judge.format.constructs.strings.productions import Grammar

Ended = dict[int, set[int]]  # for each symbol that ends at some place, where it may have started
Span = tuple[int, int, int]  # a symbol, where it starts and where it ends


class _Expected(Struct, frozen=True):
    """What may start at a place, given the symbols that are awaited there."""

    by_letter: dict[str, list[int]]
    by_first: dict[int, list[tuple[int, int]]]  # the symbol that it begins, and what must follow


def chart(grammar: Grammar, letters: Sequence[str]) -> list[Ended] | None:
    """What ends after each letter. None if no string of the grammar starts like this."""
    expectations = _expectations(grammar)
    ends: list[Ended] = [{}]
    # At each place: the symbol that is awaited, then the one it would complete and its starts.
    waiting: list[dict[int, Ended]] = [{0: {}}]
    expected: list[_Expected] = []
    for at, letter in enumerate(letters):
        if (awaited := frozenset(waiting[at])) not in expectations:
            expectations[awaited] = _expected(grammar, awaited)
        expected.append(expectations[awaited])
        ended = {symbol: {at} for symbol in expected[at].by_letter.get(letter, ())}
        if not ended:
            return None
        todo, onward = [(symbol, at) for symbol in ended], dict[int, Ended]()
        for symbol, start in todo:
            for whole, second in expected[start].by_first.get(symbol, ()):
                onward.setdefault(second, {}).setdefault(whole, set()).add(start)
            for whole, starts in waiting[start].get(symbol, {}).items():
                if new := starts - ended.setdefault(whole, set()):
                    ended[whole] |= new
                    todo += [(whole, each) for each in new]
        ends.append(ended)
        waiting.append(onward)
    return ends


def accepts(grammar: Grammar, letters: Sequence[str]) -> bool:
    if not letters:
        return grammar.allows_empty
    ends = chart(grammar, letters)
    return ends is not None and 0 in ends[-1].get(0, ())


def parse_tree(grammar: Grammar, letters: Sequence[str]) -> dict[Span, tuple[Span, ...]]:
    """The parts of each span in one derivation of an accepted string, outermost first."""
    ends = chart(grammar, letters) or []

    def splits(symbol: int, start: int, end: int) -> Iterator[tuple[Span, ...]]:
        for first, second in grammar.pairs[symbol]:
            for middle in sorted(ends[end].get(second, ())):
                if start in ends[middle].get(first, ()):
                    yield (first, start, middle), (second, middle, end)

    tree, spans = {}, [(0, 0, len(letters))] if ends else []
    for span in spans:
        tree[span] = next(splits(*span), ())
        spans += tree[span]
    return tree


@lru_cache(maxsize=32)
def _expectations(grammar: Grammar) -> dict[frozenset[int], _Expected]:
    """A memo for `chart`."""
    return {}


def _expected(grammar: Grammar, awaited: frozenset[int]) -> _Expected:
    symbols, by_letter, by_first = sorted(awaited), defaultdict(list), defaultdict(list)
    for symbol in symbols:
        for letter in {letter for letters in grammar.letters[symbol] for letter in letters}:
            by_letter[letter].append(symbol)
        for first, second in grammar.pairs[symbol]:
            by_first[first].append((symbol, second))
            if first not in symbols:
                symbols.append(first)
    return _Expected(by_letter, by_first)
