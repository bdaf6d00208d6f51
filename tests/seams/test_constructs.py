"""What must hold for every registered construct. Each needs an example here."""

import pickle
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise, permutations
from random import Random
from typing import NamedTuple

import pytest

from judge.format.constructs import registry
from judge.format.edits.repair import made_legal
from judge.format.errors import FormatError
from judge.format.generating.enumeration import tiny_inputs
from judge.format.generating.extremes import large_styles, sized_styles
from judge.format.generating.generate import generate
from judge.format.parse import parse_format
from judge.format.text import IllegalInput, read, write
from judge.shrink import shrink
from tests.format.cookbook import ROOT
from tests.format.trial_constructs import Balanced, Prime


class Example(NamedTuple):
    layout: str
    bounds: str  # with {n} for the most N; at `small`, every input can be listed
    small: int
    constraint: str
    holds: Callable  # of the variables, written without the construct's code
    repairs: bool = False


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


def is_balanced(S, **_):
    text = "".join(S)
    while "()" in text:
        text = text.replace("()", "")
    return not text


def in_order(holds):
    return lambda A, **_: all(holds(a, b) for a, b in pairwise(A))


def are_prime(*numbers):
    return all(n > 1 and all(n % d for d in range(2, n)) for n in numbers)


ARRAY = "N; A[N]", "1 <= N <= {n}; 1 <= A <= {n}", 4
SQUARE = "N; G[N][N]", "1 <= N <= {n}; 0 <= G <= 1", 3
GRAPH = "N M; [M] u v", "2 <= N <= {n}; 1 <= M <= {n}; 1 <= u, v <= N", 3
ROUTE = "2 <= N <= {n}; 1 <= M < {n}; 1 <= u, v, S, T <= N", 3, "reachable(u, v, S, T)"
CASES = "N; [N] { a; b }", "1 <= N <= {n}; 1 <= a <= {n}; 0 <= b <= 1", 3
TEXT = "S", 'S in "a "; len(S) <= {n}', 4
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
        *CASES, "sum(a) <= 5", lambda N, **block: sum(r["a"] for r in block.popitem()[1]) <= 5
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
    "dag": Example(*GRAPH, "dag(u, v)", is_acyclic),
    **{
        f"reachable, {last} last": Example(
            layout, *ROUTE, lambda u, v, S, T, **_: T in reached(S, zip(u, v, strict=True))
        )
        for last, layout in (("ends", "N M; [M] u v; S T"), ("edges", "N M S T; [M] u v"))
    },
    "balanced": Example("N; S[N]", '1 <= N <= {n}; S in "()"', 8, "balanced(S)", is_balanced, True),
    "prime": Example(*ARRAY, "prime(A)", lambda N, A: are_prime(*A), True),
    "prime, scalar": Example("N", "2 <= N <= {n}", 30, "prime(N)", lambda N: are_prime(N), True),
}
every_example = pytest.mark.parametrize("example", EXAMPLES.values(), ids=EXAMPLES)


@pytest.fixture(autouse=True)
def _with_trial_constructs(monkeypatch):
    monkeypatch.setattr(registry, "CONSTRUCTS", [*registry.CONSTRUCTS, Balanced, Prime])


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
    assert {name for name in names if f"`{name}(" not in page} <= {"balanced", "prime"}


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


def test_a_trial_construct_is_built_at_a_size_that_chance_never_reaches_and_shrinks():
    format = constrained(EXAMPLES["balanced"], 2000)
    data = generate(format, Random(1), replace(sized_styles(format)[0][1], size=2000))
    assert data["N"] == 2000 and is_balanced(**data)
    found = shrink(format, write(format, data), lambda texts: ["(((" in t for t in texts])
    assert found.text == "6\n((()))\n"
