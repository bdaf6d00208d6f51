"""Verdicts, limits and builds as each online judge has them."""

import json
import platform
import subprocess

import pytest

from tests.support import need

CASES = {"cases/1.in": "4\n", "cases/1.out": "8\n"}
STATEMENT = """
Time limit: 1 second

## Input

The first line contains one integer N (1 <= N <= 9).

## Output

Print Yes, then N.

## Sample Input 1

```
4
```

## Sample Output 1

```
Yes 4
```
"""
CODEFORCES = "https://codeforces.com/contest/1/problem/A"
TWO_LINES = 'print("Yes", input(), sep="\\n")'
JAVA = "public class Main { %s public static void main(String[] a) { System.out.println(%s); } }"
LET_CHAIN = 'fn main() { if let Some(n) = Some(8) && n > 0 { println!("{n}"); } }'
NAMED_GEN = 'fn main() { let gen = 8; println!("{gen}"); }'  # a keyword from the edition 2024 on


def judged(desk, name, text, flags=""):
    desk.write({name: text, **CASES})
    report = desk.json(f"test {name} --tests cases {flags}", (0, 1))
    return report["results"][0]["verdict"], report["notes"]


def result(desk, line):
    return desk.json(line, (0, 1))["results"][0]


@pytest.mark.parametrize(
    ("flags", "output", "verdict"),
    [
        ("--site none", "Yes\n4", "PE"),
        ("", "Yes\n\n 4", "AC"),
        ("", "YES 4", "WA"),
        ("--compare lines", "Yes\n4", "PE"),
        ("--compare ignore-case", "YES\n4", "AC"),
        ("--site kattis", "YES\n4", "AC"),
        ("--site kattis --tolerance 1e-6", "YES 4.0", "AC"),
        ("--site kattis --compare tokens", "YES 4", "WA"),
        ("--site boj", "Yes\n4", "AC"),
        ("--site boj", "Yes  4", "PE"),
        ("--site usaco", "Yes 4", "AC"),
        ("--site usaco", "Yes 4 \n", "PE"),
    ],
)
def test_the_site_compares_unless_a_flag_says_how(empty, flags, output, verdict):
    empty.write({"s.md": CODEFORCES + STATEMENT, "a.py": f"print({output!r}, end='')"})
    assert result(empty, f"test a.py --statement s.md {flags}")["verdict"] == verdict


def test_what_a_statement_says_of_case_joins_the_sites_spacing(empty):
    said = STATEMENT.replace("then N.", "then N. You can print each letter in any case.")
    empty.write({"s.md": CODEFORCES + said, "a.py": 'print("yES", input(), sep="\\n")'})
    empty.write({"d.toml": empty.run("format --statement s.md").stdout})
    for source in ("--statement s.md", "--description d.toml"):
        assert result(empty, f"test a.py {source}")["verdict"] == "AC"


def test_a_reference_is_compared_and_run_as_on_the_site(empty):
    reference = f"int('7' * 5000); {TWO_LINES}"
    files = {"a.py": 'print("Yes", input())', "b.py": reference}
    empty.write({"s.md": "Score : 100 points\n" + STATEMENT, **files})
    line = "stress a.py --against b.py --statement s.md --stage samples --stage tiny"
    assert result(empty, line)["verdict"] == "AC"


@pytest.mark.parametrize(("key", "verdict"), [("", "AC"), ('compare = "lines"\n', "PE")])
def test_a_description_keeps_the_site_and_the_comparison(empty, key, verdict):
    empty.write({"s.md": CODEFORCES + STATEMENT, "a.py": TWO_LINES})
    empty.write({"first.toml": key + empty.run("format --statement s.md").stdout})
    empty.write({"d.toml": empty.run("format --description first.toml").stdout})
    found = result(empty, "test a.py --description d.toml")
    assert (found["verdict"], found["time_limit"]) == (verdict, 1)


