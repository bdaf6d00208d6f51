"""Which edits are proposed, and that a program with all of them behaves as each does alone."""

import re
from contextlib import closing
from random import Random

import pytest
from tree_sitter import Point

from judge.running.edit_runners import SeparateBuilds, shared_runner
from judge.running.job import Submission
from judge.running.subject import Setup
from judge.source_edits.context import Observations
from judge.source_edits.proposing import propose
from judge.source_edits.syntax import parse
from tests.explain.test_why import CPP, JAVA, NODE, PYTHON
from tests.support import need

SEEN = Observations(words=["Yes", "No"], numbers=[500], has_large_numbers=True)


def corrected(text, family="python"):
    return {each.corrected_line(text).strip() for each in propose(parse(text, family), SEEN)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ok = 0 < x < 9", "ok = 0 < x <= 9"),
        ("MOD = 998244535", "MOD = 998244353"),
        ("n = m = 1\nfor j in range(n): pass", "for j in range(m): pass"),
        ("n = 1\nfor j in range(n): pass", "for j in range(n + 1): pass"),
        ("x = n = 1\nprint(x // n)", "print((x - 1) // n)"),
        ("a = M = 5\nb = a % M\nprint(a * b)", "print((a * b) % M)"),
        ("s = M = 5\ns += s % M", "s = (s + s % M) % M"),
        ("print('YES')", "print('Yes')"),
        ("b = 1\nb = b + 2", "b = max(b, b + 2)"),
        ("if 1: pass\nif 2: pass", "elif 2: pass"),
        ("while 1:\n    break", "continue"),
        ("a = [1]\nprint(a)", "print(*a)"),
        ("n = 1\nif n < 3 or n > 5: pass", "if (n < 3 or n > 5) and n != 1: pass"),
        ("s = 0\nwhile 1:\n    s += 1", "s = 0\n    s += 1"),
    ],
)
def test_a_usual_fix_is_proposed(text, expected):
    assert expected in corrected(text)


@pytest.mark.parametrize(
    ("family", "statement", "expected"),
    [
        ("c", "int a = 1, b = a * a;", "long long a = 1, b = a * a;"),
        ("c", "long long a = 1; a = 1 << a;", "long long a = 1; a = (long long) 1 << a;"),
        ("c", "char s[20], t[900];", "char s[509], t[90000];"),
        ("java", "int a = in.nextInt();", "long a = in.nextLong();"),
    ],
)
def test_a_wider_type_is_proposed(family, statement, expected):
    around = "int main() {\n%s\n}" if family == "c" else "class Main { void main() {\n%s\n} }"
    assert expected in corrected(around % statement, family)


MACROS = """#include <vector>
#define overload(a, b, c, name, ...) name
#define rep2(i, n) for (int i = 0; i < (n); i++) // up to n
#define rep3(i, a, b) \\
    for (int i = (a); i < (b); i++)
#define rep(...) overload(__VA_ARGS__, rep3, rep2)(__VA_ARGS__)
#define f(i, n) rep2(i, n)
#define elif else if
#define forever while (true)
#define fast ios::sync_with_stdio(0);
#define sp << " " <<
#define v(type) vector<type>
#define pb push_back
#define dbg(x) cerr << (x)
#ifdef LOCAL
int broken(int {
#endif
int main() {
    fast
    int n = 3, s = 0;
    v(int) a(n);
    rep(i, 1, n) s += i;
    f(j, n) { s -= j; }
    if (s) s++;
    elif (n > 1) s--;
    forever { if (s < 9) break; }
    dbg(s + 1);
    cerr << s + 1;
    cout << s sp n;
}
"""


def test_macros_are_seen_through():
    parsed = parse(MACROS, "c")
    assert not parsed.root.has_error
    found = corrected(MACROS, "c")
    assert {
        "rep(i, 0, n) s += i;",
        "f(j, n + 1) { s -= j; }",
        "elif (n >= 1) s--;",
        "forever { if (s <= 9) break; }",
        "cout << s sp n + 1;",
    } <= found
    assert not [line for line in found if re.search(r"\b(?:pb|dbg|cerr)\b", line)]


