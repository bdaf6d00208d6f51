import os
from xml.etree import ElementTree

from tests.cli.desk import FORMAT, QUICK, RIGHT, WRONG, verdicts


def test_a_counterexample_is_reported_saved_and_replayed(desk):
    report = desk.json(f"stress largest wrong.py {QUICK} --junit r.xml --html r.html", 1)
    assert (report["schema"], report["problem"], report["seed"]) == (1, "largest", 1)
    assert report["cases"] > 0 and report["seconds"] > 0
    (result,) = report["results"]
    assert (result["solution"], result["verdict"]) == ("wrong.py", "WA")
    assert result["cpu_seconds"] >= 0 and result["memory_mb"] > 0
    failure = result["failure"]
    assert (failure["expected_output"], failure["output"], failure["stderr"]) == ("-1\n", "0\n", "")
    assert failure["input_file"].startswith(".judge/largest/cases/")
    assert desk.read(failure["input_file"]) == "1\n-1\n"
    assert ElementTree.fromstring(desk.read("r.xml")).find(".//failure") is not None
    assert "wrong.py" in desk.read("r.html")
    desk.replay(result)
    assert failure["replay"] in desk.run("test largest wrong.py --jobs 1", 1).stdout


def test_two_files_and_one_line(empty):
    empty.write({"-내 '풀이' $x.py": WRONG, "brute.py": RIGHT})
    line = f"stress \"./-내 '풀이' $x.py\" --against brute.py {FORMAT} {QUICK} --time-limit 3"
    first = empty.json(line, 1)
    assert empty.replay(first["results"][0])["time_limit"] == 3
    # The same file names for the next problem must not bring the saved cases along.
    positive = "--format 'N; A[N]' --where '1 <= N <= 9; 1 <= A <= 9' --stage saved"
    second = empty.json(f"stress . --against brute.py {positive} {QUICK}")
    assert second["problem"] != first["problem"]
    assert list(verdicts(second).values()) == ["AC"]  # the brute force is not judged


def test_a_generator_of_ones_own(empty):
    generator = "import sys\nprint(2)\nprint(-1 - int(sys.argv[1]) % 9, -5)\n"
    empty.write({"mine.py": RIGHT, "brute.py": RIGHT, "gen.py": generator})
    report = empty.json("stress mine.py --against brute.py --gen gen.py --cases 3 --jobs 1")
    assert list(report["coverage"]["stages"]) == ["small"]
    assert empty.run("gen --gen gen.py").stdout.endswith(" -5\n")


def test_a_folder_survives_a_broken_file_and_tells_equal_names_apart(desk):
    desk.write(
        {
            "class/ann/main.py": RIGHT,
            "class/bob/main.py": WRONG,
            "class/cat/main.py": "# judge: expect WRONG\n",
        }
    )
    report = desk.json(f"stress largest class {QUICK}", 1)
    assert verdicts(report) == {"ann/main.py": "AC", "bob/main.py": "WA"}
    assert len(report["matrix"]["groups"]) == 2


def test_a_broken_reference_is_exit_3_and_its_input_is_shown(desk):
    desk.write({"crashes.py": "print(1 // 0)\n"})
    done = desk.run("test largest wrong.py --against crashes.py --jobs 1", 3)
    assert "crashes.py" in done.stderr and "\n1 5\n" in done.stderr


def test_a_compile_error_replays_without_an_input(empty):
    empty.write({"mine.py": "def (\n", "brute.py": RIGHT})
    (result,) = empty.json(f"stress mine.py --against brute.py {FORMAT} {QUICK}", 1)["results"]
    assert result["verdict"] == "CE"
    empty.replay(result)


def test_a_bundled_variant_replays_by_name(empty):
    report = empty.json(
        "stress 14923 --variant bfs_no_wand_dimension.py --stage small --cases 2000 --seed 1"
    )
    (result,) = report["results"]
    assert result["verdict"] == "WA" and "--variant" in result["failure"]["replay"]
    empty.replay(result, code=0)
    assert os.listdir(empty.folder) == [".judge"]


def test_shrinking_an_input_that_the_user_brings(desk):
    desk.write({"big.in": "4\r\n-7 -3 -9 -4\r\n", "illegal.in": "2\n-7 -30\n"})
    (result,) = desk.json("shrink largest wrong.py big.in --jobs 1", 1)["results"]
    assert result["failure"]["input"] == "1\n-1\n"
    message = desk.run("shrink largest wrong.py illegal.in --jobs 1", 2).stderr
    assert "line 2" in message and "-9 <= A <= 9" in message
