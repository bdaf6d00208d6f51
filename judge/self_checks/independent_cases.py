"""A test case must get the same answer alone as it does after others."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from judge.checkers.kinds import Tool
from judge.format.cases import case_block, count_name, only_cases, repeated_part
from judge.format.expressions import Data
from judge.format.spec import Format
from judge.format.text import IllegalInput, read, write
from judge.format.validate import is_legal
from judge.lexing import scan
from judge.notices import Notice
from judge.problems.case_files import small_samples
from judge.problems.problem import Problem
from judge.programs.sources import Source, source_line
from judge.results import Conflict
from judge.self_checks.check import Check, Runs, first_difference
from judge.source_edits import syntax
from judge.source_edits.unreset import never_reset
from judge.values import replace

_MOST_PARTS, _MOST_FRESH_PARTS = 6, 2  # an input with more cases is run in this many groups
_NUMBERED = re.compile(rb"(\D*)(\d{1,9})(\D*)")
_DRAWS = re.compile(
    r"\b(?:rand\w*|shuffle|random_shuffle|rng|rnd|mt|gen|choice|sample|Math\.random)\s*\("
    r"|\((?:rng|rnd|mt|gen)\)|\b(?i:rand\w*|rng|rnd)\.\w+\("
    r"|\b(?:while|if)\b.*\b(?:clock|time|now|nanoTime|currentTimeMillis|perf_counter)\s*\("
)
_SEEDS_AN_ENGINE = re.compile(r"\b(?:mt19937\w*|\w+_engine)\s+\w+")


class IndependentCases(Check):
    name = "test cases alone"
    needs_build = False

    def applies(self, problem: Problem, source: Source) -> bool:
        return (
            problem.format is not None
            and repeated_part(problem.format) is not None
            and (bool(case_block(problem.format) or problem.samples))
        )

    def obstacle(self, runs: Runs) -> Notice | None:
        problem, source = runs.job.problem, runs.source
        assert problem.format is not None
        if not case_block(problem.format):
            # Under another name than T, only a sample can show that they are test cases.
            split = (_outputs(runs, each) for each in small_samples(problem))
            if not any(
                len({*parts}) > 1 and _words(parts) == whole.split()
                for whole, parts, _ in filter(None, split)
            ):
                return Notice("no test cases")
        code = _SEEDS_AN_ENGINE.sub("", scan(source.text, source.language.family).code)
        # It may draw another right answer, unless something can tell what is right.
        is_decided = isinstance(problem.checker, Tool) or problem.lacks_checker
        return Notice("uses chance") if _DRAWS.search(code) and not is_decided else None

    def reshaped(self, problem: Problem, input: bytes) -> bytes | None:
        """A single case is given twice."""
        if problem.format is None or (found := _cases(problem.format, input)) is None:
            return None
        if found[1] > 1:
            return input
        twice = only_cases(found[0], [0] * 2 * found[1])
        is_of_use = found[1] and is_legal(problem.format, twice)
        return write(problem.format, twice).encode() if is_of_use else None

    def conflict(self, runs: Runs, input: bytes) -> Conflict | None:
        if (found := _outputs(runs, input)) is None:
            return None
        whole, parts, groups = found
        words, alone, at = whole.split(), b"".join(parts), 0
        if not runs.differ(input, whole, alone) or _has_heading(whole, parts):
            return None
        if sorted(words) == sorted(alone.split()) and not isinstance(
            runs.job.problem.checker, Tool
        ):
            return None  # the order may be free
        for part, group in zip(parts, groups, strict=True):
            size = len(words) if group is groups[-1] else len(part.split())
            if (together := words[at : at + size]) != part.split():
                break
            at += size
        if group is groups[0]:
            return None  # later cases change the first one's answer, so they are no test cases
        one, other = first_difference(part, b" ".join(together))
        verb = "prints" if len(group) == 1 else "print"
        reason = f"{_named(group)} {verb} {one} alone, and {other} after {_named(range(group[0]))}"
        result = runs.wrong_answer(reason, input)
        return Conflict(self.name, result, (("alone", alone), ("together", whole)))

    def with_culprit(self, runs: Runs, input: bytes, conflict: Conflict) -> Conflict:
        source, family = runs.source, runs.source.language.family
        found = never_reset(syntax.parse(source.text, family)) if family in syntax.GRAMMARS else []
        names = " or ".join(f"`{name}` (line {line})" for name, line in found)
        guess = f", probably {names}" if 0 < len(found) <= 2 else ""
        reason = f"{conflict.result.reason}: something is not reset{guess}"
        line = source_line(source, found[0][1]) if len(found) == 1 else None
        return replace(conflict, result=replace(conflict.result, reason=reason, line=line))


@lru_cache(maxsize=1)
def _cases(format: Format, input: bytes) -> tuple[Data, int] | None:
    """The input's values, and how many cases it has."""
    part = repeated_part(format)
    try:
        data = read(format, input.decode(errors="replace"))
    except IllegalInput:
        return None
    return (data, data[count_name(part)]) if part else None


