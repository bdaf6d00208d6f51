"""What the right outputs of a task are taken to share."""

import pytest

from judge.describe.statement.read import read_statement

ONE = """The first line contains an integer n (1 ≤ n ≤ 9).

The second line contains n integers a_1, a_2, …, a_n (1 ≤ a_i ≤ 9)."""
MANY = """The first line contains an integer t (1 ≤ t ≤ 9) — the number of test cases.

Each test case contains an integer n (1 ≤ n ≤ 9)."""
ANY = "If there are several solutions, print any of them."


def determined(output, answers, story="Mira has n boxes.", input=ONE, sample="4/5 2 7 7"):
    page = f"# Boxes\n\n{story}\n\n## Input\n\n{input}\n\n## Output\n\n{output} {ANY}\n"
    for k, answer in enumerate(answers.split("|"), 1):
        for title, text in (("Input", sample), ("Output", answer)):
            page += f"\n## Sample {title} {k}\n\n```\n" + text.replace("/", "\n") + "\n```\n"
    return read_statement(page).determined


@pytest.mark.parametrize(
    ("output", "answers", "expected"),
    [
        ("Print a label for the shelf.", "abc", "nothing"),
        ("Print a label, or -1 if there is none.", "abc", "no=-1"),
        ('If no label exists, print ":-(". Otherwise print it.', "ab|:-(", "no=:-("),
        (
            'Print "NO" if it is impossible. Otherwise print "YES" and a label.',
            "YES/ab",
            "no=NO,yes=YES",
        ),
        (
            "In the first line print the least number of trips. Then print the trips.",
            "2/1 2/3",
            "first",
        ),
        (
            "Print k — the fewest number of moves. In the next k lines print two integers.",
            "1/1 2",
            "first,list=2",
        ),
        ("Print an integer k — the number of moves. Then print k integers.", "2/1 2", "list=1"),
        ("Print n integers, the shelf of each box.", "1 2 3 4", "count"),
        ("Print a string of length n.", "LRRL", "count,length"),
        ("Print n integers: a permutation of the boxes.", "2 1 4 3", "any-order"),
        ("Print n integers: the weights, rearranged.", "7 2 7 5", "any-order"),
        # What only looks determined.
        (
            "Print the number of moves, and the moves. You do not have to minimize it.",
            "1/L",
            "nothing",
        ),
        ("Print the number of the heaviest box.", "3", "nothing"),
        ("Print the shortest route.", "1 3", "nothing"),
        ("Print the minimum cost spanning tree.", "1/2", "nothing"),
        ("Print the number of edges in the shortest route, then the route.", "1/1 3", "nothing"),
        ("Print a box and the minimum cost of moving it.", "1 5", "nothing"),
        ("Print the least total time, then the plan.", "2.50/1 2", "nothing"),
        ("If the boxes are sorted already, you may print 0. Print the plan.", "0|1 2", "nothing"),
        ("The i-th value is the box on shelf i, or -1 if there is no such box.", "-1 2", "nothing"),
        (
            "For each box print `YES` if it can go, and `NO` if it stays.",
            "YES/NO/NO/YES",
            "nothing",
        ),
        ("Print at most n integers.", "1 2 3 4", "nothing"),
        ("Print n lines, each with a list of boxes.", "1 2/3/4/1", "nothing"),
        ("Print k, and k lines of the form `swap i j` or `drop i`.", "1/drop 2", "nothing"),
        (
            "Print `ROW` and a row, or `RING` and a ring. If neither exists, print `Stuck`.",
            "ROW/1|RING/2",
            "nothing",
        ),
    ],
)
def test_one_test_case(output, answers, expected):
    assert determined(output, answers) == expected


def test_the_story_may_ask_for_the_optimum():
    output = "Print the number of trips. Then describe them."
    assert determined(output, "2/1 2/3", "Find the minimum number of trips.") == "first"
    assert determined(output, "2/1 2/3", "Find the minimum number of boxes.") == "nothing"


@pytest.mark.parametrize(
    ("output", "answer", "expected"),
    [
        ("Print n integers, or -1 if there is no way.", "2 1/-1/5 5 6", "no=-1,count,cases=1"),
        (
            "Print the minimum cost. In the second line print a plan.",
            "1/a/2/b/3/c",
            "first,cases=2",
        ),
        ("Print two values, each -1 if there is no such value.", "-1 2/3 -1/4 4", "nothing"),
        # Read as pairs, these values would make three lists too.
        (
            "Print an integer k. In the next k lines print 4 integers.",
            "2/1 5 1 5/2 5 7 6/0/0",
            "list=4,cases=1",
        ),
    ],
)
def test_many_test_cases(output, answer, expected):
    assert determined(output, answer, input=MANY, sample="3/2/1/3") == expected


def test_only_the_order_may_be_free():
    page = f"# Boxes\n\n## Input\n\n{ONE}\n\n## Output\n\nPrint all the {{}} in any order.\n"
    assert read_statement(page.format("odd weights")).determined == "any-order"
    assert read_statement(page.format("chosen boxes")).determined == "nothing"


def test_the_numbers_from_1_to_n_need_no_long_sample():
    output = "Print n distinct integers from 1 to n."
    assert determined(output, "2 1", sample="2/5 7") == "any-order"
