"""Keys that collide in a toolchain's hash tables, and words that collide in a program's own hash.

`capacities` are the numbers of keys at which such a table is full, as its toolchain gives them.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle, islice, pairwise, product
from random import Random

from judge.hard_inputs.catalogue.arrays import multiples
from judge.hard_inputs.catalogue.pattern_set import Line, PatternSet
from judge.values import replace

HASHING = PatternSet()
_SET_NEIGHBOURS = 9  # a CPython set looks at so many further slots before it jumps
_HALF_WORD, _HALVES = 8, 600  # 360,000 words hold a collision for a modulus of up to about 2^33


@HASHING.add("multiples of the hash table's number of buckets", "aimed")
def one_bucket(line: Line, *capacities: int) -> list[int]:
    """The table keeps a number of buckets only while it has the right number of keys."""

    def keys(buckets: int) -> int:
        return min(line.count, line.high // buckets, buckets)

    reached = [larger for smaller, larger in pairwise(capacities) if keys(larger) > smaller]
    buckets = max(reached, default=1, key=lambda each: keys(each) * (line.count - keys(each) / 2))
    return multiples(replace(line, high=buckets * max(keys(buckets), 1)), buckets)


@HASHING.add("keys that fill one probe sequence of a Python dict", "aimed")
def dict_chain(line: Line, *capacities: int) -> list[int]:
    return _probe_chain(line, capacities, 0)


@HASHING.add("keys that fill one probe sequence of a Python set", "aimed")
def set_chain(line: Line, *capacities: int) -> list[int]:
    return _probe_chain(line, capacities, _SET_NEIGHBOURS)


def _probe_chain(line: Line, capacities: tuple[int, ...], neighbours: int) -> list[int]:
    """Keys for each slot in which one key is looked for; then that key, again and again."""
    target, keys, size = max(line.low, 1), 0, 8
    for smaller, capacity in pairwise(capacities):
        wanted = min(max(line.count // 2, smaller + 2), capacity - 2)
        if wanted < 0.8 * line.count and target + (1 << capacity.bit_length()) <= line.high:
            keys, size = wanted, 1 << capacity.bit_length()
            if capacity > line.count // 2:
                break
    slots: dict[int, None] = {}
    for slot in _probes(target, size, neighbours):
        if len(slots) >= keys:
            break
        slots[slot] = None
    fillers = [target + 1 + (slot - target - 1) % size for slot in slots]
    return fillers + [target] * (line.count - len(fillers))


def _probes(key: int, size: int, neighbours: int) -> Iterator[int]:
    slot, perturb = key % size, key
    while True:
        yield from range(slot, slot + 1 + (neighbours if slot + neighbours < size else 0))
        perturb >>= 5
        slot = (5 * slot + 1 + perturb) % size


@HASHING.add("words with the same hash in base {0:,} modulo {1:,}", "aimed")
def same_hash(line: Line, base: int, modulus: int, is_reversed: int) -> list[int]:
    """The two words take turns, so neighbouring strings begin differently but hash alike."""
    words = _collision(base, modulus, line.high - line.low + 1)
    first, second = (word[:: -1 if is_reversed else 1] for word in words)
    letters = first + second if line.turn % 2 else second + first
    return [line.low + letter for letter in islice(cycle(letters), line.count)]


@lru_cache(maxsize=16)
def _collision(base: int, modulus: int, alphabet: int) -> tuple[list[int], list[int]]:
    """Two words of one hash, found by a birthday search among words glued from two halves."""
    rng, length = Random(0), _HALF_WORD if alphabet > 3 else 2 * _HALF_WORD
    halves = sorted({tuple(rng.choices(range(alphabet), k=length)) for _ in range(_HALVES)})
    hashes = [sum(x * base**k for k, x in enumerate(reversed(half))) % modulus for half in halves]
    shift, seen = pow(base, length, modulus), dict[int, tuple[int, ...]]()
    for pair in product(range(len(halves)), repeat=2):
        earlier = seen.setdefault((hashes[pair[0]] * shift + hashes[pair[1]]) % modulus, pair)
        if earlier != pair:
            break
    return [*halves[earlier[0]], *halves[earlier[1]]], [*halves[pair[0]], *halves[pair[1]]]
