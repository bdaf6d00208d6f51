"""Searching with the inputs of a testlib validator: alone, in the library and in packages."""

import pytest

from judge.checkers.stand_in import HEADER
from tests.cli.desk import verdicts
from tests.describe.validators import TIMES, program
from tests.support import need

READ = "n = int(input()); a = list(map(int, input().split()))\n"
RIGHT = READ + "print(sum(a))\n"
VALIDATOR = program("""
    int n = inf.readInt(1, 3000, "n"); NL
    inf.readInts(n, 1, 1000000000, "a_i"); NL
""")
BOJ = "lib/testcase/boj/1001"
FILES = {
    f"{BOJ}/metadata.yaml": "title: 수의 합\ntimeLimitMs: 1000\n",
    f"{BOJ}/validator.cpp": VALIDATOR,
    f"{BOJ}/correct_a.py": RIGHT,
    f"{BOJ}/generator_small.py": "import sys; print(2); print(1, int(sys.argv[1]) % 999 + 1)",
    f"{BOJ}/sample_1.in": "2\n1 2\n",
    f"{BOJ}/sample_1.out": "3\n",
    "right.py": READ + "print(sum(reversed(a)))\n",
    "overflows.py": READ + "print(sum(a) % 2**32)\n",
    "capped.py": READ + "print(min(sum(a), 2000))\n",  # right on all that the generator makes
}
LIBRARY = "--library lib --seed 1 --cases 120"
SMALL = f"{LIBRARY} --stage tiny --stage small"


@pytest.fixture
def library(empty):
    need("g++")
    empty.write(FILES)
    return empty


def failure_of(report):
    (result,) = report["results"]
    return result["failure"]


def test_a_library_problem_is_searched_beyond_its_generator(library):
    done = library.json(f"stress 1001 overflows.py {LIBRARY}", code=1)
    values = [int(word) for word in failure_of(done)["input"].split()]
    assert (values[0], sum(values[1:])) == (5, 2**32)
    library.replay(done["results"][0])


def test_a_pass_has_met_every_stage_and_says_who_validates(library):
    done = library.run(f"stress 1001 right.py {LIBRARY}")
    assert "of the smallest" in done.stdout and "large" in done.stdout and "but" not in done.stdout
    assert "inputs are made from validator.cpp" in done.stderr
    assert "there is no testlib.h for validator.cpp, so judge's stand-in validates" in done.stderr


def test_what_the_generator_finds_does_not_wait_for_a_description(library):
    library.write({"wrong.py": READ + "print(sum(a) + (a[-1] > 500))\n"})
    done = library.run(f"stress 1001 wrong.py {LIBRARY}", code=1)
    assert "from generator_small.py" in done.stdout
    assert "inputs are made from" not in done.stderr


def test_the_validator_alone_is_enough(library):
    alone = f"--validator {BOJ}/validator.cpp"
    assert library.json(f"format {alone}")["where"] == "1 <= n <= 3000\n1 <= a <= 10^9"
    assert library.run(f"gen {alone} --stage tiny").stdout == "1\n1\n"
    done = library.json(f"stress capped.py --against right.py {alone} --seed 1", code=1)
    assert failure_of(done)["input"] == "1\n2001\n"


def test_format_gen_bench_and_where_use_the_description(library):
    assert library.json("format 1001 --library lib")["format"] == "n\na[n]"
    assert len(library.run("gen 1001 --library lib --size 1000 --seed 1").stdout.split()) > 100
    assert "right.py" in library.run("bench 1001 right.py --library lib --time 1").stdout
    library.run(f"stress 1001 overflows.py {SMALL} --where 'n <= 4'")


def test_a_reference_that_crashes_beyond_its_generator_is_not_accused(library):
    library.write({f"{BOJ}/correct_a.py": READ + "print(a[1] + sum(a) - a[1])\n"})
    done = library.run(f"stress 1001 {SMALL}")
    assert "correct_a.py, a right solution of the problem, gets RE" in done.stderr
    assert "had no answer to compare with" in done.stdout.splitlines()[-1]


def test_another_reference_answers_where_the_first_fails(library):
    library.write(
        {
            f"{BOJ}/correct_a.py": READ + "print(a[1] + sum(a) - a[1])\n",
            f"{BOJ}/correct_b.py": RIGHT,
            "wrong.py": READ + "print(sum(a) + (a == [1]))\n",
        }
    )
    report = library.json(f"stress 1001 wrong.py {BOJ}/correct_a.py {SMALL}", code=1)
    assert verdicts(report) == {"wrong.py": "WA", "correct_a.py": "AC"}


