"""--statement, in every command that takes it. How a statement is read is tested in describe/."""

import random
import tomllib

import pytest

from judge import api
from tests.cli.desk import QUICK, RIGHT, WRONG, verdicts

PAGE = """\
<html><body>
<h1>Largest</h1>
<p>Time Limit: 3 sec / Memory Limit: 512 MB</p>
<h3>Problem Statement</h3>
<p>Find the largest of <var>N</var> integers.</p>
<h3>Constraints</h3>
<ul>
<li><var>1 \\leq N \\leq 9</var></li>
<li><var>-9 \\leq A_i \\leq 9</var></li>
<li>All values in input are integers.</li>
</ul>
<h3>Input</h3>
<p>Input is given from Standard Input in the following format:</p>
<pre><var>N</var>
<var>A_1</var> <var>A_2</var> <var>\\ldots</var> <var>A_N</var>
</pre>
<h3>Output</h3>
<p>Print the answer.</p>
<h3>Sample Input 1</h3><pre>2
1 5
</pre>
<h3>Sample Output 1</h3><pre>5
</pre>
<h3>Sample Input 2</h3><pre>3
-2 7 4
</pre>
<h3>Sample Output 2</h3><pre>7
</pre>
</body></html>
"""
CONDITION = "The sequence can be sung in tune."
# It has a condition that cannot be expressed, and no upper bound for the values.
VAGUE = PAGE.replace("</ul>", f"<li>{CONDITION}</li></ul>").replace("A_i \\leq 9", "A_i")
ANY = "If there are multiple solutions, print any of them."
CLOSE = "Your output is considered correct if its absolute or relative error is at most 10^{-3}."
INTERACTIVE = PAGE.replace("<p>Find", "<p>This is an interactive task.</p><p>Find")
SHAPELESS = (
    PAGE[: PAGE.index("<p>Input is")] + "<p>See the picture.</p>" + PAGE[PAGE.index("<h3>Output") :]
)
GIVEN = "--against right.py --statement task.html"


def with_output(sentence):
    return PAGE.replace("Print the answer.", f"Print the answer. {sentence}")


@pytest.fixture
def task(empty):
    files = {"right.py": RIGHT, "mine.py": RIGHT + "# mine\n", "wrong.py": WRONG}
    empty.write({"task.html": PAGE, **files})
    return empty


def test_two_files_and_a_statement_give_a_counterexample(task):
    report = task.json(f"stress wrong.py {GIVEN} --stage samples {QUICK}", 1)
    (result,) = report["results"]
    assert (result["failure"]["input"], result["failure"]["unread"]) == ("1\n-1\n", [])
    assert result["stages"]["samples"] == 2
    task.replay(result)


def test_the_statement_as_a_description(task):
    found = task.json("format --statement task.html")
    assert (found["samples"], found["time_limit"], found["memory_limit"]) == (2, 3, 512)
    assert (found["format"], found["unread"]) == ("N; A[N]", [])
    task.write({"task.toml": task.run("format --statement task.html").stdout})
    again = task.json("format --description task.toml")
    for key in ("format", "where"):
        assert again.pop(key).strip() == found.pop(key).strip()
    assert again == found


def test_its_limits_hold_unless_flags_replace_them(task):
    def limits(flags):
        (result,) = task.json(f"test mine.py --jobs 1 {flags}")["results"]
        return result["time_limit"], result["memory_limit"]

    samples = 'samples = [{input = "1\\n3", answer = "3"}]'
    task.write({"same.toml": f"version = 1\ntime_limit = 3\nmemory_limit = 512\n{samples}"})
    assert limits("--statement task.html") == limits("--description same.toml")
    assert limits("--statement task.html --time-limit 1 --memory-limit 99") == (1, 99)


def test_its_tolerance_holds_unless_flags_replace_it(task):
    task.write({"task.html": with_output(CLOSE), "near.py": RIGHT.replace(")))", "))) + 1e-4")})
    task.run("test near.py --statement task.html --jobs 1")
    task.run("test near.py --statement task.html --jobs 1 --compare float")
    task.run("test near.py --statement task.html --jobs 1 --tolerance 1e-9", 1)


ANY_CASE = "You may print each letter in any case."


