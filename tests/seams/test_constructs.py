"""What must hold for every registered construct. Each needs an example here."""

import operator
import pickle
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import accumulate, combinations, pairwise, permutations
from math import gcd, isqrt
from random import Random
from typing import NamedTuple

import pytest

from judge.format.constructs import registry
from judge.format.constructs.base import Construct
from judge.format.constructs.proposals import proposals
from judge.format.edits.repair import made_legal
from judge.format.errors import FormatError
from judge.format.expressions import KIND
from judge.format.generating.enumeration import tiny_inputs
from judge.format.generating.extremes import large_styles, sized_styles
from judge.format.generating.generate import generate
from judge.format.parse import parse_format
from judge.format.text import IllegalInput, read, write
from judge.shrink import shrink
from judge.shrink.structured.candidate import Structured
from tests.format.cookbook import ROOT


class Example(NamedTuple):
    layout: str
    bounds: str  # with {n} for the most N; at `small`, every input can be listed
    small: int
    constraint: str
    holds: Callable  # of the variables, written without the construct's code
    repairs: bool = False
    is_small: bool = False  # its inputs are short whatever {n} is


def reached(start, pairs):
    found, pairs = {start}, list(pairs)
    while more := {v for u, v in pairs if u in found} - found:
        found |= more
    return found


def is_connected(N, u, v, **_):
    return len(reached(1, zip(u + v, v + u, strict=True))) == N


def is_acyclic(u, v, **_):
    edges = list(zip(u, v, strict=True))
    return not any(tail in reached(head, edges) for tail, head in edges)


def is_simple(u, v, **_):
    return len({frozenset(e) for e in zip(u, v, strict=True) if e[0] != e[1]}) == len(u)


def reduces_to(goal, pattern, replacement, letters):
    text = "".join(letters)
    while (shorter := re.sub(pattern, replacement, text)) != text:
        text = shorter
    return text == goal


def is_balanced(S, **_):
    return reduces_to("", r"\(\)|\[]|a", "", S)


def is_expression(S, **_):
    return reduces_to("a", r"b|a\+a|\(a\)", "a", S)


def is_rooted(parents, root):
    """`parents` is by vertex, and `root` is what the root's entry says."""
    pairs = [(parent, vertex) for vertex, parent in parents.items()]
    return reached(root, pairs) == {root, *parents}


def is_binary_tree(N, v, a, b, root=None):
    parents = {child: x for x, *pair in zip(v, a, b, strict=True) for child in pair if child}
    roots = set(v) - set(parents)
    if sorted(v) != [*range(1, N + 1)] or (a + b).count(0) != N + 1 or len(roots) != 1:
        return False
    return root in (None, *roots) and is_rooted(parents, *roots) and len(parents) == N - 1


def in_line(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) == (b[1] - a[1]) * (c[0] - a[0])


def lines_of_three(x, y, **_):
    return (in_line(*three) for three in combinations(zip(x, y, strict=True), 3))


def edge_of(G):
    return {*G[0], *G[-1], *(row[0] for row in G), *(row[-1] for row in G)}


def lines(data):
    return next(value for name, value in data.items() if name.startswith("#"))


def times(kind, data):
    return sum(line[KIND] == kind for line in lines(data))


def with_sizes(data, change=lambda line: 1 - 2 * line[KIND]):
    """Each line with the size of the stack before it."""
    return zip(lines(data), accumulate(map(change, lines(data)), initial=0), strict=False)


def in_order(holds):
    return lambda A, **_: all(holds(a, b) for a, b in pairwise(A))


def are_prime(*numbers):
    return all(n > 1 and all(n % d for d in range(2, isqrt(n) + 1)) for n in numbers)


def is_forest(N, M, u, v):
    parts = {frozenset(reached(k, zip(u + v, v + u, strict=True))) for k in range(1, N + 1)}
    return len(parts) == N - M


def are_coprime(A, **_):
    return all(gcd(a, b) == 1 for a, b in combinations(A, 2))


