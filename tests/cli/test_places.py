"""Places are printed as `path:line:col: message`, and the set-ups of docs/editors.md read them."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.desk import FORMAT, JUDGE, QUICK, RIGHT
from tests.support import need

PAGE = (Path(__file__).parents[2] / "docs" / "editors.md").read_text(encoding="utf-8")
SET_UPS = dict(re.findall(r"```(lua|json)\n(.*?)```", PAGE, re.DOTALL))
(TASK,) = json.loads(SET_UPS["json"])["tasks"]
PATTERN = TASK["problemMatcher"]["pattern"]
FOLDER = "내 풀이"

# § stands before each place that must be named. The first file is the one that is run.
MISTAKES = {
    "python syntax": {"문제 1.py": 'if 1:\n\tprint("한글", 1 +§)\n'},
    "python module": {
        "a.py": "import lib\nx = §lib.f(0)\n",
        "lib.py": 'def f(n):\n    return "한글", §1 // n\n',
    },
    "python function": {
        "a.py": "class Solution:\n    def f(self, n: int) -> int:\n        return §1 // n\n"
    },
    "c syntax": {"a.c": "int main(void) {\n\t/* 한글 */\treturn 1 +§* 2.5;\n}\n"},
    "c header": {
        "a.c": '#include "../lib/div.h"\nint main(int c, char **v) {\n\t§return f(c - 1);\n}\n',
        "../lib/div.h": "int f(int n) {\n\t/* 한글 */ return 7 §/ n;\n}\n",
    },
    "c++ header": {
        "a.cpp": '#include "lib.h"\nint main() { return §zz; }\n',
        "lib.h": "int f() { return §yy; }\n",
    },
    "java syntax": {"a.java": "class Solution { public int f(int n) { return §zz; } }\n"},
    "java class": {
        "a.java": "public class Main {\n  public static void main(String[] a) {\n"
        "    §Lib.f(0);\n  }\n}\n",
        "Lib.java": "class Lib {\n  §static int f(int n) { return 1 / n; }\n}\n",
    },
    "javascript syntax": {"a.js": "let a = 1;\n  let b = (§;\n"},
    "javascript module": {
        "a.js": 'const lib = require("./lib");\nlib.§f();\n',
        "lib.js": "exports.f = () =>\n  null.§x;\n",
    },
    "javascript function": {"a.js": "var f = function(n) { console.log(n); return null.§x; };\n"},
    "javascript throw": {"a.js": 'let a = 1;\n  §throw "no";\n'},
    "typescript syntax": {"a.ts": 'let a = 1;\n  let b = ["한글", (§;\n'},
    "rust syntax": {"a.rs": 'fn main() {\n\tlet a = ("한글", §zz);\n}\n'},
    "rust panic": {"a.rs": 'fn main() {\n\tlet _ = "한글"; §panic!();\n}\n'},
    "go syntax": {"a.go": 'package main\n\nfunc main() {\n\tprint("한글", §zz)\n}\n'},
    "c# syntax": {"a.cs": "class P { static void Main() {\n\t§zz();\n} }\n"},
    "ruby syntax": {"a.rb": "x = 1\n§)\n"},
}
TOOLS = {".py": "python3", ".c": "gcc", ".cpp": "g++", ".java": "javac", ".js": "node"}
TOOLS |= {".ts": "esbuild", ".rs": "rustc", ".go": "go", ".cs": "mcs", ".rb": "ruby"}
CRASHING = "input()\na = sorted(map(int, input().split()))\nprint(§a[len(a)])\n"
MISTAKEN = "input()\na = map(int, input().split())\nprint(§min(a))\n"


def write_marked(desk, files, folder=FOLDER):
    """Write the files without their marks, and return the places of those."""
    places = set()
    for name, text in files.items():
        path = os.path.normpath(f"{folder}/{name}")
        desk.write({path: text.replace("§", "")})
        lines = enumerate(text.split("\n"), 1)
        places |= {(path, k, line.index("§") + 1) for k, line in lines if "§" in line}
    return places


def matched(output):
    found = filter(None, (re.match(PATTERN["regexp"], line) for line in output.splitlines()))
    return {(m[PATTERN["file"]], int(m[PATTERN["line"]]), int(m[PATTERN["column"]])) for m in found}


@pytest.mark.parametrize("files", MISTAKES.values(), ids=MISTAKES)
def test_a_single_run_names_each_place(empty, files):
    name = next(iter(files))
    need(TOOLS[Path(name).suffix])
    places = write_marked(empty, files)
    assert matched(empty.run(f"run '{FOLDER}/{name}'", 1, input="0\n").stderr) == places


def test_a_cached_build_names_the_file_where_it_is_now(empty):
    need("gcc")
    files = {"a.c": MISTAKES["c syntax"]["a.c"], "b.py": CRASHING}
    empty.write({"1.in": "1\n1\n", "1.out": "1\n", ".judge/.keep": "", "elsewhere/.keep": ""})
    for folder in ("first", FOLDER):
        for name, text in files.items():
            ((path, *at),) = write_marked(empty, {name: text}, folder)
            line = f"test '../{path}' --case ../1.in"
            shown = empty.run(line, 1, cwd=empty.folder / "elsewhere").stdout
            assert matched(shown) == {(f"../{path}", *at)}


def test_the_users_line_is_shown_however_long_the_compilers_message(empty):
    need("g++")
    calls = "".join(f"int f{k}() {{ return §a{k}; }}\n" for k in range(12))
    places = write_marked(empty, {"a.cpp": calls + "int main() {}\n"})
    empty.write({"1.in": "1\n", "1.out": "1\n"})
    assert matched(empty.run(f"test '{FOLDER}/a.cpp' --case 1.in", 1).stdout) >= places


def test_an_error_in_a_librarys_template_starts_at_the_users_line(empty):
    need("g++")
    text = "#include <functional>\nstruct P {};\nint main() { std::less<P>()(P{}, P{}); }\n"
    empty.write({"a.cpp": text})
    shown = empty.run("run a.cpp", 1, input="").stderr.splitlines()
    assert re.match(r"a\.cpp:3:\d+: error: ", next(line for line in shown if matched(line)))


def test_add_names_the_file_that_it_judged(desk):
    write_marked(desk, {"a.py": CRASHING})
    ((path, *at),) = matched(desk.run(f"add largest '{FOLDER}/a.py' {QUICK}", 1).stdout)
    assert at == [3, 7] and desk.read(path).endswith("print(a[len(a)])\n")


@pytest.mark.parametrize("text", [CRASHING, "x = (1 +§)\n"], ids=["crash", "syntax"])
def test_a_reference_that_breaks_has_its_place(empty, text):
    places = write_marked(empty, {"brute.py": text})
    empty.write({"a.py": RIGHT})
    line = f"stress a.py --against '{FOLDER}/brute.py' {FORMAT} {QUICK}"
    assert matched(empty.run(line, 3).stderr) == places


def remembered(desk, text):
    """A solution that has been stressed once, and its marked places."""
    places = write_marked(desk, {"문제 1.py": text})
    desk.write({"brute.py": RIGHT})
    desk.run(f"stress '{FOLDER}/문제 1.py' --against brute.py {FORMAT} {QUICK}", 1)
    return places


@pytest.mark.parametrize("text", [CRASHING, MISTAKEN], ids=["crash", "suggestion"])
def test_neovim_jumps_to_the_place(empty, monkeypatch, text):
    need("nvim")
    ((path, line, column),) = remembered(empty, text)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    empty.write({"init.lua": SET_UPS["lua"]})
    report = "call writefile([json_encode([expand('%'), line('.'), col('.')])], 'cursor.json')"
    steps = ["silent make", report, "qall!"]
    command = ["nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", path]
    command += [word for step in steps for word in ("-c", step)]
    subprocess.run(command, cwd=empty.folder, stdin=subprocess.DEVNULL, timeout=120, check=True)
    assert json.loads(empty.read("cursor.json")) == [path, line, column]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_the_task_of_vs_code_finds_the_place_in_a_narrow_terminal(empty, monkeypatch):
    need("script")
    (place,) = remembered(empty, CRASHING)
    monkeypatch.setenv("COLUMNS", "24")
    monkeypatch.setenv("TERM", "xterm-256color")
    words = [each.replace("${file}", str(empty.folder / place[0])) for each in TASK["args"]]
    command = ["script", "-qc", shlex.join([*JUDGE, *words]), os.devnull]
    shown = subprocess.run(
        command, cwd=empty.folder, capture_output=True, encoding="utf-8", timeout=120
    ).stdout
    assert "\x1b[" in shown
    shown = re.sub(r"\x1b\[[\d;?]*[A-Za-z]", "", shown)
    assert place in matched(shown)
    assert ": IndexError: list index out of range\n" in shown