def test_a_site_that_is_found_keeps_the_saved_cases(empty):
    wrong = 'n = input(); print("No" if n == "7" else "Yes", n)'
    empty.write({"s.md": CODEFORCES + STATEMENT, "a.py": wrong, "b.py": 'print("Yes", input())'})
    line = "a.py --against b.py --statement s.md"
    before = empty.json(f"stress {line} --site none", 1)
    for flags in ("", "--site kattis"):
        empty.write({"c.py": wrong})
        after = empty.json(f"test {line.replace('a.py', 'c.py')} {flags}", 1)
        assert after["problem"] == before["problem"]
        assert after["results"][0]["failure"]["input"] == "7\n"


@pytest.mark.parametrize(
    ("top", "files", "heading"),
    [
        ("", "a.py", "a.py  limits 1 s, 256 MB (5 s, 544 MB for Python), seed"),
        (CODEFORCES, "a.py", "  Codeforces, limits 1 s, 256 MB, seed"),
        ("Score : 100 points", "a.py", "  AtCoder, limits 1 s, 1024 MB, seed"),
        (
            "https://boj.kr/1\n\n1 초 (추가 시간 없음)\n",
            "a.py",
            "  BOJ, limits 1 s, 256 MB (1 s, 544 MB for Python)",
        ),
        (
            "https://codechef.com/problems/A",
            "a.py a.c",
            "a.py, a.c  CodeChef, limits 1 s, 1536 MB (5 s, 1536 MB for Python)",
        ),
    ],
)
def test_the_heading_has_the_site_and_the_limits_that_apply(empty, top, files, heading):
    need("gcc")
    c = '#include <stdio.h>\nint main() { puts("Yes 4"); }'
    empty.write({"s.md": top + STATEMENT, "a.py": 'print("Yes 4")', "a.c": c})
    assert heading in " ".join(empty.run(f"test {files} --statement s.md").stdout.split("\n")[:2])


def test_the_files_that_a_statement_names_are_no_mistake(empty):
    page = STATEMENT.replace("## Input", "INPUT FORMAT (file cow.in):")
    page = page.replace("## Output", "OUTPUT FORMAT (file cow.out):")
    right = 'print("Yes", open("cow.in").read().strip(), file=open("cow.out", "w"))'
    empty.write({"s.md": page, "a.py": right, "b.py": 'print("Yes", input())'})
    report = empty.json("test a.py b.py --statement s.md")
    (note,) = (note for note in report["notes"] if "cow.in" in note)
    assert note.startswith("b.py")


def test_a_file_of_cph_names_its_site(empty):
    url = "https://usaco.org/index.php?page=viewproblem2&cpid=1"
    tests = [{"input": "4\n", "output": "8\n"}]
    problem = {"url": url, "timeLimit": 4000, "memoryLimit": 256, "tests": tests}
    empty.write({"a.prob": json.dumps(problem), "a.py": "print(8)"})
    assert (
        "USACO, limits 2 s, 256 MB (4 s, 256 MB for Python)"
        in empty.run("test a.py --tests a.prob").stdout
    )


def test_an_unknown_site_in_a_problem_is_refused_with_its_place(empty):
    empty.write({"generators/p/problem.toml": 'version = 1\nsite = "spoj"\n', "a.py": ""})
    error = empty.run("test p a.py", 2).stderr
    assert "problem.toml" in error and "there is no 'spoj'" in error


@pytest.mark.parametrize("language", ["python", "pypy"])
def test_atcoder_converts_integers_of_any_length(empty, language):
    need(*["pypy3"] * (language == "pypy"))
    text = f"# judge: language {language}\nprint(len(str(10**7999)) // 1000)"
    assert judged(empty, "a.py", text, "--site atcoder") == ("AC", [])


def test_atcoder_builds_for_the_processor(empty):
    need("g++")
    if platform.machine() != "x86_64":
        pytest.skip("the program uses instructions of x86")
    text = "#include <cstdio>\n#include <nmmintrin.h>\n"
    text += 'int main() { printf("%d", _mm_popcnt_u32(255)); }'
    assert judged(empty, "a.cpp", text, "--site atcoder") == ("AC", [])
    assert judged(empty, "b.cpp", text, "--site cses")[0] == "CE"


