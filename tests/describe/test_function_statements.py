"""LeetCode's and Programmers' statements, and a signature with --where."""

import random
import re

import pytest

from judge.describe.functions.from_signature import described_signature
from judge.describe.statement.read import read_statement
from judge.errors import UsageError
from judge.format.generating.generate import generate
from judge.format.parse import parse_format
from judge.format.text import is_readable, write
from judge.signature import Parameter, Signature, Type


def leetcode(story, examples, *constraints):
    shown = "".join(
        f"<p><strong>Example {k}:</strong></p>\n<pre>\n<strong>Input:</strong> {given}\n"
        f"<strong>Output:</strong> {answer}\n</pre>\n"
        for k, (given, answer) in enumerate(examples, 1)
    )
    items = "".join(f"<li>{each.replace('<', '&lt;')}</li>\n" for each in constraints)
    items = re.sub(r"\^(\d+)", r"<sup>\1</sup>", re.sub(r"_([ij])\b", r"<sub>\1</sub>", items))
    told = "".join(f"<p>{line}</p>" for line in story.split("\n"))
    return f"{told}\n{shown}<p><strong>Constraints:</strong></p>\n<ul>\n{items}</ul>"


def copied(page):
    return re.sub("<[^<>]*>", "", page.replace("</p>", "\n")).replace("&lt;", "<")


def programmers(story, table, *constraints):
    rows = "".join(f"<tr>{''.join(f'<td>{c}</td>' for c in row)}</tr>" for row in table)
    items = "".join(f"<li>{each}</li>" for each in constraints)
    return (
        f"<p>{story}</p><h5>제한사항</h5><ul>{items}</ul>"
        f"<h5>입출력 예</h5><table>{rows}</table><h5>입출력 예 설명</h5><p>없음</p>"
    )


def verdicts(found, *inputs):
    format = parse_format(found.format, found.where)
    return [is_readable(format, each.replace(" / ", "\n") + "\n") for each in inputs]


ARRAY = leetcode(
    "You are given an integer array nums and an integer k. Return the best sum.",
    [("nums = [1,-2,3], k = 2", "4")],
    "1 <= k <= nums.length <= 10^5",
    "-2^31 <= nums[i] <= 2^31 - 1",
    "All the values of nums are distinct.",
)
GRID = leetcode(
    "Given an m x n grid, return the number of rooms.",
    [('grid = [["#","."],[".","."]]', "1")],
    "m == grid.length",
    "n == grid[i].length",
    "1 <= m, n <= 300",
    "grid[i][j] is '#' or '.'.",
)
EDGES = leetcode(
    "There is an undirected tree with n nodes. You are given edges, where edges[i] = [ui, vi].",
    [("n = 3, edges = [[0,1],[1,2]]", "2")],
    "2 <= n <= 10^4",
    "edges.length == n - 1",
    "0 <= u_i, v_i < n",
)
TREE = leetcode(
    "Given the root of a binary search tree, return its widest gap.",
    [("root = [4,2,7,null,3]", "3")],
    "The number of nodes in the tree is in the range [0, 1000].",
    "0 <= Node.val <= 10^4",
)
WORDS = leetcode(
    "Given an array of strings words, return the groups in any order.",
    [('words = ["ab","ba","c"]', '[["ab","ba"],["c"]]')],
    "1 <= words.length <= 50",
    "1 <= words[i].length <= 3",
    "words[i] consists of lowercase English letters.",
)
CLASS = leetcode(
    "Implement the Shelf class:\nShelf(int[] slots) Starts it.\nvoid put(book) Adds a book.\n"
    "int take() Removes one.",
    [('\n["Shelf","put"]\n[[[2,3]],[5]]', "[null,null]")],
    "1 <= slots.length <= 4",
    "1 <= slots[i] <= 9",
    "0 <= book <= 10^6",
    "At most 1000 calls will be made to put and take.",
)
RENAMED = leetcode(
    "Given a matrix of size n x n, return its score.",
    [("matrix = [[0,1],[1,1]]", "3")],
    "1 <= arr.length == arr[0].length <= 30",
    "0 <= arr[i][j] <= 1",
)
SIZED = leetcode(
    "You are given an array parents of length n. Return the height.",
    [("parents = [-1,0,0]", "2")],
    "2 <= n <= 10^5",
    "parents[0] == -1",
    "0 <= parents[i] <= n - 1 for i != 0",
)
CASES = {
    "array": (ARRAY, ["[2147483647,-5] / 2"], ["[1,1] / 1", "[1] / 2", "[2147483648] / 1"]),
    "grid": (GRID, ['[["#"]]'], ['[["x"]]', '[["#"],["#","."]]', "[]"]),
    "edges": (EDGES, ["2 / [[1,0]]"], ["3 / [[0,1],[1,0]]", "2 / [[1,2]]"]),
    "tree": (TREE, ["[]", "[1,null,10000]"], ["[1,2]", "[1,null,10001]"]),
    "words": (WORDS, ['["zzz"]'], ['[""]', '["A"]', '["abcd"]']),
    "class": (
        CLASS,
        ['["Shelf","take","put"] / [[[9]],[],[1000000]]'],
        ['["Shelf","put"] / [[[1,1,1,1,1]],[0]]', '["Shelf","put"] / [[[1]],[-1]]'],
    ),
    "renamed": (RENAMED, ["[[1]]"], ["[[2]]", "[[1,1]]"]),
    "sized": (SIZED, ["[-1,2,0]"], ["[-1]", "[-1,2,1]"]),
}


