"""Saved benchmarks, and what has changed since one."""

import json
import os
import platform
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from judge.errors import UsageError
from judge.model import MEGABYTE
from judge.notices import Notice
from judge.problems.workspace import hide_from_git
from judge.schemas import Integer, Mismatch, Text, read_table
from judge.storage import read_text, write_atomically
from judge.values import replace
from judge.workflows.bench.results import Benchmark, Change, TimedSolution, Timing

VERSION = 1
_NAME = re.compile(r"\w[\w.-]{0,59}")
# The two runs were not interleaved, so a change in the machine's load affects only one of them.
_MARGIN = 1.1
_LEAST_CHANGE = 0.002  # seconds


@dataclass(frozen=True)
class _SavedTiming(Timing):
    seconds: Annotated[tuple[Annotated[float, Meta(ge=0, le=1e300)], ...], Meta(min_length=1)]


@dataclass(frozen=True)
class Record:
    """The schema of a saved benchmark. Its name is that of its file."""

    name: Text
    seed: Integer
    size: Integer
    families: Annotated[tuple[str, ...], "a list of names"]
    machine: Text
    toolchains: Annotated[Mapping[str, str], "a table of versions"]
    # Of the solutions that passed, each on its slowest family.
    timings: Annotated[Mapping[str, _SavedTiming], "a table of timings"]


def this_machine() -> str:
    try:
        found = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    except OSError:
        found = None
    processor = found[1] if found else platform.processor() or platform.machine()
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}"


def record_path(store: Path, name: str) -> Path:
    if not _NAME.fullmatch(name):
        raise UsageError(
            f"{name!r} cannot name a benchmark: use up to 60 letters, digits, '_', '.' and '-'"
        )
    return store / "bench" / f"{name}.json"


def save_record(store: Path, name: str, benchmark: Benchmark) -> Path:
    document = {
        "version": VERSION,
        "problem": benchmark.problem.id,
        "seed": benchmark.seed,
        "size": benchmark.size,
        "families": benchmark.workload.families,
        "machine": this_machine(),
        "toolchains": {each.language: each.version for each in benchmark.runtimes},
        "timings": {
            entry.name: {"family": entry.slowest.family, "seconds": entry.slowest.seconds}
            for entry in benchmark.entries
            if entry.slowest
        },
    }
    path = record_path(store, name)
    try:
        hide_from_git(store.parent)
        write_atomically(path, json.dumps(document, indent=1).encode() + b"\n")
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None
    return path


def load_record(store: Path, name: str) -> Record:
    path = record_path(store, name)
    if not path.exists():
        saved = ", ".join(sorted(each.stem for each in path.parent.glob("*.json")))
        hint = f"there are: {saved}" if saved else f"make one with --save {name}"
        raise UsageError(f"no benchmark of this problem is saved as {name!r}; {hint}")
    try:
        document = json.loads(read_text(path, 16 * MEGABYTE, "a saved benchmark"))
        if document["version"] != VERSION:
            raise UsageError(
                f"{path} has format version {document['version']!r}, "
                f"and this judge reads version {VERSION}; save it again"
            )
        return read_table(Record, document | {"name": name}, path, foreign=True)
    except (ValueError, KeyError, TypeError, RecursionError, Mismatch):
        raise UsageError(f"{path} is not a saved benchmark; save it again") from None


def with_baseline(benchmark: Benchmark, record: Record) -> Benchmark:
    """Add each solution's change, and a warning for whatever makes the comparison unfair."""
    name, warnings = record.name, list(benchmark.warnings)
    if record.size != benchmark.size:
        size = benchmark.workload.label(record.size)
        warnings.append(Notice("baseline at another size", name=name, size=size))
        return replace(benchmark, warnings=tuple(warnings))
    if record.machine != this_machine():
        warnings.append(Notice("baseline on another machine", name=name, machine=record.machine))
    for runtime in benchmark.runtimes:
        old, new = record.toolchains.get(runtime.language), runtime.version
        if old not in (None, new):
            warnings.append(Notice("baseline on another toolchain", name=name, old=old, new=new))
    if set(record.families) != set(benchmark.workload.families):
        families = ", ".join(record.families)
        warnings.append(Notice("baseline on other families", name=name, families=families))
    timings = dict(record.timings)
    if len(timings) == len(benchmark.entries) == 1:  # such as old.py against new.py
        timings = {benchmark.entries[0].name: next(iter(timings.values()))}
    entries = tuple(_compared(entry, timings.get(entry.name)) for entry in benchmark.entries)
    if not any(entry.change for entry in entries):
        warnings.append(Notice("baseline without times", name=name))
    return replace(benchmark, entries=entries, warnings=tuple(warnings), baseline=name)


def _compared(entry: TimedSolution, before: Timing | None) -> TimedSolution:
    if entry.slowest is None or before is None:
        return entry
    faster, slower = sorted((before, entry.slowest), key=lambda timing: timing.median)
    clear = (
        slower.median > faster.median * _MARGIN + _LEAST_CHANGE
        and slower.quartiles[0] > faster.quartiles[1]
    )
    ratio = max(entry.slowest.median, 1e-6) / max(before.median, 1e-6)
    return replace(entry, change=Change(before.median, ratio, clear))
