"""How often --why names the faulty line of a real wrong submission, and whether its edits hold.

It needs a checkout of appmlk/ConDefects. condefects.json lists the submissions, each with a
model-written description of its task's input.
"""

import argparse
import json
import re
import shutil
import statistics
import subprocess
import time
from pathlib import Path

from driving import JUDGE, print_machine, print_table, say, workspace

SUFFIXES = {"Python": ".py", "Java": ".java"}


def stress(folder, pair, file, *more):
    """The first result, and the seconds from the counterexample's file to the end of the run."""
    options = ["--against", "reference" + file.suffix, "--format", pair["format"]]
    options += ["--where", pair["where"], *more, "--json"]
    options += ["--tolerance", str(pair["tolerance"])] if pair["tolerance"] else []
    shutil.rmtree(folder / ".judge")
    (folder / ".judge").mkdir()
    done = subprocess.run([JUDGE, "stress", file.name, *options], cwd=folder, capture_output=True)
    result = json.loads(done.stdout).get("results", [{}])[0]
    saved = (result.get("failure") or {}).get("input_file")
    return result, time.time() - (folder / saved).stat().st_mtime if saved else None


def measure(checkout, pair, second_search):
    origin = checkout / "Code" / pair["task"] / pair["language"] / pair["id"]
    faulty = [*map(int, re.findall(r"\d+", (origin / "faultLocation.txt").read_text()))]
    suffix = SUFFIXES[pair["language"]]
    with workspace() as folder:
        file = Path(shutil.copy(origin / f"faultyVersion{suffix}", folder / f"mine{suffix}"))
        shutil.copy(origin / f"correctVersion{suffix}", folder / f"reference{suffix}")
        result, seconds = stress(folder, pair, file, "--seed", "1", "--why")
        suspects = (result.get("failure") or {}).get("suspects", [])
        edits = [each for each in suspects if each["edit"] is not None]
        lines, refuted = file.read_text(encoding="utf-8").split("\n"), []
        for each in edits if second_search else ():
            edited = [*lines[: each["line"] - 1], each["edit"], *lines[each["line"] :]]
            file.write_text("\n".join(edited), encoding="utf-8")
            again, _ = stress(folder, pair, file, "--seed", "1000", *second_search)
            refuted += [again["verdict"]] if again.get("failure") else []
    rank = next((k for k, each in enumerate(suspects, 1) if each["line"] in faulty), None)
    found = {"rank": rank, "edits": len(edits), "refuted": refuted, "seconds": seconds}
    say(json.dumps({"id": pair["id"], "task": pair["task"], **found}))
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--set", choices=["held-out", "tuning"], default="held-out")
    parser.add_argument("--language", choices=SUFFIXES, action="append")
    parser.add_argument("--second-search", metavar="SECONDS", help="for each edit that is shown")
    args = parser.parse_args()
    pairs = json.loads(Path(__file__).with_name("condefects.json").read_text())[args.set]
    second_search = ["--time", args.second_search] if args.second_search else []
    rows = []
    for language in args.language or SUFFIXES:
        some = [pair for pair in pairs if pair["language"] == language]
        found = [measure(args.checkout, pair, second_search) for pair in some]
        rows.append(
            [
                language,
                len(found),
                sum(each["rank"] == 1 for each in found),
                sum(each["rank"] is not None for each in found),
                sum(each["edits"] for each in found),
                sum(len(each["refuted"]) for each in found) if second_search else "-",
                f"{statistics.median(each['seconds'] for each in found if each['seconds']):.1f}",
            ]
        )
    print_machine()
    print_table(["", "faults", "first", "in three", "edits", "refuted", "median s"], rows)


if __name__ == "__main__":
    main()