def test_a_slow_right_solution_excuses_no_timeout(library):
    slow = (
        READ + "import time\nwhile n == 3000 and time.process_time() < 0.3: pass\nprint(sum(a))\n"
    )
    library.write({f"{BOJ}/correct_a.py": slow, "mine.py": f"# mine\n{slow}"})
    line = "stress 1001 mine.py --library lib --stage large --time-limit 0.2 --jobs 1"
    assert verdicts(library.json(line, code=1)) == {"mine.py": "TLE"}


def test_nobody_is_accused_where_the_references_disagree(library):
    wrong_alone = READ + "print(sum(a) + (a == [1]))\n"
    library.write({f"{BOJ}/correct_a.py": wrong_alone, f"{BOJ}/correct_b.py": RIGHT})
    done = library.run(f"stress 1001 right.py {SMALL}")
    assert "correct_b.py and the reference disagree" in done.stderr
    assert "1 input was left out" in done.stdout.splitlines()[-1]


def test_nobody_is_accused_where_the_only_reference_overflows(library):
    (library.folder / BOJ / "correct_a.py").unlink()
    adds = "for (scanf(D, &n); n--; s += x) scanf(D, &x);"
    head = '#include <stdio.h>\n#define D "%d"\nint n, x, s;\n'
    library.write({f"{BOJ}/correct.c": f"{head}int main(void) {{ {adds} printf(D, s); }}"})
    done = library.run(f"stress 1001 right.py {LIBRARY} --stage large")
    assert "sanitizers find a fault in correct.c" in done.stderr


def test_a_reference_that_fails_on_its_own_generator_is_still_an_error(library):
    library.write({f"{BOJ}/correct_a.py": READ + "assert a[1] < 500; print(sum(a))\n"})
    done = library.run(f"stress 1001 right.py {LIBRARY}", code=3)
    assert "the reference correct_a.py failed" in done.stderr


def test_a_validator_that_gives_nothing_leaves_the_run_as_it_was(library):
    only_two = (
        'string n = inf.readLine(); inf.readLine(); ensure(fopen("judge-replies", "r") == 0);'
    )
    library.write({f"{BOJ}/validator.cpp": program(only_two)})
    done = library.run(f"stress 1001 right.py {LIBRARY}")
    assert done.stderr.count("no inputs could be made from validator.cpp") == 1
    assert "no large input was tried" in done.stdout


def test_with_no_format_a_failure_is_shrunk_through_the_reads(library):
    count = "print(sum(input()[0] {} for _ in range(int(input()))))\n"
    mine = "print(min(2, sum(input()[0] == 'B' for _ in range(int(input())))))\n"
    library.write({"v.cpp": program(TIMES), "all.py": count.format("== 'B'"), "mine.py": mine})
    done = library.json("stress mine.py --against all.py --validator v.cpp --stage large", code=1)
    assert [line[0] for line in failure_of(done)["input"].splitlines()] == ["3", "B", "B", "B"]
    assert "no format fits" in library.run("format --validator v.cpp", code=2).stderr


def test_a_kattis_package_gets_inputs_from_its_validator(library):
    folder = "pack/input_validators/check"
    library.write(
        {f"{folder}/{each.name}": each.read_bytes() for each in HEADER.parent.glob("*.h")}
    )
    library.write(
        {
            f"{folder}/check.cpp": VALIDATOR.replace("readEof();", "readEof(); return 42;"),
            "pack/problem.yaml": "limits: {time_limit: 2}\n",
            "pack/data/secret/1.in": "2\n1 2\n",
            "pack/data/secret/1.ans": "3\n",
            "pack/submissions/accepted/right.py": RIGHT,
        }
    )
    report = library.json("stress pack capped.py --stage small --seed 1", code=1)
    assert verdicts(report) == {"capped.py": "WA"}


POLYGON = """<problem short-name="sum"><names><name language="english" value="Sum"/></names>
<judging input-file="" output-file=""><testset name="tests"><time-limit>2000</time-limit>
<memory-limit>268435456</memory-limit><test-count>2</test-count>
<input-path-pattern>tests/%02d</input-path-pattern>
<answer-path-pattern>tests/%02d.a</answer-path-pattern></testset></judging>
<assets><validators><validator><source path="files/v.cpp"/></validator></validators><solutions>
<solution tag="wrong-answer"><source path="solutions/wa.py" type="python.3"/></solution>
<solution tag="do-not-run"><source path="solutions/old.py" type="python.3"/></solution>
<solution tag="main"><source path="solutions/main.py" type="python.3"/></solution>
</solutions></assets></problem>"""
PACKAGE = {
    "sum/problem.xml": POLYGON,
    "sum/files/v.cpp": VALIDATOR,
    "sum/tests/01": "2\r\n1 2\r\n",
    "sum/solutions/main.py": RIGHT,
    "sum/solutions/wa.py": FILES["capped.py"],
}


