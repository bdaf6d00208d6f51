"""How many real wrong submissions an exported test set breaks: `export.py FOLDER`.

Each task is a folder with statement.md, a right solution named right.*, and wrong ones in wrong/.
One set is exported from the statement and the right solution alone. A second is given every other
wrong solution, and must break those. A task with several right outputs may have a checker.py,
which the first export does not get.
"""

import argparse
import json
import shutil
import subprocess
import time
from pathlib import Path

from driving import JUDGE, print_machine, print_table, say, workspace


def judge(folder, *args):
    command = [JUDGE, *args, "--statement", "statement.md", "--json"]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    report = json.loads(done.stdout)
    if done.returncode > 1:
        say(done.stderr)
    return report


def checker(folder):
    return ["--checker", "checker.py"] if (folder / "checker.py").exists() else []


def broken(folder, tests, files):
    """How many fail a test in the folder as written. What a self-check finds does not count."""
    if not (folder / tests).exists():
        return 0
    results = judge(folder, "test", *files, "--tests", tests, *checker(folder)).get("results", ())
    failures = (each["failure"] for each in results if each["failure"])
    return sum(f["stage"] == "samples" and f["expected_output"] is not None for f in failures)


def measure(task, options):
    with workspace() as folder:
        shutil.copytree(task, folder, dirs_exist_ok=True)
        wrong = sorted(f"wrong/{each.name}" for each in (folder / "wrong").iterdir())
        options = ["--against", next(folder.glob("right.*")).name, *options]
        began = time.monotonic()
        alone = judge(folder, "export", "--to", "alone", *options)
        seconds, given = time.monotonic() - began, wrong[::2]
        judge(folder, "export", *given, "--to", "given", *options, *checker(folder))
        counts = [broken(folder, "alone", wrong), len(wrong)]
        counts += [broken(folder, "given", given), len(given)]
    return counts, seconds, bool(alone.get("unread"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", default="20", help="tests in a set")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--jobs", default="1")
    arguments, rows, totals = parser.parse_args(), [], [0] * 4
    options = ["--count", arguments.count, "--seed", arguments.seed, "--jobs", arguments.jobs]
    for task in sorted(arguments.folder.iterdir()):
        counts, seconds, is_in_doubt = measure(task, options)
        totals = [total + count for total, count in zip(totals, counts, strict=True)]
        legal = "not known" if is_in_doubt else "yes"
        rows.append([task.name, *shares(counts), f"{seconds:.0f} s", legal])
        say(", ".join(rows[-1]))
    print_machine()
    headers = ["task", "broken, none given", "broken of those given", "export took", "legal"]
    print_table(headers, [*rows, ["all", *shares(totals), "", ""]])


def shares(counts):
    return [f"{counts[0]} of {counts[1]}", f"{counts[2]} of {counts[3]}"]


if __name__ == "__main__":
    main()
