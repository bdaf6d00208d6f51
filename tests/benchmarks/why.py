"""How often --why names the faulty line, and whether its edits hold: `why.py FOLDER RESULTS`.

Each pair is a folder with statement.md, wrong.EXT and right.EXT. lines.txt may number the faulty
lines; otherwise they are those that the fix changes, or the two between which it adds code. Pairs
are drawn at random until --count are caught, leaving out tasks that allow several answers. RESULTS
gets a file for each pair, so a stopped run goes on from where it was.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import time
from difflib import SequenceMatcher
from pathlib import Path
from random import Random

from driving import JUDGE, print_machine, print_table, say, workspace

from judge.describe.statement.read import read_statement

FIRST_SEARCH = "--seed 1 --stage samples --stage tiny --stage small --time 3 --why"
SECOND_SEARCH = "--seed 1000 --stage tiny --stage small --stage guided --stage large --time"


def drawn(folder):
    pairs = sorted(folder.iterdir())
    for pair in Random(1).sample(pairs, len(pairs)):
        if not read_statement((pair / "statement.md").read_text(encoding="utf-8")).many_answers:
            yield pair


def program(pair, name):
    return next(pair.glob(f"{name}.*"))


def faulty_lines(pair):
    if (marked := pair / "lines.txt").exists():
        return {*map(int, marked.read_text().split())}
    wrong, right = (
        {k: b"".join(line.split()) for k, line in enumerate(lines, 1) if line.strip()}
        for lines in (program(pair, name).read_bytes().split(b"\n") for name in ("wrong", "right"))
    )
    numbers, faulty = [*wrong], set()
    matcher = SequenceMatcher(None, [*wrong.values()], [*right.values()], autojunk=False)
    for change, start, end, *_ in matcher.get_opcodes():
        if change != "equal":
            faulty.update(numbers[start:end] or numbers[max(start - 1, 0) : start + 1])
    return faulty


def stress(judge, pair, text, options):
    """The failure, and the seconds from its counterexample's file to the end of the run."""
    wrong, right = program(pair, "wrong"), program(pair, "right")
    with workspace() as folder:
        (folder / wrong.name).write_bytes(text)
        for file in (right, pair / "statement.md"):
            shutil.copy(file, folder)
        command = [judge, "stress", wrong.name, "--against", right.name, *options.split()]
        command += ["--statement", "statement.md", "--jobs", "1", "--json"]
        done = subprocess.run(command, cwd=folder, capture_output=True)
        result = next(iter(json.loads(done.stdout or "{}").get("results", ())), {})
        if not (saved := (result.get("failure") or {}).get("input_file")):
            return None
        seconds = time.time() - (folder / saved).stat().st_mtime
    return {**result["failure"], "verdict": result["verdict"], "seconds": seconds}


def refutations(judge, pair, failure, seconds):
    """For each edit that is shown: what a longer search with more stages finds, if anything."""
    lines = program(pair, "wrong").read_bytes().split(b"\n")
    for each in failure.get("suspects", ()):
        if each["edit"] is not None:
            edited = [*lines[: each["line"] - 1], each["edit"].encode(), *lines[each["line"] :]]
            yield stress(judge, pair, b"\n".join(edited), f"{SECOND_SEARCH} {seconds}")


def measure(pair, args):
    file = args.results / f"{pair.name}.json"
    if file.exists():
        found = json.loads(file.read_text(encoding="utf-8"))
    else:
        found = stress(args.judge, pair, program(pair, "wrong").read_bytes(), FIRST_SEARCH)
    if found and args.second_search and "again" not in found:
        found["again"] = [*refutations(args.judge, pair, found, args.second_search)]
    if found and any(found.get("again", ())) and "fixed" not in found:
        # With a blank line, or it would be taken for the reference itself and not be checked.
        text = program(pair, "right").read_bytes() + b"\n\n"
        found["fixed"] = stress(args.judge, pair, text, f"{SECOND_SEARCH} {args.second_search}")
    file.write_text(json.dumps(found), encoding="utf-8")
    if found is None:
        return None
    faulty, suspects = faulty_lines(pair), found.get("suspects", [])
    row = {
        "rank": next((k for k, each in enumerate(suspects, 1) if each["line"] in faulty), None),
        "edits": sum(each["edit"] is not None for each in suspects),
        "searched": len(found.get("again", ())),
        "refuted": [each["verdict"] for each in found.get("again", ()) if each],
        "fixed gets": (found.get("fixed") or {}).get("verdict"),
        "seconds": round(found["seconds"], 1),
    }
    say(f"{pair.name}: {row}")
    return row


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("results", type=Path)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--second-search", metavar="SECONDS", help="for each edit that is shown")
    parser.add_argument("--judge", type=Path, default=JUDGE, help="another version's command")
    args = parser.parse_args()
    args.results.mkdir(parents=True, exist_ok=True)
    caught = filter(None, (measure(pair, args) for pair in drawn(args.folder)))
    rows = [row for _, row in zip(range(args.count), caught, strict=False)]
    totals = {
        "faults": len(rows),
        "first": sum(each["rank"] == 1 for each in rows),
        "in three": sum(each["rank"] is not None for each in rows),
        "edits": sum(each["edits"] for each in rows),
        "searched again": sum(each["searched"] for each in rows),
        "refuted": sum(len(each["refuted"]) for each in rows),
        "as the fixed one is": sum(each["refuted"].count(each["fixed gets"]) for each in rows),
        "median s": statistics.median(each["seconds"] for each in rows),
    }
    print_machine()
    print_table(totals.keys(), [totals.values()])


if __name__ == "__main__":
    main()
