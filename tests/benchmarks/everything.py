"""Each command and API call once, on a small input and on one ten times as large.

The task is the sum of an array of up to N values, and N is what grows. It is given in each way:
by a statement, a validator, a generator or a function. A time that grows by much more than ten
is a fault. The builds are cached by an earlier call, which is not timed.
"""

import argparse
import os
import random
import time

from driving import print_machine, print_table, run_judge, say, workspace

from judge import api
from judge.format.generating.extremes import large_styles
from judge.format.parse import parse_format

SUMS = {
    "py": "input()\nprint(sum(map(int, input().split())))\n",
    "cpp": '#include <cstdio>\nint main() { long long s = 0; int n, a; scanf("%d", &n);\n'
    'while (n--) scanf("%d", &a), s += a; printf("%lld\\n", s); }\n',
    "java": "import java.io.*;\npublic class Main { public static void main(String[] x) throws "
    "IOException { var in = new StreamTokenizer(new BufferedInputStream(System.in)); long s = 0;\n"
    "in.nextToken(); while (in.nextToken() != -1) s += (long) in.nval; System.out.println(s); } }",
    "js": "const a = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).slice(1);\n"
    "console.log(a.reduce((s, x) => s + +x, 0));\n",
}
STATEMENT = """# Sum

Print the sum of the values.

## Input

The first line contains an integer $n$ ($1 \\le n \\le {n}$).

The second line contains $n$ integers $a_1, a_2, \\ldots, a_n$ ($1 \\le a_i \\le 1000$).

## Output

Print one integer.

## Sample Input 1

```
2
3 4
```

## Sample Output 1

```
7
```
"""
VALIDATOR = """#include "testlib.h"
int main(int argc, char** argv) {{
    registerValidation(argc, argv);
    int n = inf.readInt(1, {n}, "n");
    inf.readEoln(), inf.readInts(n, 1, 1000, "a"), inf.readEoln(), inf.readEof();
}}
"""
GENERATOR = """import random, sys
random.seed(sys.argv[1])
n = random.randint(1, {n} // 100)
print(n)
print(*random.choices(range(1, 1001), k=n))
"""
FUNCTION = (
    "class Solution:\n    def total(self, nums: list[int]) -> int:\n        return sum(nums)\n"
)
RECORDS = {
    "test cases": ("T; [T] { N; A[N] }", "1 <= T <= {n}; 1 <= N <= 3; 1 <= A <= 1000"),
    "queries of two kinds": ("Q; [Q] 1 x | 2 l r", "1 <= Q <= {n}; 1 <= l <= r <= 99; 1 <= x <= 9"),
    "words": ("N; [N] S", '1 <= N <= {n}; S in "a-z"; 1 <= len(S) <= 10'),
}
SEARCH = ("--cases", 200, "--seed", 1)


def lay_out(folder, n):
    values = " ".join(map(str, random.Random(n).choices(range(1, 1001), k=n)))
    files = {f"mine.{suffix}": text for suffix, text in SUMS.items()}
    files |= {"right.py": SUMS["py"] + "# right\n", "solution.py": FUNCTION}
    files["right_solution.py"] = FUNCTION + "# right\n"
    files["wrong.py"] = SUMS["py"].replace("split()", "split()[:40]")
    texts = {"task.md": STATEMENT, "validator.cpp": VALIDATOR, "gen.py": GENERATOR}
    files |= {name: text.format(n=n) for name, text in texts.items()}
    files["large.in"] = f"{n}\n{values}\n"
    for k in range(1, n // 200 + 1):
        files |= {f"cases/{k}.in": f"2\n{k} 1\n", f"cases/{k}.out": f"{k + 1}\n"}
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)


