"""Deriving a description from a testlib validator."""

import re
from contextlib import closing

import pytest

from judge.format.parse import parse_format
from judge.format.text import is_readable
from judge.problems import derived
from judge.problems.derived import derivation, derivation_notices, described
from judge.report.messages.sentences import word
from judge.running.job import Job
from judge.values import replace
from judge.workflows.gen import generate
from tests.describe.validators import ARRAY, TIMES, problem_of

CASES = {
    "test cases with a cap on their sum": (
        """
        const int MOST = 200'000;
        int t = inf.readInt(1, 10000, "t"); NL
        long long total = 0;
        while (t--) {
            int n = inf.readInt(2, MOST, "n"); SP
            inf.readInt(1, min(n - 1, 50), "k"); NL
            total += n;
            vector<int> a = inf.readInts(n, -n, n, "a"); NL
            for (int i = 1; i < n; i++) ensure(a[i - 1] <= a[i]);
        }
        ensuref(total <= MOST, "the sum of n is %lld", total);
        """,
        "t\n[t] { n k; a[n] }",
        ["1 <= k <= 50", "k <= n-1", "-n <= a <= n", "a[i-1] <= a[i]", "sum(n) <= 200000"],
    ),
    "a tree, checked by joining sets": (
        """
        int n = inf.readInt(2, 100000, "N"); NL
        vector<int> root(n + 1);
        auto find = [&](int x) { while (root[x]) x = root[x]; return x; };
        for (int i = 1; i < n; i++) {
            int a = find(inf.readInt(1, n, "u")); SP
            int b = find(inf.readInt(1, n, "v")); SP
            inf.readLong(0, 1000000000000LL, format("w[%d]", i)); NL
            ensure(a != b);
            if (a != b) root[a] = b;
        }
        """,
        "N\n[N-1] u v w",
        ["1 <= u <= N", "0 <= w <= 10^12", "tree(u, v)"],
    ),
    "a palindrome and a power of two": (
        """
        int k = inf.readInt(1, 1024, "k"); NL
        string s = inf.readToken("[a-c]{1,50}", "s"); NL
        while (k % 2 == 0) k /= 2;
        string backwards(s.rbegin(), s.rend());
        bool is_power = k == 1, is_mirrored = s == backwards;
        ensure(is_power);
        ensure(is_mirrored);
        """,
        "k\ns",
        ["power_of(k, 2)", "palindrome(s)"],
    ),
    "a grid that is checked by hand": (
        """
        int h = inf.readInt(2, 50, "H"); SP
        int w = inf.readInt(2, 50, "W"); NL
        int starts = 0;
        for (int i = 0; i < h; i++) {
            string row = inf.readLine();
            ensuref((int)row.size() == w, "the width is wrong");
            for (char c : row) ensure(c == '.' || c == '#' || c == 'S'), starts += c == 'S';
        }
        ensure(starts == 1);
        """,
        "H W\nrow[H][W]",
        ['row in "#.S"', 'count(row, "S") == 1'],
    ),
    "queries that count earlier ones": (
        """
        int q = inf.readInt(1, 1000, "Q"); NL
        int size = 0;
        while (q--) {
            string command = inf.readToken("push|get", "command"); SP
            if (command == "push") inf.readInt(-5, 5, "x"), size++;
            else inf.readInt(1, size, "k");
            NL
        }
        """,
        'Q\n[Q] "get" k | "push" x',
        ['kind "get": 1 <= k <= earlier("push")', "-5 <= x <= 5"],
    ),
    "lines up to a sentinel": (
        """
        for (int lines = 0;; lines++) {
            int a = inf.readInt(0, 5000, "A"); SP
            int b = inf.readInt(0, 5000, "B"); NL
            if (a == 0 && b == 0) break;
            ensure(lines < 3000);
            ensure(a >= 1 && b > a);
        }
        """,
        '[K until "0 0"] A B',
        ["1 <= K <= 3000", "A >= 1", "B > A"],
    ),
    "a triangle, decimals and a long number": (
        """
        int n = inf.readInt(1, 500, "n"); NL
        for (int row = 1; row <= n; row++) { inf.readInts(row, 0, 99, "cell"); NL }
        inf.readStrictDouble(0, 1, 2, 2, "p"); NL
        inf.readToken("[1-9][0-9]{0,49}", "big"); NL
        """,
        "n\n[r in n] cell[r]\np\nbig",
        ["decimals(p) == 2", "1 <= big <= 10^50 - 1"],
    ),
    "pairs in the middle of a line": (
        """
        int n = inf.readInt(1, 50, "n"); SP
        for (int i = 0; i < n; i++) { inf.readInt(1, 9, "x"); SP inf.readInt(1, n, "y"); SP }
        inf.readInt(0, 7, "k"); NL
        """,
        "n [n on one line] { x y } k",
        ["1 <= y <= n", "0 <= k <= 7"],
    ),
    "different words": (
        """
        int n = inf.readInt(1, 1000, "n"); NL
        set<string> seen;
        while (n--) { ensure(seen.insert(inf.readToken("[a-z]{1,8}", "word")).second); NL }
        """,
        "n\n[n] word",
        ['word in "a-z"', "1 <= len(word) <= 8", "distinct(word)"],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_description_says_what_the_validator_does(tmp_path, name):
    body, layout, constraints = CASES[name]
    found = derivation(problem_of(tmp_path, body))
    assert found.format == layout
    assert set(constraints) <= set(found.where.splitlines()), found.where
    assert (found.acceptance, found.unread) == (1, ())


def test_a_condition_with_no_construct_is_listed_and_still_kept(tmp_path):
    body = """
        int n = inf.readInt(2, 1000, "n"); NL
        int mixed = 0;
        for (int value : inf.readInts(n, 0, 1000, "a")) mixed ^= value;
        NL
        ensuref(mixed % 3 == 0, "no multiple of three");
    """
    problem = described(problem_of(tmp_path, body))
    assert problem.derived.unread == ("mixed % 3 == 0 (no multiple of three)",)
    assert not problem.knowledge.is_complete
    with closing(Job(problem)) as job:
        inputs = {generate(problem, "small", 1, k, None, None) for k in range(0, 24, 2)}
        assert len(inputs) > 6
        assert {job.rejection(input) for input in inputs} == {None}


@pytest.mark.parametrize(
    ("rows", "condition"), [(2, "!times[a]++"), (3, "max(a, last) == a"), (4, "!times[a % 5]++")]
)
def test_what_only_goes_together_with_a_condition_is_not_learnt(tmp_path, rows, condition):
    """Long rows break the condition more often, but their length is not what is wrong."""
    body = f"""
        int n = inf.readInt(2, 1000, "n"); NL
        int m = inf.readInt({rows}, 1000, "m"); SP
        int k = inf.readInt(2, n, "k"); NL
        while (m--) {{
            vector<int> times(1001);
            for (int j = 0, last = 0; j < k; j++) {{
                if (j) SP
                int a = inf.readInt(1, n, "a");
                ensure({condition});
                last = a;
            }}
            NL
        }}
    """
    legal = [f"9\n4 {k}\n" + f"{' '.join('12345'[:k])}\n" * 4 for k in (2, 3, 4, 5)]
    found = derivation(problem_of(tmp_path, body))
    format = parse_format(*found.outline)
    assert [text for text in legal if not is_readable(format, text)] == []


def test_a_guess_that_leaves_a_variable_one_value_is_not_kept(tmp_path):
    body = """
        int k = inf.readInt(8, 12, "k"); SP
        inf.readInt(1, 100, "x"); NL
        bool is_listed = string("........#....")[k] == '#';
        ensure(is_listed);
    """
    found = derivation(problem_of(tmp_path, body))
    assert found.where.splitlines() == ["8 <= k <= 12", "1 <= x <= 100"]
    assert len(found.unread) == 1


def test_with_no_format_the_reads_give_small_and_largest_inputs(tmp_path):
    problem = described(problem_of(tmp_path, TIMES))
    assert problem.format is None
    inputs = {generate(problem, "small", 1, k, None, None) for k in range(6)}
    largest = generate(problem, "large", 1, 2, None, None)
    assert len(inputs) > 3
    assert largest.startswith(b"500\n")
    with closing(Job(problem)) as job:
        assert {job.rejection(input) for input in (*inputs, largest)} == {None}


def test_samples_show_what_chance_would_not(tmp_path):
    body = """
        string word = inf.readToken(); NL
        ensure(word.size() == 6 && word[0] + word[5] == 'q' + 'x' && word[1] == word[0] + 4);
    """
    found = derivation(problem_of(tmp_path, body, "quirkx\n"))
    assert len([each for each in found.examples if each.startswith("qu")]) > 3


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("inf.readInt(1, 9); NL while (clock() < 20 * CLOCKS_PER_SEC) {}", "it takes too long"),
        ("inf.readInt(1, 9); NL abort();", "it crashed on all the values"),
        ("inf.readInt(1, 9); NL return 0;", r"it never calls inf.readEof\(\)"),
        ("inf.readInts(2, 1, 9); NL if (argc) exit(0);", r"it never calls inf.readEof\(\)"),
        ("inf.readInt(9, 1); NL", "line 5 reads a value from 9 to 1"),
        ("ensure(inf.readInt(1, 9) > 9); NL", "met its condition .* > 9"),
        ('inf.readInt(1, 9); NL quitf(_ok, "fine");', "refused all .*quitting with _ok refuses"),
        ("inf.readInt(1, rnd.next(5, 9)); NL", "does not build with judge's stand-in .*rnd"),
    ],
)
def test_a_validator_that_gives_nothing_costs_one_line(tmp_path, monkeypatch, body, why):
    monkeypatch.setattr(derived, "_SECONDS", 2 if "clock" in body else derived._SECONDS)
    problem = described(problem_of(tmp_path, body))
    (notice,) = derivation_notices(problem)
    assert problem.format is None
    assert re.match(f"no inputs could be made from validator.cpp: .*{why}", word(notice))


def test_it_is_derived_once_and_again_when_a_sample_changes(tmp_path, monkeypatch):
    problem = problem_of(tmp_path, ARRAY, "1\n5\n")
    first = derivation(problem)
    assert first.is_complete
    monkeypatch.setattr(derived, "_derive", lambda *_: replace(first, where="again"))
    assert derivation(problem) == first
    assert derivation(problem_of(tmp_path, ARRAY, "1\n6\n")).where == "again"
