from tests.cli.desk import FORMAT, RIGHT, WRONG, verdicts
from tests.support import need

FEW = "--cases 150 --seed 1 --stage tiny --stage small"
ORDER = """def check(input, output, answer):
    if sorted(output.split()) != sorted(input.split()[1:]):
        return "not the same numbers"
"""
OUT_OF_BOUNDS = """#include <cstdio>
#include <vector>
int main() {
    int n;
    scanf("%d", &n);
    std::vector<int> a(3);
    a.reserve(100);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    printf("%d\\n", a[0]);
}
"""


def test_a_crash_is_found_and_shrunk(empty):
    empty.write({"mine.py": "input()\nprint(100 // (sum(map(int, input().split())) - 12))"})
    (result,) = empty.json(f"stress mine.py {FORMAT} {FEW}", 1)["results"]
    assert result["verdict"] == "RE"
    assert (
        result["failure"]["input"].startswith("2\n")
        and result["failure"]["expected_output"] is None
    )
    empty.replay(result)


def test_a_pass_says_that_answers_were_not_checked(empty):
    empty.write({"mine.py": WRONG})
    last = empty.run(f"stress mine.py {FORMAT} {FEW} --stage large").stdout.splitlines()[-1]
    assert last.startswith("OK") and last.endswith(
        "but answers were not checked, only crashes and limits"
    )


def test_undefined_behaviour_is_found_unasked(empty):
    need("g++")
    empty.write({"mine.cpp": OUT_OF_BOUNDS})
    few = "--format 'N; A[N]' --where '1 <= N <= 5; 0 <= A <= 1' --stage tiny"
    (result,) = empty.json(f"stress mine.cpp {few}", 1)["results"]
    assert (result["verdict"], result["failure"]["input"]) == ("RE", "4\n0 0 0 0\n")
    assert result["failure"]["replay"].endswith("--sanitize")
    assert verdicts(empty.json("test mine.cpp", 1)) == {"mine.cpp": "RE"}


def test_bench_shrinks_a_crash(empty):
    empty.write({"mine.py": "assert int(input()) < 4"})
    (result,) = empty.json(f"bench mine.py {FORMAT} --time 1", 1)["results"]
    assert result["failure"]["input"] == "4\n0 0 0 0\n"


def test_a_checker_alone_judges(empty):
    empty.write(
        {
            "check.py": ORDER,
            "right.py": "input(); print(input())",
            "wrong.py": "input(); print(*set(input().split()))",
        }
    )
    report = empty.json(
        f"stress wrong.py right.py --checker check.py {FORMAT} {FEW} --stage large", 1
    )
    assert verdicts(report) == {"wrong.py": "WA", "right.py": "AC"}
    assert report["results"][0]["failure"]["input"] == "2\n0 0\n"
    assert report["gaps"] == []
    empty.replay(report["results"][0])


def test_a_checker_that_wants_an_answer_accuses_nobody_and_is_mentioned(empty):
    empty.write(
        {
            "check.py": "def check(input, output, answer): return int(output) == int(answer)",
            "mine.py": WRONG,
        }
    )
    gaps = empty.json(f"stress mine.py --checker check.py {FORMAT} {FEW}")["gaps"]
    assert "with no reference, check.py was given each output as the answer too" in gaps


def test_solutions_that_disagree_are_shown_side_by_side(empty):
    empty.write({"all/a.py": RIGHT, "all/b.py": WRONG, "all/c.py": "# the same\n" + RIGHT})
    report = empty.json(f"stress all {FORMAT} {FEW} --html page.html --junit j.xml", 1)
    (found,) = report["disagreements"]
    assert found["input"] == empty.read(found["input_file"]) == "1\n-1\n"
    assert found["sides"] == [
        {"solutions": ["a.py", "c.py"], "output": "-1\n"},
        {"solutions": ["b.py"], "output": "0\n"},
    ]
    assert {(each["status"], each["failure"]) for each in report["results"]} == {("disputed", None)}
    assert "The solutions disagree" in empty.read("page.html") and 'failures="3"' in empty.read(
        "j.xml"
    )
    assert "no reference says which is right" in empty.run(f"stress all {FORMAT} {FEW}", 1).stdout


def test_solutions_that_agree_within_the_tolerance_pass(empty):
    empty.write({"a.py": "print(1 / 3)", "b.py": "print(0.3333333)", "c.py": "print(0.33333333)"})
    report = empty.json(f"stress a.py b.py c.py {FORMAT} {FEW} --tolerance 1e-6")
    assert "answers were compared only with each other" in report["gaps"]
