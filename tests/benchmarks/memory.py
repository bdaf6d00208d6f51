"""Whether the memory of the judge and its jobs grows with the number of cases."""

import argparse

from driving import MEGABYTE, print_machine, print_table, run_judge, workspace

SUM = "input()\nprint(sum(map(int, input().split())))\n"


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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=100_000, help="of the larger run")
    print_table(["measure", "result"], [*memory(parser.parse_args())])
    print_machine()


if __name__ == "__main__":
    main()
