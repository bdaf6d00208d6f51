"""Code as people build it: their headers, modules, packages, environments and sites."""

import os
import resource
import sys
import venv

import pytest

from tests.cli.desk import FORMAT, QUICK, RIGHT, read_until, verdicts
from tests.support import need

CASES = {"cases/1.in": "4 5\n", "cases/1.out": "9\n"}
ADD = "inline int add(int a, int b) { return a + b; }\n"
MAIN = """
#include <cstdio>
int main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", add(a, b)); }
"""
PY_ADD, PY_MAIN = "def add(a, b): return a + b\n", "\nprint(add(*map(int, input().split())))\n"
JS_MAIN = "\nconsole.log(add(...require('fs').readFileSync(0, 'utf8').split(' ').map(Number)));\n"
RUST_MAIN = '\nfn main() { println!("{}", kit::nine()); }\n'
RUST_KIT = "pub fn nine() -> i32 { 9 }\n"
CRATE = '[package]\nname = "%s"\nversion = "0.1.0"\nedition = "2021"\n'
GO_MAIN = 'package main\nimport ("fmt"; "%s")\nfunc main() { fmt.Println(kit.Nine) }\n'
GO_KIT = "package kit\nconst Nine = 9\n"

LIBRARIES = {
    "relative header": (
        "g++",
        "p/a.cpp",
        {
            "p/a.cpp": '#include "../내 것/add.h"' + MAIN,
            "내 것/add.h": '#include "more.cpp"',
            "내 것/more.cpp": ADD,
        },
    ),
    "header in a folder beside": (
        "g++",
        "a.cpp",
        {
            "a.cpp": "#include <kit/all>\n#include <queue>" + MAIN,
            "kit/all": ADD,
            "queue": "a program",
        },
    ),
    "AtCoder Library above": (
        "g++",
        "abc/a.cpp",
        {
            "abc/a.cpp": "#include <atcoder/all>" + MAIN,
            "ac-library/atcoder/all": '#include "atcoder/add.hpp"',
            "ac-library/atcoder/add.hpp": ADD,
        },
    ),
    "module beside": (
        "",
        "p/a.py",
        {
            "p/a.py": "import heapq\nfrom kit import add" + PY_MAIN,
            "p/kit.py": PY_ADD,
            "p/heapq.py": "1 / 0",
        },
    ),
    "package by a relative path": (
        "",
        "p/a.py",
        {
            "p/a.py": "import sys, os\n"
            "sys.path.append(os.path.join(os.path.dirname(__file__), '..'))\n"
            "from kit.sums import add" + PY_MAIN,
            "kit/sums.py": PY_ADD,
        },
    ),
    "required file": (
        "node",
        "p/a.js",
        {
            "p/a.js": "const { add } = require('../kit');" + JS_MAIN,
            "kit.js": "exports.add = (a, b) => a + b;",
        },
    ),
    "imported TypeScript": (
        "esbuild",
        "a.ts",
        {
            "a.ts": "import { add } from './kit';" + JS_MAIN,
            "kit.ts": "export const add = (a: number, b: number) => a + b;",
        },
    ),
    "Ruby file": (
        "ruby",
        "a.rb",
        {"a.rb": "require_relative 'kit'\nputs NINE", "kit.rb": "NINE = 9"},
    ),
    "Java class": (
        "javac",
        "Main.java",
        {
            "Main.java": "public class Main { public static void main(String[] a) {"
            "System.out.println(Kit.NINE); } }",
            "Kit.java": "class Kit { static int NINE = 9; }",
        },
    ),
    "Rust module": ("rustc", "a.rs", {"a.rs": "mod kit;" + RUST_MAIN, "kit.rs": RUST_KIT}),
    "Cargo dependency": (
        "cargo",
        "src/main.rs",
        {
            "src/main.rs": RUST_MAIN,
            "Cargo.toml": CRATE % "mine" + '[dependencies]\nkit = { path = "kit" }\nunused = "1"\n',
            "kit/Cargo.toml": CRATE % "kit",
            "kit/src/lib.rs": RUST_KIT,
        },
    ),
    "Cargo package's own library": (
        "cargo",
        "src/bin/a.rs",
        {"src/bin/a.rs": RUST_MAIN, "Cargo.toml": CRATE % "kit", "src/lib.rs": RUST_KIT},
    ),
    "Go package": (
        "go",
        "a/main.go",
        {
            "a/main.go": GO_MAIN % "mine/kit",
            "b/main.go": "package main",
            "go.mod": "module mine\ngo 1.18\n",
            "kit/kit.go": GO_KIT,
        },
    ),
    "replaced Go module": (
        "go",
        "m/a.go",
        {
            "m/a.go": GO_MAIN % "example.org/kit",
            "m/go.mod": "module mine\ngo 1.18\nrequire example.org/kit v0.0.0\n"
            "replace example.org/kit => ../kit\n",
            "kit/go.mod": "module example.org/kit\n",
            "kit/kit.go": GO_KIT,
        },
    ),
}


