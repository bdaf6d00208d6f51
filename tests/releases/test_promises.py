"""What a release stored still opens, and what it offered still works.

Each folder here is a workspace that one release wrote, with `store/` for its `.judge/`.
`interface.json` has that release's flags, and the exit codes and JSON keys of some commands.
"""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

from judge import api
from tests.cli.desk import Desk, verdicts

HERE = Path(__file__).parent
INTERFACES = {
    path.parent.name: json.loads(path.read_text()) for path in sorted(HERE.glob("*/interface.json"))
}
of_f5d9ac0 = pytest.mark.parametrize("release", ["f5d9ac0"])


@pytest.fixture
def release():
    return "0.1.0"


@pytest.fixture
def desk(release, tmp_path, monkeypatch):
    shutil.copytree(HERE / release, tmp_path, dirs_exist_ok=True)
    (tmp_path / "store").rename(tmp_path / ".judge")
    for path in tmp_path.rglob("*"):  # git keeps no dates
        os.utime(path, (10**9, 10**9))
    monkeypatch.setenv("JUDGE_CONFIG", str(tmp_path / "config"))
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    return Desk(tmp_path)


def keys(value, prefix=""):
    if isinstance(value, dict):
        return {k for key, v in value.items() for k in {prefix + key} | keys(v, f"{prefix}{key}.")}
    return (
        {key for item in value for key in keys(item, prefix)} if isinstance(value, list) else set()
    )


@pytest.mark.parametrize("release", INTERFACES)
def test_its_flags_remain(desk, release):
    for command, flags in INTERFACES[release]["flags"].items():
        offered = re.findall(r"--[a-z-]+", desk.run(f"{command} --help").stdout)
        assert set(flags.split()) <= set(offered), command


@pytest.mark.parametrize(
    ("release", "line"), [(name, line) for name, its in INTERFACES.items() for line in its["runs"]]
)
def test_its_commands_give_the_same_exit_codes_and_keys(desk, release, line):
    then = INTERFACES[release]["runs"][line]
    assert set(then["keys"].split()) <= keys(desk.json(line, then["exit_code"]))


def test_its_saved_cases_are_replayed_and_drawn(desk):
    shown = desk.run("test largest wrong.py", 1).stdout
    assert "saved earlier (cf1f2f9e36e5.in)" in shown and "drawn" in shown


def test_its_guessed_cases_are_known_by_their_originals(desk):
    given = "--against solutions/largest/right.py --gen gen.py --stage saved"
    desk.write({"fixed.py": "input()\nprint(max(map(int, input().replace('-1', '0').split())))"})
    report = desk.json(f"stress wrong.py fixed.py {given}", 1)
    assert verdicts(report) == {"wrong.py": "WA", "fixed.py": "AC"}
    assert report["results"][0]["failure"]["shrinking"]["inferred"]


def test_its_api_calls_work(desk):
    problem = api.load_problem("largest", workspace=desk.folder, library=None)
    assert (problem.title, problem.time_limit, problem.memory_limit) == ("Largest", 1.5, 128)
    how = {"seed": 1, "seconds": None, "cases": 9, "stages": ["saved"], "jobs": 1, "save": True}
    result = api.stress(problem, desk.folder / "wrong.py", **how)
    found = api.Counterexample("1\n-1\n", "-1\n", "0\n", "", result.counterexample.input_file)
    assert result == api.Result("WA", result.reason, found, 1, 1, ())


@of_f5d9ac0
@pytest.mark.parametrize("file", ["mine.py", "named.py", "pasted.py"])
def test_its_remembered_options_lead_to_its_saved_cases(desk, file):
    assert desk.json(f"test {file}", 1)["coverage"]["stages"] == {"samples": 1, "saved": 1}
    assert "--cases 20 --stage tiny" in desk.run(f"stress {file}", 1).stderr


@of_f5d9ac0
def test_its_remembered_options_survive_an_edit_and_not_a_new_task(desk):
    desk.write({"mine.py": desk.read("brute.py"), "named.py": "print(input()[::-1] * 2)"})
    assert desk.json("test mine.py")["coverage"]["stages"] == {"samples": 1, "saved": 1}
    assert "judge stress largest named.py" in desk.run("stress named.py", 2).stderr


@of_f5d9ac0
def test_its_saved_answers_count_while_their_reference_stands(desk):
    desk.run("test mine.py --tests t", 1)
    (desk.folder / "brute.py").unlink()
    desk.run("test mine.py --tests t")


@of_f5d9ac0
def test_its_recipes_make_inputs(desk):
    values = desk.run("gen sorts.py --stage slowest --size 50").stdout.split()[1:]
    assert len(set(values)) > 1 and values == sorted(values, key=int, reverse=True)
