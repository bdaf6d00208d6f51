"""How judging a folder grows with its size, and what `--cluster local` costs on the same cores.

Of every ten submissions, six are correct Python, one is C++, one is JavaScript and two are wrong.
No two are the same file. Each gets the same cases, so the time should grow linearly. The folders
are judged with an empty cache, builds included; the comparison with the cluster has a full one.
"""

import argparse
import itertools
from pathlib import Path

from driving import MEGABYTE, print_machine, print_table, run_judge, say, submission, workspace

WRONG = "bfs_no_wand_dimension.py"
MIX = [WRONG, "bfs.cpp", "bfs.js", *["bfs.py", "bfs_flat.py", "two_passes.py"] * 2, WRONG]


def judge_folder(count, cases, cache, options, *extra):
    with workspace() as folder:
        variants = list(itertools.islice(itertools.cycle(MIX), count))
        for number, variant in enumerate(variants):
            submission(variant, folder / f"class/{number:03}/main{Path(variant).suffix}")
        args = ["stress", "14923", "class", "--stage", "samples", "--stage", "small", "--json"]
        args += ["--seed", 1, "--cases", cases, "--jobs", options.jobs, *extra]
        env = {"JUDGE_CACHE": str(cache)}
        measured = run_judge(folder, *args, exit_code=1, watch=True, env=env)
    verdicts = sorted(result["verdict"] for result in measured.json["results"])
    assert verdicts == sorted("WA" if each == WRONG else "AC" for each in variants), verdicts
    return measured


def growth(options):
    rows = []
    for count in options.counts:
        say(f"{count} submissions")
        with workspace() as cache:
            run = judge_folder(count, options.cases, cache, options)
        rows.append([count, f"{run.seconds:.1f}", f"{run.seconds / count:.2f}", run.processes])
        rows[-1] += [f"{size / MEGABYTE:.0f}" for size in (run.own_bytes, run.all_bytes)]
    headers = ["submissions", "seconds", "seconds each", "most processes"]
    print_table([*headers, "judge and its jobs, MB", "with the solutions, MB"], rows)


def overhead(options):
    count, cases = min(options.counts), options.cluster_cases
    with workspace() as cache:
        say("filling the cache")
        judge_folder(count, options.cases, cache, options)
        say("local jobs")
        local = judge_folder(count, cases, cache, options).seconds
        say("cluster")
        cluster = judge_folder(count, cases, cache, options, "--cluster", "local").seconds
    headers = ["submissions", "cases", "local jobs, s", "--cluster local, s", "overhead"]
    row = [count, f"{cases:,}", f"{local:.1f}", f"{cluster:.1f}", f"{cluster / local - 1:+.0%}"]
    print_table(headers, [row])


def main():
    parts = {"growth": growth, "overhead": overhead}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=parts, help="default: both")
    parser.add_argument("--counts", type=int, nargs="+", default=[20, 200])
    parser.add_argument("--cases", type=int, default=500)
    parser.add_argument("--cluster-cases", type=int, default=5000)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    for name in options.only or parts:
        parts[name](options)
    print(f"{options.jobs} jobs. ", end="")
    print_machine()


if __name__ == "__main__":
    main()