@pytest.mark.parametrize(
    ("sentence", "compare", "right", "wrong"),
    [
        ("The absolute error may be 0.01.", "absolute", "500.01 Yes", "500.1 Yes"),
        ("The relative error may be 0.01.", "relative", "504 Yes", "506 Yes"),
        (ANY_CASE, "ignore-case", "500 YES", "500.0 Yes"),
        (
            f"{ANY_CASE} The absolute error may be 0.01.",
            "absolute,ignore-case",
            "500.01 yes",
            "501 Yes",
        ),
    ],
)
def test_its_comparison_holds_and_is_stored(task, sentence, compare, right, wrong):
    page = with_output(sentence).replace("<pre>5\n", "<pre>500 Yes\n")
    task.write({"task.html": page.replace("<pre>7\n", "<pre>500 Yes\n")})
    task.write({"right.py": f"print('{right}')", "wrong.py": f"print('{wrong}')"})
    task.write({"task.toml": task.run("format --statement task.html").stdout})
    assert task.json("format --description task.toml")["compare"] == compare
    for source in ("--statement task.html", "--description task.toml"):
        assert compare in task.run(f"test right.py {source} --jobs 1").stdout
        task.run(f"test wrong.py {source} --jobs 1", 1)


def test_a_relative_error_allows_no_absolute_one(task):
    page = with_output("The relative error may be 0.01.").replace("<pre>5\n", "<pre>0.1\n")
    task.write({"task.html": page, "near.py": "print(0.105 if input() == '2' else 7)"})
    task.run("test near.py --statement task.html --jobs 1", 1)
    task.run("test near.py --statement task.html --jobs 1 --tolerance 0.1")
    task.run("test near.py --statement task.html --jobs 1 --compare float")


def test_any_case_leaves_a_checker_needed(task):
    task.write({"task.html": with_output(f"{ANY_CASE} {ANY}")})
    assert task.json("format --statement task.html")["compare"] == "ignore-case,nothing"
    task.write({"task.toml": task.run("format --statement task.html").stdout})
    assert task.json("format --description task.toml")["needs_checker"]


@pytest.mark.parametrize(
    ("limit", "quoted"), [("ample", "Time Limit: ample"), ("5000 s", "5000 s")]
)
def test_a_limit_that_is_not_understood_is_a_note_and_no_doubt(task, limit, quoted):
    task.write({"task.html": PAGE.replace("3 sec", limit)})
    assert quoted in task.run("format --statement task.html").stderr
    assert task.json("format --statement task.html")["unread"] == []
    (note,) = task.json("test mine.py --statement task.html --jobs 1")["notes"]
    assert quoted in note and "--time-limit" in note
    assert task.json("test mine.py --statement task.html --jobs 1 --time-limit 1")["notes"] == []


def test_a_failure_on_a_pasted_statement_is_replayed_without_pasting(task):
    (task.folder / "task.html").unlink()
    report = task.json(f"stress wrong.py --against right.py --statement - {QUICK}", 1, input=PAGE)
    task.replay(report["results"][0], input="")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16"])
def test_a_statement_is_read_however_it_was_saved(task, encoding):
    page = PAGE.replace("Largest", "가장 큰 수").replace("\\leq", "≤").replace("\n", "\r\n")
    task.write({"task.html": page.encode(encoding)})
    printed = tomllib.loads(task.run("format --statement task.html").stdout)
    assert printed["samples"][0] == {"input": "2\n1 5\n", "answer": "5\n"}
    assert "N <= 9" in printed["where"] and printed["title"] == "가장 큰 수"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "task.html is empty"),
        (random.Random(1).randbytes(50_000), "task.html is not text"),
        (RIGHT, "task.html: "),
        (b"x" * (5 << 20), "larger than 4 MB, the limit for a statement"),
        (b"%PDF-1.4\n\0\1", "task.html: it is a damaged PDF"),
        ("<div>" * 100_000 + "</div>", "nest more than"),
        ("\n" * 100_000 + "end", "too long"),
        ("some words " * 100_000, "too long"),
    ],
    ids=["empty", "binary", "a program", "huge", "a PDF", "tags", "lines", "words"],
)
def test_what_is_no_statement_is_refused(task, content, message):
    task.write({"task.html": content})
    assert message in task.run(f"stress mine.py {GIVEN}", 2).stderr


