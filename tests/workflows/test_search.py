"""Finding, confirming and shrinking failures."""

import pytest

from judge.checkers.tools import read_tool
from judge.errors import ProblemFailure, UsageError
from judge.model import Limits, Verdict, digest
from judge.programs.languages import load_languages
from judge.report.messages.sentences import word
from judge.search.digest_set import DigestSet
from judge.values import replace
from judge.workflows import stress as workflows
from tests.workflows.arena import ALSO_RIGHT, NARROW, READ, RIGHT, SKIPS_LAST, WIDE


@pytest.mark.parametrize("cold", [False, True])
def test_a_wrong_answer_is_shrunk_and_confirmed(arena, cold):
    problem = arena.problem(SKIPS_LAST, where=NARROW if cold else WIDE)
    ran = arena.run(problem, stages=("small",), cases=200, cold=cold)
    failure = ran.only.failure
    assert (failure.input, failure.answer) == (b"2\n1 2\n", b"2\n")
    assert failure.result.run.stdout == b"1\n"
    assert failure.shrinking.minimal == cold  # a billion inputs of one number are not all tried
    assert (ran.found, ran.report.exit_code) == (["mine.py"], 1)


def test_a_crash_is_shrunk_as_a_crash(arena):
    failure = arena.search(READ + "assert n < 3\nprint(max(a))").only.failure
    assert (failure.result.verdict, failure.input) == (Verdict.RE, b"3\n1 1 1\n")


def test_cases_counts_exactly_the_distinct_inputs_asked_for(arena):
    ran = arena.run(arena.problem(ALSO_RIGHT), stages=("tiny", "small"), cases=333, jobs=2)
    assert ran.report.cases == sum(ran.only.cases.values()) == 333
    assert word(ran.report.coverage.tiny).startswith("every input up to size")
    assert ran.only.cpu_seconds > 0 and ran.only.memory_mb > 0


def test_jobs_change_nothing_but_speed(arena):
    rare = READ + "print(max(a) + (n == 13 and a[0] > a[1]))"
    one, two = (arena.search(rare, cases=3000, jobs=jobs, seed=5) for jobs in (1, 2))
    assert one.only.failure.shrinking.original == two.only.failure.shrinking.original
    assert one.only.failure.input == two.only.failure.input
    assert one.report.cases == two.report.cases


def test_the_search_ends_when_every_input_has_been_tried(arena):
    problem = arena.problem(ALSO_RIGHT, where="1 <= N <= 3; 1 <= A <= 2")
    report = arena.run(problem, stages=("tiny", "small"), cases=10**6).report
    assert (report.cases, word(report.coverage.tiny)) == (2 + 4 + 8, "every legal input")


def test_boundary_cases_find_a_fault_at_one_value(arena):
    right = "print(int(int(input()) >= 734_512))"
    problem = arena.problem(right.replace(">=", ">"), right, "X", "1 <= X <= 10^9")
    assert arena.run(problem, stages=("small",), cases=50).only.failure.input == b"734512\n"


def test_the_large_stage_reaches_the_bounds(arena):
    problem = arena.problem(READ + "print(max(a[:299] + a[:1]) + (n == 300))")
    failure = arena.run(problem, stages=("large",)).only.failure
    assert (failure.stage, failure.input.split()[0]) == ("large", b"300")


def test_nearly_equal_answers_are_warned_of(arena):
    problem = arena.problem("print(-1)", reference="print(0 - 1)")
    (warning,) = arena.run(problem, stages=("small",), cases=100).warnings
    assert "100% of the answers are the same" in warning


@pytest.mark.parametrize("start", ["print('-' * 50)", "print(*['YES'] * 20, sep='\\n')"])
def test_answers_that_only_begin_alike_are_counted_apart(arena, start):
    problem = arena.problem(f"{start}\n{ALSO_RIGHT}", reference=f"{start}\n{RIGHT}")
    ran = arena.run(problem, stages=("small",), cases=100)
    assert not ran.warnings and ran.report.coverage.distinct_answers > 1
    assert ran.report.coverage.answers[0][0].endswith("...")


