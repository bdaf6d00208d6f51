"""Counts by line: which lines failing inputs reach, and where a slow solution does its work."""

import pytest

from judge.explain.causes.coverage import Reach, coverage
from judge.explain.causes.trials import Trial
from judge.running.job import Submission
from judge.running.subject import Setup
from tests.support import need

BRANCHES = {
    "a.py": "n = int(input())\n\n\nif n > 5:\n    print(1 // (n - 9))\nelse:\n    print(2)\n",
    "a.c": """#include <stdio.h>
int main() {
    int n; scanf("%d", &n);
    if (n > 5)
        printf("%d", 100 / (n - 9));
    else
        puts("2");
}
""",
}
QUERIES = "--format 'N Q; A[N]; [Q] x' --where '1 <= N, Q <= 100000; 1 <= A, x <= 10^9'"
SLOW = {
    "a.py": """n, q = map(int, input().split())
a = list(map(int, input().split()))
for _ in range(q):
    x = int(input())
    found = a.count(x)
    print(found)
""",
    "a.c": """#include <stdio.h>
#define rep(i, n) for (int i = 0; i < (n); i++)
int n, q, x; volatile int a[100000], found;
int main() { scanf("%d %d", &n, &q); rep(i, n) { scanf("%d", &x); a[i] = x; }
    while (q--) rep(i, n) found += a[i] == x;
    printf("%d", found);
}
""",
}


@pytest.mark.parametrize("name", BRANCHES)
def test_the_lines_of_a_run_are_known_even_if_it_crashes(arena, name):
    need("gcc")
    problem = arena.problem({name: BRANCHES[name]})
    trials = [Trial(b"9\n", b"", True), Trial(b"1\n", b"", False), Trial(b"7\n", b"", False)]
    with arena.job(problem) as job:
        found = coverage(job, Submission(0, Setup(problem.limits)), trials)
    assert [found[line] for line in (4, 5, 7)] == [Reach(1, 1), Reach(1, 0.5), Reach(0, 0.5)]


@pytest.mark.parametrize("name", SLOW)
def test_a_tle_names_the_busiest_line_and_what_it_grows_with(empty, name):
    need("gcc")
    empty.write({name: SLOW[name]})
    shown = empty.run(f"stress {name} {QUERIES} --stage large --time-limit 0.3", 1).stdout
    assert f"\n{name}:5:5: most of the work is done on this line; it grows with N and Q\n" in shown


def test_an_endless_loop_is_named_without_a_variable(empty):
    empty.write({"a.py": "n = int(input())\nfor _ in range(10**9):\n    pass\n"})
    report = empty.json("stress a.py --format N --where '1 <= N <= 9' --time-limit 0.2", 1)
    assert report["results"][0]["failure"]["busiest"] == {"line": 2, "grows_with": []}


def test_a_built_in_that_goes_through_a_range_is_counted(empty):
    text = "n = int(input())\nfor k in range(n):\n    x = k in range(n)\n    y = sum(range(k))\n"
    empty.write({"a.py": text})
    line = "stress a.py --format N --where '9 <= N <= 30000' --stage large --time-limit 0.2"
    busiest = empty.json(line, 1)["results"][0]["failure"]["busiest"]
    assert busiest == {"line": 4, "grows_with": ["N"]}
