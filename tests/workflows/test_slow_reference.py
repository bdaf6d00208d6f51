"""A brute force is spared only what it cannot answer, and a crash is not taken for slowness."""

import pytest

from judge.errors import ProblemFailure
from judge.format.parse import parse_format
from judge.model import Limits
from judge.report.messages.sentences import word
from judge.running.size_caps import SizeCaps
from judge.values import replace
from tests.workflows.arena import ALSO_RIGHT, READ, RIGHT

FORMAT = parse_format("N K; A[N]", "1 <= N <= 50; 1 <= K, A <= 10^9")
LOOPS_K = "n, k = map(int, input().split()); a = [*map(int, input().split())]\n"


def text(n, k, a):
    return f"{n} {k}\n{' '.join([str(a)] * n)}\n".encode()


def learnt(format, slow):
    size_caps = SizeCaps(format)
    for k in range(1, 10):
        size_caps.record_instant(text(k, k, k))
    for input in slow:
        size_caps.record(input, 1, answered=False)
    return size_caps


def test_a_variable_that_was_blamed_by_mistake_is_let_go():
    assert list(learnt(FORMAT, [text(3, 10**8, 10**9)]).within(1)) == ["A"]
    size_caps = learnt(FORMAT, [text(3, 10**8, 10**9), text(2, 10**7, 5)])
    assert size_caps.within(1) == {"K": 9486}
    assert not size_caps.excludes(text(50, 9, 10**9), 1) and size_caps.excludes(
        text(1, 10**5, 1), 1
    )


def test_two_slow_variables_are_both_held_down():
    assert set(learnt(FORMAT, [text(3, 10**8, 4), text(40, 2, 4)]).within(1)) == {"N", "K"}


def test_with_no_format_a_variable_is_known_by_its_place():
    assert list(learnt(None, [text(3, 10**8, 4)]).within(1)) == ["value 2 of line 1"]


def brute(arena, solution, reference, format="N; A[N]", where=None, seconds=1):
    limits = Limits(seconds, 256)
    return arena.problem(solution, reference, format, where, brute_force=True, limits=limits)


@pytest.mark.parametrize("stage", ["small", "large"])
def test_a_reference_that_is_slow_in_one_value_still_answers_for_the_others(arena, stage):
    reference = LOOPS_K + "for _ in range(k): pass\nprint(sum(a))"
    solution = LOOPS_K + "print(sum(a) % 2**34)"  # it takes many large values
    where = "1 <= N <= 50; 1 <= K, A <= 10^9"
    problem = brute(arena, solution, reference, "N K; A[N]", where, seconds=0.5)
    assert arena.run(problem, stages=(stage,), cases=1000).only.verdict == "WA"


def test_a_pass_says_how_far_an_exponential_reference_got(arena):
    reference = READ + "for _ in range(2 ** min(n, 40)): pass\nprint(max(a))"
    problem = brute(arena, ALSO_RIGHT, reference, seconds=0.5)
    gaps = [*map(word, arena.run(problem, stages=("small", "large"), cases=120).report.gaps)]
    assert "large inputs had no answer to compare with" in gaps[0]
    assert 10 <= int(gaps[-1].removeprefix("the reference answered only up to N = ")) < 30


def test_start_up_does_not_count_against_the_allowance(arena):
    reference = READ + "import time\nwhile time.process_time() < 0.4: pass\nprint(max(a))"
    problem = brute(arena, "print(1)", reference, where="N == 1; 1 <= A <= 9")
    assert arena.run(problem, stages=("tiny",)).only.failure.input == b"1\n2\n"


@pytest.mark.parametrize(
    ("fault", "values"),
    [
        ("def f(): f()\nif n == 2: f()", 3),
        ("import time\nwhile n == 2 and time.process_time() < 20: pass", 3),
        ("import time\nwhile time.process_time() < 20: pass", 2),
    ],
)
def test_a_reference_that_never_ends_on_a_tiny_input_has_failed(arena, fault, values):
    problem = brute(arena, RIGHT, f"{READ}{fault}\nprint(max(a))", seconds=1.7)
    with pytest.raises(ProblemFailure, match=r"reference\.py failed") as failure:
        arena.run(problem, stages=("tiny", "small"), cases=300)
    assert len(failure.value.input.split()) == values


@pytest.mark.parametrize(
    ("work", "where"),
    [
        ("def f(k): return k and f(k - 1)\nf(a // b)", "1 <= A, B <= 10^6"),
        ("import itertools\nfor _ in itertools.combinations(range(a), b): pass", "1 <= A, B <= 30"),
        ("if a > 20: raise MemoryError", "1 <= A, B <= 30"),
    ],
    ids=["stack", "time", "memory"],
)
def test_few_values_can_still_be_too_much(arena, work, where):
    read = "a, b = map(int, input().split())\n"
    reference = f"{read}{work}\nprint(a + b)"
    problem = brute(arena, read + "print(b + a)", reference, "A B", where, seconds=1.7)
    assert arena.run(problem, stages=("small",), cases=60).only.verdict == "AC"


def test_a_crash_on_a_generators_shortest_inputs_is_a_failure_too(arena):
    generator = (
        "import random, sys\nrandom.seed(sys.argv[1])\nn = random.randint(1, 4)\n"
        "print(n)\nprint(*random.sample(range(100, 999), n))"
    )
    problem = brute(arena, RIGHT, READ + "def f(): f()\nif n == 1: f()\nprint(max(a))")
    problem = replace(problem, format=None, generators=(arena.source("gen.py", generator),))
    with pytest.raises(ProblemFailure, match="stack overflow") as failure:
        arena.run(problem, stages=("small",), cases=100)
    assert failure.value.input.startswith(b"1\n")


def test_a_reference_that_answers_next_to_nothing_gives_no_pass(arena):
    reference = "x = int(input())\nfor _ in range(10**9 * (x > 52)): pass\nprint(x)"
    problem = brute(arena, "print(input())", reference, "X", "50 <= X <= 10^6", seconds=0.5)
    with pytest.raises(ProblemFailure, match=r"only 3 inputs .* X = 52.* --reference-time"):
        arena.run(problem, stages=("tiny",), cases=50)
