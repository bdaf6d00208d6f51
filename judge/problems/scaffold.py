"""The files of a new problem."""

import itertools
import json
import os
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from judge.errors import UsageError
from judge.problems.loaders.settings import MAX_MEMORY_MB, MAX_SECONDS, VERSION
from judge.problems.problem import DEFAULT_LIMITS
from judge.problems.workspace import SETTINGS, check_writable, problem_ids, shown
from judge.storage import write_atomically

if TYPE_CHECKING:
    from judge.problems.loaders.companion import Received

_BOJ_URL = re.compile(r"https?://(?:www\.)?acmicpc\.net/problem/([0-9]{1,9})(?:[/?#].*)?")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")

_EXAMPLE_SETTINGS = f'''\
# An example to edit: print the largest sum of a non-empty run of neighbouring numbers.
version = {VERSION}
title = "Largest sum of a run"
time_limit = 1.0    # seconds of CPU time; slower languages get more
memory_limit = 256  # megabytes

# The solution that gives the right answers. If it is too slow for large inputs, also set
# brute_force = true.
reference = "reference.py"

# The input, line by line. `A[N]` is one line of N values, and `[M] u v` is M lines.
format = """
N
A[N]
"""

# The constraints, as the statement gives them. A bound on an array holds for each element.
where = """
1 <= N <= 100000
-1000 <= A <= 1000
"""

# For real numbers, set tolerance = 1e-6. Where several outputs are right, put a checker.py here.
'''
_REFERENCE = """\
# The best run that ends at a number extends the best one before it, or starts afresh. O(N).
input()
numbers = list(map(int, input().split()))
best = ending_here = numbers[0]
for number in numbers[1:]:
    ending_here = max(ending_here + number, number)
    best = max(best, ending_here)
print(best)
"""
_KNOWN_BAD = """\
# The mistake: it allows the empty run, whose sum is 0. The next line declares that it fails.
# judge: expect WA
input()
best = ending_here = 0
for number in map(int, input().split()):
    ending_here = max(ending_here + number, 0)
    best = max(best, ending_here)
print(best)
"""
_STILL_TO_WRITE = """
# `judge test` runs the samples. For `judge stress`, name a solution that gives the right
# answers, and describe the input:
# reference = "brute.py"
# brute_force = true
# format = "N; A[N]"
# where = "1 <= N <= 100000; 1 <= A <= 10^9"
"""
_INTERACTIVE = """
# The problem is interactive, so nothing can be judged until this program exists.
interactor = "interactor.py"
"""


def write_example(workspace: Path, id: str) -> list[Path]:
    """A small problem that runs at once. Returns the files written."""
    if not re.fullmatch(r"\w(?:[\w.-]{0,58}\w)?", id):
        raise UsageError(f"{id!r} cannot be an id: use up to 60 letters and digits, with - or _")
    if id in problem_ids(workspace):
        raise UsageError(f"the problem {id} already exists")
    files = {
        f"solutions/{id}/reference.py": _REFERENCE,
        f"solutions/{id}/allows_empty_run.py": _KNOWN_BAD,
        f"generators/{id}/samples/1.in": "5\n2 -4 3 -1 2\n",
        f"generators/{id}/samples/1.out": "4\n",
        f"generators/{id}/{SETTINGS}": _EXAMPLE_SETTINGS,
    }
    return _write(workspace, files)


def write_received(workspace: Path, received: "Received") -> tuple[str, list[Path]]:
    """A problem with a page's samples and limits, under the first id that is free."""
    taken = problem_ids(workspace)
    title, url = _one_line(received.name), _one_line(received.url)
    name = folder_name(title, url)
    ids = itertools.chain([name], (f"{name}-{n}" for n in itertools.count(2)))
    id = next(i for i in ids if i not in taken and not (workspace / "generators" / i).exists())
    files = {}
    for number, sample in enumerate(received.tests, 1):
        files[f"generators/{id}/samples/{number}.in"] = sample.input
        files[f"generators/{id}/samples/{number}.out"] = sample.output
    seconds = received.timeLimit / 1000 or DEFAULT_LIMITS.seconds
    memory_mb = received.memoryLimit or DEFAULT_LIMITS.memory_mb
    files[f"generators/{id}/{SETTINGS}"] = (
        f"version = {VERSION}\n"
        f"title = {json.dumps(title, ensure_ascii=False)}\n"
        f"url = {json.dumps(url, ensure_ascii=False)}\n"
        f"time_limit = {min(max(seconds, 0.001), MAX_SECONDS)}\n"
        f"memory_limit = {min(max(memory_mb, 1), MAX_MEMORY_MB):.10g}\n"
        f"{_INTERACTIVE if received.interactive else ''}{_STILL_TO_WRITE}"
    )
    written = _write(workspace, files)
    (workspace / "solutions" / id).mkdir(parents=True, exist_ok=True)
    return id, written


def folder_name(title: str, url: str) -> str:
    """An id for a page's problem that is safe as the name of a folder."""
    if boj := _BOJ_URL.fullmatch(url):
        return boj[1]
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", title).lower())
    name = "-".join(words)[:50].rstrip("-") or "problem"
    return f"problem-{name}" if _WINDOWS_DEVICE.fullmatch(name) else name


def _one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text[:500]).split())


def _write(workspace: Path, files: Mapping[str, str]) -> list[Path]:
    """In order, so problem.toml goes last: it is what makes the folder a problem."""
    check_writable(workspace)
    paths = [shown(workspace / name) for name in files]
    for path in paths:
        if os.path.lexists(path):
            raise UsageError(f"{path} already exists")
    for path, text in zip(paths, files.values(), strict=True):
        write_atomically(path, text.encode(errors="replace"))  # JSON allows half a surrogate pair
    return paths