def verdict(desk, file, flags="", code=0, **options):
    report = desk.json(f"test '{file}' --tests cases {flags}", code, **options)
    return report["results"][0]["verdict"], report["notes"]


@pytest.mark.parametrize("name", LIBRARIES)
def test_the_users_own_library_is_found(empty, name):
    tool, file, files = LIBRARIES[name]
    need(*filter(None, [tool]))
    empty.write(files | CASES)
    assert verdict(empty, file)[0] == "AC"


def test_libraries_are_part_of_the_source_that_a_cluster_is_sent(empty, monkeypatch):
    from judge import api
    from judge.problems.assemble import with_solutions
    from judge.programs.build import Program, build

    need("g++")
    empty.write(LIBRARIES["relative header"][2])
    monkeypatch.chdir(empty.folder)
    problem = with_solutions(
        api.load_problem("14923")._assembled, [empty.folder / "p/a.cpp"]
    ).problem
    (empty.folder / "내 것").rename(empty.folder / "gone")
    assert isinstance(build(problem.solutions[0].source), Program)


def test_defines_and_folders_come_from_flags_the_environment_or_the_workspace(empty):
    need("g++")
    empty.write(
        {"a.cpp": "#include <add.h>" + MAIN, "lib/add.h": "#define add(a, b) a + b + MORE", **CASES}
    )
    assert verdict(empty, "a.cpp", "-I lib -D MORE=0")[0] == "AC"
    assert verdict(empty, "a.cpp", "-Ilib -DMORE=1", 1)[0] == "WA"
    env = os.environ | {"CPLUS_INCLUDE_PATH": "lib"}
    assert verdict(empty, "a.cpp", "-D MORE=0", env=env)[0] == "AC"
    empty.write({"languages.toml": 'version = 1\n[cpp]\ninclude = ["lib"]\nflags = ["-DMORE=0"]\n'})
    assert verdict(empty, "a.cpp")[0] == "AC"
    empty.write({"lib/add.h": "oops"})
    assert "\nlib/add.h:1:" in empty.run("test a.cpp", 1).stdout


def test_watch_follows_a_module(empty):
    empty.write({"p/a.py": "from kit import add" + PY_MAIN, "lib/kit.py": PY_ADD, **CASES})
    with empty.start("run p/a.py cases/1.in -I lib --watch") as process:
        read_until(process.stdout, "9")
        empty.write({"lib/kit.py": "def add(a, b): return a * b\n"})
        assert read_until(process.stdout, "20") == "20\n"


def test_in_a_folder_a_module_is_no_solution_and_a_missing_package_skips_one_file(empty):
    files = {
        "a.py": "from kit import add" + PY_MAIN,
        "kit.py": PY_ADD,
        "b.py": "import not_installed",
    }
    empty.write({f"all/{name}": text for name, text in files.items()} | CASES)
    report = empty.json("test all --tests cases")
    assert verdicts(report) == {"a.py": "AC"}
    assert "needs not_installed" in report["skipped"][0]["reason"]


@pytest.fixture
def environment(empty):
    venv.create(empty.folder / "env", symlinks=True)
    (packages,) = (empty.folder / "env").glob("lib/python*.*[0-9]/site-packages")
    (packages / "standin.py").write_text(PY_ADD)
    return empty.folder / "env"


