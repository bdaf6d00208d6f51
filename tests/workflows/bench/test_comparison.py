"""Real runs. They check verdicts and bookkeeping, and never how long anything took."""

import signal

import pytest

from judge.errors import ProblemFailure, UsageError
from judge.model import Limits, Verdict
from judge.options import Options
from judge.problems.store.cases import Store
from judge.report.messages.bench_words import standing_sentence
from judge.report.messages.sentences import word
from judge.results import Progress
from judge.running.executors.executor import open_executor
from judge.search.triage import Triage
from judge.values import replace
from judge.workflows.bench import BenchPlan, bench, standing
from tests.workflows.arena import ALSO_RIGHT, READ, RIGHT, SKIPS_LAST, WIDE

FAMILIES = """
MIN_SIZE, MAX_SIZE = 2, 300
def falling(n): return f"{n}\\n{' '.join(map(str, range(n, 0, -1)))}\\n"
def rising(n): return f"{n}\\n{' '.join(map(str, range(1, n + 1)))}\\n"
FAMILIES = [falling, rising]
"""
SPINS = "import time\nwhile time.process_time() < 5: pass\n"
FULL = BenchPlan(full=True)


def with_families(arena, solutions, **changes):
    return arena.problem(
        solutions, families=arena.source("worst.py", FAMILIES), **{"where": WIDE} | changes
    )


def run(problem, plan=FULL, listen=lambda event: None, store=None):
    """Also returns the name of the solution in each timed run."""
    timed = []
    with open_executor(1) as executor:
        submit = executor.submit

        def spy(wrapper, task, *args, **how):
            if task.__name__ in ("time_once", "confirm"):
                timed.append(problem.solutions[args[0].index].name)
            return submit(wrapper, task, *args, **how)

        executor.submit = spy
        return bench(
            problem, plan, Options(1, store and Store(store), seconds=0), executor, listen
        ), timed


def test_a_failing_solution_gets_its_verdict_and_no_rank(arena):
    solutions = {"right.py": RIGHT, "wrong.py": SKIPS_LAST, "crashes.py": "1 / 0", "typo.py": "("}
    benchmark, timed = run(with_families(arena, solutions), store=arena.folder / ".judge/largest")
    assert {each.name: (each.outcome.verdict, each.rank) for each in benchmark.entries} == {
        "right.py": ("AC", 1),
        "wrong.py": ("WA", None),
        "crashes.py": ("RE", None),
        "typo.py": ("CE", None),
    }
    right, wrong, *_ = benchmark.entries
    assert len(right.slowest.seconds) == benchmark.rounds == 3
    assert [timing.family for timing in right.timings] == ["falling", "rising"]
    assert (wrong.outcome.failure.case, wrong.outcome.failure.answer) == (
        "rising, size 300",
        b"300\n",
    )
    assert wrong.outcome.failure.input_file.read_bytes().startswith(b"300\n1 2 3")
    assert (timed.count("wrong.py"), timed.count("crashes.py")) == (2, 1)
    assert (benchmark.cases, benchmark.report.exit_code) == (2, 1)
    assert benchmark.runtimes[0].start_up > 0


def test_only_an_undeclared_timeout_is_run_again(arena):
    solutions = {"known.py": f"# judge: expect TLE\n{SPINS}", "surprise.py": SPINS}
    benchmark, timed = run(with_families(arena, solutions, limits=Limits(0.15, 256)))
    assert timed == ["known.py", "surprise.py", "surprise.py"]
    assert [(each.outcome.verdict, each.rank) for each in benchmark.entries] == [("TLE", None)] * 2
    assert [benchmark.report.is_fine(each.outcome) for each in benchmark.entries] == [True, False]


def test_a_single_file_is_timed_at_the_maximum_of_the_format(arena):
    benchmark, _ = run(arena.problem(RIGHT), BenchPlan(families=("random",)))
    assert benchmark.workload.label(benchmark.size) == "about 300 values"
    assert (benchmark.entries[0].rank, benchmark.warnings) == (1, ())


def test_a_failure_on_the_ladder_takes_the_rank_away(arena):
    problem = with_families(arena, READ + "print(max(a) if n > 5 else 0)")
    benchmark, _ = run(problem, BenchPlan(families=("rising",), scale=True))
    (entry,) = benchmark.entries
    assert (entry.outcome.verdict, entry.rank, entry.growth.stopped_at) == ("WA", None, 2)


def test_unchecked_output_is_admitted(arena):
    problem = with_families(arena, SKIPS_LAST, reference="def f(): f()\nf()", brute_force=True)
    (warning,) = run(problem)[0].warnings
    assert word(warning).startswith("output was not checked")


def test_a_broken_reference_is_not_the_solutions_fault(arena):
    with pytest.raises(ProblemFailure, match="the reference"):
        run(with_families(arena, RIGHT, reference="1 / 0"))


def test_mistakes_in_the_call(arena):
    with pytest.raises(UsageError, match=r"`format`.*worst\.py"):
        run(replace(arena.problem(RIGHT), format=None))
    with pytest.raises(UsageError, match="falling; rising"):
        run(with_families(arena, RIGHT), BenchPlan(families=("level",)))
    with pytest.raises(UsageError, match="from 2 to 300"):
        run(with_families(arena, RIGHT), BenchPlan(size=301))


def test_ctrl_c_keeps_whole_rounds_and_ranks_nothing_on_too_few(arena):
    def interrupt(event):
        if isinstance(event, Progress) and event.detail.startswith("round 2"):
            raise KeyboardInterrupt

    benchmark, _ = run(with_families(arena, RIGHT), listen=interrupt)
    assert (benchmark.rounds, benchmark.ranked, benchmark.report.exit_code) == (1, (), 130)
    assert len(benchmark.entries[0].slowest.seconds) == 1


def test_standing_leaves_out_known_bad_solutions(arena, monkeypatch):
    monkeypatch.setattr("judge.workflows.bench.comparison._STANDING_BUDGET", 0)
    bad = f"# judge: expect WA\n{SKIPS_LAST}"
    problem = with_families(arena, {"old.py": RIGHT, "bad.py": bad, "new.py": ALSO_RIGHT})
    with open_executor(1) as executor:
        result = standing(problem, "new.py", executor, lambda event: None)
        alone = replace(problem, solutions=problem.solutions[1:])
        assert "not ranked" in standing_sentence(standing(alone, "new.py", executor, print))
    assert {entry.name for entry in result.benchmark.ranked} == {"old.py", "new.py"}
    assert standing_sentence(result).startswith(("new.py ranks 1 of 2", "new.py ranks 2 of 2"))


def test_a_tolerated_timeout_is_still_no_timing(arena):
    problem = with_families(arena, SPINS, limits=Limits(0.15, 256))
    lenient = replace(problem.solutions[0], tolerated=frozenset({Verdict.TLE}))
    (entry,) = run(replace(problem, solutions=(lenient,)))[0].entries
    assert (entry.outcome.verdict, entry.rank) == ("TLE", None)


def test_ctrl_c_while_a_timeout_is_confirmed_keeps_the_ranking(arena, monkeypatch):
    spins_when_small = READ + "if n < 5:\n    for _ in range(10**9): pass\nprint(max(a))"
    solutions = {"a.py": RIGHT, "b.py": spins_when_small}
    monkeypatch.setattr(Triage, "settle", lambda self: signal.raise_signal(signal.SIGINT))
    plan = BenchPlan(full=True, families=("rising",), scale=True)
    benchmark, _ = run(with_families(arena, solutions, limits=Limits(0.5, 256)), plan)
    assert (len(benchmark.ranked), benchmark.report.exit_code) == (2, 130)
