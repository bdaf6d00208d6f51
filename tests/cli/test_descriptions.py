"""`judge format`, --description, and --where without --format."""

import tomllib
from xml.etree import ElementTree

import pytest

from judge import api
from tests.cli.desk import FORMAT, QUICK, RIGHT, WRONG, verdicts

UNREAD = "The largest is <b>unique</b> \x1b[2J{0}."
SHOWN = "The largest is <b>unique</b> \\x1b[2J{0}."
ASSUMED = "N <= 9 is assumed: the statement does not give it"
TASK = """\
version = 1
title = "Largest"
time_limit = 1.5
format = "N; A[N]"
where = '''
1 <= N
N <= 9
-9 <= A <= 9
'''
unread = ["The largest is <b>unique</b> \\u001b[2J{0}."]
assumed = ["N <= 9"]
samples = [{input = "2\\n1 5\\n", answer = "5\\n"}, {input = "1\\n3\\n"}]
"""
GIVEN = "--against right.py --description task.toml"
PRIMES = """\
import random, sys
random.seed(sys.argv[1])
n = random.randint(1, 8)
print(n)
print(*random.choices([p for p in range(2, 200) if all(p % d for d in range(2, p))], k=n))
"""


@pytest.fixture
def task(empty):
    files = {"right.py": RIGHT, "mine.py": RIGHT + "# mine\n", "wrong.py": WRONG}
    empty.write({"task.toml": TASK, **files})
    return empty


def test_what_is_printed_can_be_passed_back(task):
    printed = task.run("format --description task.toml").stdout
    assert "\x1b" not in printed
    assert tomllib.loads(printed) == tomllib.loads(TASK) | {"format": "N; A[N]\n"}
    assert task.run("format --description -", input=printed).stdout == printed


def test_the_description_as_json(task):
    assert task.json("format --description task.toml") == {
        "schema": 1,
        "title": "Largest",
        "format": "N; A[N]",
        "where": "1 <= N\nN <= 9\n-9 <= A <= 9\n",
        "unread": [UNREAD, ASSUMED],
        "assumed": ["N <= 9"],
        "explanations": [],
        "samples": 2,
        "time_limit": 1.5,
        "memory_limit": None,
        "tolerance": None,
        "compare": "lines",
        "needs_checker": False,
        "needs_interactor": False,
        "many_answers": None,
    }


def test_quotes_and_backslashes_survive(empty):
    printed = empty.run("""format --format S --where 'S in "a-z"; 1 \\le |S| \\le 5'""").stdout
    assert '\nS in "a-z"; 1 \\le |S| \\le 5\n' in printed
    printed = empty.run("""format --format S --where "S in \\"'''\\";\t|S| <= 5" """).stdout
    assert tomllib.loads(printed)["where"] == "S in \"'''\";\t|S| <= 5"


def test_a_problems_description_says_that_it_needs_its_checker(desk):
    desk.write({"generators/largest/checker.py": "def check(input, output, answer): return True"})
    found = desk.json("format largest")
    assert (found["needs_checker"], found["samples"], found["unread"]) == (True, 1, [])
    desk.write({"task.toml": desk.run("format largest").stdout})
    against = f"stress wrong.py --against solutions/largest/right.py {QUICK} --description"
    assert "judged by checker.py" in desk.run(f"{against} task.toml", 3).stderr
    # A problem.toml brings the checker along, and this one accepts anything.
    assert verdicts(desk.json(f"{against} generators/largest/problem.toml")) == {"wrong.py": "AC"}


def test_a_problems_description_says_that_it_lacks_its_validator(desk):
    desk.write({"generators/largest/validator.py": "def validate(input): return True"})
    printed = tomllib.loads(desk.run("format largest").stdout)
    assert printed["unread"] == ["The input must pass validator.py."]