POWERS = {2**k for k in range(20)}
SQUARES = {k * k for k in range(400)}
ARRAY = "N; A[N]", "1 <= N <= {n}; 1 <= A <= {n}", 4
SQUARE = "N; G[N][N]", "1 <= N <= {n}; 0 <= G <= 1", 3
GRAPH = "N M; [M] u v", "2 <= N <= {n}; 1 <= M <= {n}; 1 <= u, v <= N", 3
ROUTE = "2 <= N <= {n}; 1 <= M < {n}; 1 <= u, v, S, T <= N", 3, "reachable(u, v, S, T)"
CASES = "N; [N] { a; b }", "1 <= N <= {n}; 1 <= a <= {n}; 0 <= b <= 1", 3
TEXT = "S", 'S in "a "; len(S) <= {n}', 4
PAIR = "a b", "1 <= a, b <= {n}", 12
ROWS = "N; [N] x y", "1 <= N, x, y <= {n}", 3
CHILDREN = "N; [N] v a b", "1 <= N <= {n}; 1 <= v <= N; 0 <= a, b <= N", 2
QUERIES = "N; [N] 1 x | 2 x", "1 <= N, x <= {n}", 3


def string(alphabet, small):
    return "S", f'S in "{alphabet}"; len(S) <= {{n}}', small


def parent_array(length, bounds):
    return f"N; P[{length}]", "1 <= N <= {n}; " + bounds, 4, "parents(P)"


