"""What holds for every format and every predicate."""

import zlib
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.format.generating.generate import generate
from judge.format.generating.style import Style
from judge.format.parse import parse_format
from judge.format.text import write
from judge.shrink import shrink
from judge.shrink.structured.candidate import Structured
from tests.format.cookbook import bundled, parsed, recipes

ODD_SHAPES = {
    "twice as long": ("N; A[2*N]", "1 <= N <= 50; 0 <= A <= 9"),
    "a power of two": ("N; A[2^N]", "0 <= N <= 5; 0 <= A <= 9"),
    "half as long": ("N; A[N//2]", "2 <= N <= 50; 0 <= A <= 9"),
    "no columns": ("N M; A[N][M]; X", "0 <= N, M <= 9; A, X in {0, 1}"),
    "an exact sum": ("N K; A[N]", "1 <= N <= 20; 1 <= K <= 99; 0 <= A <= 99; sum(A) == K"),
    "a huge range": ("N K; A[N]", "1 <= N <= 50; 1 <= A <= K <= 10^30"),
    "from zero": ("N M; [M] u v", "2 <= N <= 50; 1 <= M <= 50; 0 <= u < v < N; connected(u, v)"),
    "shared width": ("T M; [T] { K; [K] A[M] }", "1 <= T, M, K <= 9; 1 <= A <= M"),
    "cells of a square": ("N; g[N][N]; x y", '1 <= x, y <= N <= 9; g in ".#"; g[x][y] == "."'),
    "chosen lengths": ("N; A[N]", "N in {2, 4, 8}; A in {1, 5, 7}"),
}
SHAPES = [*recipes(), *bundled(), *ODD_SHAPES]


def format_of(name):
    return parse_format(*ODD_SHAPES[name]) if name in ODD_SHAPES else parsed(name)


def size(format, text):
    return Structured.of(format, text).size


def each(fails):
    return lambda texts: [fails(text) for text in texts]


@pytest.mark.parametrize("name", SHAPES)
@settings(max_examples=2)
@given(seed=st.integers(0, 10**6), rarity=st.sampled_from([3, 12]))
def test_it_asks_only_about_legal_inputs_and_ends_on_a_failing_one(name, seed, rarity):
    format = format_of(name)
    start = write(format, generate(format, Random(seed), Style(24)))
    start_size, asked = size(format, start), []

    def fails(text):
        # As erratic as a predicate can be, with a floor that makes every pass run.
        erratic = zlib.crc32(text.encode(), seed) % rarity == 0
        return text == start or (erratic and 2 * len(text) >= len(start))

    def recorded(text):
        asked.append(text)
        return fails(text)

    shrunk = shrink(format, start, each(recorded), effort=40, seconds=600)
    assert fails(shrunk.text)
    assert size(format, shrunk.text) <= start_size
    assert shrunk.text == start or Structured.of(format, shrunk.text) < Structured.of(format, start)
    assert shrunk.steps == len(asked)
    assert len(set(asked)) == len(asked)
    assert all(size(format, text) <= start_size for text in asked)  # reading checks every rule


@pytest.mark.parametrize("name", SHAPES)
def test_when_everything_fails_any_start_ends_at_the_same_size(name):
    format, sizes = format_of(name), set()
    for seed in range(3):
        start = write(format, generate(format, Random(seed), Style(150)))
        sizes.add(size(format, shrink(format, start, each(lambda _: True), effort=0).text))
    assert len(sizes) == 1
    assert sizes.pop() <= 19  # the least 22944 input, and none needs more


def words(length, alphabet):
    return [" ".join(word) for word in product(alphabet, repeat=length)]


