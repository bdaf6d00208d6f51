"""The layout from a reference's reads, and from samples with no statement."""

import pytest

from judge.describe.reads.layouts import outlines_of
from judge.describe.reads.source import steps_of
from judge.describe.statement.read import read_samples, read_statement
from judge.format.dotted.outline import as_format

GRAPH = ["3 2\n5 6 7\n1 2\n2 3\n"]
CASES = ["2\n3\n1 2 3\n2\n4 5\n"]
READERS = {
    "scanf": (
        "c",
        'int main() { scanf("%d %d", &n, &m); for (i = 0; i < n; i++) scanf("%d", a + i);'
        ' while (m--) scanf("%d%d", &e[m].u, &e[m].v); }',
    ),
    "cin and a macro": (
        "c",
        "#define rep(i, n) for (int i = 0; i < n; i++)\n"
        "void solve() { cin >> n >> m; for (auto& x : a) cin >> x; rep(i, m) { cin >> u >> v; } }\n"
        "int main() { solve(); }",
    ),
    "a fast reader": (
        "c",
        "int rd() { int x = 0, c; while ((c = getchar()) > 47) x = x * 10 + c - 48; return x; }\n"
        "int main() { int n = rd(), m = rd(); for (int i = 1; i <= n; i++) a[i] = rd();\n"
        "  for (int i = 0; i < m; i++) { int u = rd(), v = rd(); } }",
    ),
    "input": (
        "python",
        "n, m = map(int, input().split())\na = [int(x) for x in input().split()]\n"
        "for _ in range(m):\n    u, v = map(int, input().split())\n",
    ),
    "a lambda": (
        "python",
        "ints = lambda: map(int, sys.stdin.readline().split())\n"
        "def main():\n    n, m = ints()\n    a = list(ints())\n"
        "    for _ in range(m):\n        u, v = ints()\n"
        "if __name__ == '__main__':\n    main()\n",
    ),
    "Scanner": (
        "java",
        "class Main { public static void main(String[] x) { int n = in.nextInt(), m = in.nextInt();"
        " for (int i = 0; i < n; i++) a[i] = in.nextInt();"
        " while (m-- > 0) { int u = in.nextInt(); int v = in.nextInt(); } } }",
    ),
    "StringTokenizer": (
        "java",
        "class Main { public static void main(String[] x) {"
        " st = new StringTokenizer(br.readLine());"
        " int n = Integer.parseInt(st.nextToken()), m = Integer.parseInt(st.nextToken());"
        " st = new StringTokenizer(br.readLine());"
        " for (int i = 0; i < n; i++) a[i] = Integer.parseInt(st.nextToken());"
        " for (int i = 0; i < m; i++) { st = new StringTokenizer(br.readLine());"
        " int u = Integer.parseInt(st.nextToken()), v = Integer.parseInt(st.nextToken()); } } }",
    ),
}


def layout(family, source, samples):
    return next(map(as_format, outlines_of(steps_of(source, family), samples)), None)


@pytest.mark.parametrize("name", READERS)
def test_each_way_of_reading_gives_the_same_layout(name):
    assert layout(*READERS[name], GRAPH) == "n m; a[n]; [m] u v"


@pytest.mark.parametrize(
    ("source", "samples", "expected"),
    [
        (
            "for _ in range(int(input())):\n    n = int(input())\n    a = input().split()",
            CASES,
            "rounds; [rounds] { n; a[n] }",
        ),
        ("n = int(input())\ng = [input() for _ in range(n)]", ["2\n.#\n##\n"], "n; [n] g"),
        ("k, *a = map(int, input().split())", ["2 5 6\n", "1 9\n"], "k a[k]"),
        (
            "n = int(input())\nfor i in range(1, n):\n    u, v = input().split()",
            ["3\n1 2\n1 3\n"],
            "n; [n-1] u v",
        ),
        (
            "while True:\n    a, b = input().split()\n    if a == '0': break",
            ["1 2\n3 4\n0 0\n"],
            '[cases until "0 0"] { a b }',
        ),
        ("n = int(input())", GRAPH, None),
        ("print(", GRAPH, None),
        ("def f():\n    f()\n    input()\nf()", GRAPH, None),
    ],
)
def test_the_samples_give_the_line_breaks_and_rule_out_the_rest(source, samples, expected):
    assert layout("python", source, samples) == expected


def test_a_loop_to_the_end_of_the_file_is_one_case_where_the_samples_have_one():
    source = 'int main() { while (scanf("%d %d", &a, &b) != EOF) {} }'
    assert layout("c", source, ["1 2\n"]) == "a b"
    once = "int main() { int t = 1; while (t--) cin >> a >> b; }"
    assert layout("c", once, ["1 2\n"]) == "a b"
    assert layout("c", source, ["1 2\n3 4\n"]) == "[cases until EOF] { a b }"


def statement(on_input, sample):
    return f"## Input\n\n{on_input}\n\n## Output\n\nAny.\n\n## Sample Input 1\n\n```\n{sample}```\n"


def test_in_any_language_the_formulas_are_matched_by_name_and_order():
    page = statement(
        "Ensin $N$ ja $M$ ($2 \\le N \\le 50$, $1 \\le M \\le 60$). Sitten $w_i$ "
        "($1 \\le w_i \\le 9$), lopuksi $x$ ja $y$ ($1 \\le x < y \\le N$).",
        GRAPH[0],
    )
    found = read_statement(page, steps=steps_of(READERS["input"][1], "python"))
    assert found.format == "N M; w[N]; [M] x y"
    assert {"2 <= N <= 50", "1 <= w <= 9", "1 <= x < y <= N"} <= {*found.where.split("\n")}


def test_the_reference_decides_where_the_samples_cannot():
    page = statement(
        "The first line contains an integer n (1 ≤ n ≤ 9). The second line contains n integers "
        "a_1, …, a_n (1 ≤ a_i ≤ 9). The third line contains an integer m (1 ≤ m ≤ 9). "
        "The last line contains integers b_i (1 ≤ b_i ≤ 9).",
        "2\n1 2\n2\n3 4\n",
    )
    source = (
        "int main() { cin >> n; for (i = 0; i < n; i++) cin >> a[i];"
        " cin >> m; for (i = 0; i < m; i++) cin >> b[i]; }"
    )
    assert read_statement(page, steps=steps_of(source, "c")).format == "n; a[n]; m; b[m]"


def test_samples_alone_take_their_names_from_where_and_list_the_guess():
    found = read_samples(GRAPH, "1 <= N, Q <= 99; 1 <= A_i <= 9; 1 <= l <= r <= N")
    assert (found.format, found.where) == ("N Q; A[N]; [Q] l r", "")
    assert "is a guess from the shape of the samples" in found.unread[0]


@pytest.mark.parametrize("bound", ["10^9", "10**9", "1e9", "n*n"])
def test_an_array_needs_no_subscript_in_where(bound):
    assert read_samples(["3\n1 4 2\n"], f"a <= {bound}; 1 <= n <= 9").format == "n; a[n]"


def test_what_where_leaves_open_is_assumed():
    found = read_samples(CASES, "1 <= n <= 99", steps_of("", "python"))
    assert found.assumed and found.where == "\n".join(found.assumed)


@pytest.mark.parametrize(("last", "ending"), [("G minor", "EOF"), ("THE END", '"THE END"')])
def test_a_samples_last_case_is_no_sentinel(last, ending):
    steps = steps_of("int main() { while (cin >> note) cin >> mode; }", "c")
    outline = next(outlines_of(steps, [f"Ab minor\nD major\n{last}\n"]))
    assert f"until {ending}" in as_format(outline)