def test_a_pages_scripts_do_not_count_towards_its_length(task):
    script = "<script>" + "if (a <b) c();\n" * 100_000 + "</script>"
    task.write({"task.html": PAGE.replace("<body>", f"<body>{script}")})
    assert task.json("format --statement task.html")["samples"] == 2


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("format --statement gone.html", "cannot read gone.html"),
        ("format --statement -", "stdin is empty"),
        ("format --statement https://example.org/task", "save the page"),
        ("format --statement task.html --description task.html", "choose one of"),
        ("format --statement task.html --format 'N; A[N'", "--format, line 1, column 7"),
        ("format --statement task.html --where 'K <= 3'", "--where, line 1, column 1: K is not"),
        ("new --statement task.html --listen", "--listen takes no statement"),
        ("new one --where 'N <= 3'", "correct a --statement"),
        ("new ../one --statement task.html", "cannot be an id"),
    ],
)
def test_a_wrong_call_is_explained(task, line, message):
    assert message in task.run(line, 2, input="").stderr


def test_several_right_outputs_need_a_checker(task):
    accepts = "def check(input, output, answer): return True"
    task.write({"task.html": with_output(ANY), "check.py": accepts})
    error = task.run(f"stress wrong.py {GIVEN} {QUICK}", 3).stderr
    assert ANY in error and "--checker" in error and "--compare tokens" in error
    task.run(f"stress wrong.py {GIVEN} {QUICK} --checker check.py")
    report = task.json(f"stress wrong.py {GIVEN} {QUICK} --compare lines", 1)
    task.replay(report["results"][0])
    assert task.json("format --statement task.html")["needs_checker"]


def test_an_interactive_problem_needs_an_interactor(task):
    task.write({"task.html": INTERACTIVE})
    error = task.run(f"stress wrong.py {GIVEN} {QUICK}", 2).stderr
    assert "--interactor FILE" in error and "--compare lines" in error
    report = task.json(f"stress wrong.py {GIVEN} --stage samples {QUICK} --compare lines", 1)
    assert report["results"][0]["stages"]["samples"] == 2


def test_an_interactor_is_never_given_the_dialogue_as_its_input(task):
    task.write({"task.html": INTERACTIVE, "talk.py": "raise SystemExit(1)"})
    line = f"stress mine.py --statement task.html --interactor talk.py --protocol testlib {QUICK}"
    assert "not the interactor's input" in task.run(line, 2).stderr
    assert task.json("format --statement task.html")["samples"] == 0


def test_without_a_layout_in_words_the_samples_run_and_format_supplies_it(task):
    task.write({"task.html": SHAPELESS})
    assert task.json("test mine.py --statement task.html --jobs 1")["cases"] == 2
    report = task.json(f"stress wrong.py {GIVEN} {QUICK} --format 'N; A[N]'", 1)
    assert (report["unread"], report["results"][0]["failure"]["input"]) == (
        ["See the picture."],
        "1\n-1\n",
    )
    task.replay(report["results"][0])


def test_a_format_that_the_samples_lack_is_never_taken_silently(task):
    line = "format --statement task.html --format 'N M'"
    assert "--format does not fit the statement" in task.run(line, 2).stderr
    (unread,) = task.json(f"{line} --where '1 <= N, M <= 5'")["unread"]
    assert "None of its constraints were read" in unread


def test_where_corrects_the_statement(task):
    report = task.json(f"stress wrong.py {GIVEN} {QUICK} --where '2 <= N; -30 <= A <= -20'", 1)
    assert report["results"][0]["failure"]["input"] == "2\n-20 -20\n"
    task.replay(report["results"][0])
    made = task.run("gen --statement task.html --where 'N = 2; A = 77'")
    assert made.stdout == "2\n77 77\n"


def test_what_was_not_read_is_never_dropped(task):
    task.write({"task.html": VAGUE})
    found = task.json("format --statement task.html")
    (bound,) = found["assumed"]
    assert found["unread"] == [CONDITION, f"{bound} is assumed: the statement does not give it"]
    report = task.json(f"stress wrong.py {GIVEN} {QUICK}", 1)
    assert report["results"][0]["failure"]["unread"] == found["unread"]
    last = task.run(f"stress mine.py {GIVEN} {QUICK}").stdout.splitlines()[-1]
    assert f"it assumed {bound}; 1 condition was not understood" in last
    assert task.json("format --statement task.html --where 'A <= 9'")["unread"] == [CONDITION]


