"""Whether passes are earned and accusations hold.

slow: planted mistakes against references that are slow in some way, with default options.
promises: generators that keep a promise, with a validator that the judge does not see.
"""

import argparse
import json
import subprocess
import sys
import time
import tomllib
from pathlib import Path

from driving import JUDGE, print_machine, print_table, say, workspace

HERE = Path(__file__).parent
# The same inputs, from a program whose random draws cannot be steered, as if it were C++.
OPAQUE = """import random, sys
for name in ("random", "_randbelow"):
    setattr(random.Random, name, getattr(random.Random.__base__, name, None) or {below})
random.random, random.getrandbits = random._inst.random, random._inst.getrandbits
"""


def stress(folder, seed, *args):
    command = [JUDGE, "stress", *args, "--seed", str(seed), "--json"]
    began = time.monotonic()
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    report = json.loads(done.stdout)
    result = report["results"][0] if "results" in report else {"verdict": report["error"][:60]}
    return result, time.monotonic() - began


def slow_row(problem, seed):
    with workspace() as folder:
        wrong = "wrong" + problem["wrong_suffix"]
        (folder / wrong).write_text(problem["wrong"])
        (folder / "reference.py").write_text(problem["reference"])
        described = ("--format", problem["format"], "--where", problem["where"])
        result, seconds = stress(folder, seed, wrong, "--against", "reference.py", *described)
    failure = result.get("failure") or {"stage": "", "input": ""}
    values = len(failure["input"].split())
    return [problem["kind"], result["verdict"], failure["stage"], values, f"{seconds:.0f}"]


def promise_row(problem, seed, opaque):
    with workspace() as folder:
        for name in ("generator", "reference", "wrong", "corrected"):
            (folder / f"{name}.py").write_text(problem[name])
        if opaque:
            below = "random.Random._randbelow_with_getrandbits"
            (folder / "generator.py").write_text(OPAQUE.format(below=below) + problem["generator"])
        given = ("--against", "reference.py", "--gen", "generator.py", "--cases", "100")
        wrong, seconds = stress(folder, seed, "wrong.py", *given)
        corrected, _ = stress(folder, seed, "corrected.py", *given)
    input = (wrong.get("failure") or {}).get("input", "")
    check = [sys.executable, "-c", problem["validator"]]
    legal = subprocess.run(check, input=input, capture_output=True, text=True).returncode == 0
    shown = "yes" if legal else f"NO: {input!r}"
    return [wrong["verdict"], len(input.split()), shown, corrected["verdict"], f"{seconds:.0f}"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["slow", "promises"])
    parser.add_argument("names", nargs="*")
    parser.add_argument("--file", type=Path, help="other problems, in the same form")
    parser.add_argument("--opaque", action="store_true", help="hide the generator's draws")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    is_slow = args.what == "slow"
    file = args.file or HERE / ("slow_references.toml" if is_slow else "promises.toml")
    rows = []
    for name, problem in tomllib.loads(file.read_text(encoding="utf-8")).items():
        if not args.names or name in args.names:
            seed = args.seed
            row = slow_row(problem, seed) if is_slow else promise_row(problem, seed, args.opaque)
            rows.append([name, *row])
            say(" ".join(map(str, rows[-1])))
    print_machine()
    columns = "kind verdict stage values" if is_slow else "verdict values legal corrected"
    print_table(["problem", *columns.split(), "seconds"], rows)


if __name__ == "__main__":
    main()
