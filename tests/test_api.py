import pytest
from hypothesis import given, settings

from judge import api
from tests.cli.desk import LARGEST, RIGHT, Desk


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path)
    desk.write(LARGEST)
    return desk


def stress(desk, name, **options):
    problem = api.load_problem("largest", workspace=desk.folder)
    return api.stress(problem, desk.folder / name, seed=1, cases=20, jobs=1, **options)


def test_a_counterexample_is_saved_only_when_asked(desk):
    result = stress(desk, "wrong.py")
    assert (result.verdict, result.seed) == ("WA", 1)
    assert result.counterexample == api.Counterexample("1\n-1\n", "-1\n", "0\n", "", None)
    assert not (desk.folder / ".judge").exists()
    saved = stress(desk, "wrong.py", save=True).counterexample.input_file
    assert saved.is_relative_to(desk.folder / ".judge") and saved.read_text() == "1\n-1\n"


def test_a_pass_counts_its_cases(desk):
    desk.write({"mine.py": RIGHT + "# mine\n"})
    result = stress(desk, "mine.py", stages=["tiny"])
    assert (result.verdict, result.counterexample) == ("AC", None) and result.cases > 5


def test_mistakes_are_usage_errors(desk):
    with pytest.raises(api.UsageError, match="did you mean largest"):
        api.load_problem("larges", workspace=desk.folder)
    with pytest.raises(api.UsageError, match="no stage 'huge'"):
        stress(desk, "wrong.py", stages=["huge"])
    with pytest.raises(api.UsageError, match="is a folder"):
        stress(desk, "solutions")


def test_inputs_obey_the_format_and_the_validator(desk):
    odd = "def validate(input): return int(input.split()[0]) % 2 == 1\n"
    desk.write({"generators/largest/validator.py": odd})
    seen = set()

    @settings(max_examples=20)
    @given(api.inputs(api.load_problem("largest", workspace=desk.folder)))
    def check(input):
        count, *values = map(int, input.split())
        assert count == len(values) and count % 2 and all(abs(value) <= 9 for value in values)
        seen.add(input)

    check()
    assert len(seen) > 5


def test_why_gives_facts_and_suspects(desk):
    found = stress(desk, "wrong.py", why=True).counterexample
    assert found.facts == ("max(A) < 0",)
    assert found.suspects[0][0] == 2
