"""A user's folder, in which the real command is run."""

import json
import shlex
import subprocess
import sys
import threading
from contextlib import contextmanager

from tests.cli.preloaded import run_preloaded

JUDGE = [sys.executable, "-m", "judge"]
RIGHT = "input()\nprint(max(map(int, input().split())))\n"
WRONG = "input()\nprint(max(0, *map(int, input().split())))\n"
FORMAT = "--format 'N; A[N]' --where '1 <= N <= 9; -9 <= A <= 9'"
QUICK = "--stage tiny --cases 20 --seed 1 --jobs 1"
LARGEST = {
    "generators/largest/problem.toml": (
        'version = 1\nreference = "right.py"\n'
        'format = "N; A[N]"\nwhere = "1 <= N <= 9; -9 <= A <= 9"\n'
    ),
    "generators/largest/samples/1.in": "2\n1 5\n",
    "generators/largest/samples/1.out": "5\n",
    "solutions/largest/right.py": RIGHT,
    "wrong.py": WRONG,
}


class Desk:
    def __init__(self, folder):
        self.folder = folder

    def write(self, files):
        for name, content in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def run(self, line, code=0, **options):
        options, words = {"cwd": self.folder, **options}, shlex.split(line)
        if options.keys() <= {"cwd", "input", "early"}:
            done = run_preloaded(words, **options)
        else:
            options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
            done = subprocess.run([*JUDGE, *words], encoding="utf-8", timeout=120, **options)
        assert "Traceback" not in done.stderr or code == 3 or line.startswith("run "), done.stderr
        codes = code if isinstance(code, tuple) else (code,)
        assert done.returncode in codes, f"{done.stdout}\n{done.stderr}"
        return done

    def json(self, line, code=0, **options):
        return json.loads(self.run(f"{line} --json", code, **options).stdout)

    def replay(self, result, code=1, **options):
        """Run a result's replay command, and require the same failure from that one input."""
        failure = result["failure"]
        report = self.json(failure["replay"].removeprefix("judge "), code, **options)
        (again,) = report["results"]
        assert again["verdict"] == result["verdict"]
        assert report["cases"] == (result["verdict"] != "CE")
        for key in ("input", "output", "expected_output"):
            assert again["failure"][key] == failure[key]
        return again

    @contextmanager
    def start(self, line):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        with subprocess.Popen([*JUDGE, *shlex.split(line)], cwd=self.folder, **pipes) as process:
            bound = threading.Timer(120, process.kill)
            bound.start()
            try:
                yield process
            finally:
                bound.cancel()
                process.kill()


def read_until(stream, text):
    for line in stream:
        if text in line:
            return line
    raise AssertionError(f"the output ended without {text!r}")


def verdicts(report):
    return {result["solution"]: result["verdict"] for result in report["results"]}
