"""What every Subject promises: however it runs, it comes to the same verdicts."""

import pytest

from judge.checkers.tools import read_tool
from judge.programs.languages import load_languages
from judge.running.job import Submission
from judge.running.subject import Setup, Subject
from judge.values import replace

# It doubles a number, except that it is wrong for 2 and crashes for 3.
SOLUTION = "n = int(input()); assert n != 3; print(2 * n + (n == 2), flush=True)"
INTERACTOR = """
import sys
n = int(open(sys.argv[1]).read())
print(n, flush=True)
sys.exit(0 if sys.stdin.readline().strip() == str(2 * n) else 1)
"""
INPUTS, ANSWERS = ([b"%d\n" % (n * factor) for n in (1, 2, 3, 4)] for factor in (1, 2))


@pytest.fixture(params=[Subject, *Subject.__subclasses__()], ids=lambda kind: kind.__name__)
def subject(request, arena):
    plain = arena.problem(SOLUTION, format="N", where="1 <= N <= 9")
    path = arena.source("interactor.py", INTERACTOR).path
    talking = replace(
        plain, interactor=read_tool(path, "interactor", load_languages(), protocol="testlib")
    )
    for problem, cold in ((plain, True), (plain, False), (talking, False)):
        with arena.job(problem) as job:
            found = job.subject(Submission(0, Setup(problem.limits, cold=cold, patience=5)))
            if type(found) is request.param:
                yield found
                return
    pytest.fail("add a problem that is run in this way")


def test_judging_gives_each_verdict_with_its_cost(subject):
    results = [*map(subject.judge, INPUTS, ANSWERS)]
    assert [result.verdict for result in results] == ["AC", "WA", "RE", "AC"]
    assert all(result.run.memory_mb > 0 for result in results)


def test_running_agrees_with_judging_or_leaves_a_bad_ending_to_it(subject):
    results = map(subject.compare, subject.run_all(INPUTS), INPUTS, ANSWERS)
    crash = None if subject.runs_warm() else "RE"
    assert [result and result.verdict for result in results] == ["AC", "WA", crash, "AC"]


def test_a_run_gets_somewhere_and_stops_at_a_bad_ending(subject):
    assert 1 <= len(subject.run(INPUTS)) <= 3
    assert [seen.output for seen in subject.run(INPUTS[2:])] == [None]
