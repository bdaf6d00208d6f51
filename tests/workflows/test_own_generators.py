import importlib

import pytest

from judge.checkers.kinds import Tool
from judge.checkers.tools import read_helper, read_tool
from judge.errors import ProblemFailure
from judge.format.generating.style import Style
from judge.format.parse import parse_format
from judge.inputs.extremes import styled_input
from judge.inputs.hypothesis_files.strategies import is_strategy
from judge.inputs.own_generators import OwnGenerators, generated, generated_warm, legal_input
from judge.inputs.stages import Stage
from judge.model import Limits
from judge.options import Options
from judge.problems.problem import CaseFile, Problem
from judge.programs.languages import load_languages
from judge.report.messages.sentences import word
from judge.running.job import Job
from judge.shrink.without_format import shrink_without_format
from judge.tasks.shrink_aids import shrink_aids_for
from judge.values import replace
from tests.support import need

# In C, because inference runs a generator some dozens of times.
ARRAYS = r"""
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    srand(atoi(argv[1]));
    int n = 2 + rand() % 30;
    printf("%d\n", n);
    for (int i = 0; i < n; i++) printf(i ? " %d" : "%d", 5 + rand() % 20);
}
"""
BRACKETS = r"""
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    srand(atoi(argv[1]));
    int left = 2 + rand() % 15, depth = 0;
    while (left || depth) {
        if (left && (!depth || rand() % 2)) putchar('('), left--, depth++;
        else putchar(')'), depth--;
    }
}
"""
HYPOTHESIS = "from hypothesis import strategies as st\n"
LISTS = f"""{HYPOTHESIS}
values = st.lists(st.integers(1, 100), min_size=1, max_size=20)

@st.composite
def arrays(draw):
    chosen = draw(values)
    return f"{{len(chosen)}}\\n" + " ".join(map(str, chosen))
"""
AT_LEAST_THREE = """
def validate(input):
    n, *values = map(int, input.split())
    return n == len(values) >= 3 and min(values) >= 2 and input.count("\\n") == 2
"""


@pytest.fixture
def make_job(tmp_path):
    jobs = []

    def make(generator=None, name="gen.py", validator=None, format=None):
        languages, generators, validators = load_languages(), (), ()
        if name.endswith(".c"):
            need("gcc")
        if generator:
            (tmp_path / name).write_text(generator)
            generators = (read_helper(tmp_path / name, languages),)
        if validator:
            (tmp_path / "valid.py").write_text(validator)
            validators = (read_tool(tmp_path / "valid.py", "validator", languages),)
        parts = {"generators": generators, "validators": validators, "format": format}
        jobs.append(Job(Problem("p", Limits(2, 256), **parts)))
        return jobs[-1]

    yield make
    for job in jobs:
        job.close()


def seed_warnings(job, seed):
    return [*map(word, OwnGenerators(Stage.SMALL, Options(seed)).warnings(job))]


def case(job, k, seed=1):
    return legal_input(job, job.problem.generators[0], seed, k)


def shrunk(job, wrong, least=0):
    k = next(k for k in range(99) if wrong(text := case(job, k).decode()) and len(text) >= least)
    origin = shrink_aids_for(job, 1, (job.problem.generators[0], k))
    result, inferred = shrink_without_format(text, each(wrong), origin, effort=200, seconds=600)
    return result.text, inferred


def each(wrong):
    return lambda texts: [wrong(text) for text in texts]


def holds_20_or_more(text):
    return max(map(int, text.split()[1:])) >= 20


def test_a_case_depends_on_the_seed_and_its_number(make_job):
    job = make_job(ARRAYS, "gen.c")
    assert case(job, 3) == case(job, 3)
    assert len({case(job, 3), case(job, 4), case(job, 3, seed=2)}) == 3
    assert case(job, 3).endswith(b"\n")
    assert seed_warnings(job, 1) == []