def test_a_generators_description_comes_with_its_doubts(empty):
    empty.write({"gen.py": PRIMES, "same.py": "print(1)"})
    found = empty.json("format --gen gen.py --where 'N <= 500'")
    assert found["format"] == "N\nA[N]"
    assert "N <= 500" in found["where"] and "N <= 8" not in found["where"]
    assert "gen.py" in found["unread"][0] and found["unread"][1:] == ["A seems to be prime."]
    assert "same.py gave 1" in empty.run("format --gen same.py", 2).stderr


SEEDED = "import random, sys\nrandom.seed(sys.argv[1])\n"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("print('9' * 10**6, random.random())", "inputs of at most 512 KB"),
        ("n = random.randint(200_000, 300_000); print(n); print('1 2\\n' * n)", "are too large"),
        ("print(random.randint(1, 10**9), '7' * 400_000)", "a number of over 5,000 digits"),
        ("print('1 2\\n' * random.randint(50_000, 99_000) + '0 0')", "too many lines"),
    ],
)
def test_a_generator_of_huge_inputs_is_refused(empty, body, words):
    empty.write({"gen.py": SEEDED + body})
    assert words in empty.run("format --gen gen.py", 2).stderr


def test_a_generators_huge_inputs_are_left_out(empty):
    body = (
        "n = random.choice([*range(1, 9), 300_000]); print(n); print(*random.choices('123', k=n))"
    )
    empty.write({"gen.py": SEEDED + body})
    found = empty.json("format --gen gen.py")
    assert found["format"] == "N\nA[N]"
    assert "1 <= N <= 8" in found["where"].splitlines()


def test_a_counterexample_lists_what_to_check_in_every_report(task):
    done = task.run(f"stress wrong.py {GIVEN} {QUICK} --html r.html --junit r.xml", 1)
    assert "Where    1 <= N; N <= 9; -9 <= A <= 9\n" in done.stdout
    assert f"may break it: {SHOWN}\nnote: {ASSUMED}\n" in done.stderr
    listed = f"Check the input against\n  - {SHOWN}\n  - {ASSUMED}\n"
    assert listed in done.stdout
    assert listed in ElementTree.parse(task.folder / "r.xml").find(".//failure").text
    page = task.read("r.html").partition("Counterexamples")[2]
    assert "<li>The largest is &lt;b&gt;unique" in page and "<li>N &lt;= 9 is assumed" in page
    report = task.json(f"stress wrong.py {GIVEN} {QUICK}", 1)
    (result,) = report["results"]
    assert report["unread"] == result["failure"]["unread"] == [UNREAD, ASSUMED]
    again = task.replay(result)
    assert again["failure"]["unread"] == [UNREAD, ASSUMED]
    assert again["time_limit"] == result["time_limit"] > 1.5


def test_a_sample_needs_no_checking(task):
    task.write({"zero.py": "print(0)"})
    (result,) = task.json("test zero.py --description task.toml --jobs 1", 1)["results"]
    assert (result["failure"]["case"], result["failure"]["unread"]) == ("sample 1", [])
    assert task.replay(result)["failure"]["caveats"] == []


def test_a_pass_says_what_it_rests_on(task):
    last = task.run(f"stress mine.py {GIVEN} {QUICK}").stdout.splitlines()[-1]
    assert "it assumed N <= 9; 1 condition was not understood" in last
    corrected = task.json(f"stress mine.py {GIVEN} {QUICK} --where 'N <= 20'")
    assert corrected["unread"] == [UNREAD] and "assumed" not in "".join(corrected["gaps"])
    task.write({"task.toml": TASK.replace("\nN <= 9", "\nN <= 20")})
    assert task.json("format --description task.toml")["assumed"] == []


def test_a_reference_that_fails_may_have_met_an_illegal_input(task):
    task.write({"right.py": "input()\nA = list(map(int, input().split()))\nprint(max(A) // A[0])"})
    # With no sample that it runs, nothing shows that the reference works at all.
    task.write({"task.toml": TASK.partition("samples =")[0]})
    error = task.run(f"stress mine.py {GIVEN} {QUICK}", 3).stderr.partition("error:")[2]
    assert f"rule it out with --where:\n  - {SHOWN}\n" in error


