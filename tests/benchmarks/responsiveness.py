"""How long the user waits, and whether the judge's memory grows with the number of cases.

first    from start to the shrunk counterexample of a wrong Python file, with no saved case
again    a second `judge stress 14923` of all variants
cpp      a full stress of one good C++ file, its build included
help     `judge --help` beside importing Typer
memory   peak memory of the judge and its jobs at two numbers of cases
"""

import argparse
import subprocess
import sys
import time
import uuid
from statistics import median

from driving import (
    JUDGE,
    MEGABYTE,
    print_machine,
    print_table,
    run_judge,
    say,
    submission,
    workspace,
)

WRONG = "bfs_no_wand_dimension"
SUM = "input()\nprint(sum(map(int, input().split())))\n"


def first(options):
    shown, ended = [], []
    for seed in range(options.seeds + 1):
        with workspace() as folder:
            submission(f"{WRONG}.py", folder / "wrong/mine.py")
            run = run_judge(folder, "stress", "14923", "wrong/mine.py", "--seed", seed, exit_code=1)
        if seed:  # the first run fills the cache
            shown.append(run.first(r"\bWA\b"))
            ended.append(run.seconds)
    spread = f"{min(shown):.2f} to {max(shown):.2f}"
    yield f"shrunk counterexample, median of {len(shown)}", f"{median(shown):.2f} s ({spread})"
    yield "the same command's exit", f"{median(ended):.2f} s"


def again(options):
    with workspace() as folder:
        if not options.cached:
            yield "all variants, first run", f"{run_judge(folder, 'stress', '14923').seconds:.1f} s"
        run = run_judge(folder, "stress", "14923")
    yield "all variants, second run", f"{run.seconds:.1f} s"
    yield "its wand counterexample", f"{run.first(rf'WA.*{WRONG}|{WRONG}.*WA'):.1f} s"


def cpp(options):
    with workspace() as folder:
        # A new name makes a new text, which the build cache has not seen.
        file = submission("bfs.cpp", folder / f"{uuid.uuid4().hex}.cpp")
        yield "one good C++ file", f"{run_judge(folder, 'stress', '14923', file).seconds:.1f} s"


def start_up(options):
    def seconds(*command):
        start = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start

    pairs = [
        (seconds(JUDGE, "--help"), seconds(sys.executable, "-c", "import typer"))
        for _ in range(2 * options.seeds + 1)
    ]
    ours, theirs = map(median, zip(*pairs, strict=True))
    yield "`judge --help`", f"{ours * 1000:.0f} ms"
    yield '`python -c "import typer"`', f"{theirs * 1000:.0f} ms (ratio {ours / theirs:.2f})"


def memory(options):
    """A sum is the cheapest problem to run, and nearly all of its answers differ."""
    peaks = []
    for cases in (options.cases // 10, options.cases):
        with workspace() as folder:
            (folder / "reference.py").write_text(SUM)
            (folder / "mine.py").write_text(f"{SUM}# another file\n")
            args = ["stress", "mine.py", "--against", "reference.py", "--format", "N; A[N]"]
            args += ["--where", "1 <= N <= 100000; 1 <= A <= 10**9", "--stage", "small"]
            run = run_judge(folder, *args, "--seed", 1, "--cases", cases, "--json", watch=True)
        peaks.append((run.json["cases"], run.own_bytes))
        yield f"memory at {run.json['cases']:,} cases", f"{run.own_bytes / MEGABYTE:.1f} MB"
    (few, low), (many, high) = peaks
    yield "growth", f"{(high - low) / (many - few):.1f} bytes a case"


def main():
    parts = {"first": first, "again": again, "cpp": cpp, "help": start_up, "memory": memory}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", action="append", choices=parts, help="default: all")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--cases", type=int, default=1_000_000, help="the larger run of `memory`")
    parser.add_argument(
        "--cached", action="store_true", help="the cache is full: skip the first run of `again`"
    )
    options = parser.parse_args()
    rows = []
    for name in options.only or parts:
        for row in parts[name](options):
            say(": ".join(row))
            rows.append(row)
    print_table(["measure", "result"], rows)
    print_machine()


if __name__ == "__main__":
    main()