@pytest.mark.parametrize("form", [str, copied])
@pytest.mark.parametrize("name", CASES)
def test_a_statement_allows_just_the_legal_inputs(name, form):
    page, legal, illegal = CASES[name]
    found = read_statement(form(page))
    assert (found.unread, found.assumed) == ((), ())
    assert verdicts(found, *legal, *illegal) == [True] * len(legal) + [False] * len(illegal)
    format = parse_format(found.format, found.where)
    for seed in range(20):
        assert is_readable(format, write(format, generate(format, random.Random(seed))))


def test_the_examples_are_samples_of_one_value_a_line():
    [sample] = read_statement(ARRAY).samples
    assert (sample.input, sample.answer) == ("[1,-2,3]\n2\n", "4\n")


@pytest.mark.parametrize(
    "condition",
    [
        "nums is a mountain array.",
        "nums[i] != 7 unless k is odd.",
        "nums is sorted and then rotated.",
        "nums[i] < nums[j]",
        "nums[i] >= 5",  # the example breaks it
    ],
)
def test_a_condition_that_is_not_kept_is_listed(condition):
    page = ARRAY.replace("</ul>", f"<li>{condition.replace('<', '&lt;')}</li></ul>")
    assert read_statement(page).unread == (condition,)


@pytest.mark.parametrize(
    "sentence", ["It is guaranteed that a pair exists.", "You are given a rotated array nums."]
)
def test_a_promise_in_the_story_is_listed(sentence):
    assert read_statement(f"<p>{sentence}</p>{ARRAY}").unread == (sentence,)


def test_a_search_tree_may_repeat_a_value_where_an_example_does():
    found = read_statement(TREE.replace("[4,2,7,null,3]", "[4,4]"))
    assert verdicts(found, "[1,1]", "[1,2]") == [True, False]


def test_a_bound_that_is_missing_is_assumed():
    found = read_statement(leetcode("Given an integer n.", [("n = 7", "1")], "1 <= n"))
    assert found.assumed == ("n <= 7",)


@pytest.mark.parametrize(
    ("story", "answer", "compare", "determined"),
    [
        ("Return them.", "[1,2]", "json", ""),
        ("Return them in any order.", "[1,2]", "json,any-order", ""),
        ("Return the subsets in any order.", "[[1,2]]", "json,any-order-nested", ""),
        ("Return the answer in any arbitrary order.", "[1,2]", "json,any-order", ""),
        (
            "The integers in the lists may be returned in any order.",
            "[[1,2],[3]]",
            "json,any-order-nested",
            "",
        ),
        ("Find all the heavy ones.", "[1,2]", "json,any-order", ""),
        ("Find all the heavy ones, in ascending order.", "[1,2]", "json", ""),
        ("Sorting\nFind all the heavy ones.", "[1,2]", "json,any-order", ""),
        ("Return the k pairs with the smallest sums.", "[[1,2]]", "json", "nothing"),
        ("Return the k closest points. The answer is unique.", "[[1,2]]", "json", ""),
        ("Return the k smallest values.", "[1,2]", "json", ""),
        ('Return a word. "ba" is also a valid answer.', '"ab"', "json", "nothing"),
        ('Return its length. "ba" is also a valid answer.', "2", "json", ""),
        ("If there are several answers, return any of them.", "[1]", "json", "nothing"),
        ("Return k.", "1, nums = [1,_]", "first-k", ""),
    ],
)
def test_the_story_says_how_results_are_compared(story, answer, compare, determined):
    found = read_statement(leetcode(story, [("nums = [1,1]", answer)], "nums.length == 2"))
    assert (found.compare, found.determined) == (compare, determined)
    assert found.samples[0].answer == f"{answer}\n"


def test_a_value_that_has_no_form_is_named():
    found = read_statement(leetcode("Given a nested list.", [("items = [1,[2]]", "3")]))
    assert found.format is None
    assert "items" in found.no_format


def test_programmers_limits_name_the_parameters():
    page = programmers(
        "문자열 text와 배열 cuts가 매개변수로 주어집니다.",
        [("text", "cuts", "result"), ('"abc"', "[[0, 1]]", '"bac"')],
        "text는 영소문자로만 이루어져 있습니다.",
        "1 ≤ text의 길이 ≤ 1,000",
        "cuts의 길이는 1 이상 5 이하입니다.",
        "cuts의 원소는 [s, e]의 형태로 0 ≤ s ≤ e &lt; text의 길이를 만족합니다.",
    )
    found = read_statement(page)
    assert (found.unread, found.assumed) == ((), ())
    inputs = '"z" / [[0,0]]', '"z" / [[0,1]]', '"Z" / [[0,0]]', '"z" / []'
    assert verdicts(found, *inputs) == [True, False, False, False]


