"""The commands that the README and docs/ show are run, and their links are followed.

They run in a workspace whose problems are small stand-ins under the ids that the pages use, and
with small budgets, so that this checks the commands and not the bundled problems' speed.
"""

import re
import shlex
from pathlib import Path

import pytest

from tests.cli.preloaded import run_preloaded
from tests.cli.test_functions import PAGE as ARRAY_PAGE
from tests.cli.test_statements import PAGE
from tests.support import need

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These wait for a browser, name another machine or try every toolchain.
HAVE_THEIR_OWN_TESTS = ("--listen", "tcp://", "judge doctor")
BUDGETS = {"stress": ["--cases", "3"], "add": ["--cases", "3"], "bench": ["--time", "1"]}
BUDGETS["export"] = ["--cases", "20"]

LARGEST = "input(); print(max(map(int, input().split())))\n"
VALIDATOR = """#include "testlib.h"
int main(int argc, char** argv) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 9, "N");
    inf.readEoln();
    inf.readInts(n, 0, 99999999, "A");
    inf.readEoln();
    inf.readEof();
}
"""
FILES = {
    "brute.py": LARGEST,
    "mine.py": "# another\n" + LARGEST,
    "submissions/mine.py": LARGEST,
    "solution.py": "class Solution:\n    def top(self, nums):\n        return max(nums)\n",
    "slow.cpp": "struct Solution { int top(vector<int>& nums) { return ranges::max(nums); } };",
    "leetcode.html": ARRAY_PAGE,
    "gen.py": "import sys; print(2); print(1, int(sys.argv[1]) % 999 + 1)\n",
    "validator.py": "def validate(text):\n"
    "    return all(1 <= int(word) <= 5000 for word in text.split())\n",
    "gen.cpp": '#include <cstdio>\nint main(int, char** v) { printf("1\\n%.8s\\n", v[1]); }\n',
    "1.in": "2\n1 4\n",
    "task.html": PAGE,
    "validator.cpp": VALIDATOR,
    "interactor.cpp": '#include <cstdio>\nint main() { puts("1\\n4"); fflush(stdout); '
    "return getchar() == '4' ? 42 : 43; }\n",
    "PACKAGE/problem.yaml": "name: Largest\n",
    "PACKAGE/submissions/accepted/right.py": LARGEST,
    "testcase-ac/testcase/boj/1753/metadata.yaml": "title: Largest\n",
    "testcase-ac/testcase/boj/1753/correct.py": LARGEST,
    "solutions/14923/bfs.py": LARGEST,
    "generators/14923/problem.toml": 'version = 1\nreference = "bfs.py"\nformat = "N; A[N]"\n'
    'where = "1 <= N, A <= 9"\n',
    "generators/14923/worst.py": "MAX_SIZE = 9\n"
    "def snake(n): return f'{n}\\n' + ' '.join('1' * n) + '\\n'\nFAMILIES = [snake]\n",
}
for folder in ("cases", "DIR", "PACKAGE/data/secret", "testcase-ac/testcase/boj/1753"):
    answer = "ans" if "PACKAGE" in folder else "out"
    FILES |= {f"{folder}/1.in": "2\n1 4\n", f"{folder}/1.{answer}": "4\n"}


def commands(page):
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    lines = "".join(blocks).replace("\\\n", " ").splitlines()
    shown = [line for line in lines if line.startswith("judge ")]
    return [line for line in shown if not any(word in line for word in HAVE_THEIR_OWN_TESTS)]


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda p: p.name)
def test_its_commands_run(page, tmp_path, monkeypatch):
    need("g++")
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setenv("JUDGE_CONFIG", str(tmp_path / "config"))
    for line in commands(page):
        command, _, target = line.split(" | ")[0].replace("~", str(tmp_path)).partition(" > ")
        _, *words = shlex.split(command, comments=True)
        budget = BUDGETS.get(words[0], [])
        if words[0] in ("stress", "add"):
            budget = [*budget, "--stage", "samples", "--stage", "small"]
        done = run_preloaded([*words, *budget], tmp_path)
        assert done.returncode == 0, (line, done.stdout, done.stderr)
        if target:
            (tmp_path / target.split()[0]).write_text(done.stdout, encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_its_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
