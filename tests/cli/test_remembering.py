import json
import shutil

from tests.cli.desk import FORMAT, QUICK, RIGHT, WRONG, Desk, verdicts
from tests.cli.test_statements import PAGE

AGAINST = f"--against brute.py {FORMAT} {QUICK}"


def test_a_file_is_judged_as_it_was_last_stressed(empty):
    empty.write({"brute.py": RIGHT, "mine.py": WRONG, "big.in": "3\n-4 -5 -6\n", "sub/x": ""})
    empty.run(f"stress mine.py {AGAINST}", 1)
    again = empty.run("stress mine.py", 1)
    assert "as before: --against brute.py --format 'N; A[N]' --where" in again.stderr
    assert "--stage tiny" in again.stderr and "--seed" not in again.stderr
    assert empty.json("test mine.py", 1)["coverage"]["stages"] == {"samples": 1, "saved": 1}
    assert empty.json("shrink mine.py big.in", 1)["results"][0]["failure"]["input"] == "1\n-1\n"
    empty.write({"mine.py": "# mended\n" + RIGHT})
    assert verdicts(empty.json("bench mine.py --time 0.5")) == {"mine.py": "AC"}
    assert empty.run("gen mine.py --stage tiny").stdout == "1\n0\n"
    assert (
        "--against ../brute.py" in empty.run("stress ../mine.py", cwd=empty.folder / "sub").stderr
    )


def test_a_problems_name_is_remembered_and_listed(desk):
    desk.run(f"stress largest wrong.py {QUICK}", 1)
    assert desk.json("test wrong.py", 1)["problem"] == "largest"
    listed = desk.json("list")["remembered"]
    assert {
        "file": "wrong.py",
        "command": "stress",
        "options": "largest --cases 20 --stage tiny",
    } in listed
    assert "wrong.py     stress" in desk.run("list").stdout


def test_further_options_are_laid_over_the_remembered_ones(empty):
    empty.write({"brute.py": RIGHT, "mine.py": WRONG})
    empty.run(f"stress mine.py {FORMAT} {QUICK}")
    empty.run("stress mine.py --against brute.py", 1)
    assert empty.json("stress mine.py --where '0 <= A'")["where"].endswith("9; 0 <= A")


def test_a_new_problem_under_the_same_name_forgets_the_old_one(empty):
    empty.write({"brute.py": RIGHT, "mine.py": WRONG})
    empty.run(f"stress mine.py {AGAINST}", 1)
    empty.write({"mine.py": "print(input())"})
    empty.run(f"stress mine.py --format K --where '1 <= K <= 99' {QUICK}")
    assert "brute.py" not in empty.run("stress mine.py").stderr


def test_a_pasted_statement_is_remembered_in_a_workspace_that_has_moved(empty, tmp_path_factory):
    empty.write({"mine.py": RIGHT})
    empty.run("test mine.py --statement -", input=PAGE)
    moved = Desk(shutil.move(empty.folder, tmp_path_factory.mktemp("elsewhere") / "moved"))
    assert moved.json(f"stress mine.py {QUICK}")["format"]


def test_a_problem_folder_is_made_from_it_with_its_cases(empty):
    check = "def check(input, output, answer): return output == answer"
    gen = "import sys; print(1); print(int(sys.argv[1]) % 9)"
    empty.write({"brute.py": RIGHT, "mine.py": WRONG, "same.py": check, "make.py": gen})
    assert "nothing is remembered" in empty.run("new top --from mine.py", 2).stderr
    empty.run(f"stress mine.py {AGAINST} --checker same.py --gen make.py", 1)
    assert "1 saved case came along" in empty.run("new top --from mine.py").stderr
    for name in ("brute.py", "same.py", "make.py"):
        (empty.folder / name).unlink()
    report = empty.json("test top", 1)
    assert (verdicts(report), report["coverage"]["stages"]) == ({"mine.py": "WA"}, {"saved": 1})
    assert empty.json("list top")["problems"][0]["checker"] == "same.py"
    assert empty.json(f"stress mine.py {QUICK}", 1)["problem"] == "top"


def test_version_1_is_read_and_others_are_refused(empty):
    empty.write({"mine.py": RIGHT})
    empty.run(f"stress mine.py {FORMAT} {QUICK}")
    (file,) = (empty.folder / ".judge" / ".remembered").iterdir()
    call = {"problem": None, "options": {"format": "N; A[N]", "where": "N == 1; 0 <= A <= 7"}}
    file.write_text(json.dumps({"version": 1, "file": "mine.py", "calls": {"stress": call}}))
    assert empty.json("stress mine.py --stage tiny")["cases"] == 8
    for text, message in (('{"version": 3}', "newer judge"), ("[1]", "damaged")):
        file.write_text(text)
        assert message in empty.run("stress mine.py", 2).stderr


def test_a_crash_that_was_found_with_no_reference_is_replayed_with_one(empty):
    empty.write({"brute.py": RIGHT, "mine.py": "assert int(input()) < 2"})
    empty.run(f"stress mine.py {FORMAT} --stage small --cases 50", 1)
    report = empty.json("stress mine.py --against brute.py --stage saved", 1)
    assert report["coverage"]["stages"] == {"saved": 1}


def test_a_remembered_problem_with_no_case_gets_the_tests_beside_the_file(empty):
    empty.write({"brute.py": RIGHT, "mine.py": "# same\n" + RIGHT, "1.in": "2\n1 4\n"})
    empty.run(f"stress mine.py {AGAINST}")
    assert empty.json("test mine.py")["coverage"]["stages"] == {"samples": 1}