# By the construct's name, with a remark after a comma where it has several.
EXAMPLES = {
    "sorted": Example(*ARRAY, "sorted(A)", in_order(lambda a, b: a <= b), True),
    "increasing": Example(*ARRAY, "increasing(A)", in_order(lambda a, b: a < b), True),
    "nonincreasing": Example(*ARRAY, "nonincreasing(A)", in_order(lambda a, b: a >= b), True),
    "decreasing": Example(*ARRAY, "decreasing(A)", in_order(lambda a, b: a > b), True),
    "distinct": Example(*ARRAY, "distinct(A)", lambda N, A: len(set(A)) == N),
    "distinct, rows": Example(
        *GRAPH, "distinct(u, v)", lambda N, M, u, v: len(set(zip(u, v, strict=True))) == M
    ),
    "distinct, records": Example(
        *CASES,
        "distinct(a)",
        lambda N, **block: all(x["a"] != y["a"] for x, y in permutations(*block.values(), 2)),
    ),
    "permutation": Example(
        *ARRAY, "permutation(A)", lambda N, A: sorted(A) == [*range(1, N + 1)], True
    ),
    "sum": Example(*ARRAY, "sum(A) == N + 2", lambda N, A: sum(A) == N + 2, True),
    "sum, records": Example(
        *CASES,
        "sum(a) <= 5",
        lambda N, **block: sum(r["a"] for r in block.popitem()[1]) <= 5,
        is_small=True,
    ),
    "count": Example(*ARRAY, "count(A, 2) == 1", lambda N, A: A.count(2) == 1),
    "count, cells": Example(
        *SQUARE, "G in {0, 1}; count(G, 1) <= 2", lambda N, G: sum(map(sum, G)) <= 2
    ),
    "symmetric": Example(
        *SQUARE,
        "symmetric(G)",
        lambda N, G: all(G[i][j] == G[j][i] for i in range(N) for j in range(N)),
        True,
    ),
    "diagonal": Example(
        *SQUARE, "diagonal(G) == 1", lambda N, G: all(G[k][k] for k in range(N)), True
    ),
    "fixed elements": Example(*ARRAY, "A[N] == 2", lambda N, A: A[-1] == 2, True),
    "trimmed": Example(*TEXT, "trimmed(S)", lambda S, **_: " " not in (S[0], S[-1]), True),
    "single_spaced": Example(
        *TEXT, "single_spaced(S)", lambda S, **_: "  " not in "".join(S), True
    ),
    "connected": Example(*GRAPH, "connected(u, v)", is_connected),
    "tree": Example(*GRAPH, "tree(u, v)", lambda N, M, **e: M == N - 1 and is_connected(N, **e)),
    "simple": Example(*GRAPH, "simple(u, v)", is_simple),
    "forest": Example(*GRAPH, "forest(u, v)", is_forest),
    "dag": Example(*GRAPH, "dag(u, v)", is_acyclic),
    **{
        f"reachable, {last} last": Example(
            layout, *ROUTE, lambda u, v, S, T, **_: T in reached(S, zip(u, v, strict=True))
        )
        for last, layout in (("ends", "N M; [M] u v; S T"), ("edges", "N M S T; [M] u v"))
    },
    "balanced": Example("N; S[N]", '1 <= N <= {n}; S in "()"', 8, "balanced(S)", is_balanced, True),
    "balanced, among letters": Example(*string("()[]a", 4), "balanced(S)", is_balanced, True),
    "expression": Example(*string("a+()", 5), "expression(S)", is_expression),
    "grammar": Example(*string("a+()", 5), 'grammar(S, "E = E+E | (E) | a")', is_expression),
    "grammar, empty parts": Example(*string("()", 8), 'grammar(S, "B = | B(B)B")', is_balanced),
    "at_most_once": Example(
        *string("abc", 4),
        'at_most_once(S, "ab")',
        lambda S, **_: max(map(S.count, "ab")) <= 1,
        True,
    ),
    "prime": Example(*ARRAY, "prime(A)", lambda N, A: are_prime(*A), True),
    "prime, scalar": Example(
        "N", "2 <= N <= {n}", 30, "prime(N)", lambda N: are_prime(N), True, True
    ),
    "prime, distinct": Example(
        "N; A[N]",
        "1 <= N <= {n}; 1 <= A <= {n}^2",
        3,
        "prime(A); distinct(A)",
        lambda N, A: are_prime(*A) and len(set(A)) == N,
        True,
    ),
    "prime_between": Example(
        *PAIR, "prime_between(a, b)", lambda a, b: any(map(are_prime, range(a, b + 1))), True, True
    ),
    "power_of": Example(*ARRAY, "power_of(A, 2)", lambda N, A: set(A) <= POWERS, True),
    "power_of, a length": Example(*ARRAY, "power_of(N + 1, 2)", lambda N, A: N + 1 in POWERS, True),
    "power_of, a stated length": Example(
        "N; S",
        '1 <= N <= {n}; S in "ab"; len(S) == N',
        4,
        "power_of(len(S), 2)",
        lambda N, **_: N in POWERS,
        True,
    ),
    "square": Example(*ARRAY, "square(A)", lambda N, A: set(A) <= SQUARES, True),
    "square, scalar": Example(*PAIR, "square(b)", lambda a, b: b in SQUARES, True, True),
    "coprime": Example(*ARRAY, "coprime(A)", are_coprime, True),
    "coprime, with signs": Example(
        "N; A[N]", "1 <= N <= {n}; |A| <= {n}", 3, "coprime(A)", are_coprime, True
    ),
    "coprime, without ones": Example(
        "N; A[N]", "1 <= N <= {n}; 2 <= A <= {n}^2", 3, "coprime(A)", are_coprime, True
    ),
    "coprime, two values": Example(
        "a b", "|a|, |b| <= {n}", 6, "coprime(a, b)", lambda a, b: gcd(a, b) == 1, True, True
    ),
    "coprime, by row": Example(
        *ROWS, "coprime(y, x)", lambda N, x, y: set(map(gcd, x, y)) == {1}, True
    ),
    "palindrome": Example(*string("abc", 4), "palindrome(S)", lambda S, **_: S[::-1] == S, True),
    "palindrome, with a fixed end": Example(
        *ARRAY, "palindrome(A); A[N] == 2", lambda N, A: A[::-1] == A and A[0] == 2, True
    ),
    "excluded value": Example(
        "N; A[N]", "1 <= N <= {n}; |A| <= 2", 3, "A != 0", lambda N, A: all(A), True
    ),
    "sum, even": Example(*ARRAY, "sum(A) % 2 == 0", lambda N, A: sum(A) % 2 == 0, True),
    "sum, a multiple": Example(*ARRAY, "sum(A) % N == 0", lambda N, A: sum(A) % N == 0, True),
    "sum, of squares": Example(
        *CASES,
        "sum(a^2) < 9",
        lambda **data: sum(line["a"] ** 2 for line in lines(data)) < 9,
        is_small=True,
    ),
    **{
        f"count, equal among {letters}": Example(
            *string(letters, 4),
            'count(S, "a") == count(S, "b")',
            lambda S, **_: S.count("a") == S.count("b"),
            True,
        )
        for letters in ("ab", "abc")
    },
    "multiples": Example(*ARRAY, "A % 3 == 1", lambda N, A: all(a % 3 == 1 for a in A), True),
    "multiples, a length": Example(*ARRAY, "N % 2 != 0", lambda N, A: N % 2 == 1, True),
    "multiples, by row": Example(
        *ROWS, "y % x == 0", lambda N, x, y: not any(map(operator.mod, y, x)), True
    ),
    "multiples, of a variable": Example(*PAIR, "b % a == 0", lambda a, b: b % a == 0, True, True),
    "divisors": Example(*PAIR, "a % b == 0", lambda a, b: a % b == 0, True, True),
    "neighbours": Example(*ARRAY, "A[i] != A[i+1]", in_order(operator.ne), True),
    "neighbours, in order": Example(*ARRAY, "A[i-1] < A[i]", in_order(operator.lt), True),
    "neighbours, close": Example(
        *ARRAY, "|A[i] - A[i+1]| <= 1", in_order(lambda a, b: abs(a - b) <= 1), True
    ),
    "neighbours, from a fixed start": Example(
        *ARRAY,
        "A[1] == 2; |A[i] - A[i+1]| == 1",
        lambda N, A: A[0] == 2 and all(abs(a - b) == 1 for a, b in pairwise(A)),
        True,
    ),
    "neighbours, a sum": Example(
        *ARRAY, "A[i] + A[i+1] <= 4", in_order(lambda a, b: a + b <= 4), True
    ),
    "neighbours, either": Example(
        *ARRAY, "A[i] == 1 or A[i+1] == 1", in_order(lambda *pair: 1 in pair), True
    ),
    "neighbours, letters": Example(
        *string("abc", 4), "S[i] != S[i+1]", lambda S, **_: all(map(operator.ne, S, S[1:])), True
    ),
    "neighbours, permuted": Example(
        *ARRAY,
        "permutation(A); A[i] + 1 != A[i+1]",
        lambda N, A: sorted(A) == [*range(1, N + 1)] and all(a + 1 != b for a, b in pairwise(A)),
        True,
    ),
    "neighbours, across columns": Example(
        *ROWS,
        "x <= y; y[i] < x[i+1]",
        lambda N, x, y: all(map(operator.le, x, y)) and all(map(operator.lt, y, x[1:])),
        True,
    ),
    "covers": Example(
        "N M; A[N]",
        "1 <= N, M <= {n}; 1 <= A <= M",
        4,
        "covers(A)",
        lambda N, M, A: len(set(A)) == M,
        True,
    ),
    "covers, choices": Example(
        *string("abc", 4), "covers(S)", lambda S, **_: len(set(S)) == 3, True
    ),
    **{
        f"subsequence, {last} last": Example(
            layout,
            "1 <= N, M <= {n}; 1 <= A, B <= 3",
            3,
            "subsequence(B, A)",
            lambda A, B, **_: all(map(partial(operator.contains, iter(A)), B)),
            True,
        )
        for last, layout in (("part", "N M; A[N]; B[M]"), ("whole", "M N; B[M]; A[N]"))
    },
    "border": Example(*SQUARE, "border(G) == 1", lambda N, G: edge_of(G) == {1}, True),
    "border, with marks": Example(
        "N; G[3][N]",
        '3 <= N <= {n}; G in "#S"',
        4,
        'border(G) == "#"; 1 <= count(G, "S") <= 2',
        lambda N, G: edge_of(G) == {"#"} and 1 <= G[1].count("S") <= 2,
        True,
    ),
    "parents": Example(
        *parent_array("N", "0 <= P <= N"),
        lambda N, P: P.count(0) == 1 and is_rooted(dict(enumerate(P, 1)), 0),
        True,
    ),
    "parents, from 0": Example(
        *parent_array("N", "-1 <= P < N"),
        lambda N, P: P.count(-1) == 1 and is_rooted(dict(enumerate(P)), -1),
        True,
    ),
    "parents, from 1 with -1": Example(
        *parent_array("N", "-1 <= P <= N"),
        lambda N, P: P.count(-1) == 1 and is_rooted(dict(enumerate(P, 1)), -1),
        True,
    ),
    "parents, without the root": Example(
        *parent_array("N-1", "1 <= P <= N"), lambda N, P: is_rooted(dict(enumerate(P, 2)), 1), True
    ),
    "binary_tree": Example(*CHILDREN, "binary_tree(v, a, b)", is_binary_tree),
    "binary_tree, from a root": Example(
        *CHILDREN, "binary_tree(v, a, b, 1)", partial(is_binary_tree, root=1)
    ),
    "level_order": Example(
        "N; [N] x s",
        "1 <= N <= {n}; 0 <= x <= 1; 0 <= s <= 2*N",
        3,
        "level_order(s, x)",
        lambda s, **_: s == sorted(set(s)) and all(slot <= 2 * k for k, slot in enumerate(s)),
        True,
    ),
    "not_collinear": Example(
        *ROWS, "not_collinear(x, y)", lambda **points: not all(lines_of_three(**points)), True
    ),
    "no_three_collinear": Example(
        "N; [N] x y",
        "1 <= N <= min({n}, 50); 1 <= x, y <= {n} + {n} // 40 * 60",
        3,
        "no_three_collinear(x, y)",
        lambda **points: not any(lines_of_three(**points)),
    ),
    "kinds": Example(*QUERIES, "kinds(2) >= 2", lambda **data: times(1, data) >= 2),
    "kinds, exactly": Example(
        "M K; [M+K] 1 x | 2 y",
        "1 <= M, K < {n}; 1 <= x, y <= 2",
        3,
        "kinds(1) == M",
        lambda **data: times(0, data) == data["M"],
    ),
    "kinds, at most": Example(*QUERIES, "kinds(1) <= 1", lambda **data: times(0, data) <= 1),
    "by kind": Example(
        *QUERIES,
        "kind 2: x >= 2",
        lambda **data: all(line["x"] >= 2 for line in lines(data) if line[KIND]),
        True,
    ),
    "earlier": Example(
        *QUERIES,
        "kind 2: earlier(1) > earlier(2)",
        lambda **data: all(size > 0 for line, size in with_sizes(data) if line[KIND]),
    ),
    "earlier, as a bound": Example(
        *QUERIES,
        "kind 2: x <= earlier(1) - earlier(2)",
        lambda **data: all(line["x"] <= size for line, size in with_sizes(data) if line[KIND]),
        True,
    ),
    "earlier, a sum": Example(
        "N; [N] 1 x | 2 y",
        "1 <= N <= {n}; 1 <= x, y <= {n}",
        3,
        "y <= earlier(x) - earlier(y)",
        lambda **data: all(
            line.get("y", 0) <= size
            for line, size in with_sizes(data, lambda line: line.get("x") or -line["y"])
        ),
        True,
    ),
}
every_example = pytest.mark.parametrize("example", EXAMPLES.values(), ids=EXAMPLES)


