"""A program that disagrees with itself is caught with no reference, through the real command."""

import pytest

from tests.support import need

CASES = "--format 'T; [T] { N; A[N] }' --where '1 <= T, N <= 5; 1 <= A <= 2*10^9'"
SMALL = "--stage small --cases 40 --seed 1 --jobs 1"
QUICK = f"{SMALL} --stage large"
STALE = """seen = set()
for k in range(1, int(input()) + 1):
    input()
    seen.update(input().split())
    print(f"Case #{k}:", len(seen))
"""
JAVA = """import java.util.*;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int t = in.nextInt(); t > 0; t--) {
            int sum = 0, hash = 0;
            for (int n = in.nextInt(); n > 0; n--) {
                int a = in.nextInt();
                sum += a;
                hash = hash * 31 + a;
            }
            System.out.println(%s);
        }
    }
}
"""
ACCUMULATE = """#include <iostream>
#include <numeric>
#include <vector>
int main() {
    int t, n;
    for (std::cin >> t; t-- && std::cin >> n;) {
        std::vector<long long> a(n);
        for (auto& x : a) std::cin >> x;
        std::cout << std::accumulate(a.begin(), a.end(), 0) << "\\n";
    }
}
"""
QUEUE = """#include <iostream>
#include <queue>
int main() {
    int t, n;
    for (std::cin >> t; t-- && std::cin >> n;) {
        std::queue<int> sums({0});
        for (long long x, sum = 0; n-- && std::cin >> x;)
            sums.push(sum += x);
        std::cout << sums.back() << "\\n";
    }
}
"""
FLAG = """#include <iostream>
int main() {
    int t;
    bool is_many;
    for (std::cin >> t; t > 1; t--) is_many = true;
    std::cout << (is_many ? "yes" : "no") << "\\n";
}
"""


def test_an_unset_flag_is_named(empty):
    need("g++")
    empty.write({"a.cpp": FLAG})
    (result,) = empty.json(f"stress a.cpp --format t --where '1 <= t <= 9' {QUICK}", 1)["results"]
    assert "`is_many` (line 4) is read before it is set" in result["failure"]["reason"]


def test_state_that_is_not_reset_is_shrunk_to_a_pair_and_replays(empty):
    empty.write({"a.py": STALE})
    (result,) = empty.json(f"stress a.py {CASES} {QUICK}", 1)["results"]
    assert result["failure"]["input"] == "2\n1\n1\n1\n2\n"
    assert (
        "after test case 1: something is not reset, probably `seen`" in result["failure"]["reason"]
    )
    empty.replay(result)


def test_numbered_cases_are_no_disagreement(empty):
    empty.write({"a.py": STALE.replace("seen.update(", "seen = set(")})
    assert empty.json(f"stress a.py {CASES} {QUICK}")["results"][0]["failure"] is None


@pytest.mark.parametrize(
    ("name", "tool", "source"),
    [("Main.java", "javac", JAVA % "sum"), ("a.cpp", "g++", ACCUMULATE), ("a.cpp", "g++", QUEUE)],
    ids=["java", "accumulate", "queue"],
)
def test_an_overflow_that_no_sanitizer_sees(empty, name, tool, source):
    need(tool)
    empty.write({name: source})
    (result,) = empty.json(f"stress {name} {CASES} {SMALL}", 1)["results"]
    assert "with wider integers" in result["failure"]["reason"]
    assert "at line 9" in result["failure"]["reason"]


def test_a_hash_may_wrap_around(empty):
    need("javac")
    empty.write({"Main.java": (JAVA % "hash").replace("sum += a;", "")})
    assert empty.json(f"stress Main.java {CASES} {SMALL}")["results"][0]["failure"] is None
