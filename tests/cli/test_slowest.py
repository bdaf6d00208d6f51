import json

import pytest

from tests.support import need

WORDS = """--format 'S; P' --where 'S in "a-z"; P in "a-z"; 1 <= len(P) <= len(S) <= 40000'"""
KEYS = "--format 'N; A[N]' --where '1 <= N <= 100000; 1 <= A <= 10^12'"
HUNT = "--stage slowest --seed 1 --time-limit 0.2"
FIND = "s, p = input(), input()\nprint(s.find(p))\n"
NAIVE = """s, p = input(), input()
def find():
    for i in range(len(s) - len(p) + 1):
        for j in range(len(p)):
            if s[i + j] != p[j]:
                break
        else:
            return i
    return -1
print(find())
"""
UNORDERED = """#include <cstdio>
#include <unistd.h>
#include <unordered_set>
int main() {
    alarm(20);
    std::unordered_set<long> seen;
    for (long x; scanf("%ld", &x) == 1;) seen.insert(x);
    printf("%zu\\n", seen.size());
}
"""


def test_a_slow_input_is_found_explained_and_kept_with_no_reference(empty):
    empty.write({"naive.py": NAIVE, "find.py": FIND})
    report = empty.json(f"stress naive.py {WORDS} {HUNT} --cases 24", 1)
    failure = report["results"][0]["failure"]
    assert (report["results"][0]["verdict"], failure["stage"]) == ("TLE", "slowest")
    assert "but for the" in failure["case"]
    growth = failure["growth"]
    assert (growth["dimension"], round(growth["power"])) == ("len(S)", 2)
    assert 500 < growth["over_from"] < 40000
    assert growth["example"] == empty.run(f"gen {WORDS} --stage slowest --size 24").stdout
    assert len(empty.run(f"gen {WORDS} --stage slowest --size 5000").stdout.split()[0]) == 5000

    timed = empty.json(f"bench find.py {WORDS} --time 1 --family 'slowest for naive.py'")
    assert timed["results"][0]["verdict"] == "AC"


def test_the_failure_screen_gives_the_recipe_a_small_instance_and_the_growth(empty):
    empty.write({"naive.py": NAIVE})
    screen = empty.run(f"stress naive.py {WORDS} {HUNT} --cases 24", 1).stdout
    assert "Found on an input built to be slow (S: " in screen
    assert "Time grows about as n², and is over the limit from len(S) ≈ " in screen
    assert "A small input of the same pattern\n" in screen
    assert "This input is legal, but built to be hard" in screen


def test_a_pass_says_that_answers_were_not_checked_and_ignores_the_number_of_jobs(empty):
    empty.write(
        {"count.py": "s = input()\nprint(sum(a == b and a < 'c' for a, b in zip(s, input())))\n"}
    )
    saved = []
    for jobs in (1, 2):
        report = empty.json(
            f"stress count.py {WORDS} --stage slowest --seed 1 --cases 130 --jobs {jobs}"
        )
        assert report["gaps"] == ["answers were not checked, only crashes and limits"]
        saved.append((report["coverage"]["recipes"], report["cases"]))
    assert saved[0] == saved[1]
    assert saved[0][0] == 130


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("keys.cpp", UNORDERED, "number of buckets"),
        ("keys.py", "input()\nprint(len(set(map(int, input().split()))))", "Python set"),
        ("keys.py", "input()\nprint(len({int(x): 1 for x in input().split()}))", "Python"),
    ],
    ids=["unordered_set", "set", "dict"],
)
def test_the_toolchains_hash_table_is_attacked(empty, name, text, words):
    need("g++")
    empty.write({name: text})
    (result,) = empty.json(f"stress {name} {KEYS} {HUNT} --cases 24", 1)["results"]
    assert result["verdict"] == "TLE"
    assert words in result["failure"]["case"]


def test_a_reference_that_is_weak_too_ends_nothing(empty):
    layout = 'format = "S; P"\nwhere = """S in "a-z"; P in "a-z"; 1 <= len(P) <= len(S) <= 40000"""'
    empty.write(
        {
            "generators/find/problem.toml": f'version = 1\nreference = "naive.py"\n{layout}\n',
            "solutions/find/naive.py": NAIVE,
            "mine.py": NAIVE + "# a copy",
            "fixed.py": FIND,
        }
    )
    assert empty.json(f"stress find mine.py {HUNT} --cases 24", 1)["results"][0]["verdict"] == "TLE"
    report = empty.json(
        "stress find fixed.py --time-limit 0.5 --stage saved --stage tiny --cases 20"
    )
    assert report["coverage"]["stages"]["saved"] == 1


def test_saved_recipes_of_version_1_are_read_and_others_are_refused(empty):
    empty.write({"find.py": FIND})
    assert "no slowest input is saved" in empty.run(f"gen {WORDS} --stage slowest", 2).stderr
    empty.run(f"stress find.py {WORDS} {HUNT} --cases 2")
    (file,) = (empty.folder / ".judge" / ".recipes").iterdir()
    parts = [["values S", "rare_letter", [3]], ["values P", "halves", []]]
    file.write_text(json.dumps({"version": 1, "recipes": {"find.py": parts}}))
    assert empty.run(f"gen {WORDS} --stage slowest --size 6").stdout == "aabaab\naaabbb\n"
    for text, message in (('{"version": 2}', "newer judge"), ("[", "damaged")):
        file.write_text(text)
        assert message in empty.run(f"gen {WORDS} --stage slowest", 2).stderr


STALE_KEYS = """import heapq, time
n, m = map(int, input().split())
out = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, w = map(int, input().split())
    out[u].append((v, w))
distance, heap, queued = {1: 0}, [(0, 1)], {1}
while heap and time.process_time() < 20:
    _, u = heapq.heappop(heap)
    queued.remove(u)
    for v, w in out[u]:
        if distance[u] + w < distance.get(v, 1e18):
            distance[v] = distance[u] + w
            if v not in queued:
                queued.add(v)
                heapq.heappush(heap, (distance[v], v))
print(distance.get(n, -1))
"""


def test_a_dijkstra_whose_heap_keeps_old_keys_is_exponential(empty):
    empty.write({"mine.py": STALE_KEYS})
    graph = (
        "--format 'N M; [M] u v w' --where '1 <= u, v <= N <= 150; 1 <= M <= 300; 1 <= w <= 10^9'"
    )
    (result,) = empty.json(f"stress mine.py {graph} {HUNT} --cases 120", 1)["results"]
    assert result["verdict"] == "TLE" and "shortcuts" in result["failure"]["case"]
