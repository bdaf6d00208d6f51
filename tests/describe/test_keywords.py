"""An unread condition with a keyword narrows the inputs, where the samples bear it out."""

import pytest

from tests.describe.test_assumptions import described

ROWS = (
    "The first line contains n (1 ≤ n ≤ 9). "
    "Each of the next n lines contains two integers t and k (1 ≤ t, k ≤ 99). "
)
GRID = (
    "The first line contains n and m (1 ≤ n, m ≤ 9). "
    "Each of the next n lines contains m characters, each of which is `.`, `#` or `S`. "
)
WALLED = "3 4\n####\n#S.#\n####"


@pytest.mark.parametrize(
    ("words", "sample", "line"),
    [
        (ROWS + "The goals go chronologically.", "4\n1 7\n3 2\n8 9\n9 2", "increasing(t)"),
        (ROWS + "The goals go chronologically.", "4\n7 1\n2 3\n9 3\n2 9", "sorted(k)"),
        (ROWS + "No two queens stand on one square.", "4\n1 7\n1 2\n8 7\n9 2", "distinct(t, k)"),
        (ROWS + "No two towers ever share k.", "4\n1 7\n3 2\n8 9\n9 4", "distinct(k)"),
        (ROWS + "두 탑의 k가 같아서는 안 된다.", "4\n1 7\n3 2\n8 9\n9 4", "distinct(k)"),
        (ROWS + "탑의 자리는 다르다.", "4\n1 7\n1 2\n8 7\n9 2", "distinct(t, k)"),
        (GRID + "Walls surrounded the maze.", WALLED, 'border(S) == "#"'),
        (GRID + "The hero `S` walks as the only one there.", WALLED, 'count(S, "S") == 1'),
        ("The line contains a string s. It is a tidy formula.", "1+2*3-1", "expression(s)"),
    ],
)
def test_what_the_samples_bear_out_is_assumed_and_stays_unread(words, sample, line):
    found, _ = described(words, sample)
    assert found.assumed[-1] == line == found.where.splitlines()[-1]
    assert found.unread


@pytest.mark.parametrize(
    ("words", "sample"),
    [
        ("The goals go chronologically.", "4\n3 7\n1 2\n8 9\n2 2"),
        ("The goals go chronologically.", "2\n1 7\n3 9"),
        ("The goals need not go chronologically.", "4\n1 7\n3 2\n8 9\n9 2"),
        ("A queen may stand on one square twice.", "4\n1 7\n1 2\n8 7\n9 2"),
        ("The goals are splendid.", "4\n1 7\n3 2\n8 9\n9 2"),
    ],
)
def test_nothing_is_assumed_without_both_a_keyword_and_the_samples(words, sample):
    assert described(ROWS + words, sample)[0].assumed == ()
