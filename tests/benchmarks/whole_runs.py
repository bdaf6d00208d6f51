"""How long whole runs take, and whether the judge's memory grows with the number of cases.

again    a second `judge stress 14923` of all variants
cpp      a full stress of one good C++ file, its build included
memory   peak memory of the judge and its jobs at two numbers of cases
"""

import argparse
import uuid

from driving import (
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
    parts = {"again": again, "cpp": cpp, "memory": memory}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", action="append", choices=parts, help="default: all")
    parser.add_argument("--cases", type=int, default=100_000, help="the larger run of `memory`")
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