def test_a_copy_that_has_lost_its_bounds_can_fail_but_cannot_pass(task):
    copy = (
        "Input\nThe first line contains an integer \n (\n). The second line contains \n integers \n"
        " (\n).\nOutput\nPrint the largest.\nSample Input 1\tSample Output 1\n3\n-2 7 4\n7\n"
    )
    task.write({"copy.txt": copy})
    given = f"--against right.py --statement copy.txt {QUICK}"
    assert "lost its formulas" in task.json(f"stress mine.py {given}", 3)["error"]
    assert verdicts(task.json(f"stress wrong.py {given}", 1)) == {"wrong.py": "WA"}
    bounds = "--format 'N; A[N]' --where '1 <= N <= 9; -9 <= A <= 9'"
    assert verdicts(task.json(f"stress mine.py {given} {bounds}")) == {"mine.py": "AC"}


def test_a_failing_sample_is_not_shrunk_into_what_may_be_illegal(task):
    task.write({"task.html": VAGUE, "first.py": "input()\nprint(input().split()[0])\n"})
    failure = task.json(f"stress first.py {GIVEN}", 1)["results"][0]["failure"]
    assert (failure["input"], failure["unread"]) == ("2\n1 5\n", [])


def test_a_reference_may_crash_on_inputs_that_break_what_was_not_read(task):
    fussy = "n = int(input())\nassert n > 1\nprint(max(map(int, input().split())))\n"
    task.write({"fussy.py": fussy, "broken.py": "import absent\n", "vague.html": VAGUE})
    line = "stress wrong.py --seed 1 --jobs 1 --against {} --statement {}"
    assert "AssertionError" in task.json(line.format("fussy.py", "task.html"), 3)["error"]
    assert "absent" in task.json(line.format("broken.py", "vague.html"), 3)["error"]
    (result,) = task.json(line.format("fussy.py", "vague.html"), 1)["results"]
    assert result["failure"]["input"] == "2\n-1 -1\n"


def test_a_new_problem_keeps_all_that_the_statement_says(task):
    task.write({"task.html": VAGUE})
    stated = task.json("format --statement task.html")
    made = task.run("new big --statement task.html")
    assert CONDITION in made.stderr and "Next: judge test big FILE" in made.stdout
    assert task.read("generators/big/samples/2.in") == "3\n-2 7 4\n"
    assert task.read("generators/big/samples/2.out") == "7\n"
    (task.folder / "task.html").unlink()
    kept = task.json("format big")
    for key in ("unread", "assumed", "samples", "time_limit", "memory_limit"):
        assert kept[key] == stated[key]
    report = task.json(f"stress big wrong.py --against right.py {QUICK}", 1)
    assert report["results"][0]["failure"]["unread"] == stated["unread"]


def test_a_new_problem_is_named_after_its_title_and_waits_for_its_checker(task):
    made = task.json("new --statement -", input=with_output(ANY))
    assert [each["id"] for each in made["problems"]] == ["largest"]
    assert ANY in task.run("format largest").stderr
    task.write({"generators/largest/checker.py": "def check(input, output, answer): return True"})
    assert verdicts(task.json("test largest mine.py --jobs 1")) == {"mine.py": "AC"}


def test_shrink_takes_a_statement(task):
    task.write({"big.in": "4\n-3 -9 -4 -2\n"})
    report = task.json(f"shrink wrong.py big.in {GIVEN} --jobs 1", 1)
    assert report["results"][0]["failure"]["input"] == "1\n-1\n"


def test_the_api_takes_a_statement(task):
    files = {"statement": task.folder / "task.html", "against": task.folder / "right.py"}
    problem = api.load_problem(workspace=task.folder, **files)
    assert (problem.time_limit, problem.memory_limit, problem.unread) == (3, 512, ())
    result = api.stress(problem, task.folder / "wrong.py", seed=1, cases=20, jobs=1)
    assert (result.verdict, result.counterexample.input) == ("WA", "1\n-1\n")
    task.write({"task.html": with_output(ANY)})
    with pytest.raises(api.ProblemFailure, match="several outputs may be right"):
        problem = api.load_problem(workspace=task.folder, **files)
        api.stress(problem, task.folder / "wrong.py", cases=20, jobs=1)
