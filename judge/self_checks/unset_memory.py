"""A C or C++ program must print the same whatever its stack and its heap held at first."""

import re
from collections.abc import Sequence
from functools import lru_cache

from judge.model import ABOUT_OUTPUT, Verdict
from judge.notices import Notice
from judge.problems.problem import Problem
from judge.programs.build import CompileError
from judge.programs.sources import Source, source_line
from judge.results import Conflict, Failure
from judge.self_checks.check import Check, Runs, first_difference
from judge.source_edits import syntax
from judge.source_edits.edit import Edit
from judge.source_edits.unset import Unset, has_unset_members, unset_variables
from judge.values import replace

# glibc fills a new block with the complement of the byte. Other libraries leave the heap alone.
_HEAP = """#include <limits.h>
#ifdef __GLIBC__
#include <malloc.h>
__attribute__((constructor(101))) static void judge_fill(void) { mallopt(M_PERTURB, %d); }
#endif
"""
# A compiler's pattern is negative, which an unset maximum would survive just as it does zero.
_LARGE = " = 1061109567"
_WARNINGS = ("-Werror=uninitialized", "-Werror=maybe-uninitialized")
_MOST_TRIED = 4  # variables, each at the cost of a build


@lru_cache(maxsize=16)
def _variables(source: Source) -> tuple[list[Unset], bool]:
    parsed = syntax.parse(source.text, "c")
    return unset_variables(parsed), has_unset_members(parsed)


def _filled(source: Source, with_zeros: bool, edits: Sequence[Edit] = ()) -> Source:
    text = source.text
    for edit in sorted(edits, key=lambda each: -each.start):
        text = edit.apply(text)
    heap = (
        f"judge_fill{source.language.extensions[0]}",
        (_HEAP % (255 if with_zeros else 129)).encode(),
    )
    flag = f"-ftrivial-auto-var-init={'zero' if with_zeros else 'pattern'}"
    return replace(
        source, text=text, flags=(*source.flags, flag), companions=(*source.companions, heap)
    )


@lru_cache(maxsize=16)
def _with_zeros(source: Source) -> Source:
    """The compiler's flag is not enough: GCC 12 still optimises an unset `bool` to true."""
    return _filled(source, True, [it.zeroing for it in _variables(source)[0] if it.is_number])


@lru_cache(maxsize=16)
def _with_garbage(source: Source, but_for: Unset | None = None) -> Source:
    numbers = (each for each in _variables(source)[0] if each.is_number and each != but_for)
    edits = [replace(each.zeroing, text=_LARGE) for each in numbers]
    return _filled(source, False, [*edits, but_for.zeroing] if but_for else edits)


class UnsetMemory(Check):
    name = "filled memory"
    finds_luck = True

    def applies(self, problem: Problem, source: Source) -> bool:
        return source.language.family == "c" and any(_variables(source))

    def obstacle(self, runs: Runs) -> Notice | None:
        return None if runs.builds(_with_garbage(runs.source)) else Notice("twin does not build")

    def may_explain(self, failure: Failure) -> bool:
        return failure.result.verdict in ABOUT_OUTPUT

    def conflict(self, runs: Runs, input: bytes) -> Conflict | None:
        garbage = _with_garbage(runs.source)
        own, filled = runs.of(input).output, runs.of(input, garbage).output
        # The second build is made only when there is something to decide. An optimiser may take
        # a lone variable for the very value that the garbage has, such as true.
        agrees = filled is not None and own is not None and not runs.differ(input, filled, own)
        if agrees and not any(each.is_number for each in _variables(runs.source)[0]):
            return None
        if not runs.builds(zeros := _with_zeros(runs.source)):
            return None
        if (zeroed := runs.of(input, zeros).output) is None:
            return None
        if filled is None:
            crash = runs.fresh().of(input, garbage).result
            if crash is None or crash.verdict is not Verdict.RE:
                return None
            reason = f"it runs if memory starts as zeros, and otherwise crashes with {crash.reason}"
            return Conflict(self.name, replace(crash, reason=reason))
        if not runs.differ(input, filled, zeroed):
            return None
        one, other = first_difference(zeroed, filled)
        reason = f"it prints {one} if memory starts as zeros, and {other} if it holds garbage"
        result = runs.wrong_answer(reason, input, garbage)
        return Conflict(self.name, result, (("zeros", zeroed), ("garbage", filled)))

    def with_culprit(self, runs: Runs, input: bytes, conflict: Conflict) -> Conflict:
        """The variable whose zeroing changes the result. The compiler says which to try first."""
        source, blamed, line = runs.source, "something is read before it is set", None
        variables, before = _variables(source)[0], runs.of(input, _with_garbage(source)).output
        warned = _warned_of(runs) if len(variables) > 1 else ()
        for each in sorted(variables, key=lambda each: each.name not in warned)[:_MOST_TRIED]:
            after = runs.of(input, _with_garbage(source, each)).output
            if after is not None and after != before:
                line = source_line(source, each.zeroing.line)
                blamed = f"`{each.name}` (line {each.zeroing.line}) is read before it is set"
                break
        result = replace(conflict.result, reason=f"{conflict.result.reason}: {blamed}", line=line)
        return replace(conflict, result=result)


def _warned_of(runs: Runs) -> list[str]:
    built = runs.job.programs.build(replace(runs.source, flags=(*runs.source.flags, *_WARNINGS)))
    said = built.message if isinstance(built, CompileError) else ""
    return re.findall(r"error: \W*(\w+).* uninitialized", said)
