"""The bundled problems, through the whole engine. `judge stress ID` is the long form of this."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.format.generating.generate import generate
from judge.format.generating.style import Style
from judge.format.text import write
from judge.inputs.families import family_input, own_workload
from judge.model import Verdict
from judge.problems.assemble import assemble
from judge.problems.flags import Flags
from judge.problems.problem import PASSES
from judge.running.job import Job, Submission
from judge.running.subject import Setup, limits_for
from judge.values import replace
from tests.bundled import brute
from tests.support import need
from tests.workflows.arena import Arena

IDS = ("14923", "22944", "dijkstra", "11779")


@pytest.fixture(scope="module", params=IDS)
def job(request):
    need("g++", "javac", "node")
    job = Job(assemble(request.param, Flags()).problem)
    yield job
    job.close()


def subjects(job):
    for index, solution in enumerate(job.problem.solutions):
        setup = Setup(limits_for(job.problem, solution.source), patience=10)
        yield solution, job.subject(Submission(index, setup))


@settings(max_examples=3)
@given(seed=st.integers(0, 10**6))
def test_good_variants_agree_with_a_brute_force(job, seed):
    problem, solve = job.problem, getattr(brute, f"solve_{job.problem.id}")
    texts = [
        write(problem.format, generate(problem.format, Random(seed + k), Style(22)))
        for k in range(40)
    ]
    for solution, subject in subjects(job):
        if solution.expected == PASSES:
            outputs = subject.warm_outputs([text.encode() for text in texts])
            assert [out.split()[0].decode() for out in outputs] == [solve(t).strip() for t in texts]


def test_warm_and_fresh_runs_agree_for_every_variant(job):
    format = job.problem.format
    inputs = [write(format, generate(format, Random(k), Style(18))).encode() for k in range(3)]
    for solution, subject in subjects(job):
        fresh = [subject.judge(input, None).run.stdout for input in inputs]
        assert subject.warm_outputs(inputs) == fresh, solution.name


def test_samples_and_families_are_legal(job):
    assert [
        job.rejection(case.input.read_bytes()) for case in job.problem.samples if case.input
    ] == [None] * len(job.problem.samples)
    low = own_workload(job).smallest
    for name in own_workload(job).families:
        assert all(family_input(job, name, size) for size in (low, low + 1, 31))


@pytest.mark.parametrize("id", IDS)
def test_the_search_catches_the_wrong_answers_unaided(id, tmp_path):
    need("g++", "javac", "node")
    problem = assemble(id, Flags()).problem
    wrong = tuple(s for s in problem.solutions if Verdict.WA in s.expected)
    stages = ("tiny", "small", "large")
    # One of 11779's mistakes needs a large input, so it sits through every small case first.
    cases = 200 if id == "11779" else 20_000
    ran = Arena(tmp_path).run(replace(problem, solutions=wrong), stages=stages, cases=cases)
    assert all(outcome.as_declared for outcome in ran.report.outcomes), ran.verdicts


def test_the_missing_wand_dimension_shrinks_to_the_smallest_maze(tmp_path):
    problem = assemble("14923", Flags()).problem
    wand = tuple(s for s in problem.solutions if "no_wand" in s.name)
    ran = Arena(tmp_path).run(replace(problem, solutions=wand), stages=("small",), cases=5000)
    failure = ran.only.failure
    assert len(failure.input.split()) == 6 + 8
    assert failure.shrinking.minimal and failure.pictures
