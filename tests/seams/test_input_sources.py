"""What every InputSource promises, checked for each one that is registered."""

import pickle
from pkgutil import resolve_name

import pytest

from judge.inputs.source import Listing, Stream
from judge.inputs.stages import STAGES, Kind
from judge.model import Limits
from judge.options import Options
from judge.problems.derived import described
from judge.problems.problem import CaseFile, Problem
from judge.problems.store.cases import Store, save_case
from judge.values import replace
from judge.workflows.gen import generate
from tests.describe.validators import TIMES, problem_of
from tests.workflows.arena import READ, RIGHT

SOURCES = [(stage, name) for stage in STAGES.values() for name in stage.sources]
WHERE = "1 <= N <= 99; 1 <= A <= 100"
GENERATOR = "import sys; print(1); print(int(sys.argv[1]) % 50 + 1)"
FAMILIES = "MAX_SIZE = 9\ndef ones(n): return f'{n}\\n' + ' '.join('1' * n)\nFAMILIES = [ones]"


def problems(arena):
    """Between them, they have something for every source."""
    (arena.folder / "1.in").write_text("1\n4\n")
    plain = arena.problem(RIGHT, READ + "print(max(a) // 77)", where=WHERE)
    yield plain
    yield replace(
        plain,
        samples=(CaseFile("1", arena.folder / "1.in"),),
        generators=(arena.source("gen.py", GENERATOR),),
        fixed_generators=((arena.source("one.py", "print(1); print(7)"), None),),
        families=arena.source("worst.py", FAMILIES),
    )
    yield described(problem_of(arena.folder, TIMES))


def inputs(source, job, order):
    """By case number, each made in that order by a source that has been sent to a job."""
    source = pickle.loads(pickle.dumps(source))
    if isinstance(source, Stream):
        taken = order([k for k in range(1000) if source.takes(job.problem, k)][:15])
        return {k: (drawn := source.draw(job, k, False)) and drawn.input for k in taken}
    cases = pickle.loads(pickle.dumps(list(source.cases(job.problem, lambda task: task(job)))))
    assert len({case.name for case in cases}) == len(cases)
    assert {case.stage for case in cases} == {source.stage}
    return {k: case.make(job) for k, case in order(list(enumerate(cases[:15])))}


@pytest.mark.parametrize(("stage", "name"), SOURCES)
def test_a_case_is_legal_and_depends_on_the_seed_and_its_number_alone(arena, stage, name):
    store = Store(arena.folder / ".judge" / "largest")
    save_case(store, (b"2\n5 6\n", None))
    source = resolve_name(f"judge.inputs.{name}")(stage, Options(3, store))
    assert isinstance(source, Stream if stage.kind is Kind.SEARCHED else Listing)
    assert not replace(source, options=Options(3)).applies(Problem("bare", Limits(1, 64)))
    problem = next(filter(source.applies, problems(arena)))
    with arena.job(problem) as one, arena.job(problem) as other:
        made = inputs(source, one, list)
        assert made == inputs(source, other, reversed)
        assert {one.rejection(input) for input in made.values() if input} == {None}


@pytest.mark.parametrize(
    ("stage", "wrong_if"),
    [
        ("tiny", "a == [2, 1, 1]"),
        ("small", "n == 7"),
        ("small", "sum(a) == 61"),  # a boundary case
        ("large", "min(a) == 100"),
    ],
)
def test_gen_prints_the_input_that_the_search_used(arena, stage, wrong_if):
    reference = READ + "print(sum(a) > 60)"
    wrong = "# judge: expect WA\n" + READ + f"print((sum(a) > 60) != ({wrong_if}))"
    problem = arena.problem(wrong, reference, where=WHERE)
    failure = arena.run(problem, stages=(stage,), cases=2000, seed=4).only.failure
    used = failure.shrinking.original
    if stage == "large":
        assert used in [generate(problem, stage, 4, k, None, None) for k in range(40)]
    else:
        index = int(failure.case.removeprefix("case ")) - 1
        assert generate(problem, stage, 4, index, None, None) == used
