from tests.cli.desk import RIGHT, WRONG, verdicts

DOUBLE = "print(2 * int(input()))\n"
SQUARE = "print(int(input()) ** 2)\n"
INTERACTOR = """\
import sys
secret = int(open(sys.argv[1]).read())
print(secret, flush=True)
sys.exit(42 if input() == str(2 * secret) else 43)
"""


def test_a_folder_of_tests_with_a_tolerance(empty):
    empty.write(
        {
            "third.py": "print(round(int(input()) / 3, 3))\n",
            "t/1.in": "\ufeff1\r\n",
            "t/1.out": "0.33333",
            "t/2.in": "6\n",
            "t/2.out": "2.5\n",
        }
    )
    (result,) = empty.json("test third.py --tests t --tolerance 1e-2 --jobs 1", 1)["results"]
    assert result["failure"]["input"] == "6\n" and "--tolerance" in result["failure"]["replay"]
    empty.replay(result)
    # The copy that was saved with the mistaken answer must not outlive the correction.
    empty.write({"t/2.out": "2\n"})
    assert empty.json("test third.py --tests t --tolerance 1e-2 --jobs 1")["cases"] == 2


def test_one_case_of_the_users_own(desk):
    desk.write({"negative.txt": "2\n-3 -4\n"})
    (result,) = desk.json("test largest wrong.py --case negative.txt --jobs 1", 1)["results"]
    assert result["failure"]["expected_output"] == "-3\n"


def test_a_kattis_package(empty):
    empty.write(
        {
            "double/problem.yaml": "name: Double\n",
            "double/data/sample/1.in": "2\n",
            "double/data/sample/1.ans": "4\n",
            "double/data/secret/1.in": "3\n",
            "double/data/secret/1.ans": "6\n",
            "double/submissions/accepted/a.py": DOUBLE,
            "double/submissions/wrong_answer/a.py": SQUARE,
            "mine/slow.py": f"import time\nwhile time.process_time() < 5: pass\n{DOUBLE}",
        }
    )
    report = empty.json("test double --jobs 1")
    assert verdicts(report) == {"accepted/a.py": "AC", "wrong_answer/a.py": "WA"}
    empty.replay(report["results"][1], code=0)
    # The limit comes from the package's submissions, and never from the files being judged.
    assert verdicts(empty.json("test double mine --jobs 1", 1)) == {"slow.py": "TLE"}


def test_a_remembered_testcase_ac_library(empty, monkeypatch):
    monkeypatch.setenv("JUDGE_CONFIG", str(empty.folder / "config"))
    empty.write(
        {
            "shelf/testcase/boj/1000/correct.py": RIGHT,
            "shelf/testcase/boj/1000/generator.py": (
                "import sys\nprint(1)\nprint(-1 - int(sys.argv[1]) % 5)\n"
            ),
            "shelf/testcase/boj/1000/sample_1.in": "1\n-7\n",
            "mine.py": WRONG,
        }
    )
    (result,) = empty.json("test 1000 mine.py --library shelf --jobs 1", 1)["results"]
    empty.replay(result)
    empty.run("list --library shelf --remember")
    report = empty.json("stress 1000 --cases 3 --stage small --seed 1 --jobs 1")
    assert verdicts(report) == {"correct.py": "AC"} and report["coverage"]["stages"]["small"]


def test_an_interactive_problem(empty):
    empty.write({"talk.py": INTERACTOR, "t/1.in": "3\n", "a.py": DOUBLE, "b.py": SQUARE})
    report = empty.json("test a.py b.py --tests t --interactor talk.py --jobs 1", 1)
    assert verdicts(report) == {"a.py": "AC", "b.py": "WA"}
    assert "> 9" in empty.replay(report["results"][1])["failure"]["transcript"]
