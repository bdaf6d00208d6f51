"""A list of choices with a range in it is read whole, or not at all."""

import pytest

from judge.describe.statement.read import read_statement

ENGLISH = "Input\nThe first line contains an integer N. {}\n\nOutput\nPrint the answer.\n"
KOREAN = "입력\n첫째 줄에 정수 N이 주어진다. {}\n\n출력\n답을 출력한다.\n"


@pytest.mark.parametrize(
    ("page", "words", "where"),
    [
        (KOREAN, "N은 1~200이다.", "1 <= N <= 200"),
        (KOREAN, "N은 1~3, 7 중 하나이다.", "N in {1, 2, 3, 7}"),
        (ENGLISH, "N is one of 7, 8, ..., 11.", "N in {7, 8, 9, 10, 11}"),
        (ENGLISH, "N is between 1 and 1, 000, 000.", "1 <= N <= 1000000"),
    ],
)
def test_a_range_is_more_than_its_ends(page, words, where):
    found = read_statement(page.format(words))
    assert (found.where, found.unread) == (where, ())


@pytest.mark.parametrize("listed", ["2, 4, ..., 8", "1, 2, ..., 1000", '"00", "01", ..., "11"'])
def test_a_range_that_cannot_be_listed_is_unread(listed):
    (unread,) = read_statement(ENGLISH.format(f"N is one of {listed}.")).unread
    assert "…" in unread
