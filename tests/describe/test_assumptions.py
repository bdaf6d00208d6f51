"""What is assumed where a statement is silent."""

from functools import partial

import pytest

from judge.describe.alphabets import likely_alphabet
from judge.describe.statement.read import read_statement
from judge.format.parse import parse_format
from judge.format.syntax.alphabets import alphabet_text
from judge.format.text import is_readable


@pytest.mark.parametrize(
    ("strings", "alphabet"),
    [
        (["12589"], "0-9"),
        (["0110", "1"], "01"),
        (["000"], "01"),
        (["4774474", "7747"], "47"),
        (["hello"], "a-z"),
        (["abacaba", "aaa"], "a-z"),
        (["abba", "bab"], "ab"),
        (["xoxx", "oox"], "ox"),
        (["RRLDU"], "DLRU"),
        (["CODEFORCES"], "A-Z"),
        (["S.#", "..E"], "#.ES"),
        (["12:30"], "0-9:"),
        (["Hello", "World"], "A-Za-z"),
        ([], "a-z"),
    ],
)
def test_likely_alphabet(strings, alphabet):
    assert alphabet_text(likely_alphabet(strings)) == f'"{alphabet}"'


def described(on_input, *samples):
    shown = "".join(f"## Sample Input {k}\n\n```\n{each}\n```\n" for k, each in enumerate(samples))
    found = read_statement(f"## Input\n\n{on_input}\n\n## Output\n\nIt.\n\n{shown}")
    return found, partial(is_readable, parse_format(found.format, found.where))


@pytest.mark.parametrize(
    ("samples", "legal", "illegal"),
    [
        (("12:30", "01:05"), "23:59", "24:61"),
        (("2020-02-28", "1999-11-05"), "2001-12-01", "2001-13-01"),
        (("0.0.0.1", "0.1.1.2"), "255.10.0.199", "256.0.0.1"),
        (("12589", "40771"), "63", "6a"),
    ],
)
def test_strings_go_on_looking_like_the_samples(samples, legal, illegal):
    found, takes = described("The only line contains a string s.", *samples)
    assert (takes(f"{legal}\n"), takes(f"{illegal}\n")) == (True, False)
    assert found.assumed


@pytest.mark.parametrize("words", [" of length |s|", ". It is guaranteed that |s| = |s|"])
def test_what_always_holds_is_left_out(words):
    found, _ = described(f"The only line contains a string s{words}.", "abcde")
    assert found.where == 's in "a-z"\nlen(s) <= 5'


def test_a_lower_bound_is_not_the_smallest_samples():
    _, takes = described("The only line contains an integer n (n ≤ 100).", "40", "75")
    assert takes("1\n")


def test_rows_are_as_long_as_a_size_that_the_samples_agree_with():
    on_input = "The first line contains an integer n (1 ≤ n ≤ 50). Next n lines contain the map."
    _, takes = described(on_input, "3\n.#.\n...\n##.", "4\n....\n.#..\n....\n####")
    assert takes("2\n.#\n..\n") and not takes("2\n.#\n...\n")


def test_an_array_with_no_bounds_stays_a_permutation():
    on_input = "The first line contains an integer n (1 ≤ n ≤ 50). The second line has n integers."
    found, takes = described(on_input, "5\n2 5 1 4 3")
    assert takes("2\n2 1\n") and not takes("2\n1 1\n")
    assert any(each.startswith("permutation(") for each in found.assumed)


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("n integers, each in the range [1,1000].", "1 <= A <= 1000"),
        ("n positive integers, none of which exceeds 500.", "1 <= A <= 500"),
        ("a string consisting of n characters, each of which is either A or B.", 'S in "AB"'),
    ],
)
def test_a_bound_in_words_is_not_assumed(words, line):
    sample = "2\nAB" if "string" in words else "2\n3 4"
    found, _ = described(
        f"The first line contains an integer n (1 ≤ n ≤ 9). The second line contains {words}",
        sample,
    )
    assert line in found.where.split("\n") and not found.assumed


def test_numbers_that_are_as_long_as_a_size_says_are_rows_of_digits():
    on_input = "The first line has n and m (1 ≤ n, m ≤ 50). Each of the next n lines has a row."
    _, takes = described(on_input, "2 5\n16661\n61116", "3 4\n9999\n9119\n9999")
    assert takes("1 2\n19\n") and not takes("1 2\n191\n")


COLUMN = "The first line contains n (1 ≤ n ≤ 9). Each of the next n lines contains "


@pytest.mark.parametrize(
    ("words", "samples", "legal", "illegal"),
    [
        (
            COLUMN + "an integer p (1 ≤ p ≤ n or p = -1).",
            ["3\n-1\n1\n2"],
            "9\n" + "9\n" * 9,
            "1\n0\n",
        ),
        (COLUMN + "an integer p (p ≤ 9).", ["4\n-1\n1\n2\n-1"], "2\n-1\n9\n", "1\n0\n"),
        (COLUMN + "an integer p (p ≤ 9).", ["4\n-1\n1\n2\n-1"], "2\n-1\n9\n", "1\n-2\n"),
        (COLUMN + "a word s, such as go or stop.", ["3\ngo\nstop\ngo"], "1\nstop\n", "1\ngs\n"),
        ("The only line contains a string s.", ["00", "89", "73"], "05\n", "5\n"),
        ("The only line contains a letter c.", ["A", "I", "Z"], "B\n", "b\n"),
    ],
)
def test_values_keep_the_form_that_the_samples_show(words, samples, legal, illegal):
    _, takes = described(words, *samples)
    assert (takes(legal), takes(illegal)) == (True, False)


def test_a_dotted_subscript_and_a_ligature_are_read():
    found, _ = described(
        "The ﬁrst line contains n (1 ≤ n ≤ 9). "
        r"The second line contains n integers $k_{1,\ldots,n}$ ($0 \le k \le \cfrac{n}{2}$).",
        "2\n0 1",
    )
    assert (found.format, found.unread, found.assumed) == ("n; k[n]", (), ())


@pytest.mark.parametrize(
    ("words", "sample", "legal", "illegal"),
    [
        (COLUMN + "two integers l and r.", "2\n1 4\n3 7", "1\n7 7\n", "1\n2 1\n"),
        (
            "The first line contains n and m (1 ≤ n, m ≤ 50). The second line contains x and y "
            "(1 ≤ x, y ≤ 50). Each of the next n lines contains m integers a_{ij} "
            "(0 ≤ a_{ij} ≤ 1).",
            "1 2\n1 2\n0 1",
            "2 1\n2 1\n0\n0\n",
            "2 1\n2 2\n0\n0\n",
        ),
    ],
)
def test_names_tell_a_range_and_a_cell(words, sample, legal, illegal):
    _, takes = described(words, sample)
    assert (takes(legal), takes(illegal)) == (True, False)