def constrained(example, most):
    return parse_format(example.layout, f"{example.bounds.format(n=most)}; {example.constraint}")


def every_input(format):
    return [data for _, data in tiny_inputs(format) if data is not None]


def every_candidate(example):
    """All small inputs within the bounds, whether the constraint holds or not."""
    return every_input(parse_format(example.layout, example.bounds.format(n=example.small)))


def test_every_construct_has_an_example_and_is_documented():
    names, pages = set(registry.spellings()), ("docs/constructs.md", "docs/format.md")
    page = "".join((ROOT / path).read_text(encoding="utf-8") for path in pages)
    assert names <= {name.partition(",")[0] for name in EXAMPLES}
    assert {name for name in names if f"`{name}(" not in page} == set()


@every_example
def test_generated_inputs_satisfy_it(example):
    format = pickle.loads(pickle.dumps(constrained(example, 40)))  # as a job receives it
    styles = [None] * 40 + [style for _, style in large_styles(format)]
    for seed, style in enumerate(styles):
        assert example.holds(**generate(format, Random(seed), style))


@every_example
def test_the_enumeration_gives_exactly_the_inputs_that_satisfy_it(example):
    format = constrained(example, example.small)
    expected = [write(format, data) for data in every_candidate(example) if example.holds(**data)]
    assert len(expected) > 3
    assert sorted(write(format, data) for data in every_input(format)) == sorted(expected)


