"""Each word of a statement ends as layout, a constraint, filler, an explanation or unread."""

import pytest

from judge.describe.statement.read import read_statement
from tests.describe.mutations import unnoticed
from tests.describe.statements import ALL, KOREAN
from tests.describe.test_reading import accepts

ARRAY = "The first line contains an integer $n$ ($1 \\le n \\le 9$). "
ARRAY += "The second line contains $n$ integers $a_1, \\ldots, a_n$ ($-50 \\le a_i \\le 50$)"
PAIR = "The only line contains two integers $a$ and $b$ ($1 \\le a, b \\le 99$)"
WORD = "The only line contains a string $s$ ($1 \\le |s| \\le 9$) of lowercase letters"
GRAPH = "The first line contains two integers $n$ and $m$ ($1 \\le n, m \\le 9$). "
GRAPH += "Each of the next $m$ lines contains two integers $u$ and $v$ ($1 \\le u, v \\le n$)"
SAMPLES = {ARRAY: "3\n1 2 8", PAIR: "3 4", WORD: "aba", GRAPH: "3 2\n1 2\n2 3"}


def read(input, more=".", edit=("", ""), story="Solve it.", output="Print it.", note="None."):
    return read_statement(
        f"## Problem Statement\n{story}\n## Input\n{input.replace(*edit, 1)}{more}\n"
        f"## Output\n{output}\n## Sample Input 1\n```\n{SAMPLES[input]}\n```\n"
        f"## Sample Output 1\n```\n5\n```\n## Note\n{note}\n"
    )


@pytest.mark.parametrize("text", ALL.values(), ids=ALL)
def test_nonsense_is_always_noticed(text):
    tried, missed = unnoticed(text)
    assert tried >= 3 and missed == []


@pytest.mark.parametrize(
    ("input", "change", "illegal"),
    [
        (ARRAY, {"edit": ("an integer", "an odd integer")}, "2\n1 2"),
        (ARRAY, {"edit": ("$n$ integers", "$n$ non-zero integers")}, "1\n0"),
        (ARRAY, {"more": ", listed from smallest to largest."}, "2\n2 1"),
        (ARRAY, {"more": " in strictly increasing order."}, "2\n2 2"),
        (ARRAY, {"more": ". Each $a_i$ is a power of two."}, "1\n3"),
        (ARRAY, {"more": ". The sum of all $a_i$ does not exceed $20$."}, "2\n20 1"),
        (ARRAY, {"more": ". Additional constraint on the input: $n$ is odd."}, "2\n1 2"),
        (ARRAY, {"story": "You are given an array $a$, sorted in non-decreasing order."}, "2\n2 1"),
        (ARRAY, {"note": "It is guaranteed that all $a_i$ are distinct."}, "2\n2 2"),
        (ARRAY, {"output": "It is guaranteed that $n$ is prime."}, "1\n1"),
        (ARRAY, {"story": "Alice got a sorted array $a$."}, "2\n2 1"),
        (ARRAY, {"note": "In all tests, $a_i \\le 10$."}, "1\n11"),
        (PAIR, {"edit": ("two integers", "two coprime integers")}, "2 4"),
        (PAIR, {"more": ". $b$ is a perfect square."}, "2 3"),
        (WORD, {"edit": ("a string", "a palindromic string")}, "ab"),
        (WORD, {"more": ". It contains exactly two letters `a`."}, "ab"),
        (GRAPH, {"more": ". The graph is acyclic."}, "3 3\n1 2\n2 3\n1 3"),
        (GRAPH, {"more": ". The directed graph has no cycles."}, "2 2\n1 2\n2 1"),
        (GRAPH, {"more": ". There are no multiple edges."}, "2 2\n1 2\n2 1"),
        (
            GRAPH,
            {"more": ". The graph has no self-loops, but it may contain multiple edges."},
            "1 1\n1 1",
        ),
    ],
)
def test_a_condition_is_read_wherever_it_stands(input, change, illegal):
    found = read(input, **change)
    assert accepts(read(input), illegal) and not accepts(found, illegal)
    assert (found.unread, found.assumed) == ((), ())


