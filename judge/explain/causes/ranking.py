"""From how the edits did to the lines that are likeliest to be at fault.

The weights are those of a conditional logit model, fitted to the tuning sample in docs/why.md.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from judge.explain.causes.coverage import Reach
from judge.explain.causes.screening import Score
from judge.source_edits.places import PRINTS, READS_INPUT

_NO_EDIT_HELPS = 0.03
_EACH_FURTHER = 0.3  # a line's second edit counts this much, its third the square of it
_WORTH_NAMING = 0.15  # of the best line's odds
# What a line's looks add to the logarithm of its odds.
_LOOKS = (
    (re.compile(r"\b(?:el)?if\b"), 0.35),
    (PRINTS, 0.5),
    (re.compile(r"""(?:print\w*|puts)\s*\(\s*["'][^%{]*["']\s*\)"""), -0.4),  # a fixed word
    (READS_INPUT, -0.75),
    (re.compile(r"\d{4}|10\s*\*\*|\de\d"), 0.45),  # a large constant
    (re.compile(r"(?<![<>-])[<>](?![<>])"), 0.2),
    (re.compile(r"[\w\])]\s*-\s*[\w(]|[/%]"), 0.25),
)


def line_odds(
    text: str, scores: Iterable[Score], coverage: Mapping[int, Reach]
) -> dict[int, float]:
    """For each line that an edit helped on or a failing input reached, relative to the best."""
    by_line, lines = defaultdict[int, list[Score]](list), text.split("\n")
    for score in scores:
        by_line[score.edit.line] += [] if score.edit.is_patch else [score]
    numbers = by_line.keys() | {line for line, reach in coverage.items() if reach.failing}
    logarithms = {
        number: _by_edits(by_line[number])
        + _by_coverage(coverage.get(number, Reach(1, 1)))
        + _by_looks(lines[number - 1])
        + 0.4 * number / len(lines)  # libraries come first
        for number in sorted(numbers)
    }
    best = max(logarithms.values(), default=0)
    return {number: math.exp(each - best) for number, each in logarithms.items()}


def ranked_lines(odds: Mapping[int, float]) -> list[int]:
    return sorted((line for line in odds if odds[line] >= _WORTH_NAMING), key=lambda k: -odds[k])


def _by_edits(scores: list[Score]) -> float:
    """The best edits fix many failing inputs and break few passing ones."""
    merits = (each.mended * (1 - 0.9 * each.broken) ** 2 * each.edit.weight**0.1 for each in scores)
    total = sum(merit * _EACH_FURTHER**k for k, merit in enumerate(sorted(merits, reverse=True)))
    nearer = max((each.nearer for each in scores), default=0)
    return 0.9 * math.log(_NO_EDIT_HELPS + total) + 0.6 * nearer


def _by_coverage(reach: Reach) -> float:
    return reach.failing * (1.5 + 0.8 * (1 - reach.passing))


def _by_looks(line: str) -> float:
    length = 0.5 * math.log(1 + len(re.findall(r"\w+", line)))
    return length + sum(weight for pattern, weight in _LOOKS if pattern.search(line))