@every_example
def test_a_broken_input_is_refused_and_any_repair_satisfies_it(example):
    format = constrained(example, example.small)
    broken = [data for data in every_candidate(example) if not example.holds(**data)]
    assert broken
    broken = Random(0).sample(broken, min(len(broken), 400))
    for data in broken:
        with pytest.raises(IllegalInput):
            read(format, write(format, data))
    repaired = [found for data in broken if (found := made_legal(format, data))]
    assert all(example.holds(**data) for data in repaired)
    assert repaired or not example.repairs


@pytest.mark.parametrize("name", registry.spellings())
def test_a_misuse_is_explained(name):
    with pytest.raises(FormatError, match=r"write it as|stands alone"):
        parse_format("N", f"1 <= N <= {name}(N, N, N, N, N)")


@every_example
def test_it_is_built_at_a_size_that_chance_never_reaches(example):
    format = constrained(example, 300)
    for seed, (_, style) in enumerate(sized_styles(format)[:2]):
        data = generate(format, Random(seed), style)
        assert example.holds(**data)
        assert example.is_small or len(write(format, data)) > 200


@every_example
def test_a_large_input_shrinks_to_one_of_the_smallest(example):
    format = constrained(example, 40)
    smallest = min(
        Structured(format, d).size for d in every_input(constrained(example, example.small))
    )
    text = write(format, generate(format, Random(0), sized_styles(format)[0][1]))
    found = shrink(format, text, lambda texts: [True] * len(texts), effort=0)
    assert example.holds(**read(format, found.text))
    assert Structured.of(format, found.text).size == smallest