@pytest.mark.parametrize(
    ("input", "change", "words"),
    [
        (ARRAY, {"edit": ("an integer", "a lucky integer")}, '"lucky" in: The first line'),
        (ARRAY, {"more": " — the heights, which are tidy."}, '"tidy" in: '),
        (ARRAY, {"more": " — the sorted heights."}, '"sorted" in: '),
        (ARRAY, {"story": "You are given a bitonic array $a$."}, '"bitonic" in: You are given'),
        (ARRAY, {"story": "The array $a$ is bitonic."}, "The array a is bitonic."),
        (ARRAY, {"more": ". $a_1 + \\ldots + a_k \\le 40$."}, "a_{1} + "),
        (ARRAY, {"more": ". One of the $a_i$ is even."}, "One of the"),
        (ARRAY, {"more": ". Additional constraint on the input: it is solvable."}, "solvable"),
        (ARRAY, {"more": ". Additional constraint on the input: the array is tidy."}, "tidy"),
        (ARRAY, {"more": " — a bitonic sequence."}, '"bitonic" in: '),
        (ARRAY, {"more": " — the heights (no zeros)."}, "no zeros"),
        (ARRAY, {"story": "You are given an array $a$ with no repeats."}, "no repeats"),
        (ARRAY, {"story": "It is known that $a$ is bitonic."}, "bitonic"),
        (PAIR, {"more": ". $a$ is in $b$."}, "a is in b."),
        (PAIR, {"more": ". $x \\le 5$."}, "x ≤ 5."),
        (WORD, {"more": ". It may be empty."}, "It may be empty."),
        (GRAPH, {"more": ". The graph is connected and planar."}, '"planar" in: '),
    ],
)
def test_what_is_not_understood_is_quoted(input, change, words):
    (unread,) = read(input, **change).unread
    assert words in unread


def test_an_explanation_is_kept_apart():
    found = read(ARRAY, " — the heights of the towers. The towers may be equal.")
    assert found.unread == ()
    assert found.explanations == ("the heights of the towers", "The towers may be equal")


@pytest.mark.parametrize(
    "subtask",
    [
        ". For tests worth 30 points, $n \\le 4$.",
        ".\n\nThe limits for getting 30 points are:\n\n- $1 \\le n \\le 4$\n- $1 \\le a_i \\le 9$",
    ],
)
def test_a_subtasks_bounds_are_not_the_tasks(subtask):
    found = read(ARRAY, subtask)
    assert (found.where, found.unread) == (read(ARRAY).where, ())


@pytest.mark.parametrize(
    ("sentence", "line"),
    [
        ("It is guaranteed that the answer does not exceed $10^9$.", "answer <= 10^9"),
        ("The answer fits in a 32-bit integer.", "-2^(32-1) <= answer < 2^(32-1)"),
    ],
)
def test_a_bound_on_the_answer_is_read(sentence, line):
    assert line in read(ARRAY, output=sentence).where.split("\n")


def test_a_sum_over_test_cases_reaches_an_arrays_elements():
    text = ALL["cases"].replace("sum of $$$n$$$", "sum of $$$a_i$$$")
    assert not accepts(read_statement(text), "2\n1 1\n60000\n1 1\n60000\n")
    assert accepts(read_statement(text), "2\n1 1\n60000\n1 1\n40000\n")


def test_korean_conditions_are_read_or_quoted():
    odd = read_statement(KOREAN.replace("각 정수는", "N은 짝수이다. 각 정수는"))
    assert "N % 2 == 0" in odd.where and odd.unread == ()
    (unread,) = read_statement(KOREAN.replace("M개의 정수", "M개의 특별한 정수")).unread
    assert unread.startswith('"특별한" in: ')


@pytest.mark.parametrize(
    ("input", "change"),
    [
        (ARRAY, {"more": ". $a_i \\le 20$ for each valid $i$."}),
        (ARRAY, {"edit": ("The second line contains", "After this, there are")}),
        (GRAPH, {"more": ". The nodes are numbered $1,2,\\dots,n$, and node $1$ is the root."}),
        (PAIR, {"more": ", where $a=1$ denotes a wall."}),
        (PAIR, {"edit": ("$1 \\le a, b \\le 99$", "1 ≤ `a`, `b` ≤ 99")}),
    ],
)
def test_the_usual_turns_of_phrase_leave_no_doubt(input, change):
    found = read(input, **change)
    assert (found.unread, found.assumed) == ((), ())


def test_a_korean_story_may_say_in_passing_that_values_differ():
    korean = "문제\n{}\n\n입력\n첫째 줄에 N (1 ≤ N ≤ 9)이 주어진다.\n\n출력\n답을 출력한다.\n"
    assert read_statement(korean.format("모든 탑의 위치는 다르다.")).unread
    assert not read_statement(korean.format("색이 다르면 두 탑은 서로 다르다.")).unread


def test_a_story_may_rule_out_cycles_in_passing():
    found = read(GRAPH, story="The map is drawn so that there are no directed cycles in it.")
    assert not accepts(found, "2 2\n1 2\n2 1")
    assert read(GRAPH, story="If there are no cycles, print -1.").where == read(GRAPH).where


def test_n_minus_one_pairs_of_numbers_up_to_n_are_assumed_to_be_a_tree():
    pairs = "and $m$ ($1 \\le n, m \\le 9$). Each of the next $m$"
    found = read(GRAPH, edit=(pairs, pairs.replace("next $m$", "next $n-1$")))
    assert found.assumed == ("tree(u, v)",)
