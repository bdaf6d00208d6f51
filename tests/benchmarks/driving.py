"""What the speed benchmarks share: running the real command and watching what it costs."""

import contextlib
import json
import os
import platform
import re
import subprocess
import sys
import sysconfig
import tempfile
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path

import psutil
from tabulate import tabulate

MAZES = Path(__file__).resolve().parents[2] / "solutions" / "14923"
JUDGE = Path(sysconfig.get_path("scripts"), "judge")
MEGABYTE = 1 << 20


@dataclass
class Measured:
    seconds: float = 0.0
    exit_code: int = 0
    lines: list = field(default_factory=list)  # of stdout, each after the time when it came
    processes: int = 0  # the most alive at once
    own_bytes: int = 0  # peak resident memory of the judge and its jobs, without the solutions
    all_bytes: int = 0

    @property
    def json(self):
        return json.loads("".join(line for _, line in self.lines))

    def has(self, pattern):
        return any(re.search(pattern, line) for _, line in self.lines)

    def first(self, pattern):
        """When a line that matches was printed."""
        times = [when for when, line in self.lines if re.search(pattern, line)]
        if not times:
            sys.exit(f"judge printed no line that matches {pattern}")
        return times[0]


@contextlib.contextmanager
def workspace():
    """An empty workspace, with no saved case."""
    with tempfile.TemporaryDirectory(prefix="benchmark-") as folder:
        Path(folder, ".judge").mkdir()
        yield Path(folder)


def submission(variant, path):
    """Copy a bundled variant as a user's file: it declares no verdict and equals no other file."""
    text = re.sub(r"judge: expect.*", "", (MAZES / variant).read_text(encoding="utf-8"))
    comment = "#" if path.suffix == ".py" else "//"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"{text}{comment} {path.parent.name}/{path.name}\n", encoding="utf-8")
    return path


def run_judge(folder, *args, exit_code=0, watch=False, env=None, judge=JUDGE):
    """With `exit_code` None, any will do."""
    measured = Measured()
    start = time.perf_counter()
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8") as errors,
        subprocess.Popen(
            [judge, *map(str, args)],
            cwd=folder,
            env=os.environ | (env or {}),
            stdout=subprocess.PIPE,
            stderr=errors,
            encoding="utf-8",
        ) as process,
    ):
        if watch:
            threading.Thread(target=_watch, args=(process, measured), daemon=True).start()
        measured.lines = [(time.perf_counter() - start, line) for line in process.stdout]
        process.wait()
        measured.seconds = time.perf_counter() - start
        measured.exit_code = process.returncode
        if exit_code not in (None, process.returncode):
            errors.seek(0)
            output = "".join(line for _, line in measured.lines[-40:]) + errors.read()[-3000:]
            sys.exit(f"{output}\n{process.args} ended with {process.returncode}, not {exit_code}")
    return measured


def _watch(process, measured):
    root = psutil.Process(process.pid)
    while process.returncode is None:
        with contextlib.suppress(psutil.Error):
            sizes = {}
            for each in (root, *root.children(recursive=True)):
                with contextlib.suppress(psutil.Error):
                    own = each == root or "judge.process.pool" in " ".join(each.cmdline())
                    sizes[each] = own, each.memory_info().rss
            own_bytes = sum(size for own, size in sizes.values() if own)
            measured.processes = max(measured.processes, len(sizes))
            measured.own_bytes = max(measured.own_bytes, own_bytes)
            measured.all_bytes = max(measured.all_bytes, sum(size for _, size in sizes.values()))
        time.sleep(0.2)


def say(text):
    print(text, file=sys.stderr, flush=True)


def print_table(headers, rows):
    print(tabulate(rows, headers, tablefmt="github", disable_numparse=True), end="\n\n", flush=True)


def print_machine():
    system = f"{platform.system()} {platform.machine()}"
    print(f"{system}, {os.cpu_count()} cores, Python {platform.python_version()}")