@pytest.mark.parametrize(
    ("program", "sign"),
    [("print(7)", "gave the same input"), ("import os; print(os.urandom(9))", "two different")],
)
def test_ignoring_the_seed_is_noticed(make_job, program, sign):
    (warning,) = seed_warnings(make_job(program), 1)
    assert "gen.py ignores its seed" in warning
    assert sign in warning


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("1 / 0", r"failed with seed \d+: .*ZeroDivisionError"),
        ("print(1); print(5)", "illegal input with seed .*rejected by valid.py"),
        (HYPOTHESIS + "strategy = st.integers()", "must give a str, not int"),
        (HYPOTHESIS + "a = st.text()\nb = st.text()", "must name its Hypothesis strategy"),
        (HYPOTHESIS + "strategy = st.just(0).map(lambda n: 1 / n)", ":2:1: ZeroDivisionError"),
    ],
)
def test_a_faulty_generator_is_the_problems_failure(make_job, program, message):
    with pytest.raises(ProblemFailure, match=message):
        case(make_job(program, validator=AT_LEAST_THREE), 0)


def test_the_format_checks_a_generator(make_job):
    job = make_job("print(11)", format=parse_format("N", "1 <= N <= 10"))
    with pytest.raises(ProblemFailure, match="line 1: it breaks") as failure:
        case(job, 0)
    assert failure.value.input == b"11\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (LISTS, True),
        (HYPOTHESIS + "strategy = st.text()\nif __name__ == '__main__': print(sys.argv)", True),
        (HYPOTHESIS + "import sys\nprint(sys.argv[1])", False),
        ("strategy = 'greedy'\nprint(strategy)", False),
    ],
)
def test_a_strategy_is_told_from_a_program(make_job, text, expected):
    assert is_strategy(make_job(text).problem.generators[0]) is expected


def test_hypothesis_shrinks_a_strategy(make_job):
    assert shrunk(make_job(LISTS), holds_20_or_more, least=20) == ("1\n20\n", False)


def test_a_strategy_gives_the_same_cases_when_loaded_again(make_job):
    one, other = make_job(LISTS), make_job(LISTS, "other.py")
    cases = [case(one, k) for k in range(100)]
    assert cases == [case(other, k) for k in range(100)]
    assert len(set(cases)) > 50


def test_an_inferred_format_shrinks_within_the_ranges_seen(make_job):
    generator = ARRAYS.replace("n = 2 +", "n = 20 +")
    text, inferred = shrunk(make_job(generator, "gen.c"), holds_20_or_more, least=40)
    values = sorted(map(int, text.split()))
    assert inferred and len(values) == 21 and (values[0], values[-1]) == (5, 20)


def test_a_small_input_from_the_generator_is_preferred_to_a_guess(make_job):
    text, inferred = shrunk(make_job(ARRAYS, "gen.c"), holds_20_or_more, least=40)
    assert not inferred and len(text.split()) <= 4


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("a = [R(1, 30) for _ in range(R(2, 20))]; print(len(a)); print(*a)", [1, 2, 20]),
        ("k = R(2, 9); print(k); print(*[k * R(1, 9) for _ in range(R(1, 9))])", [4, 20]),
        ("print(1); print(*[R(20, 10**9) for _ in range(R(3, 9))])", [1, 20, 21, 22]),
    ],
)
def test_a_python_generator_is_shrunk_through_its_own_draws(make_job, body, expected):
    job = make_job(f"import random, sys\nrandom.seed(sys.argv[1])\nR = random.randint\n{body}")
    text, inferred = shrunk(job, holds_20_or_more, least=15)
    values = sorted(map(int, text.split()))
    assert inferred and len(values) == len(expected) and sum(values) <= sum(expected) + 4
    assert values[-1] % values[0] == 0 or len(values) == 3


def test_a_validator_decides_how_far_shrinking_goes(make_job):
    generator = ARRAYS.replace("n = 2 +", "n = 9 +")
    text, _ = shrunk(make_job(generator, "gen.c", AT_LEAST_THREE), holds_20_or_more)
    assert sorted(map(int, text.split())) == [2, 2, 3, 20]


def test_when_unsure_it_gives_a_smaller_output_of_the_generator(make_job):
    job = make_job(BRACKETS, "gen.c")
    text, inferred = shrunk(job, lambda text: "(((" in text, least=25)
    assert not inferred
    assert len(text) < 15
    assert text.encode() in {case(job, k) for k in range(100)}