def test_a_programmers_table_is_read_from_a_pdf_where_only_blanks_part_its_cells():
    lines = ["제한사항", "1 ≤ k ≤ 9", "입출력 예", "words k result", '["a b", "c"] 2 [1, 2]']
    lines += ['["d"] 1 []', '["cut", 3 [1]', '["after"] 4 [2]']
    found = read_statement("".join(f"<p>{line}</p>" for line in lines))
    samples = [(each.input, each.answer.strip()) for each in found.samples]
    assert samples == [('["a b","c"]\n2\n', "[1,2]"), ('["d"]\n1\n', "[]")]


def test_programmers_columns_may_be_named_in_passing():
    page = programmers(
        "cuts의 원소는 각각 하나의 query를 나타내며, [s, e] 꼴입니다.",
        [("cuts", "result"), ("[[0, 1]]", "1")],
        "1 ≤ cuts의 길이 ≤ 5",
        "0 ≤ s ≤ e ≤ 9",
    )
    assert verdicts(read_statement(page), "[[2,9]]", "[[2,1]]") == [True, False]


def test_programmers_limits_use_the_nouns_of_the_story():
    page = programmers(
        "사과의 무게를 담은 배열 apples와 상자의 용량 limit가 매개변수로 주어집니다.",
        [("apples", "limit", "return"), ("[3, 4]", "10", "1")],
        "무게의 개수는 2개 이상 3개 이하입니다.",
        "각 무게는 1 이상 50 이하인 자연수입니다.",
        "상자의 용량은 10 이상 1,000 이하입니다.",
        "상자는 언제나 넉넉합니다.",
    )
    found = read_statement(page)
    assert found.unread == ("상자는 언제나 넉넉합니다.",)
    inputs = "[1,50] / 1000", "[1] / 10", "[1,51] / 10", "[1,1] / 9"
    assert verdicts(found, *inputs) == [True, False, False, False]


def signature(**types):
    return Signature("f", tuple(Parameter(name, type) for name, type in types.items()))


@pytest.mark.parametrize("is_typed", [True, False])
@pytest.mark.parametrize(
    ("type", "where", "legal", "illegal"),
    [
        (Type("int"), "1 <= a <= 9", "9", "10"),
        (Type("int", 1), "1 <= a.length <= 2; 1 <= a[i] <= 9", "[9,1]", "[1,1,1]"),
        (Type("int", 1), "1 <= len(a) <= 2; 1 <= a <= 9; sorted(a)", "[1,9]", "[9,1]"),
        (Type("string"), '1 <= a.length <= 2; a in "x;"', '";x"', '"y"'),
        (Type("string", 1), 'a.length <= 2; 1 <= a[i].length <= 2; a[i] in "xy"', '["xy"]', '[""]'),
        (Type("int", 2), "a.length <= 2; a[i].length == 2; 0 <= a[i][j] <= 1", "[[0,1]]", "[[0]]"),
    ],
)
def test_a_signature_and_where_are_enough(type, where, legal, illegal, is_typed):
    found = described_signature(signature(a=type if is_typed else Type()), where)
    assert verdicts(found, legal, illegal) == [True, False]


def test_what_where_leaves_open_is_assumed():
    found = described_signature(signature(n=Type("int"), s=Type("string")), "1 <= n <= 5")
    assert 's in "a-z"' in found.assumed
    assert "1 <= n <= 5" not in found.assumed


def test_a_parameter_with_no_type_and_no_bound_is_refused():
    with pytest.raises(UsageError, match="no type for b"):
        described_signature(signature(a=Type(), b=Type()), "1 <= a <= 5")


@pytest.mark.parametrize(
    "bound", ["x는 1 이상, 500 이하인 정수입니다.", "x의 범위 : 500 이하의 자연수"]
)
def test_a_column_that_the_text_never_names_is_the_parameter_in_its_place(bound):
    page = programmers("정수 x를 받습니다.", [["arr", "return"], ["10", "1"]], bound)
    found = read_statement(page, parameters=["x"])
    assert (found.unread, found.assumed) == ((), ())
    assert verdicts(found, "500", "501") == [True, False]


def test_permutations_may_start_at_zero():
    page = leetcode(
        "Given two arrays.",
        [("a = [2,0,1], b = [0,1,2]", "1")],
        "n == a.length == b.length",
        "1 <= n <= 9",
        "0 <= a[i], b[i] <= n - 1",
        "a and b are permutations of [0, 1, ..., n - 1].",
    )
    found = read_statement(page)
    assert {"permutation(a)", "permutation(b)"} <= {*found.where.splitlines()}
    assert not found.unread