def test_a_polygon_package_is_read_and_searched(library):
    library.write(PACKAGE)
    assert verdicts(library.json("stress sum --stage small --seed 1 --cases 200")) == {
        "main.py": "AC",
        "wa.py": "WA",
    }
    shown = " ".join(library.run("list sum").stdout.split())
    assert "1 of the package's 2 tests are left out" in shown
    assert "old.py is left out: its tag is do-not-run" in shown


@pytest.mark.parametrize(
    ("input", "output"), [("sum.in", "sum.out"), ("input.txt", ""), ("stdin", "answer.txt")]
)
def test_a_polygon_package_names_its_files(library, input, output):
    opening = "import sys\n"
    opening += f"sys.stdin = open({input!r})\n" if input != "stdin" else ""
    opening += f"sys.stdout = open({output!r}, 'w')\n" if output else ""
    names = f'input-file="{input}" output-file="{output}"'
    library.write(
        {
            **PACKAGE,
            "sum/problem.xml": POLYGON.replace('input-file="" output-file=""', names),
            "sum/tests/01.a": "3\n",
            "sum/solutions/main.py": opening + RIGHT,
            "sum/solutions/wa.py": opening + READ + "print(max(a))\n",
        }
    )
    report = library.json("stress sum --stage samples --stage small --seed 1 --cases 20")
    assert verdicts(report) == {"main.py": "AC", "wa.py": "WA"}
    assert "stdin" not in " ".join(report["notes"])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("</problem>", "", "is not valid XML"),
        (">2000<", ">2 s<", "time-limit must be a positive whole number"),
        ('input-file=""', 'input-file="../sum.in"', "input-file must be a name with no folder"),
        ('output-file=""', 'output-file="/sum.out"', "output-file must be a name with no folder"),
        ("files/v.cpp", "../right.py", "is no file within the package"),
        ("tests/%02d<", "tests/%s<", "input-path-pattern must be like"),
    ],
)
def test_a_broken_polygon_package_is_refused_by_name(library, old, new, message):
    library.write({**PACKAGE, "sum/problem.xml": POLYGON.replace(old, new)})
    assert message in library.run("list sum", code=2).stderr


def test_list_searches_the_ids_and_titles(library):
    library.write({"lib/testcase/boj/2001/metadata.yaml": 'title: "A \\u00d7 B"\n'})
    assert library.json("list 합 --library lib")["library"]["titles"] == {"1001": "수의 합"}
    assert library.json("list 'b ×' --library lib")["library"]["problems"] == ["2001"]
    assert library.json("list 001 --library lib")["library"]["problems"] == ["1001", "2001"]
    assert "not in the library" in library.run("list 곱 --library lib", code=2).stderr


def test_an_unknown_number_says_how_to_get_the_library(library):
    assert "git clone" in library.run("stress 1001 right.py", code=2).stderr


def test_a_problem_from_the_browser_takes_what_it_lacks_from_the_library(library):
    settings = 'version = 1\nurl = "https://www.acmicpc.net/problem/1001"\n'
    library.write({"generators/1001/problem.toml": settings})
    done = library.run(f"stress 1001 capped.py {SMALL}", code=1)
    assert "gives the reference, validator, generators" in done.stderr
    assert "no reference" in library.run("stress 1001 capped.py", code=2).stderr


def test_every_legal_input_is_claimed_only_with_a_proof(library):
    head = 'int n = inf.readInt(1, 30, "n"); SP\n'
    library.write(
        {
            "plain.cpp": program(head + 'inf.readInt(1, 2, "k"); NL'),
            "special.cpp": program(head + 'inf.readInt(1, n == 27 ? 9 : 2, "k"); NL'),
            "all.py": "n, k = map(int, input().split()); print(n * k)",
            "mine.py": "n, k = map(int, input().split()); print(n * min(k, 2))",
        }
    )
    line = "stress mine.py --against all.py --cases 500 --seed 1 --jobs 1 --validator"
    assert "every legal input" in library.run(f"{line} plain.cpp").stdout
    assert failure_of(library.json(f"{line} special.cpp", code=1))["input"] == "27 3\n"
