"""Keeping apart what holds for some of the tests only, as in "for 30% of the data, n ≤ 9"."""

import math
import re
from collections.abc import Callable, Iterable, Sequence

from judge.describe.constraints import Comparison, Constraint, bounds
from judge.describe.statement.conditions.findings import Findings
from judge.describe.statement.conditions.scanning import Context
from judge.describe.statement.text.formulas import Sentence, Span
from judge.values import replace

_FACTOR = re.compile(r"(\d{1,99})(?:\^(\d{1,9}))?")


def without_subtasks(
    sentences: Sequence[Sentence], read: Callable[[Sentence], Findings], context: Context
) -> Findings:
    """A subtask is a sentence, or a list under a title or after a colon."""
    book, found, is_in_list, follows = context.book, Findings(), False, False
    for sentence in sentences:
        own, text = read(sentence), sentence.text
        if book.has("all_tests", text):
            is_in_list = follows = False
        is_subtask = book.has("subtask", text) and sentence not in context.declarations
        if is_subtask or (is_in_list and own.constraints):
            whole = Span(sentence, 0, len(text))
            own = Findings(subtask_bounds=own.constraints, explanations=[whole])
        elif follows:  # it may be the subtask's second sentence, or be meant for all
            own.constraints = [replace(each, is_assumed=True) for each in own.constraints]
        is_title = text.endswith(":") or not (own.subtask_bounds or text.endswith((".", "。")))
        is_in_list = is_title if is_subtask else is_in_list and not own.sentences
        follows = is_subtask and not is_title
        found.add(own)
    return found


def widest_last(subtask_bounds: Iterable[Constraint]) -> list[Constraint]:
    return [Constraint(str(each)) for each in sorted(bounds(subtask_bounds), key=_width)]


def _width(bound: Comparison) -> float:
    if bound.left.names and bound.right.names:
        return math.inf
    return _magnitude(bound.right.text) if bound.left.names else -_magnitude(bound.left.text)


def _magnitude(constant: str) -> float:
    """It orders numbers such as -5, 0 and 2*10^5, without computing 10^1000000."""
    factors = _FACTOR.findall(re.split(r"(?<=\d)[-+]", constant)[0])
    size = sum(math.log(int(base) or 0.5) * int(power or 1) for base, power in factors) + 1
    return -size if constant.startswith("-") else size
