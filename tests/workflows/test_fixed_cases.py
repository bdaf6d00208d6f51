"""Samples, saved counterexamples, families and the cache of answers."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from judge.errors import ProblemFailure, UsageError
from judge.inputs.stages import Stage
from judge.model import Limits, Result, Verdict
from judge.problems.problem import CaseFile
from judge.running.answer_cache import read_answer, write_answer
from judge.running.job import Submission
from judge.running.subject import Setup
from judge.tasks.confirm import Cleared, confirm
from judge.tasks.suspects import Suspect
from judge.values import replace
from judge.workflows import stress as workflows
from tests.workflows.arena import ALSO_RIGHT, READ, RIGHT, SKIPS_LAST


def sample(arena, name, input, answer=None):
    (arena.folder / f"{name}.in").write_text(input)
    if answer is not None:
        (arena.folder / f"{name}.out").write_text(answer)
    return CaseFile(name, arena.folder / f"{name}.in", answer and arena.folder / f"{name}.out")


@pytest.fixture
def store(tmp_path):
    return tmp_path / ".judge" / "largest"


def test_a_counterexample_is_saved_and_tried_first_next_time(arena, store):
    path = arena.search(SKIPS_LAST, store=store).only.failure.input_file
    assert (path.read_text(), path.with_suffix(".out").read_text()) == ("2\n1 2\n", "2\n")
    assert (store / "version").read_text() == "1\n"
    assert (store.parent / ".gitignore").read_text() == "*\n"
    again = arena.run(arena.problem(SKIPS_LAST), workflow=workflows.test, store=store)
    assert (again.only.failure.stage, again.only.failure.input_file) == ("saved", path)


def test_saved_cases_follow_a_corrected_reference_and_tighter_constraints(arena, store):
    arena.run(arena.problem(RIGHT, SKIPS_LAST), stages=("small",), cases=50, store=store)
    (store / "cases" / "old.in").write_text("1\n0\n")
    ran = arena.run(arena.problem(ALSO_RIGHT), workflow=workflows.test, store=store)
    assert (ran.only.verdict, ran.report.cases) == ("AC", 1)
    assert "old.in is passed over" in ran.notes[0]


def test_a_store_from_a_newer_release_is_refused(arena, store):
    store.mkdir(parents=True)
    (store / "version").write_text("2\n")
    with pytest.raises(UsageError, match="newer judge"):
        arena.run(arena.problem(RIGHT), workflow=workflows.test, store=store)


def test_a_counterexample_that_cannot_be_saved_is_still_shown(arena, store):
    store.parent.write_text("a file where the folder should be")
    ran = arena.search(SKIPS_LAST, store=store)
    assert (ran.only.failure.input, ran.only.failure.input_file) == (b"2\n1 2\n", None)
    assert "cannot save counterexamples" in ran.notes[0]


def test_two_judges_share_a_store(arena, store):
    problem = arena.problem(SKIPS_LAST)

    def run(seed):
        return arena.run(problem, stages=("small",), cases=50, store=store, seed=seed)

    with ThreadPoolExecutor() as pool:
        (path,) = {ran.only.failure.input_file for ran in pool.map(run, (1, 2))}
    assert sorted(path.parent.iterdir()) == [path, path.with_suffix(".out")]


def test_zero_cases_is_an_error(arena):
    with pytest.raises(UsageError, match="no case to judge"):
        arena.run(arena.problem(RIGHT), workflow=workflows.test)


def test_an_input_without_an_answer_is_reported(arena):
    cases = (sample(arena, "a", "1\n4\n", "4\n"), sample(arena, "b", "1\n5\n"))
    problem = replace(arena.problem(RIGHT, samples=cases), reference=None)
    assert "no answer for b" in arena.run(problem, workflow=workflows.test).warnings[0]
    with pytest.raises(UsageError, match="no case has an answer: b"):
        arena.run(replace(problem, samples=cases[1:]), workflow=workflows.test)


def test_a_reference_that_fails_a_sample_is_blamed(arena):
    problem = arena.problem(RIGHT, SKIPS_LAST, samples=(sample(arena, "a", "2\n1 4\n", "4\n"),))
    with pytest.raises(ProblemFailure, match="failed on a: WA"):
        arena.run(problem, workflow=workflows.test)


def test_a_timeout_is_repeated_unless_it_is_declared(arena):
    timed_out = Suspect(Stage.WORST, "a", b"1\n4\n", b"4\n", Result(Verdict.TLE))
    problem = arena.problem({"a.py": RIGHT, "b.py": "# judge: expect TLE\n" + RIGHT})
    with arena.job(problem) as job:
        assert isinstance(confirm(job, Submission(0, Setup(problem.limits)), timed_out), Cleared)
        assert (
            confirm(job, Submission(1, Setup(problem.limits)), timed_out).result == timed_out.result
        )


def test_a_timeout_is_reported_by_family_and_size(arena):
    families = (
        "MAX_SIZE = 300\ndef ones(n): return f'{n}\\n' + ' '.join('1' * n)\nFAMILIES = [ones]"
    )
    slow = READ + "for _ in range(10**9 * (n > 200)): pass\nprint(max(a))"
    problem = arena.problem(
        slow, families=arena.source("worst.py", families), limits=Limits(0.3, 256)
    )
    failure = arena.run(problem, stages=("worst",), jobs=2).only.failure
    assert (failure.result.verdict, failure.case) == ("TLE", "ones, size 300")


def test_an_illegal_family_is_the_problems_fault(arena):
    families = arena.source(
        "worst.py", "MAX_SIZE = 3\ndef bad(n): return '2\\n1'\nFAMILIES = [bad]"
    )
    with pytest.raises(ProblemFailure, match=r"bad\(3\) .* made an illegal input: line 2"):
        arena.run(arena.problem(RIGHT, families=families), stages=("worst",))


def test_large_answers_are_cached_and_a_damaged_one_is_made_again(arena, monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE", str(arena.folder / "cache"))
    input = b"20000\n" + b"7 " * 20_000 + b"\n"
    with arena.job(arena.problem(RIGHT)) as job:
        output, run = job.reference.ask(input)
        assert output == b"7\n" and run is not None
        assert job.reference.ask(input) == (b"7\n", None)
        (entry,) = (arena.folder / "cache").glob("*/answers/*")
        entry.write_bytes(entry.read_bytes().replace(b"7\n", b"8\n"))
        assert job.reference.ask(input).output == b"7\n"


def test_the_cache_of_answers_drops_those_used_longest_ago(tmp_path, monkeypatch):
    monkeypatch.setattr("judge.running.answer_cache._MOST_BYTES", 3 * 132)
    a, b, c, d = (letter * 64 for letter in "abcd")
    for age, name in enumerate((a, b, c)):
        write_answer(tmp_path / name, b"x" * 100)
        os.utime(tmp_path / name, (age, age))
    assert read_answer(tmp_path / a) == b"x" * 100
    write_answer(tmp_path / d, b"x" * 100)
    assert sorted(os.listdir(tmp_path)) == [a, c, d]


def test_what_a_run_saves_is_not_among_its_own_saved_cases(arena, store):
    # The second is right on the samples, and slow enough for the first's failure to be saved.
    late = READ + "import time\ntime.sleep(0.3 * (n == 3))\nprint(max(a) * (n == 3))"
    samples = tuple(sample(arena, str(k), f"3\n1 2 {k}\n", f"{k}\n") for k in range(5, 11))
    problem = arena.problem({"a.py": "print(0)", "b.py": late}, samples=samples)
    ran = arena.run(problem, stages=("samples", "saved"), store=store)
    assert ran.verdicts == {"a.py": "WA", "b.py": "AC"}
