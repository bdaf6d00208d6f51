"""Asking a solution's own toolchain at which numbers of keys its hash tables grow."""

import re
from collections.abc import Iterable

from judge.lexing import scan
from judge.model import Limits
from judge.programs.build import CompileError, build
from judge.programs.runner import Runner
from judge.programs.sources import Source
from judge.values import replace

_LIMITS = Limits(seconds=10, memory_mb=1024)
_BUCKETS = """
#include <cstdio>
#include <unordered_set>
int main() {
    std::unordered_set<long> keys;
    for (long key = 0, last = 0; key < 1100000; key++) {
        keys.insert(key);
        if ((long)keys.bucket_count() != last) printf("%ld ", last = keys.bucket_count());
    }
    puts("");
    for (long wanted; scanf("%ld", &wanted) == 1;) {
        std::unordered_set<long> reserved;
        reserved.reserve(wanted);
        printf("%ld ", (long)reserved.bucket_count());
    }
}
"""
_CAPACITIES = """
import sys
for keys, add in ((d := {}), d.setdefault), ((s := set()), s.add):
    last = sys.getsizeof(keys)
    for key in range(700_000):
        add(key)
        if keys.__sizeof__() != last:
            last = keys.__sizeof__()
            print(key, end=" ")
    print()
"""
_Numbers = tuple[int, ...]


def cpp_buckets(source: Source, runner: Runner, sizes: Iterable[int]) -> tuple[_Numbers, _Numbers]:
    """The numbers of buckets that a table goes through; and those that `reserve` gives it."""
    code = scan(source.text, "c").code
    if source.language.family != "c" or "unordered_" not in code:
        return (), ()
    reserves = re.search(r"\b(?:reserve|rehash)\b|unordered_\w+\s*<[^;]*>\s*\w+\s*\(", code)
    return _two_lines(source, _BUCKETS, runner, " ".join(map(str, sizes)) if reserves else "")


def python_capacities(source: Source, runner: Runner) -> tuple[_Numbers, _Numbers]:
    """The capacities of a dict and of a set. Each is empty if the source seems to use none."""
    code = scan(source.text, "python").code if source.language.family == "python" else ""
    has_dict, has_set = re.search(r"dict\b|Counter|\{", code), re.search(r"set\b|\{\s*[^\s}]", code)
    if not (has_dict or has_set):
        return (), ()
    of_dict, of_set = _two_lines(source, _CAPACITIES, runner, "")
    return of_dict if has_dict else (), of_set if has_set else ()


def _two_lines(source: Source, text: str, runner: Runner, input: str) -> tuple[_Numbers, _Numbers]:
    program = build(replace(source, text=text, companions=(), function=None))
    if isinstance(program, CompileError):
        return (), ()
    first, _, second = runner.run(program, input.encode(), _LIMITS).stdout.partition(b"\n")
    return tuple(map(int, first.split())), tuple(map(int, second.split()))