def test_without_a_generator_only_a_validator_allows_shrinking(make_job):
    text, fails = "6\n9 8 31 7 6 5\n", each(holds_20_or_more)
    how = {"effort": 200, "seconds": 600}
    alone, _ = shrink_without_format(text, fails, shrink_aids_for(make_job(), 1, None), **how)
    assert alone.text == text
    job = make_job(validator=AT_LEAST_THREE)
    guarded, _ = shrink_without_format(text, fails, shrink_aids_for(job, 1, None), **how)
    assert sorted(map(int, guarded.text.split())) == [2, 2, 3, 20]


def test_a_strategys_examples_do_not_depend_on_what_else_is_loaded(make_job, tmp_path, monkeypatch):
    wide = HYPOTHESIS + "strategy = st.integers(0, 10**9).map(str)"
    before = [case(job, k) for job in [make_job(wide)] for k in range(100)]
    (tmp_path / "constants_of_mine.py").write_text(f"NUMBERS = {[*range(7_000, 7_500)]}")
    monkeypatch.syspath_prepend(tmp_path)
    importlib.import_module("constants_of_mine")
    assert [case(job, k) for job in [make_job(wide)] for k in range(100)] == before


def test_a_strategy_may_make_very_long_integers(make_job):
    assert len(case(make_job(HYPOTHESIS + "strategy = st.just(10**5000).map(str)"), 0)) == 5002


def test_a_large_input_that_the_validator_rejects_is_drawn_again(make_job):
    format = parse_format("N; A[N]", "1 <= N <= 1000; 1 <= A <= 9")
    validator = "def validate(input): return int(input.split()[0]) % 2 == 0"
    job = make_job(validator=validator, format=format)
    inputs = [styled_input(job, Style(200), seed) for seed in range(12)]
    assert [int(input.split()[0]) % 2 for input in inputs] == [0] * 12


SEEDED = """import random, sys
random.seed(sys.argv[1])
print(len(sys.argv), len(sys.stdin.read()), random.randrange(10**9))
"""


@pytest.mark.parametrize(("name", "text"), [("gen.py", SEEDED), ("gen.c", ARRAYS)], ids=["py", "c"])
def test_a_generator_runs_warm_and_gives_what_it_gives_fresh(arena, name, text):
    need("gcc")
    generator = read_helper(arena.source(name, text).path, load_languages())
    with arena.job(Problem("p", generators=(generator,))) as job:
        fresh = [generated(job, generator, 1, k) for k in range(12)]
        assert [generated_warm(job, generator, 1, k) for k in range(12)] == fresh
        assert len(set(fresh)) == 12


def test_a_generator_that_differs_warm_runs_fresh(arena):
    text = "import sys\nprint(sys.argv[1], sys._getframe().f_back is None)"
    generator = read_helper(arena.source("gen.py", text).path, load_languages())
    with arena.job(Problem("p", generators=(generator,))) as job:
        source = OwnGenerators(Stage.SMALL, Options(1))
        assert {source.draw(job, k, False).input.split()[1] for k in range(3)} == {b"True"}


def test_an_input_that_only_a_warm_validator_accepts_accuses_nobody(arena):
    text = "import sys\nsys.exit(sys._getframe().f_back is None and input() == '2')"
    validator = Tool(read_helper(arena.source("v.py", text).path, load_languages()), "testlib")
    problem = arena.problem("print(int(input() == '2'))", "print(0)", "N", "1 <= N <= 3")
    assert arena.run(problem, stages=("tiny",)).only.verdict == "WA"
    ran = arena.run(replace(problem, validators=(validator,)), stages=("tiny",))
    assert ran.only.verdict == "AC"


def test_a_sample_is_judged_before_a_generator_is_built(arena):
    need("gcc")
    generator = read_helper(arena.source("gen.c", "int main(").path, load_languages())
    (sample := arena.folder / "1.in").write_text("1\n5\n")
    parts = {"generators": (generator,), "samples": (CaseFile("1", sample),)}
    for jobs in (1, 2):
        assert arena.run(arena.problem("print(0)", **parts), jobs=jobs).only.verdict == "WA"
        with pytest.raises(ProblemFailure, match="does not compile"):
            arena.run(arena.problem("print(5)", **parts), jobs=jobs)
