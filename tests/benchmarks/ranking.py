"""Whether `judge bench` ranks and classifies planted programs rightly on this machine.

Ranking: in 20 trials, two copies of one program share a rank at least 19 times, and a program
with 1.5 times the work ranks below both at least 19 times.
Growth: linear, quadratic and exponential programs are recognised, the exponents within 0.25.
"""

import argparse
import sys

from driving import print_machine, print_table, run_judge, say, workspace

SETTINGS = """\
version = 1
time_limit = 1.0
memory_limit = 256
reference = "echo.py"
format = "N"
where = "1 <= N <= 4000"
"""
FAMILIES = """\
MIN_SIZE, MAX_SIZE = 1, 4000
def plain(size):
    return f"{size}\\n"
FAMILIES = [plain]
"""
PROGRAM = """\
# {name}
def main():
    n, total = int(input()), 0
    for step in range({steps}):
        total = (total + step) & 255
    print(n)
main()
"""
RANKED = {"one.py": "400 * n", "copy.py": "400 * n", "more.py": "600 * n"}
GROWING = {"linear.py": "1500 * n", "quadratic.py": "n * n // 3", "exponential.py": "2**n"}
EXPONENTS = {"linear.py": 1, "quadratic.py": 2, "exponential.py": None}


def plant(folder):
    files = {
        "generators/planted/problem.toml": SETTINGS,
        "generators/planted/worst.py": FAMILIES,
        "solutions/planted/echo.py": "print(input())\n",
    }
    for name, steps in (RANKED | GROWING).items():
        note = "judge: expect TLE" if name == "exponential.py" else name
        files[name] = PROGRAM.format(name=note, steps=steps)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def bench(folder, names, *options):
    call = ["bench", "planted", *names, "--full", "--time-limit", 1, "--json", *options]
    return {result["solution"]: result for result in run_judge(folder, *call).json["results"]}


def check_ranking(folder, trials, seconds):
    shared = lower = 0
    for trial in range(trials):
        results = bench(folder, RANKED, "--time", seconds, "--seed", trial)
        one, copy, more = (results[name]["rank"] for name in RANKED)
        shared += one == copy
        lower += more > max(one, copy)
        times = ", ".join(f"{results[name]['cpu_seconds']:.3f}" for name in RANKED)
        rounds = len(results["one.py"]["families"]["plain"])
        say(f"trial {trial + 1}: ranks {one}, {copy}, {more}; {times} s; {rounds} rounds")
    rows = [("two copies share a rank", shared), ("1.5× the work ranks lower", lower)]
    print_table(["ranking", "trials"], [(claim, f"{count} of {trials}") for claim, count in rows])
    return min(shared, lower) >= 0.95 * trials


def check_growth(folder):
    results = bench(folder, GROWING, "--scale", "--time", 15)
    rows = []
    for name, wanted in EXPONENTS.items():
        growth = results[name]["growth"]
        if wanted is None:
            right, found = growth["kind"] == "exponential", growth["kind"]
        elif growth["kind"] == "power":
            right, found = abs(growth["exponent"] - wanted) <= 0.25, f"n^{growth['exponent']:.2f}"
        else:
            right, found = False, growth["kind"]
        rows.append((name, found, "yes" if right else "NO"))
    print_table(["growth", "found", "right"], rows)
    return all(right == "yes" for _, _, right in rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=7, help="the budget of one trial")
    options = parser.parse_args()
    print_machine()
    with workspace() as folder:
        plant(folder)
        passed = [check_ranking(folder, options.trials, options.seconds), check_growth(folder)]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