def test_edits_that_cannot_compile_are_not_proposed():
    text = """int dx[4], n; set<int> s;
int main() {
    read(n);
    auto at = s.lower_bound(n);
    int k = -1;
    chmax(k, n-1);
    s.erase(at);
}"""
    found = corrected(text, "c")
    assert {"int k = -2;", "chmax(k, n+1);"} <= found
    assert not [
        line for line in found if re.search(r"dx\b[^\[]|--|at [-+]|\(k [-+]|read\(n ", line)
    ]


def test_a_reset_suits_the_variable():
    text = """int a[9], k = 1; set<int> s; queue<int> q; vector<int> g[9], unchanged;
void add() { s.insert(1); q.push(1); }
void solve() { a[0]++; k *= 2; add(); g[0].push_back(1); }
int main() { solve(); }"""
    added = {e.text.strip() for e in propose(parse(text, "c"), SEEN) if e.start == e.end}
    assert added == {
        *("memset(a, 0, sizeof a);", "k = 1;", "s.clear();", "q = {};"),
        "for (auto &each : g) each.clear();",
    }


def test_lines_that_no_failing_input_reaches_are_left_alone():
    text = "x = int(input())\nif x > 5:\n    print(x + 1)\nelse:\n    print(x + 2)\n"
    seen = Observations(reached={1: 1, 2: 1, 3: 0, 5: 1})
    assert {edit.line for edit in propose(parse(text, "python"), seen)} - {1} == {2, 5}


def test_code_that_nothing_calls_is_left_alone():
    text = "def unused(x):\n    return x + 1\ndef used(x):\n    return x + 2\nprint(used(3))\n"
    assert {edit.line for edit in propose(parse(text, "python"), SEEN)} == {4, 5}


@pytest.mark.parametrize(
    ("tool", "name", "text", "compared"),
    [
        ("python3", "a.py", PYTHON, 25),
        ("g++", "a.cpp", CPP, 3),
        ("javac", "Main.java", JAVA, 3),
        ("node", "a.js", NODE, 8),
    ],
    ids=["python", "c++", "java", "node"],
)
def test_together_each_edit_prints_what_it_prints_alone(arena, tool, name, text, compared):
    need(tool)
    problem, input = arena.problem({name: text}), b"3\n5 6 7\n"
    source = problem.solutions[0].source
    edits = propose(parse(text, source.language.family), Observations())
    with arena.job(problem) as job:
        entry = Submission(0, Setup(problem.limits))
        with closing(shared_runner(job, entry, edits)) as together:
            assert len(together.edits) > 0.7 * len(edits)
            assert together.run(None, [input], 1)[0].output == b"13\n"
            printed = {edit: together.run(edit, [input], 0.05)[0].output for edit in together.edits}
        # One that reads outside an array may print anything.
        changed = [e for e, out in printed.items() if out in (b"0\n", b"5\n", b"7\n", b"18\n")]
        alone = SeparateBuilds(job, entry, edits)
        assert len(changed) >= 3
        for edit in Random(1).sample(changed, min(compared, len(changed))):
            assert alone.run(edit, [input], 1)[0].output == printed[edit], edit


def test_a_line_that_opens_a_file_is_left_alone():
    text = 'mode = "w"\ndata = open("/data/in.txt", "r")\n'
    assert {edit.line for edit in propose(parse(text, "python"), SEEN)} == {1}


@pytest.mark.parametrize(("text", "family"), [(PYTHON, "python"), (CPP, "c")])
def test_edits_far_down_a_file_need_no_named_fields_of_a_point(text, family, monkeypatch):
    """tree-sitter 0.26.0 frees a row or a column above 256 that is read by its name."""
    expected = {(e.line + 300, e.text) for e in propose(parse(text, family), SEEN)}
    for name in ("row", "column"):
        monkeypatch.delattr(Point, name, raising=False)
    assert {(e.line, e.text) for e in propose(parse("\n" * 300 + text, family), SEEN)} == expected
