"""Korean statements without samples, where nothing but the words checks the reading."""

import pytest

from judge.describe.statement.read import read_statement
from judge.format.errors import FormatError
from judge.format.parse import parse_format


def with_input(text):
    return read_statement(f"문제\n배추를 센다.\n\n입력\n{text}\n\n출력\n답을 출력한다.\n")


@pytest.mark.parametrize(("noun", "numbers"), [("밭은", "정수"), ("도로는", "자연수")])
def test_values_may_be_named_i_and_j(noun, numbers):
    found = with_input(
        "첫째 줄에 M (1 ≤ M ≤ 30)이 주어진다. 둘째 줄부터 M개의 줄에는 정보가 주어진다. "
        f"{noun} 두 {numbers} i와 j (1 ≤ i, j ≤ 7)로 이루어져 있다."
    )
    assert found.format == "M; [M] i j"


@pytest.mark.parametrize("noun", ["이름", "문자열"])
def test_a_bound_on_the_number_of_words_is_not_on_the_words(noun):
    found = with_input(
        f"첫째 줄에 {noun}의 개수가 주어진다. 둘째 줄부터 한 줄에 하나씩 {noun}이 주어진다. "
        f"{noun}은 알파벳 소문자로 이루어져 있다. "
        f"{noun}의 개수는 40 이하이고, {noun}의 길이는 7 이하이다."
    )
    assert {'S in "a-z"', "N <= 40", "len(S) <= 7"} <= {*found.where.split("\n")}


@pytest.mark.parametrize("words", ["앞에서 설명한", "본문에 설명된"])
def test_a_form_that_the_story_describes_is_unread(words):
    found = with_input(f"첫째 줄에 {words} 꼴의 번호 K (1 ≤ K ≤ 99)가 주어진다.")
    assert any(words.split()[1] in each for each in found.unread)


@pytest.mark.parametrize("format", ["n; [n] a", "n; [2] { [n+1 on one line] a }"])
def test_the_count_of_a_repeated_part_is_never_a_word(format):
    with pytest.raises(FormatError, match="n is a length"):
        parse_format(format, 'n in {"R", "G"}; 1 <= a <= 9')


def test_letters_that_seem_to_describe_a_count_leave_it_a_number():
    found = with_input(
        "첫째 줄에 배추의 수 n이 주어진다. (2 ≤ n ≤ 30)\n"
        "둘째 줄에는 n가지 배추의 색이 알파벳 R 또는 G 중 하나로 주어진다."
    )
    assert "2 <= n <= 30" in found.where
    assert "n in" not in found.where


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("첫째 줄에 문자열 T가 주어진다. (10 ≤ T의 길이 ≤ 100)", "10 <= |T| <= 100"),
        ("첫째 줄에 문자열 T가 주어진다. T의 최대 길이는 70자이다.", "len(T) <= 70"),
        (
            "첫째 줄에 N이 주어진다. 둘째 줄에 N개의 정수 h_1, h_2, …, h_N이 주어진다. "
            "(1 ≤ h_i ≤ 99; i ≠ j이면 h_i ≠ h_j)",
            "distinct(h)",
        ),
        ("첫째 줄에 p가 주어진다. p는 최대 소수 둘째 자리까지 주어진다.", "decimals(p) <= 2"),
    ],
)
def test_a_condition_is_read(text, line):
    assert line in with_input(text).where.split("\n")


def test_the_range_of_a_fare_does_not_let_a_bus_leave_the_cities():
    found = with_input(
        "첫째 줄에 도시의 개수 n(1≤n≤50)과 버스의 개수 m(1≤m≤99)이 주어진다. "
        "다음 m개의 줄에는 도시의 번호 a, b와 비용 c가 주어진다. "
        "모두 0보다 크거나 같고, 900보다 작은 정수이다."
    )
    assert "1 <= a, b <= n" in found.assumed


def test_a_printed_zero_is_no_kind_of_query():
    story = "`1 a`: a를 더한다.\n`2 c`: c와 같으면 `0`을 출력한다."
    rules = "첫째 줄에 Q(1 ≤ Q ≤ 9)가 주어진다. 다음 Q개의 줄에 쿼리가 주어진다. (1 ≤ a, c ≤ 9)"
    found = read_statement(f"문제\n{story}\n\n입력\n{rules}\n\n출력\n답을 출력한다.\n")
    assert found.format == "Q; [Q] 1 a | 2 c"


def test_showing_a_way_allows_several_answers():
    page = (
        "## 입력\n첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다.\n## 출력\n"
        "방법이 있다면 둘째 줄에 순서를 나타내는 정수 N개를 출력한다.\n"
        "## 예제 입력 1\n```\n3\n```\n## 예제 출력 1\n```\nYES\n2 1 3\n```\n"
    )
    assert read_statement(page).many_answers