def commands(n):
    """Each with its name and its exit code."""
    told, against = ("--statement", "task.md"), ("--against", "right.py")
    for suffix in SUMS:
        yield f"run, .{suffix}", ("run", f"mine.{suffix}", "large.in"), 0
        yield (
            f"stress, statement, .{suffix}",
            ("stress", f"mine.{suffix}", *told, *against, *SEARCH),
            0,
        )
    stress = ("stress", "mine.cpp", *against, *SEARCH)
    yield "stress, validator", (*stress, "--validator", "validator.cpp"), 0
    yield "stress, generator (N / 100)", (*stress, "--gen", "gen.py"), 0
    where = f"1 <= nums.length <= {n}; 1 <= nums[i] <= 1000"
    function = ("solution.py", "--against", "right_solution.py", "--where", where)
    yield "stress, function", ("stress", *function, *SEARCH), 0
    yield "shrink", ("shrink", "wrong.py", "large.in", *told, *against), 1
    yield "test, N / 200 files", ("test", "mine.py", "--tests", "cases"), 0
    yield "bench --time 2", ("bench", "mine.cpp", "mine.py", *told, *against, "--time", 2), 0
    yield "export", ("export", *told, *against, "--to", "set", "--count", 10, "--seed", 1), 0
    yield "format", ("format", *told), 0
    yield "checker", ("checker", *told), 0
    for name, (layout, bounds) in {
        "array": ("N; A[N]", "1 <= N <= {n}; 1 <= A <= 9"),
        **RECORDS,
    }.items():
        described = ("--format", layout, "--where", bounds.format(n=n))
        yield (
            f"gen, the largest: {name}",
            ("gen", *described, *largest(layout, bounds.format(n=n))),
            0,
        )


def largest(layout, bounds):
    """The options for the large input that has the most records."""
    names = [name for name, _ in large_styles(parse_format(layout, bounds))]
    name = "every count high" if "every count high" in names else "largest, random"
    return "--stage", "large", "--index", names.index(name), "--seed", 1


def replay(folder, n):
    """The cases are put where a run with the same options has saved one."""
    args = ("wrong.py", "--statement", "task.md", "--against", "right.py")
    run_judge(folder, "stress", *args, *SEARCH, exit_code=1)
    (saved, *_) = folder.glob(".judge/*/cases/*.in")
    for file in (folder / "cases").iterdir():
        saved.with_name(f"{int(file.stem):012x}{file.suffix}").write_bytes(file.read_bytes())
    again = ("stress", "mine.py", *args[1:], "--stage", "saved")
    run_judge(folder, *again)  # which records where their answers come from
    return run_judge(folder, *again).seconds


def calls(folder):
    began = time.perf_counter()
    paths = {"statement": folder / "task.md", "against": folder / "right.py"}
    problem = api.load_problem(workspace=folder, **paths)
    yield "api.load_problem", time.perf_counter() - began
    began = time.perf_counter()
    api.stress(problem, folder / "mine.cpp", seed=1, cases=200)
    yield "api.stress", time.perf_counter() - began
    began = time.perf_counter()
    api.inputs(problem)
    yield "api.inputs", time.perf_counter() - began


def timings(n, only):
    for name, args, code in commands(n):
        if only in name:
            with workspace() as folder:
                lay_out(folder, n)
                yield name, run_judge(folder, *args, exit_code=code).seconds
    with workspace() as folder:
        lay_out(folder, n)
        if only in (name := "replay of N / 200 saved cases"):
            yield name, replay(folder, n)
        yield from calls(folder) if only in "api" else ()


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", default="", help="the rows whose name holds this")
    parser.add_argument("--size", type=int, default=20_000, help="the smaller N")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sizes, rows = (options.size, 10 * options.size), []
    list(timings(200, options.only))
    for (name, small), (_, large) in zip(*(timings(n, options.only) for n in sizes), strict=True):
        rows.append((name, f"{small:.2f}", f"{large:.2f}", f"{large / small:.1f}"))
        say(", ".join(rows[-1]))
    print_table(["seconds", *(f"N = {n:,}" for n in sizes), "growth"], rows)
    print_machine()


if __name__ == "__main__":
    main()
