"""From a save to a counterexample: each wait and each rate, beside a baseline of the same run.

real     real wrong submissions, from the statement to a counterexample, against `g++ -O2`
hang     a WA whose smaller inputs hang, to its first showing, in time limits
table    a TLE from a table that is cleared for each test case, in time limits
edit     an edited bits/stdc++.h file to its verdict on the samples, against a plain `g++ -O2`
library  an unseen problem of testcase.ac to a first WA, against plain builds of its programs
wand     start to the shrunk wand counterexample, against importing Typer
rate     cases a second, against a loop of new processes; and the judge's own share of the CPU
pass     default passes of a good C++ file and of all variants, against another release
help     `judge --help`, against importing Typer

It uses a cache of its own, which is filled by runs that are not timed.
"""

import argparse
import contextlib
import os
import random
import re
import subprocess
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import psutil
from driving import JUDGE, print_machine, print_table, run_judge, say, submission, workspace

from judge.process.pool.pool import usable_cores

MAZE_GENERATOR = """\
import random, sys
random.seed(sys.argv[1])
n, m = random.randint(2, 7), random.randint(2, 7)
grid = [[random.randint(0, 1) for _ in range(m)] for _ in range(n)]
grid[0][0] = grid[-1][-1] = 0
print(n, m, "\\n1 1")
print(n, m)
for row in grid:
    print(*row)
"""
HANGS = """\
// It sums only five values, and never ends when the first two differ in parity.
#include <cstdio>
#include <ctime>
int main() {
    int n, a[100], sum = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i), sum += i < 5 ? a[i] : 0;
    while (n > 2 && (a[0] ^ a[1]) & 1 && clock() < 20 * CLOCKS_PER_SEC) continue;
    printf("%d\\n", sum);
}
"""
CLEARS = """\
#include <bits/stdc++.h>
int seen[1000001];
int main() {
    int t, n, a;
    for (scanf("%d", &t); t--;) {
        memset(seen, 0, sizeof seen);
        int distinct = 0;
        for (scanf("%d", &n); n--;) scanf("%d", &a), distinct += !seen[a]++;
        printf("%d\\n", distinct);
    }
}
"""
DISTINCT = """\
for _ in range(int(input())):
    input()
    a = input().split()
    print(sum(x not in a[:k] for k, x in enumerate(a)))
"""
SUM = "input()\nprint(sum(map(int, input().split())))\n"
FAILURE = r"^(WA|PE|RE|TLE|MLE)\b"
TIME_LIMIT = 2
IMPORT_TYPER = (sys.executable, "-c", "import typer")
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def seconds(*command):
    start = time.perf_counter()
    subprocess.run(command, **QUIET, check=True)
    return time.perf_counter() - start


def waited(measure, baseline, pairs):
    """A row for some pairs of times. The ratio is taken pair by pair, as the machine drifts."""
    ours, theirs = zip(*pairs, strict=True)
    ratio = median(one / other for one, other in pairs)
    return measure, f"{median(ours):.2f} s", f"{baseline}: {median(theirs):.2f} s", f"{ratio:.2f}"


def await_headers():
    """They are precompiled after a run, while a person reads its result."""
    while any(Path(os.environ["JUDGE_CACHE"]).glob("*/headers/wanted/*")):
        time.sleep(0.2)


def real(options):
    """Each folder of --pairs holds a statement.*, wrong.cpp and right.cpp."""
    measure, pairs = "a real wrong C++ submission, to a counterexample", []
    if options.pairs is None:
        yield measure, "needs --pairs", "", ""
        return
    tasks = sorted(file.parent for file in options.pairs.resolve().glob("*/wrong.cpp"))
    for task in [*tasks[:1], *tasks]:  # the first run has the usual header precompiled
        with workspace() as folder:
            for name in ("wrong.cpp", "right.cpp"):
                mark = f"\n// {uuid.uuid4()}\n".encode()
                (folder / name).write_bytes((task / name).read_bytes() + mark)
            args = ("wrong.cpp", "--against", "right.cpp", "--statement", *task.glob("statement.*"))
            run = run_judge(folder, "stress", *args, "--seed", 1, exit_code=None)
            await_headers()
            if not (run.exit_code == 1 and run.has(FAILURE)):
                say(f"{task.name}: not caught")
                continue
            plain = seconds(
                "g++", "-O2", "-std=gnu++23", "-o", folder / "plain", task / "wrong.cpp"
            )
        say(f"{task.name}: {run.first(FAILURE):.2f} s, g++ {plain:.2f} s")
        pairs.append((run.first(FAILURE), plain))
    *row, ratio = waited(f"{measure} ({len(pairs) - 1} caught)", "`g++ -O2`", pairs[1:])
    yield *row, f"{ratio}, worst {max(ours / plain for ours, plain in pairs[1:]):.1f}"