def test_a_known_bad_variant_must_be_caught_only_by_a_full_run(arena):
    problem = arena.problem("# judge: expect WA\n" + RIGHT, where="1 <= N <= 2; 1 <= A <= 2")
    assert arena.run(problem).report.exit_code == 1
    assert arena.run(problem, cases=3).report.exit_code == 0


def test_failing_in_an_undeclared_way_is_not_fine(arena):
    assert arena.search("# judge: expect TLE\n" + SKIPS_LAST).report.exit_code == 1
    assert arena.search("# judge: expect WA\n" + SKIPS_LAST).report.exit_code == 0


def test_a_hang_costs_one_solution_not_the_others(arena):
    hangs = READ + "import time\nend = time.time() + 20\nwhile n > 4 and time.time() < end: pass\n"
    solutions = {"hangs.py": hangs + "print(max(a))", "fine.py": ALSO_RIGHT, "broken.py": "def"}
    problem = arena.problem(solutions, limits=Limits(0.4, 256))
    ran = arena.run(problem, stages=("small",), cases=100, jobs=2)
    assert ran.verdicts == {"hangs.py": "TLE", "fine.py": "AC", "broken.py": "CE"}
    assert ran.report.outcomes[1].cases == {"small": 100}
    assert ran.report.outcomes[0].failure.input.split()[0] == b"5"


def test_a_slow_case_within_the_limit_is_cleared_and_the_search_goes_on(arena):
    slow = READ + "import time\ntime.sleep(0.7 * (a == [1, 1]))\nprint(max(a))"
    problem = arena.problem(slow, where="1 <= N <= 3; 1 <= A <= 2")
    ran = arena.run(problem, stages=("tiny",), cases=100)
    assert (ran.only.verdict, ran.only.cases, ran.notes) == ("AC", {"tiny": 14}, [])


# The warm worker's own frames lie below the program's; a fresh run has none.
IS_WARM = "import sys\nwarm = sys._getframe().f_back is not None\n"


def test_a_program_that_fails_only_warm_is_not_accused(arena):
    ran = arena.search(IS_WARM + READ + "print(max(a) + warm)", cases=12)
    assert (ran.only.verdict, ran.only.cases) == ("AC", {"small": 12})
    assert ["a new process for each input" in note for note in ran.notes] == [True]


def test_a_program_that_fails_only_fresh_is_not_cleared(arena):
    ran = arena.search(IS_WARM + READ + "print(max(a) + (not warm))", cases=12)
    assert (ran.only.verdict, ran.only.failure.input) == ("WA", b"1\n1\n")


def test_a_reference_that_is_wrong_only_warm_accuses_nobody(arena):
    problem = arena.problem(ALSO_RIGHT, reference=IS_WARM + READ + "print(max(a) + warm)")
    ran = arena.run(problem, stages=("small",), cases=12)
    assert ran.only.verdict == "AC"
    assert "reference.py gets a new process for each input" in ran.notes[0]


def test_changing_answers_are_reported_as_such(arena):
    failure = arena.search("import os; print(os.urandom(8).hex())").only.failure
    assert failure.nondeterministic


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        (READ + "assert n < 5\nprint(max(a))", "failed: RE"),
        ("def", "does not compile"),
        ("import os; print(os.urandom(8).hex())", "non-deterministic"),
    ],
)
def test_a_failing_reference_is_never_skipped(arena, reference, message):
    with pytest.raises(ProblemFailure, match=message):
        arena.run(arena.problem(RIGHT, reference), stages=("small",), cases=100)