def test_flags_override_the_description(task):
    report = task.json(f"test mine.py {GIVEN} --time-limit 3 --format 'N; [N] A' --jobs 1")
    assert (report["format"], report["assumed"]) == ("N; [N] A", ["N <= 9"])
    assert report["results"][0]["time_limit"] == 3
    whole = task.json(f"format --description task.toml {FORMAT}")
    assert (whole["where"], whole["unread"]) == ("1 <= N <= 9; -9 <= A <= 9", [UNREAD])


@pytest.mark.parametrize(
    ("old", "new", "flags", "message"),
    [
        ("-9 <= A", "-9 <= B", "", "task.toml:8:7: B is not in the format"),
        ("-9 <= A", "-9 <= B", "--where 'N <= 3'", "task.toml:8:7: B is not in the format"),
        ("", "", "--where 'N <= 3; A <= -20'", "--where, line 1, column 9: no input can"),
        ("", "", "--format 'N; A[N'", "--format, line 1, column 7"),
        ("unread = [", "unread = [1, ", "", "task.toml:10:1: `unread` must be a list of strings"),
        ("answer =", "output =", "", "task.toml:12:1: `samples` must be a list of {input"),
        ("version = 1", "version = 2", "", "needs a newer judge"),
    ],
)
def test_a_mistake_is_shown_where_it_was_made(task, old, new, flags, message):
    task.write({"task.toml": TASK.replace(old, new)})
    assert message in task.run(f"format --description task.toml {flags}", 2).stderr


def test_narrowing_keeps_the_samples_and_passes_over_saved_cases(desk):
    worst = "MAX_SIZE = 9\ndef low(n): return f'{n}\\n' + '-9 ' * n\nFAMILIES = [low]"
    desk.write({"generators/largest/worst.py": worst})
    desk.run(f"stress largest wrong.py {QUICK}", 1)
    done = desk.run("stress largest wrong.py --where 'N <= 1; 0 <= A' --cases 5 --jobs 1")
    assert ": 1 sample," in done.stdout and "saved" not in done.stdout
    assert "does not know of --where: worst.py" in done.stderr


def test_a_case_found_by_widening_is_replayed_but_not_held_against_the_problem(desk):
    desk.write({"narrow.py": "input()\nprint(min(9, max(map(int, input().split()))))"})
    report = desk.json("stress largest narrow.py --where '10 <= A <= 20' " + QUICK, 1)
    desk.replay(report["results"][0])
    assert desk.json("test largest narrow.py --jobs 1")["coverage"]["stages"] == {"samples": 1}


def test_a_doubtful_case_convicts_nobody_where_no_format_checks_it(task):
    task.write({"cases/1.in": "1\n3\n", "cases/1.out": "3\n"})
    task.run(f"stress wrong.py {GIVEN} {QUICK}", 1)
    done = task.run("test wrong.py --against right.py --tests cases --jobs 1")
    assert "that input is a guess" in done.stderr
    task.run(f"test wrong.py --against right.py {FORMAT} --jobs 1", 1)


def test_the_api_takes_a_description(task):
    files = {"description": task.folder / "task.toml", "against": task.folder / "right.py"}
    problem = api.load_problem(workspace=task.folder, where="N <= 4", **files)
    assert (problem.title, problem.time_limit, problem.unread) == ("Largest", 1.5, (UNREAD,))
    result = api.stress(problem, task.folder / "wrong.py", seed=1, cases=20, jobs=1)
    assert (result.counterexample.input, result.counterexample.unread) == ("1\n-1\n", (UNREAD,))
    with pytest.raises(api.UsageError, match="time_limit must be from"):
        api.load_problem(time_limit=0, **files)
