"""When being like the samples is a reason to think that an input is legal."""

import pytest

from judge.describe.likeness import likeness_to
from judge.format.parse import parse_format

FORMAT = parse_format("N; A[N]", "1 <= N <= 9; 1 <= A <= 50")
SAMPLES = ["3\n1 4 9\n", "4\n2 2 7 8\n"]


@pytest.mark.parametrize(
    ("unread", "assumed", "covers"),
    [
        ("A is tidy.", "1 <= A", True),
        ("A is tidy.", "1 <= A <= N", True),
        ("A is tidy.", "1 <= A <= 50", False),
        ("A is tidy.", "A <= min(N, 50)", False),
        ("the layout `N; A[N]` is a guess from the reference", "1 <= A", False),
    ],
)
def test_a_guess_at_the_layout_or_an_upper_bound_leaves_the_doubt(unread, assumed, covers):
    assert likeness_to(SAMPLES, FORMAT, [unread], [assumed]).covers_doubts == covers