def test_a_slow_brute_force_stops_the_growth_but_not_the_crash_tests(arena):
    brute = READ + "for _ in range(10**9 * (n > 150)): pass\nprint(max(a))"
    problem = arena.problem(READ + "assert n < 300\nprint(max(a))", brute, brute_force=True)
    problem = replace(problem, limits=Limits(1, 256))
    ran = arena.run(problem, stages=("large",))
    assert (ran.only.verdict, ran.only.failure.answer) == ("RE", None)
    assert "the reference is too slow for some inputs" in ran.warnings[0]


def test_agreeing_solutions_put_the_reference_in_doubt(arena):
    problem = arena.problem({"a.py": RIGHT, "b.py": ALSO_RIGHT}, reference=SKIPS_LAST)
    (warning,) = arena.run(problem, stages=("small",), cases=100).warnings
    assert "a.py, b.py agree" in warning and "may be the wrong one" in warning


def test_the_matrix_groups_equal_failures(arena):
    solutions = {
        "a.py": SKIPS_LAST,
        "b.py": "# the same mistake\n" + SKIPS_LAST,
        "c.py": READ + "print(max(a[1:] or a))",
        "d.py": ALSO_RIGHT,
    }
    matrix = arena.search(solutions, cross_check=True).report.matrix
    assert [failure.input for failure in matrix.inputs] == [b"2\n1 2\n", b"2\n2 1\n"]
    rows = {names: [result.verdict for result in row] for names, row in matrix.groups}
    assert rows == {("a.py", "b.py"): ["WA", "AC"], ("c.py",): ["AC", "WA"], ("d.py",): ["AC"] * 2}


def test_more_solutions_than_one_wave_are_all_searched(arena):
    solutions = {f"{k}.py": f"# {k}\n{ALSO_RIGHT}" for k in range(15)}
    report = arena.search(solutions, cases=20).report
    assert [outcome.cases for outcome in report.outcomes] == [{"small": 20}] * 15


def test_shrink_takes_the_users_input_or_names_what_is_illegal(arena):
    problem = arena.problem(SKIPS_LAST, where=WIDE)
    ran = arena.run(problem, b"4\n7 3 50 900\n", "big.in", workflow=workflows.shrink)
    assert ran.only.failure.input == b"2\n1 2\n"
    with pytest.raises(UsageError, match=r"line 2: it breaks `1 <= A <= 10\^9`"):
        arena.run(problem, b"2\n7 0\n", "big.in", workflow=workflows.shrink)


def test_seen_tells_new_digests_from_old():
    seen, digests = DigestSet(), [digest(str(k).encode()) for k in range(20_000)]
    assert all(map(seen.add, digests))
    assert not any(map(seen.add, digests))


def test_a_hang_is_not_shrunk_through_inputs_that_the_validator_rejects(arena):
    path = arena.source("even.py", "def validate(input): return len(input.split()) % 2 == 1").path
    hangs = READ + "import time\ntime.sleep(20 * (n > 3))\nprint(max(a))"
    validators = (read_tool(path, "validator", load_languages()),)
    reference = READ + "assert n % 2 == 0\nprint(max(a))"
    problem = arena.problem(hangs, reference, validators=validators, limits=Limits(0.3, 256))
    ran = arena.run(problem, stages=("small",), cases=100)
    assert (ran.only.verdict, ran.only.failure.input.split()[0], ran.notes) == ("TLE", b"4", [])


def test_a_reference_that_does_not_repeat_its_answer_accuses_nobody(arena):
    random = "import os; print(os.urandom(8).hex())"
    problem = arena.problem({"copy.py": random}, random)
    with pytest.raises(ProblemFailure, match="non-deterministic"):
        arena.run(problem, stages=("large",))
    language = replace(problem.reference.language, warm=None)
    problem = arena.problem(RIGHT, reference=random)
    problem = replace(problem, reference=replace(problem.reference, language=language))
    with pytest.raises(ProblemFailure, match="non-deterministic"):
        arena.run(problem, stages=("small",), cases=5)