def test_the_active_or_the_named_environment_is_used(empty, environment):
    empty.write({"a.py": "from standin import add" + PY_MAIN, **CASES})
    assert f"which {sys.executable} lacks" in empty.run("test a.py --tests cases", 2).stderr
    for name in ("VIRTUAL_ENV", "CONDA_PREFIX"):
        env = {k: v for k, v in os.environ.items() if k != "VIRTUAL_ENV"} | {name: str(environment)}
        assert verdict(empty, "a.py", env=env)[0] == "AC"
    assert verdict(empty, "a.py", "--python env")[0] == "AC"
    assert "neither an interpreter" in empty.run("test a.py --tests cases --python none", 2).stderr


def test_generators_and_warm_workers_use_it_too(empty, environment):
    gen = "import standin, sys; print(1); print(int(sys.argv[1]) % 9)"
    empty.write(
        {"a.py": "import standin\n" + RIGHT, "brute.py": "import standin; " + RIGHT, "gen.py": gen}
    )
    report = empty.json(
        "stress a.py --against brute.py --gen gen.py --python env/bin/python --cases 8"
    )
    assert (verdicts(report), report["notes"]) == ({"a.py": "AC"}, [])


@pytest.mark.parametrize("python", ["env", "pypy3"])
def test_a_function_is_called_under_another_interpreter(empty, environment, python):
    need("pypy3")
    top = "class Solution:\n    def top(self, nums: List[int]):\n        return max(nums)\n"
    empty.write({"a.py": top, "cases/1.in": "[2,9]", "cases/1.out": "9"})
    assert verdict(empty, "a.py", f"--python {python}")[0] == "AC"
    empty.write({"a.py": top.replace("max(nums)", "max(nums) +")})
    assert verdict(empty, "a.py", f"--python {python}", 1)[0] == "CE"


def test_a_package_that_is_imported_late_is_no_verdict_either(empty):
    empty.write({"a.py": "def main():\n    import not_installed\nmain()", **CASES})
    assert "needs not_installed" in empty.run("test a.py --tests cases", 2).stderr


def test_numba_has_a_place_for_its_cache(empty, environment):
    (packages,) = environment.glob("lib/python*.*[0-9]/site-packages")
    (packages / "numba.py").write_text("import os; open(os.environ['NUMBA_CACHE_DIR'] + '/f', 'w')")
    empty.write({"a.py": "import numba; print(9)", **CASES})
    assert verdict(empty, "a.py", "--python env")[0] == "AC"


@pytest.mark.parametrize(
    ("url", "flags", "seconds"),
    [
        ("", "", 5),
        ("https://www.acmicpc.net/problem/1", "", 5),
        ("https://codeforces.com/contest/4/problem/A", "", 1),
        ("https://open.kattis.com/problems/a", "", 1),
        ("https://notcodeforces.com/", "", 5),
        ("", "--site AtCoder", 1),
        ("https://cses.fi/problemset/task/1", "--site boj", 5),
    ],
)
def test_the_site_decides_the_allowance(empty, url, flags, seconds):
    empty.write({"generators/p/problem.toml": f'version = 1\nurl = "{url}"\ntime_limit = 1\n'})
    empty.write({"a.py": "print(9)", **CASES})
    assert empty.json(f"test p a.py --tests cases {flags}")["results"][0]["time_limit"] == seconds


def test_the_site_decides_the_defines_and_what_is_warned_of(empty):
    need("g++")
    by_site = "#if defined(ATCODER) && !defined(BOJ)\n" + ADD + "#else\n#define add(a, b) 0\n#endif"
    newest = "#include <string>\n#define add(a, b) a + b + std::string().contains('x')"
    empty.write({"a.cpp": by_site + MAIN, "new.cpp": newest + MAIN, **CASES})
    assert verdict(empty, "a.cpp", "--site atcoder") == ("AC", [])
    assert verdict(empty, "a.cpp", "--site boj", 1)[0] == "WA"
    ended, (note,) = verdict(empty, "new.cpp", "--site cses")
    assert ended == "AC" and "CSES's compiler would refuse it: new.cpp:" in note
    assert "there is no 'spoj'" in empty.run("test a.cpp --tests cases --site spoj", 2).stderr


