"""Layouts in English prose, as Codeforces, CSES, CodeChef, USACO and Kattis write it."""

import pytest

from judge.describe.statement.read import read_statement
from judge.describe.statement.result import Sample

CASES = "The first line contains the number of test cases t. "
SIZE = "The first line contains an integer n. "
SIZES = "The first line contains two integers n and k. "


def statement(input, sample, story="Solve it."):
    return read_statement(
        f"# Kites\n\n{story}\n\n## Input\n\n{input}\n\n## Output\n\nPrint the answer.\n\n"
        f"## Sample Input\n\n```\n{sample}\n```\n\n## Sample Output\n\n```\n1\n```\n"
    )


# fmt: off
LAYOUTS = [
    (CASES + "An empty line comes before each test case. Each test case contains an integer n.",
     "2\n\n5\n\n6", "t; [t] { blank line; n }"),
    (CASES + "An empty line comes before each test case. Each test case contains an integer n.",
     "1\n\n5", "t; [t] { blank line; n }"),
    ("The input contains several test cases. The first line of a test case contains an integer n. "
     "The next line contains n integers a_i. The end of input is indicated by n = 0.",
     "2\n5 6\n1\n7\n0", '[T until "0"] { n; a[n] }'),
    (CASES + "Each test case contains two integers a and b.",
     "3\n1 2\n\n3 4\n\n5 6", "t; [t separated by blank lines] a b"),
    (SIZE + "Then there are n-1 integers: the parents.", "4\n1 1 2", "n; A[n-1]"),
    (SIZES + "The second line contains nk integers.", "2 3\n1 2 3 4 5 6", "n k; A[n*k]"),
    (SIZE + "The second line contains n integers — the array h (1 ≤ h_i ≤ 9).",
     "3\n4 5 6", "n; h[n]"),
    ("The only line contains a string of n lowercase letters.", "kite", "S"),
    (SIZE + "The next n-1 lines describe the tree T. Each line contains two integers u and v.",
     "3\n1 2\n2 3", "n; [n-1] u v"),
    (SIZE + "Each of the next n lines contains an integer k, followed by k integers a_1, ..., a_k.",
     "2\n1 5\n2 6 7", "n; [n] k a[k]"),
    (SIZE + "Each of the next n lines is a query. If t equals 1, then an integer x follows. "
     "If t equals 2, then two integers l and r follow.", "2\n1 5\n2 6 7", "n; [n] 1 x | 2 l r"),
]
# fmt: on


@pytest.mark.parametrize(("input", "sample", "format"), LAYOUTS)
def test_a_layout_is_read(input, sample, format):
    assert statement(input, sample).format == format


PROSE = "The first line contains N. The second line contains N integers."
PAGES = {
    "USACO": f"Add.\n\nINPUT FORMAT (input arrives from the terminal / stdin):\n{PROSE}\n\n"
    "OUTPUT FORMAT (file add.out):\nPrint it.\n\nSAMPLE INPUT:\n2\n3 4\n\nSAMPLE OUTPUT:\n7\n",
    "CodeChef, one block": f"<p>Add.</p><h3>Input</h3><p>{PROSE}</p><h3>Output</h3><p>Print it.</p>"
    "<h3>Example</h3><pre><b>Input:</b>\n2\n3 4\n\n<b>Output:</b>\n7\n</pre>",
    "CodeChef, loose Markdown": f"Add.\n\n###Input:\n- {PROSE}\n\n###Output:\nPrint it.\n\n"
    "###Sample Input:\n\t2\n\t3 4\n\n###Sample Output:\n\t7\n",
    "Kattis": f"<p>Add.</p><h2>Input</h2><p>{PROSE}</p><h2>Output</h2><p>Print it.</p><table><tr>"
    "<th>Sample Input 1</th><th>Sample Output 1</th></tr>"
    "<tr><td><pre>2\n3 4\n</pre></td><td><pre>7\n</pre></td></tr></table>",
    "fences with marked lines": f"Add.\n\n## Input\n\n{PROSE}\n\n## Output\n\nPrint it.\n\n"
    "```input1|2,3\n2\n3 4\n```\n\n```output1\n7\n```\n",
}


@pytest.mark.parametrize("site", PAGES)
def test_a_sites_headings_and_samples_are_found(site):
    found = read_statement(PAGES[site])
    assert (found.format, found.samples) == ("N; A[N]", (Sample("2\n3 4\n", "7\n"),))