class Alternating(Construct):
    """The example in the docs."""

    usages = ("alternating(S)",)

    def evaluate(self, values):
        return values[2:] == values[:-2]

    def impose(self, var, data, values):
        for k in range(2, len(values)):
            values[k] = values[k - 2]


def test_a_class_is_all_that_a_new_construct_needs(monkeypatch):
    monkeypatch.setattr(registry, "CONSTRUCTS", [*registry.CONSTRUCTS, Alternating])
    format = parse_format("S", 'S in "a-z"; len(S) <= 2000; alternating(S)')
    text = write(format, generate(format, Random(1), sized_styles(format)[0][1]))
    assert text == text[:2] * 1000 + "\n"
    found = shrink(format, text, lambda texts: [len(set(each[1:-1])) > 1 for each in texts])
    assert found.text == "aba\n"


@pytest.mark.parametrize("construct", [each for each in registry.CONSTRUCTS if each.proposals])
def test_each_proposal_of_a_construct_can_be_made_and_parsed(construct):
    layout = 'N M; S; E; P[N]; G[N][N]; [M] u v; [M] 1 x | "pop"'
    where = '2 <= N, M <= 9; S in "() "; len(S) <= 9; 0 <= P <= N; 0 <= G <= 1; 1 <= u, v, x <= N'
    where += '; E in "1+"; len(E) <= 9'
    made = [*proposals(parse_format(layout, where))]

    def parses(text):
        with suppress(FormatError):
            return parse_format(layout, f"{where}; {text}")

    for template in construct.proposals:
        pattern = re.sub(r"\\\{\w+\\\}", r"\\S+", re.escape(template))
        keys = set(re.findall(r"{(\w+)}", template))
        texts = (
            text for text, filling in made if {*filling} == keys and re.fullmatch(pattern, text)
        )
        assert any(map(parses, texts)), template