def _outputs(runs: Runs, input: bytes) -> tuple[bytes, list[bytes], list[range]] | None:
    """The output for the whole input; for each group of its cases alone; and those groups."""
    format = runs.job.problem.format
    if format is None or (found := _cases(format, input)) is None or found[1] < 2:
        return None
    data, count = found
    is_quick = len(input) < 10_000
    number = min(count, _MOST_PARTS if is_quick else _MOST_FRESH_PARTS)
    groups = [range(*ends) for ends in pairwise(count * k // number for k in range(number + 1))]
    pieces = [only_cases(data, group) for group in groups]
    if not all(is_legal(format, piece) for piece in pieces):
        return None
    if (whole := runs.of(input).output) is None:
        return None
    words, parts = iter(whole.split()), []
    for piece, group in zip(pieces, groups, strict=True):
        if (output := runs.of(write(format, piece).encode()).output) is None:
            return None
        parts.append(_renumbered(output, group, words).strip() + b"\n")
    return whole, parts, groups


def _renumbered(output: bytes, group: range, whole: Iterator[bytes]) -> bytes:
    """The output, with each label such as `Case #1:` as it stands in the whole input's output."""
    previous = b""

    def renumber(found: re.Match[bytes]) -> bytes:
        nonlocal previous
        word, other, follows_word = found[0], next(whole, b""), previous[-1:].isalpha()
        follows_word |= previous == b"#" or not previous.isascii()
        previous = word
        label = _NUMBERED.fullmatch(word) if word != other else None
        if not label or int(label[2]) > len(group):
            return word
        moved = (b"%d" % (int(label[2]) + group[0])).zfill(len(label[2]))
        is_label = follows_word or (label[1] + label[3]).strip(b"-")
        return other if is_label and other == label[1] + moved + label[3] else word

    lines = []
    for line in output.split(b"\n"):
        previous = b""
        lines.append(re.sub(rb"\S+", renumber, line))
    return b"\n".join(lines)


def _has_heading(whole: bytes, parts: list[bytes]) -> bool:
    """Whether every run opens with the same words, which are printed only once."""
    first = parts[0].partition(b"\n")[0]
    has_more = all(part.startswith(first + b"\n") and part.count(b"\n") > 1 for part in parts)
    is_shorter = len(_words(parts)) - len(whole.split()) == (len(parts) - 1) * len(first.split())
    return has_more and is_shorter and bool(re.search(rb"[A-Za-z]", first))


def _words(parts: list[bytes]) -> list[bytes]:
    return b"".join(parts).split()


def _named(group: range) -> str:
    if len(group) == 1:
        return f"test case {group.stop}"
    return f"test cases {group.start + 1} {'and' if len(group) == 2 else 'to'} {group.stop}"
