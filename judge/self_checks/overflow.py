"""A twin with wider integers must print the same.

A twin may be wrong itself, and an overflow may be harmless. So a finding needs both: a value that
does not fit its type in the source, and another output.
"""

import re
from functools import lru_cache

from judge.lexing import scan
from judge.notices import Notice
from judge.problems.problem import Problem
from judge.programs.sources import Source, source_line
from judge.results import Conflict, Failure
from judge.self_checks.check import Check, Runs, first_difference, quote
from judge.self_checks.widening.twin import Twin
from judge.values import replace

# A short hash outgrows its type but not the twin's, so it has to be known by sight.
_WRAPS_ON_PURPOSE = re.compile(
    r"(?i:hash|seed|rand|rng|crc)"
    r"|\b(?P<a>\w+)\s*=\s*\(?(?:(?P=a)\s*\*\s*\d*(?:31|33|37|\d{3}[13579])\b"
    r"|\d*(?:31|33|37|\d{3}[13579])\s*\*\s*(?P=a)\b)[^%;]*;"
    r"|\b(?P<b>\w+)\s*\^=\s*\(?(?P=b)\s*<<"
)


@lru_cache(maxsize=16)
def _twin(source: Source) -> tuple[Source, Twin] | None:
    from judge.self_checks.widening import c_family, java

    if source.language.family == "java":
        twin = java.widened(source.text)
    else:
        twin = c_family.widened(source.text, is_cpp=".c" not in source.language.extensions)
    return (replace(source, text=twin.text), twin) if twin else None


class WiderIntegers(Check):
    name = "wider integers"

    def applies(self, problem: Problem, source: Source) -> bool:
        return source.language.family in ("c", "java")

    def obstacle(self, runs: Runs) -> Notice | None:
        if (found := _twin(runs.source)) is None:
            return Notice("relies on widths")
        return None if runs.builds(found[0]) else Notice("twin does not build")

    def may_explain(self, failure: Failure) -> bool:
        is_large = re.search(rb"\d{5}", failure.input + (failure.answer or b""))
        return bool(is_large) and super().may_explain(failure)

    def conflict(self, runs: Runs, input: bytes) -> Conflict | None:
        if (found := _twin(runs.source)) is None:
            return None
        source, twin = found
        own, wide = runs.of(input), runs.of(input, source).output
        if own.output is None or wide is None or not runs.differ(input, own.output, wide):
            return None
        watched = runs.fresh().of(input, source).result  # only a fresh run has a stderr
        if watched is None or watched.run is None or runs.job.problem.broken_bound(wide):
            return None
        overflows = twin.overflows(watched.run.stderr)
        lines = scan(runs.source.text, source.language.family).code.split("\n")
        # What follows from a hash may overflow too.
        if not overflows or _WRAPS_ON_PURPOSE.search(lines[overflows[0].place.line - 1]):
            return None
        place, bits, value = overflows[0]
        printed, wanted = first_difference(own.output, wide)
        what = f"`{quote(place.text)}`" if place.text else "a number"
        reason = (
            f"it prints {printed}, and {wanted} with wider integers: {what} reaches {value} "
            f"at line {place.line}, which does not fit in {bits} bits"
        )
        line = source_line(runs.source, place.line)
        result = replace(runs.wrong_answer(reason, input), line=line)
        return Conflict(self.name, result, (("wider integers", wide), ("as written", own.output)))
