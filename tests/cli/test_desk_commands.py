import http.client
import json
import os
import re
import signal

import pytest
from typer.testing import CliRunner

from judge import __version__
from judge.cli.main import make_app
from tests.cli.desk import QUICK, RIGHT, WRONG, read_until, verdicts


def test_add_copies_judges_and_never_overwrites_unasked(desk):
    assert verdicts(desk.json(f"add largest wrong.py {QUICK}", 1)) == {"wrong.py": "WA"}
    desk.write({"wrong.py": RIGHT + "# mended\n", "right.py": WRONG})
    assert "--force" in desk.run(f"add largest wrong.py {QUICK}", 2).stderr
    assert desk.read("solutions/largest/wrong.py") == WRONG
    assert "reference" in desk.run(f"add largest right.py --force {QUICK}", 2).stderr
    assert desk.json(f"add largest wrong.py --force {QUICK}")["added"].endswith("wrong.py")
    assert "mended" in desk.read("solutions/largest/wrong.py")


def test_add_says_that_it_kept_a_failing_file(desk):
    said = desk.run(f"add largest wrong.py {QUICK}", 1).stderr
    assert "wrong.py fails, but was kept" in said and "delete that copy" in said
    said = desk.run(f"add largest solutions/largest/wrong.py {QUICK}", 1).stderr
    assert "move it out of that folder" in said and "`judge: expect WA`" in said


def test_a_passing_addition_is_ranked(desk):
    desk.write({"mine.py": RIGHT + "# mine\n"})
    printed = desk.run(f"add largest mine.py {QUICK}").stdout
    assert "mine.py" in printed.partition("no counterexample found")[2].partition("\n")[2]


def test_a_dropped_file_is_a_variant_from_any_folder_of_the_workspace(desk):
    desk.write({"solutions/largest/zero.py": "# judge: expect WA\nprint(0)\n"})
    below = desk.folder / "solutions"
    report = desk.json("test largest --jobs 1", cwd=below)
    assert verdicts(report) == {"right.py": "AC", "zero.py": "WA"}
    desk.replay(report["results"][1], code=0, cwd=below)
    assert os.listdir(below) == ["largest"]


def test_a_new_problem_runs_at_once(empty):
    assert "judge stress 최대-합" in empty.run("new 최대-합").stdout
    report = empty.json(f"stress 최대-합 --stage samples {QUICK}")
    assert verdicts(report) == {"allows_empty_run.py": "WA", "reference.py": "AC"}


def test_a_problem_from_competitive_companion(empty):
    task = {
        "name": '../A. "Largest" \\ 수',
        "timeLimit": 1500,
        "memoryLimit": 64,
        "tests": [{"input": "2\n-1 -2\n", "output": "-1\n"}],
    }
    with empty.start("new --listen --port 0 --json") as process:
        port = re.search(r"127\.0\.0\.1:(\d+)", read_until(process.stderr, "listening"))[1]
        connection = http.client.HTTPConnection("127.0.0.1", int(port), timeout=30)
        connection.request("POST", "/", json.dumps(task), {"Content-Type": "application/json"})
        assert connection.getresponse().status == 200
        connection.close()
        (made,) = json.load(process.stdout)["problems"]
        assert process.wait() == 0 and made["id"] == "a-largest-수"
    (listed,) = empty.json("list a-largest-수")["problems"]
    assert (listed["title"], listed["time_limit"]) == (task["name"], 1.5)
    empty.write({"mine.py": WRONG})
    assert verdicts(empty.json("test a-largest-수 mine.py --jobs 1", 1)) == {"mine.py": "WA"}


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_watch_reruns_on_each_save_and_outlives_a_mistake(desk):
    with desk.start(f"stress largest wrong.py --watch --stage saved {QUICK}") as process:
        read_until(process.stdout, "WA wrong.py")
        read_until(process.stderr, "watching")
        desk.write({"wrong.py": "# judge: expect nonsense\n"})
        read_until(process.stderr, "unknown verdict")
        desk.write({"draft": RIGHT})
        (desk.folder / "draft").replace(desk.folder / "wrong.py")
        read_until(process.stdout, "no counterexample found")
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130


def test_gen_prints_one_input(empty):
    maze = empty.run("gen 14923 --seed 7").stdout
    assert len(maze.splitlines()) == 3 + int(maze.split()[0])
    assert empty.json("gen 14923 --seed 7")["input"] == maze
    assert empty.run("gen 14923 --family snake --size 9").stdout.startswith("9 9\n")


def test_gen_numbers_cases_as_a_report_does(desk):
    found = desk.json("stress largest wrong.py --stage small --seed 3 --jobs 1", 1)
    failure = found["results"][0]["failure"]
    number = int(failure["case"].removeprefix("case "))
    made = desk.run(f"gen largest --seed 3 --case {number}").stdout
    assert made == desk.run(f"gen largest --seed 3 --index {number - 1}").stdout
    desk.write({"made.in": made})
    desk.run("test largest wrong.py --case made.in", 1)
    assert "only one" in desk.run("gen largest --case 1 --index 0", 2).stderr


def test_list_goes_on_past_a_broken_problem(desk):
    desk.write({"generators/broken/problem.toml": "version = 9\n"})
    listed = desk.json("list")
    assert {"14923", "largest"} <= {problem["id"] for problem in listed["problems"]}
    assert "newer judge" in listed["broken"]["broken"]


def test_problem_ids_are_completed(desk):
    asked = {"_JUDGE_COMPLETE": "complete_bash", "COMP_WORDS": "judge stress l", "COMP_CWORD": "2"}
    assert desk.run("", env=os.environ | asked).stdout.split() == ["largest"]


def test_version_and_help(empty):
    assert empty.run("--version").stdout == f"judge {__version__}\n"
    commands = re.findall(r"(?m)^  (\w+)  ", empty.run("--help").stdout.split("Commands:")[1])
    assert {"stress", "test", "shrink", "add", "gen", "new", "list", "doctor"} <= set(commands)
    for command in commands:
        printed = CliRunner().invoke(make_app(), [command, "--help"]).stdout
        assert f"Examples:\n    judge {command}" in printed
