"""What every Explainer promises, checked for each one that is registered."""

import pickle

import pytest

from judge.explain.explainers import EXPLAINERS, Attachment
from judge.hard_inputs.recipe import Recipe
from judge.inputs.stages import Stage
from judge.model import Result, Verdict
from judge.results import Failure
from judge.running.job import Submission
from judge.running.subject import Setup
from judge.tasks.refine import refine
from judge.values import replace
from tests.workflows.arena import READ

# It is wrong for one number, and crashes for two.
SOLUTION = READ + "assert n == 1\nprint(0)"
DRAW = "def draw(input, expected, output): return [input[::-1]]"


@pytest.fixture
def case(arena):
    problem = arena.problem(SOLUTION, drawing=arena.source("draw.py", DRAW))
    with arena.job(problem) as job:
        yield job, Submission(0, Setup(problem.limits))


def failure(job, entry, input):
    return Failure(job.subject(entry).judge(input, b"7\n"), Stage.SMALL, "case 1", input, b"7\n")


@pytest.mark.parametrize("verb", EXPLAINERS)
def test_it_takes_any_failure_and_gives_attachments_that_can_be_sent(case, verb):
    wrong, crash = failure(*case, b"1\n7\n"), failure(*case, b"2\n7 7\n")
    near = replace(wrong, answer=b"0.0\n")
    slow = replace(crash, result=Result(Verdict.TLE), answer=None, recipe=Recipe())
    given = [EXPLAINERS[verb](*case, each) for each in (wrong, crash, slow, near)]
    assert any(given)
    assert all(isinstance(each, Attachment) for some in given for each in some)
    assert pickle.loads(pickle.dumps(given)) == given


@pytest.mark.parametrize("verb", EXPLAINERS)
def test_one_that_breaks_costs_only_its_own_attachments(case, verb, monkeypatch):
    monkeypatch.setitem(EXPLAINERS, verb, lambda *_: 1 / 0)
    refined = refine(*case, failure(*case, b"1\n7\n"), False, 1, None)
    assert (refined.result.verdict, refined.input) == ("WA", b"1\n7\n")
    assert refined.difference or refined.pictures
    assert [(each.code, each.arguments["verb"]) for each in case[0].notices] == [
        ("could not", verb)
    ]
