"""A C++ program that mixes its streams with C's must print the same while they are synchronised."""

import re

from judge.lexing import line_number, scan
from judge.notices import Notice
from judge.problems.problem import Problem
from judge.programs.sources import Source, source_line
from judge.results import Conflict
from judge.self_checks.check import Check, Runs
from judge.values import replace

_UNSYNCHRONISED = re.compile(r"\bsync_with_stdio\s*\(\s*(false|0|NULL|nullptr)\s*\)")
_PAIRS = ((r"printf|puts|putchar", "cout"), (r"scanf|getchar|f?gets", "cin"))


def mixed_streams(source: Source) -> str:
    """What it mixes with synchronisation off, such as "printf and cout". Empty if nothing."""
    code = scan(source.text, "c").code if source.language.family == "c" else ""
    for functions, stream in _PAIRS if _UNSYNCHRONISED.search(code) else ():
        call = re.search(rf"\b({functions})\s*\(", code)
        if call and re.search(rf"\b{stream}\s*(?:<<|>>|,)", code):
            return f"{call[1]} and {stream}"
    return ""


def _switches(source: Source) -> list[re.Match[str]]:
    return list(_UNSYNCHRONISED.finditer(scan(source.text, "c").code))


def _synchronised(source: Source) -> Source:
    text = source.text
    for found in reversed(_switches(source)):
        text = f"{text[: found.start(1)]}true{text[found.end(1) :]}"
    return replace(source, text=text)


class MixedStreams(Check):
    name = "synchronised streams"

    def applies(self, problem: Problem, source: Source) -> bool:
        return bool(mixed_streams(source))

    def obstacle(self, runs: Runs) -> Notice | None:
        return None if runs.builds(_synchronised(runs.source)) else Notice("twin does not build")

    def conflict(self, runs: Runs, input: bytes) -> Conflict | None:
        source = runs.source
        own, synced = runs.of(input), runs.of(input, _synchronised(source)).output
        if own.output is None or synced is None or not runs.differ(input, own.output, synced):
            return None
        number = line_number(source.text, _switches(source)[-1].start())
        reason = (
            f"it mixes {mixed_streams(source)} after sync_with_stdio(false) at line {number}, "
            "so each has a buffer of its own: use only one of them"
        )
        line = source_line(source, number)
        result = replace(runs.wrong_answer(reason, input), line=line)
        return Conflict(self.name, result, (("synchronised", synced), ("as written", own.output)))
