import pytest
from hypothesis import find, given, settings

from judge.format.errors import FormatError
from judge.format.generating.strategy import input_strategy
from judge.format.parse import parse_format
from judge.format.text import read

ARRAY = ("N; A[N]", "1 <= N <= 100000; 1 <= A <= 10**9")
FORMATS = [
    ARRAY,
    ("N; [N-1] u v", "2 <= N <= 1000; 1 <= u, v <= N; tree(u, v)"),
    ("N; G[N][N]", '4 <= N <= 500; G in ".SE"; count(G, "S"), count(G, "E") == 1'),
    ("a b", "2 <= a, b <= 10**18; gcd(a, b) == 1"),
]


@pytest.mark.parametrize("texts", FORMATS)
def test_inputs_are_legal_varied_and_pass_the_health_checks(texts):
    format, seen = parse_format(*texts), set()

    @settings(max_examples=40, suppress_health_check=())
    @given(input_strategy(format))
    def check(text):
        read(format, text)
        seen.add(text)

    check()
    assert len(seen) > 10


def test_it_shrinks_toward_small_inputs():
    text = find(input_strategy(parse_format(*ARRAY)), lambda text: len(set(text.split()[1:])) > 2)
    assert len(text.split()) <= 6


def test_impossible_constraints_are_named_at_once():
    with pytest.raises(FormatError, match="gcd"):
        input_strategy(parse_format("a", "1 <= a <= 9; gcd(a, 11) == 11"))