def test_atcoder_limits_constant_evaluation(empty):
    need("g++")
    text = """#include <cstdio>
    constexpr int f() { int s = 0; for (int k = 0; k < %d; k++) s = (s + k) %% 9; return 8; }
    constexpr int eight = f();
    int main() { printf("%%d", eight); }"""
    assert judged(empty, "a.cpp", text % 1000, "--site atcoder") == ("AC", [])
    verdict, (note,) = judged(empty, "b.cpp", text % 400_000, "--site atcoder")
    assert verdict == "AC" and "AtCoder's compiler would refuse it: b.cpp:" in note


@pytest.mark.parametrize(
    ("site", "value"), [("codeforces", '"true"'), ("atcoder", '"true"'), ("boj", '"1"')]
)
def test_java_gets_the_sites_property(empty, site, value):
    need("javac")
    text = JAVA % ("", f'{value}.equals(System.getProperty("ONLINE_JUDGE")) ? 8 : 0')
    assert judged(empty, "Main.java", text, f"--site {site}") == ("AC", [])


@pytest.mark.parametrize(
    ("site", "verdict"), [("kattis", "RE"), ("codeforces", "RE"), ("atcoder", "AC")]
)
def test_java_gets_the_sites_stack(empty, site, verdict):
    need("javac")
    deep = "static long f(int n) { return n == 0 ? 0 : 1 + f(n - 1); }"
    flags = f"--site {site} --memory-limit 1024 --time-limit 20"
    assert judged(empty, "Main.java", JAVA % (deep, "f(5000000) / 625000"), flags)[0] == verdict


def test_a_long_on_codeforces_gets_a_note(empty):
    need("gcc")
    text = '#include <stdio.h>\nint main() { long a = 8; printf("%d", (int) a); }'
    verdict, (note,) = judged(empty, "a.c", text, "--site codeforces")
    assert verdict == "AC" and "line 2 has `long`" in note


@pytest.mark.parametrize(
    ("name", "type"),
    [
        ("a.c", "long long"),
        ("a.cpp", "unsigned __int64"),
        ("b.c", "typedef long long __int64; __int64"),
    ],
)
def test_codeforces_takes_microsofts_names_for_64_bits(empty, name, type):
    need("gcc", "g++")
    text = f"""#include <stdio.h>
    int main() {{ {type} n = -1; scanf("%I64d", &n); printf("%I64d", n == 4 ? 8LL : 0LL); }}"""
    assert judged(empty, name, text, "--site codeforces") == ("AC", [])


def test_python_on_kattis_is_pypy(empty):
    need("pypy3")
    text = "import sys\nprint(8 * (sys.implementation.name == 'pypy'))"
    assert judged(empty, "a.py", text, "--site kattis") == ("AC", [])
    assert judged(empty, "b.py", text, "--site cses")[0] == "WA"


@pytest.mark.parametrize(
    "text",
    [
        "match 1:\n    case 1: print(8)",
        "print((255).bit_count())",
        "# judge: language python\nprint(8)",
    ],
)
def test_a_file_that_stays_on_cpython_for_kattis_gets_a_note(empty, text):
    verdict, (note,) = judged(empty, "a.py", text, "--site kattis")
    assert verdict == "AC" and "Python 3 on Kattis is PyPy" in note


@pytest.mark.parametrize(
    ("text", "edition", "site", "is_refused"),
    [
        (LET_CHAIN, "", "atcoder", False),
        (LET_CHAIN, "", "codeforces", False),
        (LET_CHAIN, 'edition = "2024"', "none", False),
        (
            LET_CHAIN,
            'edition.workspace = true\n[workspace.package]\nedition = "2024"',
            "none",
            False,
        ),
        (LET_CHAIN, 'edition = "2024"', "kattis", True),
        (NAMED_GEN, "", "atcoder", True),
        (NAMED_GEN, "", "codeforces", False),
    ],
)
def test_rust_has_the_edition_of_its_site_or_package(empty, text, edition, site, is_refused):
    need("rustc")
    if int(subprocess.check_output(["rustc", "--version"], text=True).split(".")[1]) < 88:
        pytest.skip("let chains need Rust 1.88")
    if edition:
        empty.write({"Cargo.toml": f'[package]\nname = "round"\n{edition}\n'})
    verdict, notes = judged(empty, "src/bin/a.rs", text, f"--site {site}")
    assert (verdict, any("would refuse" in note for note in notes)) == ("AC", is_refused)