def in_time_limits(measure, files, args, repeats):
    times = []
    for seed in range(repeats + 1):
        with workspace() as folder:
            for name, text in files.items():
                (folder / name).write_text(text + f"// {uuid.uuid4()}\n" * name.endswith(".cpp"))
            limit = ("--time-limit", TIME_LIMIT, "--seed", seed)
            run = run_judge(folder, *args, "--against", "brute.py", *limit, exit_code=1)
        await_headers()
        times.append((run.first(FAILURE), TIME_LIMIT))
    yield waited(measure, "the time limit", times[1:])


def hang(options):
    files = {"mine.cpp": HANGS, "brute.py": SUM, "1.in": "8\n12 40 7 93 55 61 28 74\n"}
    args = ("shrink", "mine.cpp", "1.in", "--format", "N; A[N]", "--where", "1 <= N, A <= 100")
    return in_time_limits("a WA whose smaller inputs hang", files, args, options.repeats)


def table(options):
    where = "1 <= T <= 10^5; 1 <= N <= 2*10^5; 1 <= A <= 10^6; sum(N) <= 2*10^5"
    args = ("stress", "mine.cpp", "--format", "T; [T] { N; A[N] }", "--where", where)
    files = {"mine.cpp": CLEARS, "brute.py": DISTINCT}
    return in_time_limits("a table cleared for each test case", files, args, options.repeats)


def default_pass(options):
    def timed(judge, is_whole, *more):
        with workspace() as folder:
            files = [] if is_whole else [submission("bfs.cpp", folder / f"{uuid.uuid4().hex}.cpp")]
            return run_judge(folder, "stress", "14923", *files, *more, judge=judge).seconds

    for measure, is_whole in (("a good C++ file", False), ("`judge stress 14923`", True)):
        judges = [JUDGE, *filter(None, [options.release])]
        for judge in judges:  # for the builds and the headers
            timed(judge, is_whole, "--time", 1)
            await_headers()
        rounds = [[timed(each, is_whole) for each in judges] for _ in range(1 if is_whole else 2)]
        if options.release:
            yield waited(f"a default pass: {measure}", "--release", rounds)
        else:
            yield f"a default pass: {measure}", f"{rounds[-1][0]:.1f} s", "needs --release", ""


def edit(options):
    pairs = []
    with workspace() as folder:
        file = submission("bfs.cpp", folder / "mine.cpp")
        text = file.read_text().replace("<iostream>\n#include <queue>", "<bits/stdc++.h>")
        for _ in range(options.repeats + 1):
            file.write_text(f"{text}// {uuid.uuid4()}\n")
            ours = run_judge(folder, "test", "14923", file).first("^OK")
            await_headers()
            pairs.append((ours, seconds("g++", "-O2", "-o", folder / "plain", file)))
        yield waited("an edited C++ file, to its verdict", "`g++ -O2`", pairs[1:])
        yield waited("the same, from a save under `--watch`", "`g++ -O2`", [*saves(file, options)])


def saves(file, options):
    command = [JUDGE, "test", "14923", file, "--watch"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=file.parent, **streams) as judge:
        for _ in range(options.repeats):
            next(line for line in judge.stdout if "watching" in line)
            plain = seconds("g++", "-O2", "-o", file.with_name("plain"), file)
            start = time.perf_counter()
            file.write_text(f"{file.read_text()}// {uuid.uuid4()}\n")
            next(line for line in judge.stdout if line.startswith("OK"))
            yield time.perf_counter() - start, plain
        judge.terminate()


def library(options):
    if options.library is None:
        yield "an unseen library problem, to a first WA", "needs --library", "", ""
        return
    top, pairs = options.library.resolve(), []
    problems = sorted({file.parent for file in top.glob("testcase/boj/*/generator*.cpp")})
    for problem in random.Random(1).sample(problems, options.repeats + 2):
        with workspace() as folder:
            (folder / "mine.py").write_text("print('wrong')\n")
            args = ("stress", problem.name, "mine.py", "--library", top, "--seed", 1)
            ours = run_judge(folder, *args, exit_code=1).first(r"\bWA\b")
            await_headers()
            build = ("g++", "-O2", f"-I{top}/third_party/testlib", "-o", folder / "plain")
            roles = ("correct", "generator", "validator", "checker")
            files = [file for role in roles for file in sorted(problem.glob(f"{role}*.cpp"))[:1]]
            plain = sum(seconds(*build, file) for file in files) if len(pairs) > 1 else 0
            say(f"{problem.name}: {ours:.2f} s")
            pairs.append((ours, plain))
    yield waited("an unseen library problem, to a first WA", "its `g++ -O2` builds", pairs[2:])


