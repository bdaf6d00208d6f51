import pytest

from judge.format.parse import parse_format
from judge.format.text import IllegalInput, read, write
from tests.format.cookbook import parsed

MAZE = "14923"


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        (MAZE, "", 1, "the input ends; expected N"),
        (MAZE, "1 2\n", 1, "`2 <= N, M <= 1000` (N = 1)"),
        (MAZE, "2 2 2\n", 1, "expected 2 values, found 3"),
        (MAZE, "2 2\n1 1\n1 1\n0 0\n0 0\n", 3, "`(Hx, Hy) != (Ex, Ey)`"),
        (MAZE, "2 2\n1 1\n1 2\n0 0\n0 2\n", 5, "`grid in {0, 1}`"),
        (MAZE, "2 2\n1 1\n2 1\n0 0\n1 0\n", 5, "`grid[Hx][Hy] == grid[Ex][Ey] == 0`"),
        (MAZE, "2 2\n1 1\n1 2\n0 0\n0\n", 5, "2 values of grid, found 1"),
        (MAZE, "2 2\n1 1\n1 2\n0 0\n0 x\n", 5, "a whole number, not 'x'"),
        (MAZE, "2 2\n1 1\n1 2\n0 0\n0 0\n0 0\n", 6, "should have ended"),
        ("Two numbers", "01 2\n", 1, "a whole number, not '01'"),
        ("An array", "3 1\n1 2000000000 3\n", 2, "value 2 of A"),
        ("Decimals", "1\n0.125 1\n", 2, "at most 2 decimals"),
        ("Strings", "abc\naB\n", 2, '`S, P in "a-z"`'),
        ("A character grid", "1 2\nS G\n", 2, "without spaces"),
        ("A character grid", "1 3\nSSG\n", 2, '`count(grid, "S") == 1`'),
        ("Intervals", "3\n1 2\n3 4\n5 5\n", 4, "`0 <= l < r <= 10^9`"),
        ("Commands", "2\npop\ntop\n", 3, "'push' or 'pop' or 'size'"),
        ("A tree", "4\n1 2\n2 3\n3 1\n", 2, "`tree(u, v)`"),
        ("A DAG", "2 2\n1 2\n2 1\n", 2, "`dag(u, v)`"),
        ("A permutation", "3\n1 3 3\n", 2, "`permutation(P)`"),
        ("A list of words", "2\na\na\n", 2, "`distinct(word)`"),
        ("Many test cases with a sum budget", "2\n1\n5\n1\n0\n", 5, "`1 <= A <= 10^9`"),
        ("Until a sentinel", "1 5\n", 2, "expected the line 0"),
    ],
)
def test_an_illegal_input_names_its_line_and_constraint(name, text, line, words):
    with pytest.raises(IllegalInput) as caught:
        read(parsed(name), text)
    assert caught.value.line == line
    assert words in caught.value.reason


def test_records_are_held_to_their_unprinted_count():
    format = parse_format("[K until EOF] N A[N]", "1 <= K <= 9; 1 <= N <= K; K <= A <= 9")
    assert write(format, read(format, "1 2\n2 2 3\n")) == "1 2\n2 2 3\n"
    with pytest.raises(IllegalInput, match=r"line 2: .*N = 3, K = 2"):
        read(format, "1 2\n3 2 2 2\n")


def test_an_integer_may_have_any_number_of_digits():
    format, text = parse_format("N", "0 <= N < 10^10000"), "9" * 10_000 + "\n"
    assert write(format, read(format, text)) == text


def test_an_empty_array_is_an_empty_line_that_the_end_may_lack():
    format = parse_format("N; A[N]", "0 <= N, A <= 5")
    assert write(format, read(format, "0")) == "0\n\n"