# Every legal input, listed without the enumerator.
UNIVERSES = [
    (
        ("N; A[N]", "1 <= N <= 5; 0 <= A <= 2"),
        [f"{n}\n{row}\n" for n in range(1, 6) for row in words(n, "012")],
    ),
    (
        ("N; A[N]", "1 <= N <= 3; 0 <= A <= 6"),
        [f"{n}\n{row}\n" for n in range(1, 4) for row in words(n, "0123456")],
    ),
    (
        ("N; A[N//4]", "4 <= N <= 15; A in {0, 1}"),
        [f"{n}\n{row}\n" for n in range(4, 16) for row in words(n // 4, "01")],
    ),
    (
        ("N M; A[N*M]", "0 <= N <= 6; 0 <= M <= 1; A in {0, 1}"),
        [f"{n} {m}\n{row}\n" for n in range(7) for m in (0, 1) for row in words(n * m, "01")],
    ),
]


@pytest.mark.parametrize(("spec", "universe"), UNIVERSES)
@settings(max_examples=25)
@given(data=st.data(), effort=st.sampled_from([0, 30, 1000]), answered=st.sampled_from([1, 99]))
def test_minimal_is_never_claimed_falsely(spec, universe, data, effort, answered):
    format = parse_format(*spec)
    failing = data.draw(st.sets(st.sampled_from(universe), min_size=1, max_size=4))
    start = max(sorted(failing), key=len)
    shrunk = shrink(
        format, start, lambda texts: [t in failing for t in texts[:answered]], effort=effort
    )
    fewest = min(len(text.split()) for text in failing)
    assert shrunk.text in failing
    assert not shrunk.minimal or len(shrunk.text.split()) == fewest
    assert shrunk.minimal or effort < 1000


BITS = parse_format("N; A[N]", "1 <= N <= 100; A in {0, 1}")


def test_inputs_that_were_not_tried_prove_nothing():
    def never_answers_for_one(texts):
        return [False] * (texts.index("1\n1\n") if "1\n1\n" in texts else len(texts))

    assert not shrink(BITS, "2\n0 0\n", never_answers_for_one).minimal
    assert not shrink(BITS, "2\n0 0\n", lambda texts: []).minimal


def test_it_ends_when_every_input_has_a_fixed_word():
    format = parse_format('N; A[N]; "end"', "0 <= N <= 3; 1 <= A <= 2")
    shrunk = shrink(format, "2\n1 2\nend\n", lambda texts: [True] * len(texts), effort=5)
    assert (shrunk.text, shrunk.minimal) == ("0\n\nend\n", True)


def test_without_time_it_asks_nothing():
    shrunk = shrink(BITS, "2\n0  1", lambda texts: pytest.fail("asked"), seconds=0)
    assert (shrunk.text, shrunk.steps, shrunk.minimal) == ("2\n0  1", 0, False)


def test_it_is_repeatable():
    format = parsed("dijkstra")
    start = write(format, generate(format, Random(1), Style(40)))

    def questions():
        asked = []

        def fails(text):
            asked.append(text)
            return len(text) > 30 and zlib.crc32(text.encode()) % 3 == 0

        shrink(format, start, each(fails), effort=200)
        return asked

    assert questions() == questions()


def test_two_strings_lose_the_same_letters_at_once():
    format = parse_format("S; T", 'S in "a-z"; T in "a-z"; 1 <= len(S), len(T) <= 1000')

    def fails(texts):
        return [one == other and len(one) > 127 for one, other in map(str.split, texts)]

    found = shrink(format, ("ab" * 500 + "\n") * 2, fails, effort=0)
    assert [len(line) for line in found.text.split()] == [128, 128]


def test_edits_may_pass_through_an_input_with_too_few_vertices():
    format = parse_format("N M; [M] A B", "1 <= N <= 1000; 0 <= M <= 500000; 1 <= A < B <= N")

    def repeat_an_edge(texts):
        return [len(edges := text.splitlines()[1:]) > len({*edges}) for text in texts]

    assert shrink(format, "5 4\n1 2\n2 4\n2 4\n3 5\n", repeat_an_edge).text == "2 2\n1 2\n1 2\n"