def wand(options):
    pairs = []
    for seed in range(2 * options.repeats + 1):
        with workspace() as folder:
            submission("bfs_no_wand_dimension.py", folder / "wrong/mine.py")
            run = run_judge(folder, "stress", "14923", "wrong/mine.py", "--seed", seed, exit_code=1)
        pairs.append((run.first("^Replay"), seconds(*IMPORT_TYPER)))
    yield waited("the shrunk wand counterexample", "`import typer`", pairs[1:])


def loop_rate(folder, solution, duration):
    """The usual shell loop, on every core: a new generator, solution and reference each time."""
    (folder / "gen.py").write_text(MAZE_GENERATOR)
    program = [sys.executable, solution]
    if solution.suffix == ".cpp":
        seconds("g++", "-O2", "-o", folder / "plain", solution)
        program = [folder / "plain"]

    def loop(_):
        start, cases = time.perf_counter(), 0
        while (elapsed := time.perf_counter() - start) < duration:
            cases += 1
            maze = subprocess.check_output([sys.executable, folder / "gen.py", str(cases)])
            assert len({subprocess.check_output(program, input=maze) for _ in range(2)}) == 1
        return cases / elapsed

    with ThreadPoolExecutor(usable_cores()) as threads:
        return sum(threads.map(loop, range(usable_cores())))


def cpu_so_far(judge):
    """Of the judge's own processes, and of all. Its own are those that run the package's code."""
    own = total = 0.0
    for process in (judge, *judge.children(recursive=True)):
        with contextlib.suppress(psutil.Error):
            times = process.cpu_times()
            spent = times.user + times.system
            is_helper = re.search(r"process\.(launcher|pool)", " ".join(process.cmdline()))
            own += spent * bool(process == judge or is_helper)
            total += spent + times.children_user + times.children_system
    return own, total


def own_share(folder, args, duration):
    """In the middle of a search, once the workers are warm."""
    command = [JUDGE, *map(str, args), "--time", str(duration + 3)]
    with subprocess.Popen(command, cwd=folder, **QUIET) as process:
        time.sleep(2)
        own_before, before = cpu_so_far(psutil.Process(process.pid))
        time.sleep(duration)
        own, total = cpu_so_far(psutil.Process(process.pid))
    return own - own_before, total - before


def rate(options):
    for language, suffix in (("Python", ".py"), ("C++", ".cpp")):
        with workspace() as folder:
            solution, reference = (
                submission(f"bfs{suffix}", folder / role / f"main{suffix}")
                for role in ("solution", "reference")
            )
            args = ["stress", "14923", solution, "--against", reference, "--stage", "small"]
            args += ["--seed", 1, "--json"]
            run_judge(folder, *args, "--cases", 200)
            await_headers()
            before = loop_rate(folder, solution, options.seconds / 4)
            run = run_judge(folder, *args, "--time", options.seconds)
            loop = (before + loop_rate(folder, solution, options.seconds / 4)) / 2
            own, total = own_share(folder, args, options.seconds / 2)
        ours = run.json["cases"] / run.seconds
        baseline = f"loops of new processes: {loop:.0f}"
        yield f"cases a second, {language}", f"{ours:,.0f}", baseline, f"{ours / loop:.0f}"
        measure = f"the judge's own CPU time, {language}"
        yield measure, f"{own:.1f} s", f"with the programs': {total:.1f} s", f"{own / total:.2f}"


def start_up(options):
    pairs = [(seconds(JUDGE, "--help"), seconds(*IMPORT_TYPER)) for _ in range(8 * options.repeats)]
    yield waited("`judge --help`", "`import typer`", pairs)


def main():
    parts = {"real": real, "hang": hang, "table": table, "edit": edit, "library": library}
    parts |= {"wand": wand, "pass": default_pass, "rate": rate, "help": start_up}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", action="append", choices=parts, help="default: all")
    parser.add_argument("--library", type=Path, help="a checkout of testcase.ac")
    parser.add_argument("--pairs", type=Path, help="a folder of tasks; see `real`")
    parser.add_argument("--release", type=Path, help="the `judge` command of another release")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=10, help="of each search")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    rows = []
    with workspace() as cache:
        os.environ["JUDGE_CACHE"] = str(cache)
        for name in options.only or parts:
            for row in parts[name](options):
                say(", ".join(row))
                rows.append(row)
    print_table(["measure", "judge", "baseline", "ratio"], rows)
    print_machine()


if __name__ == "__main__":
    main()
