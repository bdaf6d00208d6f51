"""The files of a new problem."""

import itertools
import json
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from judge.checkers.checktestdata import ScriptValidator
from judge.checkers.kinds import Tool
from judge.checkers.stand_in import TESTLIB, uses_stand_in
from judge.errors import UsageError
from judge.problems.case_files import case_bytes
from judge.problems.loaders.library import boj_number
from judge.problems.loaders.settings import MAX_MEMORY_MB, MAX_SECONDS, VERSION
from judge.problems.problem import DEFAULT_LIMITS, Problem
from judge.problems.workspace import SETTINGS, check_writable, problem_ids, shown
from judge.programs.sites.profiles import companion_seconds
from judge.programs.sources import MIRROR, Source
from judge.storage import write_atomically
from judge.values import replace

if TYPE_CHECKING:
    from judge.problems.assemble import Assembled
    from judge.problems.loaders.companion import Received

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
# answers, and describe the input. A BOJ problem gets both from the library, if you have it.
# reference = "brute.py"
# brute_force = true
# format = "N; A[N]"
# where = "1 <= N <= 100000; 1 <= A <= 10^9"
"""
_NO_REFERENCE = """
# For `judge stress`, pass --against FILE, or name a file in solutions/{id}/ that gives the
# right answers:
# reference = "brute.py"
# brute_force = true
"""
_INTERACTIVE = """
# The problem is interactive, so nothing can be judged until this program exists.
interactor = "interactor.py"
"""


def check_new_id(workspace: Path, id: str) -> None:
    if not re.fullmatch(r"\w(?:[\w.-]{0,58}\w)?", id):
        raise UsageError(f"{id!r} cannot be an id: use up to 60 letters and digits, with - or _")
    if id in problem_ids(workspace):
        raise UsageError(f"the problem {id} already exists")


def write_example(workspace: Path, id: str) -> list[Path]:
    """A small problem that runs at once. Returns the files written."""
    check_new_id(workspace, id)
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
    title, url = _one_line(received.name), _one_line(received.url)
    id = _free_id(workspace, folder_name(title, url))
    seconds = companion_seconds(url, received.timeLimit) or DEFAULT_LIMITS.seconds
    memory_mb = received.memoryLimit or DEFAULT_LIMITS.memory_mb
    files = {"input_file": received.files.input, "output_file": received.files.output}
    file_keys = "".join(f'{key} = "{name}"\n' for key, name in files.items() if name)
    settings = (
        f"version = {VERSION}\n"
        f"title = {json.dumps(title, ensure_ascii=False)}\n"
        f"url = {json.dumps(url, ensure_ascii=False)}\n"
        f"time_limit = {min(max(seconds, 0.001), MAX_SECONDS)}\n"
        f"memory_limit = {min(max(memory_mb, 1), MAX_MEMORY_MB):.10g}\n"
        f"{file_keys}{_INTERACTIVE if received.interactive else ''}{_STILL_TO_WRITE}"
    )
    samples = ((each.input, each.output) for each in received.tests)
    return id, _write_problem(workspace, id, samples, settings)


def write_described(
    workspace: Path, id: str | None, assembled: "Assembled"
) -> tuple[str, list[Path]]:
    """The problem of a statement or a description. With no id, it is named after its title."""
    from judge.problems.description_file import description_text

    problem = assembled.problem
    if id is None:
        id = _free_id(workspace, folder_name(_one_line(problem.title), ""))
    settings = description_text(assembled, with_samples=False) + _NO_REFERENCE.format(id=id)
    return id, _write_problem(workspace, id, _sample_texts(problem), settings)


def write_adopted(workspace: Path, id: str, assembled: "Assembled") -> list[Path]:
    """A problem with a copy of every program that the options of a run have named."""
    from judge.problems.description_file import description_text

    problem, files, keys = assembled.problem, dict[str, str](), dict[str, object]()

    def copy(source: Source, folder: str = "generators", name: str = "") -> str:
        name = name or source.path.name
        while files.setdefault(f"{folder}/{id}/{name}", source.text) != source.text:
            name = f"_{name}"
        for other, content in source.companions:
            if not other.startswith(MIRROR) and (other != TESTLIB or not uses_stand_in(source)):
                files.setdefault(f"{folder}/{id}/{other}", content.decode(errors="replace"))
        return name

    for solution in problem.solutions:
        copy(solution.source, "solutions")
    if problem.reference:
        keys |= {
            "reference": copy(problem.reference, "solutions"),
            "brute_force": problem.brute_force,
        }
    tools = {"checker": problem.checker, "interactor": problem.interactor}
    for role, tool in {**tools, "validator": next(iter(problem.validators), None)}.items():
        if isinstance(tool, ScriptValidator):
            tool = replace(tool, source=replace(tool.source, text=tool.script, companions=()))
        keys |= {role: copy(tool.source)} if isinstance(tool, Tool) else {}
    is_cph = isinstance(problem.checker, Tool) and problem.checker.protocol == "cph"
    keys["protocol"] = "cph" if is_cph else assembled.flags.protocol  # no source shows this one
    keys["generators"] = [*map(copy, problem.generators)]
    for name, hook in (("worst.py", problem.families), ("draw.py", problem.drawing)):
        files |= {f"generators/{id}/{name}": hook.text} if hook else {}
    settings = description_text(assembled, with_samples=False, **keys)
    return _write_problem(workspace, id, _sample_texts(problem), settings, files)


def _sample_texts(problem: Problem) -> Iterator[tuple[str, str | None]]:
    for input, answer in map(case_bytes, problem.samples):
        yield (
            input.decode(errors="replace"),
            None if answer is None else answer.decode(errors="replace"),
        )


def folder_name(title: str, url: str) -> str:
    """An id for a page's problem that is safe as the name of a folder."""
    if number := boj_number(url):
        return number
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", title).lower())
    name = "-".join(words)[:50].rstrip("-") or "problem"
    return f"problem-{name}" if _WINDOWS_DEVICE.fullmatch(name) else name


def _free_id(workspace: Path, name: str) -> str:
    taken = problem_ids(workspace)
    ids = itertools.chain([name], (f"{name}-{n}" for n in itertools.count(2)))
    return next(i for i in ids if i not in taken and not (workspace / "generators" / i).exists())


def _write_problem(
    workspace: Path,
    id: str,
    samples: Iterable[tuple[str, str | None]],
    settings: str,
    programs: Mapping[str, str] | None = None,
) -> list[Path]:
    files = dict(programs or {})
    for number, (input, answer) in enumerate(samples, 1):
        files[f"generators/{id}/samples/{number}.in"] = input
        if answer is not None:
            files[f"generators/{id}/samples/{number}.out"] = answer
    written = _write(workspace, {**files, f"generators/{id}/{SETTINGS}": settings})
    (workspace / "solutions" / id).mkdir(parents=True, exist_ok=True)
    return written


def _one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text[:500]).split())


def _write(workspace: Path, files: Mapping[str, str]) -> list[Path]:
    """Write the files in order. problem.toml goes last, as it makes the folder a problem."""
    check_writable(workspace)
    paths = [shown(workspace / name) for name in files]
    for path in paths:
        if os.path.lexists(path):
            raise UsageError(f"{path} already exists")
    for path, text in zip(paths, files.values(), strict=True):
        write_atomically(path, text.encode(errors="replace"))  # JSON allows half a surrogate pair
    return paths
