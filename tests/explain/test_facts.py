"""What matters in the input."""

import pytest

FEW = "--stage tiny --stage small --cases 3000 --seed 1 --jobs 1"
PAIR = ("a, b = map(int, input().split())\n", "--format 'A B' --where '1 <= A, B <= 1000'")
ARRAY = (
    "n = int(input())\na = list(map(int, input().split()))\n",
    "--format 'N; A[N]' --where '1 <= N <= 100; 0 <= A <= 10^9'",
)
EDGES = (
    "n, m = map(int, input().split())\ne = [input().split() for _ in range(m)]\n",
    "--format 'N M; [M] u v' --where '2 <= N <= 50; 1 <= M <= 50; 1 <= u, v <= N'",
)


def facts(desk, problem, fails):
    read, flags = problem
    desk.write({"right.py": f"{read}print(0)", "mine.py": f"{read}print(int({fails}))"})
    (result,) = desk.json(f"stress mine.py --against right.py {flags} {FEW}", 1)["results"]
    return result["failure"]["facts"]


@pytest.mark.parametrize(
    ("problem", "fails", "expected"),
    [
        (PAIR, "a == b", ["A = B"]),
        (PAIR, "a % b == 0", ["A is a multiple of B"]),
        (ARRAY, "n == 1", ["N = 1"]),
        (ARRAY, "sum(a) >= 2**31", ["sum(A) reaches 2³¹"]),
        (ARRAY, "len(set(a)) < n", ["A has a repeated value"]),
        (EDGES, "any(u == v for u, v in e)", ["u = v in at least one `u v` of the input"]),
    ],
)
def test_the_condition_of_a_fault_is_named(empty, problem, fails, expected):
    assert facts(empty, problem, fails) == expected


@pytest.mark.parametrize("fails", ["True", "hash((a, b)) % 3 == 0"])
def test_nothing_is_said_where_no_simple_fact_holds(empty, fails):
    assert facts(empty, PAIR, fails) == []


def test_a_fact_with_a_rare_exception_is_refuted(empty):
    assert "A = B" not in facts(empty, PAIR, "a == b or a == b + 7")


def test_a_group_of_a_folder_gets_its_shared_cause(empty):
    read, flags = PAIR
    wrong = f"{read}print(int(a == b))"
    empty.write({"right.py": f"{read}print(0)", "all/하나.py": wrong, "all/b.py": f"{wrong}\n# b"})
    line = f"stress all --against right.py {flags} {FEW}"
    assert "in every failing input tried, A = B" in empty.run(f"{line} --html a.html", 1).stdout
    assert "in every failing input tried, A = B" in empty.read("a.html")
    assert [group["facts"] for group in empty.json(line, 1)["matrix"]["groups"]] == [["A = B"]]