def test_a_file_name_that_is_built_at_run_time_finds_its_input(empty):
    need("g++")
    usaco = """#include <cstdio>
        #include <string>
        void use(std::string task) {
            freopen((task + ".in").c_str(), "r", stdin);
            freopen((task + ".out").c_str(), "w", stdout);
        }
        int main() { use("barn"); int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }
    """
    in_python = "task = 'barn'\na, b = map(int, open(f'{task}.in').read().split())\n"
    in_python += "print(a + b, file=open(f'{task}.out', 'w'))"
    empty.write({"a.cpp": usaco, "a.py": in_python, **CASES})
    for file in ("a.cpp", "a.py"):
        ended, (note,) = verdict(empty, file)
        assert ended == "AC" and "name together at run time" in note


def test_a_stack_that_could_not_be_raised_is_named(empty):
    need("g++")
    deep = "int down(int n) { volatile char pad[64] = {}; return n ? down(n - 1) + pad[0] : 9; }"
    empty.write({"a.cpp": deep + "\n#define add(a, b) down(1000000)" + MAIN, **CASES})

    def limit():
        resource.setrlimit(resource.RLIMIT_STACK, (8 << 20, 8 << 20))

    screen = empty.run("test a.cpp --tests cases", 1, preexec_fn=limit).stdout
    assert "the stack could not be raised above 8 MB" in screen


@pytest.mark.parametrize(
    ("head", "call"),
    [
        ("#include <bits/stdc++.h>\nusing namespace std;", "__gcd(18, 27) + __lg(1)"),
        ("#include <bits/stdc++.h>", "std::__gcd(4, 6) + std::__lg((__int128)1 << 70) - 63"),
        ("#include <algorithm>\n#include <numeric>", "std::__gcd(-18LL, 27LL)"),
        ("#include <bits/stdc++.h>\nint v[]{9};", "(std::random_shuffle(v, v + 1), v[0])"),
    ],
)
def test_gccs_helpers_work_with_clang_and_libcxx(empty, head, call):
    need("clang++")
    clang = '["clang++", "-stdlib=libc++", "-O2", "{choices}", "-o", "{binary}", "{sources}"]'
    text = f"{head}\n#ifdef _LIBCPP_VERSION\n#define add(a, b) (int)({call})\n#endif"
    empty.write(
        {
            "languages.toml": f"version = 1\n[cpp]\ncompile = {clang}\n",
            "a.cpp": text + MAIN,
            **CASES,
        }
    )
    assert verdict(empty, "a.cpp")[0] == "AC"


def test_old_style_c_builds_where_it_is_an_error(empty):
    need("gcc")
    strict = '["gcc", "-Werror=implicit-int", "-o", "{binary}", "{sources}"]'
    old = 'main(a, b) { scanf("%d %d", &a, &b); printf("%d\\n", a + b); }'
    empty.write({"languages.toml": f"version = 1\n[c]\ncompile = {strict}\n", "a.c": old, **CASES})
    assert verdict(empty, "a.c")[0] == "AC"


@pytest.mark.parametrize(
    ("tool", "file", "text", "reason"),
    [
        (
            "mcs",
            "a.cs",
            "class P { static void Main() { int[] a = {}; a[1] = 0; } }",
            "IndexOutOfRange",
        ),
        ("ruby", "a.rb", "x = 0\nputs 1 / x", "ZeroDivisionError) at line 2"),
        ("ruby", "a.rb", "def f(n) = f(n + 1) + 1\nf(0)", "stack overflow"),
        ("esbuild", "a.ts", "let a: any;\n\na.b = 1;", "at line 3"),
    ],
)
def test_a_crash_is_explained_in_the_further_languages(empty, tool, file, text, reason):
    need(tool)
    empty.write({file: text, **CASES})
    assert reason in empty.json(f"test {file} --tests cases", 1)["results"][0]["failure"]["reason"]


def test_the_linux_backend_needs_no_memfd_create(empty, monkeypatch):
    empty.write(
        {"site/sitecustomize.py": "import os; vars(os).pop('memfd_create', None)", "a.py": RIGHT}
    )
    monkeypatch.setenv(
        "PYTHONPATH", os.pathsep.join(filter(None, ["site", os.environ.get("PYTHONPATH")]))
    )
    monkeypatch.setenv("JUDGE_BACKEND", "linux")
    assert empty.json(f"stress a.py {FORMAT} {QUICK}")["notes"] == []
