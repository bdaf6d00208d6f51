"""A crash names the user's own line, and quotes it."""

import re

import pytest

from tests.support import need

# Each crashes on the line that says HERE, inside a library where it can.
CRASHES = {
    "a.py": ("python3", "import heapq\n\ndef f():\n    heapq.heappop([])  # HERE\nf()\n"),
    "a.c": ("gcc", "int main(void) {\n  int *volatile p = 0;\n  return *p; // HERE\n}\n"),
    "a.cpp": (
        "g++",
        "#include <vector>\nint main() {\n  std::vector<int> a;\n  return a.at(3); // HERE\n}\n",
    ),
    "Main.java": (
        "javac",
        "public class Main {\n  public static void main(String[] a) {\n"
        "    new java.util.ArrayList<Integer>().get(0); // HERE\n  }\n}\n",
    ),
    "a.js": ("node", "const a = [];\na.reduce((x, y) => x + y); // HERE\n"),
    "a.ts": ("esbuild", "type T = number[];\nconst a: T = [];\na.reduce((x) => x); // HERE\n"),
    "a.rs": ("rustc", 'fn main() {\n    "x".parse::<i32>().unwrap(); // HERE\n}\n'),
    "a.go": (
        "go",
        'package main\n\nimport "strings"\n\nfunc main() {\n\tstrings.Repeat("x", -1) // HERE\n}\n',
    ),
    "a.cs": ("mcs", 'class P {\n  static void Main() {\n    int.Parse("x"); // HERE\n  }\n}\n'),
    "a.rb": ("ruby", "x = 1\nInteger('x') # HERE\n"),
}
SUM = """#include <cstdio>
#include <vector>
int main() {
    int n, sum = 0;
    scanf("%d", &n);
    std::vector<int> a(n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    for (int i = 0; i < n; i++) sum += a[i];
    printf("%d\\n", sum);
}
"""


@pytest.mark.parametrize("name", CRASHES)
def test_every_language_quotes_the_line(empty, name):
    tool, text = CRASHES[name]
    need(tool)
    name = name if name.endswith(".java") else f"풀이 {name}"
    name = f"내 폴더/{name}"
    empty.write({name: text, "1.in": "\n", "1.out": "1\n"})
    number, line = next((k, t) for k, t in enumerate(text.split("\n"), 1) if "HERE" in t)
    shown = empty.run(f"test '{name}' --case 1.in", 1).stdout
    assert re.search(rf"(?m)^{name}:{number}:\d+: \S", shown)
    assert f"{number} │ {line.strip()}\n" in shown


def test_an_assertion_of_the_library_names_the_line_that_called_it(empty):
    need("g++")
    past_the_end = SUM.replace("i < n; i++) scanf", "i <= n; i++) scanf")
    empty.write({"vec.cpp": past_the_end, "1.in": "3\n1 2 3\n", "1.out": "6\n"})
    (result,) = empty.json("test vec.cpp --case 1.in --sanitize", 1)["results"]
    assert result["failure"]["reason"].endswith("failed at line 7")
    assert result["failure"]["crash"]["source"] == past_the_end.split("\n")[6]


def test_a_wrong_answer_from_an_overflow_is_explained_after_it_is_shown(empty):
    need("g++")
    empty.write({"sum.cpp": SUM, "1.in": "2\n2000000000 2000000000\n", "1.out": "4000000000\n"})
    shown = empty.run("test sum.cpp --case 1.in", 1).stdout
    assert "WA sum.cpp" in shown and "--sanitize" not in shown
    assert shown.index("Replay with") < shown.index("sanitizers: signed integer overflow")
    assert "8 │ for (int i = 0; i < n; i++) sum += a[i];" in shown


def test_a_hang_from_an_array_that_is_too_small_names_the_write(empty):
    need("gcc")
    program = """#include <stdio.h>
#include <time.h>
int a[4];
int main(void) {
    int n;
    scanf("%d", &n);
    a[n] = 1;
    while (clock() < 5 * CLOCKS_PER_SEC) {}
    return a[0];
}
"""
    empty.write({"a.c": program, "1.in": "4\n", "1.out": "0\n"})
    (result,) = empty.json("test a.c --case 1.in --time-limit 0.2", 1)["results"]
    assert (result["verdict"], result["failure"]["crash"]["line"]) == ("TLE", 7)


def test_a_plain_mistake_gets_no_line(empty):
    need("g++")
    empty.write({"sum.cpp": SUM, "1.in": "1\n2\n", "1.out": "3\n"})
    (result,) = empty.json("test sum.cpp --case 1.in", 1)["results"]
    assert result["failure"]["crash"] is None and "suspects" not in result["failure"]


def test_a_single_run_names_the_line_too(empty):
    need("gcc")
    empty.write({"a.c": CRASHES["a.c"][1], "1.in": ""})
    assert "3 │ return *p; // HERE" in empty.run("run a.c 1.in", 1).stderr
    assert empty.json("run a.c 1.in", 1)["crash"]["line"] == 3


def test_a_long_reason_keeps_its_ellipsis_before_the_line(empty):
    empty.write({"a.py": "raise ValueError('x' * 300)\n", "1.in": ""})
    assert empty.json("run a.py 1.in", 1)["reason"].endswith("x... at line 1")
