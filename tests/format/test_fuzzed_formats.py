"""Whatever is typed, the result is a format that works or one clear error."""

import re
from itertools import islice
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from judge.format.errors import FormatError
from judge.format.generating.enumeration import tiny_inputs
from judge.format.generating.extremes import large_styles
from judge.format.generating.generate import generate
from judge.format.parse import parse_format
from judge.format.text import IllegalInput, read, write
from judge.format.validate import is_legal
from tests.format.cookbook import examples, parsed, recipes

SEEDED = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
RECIPES = list(recipes().values())
NAMES = list(recipes())
TOKEN = re.compile(r'"[^"]*"|\w+|[<>=!]=|\s+|.')
ODD_TOKENS = [
    "0",
    "-1",
    "0.5",
    "1e30",
    "i",
    '""',
    '"x"',
    "/",
    "%",
    "^",
    "|",
    "[",
    "]",
    "{",
    "é",
    "=",
]
TERMS = ["$", "$", "$", "1", "0", "3", "i", "$+$", "$-1", "2*$", "$/2", "$/$", "$%2", "2^$", "-$"]
TERMS += ["|$|", "sum($)", "max($)", "min($, $)", "len($)", "$[$]", "$[1]", "count($, 1)", "0.5"]
TERMS += ['"a"', "($, $)", "gcd($, $)", "$*$", "$//2"]
CLAIMS = ["@ <= @", "@ < @", "@ == @", "@ != @", "@ <= @ or @ == @", "not @ < @", "@ in {1, 2}"]
CLAIMS += ["distinct($)", "distinct($, $)", "sorted($)", "decreasing($)", "permutation($)"]
CLAIMS += ["tree($, $)", "dag($, $)", "simple($, $)", "reachable($, $, @, @)", "symmetric($)"]
CLAIMS += ['$ in "ab"', '$ in {"a", "bc"}', "decimals($) <= 1", "diagonal($) == @", "@ not in {1}"]
CLAIMS += ["$[i] < $[i+1]", "|$[i] - $[i-1]| <= @", "$[i+1] != @", "@ % @ == @", "prime(@)"]
CLAIMS += ["prime_between(@, @)", "covers($)", "subsequence($, $)", "border($) == @", "parents($)"]
CLAIMS += ["balanced($)", 'grammar($, "E = a | EE")', "not_collinear($, $)", 'named($) == "A-Z"']
CLAIMS += ["binary_tree($, $, $)", "kinds(1) >= @", "kind 2: @ <= earlier(1)", "@ < earlier($)"]


def mistyped(rng):
    """A recipe with a few tokens dropped or replaced."""
    texts = [TOKEN.findall(text) for text in rng.choice(RECIPES)]
    for _ in range(rng.randint(1, 3)):
        tokens = rng.choice(texts)
        other = rng.choice([[""], ODD_TOKENS, texts[0], texts[1]])
        tokens[rng.randrange(len(tokens))] = rng.choice(other)
    return ["".join(tokens) for tokens in texts]


def with_odd_constraint(rng):
    """A recipe with further constraints that are well formed but arbitrary."""
    format, where = rng.choice(RECIPES)
    names = re.findall(r"[A-Za-z]+", re.sub(r'"[^"]*"|until|EOF', "", format))
    claims = "; ".join(rng.choices(CLAIMS, k=rng.choice((1, 1, 2))))
    claims = re.sub("@", lambda _: rng.choice(TERMS), claims)
    return format, where + "; " + re.sub(r"\$", lambda _: rng.choice(names), claims)


def works_or_explains(format_text, where):
    try:
        format = parse_format(format_text, where)
        made = [generate(format, Random(seed)) for seed in range(2)]
        made += [generate(format, Random(0), style) for _, style in large_styles(format)[:1]]
    except FormatError as error:
        lines = {"format": format_text, "where": where}[error.place.part].split("\n")
        assert lines[error.place.line - 1] == error.place.source_line
        assert 1 <= error.place.column <= len(error.place.source_line) + 1
        assert error.message in str(error)
        return
    made += [data for _, data in islice(tiny_inputs(format), 10) if data is not None]
    for data in made:
        assert is_legal(format, data)
        assert read(format, write(format, data)) == data


# Plain seeds: Hypothesis would also draw the numbers in whichever modules happen to be imported.
def test_a_mistyped_recipe():
    for seed in range(250):
        works_or_explains(*mistyped(Random(seed)))


def test_an_arbitrary_constraint():
    for seed in range(80):
        works_or_explains(*with_odd_constraint(Random(seed)))


def test_a_fixed_word_may_meet_what_touches_an_empty_array():
    format = parse_format('n; "[" x[n] + "]"', "0 <= n <= 3; 1 <= x <= 9")
    assert read(format, "0\n[]\n") == {"n": 0, "x": []}
    assert write(format, read(format, "1\n[ 5]\n")) == "1\n[ 5]\n"
    with pytest.raises(IllegalInput):
        read(format, "1\n[5]\n")


@settings(SEEDED, max_examples=100)
@given(st.sampled_from(["N", "N; A[N]"]) | st.text(max_size=12), st.text(max_size=20))
def test_any_text(format, where):
    works_or_explains(format, where)


@settings(SEEDED, max_examples=300)
@given(st.sampled_from(NAMES), st.integers(0, 2**32))
def test_a_damaged_input_is_refused_or_still_legal(name, seed):
    rng, tokens = Random(seed), re.findall(r"\S+|\s", examples()[name])
    tokens[rng.randrange(len(tokens))] = rng.choice(["", "\n", "9" * 20, *ODD_TOKENS, *tokens])
    text = "".join(tokens)
    try:
        data = read(parsed(name), text)
    except IllegalInput as error:
        assert 1 <= error.line <= text.count("\n") + 3
    else:
        assert is_legal(parsed(name), data)
